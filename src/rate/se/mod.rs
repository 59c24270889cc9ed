//! The Sudoku Explainer scale.

mod api;
mod rater;
mod rating;
mod rounds;
mod technique;

pub(crate) use rater::SeRater;
pub use rating::SeRating;
pub use technique::{ParseTechniqueError, Technique};
