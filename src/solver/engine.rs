//! The lane solver as the rest of the crate sees it: batches in, batches out, whatever the word.

use super::driver::Driver;
use super::lanes::Effort;
use crate::board::Board;
use crate::simd::{Backend, WithWord, Word};

/// What to find out about each puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Solve,
    Count { limit: u64 },
}

/// Puzzles in, results out, in buffers that can be used again.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    pub(crate) puzzles: Vec<Board>,
    /// Under `Goal::Solve`, meaningful where the count is 1.
    pub(crate) solutions: Vec<Board>,
    /// Solutions found: at most 1 under `Goal::Solve`, else at most the limit.
    pub(crate) counts: Vec<u64>,
}

/// One thread's lane solver. Its lanes stay full from one batch to the next.
pub(crate) struct Engine(Box<dyn AnyDriver>);

impl Engine {
    pub(crate) fn new(backend: Backend, goal: Goal) -> Self {
        struct Build(Backend, Goal);
        impl WithWord for Build {
            type Output = Box<dyn AnyDriver>;
            fn with<W: Word>(self) -> Self::Output {
                Box::new(Driver::<W>::new(self.0, self.1))
            }
        }
        Self(backend.with_word(Build(backend, goal)))
    }

    /// Queues a batch behind those that it holds.
    pub(crate) fn push(&mut self, batch: Batch) {
        self.0.push(batch);
    }

    /// Works until the oldest batch is finished, and returns it. `None` if it holds no batch or, when `may_ask`,
    /// if idle lanes want another one pushed first.
    pub(crate) fn advance(&mut self, may_ask: bool) -> Option<Batch> {
        self.0.advance(may_ask)
    }

    /// One batch, start to end, on an engine that holds no other.
    pub(crate) fn run(&mut self, batch: &mut Batch) {
        self.push(std::mem::take(batch));
        *batch = self.advance(false).expect("a batch was pushed");
    }

    pub(crate) fn effort(&self) -> Effort {
        self.0.effort()
    }
}

/// A [`Driver`] with its word forgotten.
pub(super) trait AnyDriver: Send {
    fn push(&mut self, batch: Batch);
    fn advance(&mut self, may_ask: bool) -> Option<Batch>;
    fn effort(&self) -> Effort;
}
