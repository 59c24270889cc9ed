//! `rate`: each puzzle's level and score.

use super::{CHUNK_BYTES, Layout, RecordJob, Work};
use crate::Backend;
use crate::formats::text::{Status, Value};
use crate::pipeline::{Error, Flag, Output};
use crate::rate::{BatchRater, RateError};

const FIELDS: &[&str] = &["puzzle", "clues", "level", "score", "status"];

pub(crate) struct Rate {
    pub(crate) layout: Layout,
    pub(crate) backend: Backend,
}

impl RecordJob for Rate {
    type Scratch = Option<BatchRater>;

    /// The rater's own lanes run empty at the end of each chunk.
    fn chunk_bytes(&self) -> u64 {
        2 * CHUNK_BYTES
    }

    fn header(&self, out: &mut Vec<u8>) {
        self.layout.header(FIELDS, out);
    }

    fn work(&self, rater: &mut Self::Scratch, work: &Work<'_>, out: &mut Output<'_>) -> Result<(), Error> {
        let (rater, puzzles) = (rater.get_or_insert_with(|| BatchRater::new(self.backend)), &work.records.puzzles);
        let mut ratings = vec![Err(RateError::Unsolvable); puzzles.len()];
        crate::cancel::to_the_end(|cancel| rater.rate(puzzles, &mut ratings, cancel));
        let mut results = self.layout.results(FIELDS, work);
        for (record, (puzzle, rating)) in puzzles.iter().zip(ratings).enumerate() {
            let clues = Value::Number(puzzle.clues() as u64);
            if let Ok(rating) = rating {
                let values = [clues, Value::Word(rating.level().name()), Value::Decimal(rating.score(), 2)];
                results.write(record, if self.layout.is_bare() { &values[1..] } else { &values }, Status::Ok, out);
            } else if rating == Err(RateError::Multiple) {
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
