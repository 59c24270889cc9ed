//! The bound on memory: how far the workers may run ahead of the writer, and the buffers that they pass round.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// A panic on any thread ends the run with its own message, so a poisoned lock has nothing to add.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Counts the bytes of chunks that are dealt but not written, and of the output that waits for the writer.
pub(super) struct Window {
    limit: usize,
    state: Mutex<State>,
    room: Condvar,
}

#[derive(Default)]
struct State {
    held: usize,
    /// Whether the dealer sleeps on `room`. A needless wake-up would cost a system call for each block.
    awaited: bool,
    stopped: bool,
    /// A stack, so that the buffer handed out is the one most likely still in the cache.
    spare: Vec<Vec<u8>>,
    spare_bytes: usize,
}

impl Window {
    pub(super) fn new(limit: usize) -> Self {
        Self { limit, state: Mutex::default(), room: Condvar::new() }
    }

    /// Whether another chunk may be dealt now.
    pub(super) fn has_room(&self) -> bool {
        let state = lock(&self.state);
        state.held < self.limit && !state.stopped
    }

    /// Waits until another chunk may be dealt. False if the run has stopped.
    pub(super) fn wait_for_room(&self) -> bool {
        let mut state = lock(&self.state);
        while state.held >= self.limit && !state.stopped {
            state.awaited = true;
            state = self.room.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        !state.stopped
    }

    pub(super) fn hold(&self, bytes: usize) {
        lock(&self.state).held += bytes;
    }

    /// Gives back `bytes` and a written block, which was held by its capacity.
    pub(super) fn release(&self, bytes: usize, block: Vec<u8>) {
        let bytes = bytes + block.capacity();
        self.recycle(block);
        let mut state = lock(&self.state);
        state.held -= bytes;
        if state.held < self.limit && std::mem::take(&mut state.awaited) {
            self.room.notify_all();
        }
    }

    pub(super) fn recycle(&self, mut buffer: Vec<u8>) {
        let mut state = lock(&self.state);
        if buffer.capacity() > 0 && state.spare_bytes < self.limit {
            buffer.clear();
            state.spare_bytes += buffer.capacity();
            state.spare.push(buffer);
        }
    }

    /// An empty buffer, recycled if there is one.
    pub(super) fn buffer(&self) -> Vec<u8> {
        let mut state = lock(&self.state);
        let buffer = state.spare.pop().unwrap_or_default();
        state.spare_bytes -= buffer.capacity();
        buffer
    }

    pub(super) fn stop(&self) {
        lock(&self.state).stopped = true;
        self.room.notify_all();
    }
}
