//! `convert`: the same records in another format.

use super::copies::Copying;
use super::frame::{RecordJob, Results, Work};
use crate::Backend;
use crate::formats::{Error, Field, Present, STATUSES, Values};

pub(crate) struct Convert(pub(crate) Copying);

impl RecordJob for Convert {
    type Scratch = ();

    fn scratch(&self, _: Backend) {}

    fn fields(&self) -> Vec<Field> {
        self.0.fields()
    }

    fn takes_rules(&self) -> bool {
        true
    }

    fn takes_marks(&self) -> bool {
        true
    }

    fn work(&self, (): &mut (), work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let (records, statuses) = (work.records, self.0.statuses(work));
        if !self.0.writes_solutions {
            return out.answer(work, &[work.puzzle_column(), STATUSES], &statuses);
        }
        // Dropping a damaged solution must not pass in silence, nor cost the record its puzzle.
        let has_puzzle: Vec<bool> = (0..records.len()).map(|record| work.is_readable(record)).collect();
        let has_solution: Vec<bool> = (0..records.len()).map(|record| records.solution(record).is_ok()).collect();
        // An input that has no solutions may stand beside one that has.
        let solutions = if records.solutions.is_empty() { &records.puzzles } else { &records.solutions };
        let columns = [
            (work.puzzle_column().0, Present::Where(&has_puzzle)),
            (Values::Cells(solutions.flat()), Present::Where(&has_solution)),
            STATUSES,
        ];
        out.answer(work, &columns, &statuses)
    }
}
