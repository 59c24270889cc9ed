//! Solving as the library offers it: one board, or a slice in parallel.

use super::batch::Goal;
use super::engine::Engine;
use super::marks::MarksEngine;
use super::single::{Several, Solutions, only_solution};
use crate::board::{Board, Marks};
use crate::cancel::{Cancel, Cancelled, to_the_end};
use crate::simd::Backend;
use crate::spread::spread;
use rayon::prelude::*;
use std::collections::VecDeque;
use std::sync::Mutex;

/// Puzzles that a thread takes at a time: enough to hide the lock, few enough that threads finish together.
const SHARE: usize = 512;
/// Up to this many puzzles, taking them one at a time costs less than setting up lanes that stay mostly empty.
const FEW: usize = 96;

impl Board {
    /// A solution, or `None` if there is none. Where there are several, it is the one that [`Solver::solve`] picks.
    ///
    /// For many puzzles, [`Solver`] is far faster.
    ///
    /// ```
    /// # use sudoku_batch::Board;
    /// let puzzle: Board = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
    /// let solution = puzzle.solve().expect("it has one");
    /// assert!(solution.to_string().starts_with("483921657"));
    /// # Ok::<(), sudoku_batch::ParseBoardError>(())
    /// ```
    pub fn solve(&self) -> Option<Board> {
        self.only_solution()
            .unwrap_or_else(|Several| Engine::new(Backend::default(), Goal::Solve).run(&[*self]).solution(0).copied())
    }

    /// How many solutions there are, or `limit` if that is smaller.
    ///
    /// ```
    /// assert_eq!(sudoku_batch::Board::EMPTY.count_solutions(1000), 1000);
    /// ```
    pub fn count_solutions(&self, limit: u64) -> u64 {
        to_the_end(|cancel| self.solutions().try_count(limit, cancel))
    }

    /// Every solution, each once. Their order may change between releases.
    ///
    /// ```
    /// # use sudoku_batch::Board;
    /// let grids: Vec<Board> = Board::EMPTY.solutions().take(3).collect();
    /// assert!(grids.iter().all(Board::is_complete) && grids[0] != grids[1]);
    /// ```
    pub fn solutions(&self) -> Solutions {
        Solutions::new(Backend::default(), self)
    }

    /// The solution, or that there is none, as long as there aren't several.
    pub(crate) fn only_solution(&self) -> Result<Option<Board>, Several> {
        to_the_end(|cancel| only_solution(Backend::default(), self, cancel))
    }
}

/// Solves or counts slices of puzzles, on all threads of the current rayon pool.
///
/// Results never depend on the back end, the threads, or the other puzzles in the slice.
///
/// ```
/// use sudoku_batch::{Board, Solver};
///
/// let puzzle: Board = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
/// let clash: Board = format!("99{}", ".".repeat(79)).parse()?;
///
/// assert_eq!(Solver::new().solve(&[puzzle, clash]), [puzzle.solve(), None]);
/// assert_eq!(Solver::new().count(&[puzzle, clash, Board::EMPTY], 2), [1, 0, 2]);
/// # Ok::<(), sudoku_batch::ParseBoardError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    pub(crate) backend: Backend,
}

impl Solver {
    /// A solver with the fastest back end that this CPU has.
    pub fn new() -> Self {
        Self::default()
    }

    /// A solver with the given back end.
    pub fn with_backend(backend: Backend) -> Self {
        Self { backend }
    }

    /// One solution for each puzzle, in order; `None` where there is none.
    pub fn solve(&self, puzzles: &[Board]) -> Vec<Option<Board>> {
        let mut solutions = vec![None; puzzles.len()];
        to_the_end(|cancel| self.solve_into(puzzles, &mut solutions, cancel));
        solutions
    }

    /// [`solve`](Self::solve) into the caller's buffer.
    ///
    /// # Errors
    ///
    /// [`Cancelled`] within some milliseconds of [`Cancel::cancel`]. No thread is left working.
    ///
    /// # Panics
    ///
    /// If `puzzles` and `solutions` differ in length.
    ///
    /// ```
    /// # use sudoku_batch::{Board, Cancel, Solver};
    /// let clash: Board = format!("99{}", ".".repeat(79)).parse()?;
    /// let mut solutions = [None; 2];
    /// Solver::new().solve_into(&[Board::EMPTY, clash], &mut solutions, &Cancel::new())?;
    /// assert_eq!(solutions, [Board::EMPTY.solve(), None]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_into(
        &self,
        puzzles: &[Board],
        solutions: &mut [Option<Board>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        self.run(puzzles, Goal::Solve, solutions, cancel, |count, board| (count == 1).then_some(*board))
    }

