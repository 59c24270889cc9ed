//! From an index to a board or a puzzle, and from a puzzle to others. No I/O.
//!
//! Everything that makes puzzles puts its `questions` to the same lanes.

mod evolve;
mod family;
mod givens;
mod permutation;
pub(crate) mod puzzles;
mod questions;
mod removal;
mod se_range;
mod search;
pub(crate) mod shift;
mod swaps;
mod symmetry;
mod uniform;

pub(crate) use evolve::Best;
pub use evolve::{EvolveError, EvolveOptions, Evolved, Evolver};
pub use family::{BoardFamily, Boards};
pub(crate) use permutation::Permutation;
pub use puzzles::{Generated, PuzzleError, PuzzleGenerator, PuzzleOptions};
pub(crate) use search::Searcher;
pub use search::{MinimizeOptions, NeighborOptions};
pub use symmetry::{ParseSymmetryError, Symmetry};

/// The orders of three things, lexicographically: orders `2x` and `2x + 1` are those that start with `x`.
const ORDERS: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
