//! Running work on other threads, while the calling thread lets go of the GIL and watches for signals.
//!
//! rayon's global pool is never used, since its threads don't survive a fork. Each call has a pool to itself, so that
//! it never waits behind another Python thread's work. Afterwards the pool is kept for the next call.

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, process, thread};
use sudoku_batch::{Cancel, Cancelled, PuzzleError};

/// How long a signal may go unnoticed. Each look takes the GIL from other threads.
const LOOK_EVERY: Duration = Duration::from_millis(10);
/// How long interrupted work on a file may take to tidy up, before it is left behind.
const GRACE: Duration = Duration::from_millis(50);
/// Pools that are kept between calls. More would spare more callers the start of threads, and hold more threads.
const MOST_IDLE: usize = 4;

/// Why work ended without a result.
pub enum Failure {
    Cancelled,
    Raised(PyErr),
}

impl From<Cancelled> for Failure {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self::Raised(error)
    }
}

impl From<PuzzleError> for Failure {
    fn from(error: PuzzleError) -> Self {
        match error {
            PuzzleError::Cancelled => Self::Cancelled,
            _ => Self::Raised(PyValueError::new_err(error.to_string())),
        }
    }
}

/// Runs `work` in a pool of `threads`, by default one for each CPU. If a signal's handler raises, as that of Ctrl-C
/// does, the work is cancelled. No thread is working on return.
pub fn run<T: Send>(
    py: Python<'_>,
    threads: Option<usize>,
    work: impl FnOnce(&Cancel) -> Result<T, Failure> + Send,
) -> PyResult<T> {
    run_beside(py, threads, None, work)
}

/// [`run`], but the calling thread first calls `meanwhile`. If that raises, the work is cancelled.
pub fn run_beside<T: Send>(
    py: Python<'_>,
    threads: Option<usize>,
    meanwhile: Option<&Bound<'_, PyAny>>,
    work: impl FnOnce(&Cancel) -> Result<T, Failure> + Send,
) -> PyResult<T> {
    let (pool, cancel) = (take_pool(py, threads)?, &Cancel::new());
    let (sender, mut receiver) = channel();
    let outcome = pool.in_place_scope(|scope| {
        scope.spawn(move |_| drop(sender.send(work(cancel))));
        let called = meanwhile.map(|function| function.call0()).transpose();
        called.and_then(|_| watch(py, &mut receiver)).inspect_err(|_| {
            cancel.cancel();
            py.detach(move || drop(receiver.recv()));
        })
    });
    keep_pool(py, pool);
    outcome?.map_err(|failure| match failure {
        Failure::Raised(error) => error,
        Failure::Cancelled => unreachable!("only an exception cancels the work"),
    })
}

/// Runs work that may wait for ever, as on a pipe. If a signal's handler raises, the work is left to end by itself.
pub fn run_waiting<T: Send + 'static>(py: Python<'_>, work: impl FnOnce() -> T + Send + 'static) -> PyResult<T> {
    let (sender, mut receiver) = channel();
    thread::Builder::new().spawn(move || drop(sender.send(work())))?;
    watch(py, &mut receiver).inspect_err(|_| py.detach(move || drop(receiver.recv_timeout(GRACE))))
}

/// Waits for a result, and lets the handlers of signals run meanwhile.
fn watch<T: Send>(py: Python<'_>, receiver: &mut Receiver<T>) -> PyResult<T> {
    loop {
        let receiver = &mut *receiver;
        match py.detach(move || receiver.recv_timeout(LOOK_EVERY)) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("a worker thread panicked")),
        }
    }
}

/// The pools that no call is using, the one used last at the end.
struct Idle {
    process: u32,
    cpus: usize,
    pools: Vec<ThreadPool>,
}

/// A thread that forks holds the GIL. This lock is only taken under the GIL, so a child never inherits it locked.
fn idle(_: Python<'_>) -> MutexGuard<'static, Idle> {
    static IDLE: Mutex<Idle> = Mutex::new(Idle { process: 0, cpus: 1, pools: Vec::new() });
    let mut idle = IDLE.lock().unwrap_or_else(PoisonError::into_inner);
    if idle.process != process::id() {
        let cpus = thread::available_parallelism().map_or(1, usize::from);
        // The parent's pools have no threads here, and dropping them would take locks that those may have held.
        mem::forget(mem::replace(&mut *idle, Idle { process: process::id(), cpus, pools: Vec::new() }));
    }
    idle
}

fn take_pool(py: Python<'_>, threads: Option<usize>) -> PyResult<ThreadPool> {
    let mut idle = idle(py);
    let threads = threads.unwrap_or(idle.cpus);
    if let Some(place) = idle.pools.iter().rposition(|pool| pool.current_num_threads() == threads) {
        return Ok(idle.pools.remove(place));
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads).thread_name(|_| "sudoku-batch".into()).build();
    pool.map_err(|error| PyRuntimeError::new_err(format!("can't start {threads} threads: {error}")))
}

fn keep_pool(py: Python<'_>, pool: ThreadPool) {
    let pools = &mut idle(py).pools;
    if pools.len() == MOST_IDLE {
        pools.remove(0);
    }
    pools.push(pool);
}
