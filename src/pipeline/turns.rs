//! The ordered stage: a step that the chunks take one at a time, in input order.

use super::window::lock;
use std::collections::BTreeSet;
use std::sync::{Condvar, Mutex, PoisonError};

#[derive(Default)]
pub(super) struct Turns {
    state: Mutex<State>,
    moved: Condvar,
}

#[derive(Default)]
struct State {
    /// The chunk whose turn it is.
    next: u64,
    /// Later chunks that ended without wanting a turn.
    passed: BTreeSet<u64>,
    waiting: usize,
    stopped: bool,
}

impl Turns {
    /// Waits until every earlier chunk has passed. False if the run has stopped.
    pub(super) fn wait(&self, chunk: u64) -> bool {
        let mut state = lock(&self.state);
        state.waiting += 1;
        while state.next != chunk && !state.stopped {
            state = self.moved.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        state.waiting -= 1;
        !state.stopped
    }

    /// Each chunk passes exactly once, whether it waited for its turn or not.
    pub(super) fn pass(&self, chunk: u64) {
        let state = &mut *lock(&self.state);
        if chunk != state.next {
            state.passed.insert(chunk);
            return;
        }
        state.next += 1;
        while state.passed.remove(&state.next) {
            state.next += 1;
        }
        if state.waiting > 0 {
            self.moved.notify_all();
        }
    }

    pub(super) fn stop(&self) {
        lock(&self.state).stopped = true;
        self.moved.notify_all();
    }
}
