//! The frame of a job that reads records: parse, search if the job asks for it, then the job's own work.

use super::files::{FileChunk, Files};
use super::results::{Delivery, Results};
use super::run::{Setting, Writing, run};
use super::tally::Totals;
use super::work::Work;
use crate::formats::{BoardType, Encoder, Error, ErrorKind, Field, Records};
use crate::general::GeneralEngine;
use crate::pipeline::{self, Source};
use crate::rules::Wanted;
use crate::solver::{Batch, Engine, Goal};
use crate::{Backend, Board, Grids};
use std::collections::VecDeque;
use std::mem;

/// The usual chunk. A smaller one costs more calls to the system and more hand-overs; a larger one gains no speed,
/// and holds more memory where records are short.
pub(crate) const CHUNK_BYTES: u64 = 256 << 10;

/// The records that a worker may hold open behind a slow puzzle. Past that, its other lanes idle to save memory.
const MAX_OPEN_RECORDS: usize = 48 << 10;

type Worker<'a> = pipeline::Worker<'a, Files, Delivery, Error>;
type Task = pipeline::Task<FileChunk, Delivery, Error>;

/// A job that reads records.
pub(crate) trait RecordJob: Sync {
    /// What a worker keeps from one chunk to the next: as a rule, the operation.
    type Scratch;

    fn scratch(&self, backend: Backend) -> Self::Scratch;

    /// None for a job that only reports.
    fn fields(&self) -> Vec<Field> {
        Vec::new()
    }

    /// Whether it takes other sides and rules than those of classic 9×9.
    fn takes_rules(&self) -> bool {
        false
    }

    /// Whether it takes pencil marks.
    fn takes_marks(&self) -> bool {
        false
    }

    /// What the lanes are to find out about every puzzle before [`RecordJob::work`] sees it. That way they stay full
    /// from one chunk to the next.
    fn goal(&self) -> Option<Goal> {
        None
    }

    /// Where the goal is to solve them, whether the puzzles are still needed afterwards. If not, the lanes get them to overwrite,
    /// which spares a copy.
    fn needs_puzzles(&self) -> bool {
        true
    }

    /// The most bytes of input in a chunk. A job that writes far more than it reads should take fewer.
    fn chunk_bytes(&self) -> u64 {
        CHUNK_BYTES
    }

    /// Whether the chunks take turns at something that they share. A thread without a CPU would then hold up the others,
    /// so no more threads are started than there are CPUs.
    fn takes_turns(&self) -> bool {
        false
    }

    /// Does one chunk, which may have no record. It must report the unreadable ones too, so that all messages come in
    /// input order.
    fn work(&self, scratch: &mut Self::Scratch, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error>;
}

pub(crate) fn run_records<J: RecordJob>(
    job: &J,
    files: Files,
    writing: Option<Writing<'_>>,
    setting: Setting<'_>,
) -> Result<Totals, Error> {
    refuse_unless_taken(job, files.boards()).map_err(|error| error.in_file(files.input().name()))?;
    writing.iter().try_for_each(|writing| writing.layout.check_blank())?;
    let input = files.input();
    let started = writing.map(|writing| writing.start(Some(input), input.has_records_before(), None)).transpose()?;
    let (backend, boards) = (setting.backend, files.boards());
    let is_classic = boards.has_marks || boards.side() == 9 && !boards.has_rules();
    // A chunk of larger boards has as many records as one of 9×9, since its lanes run empty at its end.
    let chunk_bytes = job.chunk_bytes() * (boards.rules.cells() as u64 / 81).clamp(1, 4);
    let threads = if job.takes_turns() { setting.threads.min(pipeline::available_cpus()) } else { setting.threads };
    let setting = Setting { threads, ..setting };
    run(setting, files, 1..=chunk_bytes, started, &|worker, encoder| {
        let mut scratch = None;
        let work = &mut |work: &Work<'_>, out: &mut Results<'_>| {
            // A field of rules may say `classic` in all the first records.
            if let Some(rules) = work.rules.iter().find(|rules| !rules.is_default()) {
                assert!(!is_classic, "a reader must announce that its records have rules");
                let refusal = refuse_unless_taken(job, &BoardType::of(rules.clone()));
                refusal.map_err(|error| error.in_file(&work.source.name))?;
            }
            job.work(scratch.get_or_insert_with(|| job.scratch(backend)), work, out)
        };
        let mut thread = JobThread { worker, encoder, work };
        match job.goal() {
            Some(goal) if is_classic => thread.search_chunks(backend, goal, job.needs_puzzles()),
            Some(goal) => thread.search_under_rules(backend, goal),
            None => thread.read_chunks(),
        }
    })
}

fn refuse_unless_taken(job: &impl RecordJob, boards: &BoardType) -> Result<(), Error> {
    let cause = if boards.has_marks && !job.takes_marks() {
        "these are pencil marks, which only solve, count, convert, inspect, explain and rate --scale se take".into()
    } else if !boards.rules.is_classic_9x9() && !job.takes_rules() {
        format!("these are {boards}, but what you asked for is only for classic 9×9 puzzles")
    } else {
        return Ok(());
    };
    Err(Error::new(ErrorKind::Request, cause))
}

type JobWork<'a> = dyn FnMut(&Work<'_>, &mut Results<'_>) -> Result<(), Error> + 'a;

/// One thread's part in a job. It is the same code for every job.
struct JobThread<'a, 'w> {
    worker: &'a mut Worker<'w>,
    encoder: Option<&'a mut Encoder>,
    work: &'a mut JobWork<'a>,
}

/// A chunk whose puzzles are in the lanes.
struct Open {
    task: Task,
    records: Records,
    parsed: Result<(), Error>,
}

impl JobThread<'_, '_> {
    fn read_chunks(&mut self) -> Result<(), Error> {
        let mut records = Records::default();
        while let Some(task) = self.worker.take() {
            let parsed = task.chunk.chunk.parse(&mut records);
            self.finish(task, parsed, &records, (&Batch::default(), &[]))?;
        }
        Ok(())
    }

