//! Rating one puzzle, or many with their solutions found in lanes.

use super::rating::{Rater, Rating, level_of};
use crate::board::Board;
use crate::cancel::{Cancel, Cancelled, to_the_end};
use crate::rate::level::Level;
use crate::rate::unique::{RateError, UniqueSolver, unique_solution};
use crate::simd::Backend;
use crate::solver::Solver;
use crate::spread::spread;

/// Puzzles that a thread rates at a time. The lanes run empty after each piece, but threads finish together with
/// smaller ones.
const PIECE: usize = 4096;

impl Board {
    /// How hard the puzzle is, if it has exactly one solution. For many puzzles, [`Solver::rate`] is faster.
    ///
    /// ```
    /// use sudoku_batch::{Board, RateError};
    ///
    /// assert_eq!(Board::EMPTY.rate(), Err(RateError::Multiple));
    /// ```
    pub fn rate(&self) -> Result<Rating, RateError> {
        let solution = unique_solution(self)?;
        Ok(to_the_end(|cancel| Rater::new(Backend::default()).rate(self, &solution, cancel)))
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
        let mut ratings = vec![Err(RateError::Unsolvable); puzzles.len()];
        to_the_end(|cancel| self.rate_into(puzzles, &mut ratings, cancel));
        ratings
    }

    /// [`rate`](Self::rate) into the caller's buffer.
    ///
    /// ```
    /// use sudoku_batch::{Board, Cancel, RateError, Solver};
    ///
    /// let mut ratings = [Err(RateError::Unsolvable)];
    /// Solver::new().rate_into(&[Board::EMPTY], &mut ratings, &Cancel::new())?;
    /// assert_eq!(ratings, [Err(RateError::Multiple)]);
    /// # Ok::<(), sudoku_batch::Cancelled>(())
    /// ```
    ///
    /// # Panics
    /// If the two slices differ in length.
    pub fn rate_into(
        &self,
        puzzles: &[Board],
        ratings: &mut [Result<Rating, RateError>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let rater = || BatchRater::new(self.backend);
        spread(puzzles, ratings, PIECE, cancel, rater, |rater, puzzles, ratings| rater.rate(puzzles, ratings, cancel))
    }
}

/// One thread's working memory for rating batches.
pub(crate) struct BatchRater {
    solver: UniqueSolver,
    rater: Rater,
}

impl BatchRater {
    pub(crate) fn new(backend: Backend) -> Self {
        Self { solver: UniqueSolver::new(backend), rater: Rater::new(backend) }
    }

    /// The rating of each puzzle.
    pub(crate) fn rate(
        &mut self,
        puzzles: &[Board],
        ratings: &mut [Result<Rating, RateError>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        self.solver.each(puzzles, ratings, cancel, |puzzle, solution| self.rater.rate(puzzle, solution, cancel).map(Ok))
    }

    /// The level of each puzzle, which spares the trials that a score takes.
    pub(crate) fn levels(
        &mut self,
        puzzles: &[Board],
        levels: &mut [Result<Level, RateError>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        self.solver.each(puzzles, levels, cancel, |puzzle, solution| Ok(Ok(level_of(puzzle, solution))))
    }
}
