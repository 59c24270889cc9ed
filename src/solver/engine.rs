//! The lane solver as the rest of the crate sees it: batches in, batches out, whatever the word.

use super::driver::Driver;
use super::lanes::Effort;
use crate::board::Board;
use crate::cancel::{Cancel, Cancelled, to_the_end};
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
    /// The puzzles. Under `Goal::Solve`, each that has a solution comes back replaced by it, which halves the memory
    /// that a batch passes through the cache.
    pub(crate) boards: Vec<Board>,
    /// Solutions found: at most 1 under `Goal::Solve`, else at most the limit.
    pub(crate) counts: Vec<u64>,
}

/// One thread's lane solver. Its lanes stay full from one batch to the next.
pub(crate) struct Engine {
    driver: Box<dyn AnyDriver>,
    /// The batch last lent out, whose buffers serve the next.
    spare: Batch,
}

impl Engine {
    pub(crate) fn new(backend: Backend, goal: Goal) -> Self {
        struct Build(Backend, Goal);
        impl WithWord for Build {
            type Output = Box<dyn AnyDriver>;
            fn with<W: Word>(self) -> Self::Output {
                Box::new(Driver::<W>::new(self.0, self.1))
            }
        }
        Self { driver: backend.with_word(Build(backend, goal)), spare: Batch::default() }
    }

    /// Queues a batch behind those that it holds.
    pub(crate) fn push(&mut self, batch: Batch) {
        self.driver.push(batch);
    }

    /// Works until the oldest batch is finished, and returns it. `None` if it holds no batch or, when `may_ask`,
    /// if idle lanes want another one pushed first.
    pub(crate) fn advance(&mut self, may_ask: bool, cancel: &Cancel) -> Result<Option<Batch>, Cancelled> {
        cancel.check()?;
        Ok(self.driver.advance(may_ask))
    }

    /// The next finished batch, in order, or `None` after the last. Whenever idle lanes want more puzzles, `fill` gets
    /// an empty list, and leaves it so if there are none.
    pub(crate) fn next_batch(
        &mut self,
        cancel: &Cancel,
        mut fill: impl FnMut(&mut Vec<Board>),
    ) -> Result<Option<&Batch>, Cancelled> {
        let mut may_ask = true;
        loop {
            if let Some(batch) = self.advance(may_ask, cancel)? {
                self.spare = batch;
                return Ok(Some(&self.spare));
            } else if !may_ask {
                return Ok(None);
            }
            self.spare.boards.clear();
            fill(&mut self.spare.boards);
            may_ask = !self.spare.boards.is_empty();
            if may_ask {
                self.driver.push(std::mem::take(&mut self.spare));
            }
        }
    }

    /// One batch, start to end, on an engine that holds no other.
    pub(crate) fn run(&mut self, puzzles: &[Board]) -> &Batch {
        puzzles.clone_into(&mut self.spare.boards);
        self.driver.push(std::mem::take(&mut self.spare));
        self.spare = to_the_end(|cancel| self.advance(false, cancel)).expect("a batch was pushed");
        &self.spare
    }

    pub(crate) fn effort(&self) -> Effort {
        self.driver.effort()
    }
}

/// A [`Driver`] with its word forgotten.
pub(super) trait AnyDriver: Send {
    fn push(&mut self, batch: Batch);
    fn advance(&mut self, may_ask: bool) -> Option<Batch>;
    fn effort(&self) -> Effort;
}
