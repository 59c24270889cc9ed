//! A record on each line: 81 cells alone, as one field among others, or as 81 fields.

mod fast;
mod fields;
mod header;
mod kept;
mod layout;
mod learn;
mod locate;
mod read;

pub(super) use fields::{cut, join, resume};
pub(super) use header::is_header;
pub(super) use layout::Table;
pub(super) use read::is_never_a_title;
