//! `inspect`: what a file holds.

use super::frame::{RecordJob, Results, Work};
use crate::formats::{Error, Skipped};
use crate::pipeline::lock;
use crate::rate::{UniqueSolver, level_of};
use crate::{Backend, Board, Level, RateError};
use std::sync::Mutex;

/// Numbers of records, for a chunk or a whole file.
#[derive(Clone, Debug)]
pub(crate) struct Census {
    pub(crate) skipped: Skipped,
    lines: u64,
    pub(crate) unsolvable: u64,
    pub(crate) multiple: u64,
    /// The puzzles that have one solution, in the order of [`Level::ALL`].
    pub(crate) levels: [u64; Level::ALL.len()],
    /// The readable puzzles, by their number of clues.
    pub(crate) clues: [u64; 82],
    /// The readable puzzles whose solution in the file is missing, damaged or no solution of theirs.
    pub(crate) wrong_solutions: u64,
}

impl Default for Census {
    fn default() -> Self {
        Self {
            skipped: Skipped::default(),
            lines: 0,
            unsolvable: 0,
            multiple: 0,
            levels: [0; _],
            clues: [0; _],
            wrong_solutions: 0,
        }
    }
}

impl Census {
    fn add(&mut self, later: &Self) {
        self.skipped.extend(&later.skipped, self.lines);
        self.lines += later.lines;
        self.unsolvable += later.unsolvable;
        self.multiple += later.multiple;
        self.wrong_solutions += later.wrong_solutions;
        self.levels.iter_mut().zip(later.levels).for_each(|(sum, count)| *sum += count);
        self.clues.iter_mut().zip(later.clues).for_each(|(sum, count)| *sum += count);
    }
}

#[derive(Default)]
pub(crate) struct Inspect(Mutex<Census>);

impl Inspect {
    pub(crate) fn census(&self) -> Census {
        lock(&self.0).clone()
    }
}

impl RecordJob for Inspect {
    type Scratch = UniqueSolver;

    fn scratch(&self, backend: Backend) -> UniqueSolver {
        UniqueSolver::new(backend)
    }

    fn work(&self, solver: &mut UniqueSolver, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        out.report_unreadable(work);
        let (records, solutions) = (work.records, solver.solve(work.puzzles(), out.cancel)?);
        let mut census = Census { skipped: records.skipped, lines: records.lines, ..Census::default() };
        for record in work.readable() {
            let puzzle = &work.puzzles()[record];
            census.clues[puzzle.clues()] += 1;
            match &solutions[record] {
                Ok(solution) => census.levels[level_of(puzzle, solution) as usize] += 1,
                Err(RateError::Unsolvable) => census.unsolvable += 1,
                Err(RateError::Multiple) => census.multiple += 1,
            }
            let is_right = || {
                records.solution(record).is_ok_and(|solution| Board::view(solution).verify_solution_of(puzzle).is_ok())
            };
            census.wrong_solutions += u64::from(work.chunk().has_solutions() && !is_right());
        }
        out.in_order(|| lock(&self.0).add(&census))
    }
}
