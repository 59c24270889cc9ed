//! The frame of a generator.

use super::results::Results;
use super::run::{Setting, Writing, run};
use super::tally::{Tally, Totals};
use crate::Rules;
use crate::formats::{Error, Field};
use crate::pipeline::{Indices, Task};
use std::ops::{Range, RangeInclusive};

/// A job whose records are functions of their indices.
pub(crate) trait IndexJob: Sync {
    /// What a worker keeps from one chunk to the next.
    type Scratch: Default;

    /// Whether the records take a search to find. If so, a run that ends early keeps those that it has.
    const IS_SEARCH: bool = false;

    fn fields(&self) -> Vec<Field>;

    /// The side and the rules of its boards.
    fn rules(&self) -> Rules {
        Rules::default()
    }

    /// The indices in a chunk. Slow records, and those near either end of the run, get the fewest.
    fn chunk_records(&self) -> RangeInclusive<u64>;

    /// Writes a row for each index. An error ends the run, once all the rows before it are written.
    fn work(&self, scratch: &mut Self::Scratch, indices: Range<u128>, out: &mut Results<'_>) -> Result<(), Error>;
}

/// Runs `job` over the output's share of `all`.
pub(crate) fn run_indices<J: IndexJob>(
    job: &J,
    all: Range<u128>,
    writing: Writing<'_>,
    setting: Setting<'_>,
) -> Result<Totals, Error> {
    let len = all.end - all.start;
    let share = writing.share.part().map_or(0..len, |part| part.of(len));
    let mut started = writing.start(None, share.start > 0, u64::try_from(share.end - share.start).ok())?;
    let indices = Indices(all.start + share.start..all.start + share.end);
    started.keeps_partial = J::IS_SEARCH;
    run(setting, indices, job.chunk_records(), Some(started), &|worker, mut encoder| {
        let mut scratch = J::Scratch::default();
        while let Some(Task { chunk, ticket }) = worker.take() {
            let mut tally = Tally { progress: (chunk.end - chunk.start) as u64, ..Tally::default() };
            tally.totals.records = tally.progress;
            let work = |out: &mut Results<'_>| job.work(&mut scratch, chunk, out);
            Results::gather(worker.outlet(ticket), worker.cancel(), encoder.as_deref_mut(), (None, tally), work)?;
        }
        Ok(())
    })
}
