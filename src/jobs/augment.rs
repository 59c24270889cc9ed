//! `augment`: each record several times, in disguise.

use super::contradictions::refuse_contradictions;
use super::copies::{Copies, Copying};
use super::frame::{CHUNK_BYTES, RecordJob, Results, Work};
use crate::Backend;
use crate::dataset::transforms;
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

    fn takes_rules(&self) -> bool {
        true
    }

    /// Sized by the output: a worker that is too far ahead of the writer has to wait.
    fn chunk_bytes(&self) -> u64 {
        (CHUNK_BYTES / self.times).max(1)
    }

    fn work(&self, copies: &mut Copies, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        if self.keeps_fields {
            refuse_contradictions(work.chunk(), work.records)?;
        }
        let statuses = self.copying.statuses(work);
        out.report_all(work, &statuses);
        for record in (0..statuses.len()).filter(|&record| statuses[record] == Status::Ok) {
            if self.keeps_original {
                copies.push(work, record, None, out)?;
            }
            let transforms = transforms(work.records.puzzle(record), work.records.rules(record), self.seed);
            (0..self.times).zip(transforms).try_for_each(|(_, it)| copies.push(work, record, Some(it), out))?;
        }
        copies.write(out)
    }
}
