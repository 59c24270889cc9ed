//! Stopping work from another thread.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

/// A switch that stops the work that was given a clone of it. It can't be switched back.
///
/// ```
/// use sudoku_batch::{Board, Cancel, Cancelled, Solver};
///
/// let cancel = Cancel::new();
/// let mut counts = [0];
/// std::thread::scope(|scope| {
///     scope.spawn(|| cancel.cancel());
///     // Left alone, this would take millions of years.
///     let outcome = Solver::new().count_into(&[Board::EMPTY], u64::MAX, &mut counts, &cancel);
///     assert_eq!(outcome, Err(Cancelled));
/// });
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that has not been thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops all work that holds this switch or a clone of it.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }

    /// Long work calls this every few milliseconds.
    #[inline]
    pub(crate) fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }
}

/// Runs `work` with a switch that nobody throws, so that it always finishes. `work` must not throw it either.
#[inline]
pub(crate) fn to_the_end<T>(work: impl FnOnce(&Cancel) -> Result<T, Cancelled>) -> T {
    // Shared, since allocating a switch would show in the time of one quick puzzle.
    static NEVER: LazyLock<Cancel> = LazyLock::new(Cancel::new);
    work(&NEVER).expect("nobody throws the switch")
}

/// The work was stopped by its [`Cancel`]. What it left in the caller's buffers means nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

impl fmt::Display for Cancelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the work was cancelled")
    }
}

impl std::error::Error for Cancelled {}
