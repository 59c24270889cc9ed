//! `filter`: the records that meet some conditions.

use super::copies::Copying;
use super::frame::{RecordJob, Results, Work};
use crate::dataset::Judge;
use crate::formats::{Error, Field, Status};
use crate::{Backend, Filter};

pub(crate) struct Select {
    pub(crate) copying: Copying,
    pub(crate) filter: Filter,
}

impl RecordJob for Select {
    type Scratch = Judge;

    fn scratch(&self, backend: Backend) -> Judge {
        Judge::new(backend)
    }

    fn fields(&self) -> Vec<Field> {
        self.copying.fields()
    }

    fn takes_rules(&self) -> bool {
        !self.filter.is_only_classic()
    }

    fn work(&self, judge: &mut Judge, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let verdicts = judge.verdicts_of_grids(&self.filter, work.grids(), out.cancel)?;
        let mut statuses = self.copying.statuses(work);
        judge.unrated.drain(..).for_each(|record| statuses[record] = Status::Unrated);
        self.copying.write_picked(work, &statuses, &verdicts, out)
    }
}
