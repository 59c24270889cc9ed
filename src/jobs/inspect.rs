//! `inspect`: what a file holds.

use super::frame::{RecordJob, Results, Work};
use crate::formats::{Error, Skipped};
use crate::general::GeneralEngine;
use crate::pipeline::lock;
use crate::rate::level_of;
use crate::rules::Wanted;
use crate::solver::MarksEngine;
use crate::{Backend, Board, Level};
use std::sync::Mutex;

/// Numbers of records, for a chunk or a whole file.
#[derive(Clone, Debug)]
pub(crate) struct Census {
    pub(crate) skipped: Skipped,
    lines: u64,
    pub(crate) unsolvable: u64,
    pub(crate) unique: u64,
    pub(crate) multiple: u64,
    /// The classic 9×9 puzzles that have one solution, in the order of [`Level::ALL`].
    pub(crate) levels: [u64; Level::ALL.len()],
    /// The readable puzzles, by their number of clues.
    pub(crate) clues: [u64; 25 * 25 + 1],
    /// The readable puzzles whose solution in the file is missing, damaged or no solution of theirs.
    pub(crate) wrong_solutions: u64,
}

impl Default for Census {
    fn default() -> Self {
        Self {
            skipped: Skipped::default(),
            lines: 0,
            unsolvable: 0,
            unique: 0,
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
        self.unique += later.unique;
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
    type Scratch = (GeneralEngine, MarksEngine);

    fn scratch(&self, backend: Backend) -> Self::Scratch {
        (GeneralEngine::new(backend), MarksEngine::new(backend))
    }

    fn takes_rules(&self) -> bool {
        true
    }

    fn takes_marks(&self) -> bool {
        true
    }

    fn work(
        &self,
        (engine, marks_engine): &mut Self::Scratch,
        work: &Work<'_>,
        out: &mut Results<'_>,
    ) -> Result<(), Error> {
        out.report_unreadable(work);
        let (records, puzzles) = (work.records, work.grids());
        let (mut solutions, mut counts) = (vec![0; puzzles.cells().len()], vec![0; puzzles.len()]);
        match &records.marks[..] {
            [] => engine.solve(puzzles, Wanted::Only, &mut solutions, &mut counts, out.cancel)?,
            marks => counts = marks_engine.count(marks, 2, out.cancel)?,
        }
        let mut census = Census { skipped: records.skipped, lines: records.lines, ..Census::default() };
        for record in work.readable() {
            let (puzzle, rules, marks) = (puzzles.get(record), puzzles.rules(record), records.marks.get(record));
            census.clues[puzzle.iter().filter(|&&cell| cell != 0).count()] += 1;
            *[&mut census.unsolvable, &mut census.unique, &mut census.multiple][counts[record] as usize] += 1;
            if counts[record] == 1 && rules.is_classic_9x9() && marks.is_none() {
                census.levels[level_of(Board::view(puzzle), &Board::view_all(&solutions)[record]) as usize] += 1;
            }
            let is_marked = |solution: &[u8]| {
                marks.is_none_or(|marks| marks.0.iter().zip(solution).all(|(mask, digit)| mask >> (digit - 1) & 1 == 1))
            };
            let is_right =
                || records.solution(record).is_ok_and(|it| rules.verify_solution(it, puzzle).is_ok() && is_marked(it));
            census.wrong_solutions += u64::from(work.chunk().has_solutions() && !is_right());
        }
        out.in_order(|| lock(&self.0).add(&census))
    }
}
