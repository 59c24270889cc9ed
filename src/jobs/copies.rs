//! What the jobs share that write the records themselves, each any number of times.

use super::frame::{Results, Work};
use crate::Board;
use crate::board::Transform;
use crate::formats::{Damage, Error, Field, Lineage, Present, STATUSES, Status, Values};

/// Rows that are gathered before they are written: few enough to stay in the cache.
const ROWS: usize = 2048;

/// How a job writes its records.
#[derive(Clone, Copy)]
pub(crate) struct Copying {
    /// Whether solutions are written anew, not just carried along in a kept record. Then they must be readable.
    pub(crate) writes_solutions: bool,
}

impl Copying {
    pub(super) fn fields(self) -> Vec<Field> {
        Field::of_records(self.writes_solutions)
    }

    /// Each record's status: `invalid` where it can't be written whole.
    pub(super) fn statuses(self, work: &Work<'_>) -> Vec<Status> {
        let mut statuses = work.statuses(std::iter::repeat_n(Status::Ok, work.records.len()));
        for &(record, damage) in &work.records.damaged_solutions {
            if self.writes_solutions && !matches!(damage, Damage::Missing | Damage::Word(_)) {
                statuses[record] = Status::Invalid;
            }
        }
        statuses
    }

    /// Writes the records that `keep` picks among those whose status is `ok`. The other statuses are reported.
    pub(super) fn write_picked(
        self,
        work: &Work<'_>,
        statuses: &[Status],
        keep: &[bool],
        out: &mut Results<'_>,
    ) -> Result<(), Error> {
        out.report_all(work, statuses);
        let mut copies = Copies::new(self);
        for record in (0..statuses.len()).filter(|&record| statuses[record] == Status::Ok) {
            if keep[record] {
                copies.push(work, record, None, out)?;
            } else {
                out.totals().dropped += 1;
            }
        }
        copies.write(out)
    }
}

/// Gathers the rows of one chunk. Push them in the order of their records, and [write](Copies::write) the last.
pub(crate) struct Copies {
    copying: Copying,
    records: Vec<usize>,
    transforms: Vec<Option<Transform>>,
    puzzles: Vec<Board>,
    solutions: Vec<Board>,
    has_solution: Vec<bool>,
}

impl Copies {
    pub(super) fn new(copying: Copying) -> Self {
        Self { copying, records: vec![], transforms: vec![], puzzles: vec![], solutions: vec![], has_solution: vec![] }
    }

    /// Adds a readable record, as it is or in disguise.
    pub(super) fn push(
        &mut self,
        work: &Work<'_>,
        record: usize,
        transform: Option<Transform>,
        out: &mut Results<'_>,
    ) -> Result<(), Error> {
        let changed = |board: &Board| transform.as_ref().map_or(*board, |transform| transform.apply(board));
        self.puzzles.push(changed(&work.puzzles()[record]));
        if self.copying.writes_solutions {
            let solution = work.records.solution(record).ok().map(Board::view);
            self.solutions.push(solution.map_or(Board::EMPTY, changed));
            self.has_solution.push(solution.is_some());
        }
        self.records.push(record);
        self.transforms.push(transform);
        if self.records.len() == ROWS { self.write(out) } else { Ok(()) }
    }

    pub(super) fn write(&mut self, out: &mut Results<'_>) -> Result<(), Error> {
        out.cancel.check()?;
        let mut columns = vec![(Values::boards(&self.puzzles), Present::Always)];
        if self.copying.writes_solutions {
            columns.push((Values::boards(&self.solutions), Present::Where(&self.has_solution)));
        }
        columns.push(STATUSES);
        out.write(
            &columns,
            &[Status::Ok; ROWS][..self.records.len()],
            Lineage::Disguised(&self.records, &self.transforms),
        )?;
        self.records.clear();
        self.transforms.clear();
        self.puzzles.clear();
        self.solutions.clear();
        self.has_solution.clear();
        Ok(())
    }
}
