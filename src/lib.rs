//! A Sudoku engine for batches: solve, count, generate, rate and deduplicate puzzles by the million.
//!
//! ```
//! use sudoku_batch::{Board, PuzzleGenerator, PuzzleOptions, Solver};
//!
//! let made = PuzzleGenerator::new(1, &PuzzleOptions::new())?.generate(0..1000)?;
//! let puzzles: Vec<Board> = made.iter().map(|made| made.puzzle).collect();
//! let solutions = Solver::new().solve(&puzzles);
//! assert_eq!(solutions[999], Some(made[999].solution));
//! # Ok::<(), sudoku_batch::PuzzleError>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | parse, solve, check, rate, canonicalise or disguise one board | [`Board`] |
//! | solve, count, rate, canonicalise or minimise a slice in parallel, which is many times faster | [`Solver`] |
//! | rate on the Sudoku Explainer scale, and explain the steps | [`Board::rate_se`], [`Board::explain`], [`Solver`] |
//! | generate finished boards | [`BoardFamily`] |
//! | generate puzzles | [`PuzzleGenerator`] |
//! | breed very hard puzzles, or those with very few clues | [`Evolver`] |
//! | clean, split or enlarge a dataset | [`Dedup`], [`Filter`], [`Split`], [`Augment`] |
//! | do most of that for other sizes and variants | [`Rules`], [`Grids`], [`GridFamily`], [`GridGenerator`] |
//! | find a model's answer in its text, and grade it | `AnswerFinder`, [`Solver::grade_answers_into`] |
//! | stop any of that from another thread | [`Cancel`] |
//! | read and write files, in batches | `RecordReader`, `RecordWriter` |
//!
//! Files need the feature `formats`. The default feature `cli` includes that, and builds the `sudoku` command. Without
//! them, the only dependency is rayon.

// Without the command line, some of the crate's private machinery has no caller.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod board;
mod cancel;
mod dataset;
mod general;
mod generate;
mod random;
mod rate;
mod rules;
mod simd;
mod solver;
mod spread;

#[cfg(feature = "cli")]
mod bench;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "formats")]
mod formats;
#[cfg(feature = "cli")]
mod jobs;
#[cfg(feature = "cli")]
mod pipeline;

#[cfg(feature = "unstable-internals")]
#[doc(hidden)]
pub mod internals;

pub use board::{Board, CellError, Flaw, Marks, ParseBoardError};
pub use cancel::{Cancel, Cancelled};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{run_command_line, run_with_arguments};
pub use dataset::{Assignment, Augment, DatasetError, Dedup, Disguises, Filter, Split, TestSize};
#[cfg(feature = "formats")]
pub use formats::{
    AnswerFinder, Error, ErrorKind, Format, LineStyle, ReadOptions, RecordBatch, RecordReader, RecordWriter,
    WriteOptions,
};
pub use general::{Answer, GeneratedGrids, Grade, GridFamily, GridGenerator};
pub use generate::{
    BoardFamily, Boards, EvolveError, EvolveOptions, Evolved, Evolver, Generated, MinimizeOptions, NeighborOptions,
    ParseSymmetryError, PuzzleError, PuzzleGenerator, PuzzleOptions, Symmetry,
};
pub use rate::{
    Candidate, Explanation, Level, ParseLevelError, ParseTechniqueError, RateError, Rating, SeRating, Serate, Step,
    Technique, Trace,
};
pub use rules::{Grids, GridsError, Rules, RulesError};
pub use simd::{Backend, BackendError};
pub use solver::{Solutions, Solver};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
