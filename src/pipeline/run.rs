//! Starts the threads of a run, and waits for their end.

use super::dealer::{Dealer, Task};
use super::flow::Flow;
use super::halt::Halt;
use super::source::Source;
use super::window::{Block, Window, lock};
use super::worker::{Supply, Worker};
use super::writer::{Write, Writer};
use crossbeam_channel::{Sender, bounded};
use std::io;
use std::ops::{ControlFlow, RangeInclusive};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// The window for each thread that has a CPU. A wider one lets more easy chunks overtake a slow one, and holds more memory.
const WINDOW_PER_THREAD: usize = 8 << 20;
const MAX_WINDOW: usize = 192 << 20;

/// From this many workers on, writing is enough work for a thread of its own even if no CPU is spare.
const THREADS_FOR_A_WRITER: usize = 4;

/// Chunks that a slow source keeps ready for each worker. More would only leave the cache before their turn.
const READ_AHEAD: usize = 2;

/// And in all, so that it can go on while a worker is held up for a moment.
const LEAST_READ_AHEAD: usize = 16;

/// How often [`Plan::tick`] is called.
const TICK: Duration = Duration::from_millis(50);

/// How to run a job.
pub(crate) struct Plan<'a, B, E> {
    pub(crate) threads: usize,
    /// Whether a CPU is left over for a thread that only writes.
    pub(crate) has_spare_cpu: bool,
    /// The sizes that a chunk may have, in the source's unit. In mid-run, quick records get the largest.
    pub(crate) sizes: RangeInclusive<u64>,
    /// Gets every block, in order.
    pub(crate) write: Write<'a, B, E>,
    /// Called on the caller's thread as time passes. It may end the run, well or with an error.
    pub(crate) tick: &'a mut dyn FnMut() -> Result<ControlFlow<()>, E>,
}

/// The CPUs that this process may use.
pub(crate) fn available_cpus() -> usize {
    static CPUS: OnceLock<usize> = OnceLock::new();
    *CPUS.get_or_init(|| thread::available_parallelism().map_or(1, usize::from))
}

/// What each thread of a run does.
type Work<'a, S, B, E> = dyn Fn(&mut Worker<'_, S, B, E>) -> Result<(), E> + Sync + 'a;

/// Runs `work` on each of the plan's threads. It is to take chunks from its [`Worker`] until there are none.
///
/// However the run ends, all its threads have ended on return. The one exception is a thread that
/// [may be waiting](Source::may_wait) for input.
pub(crate) fn run<S: Source<E>, B: Block, E: From<Halt> + Send + 'static>(
    plan: Plan<'_, B, E>,
    source: S,
    work: &Work<'_, S, B, E>,
) -> Result<(), E> {
    let Plan { threads, has_spare_cpu, sizes, write, tick } = plan;
    let (is_instant, may_wait, running) = (source.is_instant(), source.may_wait(), threads.min(available_cpus()));
    // Where a thread of its own deals the chunks, it alone waits for room.
    let surplus = if is_instant { threads - running } else { 0 };
    let flow = Arc::new(Flow::new(Window::new((running * WINDOW_PER_THREAD).min(MAX_WINDOW), surplus), threads));
    let (queue, queued) = crossbeam_channel::unbounded();
    let (ending, ended) = bounded(1);
    let shared = &SharedWriter {
        flow: &flow,
        writer: Mutex::new(Some(Writer::new(queued, write))),
        has_thread: threads >= THREADS_FOR_A_WRITER || has_spare_cpu,
        offers: AtomicUsize::new(0),
        ending,
    };

    let dealer = Dealer::new(source, queue, threads, sizes);
    let (supply, reader) = if is_instant {
        (Supply::Direct(Mutex::new(dealer)), None)
    } else {
        let ((sender, tasks), (call, calls)) = (bounded(LEAST_READ_AHEAD.max(READ_AHEAD * threads)), bounded(1));
        // A thread that waits for a pipe leaves its CPU to the workers, but one that decodes a file needs it.
        let calls = Some(calls).filter(|_| threads > 1 && !has_spare_cpu && !may_wait);
        (Supply::Fed { tasks, calls }, Some(feed(dealer, sender, call, Arc::clone(&flow))?))
    };

    let worker = || {
        work(&mut Worker::new(&flow, &supply, &|| shared.offer()))?;
        // The writer has yet to see that the source has ended.
        shared.offer();
        Ok(())
    };
    let result = thread::scope(|scope| {
        // Whatever goes wrong here, the scope must not wait for threads that were never told to stop.
        let _stop = StopOnDrop(&flow);
        if shared.has_thread {
            let writer = || {
                shared.guard(|| {
                    shared.write(true);
                    Ok(())
                });
            };
            thread::Builder::new().name("writer".into()).spawn_scoped(scope, writer).map_err(Halt::NoThread)?;
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).spawn_handler(|rayon_thread| {
            let builder = thread::Builder::new().name(format!("worker {}", rayon_thread.index()));
            builder.spawn_scoped(scope, || rayon_thread.run()).map(drop)
        });
        let pool = pool.build().map_err(|error| Halt::NoThread(io::Error::other(error)))?;
        pool.in_place_scope(|workers| {
            let _stop = StopOnDrop(&flow);
            workers.spawn_broadcast(|_, _| shared.guard(worker));
            loop {
                if let Ok(result) = ended.recv_timeout(TICK) {
                    return result;
                } else if tick()?.is_break() {
                    return Ok(());
                }
            }
        })
    });
    if let Some(reader) = reader.filter(|_| !may_wait) {
        // Had it panicked, the writer would have said so.
        let _ = reader.join();
    }
    result
}