    /// [`solve_into`](Self::solve_into) for a buffer of plain boards, with [`Board::EMPTY`] where there is no solution.
    ///
    /// # Errors
    ///
    /// [`Cancelled`] within some milliseconds of [`Cancel::cancel`]. No thread is left working.
    ///
    /// # Panics
    ///
    /// If `puzzles` and `solutions` differ in length.
    ///
    /// ```
    /// # use sudoku_batch::{Board, Cancel, Solver};
    /// let clash: Board = format!("99{}", ".".repeat(79)).parse()?;
    /// let mut solutions = [clash; 2];
    /// Solver::new().solve_into_boards(&[Board::EMPTY, clash], &mut solutions, &Cancel::new())?;
    /// assert!(solutions[0].is_complete() && solutions[1] == Board::EMPTY);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_into_boards(
        &self,
        puzzles: &[Board],
        solutions: &mut [Board],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        self.run(
            puzzles,
            Goal::Solve,
            solutions,
            cancel,
            |count, board| *if count == 1 { board } else { &Board::EMPTY },
        )
    }

    /// The first `limit` solutions of one puzzle, in the order of [`Board::solutions`] and of `sudoku solve --all`.
    /// It works on the calling thread.
    ///
    /// # Errors
    ///
    /// [`Cancelled`] within some milliseconds of [`Cancel::cancel`].
    ///
    /// ```
    /// # use sudoku_batch::{Board, Cancel, Solver};
    /// let grids = Solver::new().solve_all(&Board::EMPTY, 5, &Cancel::new())?;
    /// assert!(grids.into_iter().eq(Board::EMPTY.solutions().take(5)));
    /// # Ok::<(), sudoku_batch::Cancelled>(())
    /// ```
    pub fn solve_all(&self, puzzle: &Board, limit: u64, cancel: &Cancel) -> Result<Vec<Board>, Cancelled> {
        first_of(Solutions::new(self.backend, puzzle), limit, cancel)
    }

    /// How many solutions each puzzle has, in order, or `limit` where that is smaller.
    pub fn count(&self, puzzles: &[Board], limit: u64) -> Vec<u64> {
        let mut counts = vec![0; puzzles.len()];
        to_the_end(|cancel| self.count_into(puzzles, limit, &mut counts, cancel));
        counts
    }

    /// [`count`](Self::count) into the caller's buffer.
    ///
    /// # Errors
    ///
    /// [`Cancelled`] within some milliseconds of [`Cancel::cancel`]. No thread is left working.
    ///
    /// # Panics
    ///
    /// If `puzzles` and `counts` differ in length.
    ///
    /// ```
    /// # use sudoku_batch::{Board, Cancel, Solver};
    /// let clash: Board = format!("99{}", ".".repeat(79)).parse()?;
    /// let mut counts = [0; 2];
    /// Solver::new().count_into(&[Board::EMPTY, clash], 10, &mut counts, &Cancel::new())?;
    /// assert_eq!(counts, [10, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_into(
        &self,
        puzzles: &[Board],
        limit: u64,
        counts: &mut [u64],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        self.run(puzzles, Goal::Count { limit }, counts, cancel, |count, _| count)
    }

    /// [`solve`](Self::solve) for pencil marks. Of several solutions, it picks the first of
    /// [`solve_all_marks`](Self::solve_all_marks).
    ///
    /// # Errors
    ///
    /// [`Cancelled`] within some milliseconds of [`Cancel::cancel`]. No thread is left working.
    ///
    /// ```
    /// # use sudoku_batch::{Cancel, Marks, Solver};
    /// let mut masks = [Marks::ANY; 81];
    /// masks[..2].fill(0b11);
    /// let marks = Marks::from_masks(masks).expect("no mask has more than nine bits");
    /// let solution = Solver::new().solve_marks(&[marks], &Cancel::new())?[0].expect("it has many");
    /// assert!(matches!(solution.cells()[..2], [1, 2] | [2, 1]));
    /// # Ok::<(), sudoku_batch::Cancelled>(())
    /// ```
    pub fn solve_marks(&self, puzzles: &[Marks], cancel: &Cancel) -> Result<Vec<Option<Board>>, Cancelled> {
        self.run_marks(puzzles, cancel, |engine, share| engine.solve(share, cancel))
    }

    /// [`count`](Self::count) for pencil marks.
    ///
    /// # Errors
    ///
    /// [`Cancelled`] within some milliseconds of [`Cancel::cancel`]. No thread is left working.
    pub fn count_marks(&self, puzzles: &[Marks], limit: u64, cancel: &Cancel) -> Result<Vec<u64>, Cancelled> {
        self.run_marks(puzzles, cancel, |engine, share| engine.count(share, limit, cancel))
    }

    /// [`solve_all`](Self::solve_all) for pencil marks, in the order of `sudoku solve --all`.
    ///
    /// # Errors
    ///
    /// [`Cancelled`] within some milliseconds of [`Cancel::cancel`].
    pub fn solve_all_marks(&self, puzzle: &Marks, limit: u64, cancel: &Cancel) -> Result<Vec<Board>, Cancelled> {
        let few = MarksEngine::new(self.backend).few(&[*puzzle], cancel)?;
        let mut search = Solutions::new(self.backend, &Board::EMPTY);
        search.restart_with_marks(puzzle, few[0].as_deref());
        first_of(search, limit, cancel)
    }

    fn run_marks<T: Copy + Default + Send>(
        &self,
        puzzles: &[Marks],
        cancel: &Cancel,
        search: impl Fn(&mut MarksEngine, &[Marks]) -> Result<Vec<T>, Cancelled> + Sync,
    ) -> Result<Vec<T>, Cancelled> {
        let (mut results, engine) = (vec![T::default(); puzzles.len()], || MarksEngine::new(self.backend));
        spread(puzzles, &mut results, SHARE, cancel, engine, |engine, share, results| {
            search(engine, share).map(|found| results.copy_from_slice(&found))
        })?;
        Ok(results)
    }

    /// `result` gets a puzzle's count, and its solution if the goal is to solve it and that count is 1.
    fn run<T: Send>(
        &self,
        puzzles: &[Board],
        goal: Goal,
        results: &mut [T],
        cancel: &Cancel,
        result: impl Fn(u64, &Board) -> T + Sync,
    ) -> Result<(), Cancelled> {
        assert_eq!(puzzles.len(), results.len(), "there must be room for one result for each board");
        let mut done = 0;
        while puzzles.len() <= FEW
            && let Some(puzzle) = puzzles.get(done)
        {
            results[done] = match goal {
                Goal::Count { limit } => result(Solutions::new(self.backend, puzzle).try_count(limit, cancel)?, puzzle),
                Goal::SolveIfUnique => break,
                Goal::Solve => match only_solution(self.backend, puzzle, cancel)? {
                    Ok(Some(solution)) => result(1, &solution),
                    Ok(None) => result(0, puzzle),
                    // Only the lanes can tell which of them they pick.
                    Err(Several) => break,
                },
            };
            done += 1;
        }
        let (puzzles, results) = (&puzzles[done..], &mut results[done..]);
        if puzzles.is_empty() {
            return Ok(());
        }

        let shares = Mutex::new(puzzles.chunks(SHARE).zip(results.chunks_mut(SHARE)));
        let workers = rayon::current_num_threads().min(puzzles.len().div_ceil(SHARE));
        (0..workers).into_par_iter().try_for_each(|_| {
            let (mut engine, mut places) = (Engine::new(self.backend, goal), VecDeque::<&mut [T]>::new());
            while let Some(batch) = engine.next_batch(cancel, |boards| {
                if let Some((share, place)) = shares.lock().ok().and_then(|mut shares| shares.next()) {
                    boards.extend_from_slice(share);
                    places.push_back(place);
                }
            })? {
                let place = places.pop_front().expect("each batch has its place");
                for ((place, &count), board) in place.iter_mut().zip(&batch.counts).zip(&batch.boards) {
                    *place = result(count, board);
                }
            }
            Ok(())
        })
    }
}

fn first_of(mut search: Solutions, limit: u64, cancel: &Cancel) -> Result<Vec<Board>, Cancelled> {
    let (limit, mut solutions) = (usize::try_from(limit).unwrap_or(usize::MAX), Vec::new());
    while let few @ [_, ..] = search.next_few(limit - solutions.len(), cancel)? {
        solutions.extend_from_slice(few);
    }
    Ok(solutions)
}
