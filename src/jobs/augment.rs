//! `augment`: each record several times, in disguise.

use super::copies::{Copies, Copying};
use super::frame::{CHUNK_BYTES, RecordJob, Results, Warning, Work};
use crate::Backend;
use crate::formats::{Error, Field, Status};

pub(crate) struct Disguise {
    pub(crate) copying: Copying,
    pub(crate) times: u64,
    pub(crate) seed: u64,
    pub(crate) keeps_original: bool,
    /// Whether the input's other fields are copied.
    pub(crate) keeps_fields: bool,
}

impl RecordJob for Disguise {
    type Scratch = Copies;

    fn scratch(&self, _: Backend) -> Copies {
        Copies::new(self.copying)
    }

    fn fields(&self) -> Vec<Field> {
        self.copying.fields()
    }

    /// Sized by the output: a worker that is too far ahead of the writer has to wait.
    fn chunk_bytes(&self) -> u64 {
        (CHUNK_BYTES / self.times).max(1)
    }

    fn work(&self, copies: &mut Copies, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let statuses = self.copying.statuses(work);
        out.report_all(work, &statuses);
        let written = (0..statuses.len()).filter(|&record| statuses[record] == Status::Ok);
        // A finished board equals its own solution, which is disguised with it.
        let is_own_solution =
            |record: usize| work.records.solution(record).is_ok_and(|it| it == work.records.puzzle(record));
        let is_repeated =
            |&record: &usize| work.chunk().repeats_puzzle(work.records, record) && !is_own_solution(record);
        if let Some(record) = self.keeps_fields.then(|| written.clone().find(is_repeated)).flatten() {
            out.warn(work, record, Warning::PuzzleInOtherField);
        }
        for record in written {
            if self.keeps_original {
                copies.push(work, record, None, out)?;
            }
            let mut disguises = work.puzzles()[record].disguises(self.seed);
            (0..self.times).try_for_each(|_| copies.push(work, record, Some(disguises.next_transform()), out))?;
        }
        copies.write(out)
    }
}
