//! How hard a puzzle is, on two scales: the project's own score, and that of Sudoku Explainer.

mod cells;
mod score;
mod se;

pub use score::*;
pub use se::*;
