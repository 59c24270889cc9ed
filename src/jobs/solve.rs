//! `solve`: one solution for each puzzle, or all of them.

use super::frame::{RecordJob, Results, Work};
use crate::Backend;
use crate::formats::{Error, Field, Format, Keeping, Kind, Layout, Lineage, Present, Rank, STATUSES, Status, Values};
use crate::solver::{Goal, Listed, Lister, Listing};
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
    type Scratch = ();

    fn scratch(&self, _: Backend) {}

    fn fields(&self) -> Vec<Field> {
        vec![Field::PUZZLE, SOLUTION, if self.has_remarks { REMARK } else { Field::STATUS }]
    }

    fn goal(&self) -> Option<Goal> {
        Some(Goal::Solve)
    }

    fn needs_puzzles(&self) -> bool {
        self.shows_puzzles || self.several.is_some()
    }

    fn work(&self, (): &mut (), work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let counts = &work.searched.counts;
        // As a rule every count is 1, and the compiler can vectorise this way of seeing so.
        let statuses = if counts.iter().fold(1, |all, count| all & count) == 1 {
            work.statuses(std::iter::repeat_n(Status::Ok, counts.len()))
        } else {
            work.statuses(counts.iter().map(|&count| if count == 0 { Status::Unsolvable } else { Status::Ok }))
        };
        let mut has_several = Vec::new();
        if let Some(several) = &self.several {
            has_several.extend(work.puzzles().iter().map(|puzzle| puzzle.only_solution().is_err()));
            several.fetch_add(has_several.iter().filter(|&&has| has).count() as u64, Relaxed);
        }
        let remarks = vec![ONE_OF_SEVERAL; has_several.len()];
        let columns = [
            work.puzzle_column(),
            (Values::boards(&work.searched.boards), Present::IfAnswered),
            if self.has_remarks { (Values::Words(&remarks), Present::Where(&has_several)) } else { STATUSES },
        ];
        out.answer(work, &columns, &statuses)
    }
}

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
        let shown = if self.has_context { &listing.puzzles[..] } else { &[] };
        let puzzles: Vec<_> = shown.iter().map(|&record| work.puzzles()[record]).collect();
        let solutions = (Values::boards(&listing.solutions), Present::IfAnswered);
        out.write(
            &[(Values::boards(&puzzles), Present::IfReadable), solutions, STATUSES],
            &statuses,
            Lineage::Listed(&listing.puzzles),
        )
    }
}

impl RecordJob for SolveAll {
    type Scratch = Lister;

    /// Where every row has the status, a puzzle's first row must know whether its last will reach the limit.
    fn scratch(&self, backend: Backend) -> Lister {
        Lister::new(backend, self.limit, self.has_context && self.limit < u64::MAX)
    }

    fn fields(&self) -> Vec<Field> {
        vec![Field::PUZZLE, SOLUTION, Field::STATUS]
    }

    fn goal(&self) -> Option<Goal> {
        Some(Goal::SolveIfUnique)
    }

    fn work(&self, lister: &mut Lister, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        // Where each puzzle has one solution, the lanes' boards are the rows, and need no copy.
        if self.limit > 1 && work.searched.counts.iter().all(|&count| count == 1) {
            let columns =
                [work.puzzle_column(), (Values::boards(&work.searched.boards), Present::IfAnswered), STATUSES];
            return out.answer(work, &columns, &work.statuses(work.searched.counts.iter().map(|_| Status::Ok)));
        }
        lister.list(work.puzzles(), work.searched, out.cancel, |listing| self.write(listing, work, out))
    }
}
