//! How hard a puzzle is: its level and its score.

mod api;
mod cells;
mod level;
mod marks;
mod rating;
mod trials;

pub(crate) use api::BatchRater;
pub use api::RateError;
pub use level::{Level, ParseLevelError};
pub use rating::Rating;

use crate::board::Board;
use marks::Marks;

/// The level of a puzzle whose only solution is `solution`.
pub(crate) fn level_of(puzzle: &Board, solution: &Board) -> Level {
    Marks::new(puzzle, solution).work_through_levels().0
}
