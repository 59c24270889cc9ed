//! How hard a puzzle is, on two scales: the project's own score, and that of Sudoku Explainer.

mod cells;
mod score;
mod se;

pub(crate) use score::{BatchRater, ResistanceGauge, UniqueSolver, level_of, unique_solution};
pub use score::{Level, ParseLevelError, RateError, Rating};
pub use se::{Candidate, Explanation, ParseTechniqueError, SeRating, Step, Technique, Trace};
pub(crate) use se::{Explainer, Extent, SeRater};
