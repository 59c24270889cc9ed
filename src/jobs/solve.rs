//! `solve`: one solution for each puzzle, or all of them.

use super::frame::{RecordJob, Results, Work};
use crate::formats::{Error, Field, Format, Keeping, Kind, Layout, Lineage, Present, Rank, STATUSES, Status, Values};
use crate::general::GeneralEngine;
use crate::solver::{Goal, Listed, Lister, Listing, MarksEngine};
use crate::{Backend, Marks};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const SOLUTION: Field = Field::answer("solution", Kind::Board);

/// Only `pretty` has it, as a comment under the grid.
const REMARK: Field = Field::answer("remark", Kind::Word);
const ONE_OF_SEVERAL: &str = "This solution is one of several.";

pub(crate) struct Solve {
    shows_puzzles: bool,
    has_remarks: bool,
    /// How many puzzles have several solutions, if that is looked into.
    several: Option<AtomicU64>,
}

impl Solve {
    /// `looks_for_several` finds out about second solutions even where the layout has no room to say so.
    pub(crate) fn new(layout: &Layout, looks_for_several: bool) -> Self {
        let has_remarks = layout.format() == Format::Pretty;
        Self {
            shows_puzzles: layout.shows(Rank::Context) || layout.keeping != Keeping::Nothing,
            has_remarks,
            several: (has_remarks || looks_for_several).then(AtomicU64::default),
        }
    }

    /// How many puzzles were found to have several solutions, where the output doesn't say so.
    pub(crate) fn unremarked_several(&self) -> u64 {
        self.several.as_ref().filter(|_| !self.has_remarks).map_or(0, |count| count.load(Relaxed))
    }
}

impl RecordJob for Solve {
    type Scratch = Backend;

    fn scratch(&self, backend: Backend) -> Backend {
        backend
    }

    fn fields(&self) -> Vec<Field> {
        vec![Field::PUZZLE, SOLUTION, if self.has_remarks { REMARK } else { Field::STATUS }]
    }

    fn takes_rules(&self) -> bool {
        true
    }

    fn takes_marks(&self) -> bool {
        true
    }

    fn goal(&self) -> Option<Goal> {
        Some(Goal::Solve)
    }

    fn needs_puzzles(&self) -> bool {
        self.shows_puzzles || self.several.is_some()
    }

    fn work(&self, &mut backend: &mut Backend, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let counts = &work.searched.counts;
        // As a rule every count is 1, and the compiler can vectorise this way of seeing so.
        let statuses = if counts.iter().fold(1, |all, count| all & count) == 1 {
            work.statuses(std::iter::repeat_n(Status::Ok, counts.len()))
        } else {
            work.statuses(counts.iter().map(|&count| if count == 0 { Status::Unsolvable } else { Status::Ok }))
        };
        let mut has_several = Vec::new();
        if let Some(several) = &self.several {
            let mut counts = vec![0; work.records.len()];
            match &work.records.marks[..] {
                [] => GeneralEngine::new(backend).count(work.grids(), 2, &mut counts, out.cancel)?,
                marks => counts = MarksEngine::new(backend).count(marks, 2, out.cancel)?,
            }
            has_several.extend(counts.iter().map(|&count| count > 1));
            several.fetch_add(has_several.iter().filter(|&&has| has).count() as u64, Relaxed);
        }
        let remarks = vec![ONE_OF_SEVERAL; has_several.len()];
        let columns = [
            work.puzzle_column(),
            (Values::Cells(work.solutions), Present::IfAnswered),
            if self.has_remarks { (Values::Words(&remarks), Present::Where(&has_several)) } else { STATUSES },
        ];
        out.answer(work, &columns, &statuses)
    }
}

/// Solutions of this many cells in all are gathered before they are written.
const LISTED_BYTES: usize = 128 << 10;

/// `solve --all`.
pub(crate) struct SolveAll {
    limit: u64,
    /// Whether each row has the puzzle and the status.
    has_context: bool,
}

impl SolveAll {
    pub(crate) fn new(layout: &Layout, limit: u64) -> Self {
        Self { limit, has_context: layout.shows(Rank::Context) }
    }

    fn write(&self, listing: &Listing, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let status = |(kind, &record): (&Listed, &usize)| match kind {
            Listed::Solution => Status::Ok,
            Listed::Limited => Status::Limit,
            Listed::Unsolvable => {
                let status = if work.is_readable(record) { Status::Unsolvable } else { Status::Invalid };
                out.report(work, record, status);
                status
            }
        };
        let statuses: Vec<Status> = listing.kinds.iter().zip(&listing.puzzles).map(status).collect();
        (0..listing.limited).for_each(|_| out.totals().enter(Status::Limit));
        self.write_rows(&listing.puzzles, Values::boards(&listing.solutions), &statuses, work, out)
    }

