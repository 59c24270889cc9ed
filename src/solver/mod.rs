//! The lane kernel and the one-puzzle search.

mod api;
mod count;
mod driver;
mod engine;
pub(crate) mod lanes;
mod single;

pub use api::Solver;
pub(crate) use engine::{Batch, Engine, Goal};
pub(crate) use lanes::Effort;
pub use single::Solutions;
