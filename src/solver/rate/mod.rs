//! How hard a puzzle is: its level and its score.

mod level;
mod marks;

pub use level::{Level, ParseLevelError};

use crate::board::Board;
use marks::Marks;

/// The level of a puzzle whose only solution is `solution`.
pub(crate) fn level_of(puzzle: &Board, solution: &Board) -> Level {
    Marks::new(puzzle, solution).work_through_levels()
}