struct StopOnDrop<'a, B: Block>(&'a Flow<B>);

impl<B: Block> Drop for StopOnDrop<'_, B> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// Starts a thread that deals chunks into a channel, and calls the reserve whenever it is about to be held up.
fn feed<S: Source<E>, B: Block, E: Send + 'static>(
    mut dealer: Dealer<S, B, E>,
    tasks: Sender<Task<S::Chunk, B, E>>,
    call: Sender<()>,
    flow: Arc<Flow<B>>,
) -> Result<JoinHandle<()>, Halt> {
    let reader = thread::Builder::new().name("reader".into()).spawn(move || {
        let hurry = || flow.idle.load(SeqCst) > tasks.len() || flow.cancel.is_cancelled();
        while flow.window.wait_for_room()
            && let Some(task) = dealer.deal(&flow.window, &hurry)
            && flow.send(&tasks, task).is_ok()
        {
            if Some(tasks.len() + 1) >= tasks.capacity() || !flow.window.has_room() {
                let _ = call.try_send(());
            }
        }
        // The queue must end before the workers learn that there are no more chunks, and look at it one last time.
        drop(dealer);
    });
    reader.map_err(Halt::NoThread)
}

/// The writer behind a lock, so that the workers can take turns at writing.
struct SharedWriter<'a, 'w, B, E> {
    flow: &'a Flow<B>,
    /// Gone once the run has ended.
    writer: Mutex<Option<Writer<'w, B, E>>>,
    has_thread: bool,
    /// Calls of [`SharedWriter::offer`] that the writer has yet to answer.
    offers: AtomicUsize,
    ending: Sender<Result<(), E>>,
}

impl<B: Block, E: From<Halt>> SharedWriter<'_, '_, B, E> {
    /// Call it after giving the writer something to do.
    ///
    /// Where a writer's thread would only take the CPU from a worker, at two context switches a block, the workers
    /// lend theirs: the first to offer does the writing, also for any that offer meanwhile and go back to work.
    fn offer(&self) {
        if self.has_thread || self.offers.fetch_add(1, SeqCst) > 0 {
            return;
        }
        let mut answered = 1;
        while answered > 0 {
            self.write(false);
            answered = self.offers.fetch_sub(answered, SeqCst) - answered;
        }
    }

    fn write(&self, wait: bool) {
        let mut writer = lock(&self.writer);
        match writer.as_mut().map(|writer| writer.drain(self.flow, wait)) {
            None | Some(Ok(false)) => {}
            Some(result) => {
                self.end(result.map(drop));
                *writer = None;
            }
        }
    }

    /// Only the first ending counts: any later one is its consequence.
    fn end(&self, result: Result<(), E>) {
        let _ = self.ending.try_send(result);
    }

    /// Runs a thread's `body`, and ends the run if it fails or panics.
    fn guard(&self, body: impl FnOnce() -> Result<(), E>) {
        if let Err(error) = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|_| Err(Halt::Panicked.into())) {
            self.end(Err(error));
        }
    }
}