    /// Writes a row for each of `records`, which has the record that each solution belongs to.
    fn write_rows(
        &self,
        records: &[usize],
        solutions: Values<'_>,
        statuses: &[Status],
        work: &Work<'_>,
        out: &mut Results<'_>,
    ) -> Result<(), Error> {
        let (mut cells, mut marks) = (Vec::new(), Vec::<Marks>::new());
        for &record in if self.has_context { records } else { &[] } {
            cells.extend_from_slice(work.records.puzzle(record));
            marks.extend(work.records.marks.get(record));
        }
        let puzzles = if marks.is_empty() { Values::Cells(&cells) } else { Values::Marks(&marks) };
        let columns = [(puzzles, Present::IfReadable), (solutions, Present::IfAnswered), STATUSES];
        out.write(&columns, statuses, Lineage::Listed(records))
    }

    /// Lists the solutions under any side and rules.
    fn list_under_rules(
        &self,
        engine: &mut GeneralEngine,
        work: &Work<'_>,
        out: &mut Results<'_>,
    ) -> Result<(), Error> {
        let (puzzles, cancel, area) = (work.grids(), out.cancel, work.records.side().pow(2));
        let (mut records, mut solutions, mut statuses) = (Vec::new(), Vec::new(), Vec::new());
        let mut add = |record, solution: &[u8], status, out: &mut Results<'_>| {
            records.push(record);
            solutions.extend_from_slice(solution);
            statuses.push(status);
            if solutions.len() >= LISTED_BYTES {
                self.write_rows(&records, Values::Cells(&solutions), &statuses, work, out)?;
                records.clear();
                solutions.clear();
                statuses.clear();
            }
            Ok::<(), Error>(())
        };
        for (record, (&count, only)) in work.searched.counts.iter().zip(work.solutions.chunks(area)).enumerate() {
            let status = match count {
                _ if !work.is_readable(record) => Status::Invalid,
                0 => Status::Unsolvable,
                // Where every row has the status, the first must know whether the last will reach the limit.
                2.. if self.has_context && self.limit < u64::MAX => {
                    let mut counted = [0];
                    engine.count(puzzles.slice(record..record + 1), self.limit, &mut counted, cancel)?;
                    if counted == [self.limit] { Status::Limit } else { Status::Ok }
                }
                _ if count >= self.limit => Status::Limit,
                _ => Status::Ok,
            };
            if count < 2 {
                out.report(work, record, status);
                add(record, only, status, out)?;
                continue;
            }
            let take = |solution: &[u8]| add(record, solution, status, out);
            if engine.list(puzzles.rules(record), puzzles.get(record), self.limit, cancel, take)? == self.limit {
                out.totals().enter(Status::Limit);
            }
        }
        self.write_rows(&records, Values::Cells(&solutions), &statuses, work, out)
    }
}

impl RecordJob for SolveAll {
    type Scratch = (Lister, GeneralEngine);

    /// Where every row has the status, a puzzle's first row must know whether its last will reach the limit.
    fn scratch(&self, backend: Backend) -> Self::Scratch {
        (Lister::new(backend, self.limit, self.has_context && self.limit < u64::MAX), GeneralEngine::new(backend))
    }

    fn fields(&self) -> Vec<Field> {
        vec![Field::PUZZLE, SOLUTION, Field::STATUS]
    }

    fn takes_rules(&self) -> bool {
        true
    }

    fn takes_marks(&self) -> bool {
        true
    }

    fn goal(&self) -> Option<Goal> {
        Some(Goal::SolveIfUnique)
    }

    fn work(&self, (lister, engine): &mut Self::Scratch, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        // Where each puzzle has one solution, the lanes' boards are the rows, and need no copy.
        if self.limit > 1 && work.searched.counts.iter().all(|&count| count == 1) {
            let columns = [work.puzzle_column(), (Values::Cells(work.solutions), Present::IfAnswered), STATUSES];
            return out.answer(work, &columns, &work.statuses(work.searched.counts.iter().map(|_| Status::Ok)));
        }
        if work.searched.boards.is_empty() {
            return self.list_under_rules(engine, work, out);
        }
        lister.list(work.puzzles(), work.searched, out.cancel, |listing| self.write(listing, work, out))
    }
}
