//! The frame of a generator.

use crate::pipeline::{self, Error, Indices, Output, Plan, Source, Totals};
use std::ops::Range;
use std::sync::Arc;

/// A job whose records are functions of their indices.
pub(crate) trait IndexJob: Send + Sync + 'static {
    /// What a worker keeps from one chunk to the next.
    type Scratch;

    fn scratch(&self) -> Self::Scratch;

    /// The indices in a chunk. With several threads, those near either end of the run get fewer.
    fn chunk_records(&self) -> u64;

    /// Appends what comes before all records.
    fn header(&self, _out: &mut Vec<u8>) {}

    /// Writes the records with these indices, calling [`Output::separate`] before each group of grids. After an error
    /// the run ends with status 2, once the earlier chunks and whatever this one wrote are written.
    fn work(&self, scratch: &mut Self::Scratch, indices: Range<u128>, out: &mut Output<'_>) -> Result<(), Error>;
}

pub(crate) fn run_indices<J: IndexJob>(job: Arc<J>, indices: Range<u128>, plan: Plan<'_>) -> Result<Totals, Error> {
    pipeline::run(plan, Indices(indices), job.chunk_records(), move |worker| {
        let mut scratch = None;
        while let Some(task) = worker.take() {
            worker.finish(task.ticket, |out| {
                out.tally.totals.records = Indices::size_of(&task.chunk);
                out.tally.progress = out.tally.totals.records;
                job.work(scratch.get_or_insert_with(|| job.scratch()), task.chunk, out)
            })?;
        }
        Ok(())
    })
}
