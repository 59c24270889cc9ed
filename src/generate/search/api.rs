//! The searches as the library offers them: on a slice of puzzles, in parallel.

use super::additions::{Base, Clues};
use super::minimize::MinimizeOptions;
use super::neighbors::{self, NeighborOptions};
use super::searcher::{GROUP, Searcher};
use crate::board::Board;
use crate::cancel::{Cancel, Cancelled, to_the_end};
use crate::rate::RateError;
use crate::solver::Solver;
use crate::spread::spread;

/// Puzzles that a thread takes at a time. More keep its lanes fuller; fewer let threads finish closer together.
const SHARE: usize = 8192;

impl Solver {
    /// Each puzzle with clues removed until none can go, if it has exactly one solution. A finished board will do.
    ///
    /// The same options and puzzle give the same result on every platform and in every release.
    ///
    /// ```
    /// use sudoku_batch::{Board, BoardFamily, MinimizeOptions, RateError, Solver};
    ///
    /// let grid = BoardFamily::uniform(1).get(0).unwrap();
    /// let results = Solver::new().minimize(&[grid, Board::EMPTY], &MinimizeOptions::new().seed(7));
    /// assert!(results[0]?.clues() < 32 && results[0]?.solve() == Some(grid));
    /// assert_eq!(results[1], Err(RateError::Multiple));
    /// # Ok::<(), RateError>(())
    /// ```
    pub fn minimize(&self, puzzles: &[Board], options: &MinimizeOptions) -> Vec<Result<Board, RateError>> {
        let mut results = vec![Err(RateError::Unsolvable); puzzles.len()];
        to_the_end(|cancel| self.minimize_into(puzzles, options, &mut results, cancel));
        results
    }

    /// [`minimize`](Self::minimize) into the caller's buffer.
    pub fn minimize_into(
        &self,
        puzzles: &[Board],
        options: &MinimizeOptions,
        results: &mut [Result<Board, RateError>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        spread(
            puzzles,
            results,
            SHARE,
            cancel,
            || Searcher::new(self.backend),
            |searcher, puzzles, results| searcher.minimize(puzzles, options, results, cancel),
        )
    }

    /// Whether each puzzle has exactly one solution, and would have more without any one of its clues.
    ///
    /// ```
    /// use sudoku_batch::{Board, PuzzleGenerator, PuzzleOptions, Solver};
    ///
    /// let made = PuzzleGenerator::new(1, &PuzzleOptions::new())?.generate(0..1)?[0];
    /// assert_eq!(Solver::new().are_minimal(&[made.puzzle, made.solution, Board::EMPTY]), [true, false, false]);
    /// # Ok::<(), sudoku_batch::PuzzleError>(())
    /// ```
    pub fn are_minimal(&self, puzzles: &[Board]) -> Vec<bool> {
        let mut results = vec![false; puzzles.len()];
        to_the_end(|cancel| self.are_minimal_into(puzzles, &mut results, cancel));
        results
    }

    /// [`are_minimal`](Self::are_minimal) into the caller's buffer.
    pub fn are_minimal_into(&self, puzzles: &[Board], results: &mut [bool], cancel: &Cancel) -> Result<(), Cancelled> {
        spread(
            puzzles,
            results,
            SHARE,
            cancel,
            || Searcher::new(self.backend),
            |searcher, puzzles, results| searcher.are_minimal(puzzles, results, cancel),
        )
    }

    /// For each puzzle, every other puzzle with exactly one solution that comes from removing some clues and then adding
    /// some, each once and in a fixed order. The puzzle itself may have any number of solutions.
    ///
    /// ```
    /// use sudoku_batch::{NeighborOptions, PuzzleGenerator, PuzzleOptions, Solver};
    ///
    /// let puzzle = PuzzleGenerator::new(1, &PuzzleOptions::new())?.generate(0..1)?[0].puzzle;
    /// let neighbors = &Solver::new().neighbors(&[puzzle], &NeighborOptions::default())[0];
    /// assert!(neighbors.len() > 10);
    /// assert!(neighbors.iter().all(|other| other.clues() == puzzle.clues() && other.count_solutions(2) == 1));
    /// # Ok::<(), sudoku_batch::PuzzleError>(())
    /// ```
    pub fn neighbors(&self, puzzles: &[Board], options: &NeighborOptions) -> Vec<Vec<Board>> {
        let mut lists = vec![Vec::new(); puzzles.len()];
        to_the_end(|cancel| {
            self.stream_neighbors(puzzles, options, cancel, |parent, piece| {
                lists[parent].extend_from_slice(piece);
                Ok(())
            })
        });
        lists
    }

    /// [`neighbors`](Self::neighbors) in bounded memory, for one puzzle can have millions. `take` gets them in order, on
    /// the calling thread, at most 4,096 at a time, with the index of their parent in `puzzles`. Its first error ends
    /// the search.
    ///
    /// ```
    /// use sudoku_batch::{BoardFamily, Cancel, Cancelled, NeighborOptions, Solver};
    ///
    /// let (grid, options) = (BoardFamily::uniform(1).get(0).unwrap(), NeighborOptions::new(2, 0).unwrap());
    /// let mut count = 0;
    /// Solver::new().stream_neighbors(&[grid], &options, &Cancel::new(), |_, piece| {
    ///     count += piece.len();
    ///     Ok::<(), Cancelled>(())
    /// })?;
    /// assert_eq!(count, 81 * 80 / 2);
    /// # Ok::<(), Cancelled>(())
    /// ```
    pub fn stream_neighbors<E: From<Cancelled>>(
        &self,
        puzzles: &[Board],
        options: &NeighborOptions,
        cancel: &Cancel,
        take: impl FnMut(usize, &[Board]) -> Result<(), E>,
    ) -> Result<(), E> {
        let complete = |bases: &[Base], clues: &mut [Clues]| {
            spread(
                bases,
                clues,
                GROUP,
                cancel,
                || Searcher::new(self.backend),
                |searcher, bases, clues| searcher.complete(bases, options, clues, cancel),
            )
        };
        neighbors::list(puzzles, options, GROUP * rayon::current_num_threads(), cancel, complete, take)
    }
}
