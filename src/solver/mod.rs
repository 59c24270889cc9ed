//! The lane kernel, the one-puzzle search and the rater.

mod api;
mod count;
mod driver;
mod engine;
pub(crate) mod lanes;
mod rate;
mod single;

pub use api::Solver;
pub(crate) use engine::{Batch, Engine, Goal};
pub(crate) use lanes::Effort;
pub(crate) use rate::{BatchRater, level_of};
pub use rate::{Level, ParseLevelError, RateError, Rating};
pub use single::Solutions;
