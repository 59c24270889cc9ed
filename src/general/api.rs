//! The operations on [`Grids`] as the library offers them, on all threads of the current rayon pool.

use super::engine::GeneralEngine;
use crate::cancel::{Cancel, Cancelled, to_the_end};
use crate::generate::MinimizeOptions;
use crate::rate::RateError;
use crate::rules::{Grids, Wanted};
use crate::solver::Solver;
use crate::spread::spread;

/// Puzzles that a thread takes at a time. More keep its lanes fuller; fewer let threads finish closer together.
const SHARE: usize = 8192;

/// Boards of any side and rules. Boards come back as flat cells, laid out as in [`Grids`].
///
/// The methods that take a [`Cancel`] return [`Cancelled`] within some milliseconds of [`Cancel::cancel`], and panic
/// unless each buffer has room for exactly one result a puzzle.
impl Solver {
    /// One solution for each puzzle, in order, or a blank board where there is none.
    ///
    /// ```
    /// use sudoku_batch::{Grids, Rules, Solver};
    ///
    /// let rules = Rules::classic(4)?;
    /// let puzzle = [0, 2, 0, 3, 0, 0, 0, 0, 1, 0, 0, 4, 0, 0, 0, 0];
    /// let solution = Solver::new().solve_grids(Grids::new(&rules, &puzzle)?);
    /// assert_eq!(rules.verify_solution(&solution, &puzzle), Ok(()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_grids(&self, puzzles: Grids<'_>) -> Vec<u8> {
        let mut solutions = vec![0; puzzles.cells().len()];
        to_the_end(|cancel| self.solve_grids_into(puzzles, &mut solutions, cancel));
        solutions
    }

    /// [`solve_grids`](Self::solve_grids) into the caller's buffer.
    pub fn solve_grids_into(&self, puzzles: Grids<'_>, solutions: &mut [u8], cancel: &Cancel) -> Result<(), Cancelled> {
        assert_eq!(puzzles.cells().len(), solutions.len(), "there must be room for one result for each board");
        self.share_out(puzzles, solutions, &mut vec![(); puzzles.len()], cancel, |engine, puzzles, solutions, _| {
            engine.solve(puzzles, Wanted::First, solutions, &mut vec![0; puzzles.len()], cancel)
        })
    }

    /// How many solutions each puzzle has, in order, or `limit` where that is smaller.
    ///
    /// ```
    /// # use sudoku_batch::{Grids, Rules, Solver};
    /// assert_eq!(Solver::new().count_grids(Grids::new(&Rules::classic(4)?, &[0; 16])?, 1000), [288]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_grids(&self, puzzles: Grids<'_>, limit: u64) -> Vec<u64> {
        let mut counts = vec![0; puzzles.len()];
        to_the_end(|cancel| self.count_grids_into(puzzles, limit, &mut counts, cancel));
        counts
    }

    /// [`count_grids`](Self::count_grids) into the caller's buffer.
    pub fn count_grids_into(
        &self,
        puzzles: Grids<'_>,
        limit: u64,
        counts: &mut [u64],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        self.share_out(puzzles, &mut [], counts, cancel, |engine, puzzles, _, counts| {
            engine.count(puzzles, limit, counts, cancel)
        })
    }

    /// The first `limit` solutions of each puzzle in turn, in the order of `sudoku solve --all`. It works on the calling
    /// thread.
    pub fn solve_all_grids(&self, puzzles: Grids<'_>, limit: u64, cancel: &Cancel) -> Result<Vec<u8>, Cancelled> {
        let mut solutions = Vec::new();
        self.stream_grid_solutions(puzzles, limit, cancel, |_, solution| {
            solutions.extend_from_slice(solution);
            Ok(())
        })?;
        Ok(solutions)
    }

    /// [`solve_all_grids`](Self::solve_all_grids) in bounded memory. `take` gets each solution with the index of its
    /// puzzle, and its first error ends the search.
    pub fn stream_grid_solutions<E: From<Cancelled>>(
        &self,
        puzzles: Grids<'_>,
        limit: u64,
        cancel: &Cancel,
        mut take: impl FnMut(usize, &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut engine = GeneralEngine::new(self.backend);
        for index in 0..puzzles.len() {
            engine.list(puzzles.rules(index), puzzles.get(index), limit, cancel, |solution| take(index, solution))?;
        }
        Ok(())
    }

    /// Like [`minimize_into`](Self::minimize_into). A puzzle that hasn't exactly one solution gets an error and a blank
    /// board.
    pub fn minimize_grids_into(
        &self,
        puzzles: Grids<'_>,
        options: &MinimizeOptions,
        minimal: &mut [u8],
        results: &mut [Result<(), RateError>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        assert_eq!(puzzles.cells().len(), minimal.len(), "there must be room for one result for each board");
        self.share_out(puzzles, minimal, results, cancel, |engine, puzzles, minimal, results| {
            engine.minimize(puzzles, options, minimal, results, cancel)
        })
    }

    /// Has `operation` give each puzzle a result, and a board unless `boards` is empty.
    fn share_out<T: Send>(
        &self,
        puzzles: Grids<'_>,
        mut boards: &mut [u8],
        results: &mut [T],
        cancel: &Cancel,
        operation: impl Fn(&mut GeneralEngine, Grids<'_>, &mut [u8], &mut [T]) -> Result<(), Cancelled> + Sync,
    ) -> Result<(), Cancelled> {
        assert_eq!(puzzles.len(), results.len(), "there must be room for one result for each board");
        let size = puzzles.len().div_ceil(rayon::current_num_threads()).clamp(1, SHARE);
        let area = boards.len() / results.len().max(1);
        let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
        for (start, results) in (0..).step_by(size).zip(results.chunks_mut(size)) {
            inputs.push(puzzles.slice(start..start + results.len()));
            outputs.push((boards.split_off_mut(..results.len() * area).unwrap_or_default(), results));
        }
        let new = || GeneralEngine::new(self.backend);
        spread(&inputs, &mut outputs, 1, cancel, new, |engine, puzzles, outputs| {
            operation(engine, puzzles[0], outputs[0].0, outputs[0].1)
        })
    }
}
