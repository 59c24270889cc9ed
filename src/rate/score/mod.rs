//! How hard a puzzle is: its level and its score.

mod api;
mod level;
mod marks;
mod rating;
mod resistance;
mod trials;
mod unique;

pub(crate) use api::BatchRater;
pub use level::{Level, ParseLevelError};
pub use rating::Rating;
pub(crate) use rating::level_of;
pub(crate) use resistance::ResistanceGauge;
pub use unique::RateError;
pub(crate) use unique::{UniqueSolver, unique_solution};