    /// Searches a chunk at a time, with the engine for any side and rules.
    fn search_under_rules(&mut self, backend: Backend, goal: Goal) -> Result<(), Error> {
        let mut engine = GeneralEngine::new(backend);
        let (mut records, mut searched, mut solutions) = (Records::default(), Batch::default(), Vec::new());
        while let Some(task) = self.worker.take() {
            let parsed = task.chunk.chunk.parse(&mut records);
            let (rules, cancel) = (records.all_rules(), self.worker.cancel());
            let (puzzles, counts) = (Grids::trusted(&rules, records.puzzles.flat()), &mut searched.counts);
            counts.resize(puzzles.len(), 0);
            solutions.resize(if goal.overwrites() { puzzles.cells().len() } else { 0 }, 0);
            match goal {
                Goal::Count { limit } => engine.count(puzzles, limit, counts, cancel)?,
                Goal::Solve => engine.solve(puzzles, Wanted::First, &mut solutions, counts, cancel)?,
                Goal::SolveIfUnique => engine.solve(puzzles, Wanted::Only, &mut solutions, counts, cancel)?,
            }
            self.finish(task, parsed, &records, (&searched, &solutions))?;
        }
        Ok(())
    }

    /// Keeps several chunks open, so that the lanes stay full from one to the next however small they are.
    fn search_chunks(&mut self, backend: Backend, goal: Goal, needs_puzzles: bool) -> Result<(), Error> {
        let Some(first) = self.worker.take() else { return Ok(()) };
        let (mut next, mut engine) = (Some(first), Engine::new(backend, goal));
        let mut open: VecDeque<Open> = VecDeque::new();
        let (mut open_bytes, mut open_records) = (0, 0);
        // A stack, so that the buffers in use are those still in the cache.
        let mut spare: Vec<(Records, Batch)> = Vec::new();
        loop {
            let mut may_ask = next.is_some();
            if let Some(task) = next.take() {
                let (mut records, mut batch) = spare.pop().unwrap_or_default();
                let parsed = task.chunk.chunk.parse(&mut records);
                if goal.overwrites() && needs_puzzles {
                    records.puzzles.boards().clone_into(&mut batch.boards);
                } else {
                    batch.boards.clear();
                    mem::swap(records.puzzles.boards_mut(), &mut batch.boards);
                }
                batch.marks.clone_from(&records.marks);
                engine.push(batch);
                (open_bytes, open_records) = (open_bytes + Files::size_of(&task.chunk), open_records + records.len());
                open.push_back(Open { task, records, parsed });
            } else if open.is_empty() {
                return Ok(());
            }
            while let Some(mut batch) = engine.advance(may_ask, self.worker.cancel())? {
                let Open { task, mut records, parsed } = open.pop_front().expect("each batch is an open chunk's");
                (open_bytes, open_records) = (open_bytes - Files::size_of(&task.chunk), open_records - records.len());
                // Counting leaves the puzzles as they were, so they were only lent.
                if !goal.overwrites() {
                    mem::swap(records.puzzles.boards_mut(), &mut batch.boards);
                }
                self.finish(task, parsed, &records, (&batch, Board::slice_as_cells(&batch.boards).as_flattened()))?;
                // Only a chunk of short, unreadable lines has so many records. Its buffers are too large to keep.
                if records.len() <= MAX_OPEN_RECORDS / 4 {
                    spare.push((records, batch));
                }
                may_ask = true;
            }
            if open.is_empty() {
                next = self.worker.take();
            } else if open_records < MAX_OPEN_RECORDS {
                next = self.worker.take_more(open_bytes);
            }
        }
    }

    fn finish(
        &mut self,
        task: Task,
        parsed: Result<(), Error>,
        records: &Records,
        (searched, solutions): (&Batch, &[u8]),
    ) -> Result<(), Error> {
        let outlet = self.worker.outlet(task.ticket);
        if parsed.is_err() {
            return Ok(outlet.close(parsed)?);
        }
        let work = Work { source: &task.chunk, records, rules: &records.all_rules(), searched, solutions };
        let encoder = self.encoder.as_deref_mut();
        Results::gather(outlet, self.worker.cancel(), encoder, (Some(&work), work.tally()), |out| {
            (self.work)(&work, out)
        })
    }
}
