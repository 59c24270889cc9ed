//! The lane kernel, the one-puzzle search and the rater.

mod rate;

pub(crate) use rate::level_of;
pub use rate::{Level, ParseLevelError};
