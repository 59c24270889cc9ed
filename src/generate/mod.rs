//! From an index to a board or a puzzle. No state and no I/O, so threads and machines just split a range.

mod family;
mod permutation;
pub(crate) mod puzzles;
pub(crate) mod shift;
mod uniform;

pub use family::{BoardFamily, Boards};
pub use puzzles::{Generated, ParseSymmetryError, PuzzleError, PuzzleGenerator, PuzzleOptions, Symmetry};

/// The orders of three things, lexicographically: orders `2x` and `2x + 1` are those that start with `x`.
const ORDERS: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
