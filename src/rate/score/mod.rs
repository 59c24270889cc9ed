//! The project's own score.

mod api;
mod rating;
mod trials;

pub(crate) use api::BatchRater;
pub use rating::Rating;
pub(crate) use rating::level_of;
