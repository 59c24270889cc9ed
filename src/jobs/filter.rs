//! `filter`: the records that meet some conditions.

use super::{CopyLayout, RecordJob, Work};
use crate::dataset::Judge;
use crate::pipeline::{Error, Output};
use crate::solver::Goal;
use crate::{Backend, Filter};

pub(crate) struct Select {
    pub(crate) layout: CopyLayout,
    pub(crate) filter: Filter,
    pub(crate) backend: Backend,
}

impl RecordJob for Select {
    type Scratch = Judge;

    fn goal(&self) -> Option<Goal> {
        self.filter.count_limit().map(|limit| Goal::Count { limit })
    }

    fn header(&self, out: &mut Vec<u8>) {
        self.layout.header(out);
    }

    fn work(&self, judge: &mut Judge, work: &Work<'_>, out: &mut Output<'_>) -> Result<(), Error> {
        let is_readable = |record| work.records.damage(record).is_none();
        let verdicts = judge.verdicts(&self.filter, self.backend, &work.records.puzzles, work.counts, is_readable);
        self.layout.write_picked(work, verdicts, out);
        Ok(())
    }
}
