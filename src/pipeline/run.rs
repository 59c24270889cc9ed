//! Starts the threads of a run, and waits for its end.

use super::compress::Packer;
use super::dealer::Dealer;
use super::tally::Ledger;
use super::turns::Turns;
use super::window::{Window, lock};
use super::writer::Writer;
use super::{Error, Observer, Output, Sink, Source, Task, Ticket, Totals};
use crossbeam_channel::{Receiver, Sender};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

/// The window for each thread. A wider one lets more easy chunks overtake a slow one, and holds more memory.
const WINDOW_PER_THREAD: usize = 8 << 20;
const MAX_WINDOW: usize = 192 << 20;

/// From this many workers on, writing is enough work for a thread of its own even if no CPU is spare.
const THREADS_FOR_A_WRITER: usize = 4;

/// Chunks that a slow source keeps ready for each worker. More would only leave the cache before their turn.
const READ_AHEAD: usize = 2;

/// How often progress is shown, and how soon a run that is writing nothing notices that its reader has left.
const TICK: Duration = Duration::from_millis(80);

/// How to run a job.
pub(crate) struct Plan<'a> {
    pub(crate) threads: usize,
    /// `None` for a job that only reports.
    pub(crate) sink: Option<&'a Sink>,
    pub(crate) observer: Arc<dyn Observer>,
    /// Whether the output continues that of an earlier part, so that its first item needs a gap too.
    pub(crate) continues: bool,
}

/// The CPUs that this process may use.
pub(crate) fn available_cpus() -> usize {
    static CPUS: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
    *CPUS.get_or_init(|| thread::available_parallelism().map_or(1, usize::from))
}

/// Runs `work` on each of the plan's threads. It is to take chunks from its [`Worker`] until there are none.
/// `chunk_size` is that of a chunk in mid-run, in the source's unit.
///
/// No thread is joined: after a failure one may be blocked on standard input, or deep in a search.
pub(crate) fn run<S: Source>(
    plan: Plan<'_>,
    source: S,
    chunk_size: u64,
    work: impl Fn(&mut Worker<'_, S>) -> Result<(), Error> + Send + Sync + 'static,
) -> Result<Totals, Error> {
    let Plan { threads, sink, observer, continues } = plan;
    let compression = sink.and_then(Sink::compression);
    let (queue, queued) = crossbeam_channel::unbounded();
    let (ending, ended) = crossbeam_channel::bounded(1);
    let writer =
        Writer::new(queued, sink.map(Sink::stream), compression, Ledger::new(Arc::clone(&observer)), continues);
    let shared = Arc::new(Shared {
        window: Window::new((threads * WINDOW_PER_THREAD).min(MAX_WINDOW)),
        turns: Turns::default(),
        writer: Mutex::new(Some(writer)),
        writer_has_thread: threads >= THREADS_FOR_A_WRITER || threads < available_cpus(),
        offers: AtomicUsize::new(0),
        idle: AtomicUsize::new(threads),
        ending,
    });
    if shared.writer_has_thread {
        spawn("writer", &shared, |shared| shared.write(true))?;
    }

    let (is_instant, total) = (source.is_instant(), source.total());
    let dealer = Dealer::new(source, queue, threads, chunk_size);
    let supply =
        Arc::new(if is_instant { Supply::Direct(Mutex::new(dealer)) } else { feed(dealer, threads, &shared)? });

    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).thread_name(|index| format!("worker {index}"));
    let pool = pool.build().map_err(|error| Error::new(format_args!("can't start {threads} threads: {error}")))?;
    pool.spawn_broadcast({
        let shared = Arc::clone(&shared);
        move |_| {
            shared.guard(|shared| {
                let packer = compression.map(Packer::new).transpose()?;
                work(&mut Worker { shared, supply: &supply, packer, is_idle: true })
            });
        }
    });

    let result = loop {
        match ended.recv_timeout(TICK) {
            Ok(result) => break result,
            Err(_) if sink.is_some_and(Sink::reader_has_left) => break Err(Error::Closed),
            Err(_) => observer.tick(total),
        }
    };
    observer.end();
    shared.window.stop();
    shared.turns.stop();
    result
}

fn spawn(name: &str, shared: &Arc<Shared>, body: impl FnOnce(&Shared) + Send + 'static) -> Result<(), Error> {
    let shared = Arc::clone(shared);
    let guarded = move || {
        shared.guard(|shared| {
            body(shared);
            Ok(())
        });
    };
    let thread = thread::Builder::new().name(name.into()).spawn(guarded);
    thread.map(drop).map_err(|error| Error::io("can't start a thread", &error))
}

