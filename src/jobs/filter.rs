//! `filter`: the records that meet some conditions.

use super::{CopyLayout, RecordJob, Work};
use crate::dataset::Judge;
use crate::pipeline::{Error, Output};
use crate::{Backend, Filter};

pub(crate) struct Select {
    pub(crate) layout: CopyLayout,
    pub(crate) filter: Filter,
    pub(crate) backend: Backend,
}

impl RecordJob for Select {
    type Scratch = Option<Judge>;

    fn header(&self, out: &mut Vec<u8>) {
        self.layout.header(out);
    }

    fn work(&self, judge: &mut Option<Judge>, work: &Work<'_>, out: &mut Output<'_>) -> Result<(), Error> {
        let (judge, puzzles) = (judge.get_or_insert_with(|| Judge::new(self.backend)), &work.records.puzzles);
        let mut verdicts = vec![false; puzzles.len()];
        crate::cancel::to_the_end(|cancel| judge.verdicts(&self.filter, puzzles, &mut verdicts, cancel));
        self.layout.write_picked(work, &verdicts, out);
        Ok(())
    }
}
