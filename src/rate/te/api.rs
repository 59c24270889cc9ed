//! The depth as the library offers it: one board, or a slice in parallel.

use super::depth::depth_of;
use crate::board::Board;
use crate::cancel::{Cancel, Cancelled, to_the_end};
use crate::rate::unique::{RateError, UniqueSolver, unique_solution};
use crate::simd::Backend;
use crate::solver::Solver;
use crate::spread::spread;

/// Puzzles that a thread rates at a time: enough to fill the solver's lanes, and at most a second's work.
const PIECE: usize = 512;

impl Board {
    /// The depth of trial and error that the puzzle needs, if it has exactly one solution: 0 if singles solve it, and
    /// 3 for the hardest known. Every disguise has the same. For many puzzles, [`Solver::rate_te`] is faster.
    ///
    /// ```
    /// use sudoku_batch::Board;
    ///
    /// let puzzle: Board = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
    /// assert_eq!(puzzle.rate_te(), Ok(0));
    /// # Ok::<(), sudoku_batch::ParseBoardError>(())
    /// ```
    pub fn rate_te(&self) -> Result<u8, RateError> {
        let solution = unique_solution(self)?;
        Ok(to_the_end(|cancel| depth_of(Backend::default(), self, &solution, cancel)))
    }
}

impl Solver {
    /// The [depth of trial and error](Board::rate_te) of each puzzle, in order.
    pub fn rate_te(&self, puzzles: &[Board]) -> Vec<Result<u8, RateError>> {
        let mut depths = vec![Err(RateError::Unsolvable); puzzles.len()];
        to_the_end(|cancel| self.rate_te_into(puzzles, &mut depths, cancel));
        depths
    }

    /// [`rate_te`](Self::rate_te) into the caller's buffer. Panics unless that is as long as `puzzles`.
    pub fn rate_te_into(
        &self,
        puzzles: &[Board],
        depths: &mut [Result<u8, RateError>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let rater = || DepthRater::new(self.backend);
        spread(puzzles, depths, PIECE, cancel, rater, |rater, puzzles, depths| rater.rate(puzzles, depths, cancel))
    }
}

/// One thread's working memory for the depths of batches.
pub(crate) struct DepthRater {
    backend: Backend,
    solver: UniqueSolver,
}

impl DepthRater {
    pub(crate) fn new(backend: Backend) -> Self {
        Self { backend, solver: UniqueSolver::new(backend) }
    }

    /// The depth of each puzzle.
    pub(crate) fn rate(
        &mut self,
        puzzles: &[Board],
        depths: &mut [Result<u8, RateError>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        self.solver
            .each(puzzles, depths, cancel, |puzzle, solution| Ok(Ok(depth_of(self.backend, puzzle, solution, cancel)?)))
    }
}
