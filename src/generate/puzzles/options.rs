//! What can be asked of the generator, and what it answers.

use super::schedule::MAX_ATTEMPTS;
use crate::board::Board;
use crate::cancel::Cancelled;
use crate::generate::removal::FEWEST_CLUES;
use crate::generate::symmetry::Symmetry;
use crate::rate::Level;
use std::fmt;
use std::ops::RangeInclusive;

/// How many puzzles a seed has. The grids from here on are the reserves.
pub(crate) const PUZZLES: u128 = 1 << 64;

/// What generated puzzles must be like. By default, any puzzle from which no clue can be removed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PuzzleOptions {
    pub(super) clues: Option<RangeInclusive<usize>>,
    pub(super) symmetry: Symmetry,
    pub(super) level: Option<Level>,
}

impl PuzzleOptions {
    /// No conditions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops removing clues at a count within `clues`, so that the puzzle need not be minimal.
    #[must_use]
    pub fn clues(self, clues: RangeInclusive<usize>) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// Keeps the pattern of clues symmetric, by removing whole orbits.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Takes only puzzles of this level.
    #[must_use]
    pub fn level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }
}

/// A generated puzzle and its only solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Generated {
    /// The clues.
    pub puzzle: Board,
    /// The finished grid.
    pub solution: Board,
}

/// Why puzzles could not be generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The range of clues holds no count from 17 to 81.
    ImpossibleClues,
    /// No pattern with that symmetry has such a count of clues.
    ImpossibleSymmetry,
    /// A million attempts at one puzzle all failed.
    TooRare {
        /// The puzzle's index.
        index: u128,
    },
    /// An index is 2^64 or more.
    OutOfRange,
    /// The work was stopped by its [`Cancel`](crate::Cancel).
    Cancelled,
}

impl From<Cancelled> for PuzzleError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl fmt::Display for PuzzleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ImpossibleClues => write!(f, "a puzzle with one solution has {FEWEST_CLUES} to 81 clues"),
            Self::ImpossibleSymmetry => {
                write!(f, "under rotate90 the clues number a multiple of four, or one more, such as 24, 25, 28 or 29")
            }
            Self::TooRare { index } => write!(
                f,
                "puzzle {index} was not found in {MAX_ATTEMPTS} attempts: such puzzles are too rare; \
                 allow a wider range of clues, or drop the level or the symmetry"
            ),
            Self::OutOfRange => write!(f, "a seed has {PUZZLES} puzzles, and the index is past them"),
            Self::Cancelled => Cancelled.fmt(f),
        }
    }
}

impl std::error::Error for PuzzleError {}