/// Deals from a thread of its own, so that a worker with chunks in hand never waits for input.
fn feed<S: Source>(mut dealer: Dealer<S>, threads: usize, shared: &Arc<Shared>) -> Result<Supply<S>, Error> {
    let (tasks, supply) = crossbeam_channel::bounded(READ_AHEAD * threads);
    spawn("reader", shared, move |shared| {
        let hurry = || shared.idle.load(SeqCst) > tasks.len();
        while shared.window.wait_for_room()
            && let Some(task) = dealer.deal(shared, &hurry)
            && tasks.send(task).is_ok()
        {}
        shared.offer_to_write();
    })?;
    Ok(Supply::Fed(supply))
}

/// What the threads of a run have in common.
pub(super) struct Shared {
    pub(super) window: Window,
    pub(super) turns: Turns,
    /// Gone once the run has ended.
    writer: Mutex<Option<Writer>>,
    writer_has_thread: bool,
    /// Calls of [`Shared::offer_to_write`] that the writer has yet to answer.
    offers: AtomicUsize,
    /// Workers with no chunk in hand.
    idle: AtomicUsize,
    ending: Sender<Result<Totals, Error>>,
}

impl Shared {
    /// Call it after giving the writer something to do.
    ///
    /// Where a writer's thread would only take the CPU from a worker, at two context switches a block, the workers
    /// lend theirs: the first to offer does the writing, also for any that offer meanwhile and go back to work.
    pub(super) fn offer_to_write(&self) {
        if self.writer_has_thread || self.offers.fetch_add(1, SeqCst) > 0 {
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
        if let Some(result) = writer.as_mut().and_then(|writer| writer.drain(&self.window, wait).transpose()) {
            self.end(result);
            *writer = None;
        }
    }

    /// Only the first ending counts: any later one is its consequence.
    fn end(&self, result: Result<Totals, Error>) {
        let _ = self.ending.try_send(result);
    }

    /// Runs a thread's `body`, and ends the run if it fails or panics.
    fn guard(&self, body: impl FnOnce(&Self) -> Result<(), Error>) {
        match catch_unwind(AssertUnwindSafe(|| body(self))) {
            // A thread sees `Closed` only when the run has ended already.
            Ok(Ok(()) | Err(Error::Closed)) => {}
            Ok(Err(error)) => self.end(Err(error)),
            Err(_) => self.end(Err(Error::new("a thread failed: this is a bug"))),
        }
    }
}

enum Supply<S: Source> {
    /// The workers cut their own chunks, in turn.
    Direct(Mutex<Dealer<S>>),
    Fed(Receiver<Task<S::Chunk>>),
}

/// One thread's handle on a run. It must finish its chunks in the order in which it took them.
pub(crate) struct Worker<'a, S: Source> {
    shared: &'a Shared,
    supply: &'a Supply<S>,
    packer: Option<Packer>,
    is_idle: bool,
}

impl<S: Source> Worker<'_, S> {
    /// Waits for a chunk; `None` at the end. Only for a worker that holds none, or it could wait for itself.
    pub(crate) fn take(&mut self) -> Option<Task<S::Chunk>> {
        let shared = self.shared;
        if !self.is_idle {
            shared.idle.fetch_add(1, SeqCst);
        }
        let task = match self.supply {
            Supply::Direct(dealer) => {
                // The window is awaited outside the lock, which a worker with chunks in hand may need meanwhile.
                let task = shared.window.wait_for_room().then(|| lock(dealer).deal(shared, &|| false)).flatten();
                if task.is_none() {
                    shared.offer_to_write();
                }
                task
            }
            Supply::Fed(tasks) => tasks.recv().ok(),
        };
        self.is_idle = false;
        shared.idle.fetch_sub(1, SeqCst);
        task
    }

    /// A further chunk for a worker that holds `held` units, if one is ready and no other worker needs it more.
    pub(crate) fn take_more(&mut self, held: u64) -> Option<Task<S::Chunk>> {
        let shared = self.shared;
        match self.supply {
            Supply::Direct(dealer) => {
                let mut dealer = lock(dealer);
                (shared.window.has_room() && !dealer.is_share(held)).then(|| dealer.deal(shared, &|| false))?
            }
            Supply::Fed(tasks) => (shared.idle.load(SeqCst) < tasks.len()).then(|| tasks.try_recv().ok())?,
        }
    }

    /// Has `fill` write the output of the chunk with this ticket. An error means that the run is over.
    pub(crate) fn finish(
        &mut self,
        ticket: Ticket,
        fill: impl FnOnce(&mut Output<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut output = Output::new(ticket, self.shared, self.packer.as_mut());
        let result = fill(&mut output);
        output.close(result)
    }
}
