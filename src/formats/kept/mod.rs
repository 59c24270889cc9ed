//! An input's other columns, in an output that has another form than the input's own lines.
//!
//! ```text
//! first records -> Survey -> KeptColumns              once, before the first row
//! picked records -> KeptValues -> CSV, JSON or arrays   on the workers
//! ```
//!
//! Parquet's columns go to Parquet as they are. Lines that keep their own form stay bytes, which `text` sees to.

mod arrays;
mod survey;
mod values;

pub(super) use arrays::arrays;
pub(crate) use survey::{KeptColumns, Survey};
pub(super) use values::KeptValues;
