//! From an index to a puzzle with exactly one solution.
//!
//! Puzzle `i` has uniform grid `i` as its solution. Attempts 0, 1, ... each remove clues in an order drawn from
//! the seed, `i` and the attempt's number; the lowest that meets every condition gives the puzzle.

mod attempt;
mod dig;
mod generator;
mod options;
mod schedule;
mod wanted;

pub use generator::PuzzleGenerator;
pub(crate) use options::PUZZLES;
pub use options::{Generated, PuzzleError, PuzzleOptions};
