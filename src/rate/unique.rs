//! Finding out whether puzzles have exactly one solution, and which.

use crate::board::{Board, Marks};
use crate::cancel::{Cancel, Cancelled};
use crate::simd::Backend;
use crate::solver::{Batch, Engine, Goal, MarksEngine};
use std::fmt;

/// Up to this many puzzles are done one at a time, which takes less than setting up the lanes.
const FEW: usize = 4;

/// Why a puzzle has no [`Rating`](crate::Rating), or can't be compared by its solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RateError {
    /// It has no solution.
    Unsolvable,
    /// It has several.
    Multiple,
    /// No technique of the Sudoku Explainer scale finishes it. Only pencil marks are known to be so hard.
    Unrated,
}

impl fmt::Display for RateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unsolvable => "no solution",
            Self::Multiple => "more than one solution",
            Self::Unrated => "no rating, since no technique of the Sudoku Explainer scale finishes it",
        })
    }
}

impl std::error::Error for RateError {}

/// The one solution of `puzzle`, or why it has none.
pub(super) fn unique_solution(puzzle: &Board) -> Result<Board, RateError> {
    puzzle.only_solution().map_err(|_| RateError::Multiple)?.ok_or(RateError::Unsolvable)
}

/// One thread's working memory for the operations that need a puzzle to have exactly one solution.
pub(crate) struct UniqueSolver {
    counter: LazyEngine,
    solver: LazyEngine,
    marks: Option<MarksEngine>,
    counts: Vec<u64>,
    solutions: Vec<Result<Board, RateError>>,
}

impl UniqueSolver {
    pub(crate) fn new(backend: Backend) -> Self {
        let engine = || LazyEngine { backend, idle: None };
        Self { counter: engine(), solver: engine(), marks: None, counts: Vec::new(), solutions: Vec::new() }
    }

    /// How many solutions each puzzle has, up to a small `limit`.
    pub(crate) fn count(&mut self, puzzles: &[Board], limit: u64, cancel: &Cancel) -> Result<&[u64], Cancelled> {
        let counts = &mut self.counts;
        counts.clear();
        if puzzles.len() <= FEW {
            counts.extend(puzzles.iter().map(|puzzle| puzzle.count_solutions(limit)));
        } else {
            self.counter.run(Goal::Count { limit }, puzzles.iter(), cancel, |batch| counts.extend(&batch.counts))?;
        }
        Ok(counts)
    }

    /// The [`unique_solution`] of each puzzle.
    pub(crate) fn solve(
        &mut self,
        puzzles: &[Board],
        cancel: &Cancel,
    ) -> Result<&[Result<Board, RateError>], Cancelled> {
        self.solutions.clear();
        if puzzles.len() <= FEW {
            self.solutions.extend(puzzles.iter().map(unique_solution));
            return Ok(&self.solutions);
        }
        self.count(puzzles, 2, cancel)?;
        self.solutions.extend(self.counts.iter().map(|count| match count {
            0 => Err(RateError::Unsolvable),
            1 => Ok(Board::EMPTY),
            _ => Err(RateError::Multiple),
        }));
        let unique = puzzles.iter().zip(&self.counts).filter(|&(_, &count)| count == 1).map(|(puzzle, _)| puzzle);
        self.solver.run(Goal::Solve, unique, cancel, |batch| {
            self.solutions.iter_mut().flatten().zip(&batch.boards).for_each(|(place, solution)| *place = *solution);
        })?;
        Ok(&self.solutions)
    }

    /// The one solution of each set of pencil marks, or why it has none.
    pub(crate) fn solve_marks(
        &mut self,
        puzzles: &[Marks],
        cancel: &Cancel,
    ) -> Result<Vec<Result<Board, RateError>>, Cancelled> {
        let mut engine = self.marks.take().unwrap_or_else(|| MarksEngine::new(self.solver.backend));
        let found = engine.find(puzzles, 2, cancel)?;
        self.marks = Some(engine);
        let solutions = found.iter().map(|found| match found.count {
            0 => Err(RateError::Unsolvable),
            1 => Ok(found.solutions[0]),
            _ => Err(RateError::Multiple),
        });
        Ok(solutions.collect())
    }

    /// What `measure` makes of each puzzle and its one solution.
    pub(super) fn each<T>(
        &mut self,
        puzzles: &[Board],
        results: &mut [Result<T, RateError>],
        cancel: &Cancel,
        measure: impl FnMut(&Board, &Board) -> Result<Result<T, RateError>, Cancelled>,
    ) -> Result<(), Cancelled> {
        measure_each(puzzles, self.solve(puzzles, cancel)?, results, cancel, measure)
    }
}

/// What `measure` makes of each puzzle that has a solution here.
pub(super) fn measure_each<P, T>(
    puzzles: &[P],
    solutions: &[Result<Board, RateError>],
    results: &mut [Result<T, RateError>],
    cancel: &Cancel,
    mut measure: impl FnMut(&P, &Board) -> Result<Result<T, RateError>, Cancelled>,
) -> Result<(), Cancelled> {
    assert_eq!(puzzles.len(), results.len(), "there must be room for one result for each board");
    for ((puzzle, solution), result) in puzzles.iter().zip(solutions).zip(results) {
        cancel.check()?;
        *result = match solution {
            Ok(solution) => measure(puzzle, solution)?,
            &Err(error) => Err(error),
        };
    }
    Ok(())
}

/// An engine that is built when it is first needed.
struct LazyEngine {
    backend: Backend,
    idle: Option<(Goal, Engine)>,
}

impl LazyEngine {
    /// Works on `puzzles` as one batch, and shows it to `finished` unless it is empty.
    fn run<'a>(
        &mut self,
        goal: Goal,
        mut puzzles: impl Iterator<Item = &'a Board>,
        cancel: &Cancel,
        finished: impl FnOnce(&Batch),
    ) -> Result<(), Cancelled> {
        // A cancelled engine still holds its batch, so it is only put back at the end.
        let kept = self.idle.take().filter(|&(kept_goal, _)| kept_goal == goal);
        let mut engine = kept.map_or_else(|| Engine::new(self.backend, goal), |(_, engine)| engine);
        if let Some(batch) = engine.next_batch(cancel, |boards| boards.extend(&mut puzzles))? {
            finished(batch);
        }
        self.idle = Some((goal, engine));
        Ok(())
    }
}
