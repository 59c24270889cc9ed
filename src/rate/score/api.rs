//! Rating one puzzle, or many with their solutions found in lanes.

use super::rating::Rater;
use super::{Level, Rating, level_of};
use crate::board::Board;
use crate::simd::Backend;
use crate::solver::{Engine, Goal, Solver};
use rayon::prelude::*;
use std::fmt;

/// Why a puzzle has no [`Rating`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RateError {
    /// It has no solution.
    Unsolvable,
    /// It has several.
    Multiple,
}

impl fmt::Display for RateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unsolvable => "no solution",
            Self::Multiple => "more than one solution",
        })
    }
}

impl std::error::Error for RateError {}

impl Board {
    /// How hard the puzzle is, if it has exactly one solution. For many puzzles, [`Solver::rate`] is faster.
    ///
    /// ```
    /// use sudoku_batch::{Board, RateError};
    ///
    /// assert_eq!(Board::EMPTY.rate(), Err(RateError::Multiple));
    /// ```
    pub fn rate(&self) -> Result<Rating, RateError> {
        let solution = self.only_solution().map_err(|_| RateError::Multiple)?.ok_or(RateError::Unsolvable)?;
        Ok(Rater::default().rate(self, &solution))
    }
}

impl Solver {
    /// The rating of each puzzle, in order.
    ///
    /// ```
    /// use sudoku_batch::{Board, RateError, Solver};
    ///
    /// let puzzle: Board = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
    /// assert_eq!(Solver::new().rate(&[puzzle, Board::EMPTY]), [puzzle.rate(), Err(RateError::Multiple)]);
    /// # Ok::<(), sudoku_batch::ParseBoardError>(())
    /// ```
    pub fn rate(&self, puzzles: &[Board]) -> Vec<Result<Rating, RateError>> {
        let answers = (puzzles, self.count(puzzles, 2), self.solve(puzzles)).into_par_iter();
        let ratings = answers.map_init(Rater::default, |rater, (puzzle, count, solution)| match solution {
            None => Err(RateError::Unsolvable),
            Some(_) if count > 1 => Err(RateError::Multiple),
            Some(solution) => Ok(rater.rate(puzzle, &solution)),
        });
        ratings.collect()
    }
}

/// One thread's rater for batches of puzzles that are known to have one solution each.
pub(crate) struct BatchRater {
    engine: Engine,
    puzzles: Vec<Board>,
    rater: Rater,
}

impl BatchRater {
    pub(crate) fn new(backend: Backend) -> Self {
        Self { engine: Engine::new(backend, Goal::Solve), puzzles: Vec::new(), rater: Rater::default() }
    }

    pub(crate) fn ratings(&mut self, puzzles: impl Iterator<Item = Board>) -> impl Iterator<Item = Rating> {
        self.solve(puzzles, |rater, puzzle, solution| rater.rate(puzzle, solution))
    }

    /// Spares the trials that a score takes.
    pub(crate) fn levels(&mut self, puzzles: impl Iterator<Item = Board>) -> impl Iterator<Item = Level> {
        self.solve(puzzles, |_, puzzle, solution| level_of(puzzle, solution))
    }

    /// What `judge` makes of each puzzle and its solution.
    fn solve<T>(
        &mut self,
        puzzles: impl Iterator<Item = Board>,
        judge: impl Fn(&mut Rater, &Board, &Board) -> T,
    ) -> impl Iterator<Item = T> {
        let Self { engine, puzzles: held, rater } = self;
        held.clear();
        held.extend(puzzles);
        held.iter().zip(&engine.run(held).boards).map(move |(puzzle, solution)| judge(rater, puzzle, solution))
    }
}
