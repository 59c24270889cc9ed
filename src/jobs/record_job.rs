//! The frame of a job that reads records: parse, search if the job asks for it, then the job's own work.

use crate::formats::text::Records;
use crate::formats::text::input::Chunk;
use crate::pipeline::{self, Error, FileChunk, Files, Flag, Output, Plan, Source, Task, Ticket, Totals, Worker};
use crate::solver::{Batch, Engine, Goal};
use crate::{Backend, Board};
use std::collections::VecDeque;
use std::fmt::Display;
use std::mem;
use std::sync::Arc;

/// The usual chunk. A smaller one costs more calls to the system and more hand-overs; a larger one gains no speed,
/// and holds more memory where records are short.
pub(crate) const CHUNK_BYTES: u64 = 256 << 10;

/// The records that a worker may hold open behind a slow puzzle. Past that, its other lanes idle to save memory.
const MAX_OPEN_RECORDS: usize = 48 << 10;

/// A job that reads records.
pub(crate) trait RecordJob: Send + Sync + 'static {
    /// What a worker keeps from one chunk to the next.
    type Scratch: Default;

    /// What the lanes are to find out about every puzzle before [`RecordJob::work`] sees it.
    fn goal(&self) -> Option<Goal> {
        None
    }

    /// Under [`Goal::Solve`], whether [`RecordJob::work`] looks at the puzzles that were solved. If not, their solutions
    /// take their places in the records, which spares a copy.
    fn reads_solved_puzzles(&self) -> bool {
        true
    }

    /// The bytes of input in a chunk. A job that writes far more than it reads should take fewer.
    fn chunk_bytes(&self) -> u64 {
        CHUNK_BYTES
    }

    /// Appends what comes before all records.
    fn header(&self, _out: &mut Vec<u8>) {}

    /// Does one chunk, which may have no record. It must report unreadable records itself ([`Work::flag_if_invalid`]),
    /// since messages go in input order. For an ordered stage, see [`Output::in_order`].
    fn work(&self, scratch: &mut Self::Scratch, work: &Work<'_>, out: &mut Output<'_>) -> Result<(), Error>;
}

/// A chunk, parsed and searched.
pub(crate) struct Work<'a> {
    source: &'a FileChunk,
    pub(crate) records: &'a Records,
    /// For each record, as [`Batch::counts`]; empty without a goal.
    pub(crate) counts: &'a [u64],
    /// Under [`Goal::Solve`], the solution found for each record whose count is 1.
    pub(crate) found: &'a [Board],
}

impl<'a> Work<'a> {
    pub(crate) fn chunk(&self) -> &'a Chunk {
        &self.source.chunk
    }

    /// Reports a record, with file and line if it is among the first ten. Call it for records in ascending order.
    pub(crate) fn flag<C: Display>(&self, record: usize, flag: Flag, cause: impl FnOnce() -> C, out: &mut Output<'_>) {
        out.tally.flag(flag, self.source.place(self.records, record), cause);
    }

    /// Reports a record if it can't be read, and says whether it did.
    #[inline]
    pub(crate) fn flag_if_invalid(&self, record: usize, out: &mut Output<'_>) -> bool {
        self.records.damage(record).inspect(|cause| self.flag(record, Flag::Invalid, || cause, out)).is_some()
    }

    /// Reports a record that has no solution, naming the clash among its givens if there is one.
    pub(crate) fn flag_unsolvable(&self, record: usize, out: &mut Output<'_>) {
        let cause = || self.records.puzzles[record].clash().map_or("no solution".into(), |clash| clash.to_string());
        self.flag(record, Flag::Unsolvable, cause, out);
    }
}

pub(crate) fn run_records<J: RecordJob>(
    job: Arc<J>,
    files: Files,
    backend: Backend,
    plan: Plan<'_>,
) -> Result<Totals, Error> {
    pipeline::run(plan, files, job.chunk_bytes(), move |worker| match job.goal() {
        Some(goal) => search_chunks(&*job, backend, goal, worker),
        None => read_chunks(&*job, worker),
    })
}

fn read_chunks<J: RecordJob>(job: &J, worker: &mut Worker<'_, Files>) -> Result<(), Error> {
    let (mut scratch, mut records) = (J::Scratch::default(), Records::default());
    while let Some(task) = worker.take() {
        task.chunk.chunk.parse(&mut records);
        let work = Work { source: &task.chunk, records: &records, counts: &[], found: &[] };
        finish(job, &mut scratch, task.ticket, &work, worker)?;
    }
    Ok(())
}

/// Keeps several chunks open, so that the lanes stay full from one to the next however small they are.
fn search_chunks<J: RecordJob>(
    job: &J,
    backend: Backend,
    goal: Goal,
    worker: &mut Worker<'_, Files>,
) -> Result<(), Error> {
    let mut next = worker.take();
    if next.is_none() {
        return Ok(());
    }
    let lends = goal != Goal::Solve || !job.reads_solved_puzzles();
    let (mut engine, mut scratch) = (Engine::new(backend, goal), J::Scratch::default());
    let mut open: VecDeque<(Task<FileChunk>, Records)> = VecDeque::new();
    let (mut open_bytes, mut open_records) = (0, 0);
    // A stack, so that the buffers in use are those still in the cache.
    let mut spare: Vec<(Records, Batch)> = Vec::new();
    loop {
        let got_more = next.is_some();
        if let Some(task) = next.take() {
            let (mut records, mut batch) = spare.pop().unwrap_or_default();
            task.chunk.chunk.parse(&mut records);
            if lends {
                mem::swap(&mut records.puzzles, &mut batch.boards);
            } else {
                batch.boards.clone_from(&records.puzzles);
            }
            engine.push(batch);
            (open_bytes, open_records) = (open_bytes + Files::size_of(&task.chunk), open_records + records.len());
            open.push_back((task, records));
        } else if open.is_empty() {
            return Ok(());
        }
        let mut may_ask = got_more;
        while let Some(mut batch) = crate::cancel::to_the_end(|cancel| engine.advance(may_ask, cancel)) {
            let (task, mut records) = open.pop_front().expect("each batch is an open chunk's");
            (open_bytes, open_records) = (open_bytes - Files::size_of(&task.chunk), open_records - records.len());
            let found = if lends {
                mem::swap(&mut records.puzzles, &mut batch.boards);
                &records.puzzles
            } else {
                &batch.boards
            };
            let work = Work { source: &task.chunk, records: &records, counts: &batch.counts, found };
            finish(job, &mut scratch, task.ticket, &work, worker)?;
            // Only a chunk of short, unreadable lines has so many records. Its buffers are too large to keep.
            if records.len() <= MAX_OPEN_RECORDS / 4 {
                spare.push((records, batch));
            }
            may_ask = true;
        }
        if open.is_empty() {
            next = worker.take();
        } else if open_records < MAX_OPEN_RECORDS {
            next = worker.take_more(open_bytes);
        }
    }
}

fn finish<J: RecordJob>(
    job: &J,
    scratch: &mut J::Scratch,
    ticket: Ticket,
    work: &Work<'_>,
    worker: &mut Worker<'_, Files>,
) -> Result<(), Error> {
    worker.finish(ticket, |out| {
        work.source.enter(work.records, &mut out.tally);
        job.work(scratch, work, out)
    })
}
