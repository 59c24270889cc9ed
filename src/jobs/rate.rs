//! `rate`: each puzzle's level and score.

use super::{CHUNK_BYTES, Layout, RecordJob, Work};
use crate::Backend;
use crate::formats::text::{Status, Value};
use crate::pipeline::{Error, Flag, Output};
use crate::rate::{BatchRater, RateError};
use crate::solver::Goal;

const FIELDS: &[&str] = &["puzzle", "clues", "level", "score", "status"];

pub(crate) struct Rate {
    pub(crate) layout: Layout,
    pub(crate) backend: Backend,
}

impl RecordJob for Rate {
    type Scratch = Option<BatchRater>;

    fn goal(&self) -> Option<Goal> {
        Some(Goal::Count { limit: 2 })
    }

    /// The rater's own lanes run empty at the end of each chunk.
    fn chunk_bytes(&self) -> u64 {
        2 * CHUNK_BYTES
    }

    fn header(&self, out: &mut Vec<u8>) {
        self.layout.header(FIELDS, out);
    }

    fn work(&self, rater: &mut Self::Scratch, work: &Work<'_>, out: &mut Output<'_>) -> Result<(), Error> {
        let counted = || work.records.puzzles.iter().zip(work.counts);
        let unique = counted().filter(|&(_, &count)| count == 1).map(|(&puzzle, _)| puzzle);
        let mut ratings = rater.get_or_insert_with(|| BatchRater::new(self.backend)).ratings(unique);
        let mut results = self.layout.results(FIELDS, work);
        for (record, (puzzle, &count)) in counted().enumerate() {
            let clues = Value::Number(puzzle.clues() as u64);
            if count == 1 {
                let rating = ratings.next().expect("each unique puzzle has a rating");
                let values = [clues, Value::Word(rating.level().name()), Value::Decimal(rating.score(), 2)];
                results.write(record, if self.layout.is_bare() { &values[1..] } else { &values }, Status::Ok, out);
            } else if count > 1 {
                work.flag(record, Flag::Multiple, || RateError::Multiple, out);
                results.write(record, &[clues], Status::Multiple, out);
            } else if !results.write_if_invalid(record, out) {
                work.flag_unsolvable(record, out);
                results.write(record, &[clues], Status::Unsolvable, out);
            }
        }
        results.finish(out);
        Ok(())
    }
}
