//! `explain`: the steps that solve each puzzle.

use super::frame::{RecordJob, Results, Work};
use crate::formats::{Error, Field, Kind, Lineage, Present, STATUSES, Status, Values};
use crate::rate::{Explainer, Extent};
use crate::{Backend, Explanation, RateError};

pub(crate) struct Explain(pub(crate) Extent);

impl RecordJob for Explain {
    type Scratch = Explainer;

    fn scratch(&self, backend: Backend) -> Explainer {
        Explainer::new(backend)
    }

    fn fields(&self) -> Vec<Field> {
        vec![Field::PUZZLE, Field::detail("se", Kind::Decimal(1)), Field::answer("steps", Kind::Steps), Field::STATUS]
    }

    fn takes_marks(&self) -> bool {
        true
    }

    /// A typical puzzle's steps are a hundred times as long as the puzzle. This way a chunk's output fits the blocks
    /// that may wait for the writer.
    fn chunk_bytes(&self) -> u64 {
        8 << 10
    }

    /// Each explanation is written as soon as it is made, so only one is in memory.
    fn work(&self, explainer: &mut Explainer, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let (marks, cancel) = (&work.records.marks[..], out.cancel);
        let write = |record, explained: Result<Explanation, RateError>| {
            let status = match &explained {
                _ if !work.is_readable(record) => Status::Invalid,
                Ok(_) => Status::Ok,
                &Err(error) => error.into(),
            };
            out.report(work, record, status);
            let rating = [explained.as_ref().map_or(0.0, |explanation| explanation.rating().value())];
            let explanation = explained.ok();
            let puzzle = match marks {
                [] => Values::boards(&work.puzzles()[record..=record]),
                _ => Values::Marks(&marks[record..=record]),
            };
            let columns = [
                (puzzle, Present::IfReadable),
                (Values::Decimals(&rating), Present::IfAnswered),
                (Values::Steps(explanation.as_slice()), Present::IfAnswered),
                STATUSES,
            ];
            out.write(&columns, &[status], Lineage::From(record))
        };
        match marks {
            [] => explainer.explain(work.puzzles(), self.0, cancel, write),
            _ => explainer.explain_marks(marks, self.0, cancel, write),
        }
    }
}
