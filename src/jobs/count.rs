//! `count`: how many solutions each puzzle has.

use super::frame::{RecordJob, Results, Work};
use crate::Backend;
use crate::formats::{Error, Field, Kind, Present, STATUSES, Status, Values};
use crate::solver::Goal;

pub(crate) struct Count {
    pub(crate) limit: u64,
}

impl RecordJob for Count {
    type Scratch = ();

    fn scratch(&self, _: Backend) {}

    fn fields(&self) -> Vec<Field> {
        vec![Field::PUZZLE, Field::answer("solutions", Kind::Number), Field::STATUS]
    }

    fn takes_rules(&self) -> bool {
        true
    }

    fn takes_marks(&self) -> bool {
        true
    }

    fn goal(&self) -> Option<Goal> {
        Some(Goal::Count { limit: self.limit })
    }

    fn work(&self, (): &mut (), work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let counts = &work.searched.counts;
        let statuses =
            work.statuses(counts.iter().map(|&count| if count == self.limit { Status::Limit } else { Status::Ok }));
        out.answer(work, &[work.puzzle_column(), (Values::Numbers(counts), Present::IfAnswered), STATUSES], &statuses)
    }
}
