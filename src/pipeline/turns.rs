//! The ordered stage: a step that the chunks take one at a time, in input order.

use super::window::lock;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::thread::{self, Thread};

#[derive(Default)]
pub(super) struct Turns(Mutex<State>);

#[derive(Default)]
struct State {
    /// The chunk whose turn it is.
    next: u64,
    /// Later chunks that ended without wanting a turn.
    passed: BTreeSet<u64>,
    /// The threads that sleep, by the chunk that they hold, so that each turn wakes only the one that it is for.
    waiting: BTreeMap<u64, Thread>,
    is_stopped: bool,
}

impl Turns {
    /// Waits until every earlier chunk has passed. False if the run has stopped.
    pub(super) fn wait(&self, chunk: u64) -> bool {
        loop {
            let mut state = lock(&self.0);
            if state.next == chunk || state.is_stopped {
                return !state.is_stopped;
            }
            state.waiting.insert(chunk, thread::current());
            drop(state);
            thread::park();
        }
    }

    /// Each chunk passes exactly once, whether it waited for its turn or not.
    pub(super) fn pass(&self, chunk: u64) {
        let state = &mut *lock(&self.0);
        if chunk != state.next {
            state.passed.insert(chunk);
            return;
        }
        state.next += 1;
        while state.passed.remove(&state.next) {
            state.next += 1;
        }
        if let Some(thread) = state.waiting.remove(&state.next) {
            thread.unpark();
        }
    }

    pub(super) fn stop(&self) {
        let mut state = lock(&self.0);
        state.is_stopped = true;
        state.waiting.values().for_each(Thread::unpark);
    }
}
