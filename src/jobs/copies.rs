//! What the jobs share that write the records themselves, each any number of times.

use super::frame::{Results, Work};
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
        let sound = (0..statuses.len()).filter(|&record| statuses[record] == Status::Ok);
        out.totals().dropped += sound.clone().filter(|&record| !keep[record]).count() as u64;
        self.write(work, sound.filter(|&record| keep[record]), out)
    }

    /// Writes these readable records, which ascend.
    pub(super) fn write(
        self,
        work: &Work<'_>,
        records: impl IntoIterator<Item = usize>,
        out: &mut Results<'_>,
    ) -> Result<(), Error> {
        let mut copies = Copies::new(self);
        records.into_iter().try_for_each(|record| copies.push(work, record, None, out))?;
        copies.write(out)
    }
}

/// Gathers the rows of one chunk. Push them in the order of their records, and [write](Copies::write) the last.
pub(crate) struct Copies {
    copying: Copying,
    records: Vec<usize>,
    transforms: Vec<Option<Transform>>,
    puzzles: Vec<u8>,
    solutions: Vec<u8>,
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
        let add = |cells: &mut Vec<u8>, board: &[u8]| {
            let start = cells.len();
            cells.extend_from_slice(board);
            if let Some(transform) = &transform {
                transform.apply_to_cells(board, &mut cells[start..]);
            }
        };
        add(&mut self.puzzles, work.records.puzzle(record));
        if self.copying.writes_solutions {
            let solution = work.records.solution(record).ok();
            solution.inspect(|solution| add(&mut self.solutions, solution));
            self.solutions.resize(self.puzzles.len(), 0);
            self.has_solution.push(solution.is_some());
        }
        self.records.push(record);
        self.transforms.push(transform);
        if self.records.len() == ROWS { self.write(out) } else { Ok(()) }
    }

    pub(super) fn write(&mut self, out: &mut Results<'_>) -> Result<(), Error> {
        out.cancel.check()?;
        let mut columns = vec![(Values::Cells(&self.puzzles), Present::Always)];
        if self.copying.writes_solutions {
            columns.push((Values::Cells(&self.solutions), Present::Where(&self.has_solution)));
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
