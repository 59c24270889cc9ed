//! The bound on memory: how far the workers may run ahead of the writer, and the blocks that they pass round.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// A panic on any thread ends the run with its own message, so a poisoned lock has nothing to add.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What a worker fills and the writer takes. Blocks are used again and again.
pub(crate) trait Block: Default + Send + 'static {
    /// The bytes that it keeps in memory.
    fn weight(&self) -> usize;

    /// Empties it, but keeps its memory.
    fn clear(&mut self);
}

/// Counts the bytes of chunks that are dealt but not written, and of the blocks that wait for the writer.
pub(super) struct Window<B> {
    limit: usize,
    /// How many of those who wait for room may be left asleep, since no CPU is free for them.
    surplus: usize,
    state: Mutex<State<B>>,
    room: Condvar,
}

#[derive(Default)]
struct State<B> {
    held: usize,
    /// Threads that sleep on `room`. A needless wake-up would cost a system call for each block.
    waiting: usize,
    /// Nothing more will be dealt.
    is_shut: bool,
    /// A stack, so that the block handed out is the one most likely still in the cache.
    spare: Vec<B>,
    spare_bytes: usize,
}

impl<B: Block> Window<B> {
    pub(super) fn new(limit: usize, surplus: usize) -> Self {
        Self { limit, surplus, state: Mutex::default(), room: Condvar::new() }
    }

    /// Whether another chunk may be dealt now.
    pub(super) fn has_room(&self) -> bool {
        let state = lock(&self.state);
        state.held < self.limit && !state.is_shut
    }

    /// Waits until another chunk may be dealt. False if none ever will be.
    pub(super) fn wait_for_room(&self) -> bool {
        let mut state = lock(&self.state);
        state.waiting += 1;
        while state.held >= self.limit && !state.is_shut {
            state = self.room.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        state.waiting -= 1;
        !state.is_shut
    }

    pub(super) fn hold(&self, bytes: usize) {
        lock(&self.state).held += bytes;
    }

    /// Gives back `bytes`, and a block that has been written. That makes room for about one chunk, so one thread wakes.
    pub(super) fn release(&self, bytes: usize, mut block: B) {
        block.clear();
        let mut state = lock(&self.state);
        state.held -= bytes;
        if block.weight() > 0 && state.spare_bytes < self.limit {
            state.spare_bytes += block.weight();
            state.spare.push(block);
        }
        if state.held < self.limit && state.waiting > self.surplus {
            self.room.notify_one();
        }
    }

    /// An empty block, used before if there is one.
    pub(super) fn block(&self) -> B {
        let mut state = lock(&self.state);
        let Some(block) = state.spare.pop() else { return B::default() };
        state.spare_bytes -= block.weight();
        block
    }

    /// Sends away all who wait for room, now or later.
    pub(super) fn shut(&self) {
        lock(&self.state).is_shut = true;
        self.room.notify_all();
    }
}
