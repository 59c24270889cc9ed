//! A Sudoku engine for batches.

// Without the command line, some of the crate's private machinery has no caller.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod random;

mod simd;

mod board;

mod solver;

mod generate;

mod dataset;

#[cfg(feature = "cli")]
mod records;

#[cfg(feature = "cli")]
mod pipeline;

#[cfg(feature = "cli")]
mod jobs;

#[cfg(feature = "cli")]
mod bench;

#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "unstable-internals")]
#[doc(hidden)]
pub mod internals;

pub use board::{Board, Flaw, ParseBoardError};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use dataset::{Dedup, Disguises, Filter};
pub use generate::{BoardFamily, Boards};
pub use generate::{Generated, ParseSymmetryError, PuzzleError, PuzzleGenerator, PuzzleOptions, Symmetry};
pub use simd::{Backend, BackendError};
pub use solver::{Level, ParseLevelError, RateError, Rating};
pub use solver::{Solutions, Solver};
