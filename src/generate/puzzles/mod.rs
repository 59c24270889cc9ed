//! From an index to a puzzle with exactly one solution.
//!
//! Puzzle `i` has uniform grid `i` as its solution. Attempts 0, 1, ... each remove clues in an order drawn from
//! the seed, `i` and the attempt's number; the lowest that meets every condition gives the puzzle.

mod attempt;
mod dig;
mod schedule;
mod symmetry;

use super::BoardFamily;
use crate::board::Board;
use crate::rate::Level;
use crate::simd::Backend;
pub(crate) use attempt::PUZZLES;
use attempt::{FEWEST_CLUES, Plan};
use dig::Dig;
use rayon::prelude::*;
use schedule::MAX_ATTEMPTS;
use std::fmt;
use std::ops::{Range, RangeInclusive};
pub use symmetry::{ParseSymmetryError, Symmetry};

/// What generated puzzles must be like. By default, any puzzle from which no clue can be removed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PuzzleOptions {
    clues: Option<RangeInclusive<usize>>,
    symmetry: Symmetry,
    level: Option<Level>,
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

/// The puzzles of one seed, each reachable by its index. No two share a solution.
///
/// The same seed, options and index give the same puzzle on every platform and in every release.
///
/// ```
/// use sudoku_batch::{PuzzleGenerator, PuzzleOptions, Symmetry};
///
/// let options = PuzzleOptions::new().clues(28..=30).symmetry(Symmetry::Rotate180);
/// let generator = PuzzleGenerator::new(7, &options)?;
/// let puzzles = generator.generate(0..100)?;
/// assert!((28..=30).contains(&puzzles[42].puzzle.clues()));
/// assert_eq!(puzzles[42].puzzle.solve(), Some(puzzles[42].solution));
/// assert_eq!(generator.generate(42..43)?, [puzzles[42]]);
/// # Ok::<(), sudoku_batch::PuzzleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PuzzleGenerator {
    plan: Plan,
    grids: BoardFamily,
    backend: Backend,
}

impl PuzzleGenerator {
    /// # Errors
    /// If no puzzle can have the clues asked for.
    pub fn new(seed: u64, options: &PuzzleOptions) -> Result<Self, PuzzleError> {
        Ok(Self { plan: Plan::new(seed, options)?, grids: BoardFamily::uniform(seed), backend: Backend::default() })
    }

    /// The same puzzles, made with the given back end.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { grids: self.grids.with_backend(backend), backend, ..self }
    }

    /// The puzzles with these indices, made on all threads of the current rayon pool. Ask for thousands at a time.
    ///
    /// # Errors
    /// If a puzzle is too rare to find, or an index is 2^64 or more.
    pub fn generate(&self, indices: Range<u128>) -> Result<Vec<Generated>, PuzzleError> {
        if indices.end > PUZZLES {
            return Err(PuzzleError::OutOfRange);
        }
        let threads = rayon::current_num_threads();
        let share = indices.end.saturating_sub(indices.start).div_ceil(threads as u128).clamp(1, self.share().into());
        let mut shares = indices.clone().step_by(share as usize).map(|start| start..indices.end.min(start + share));
        let mut puzzles = Vec::new();
        // In waves, so that a hopeless request fails after one of them, and always names its first index.
        loop {
            let wave: Vec<Range<u128>> = shares.by_ref().take(threads).collect();
            if wave.is_empty() {
                return Ok(puzzles);
            }
            for (made, outcome) in wave.into_par_iter().map(|share| self.make(share)).collect::<Vec<_>>() {
                outcome?;
                puzzles.extend(made);
            }
        }
    }

    /// The most puzzles to make in one go. The lanes run empty once for each share, so it is large; but where a
    /// puzzle takes hundreds of attempts it is small, to keep results coming.
    pub(crate) fn share(&self) -> u64 {
        match self.plan.most_clues() {
            ..=20 => 4,
            21..=25 => 128,
            _ => 4096,
        }
    }

    /// On this thread: the puzzles of `indices` up to the first that can't be found, and whether there was one.
    pub(crate) fn make(&self, indices: Range<u128>) -> (Vec<Generated>, Result<(), PuzzleError>) {
        let mut solutions = vec![Board::EMPTY; (indices.end - indices.start) as usize];
        self.grids.fill(indices.start, &mut solutions);
        let puzzles = self.backend.with_word(Dig {
            plan: &self.plan,
            grids: &self.grids,
            start: indices.start,
            solutions: &solutions,
        });
        let index = indices.start + puzzles.len() as u128;
        (puzzles, if index == indices.end { Ok(()) } else { Err(PuzzleError::TooRare { index }) })
    }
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
        }
    }
}

impl std::error::Error for PuzzleError {}
