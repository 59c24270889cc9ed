//! Solving and counting as the rest of the crate sees them: batches in, batches out, whatever the word.

use super::batch::{Batch, Goal, UNDECIDED};
use super::driver::{AnyDriver, Driven, driver};
use super::lanes::Effort;
use super::marks::MarksEngine;
use super::single::{Solutions, straggler_solution};
use crate::board::Board;
use crate::cancel::{Cancel, Cancelled, to_the_end};
use crate::simd::Backend;

/// One thread's solver: the lanes, which stay full from one batch to the next, and the one-puzzle search for their
/// stragglers. When it is cancelled it drops the batches that it holds, and can be used again.
pub(crate) struct Engine {
    backend: Backend,
    goal: Goal,
    driver: Box<dyn AnyDriver>,
    counter: Solutions,
    /// Made for the first batch of pencil marks.
    marks: Option<MarksEngine>,
    /// The batch last lent out, whose buffers serve the next.
    spare: Batch,
}

impl Engine {
    pub(crate) fn new(backend: Backend, goal: Goal) -> Self {
        Self {
            backend,
            goal,
            driver: driver(backend, goal),
            counter: Solutions::new(backend, &Board::EMPTY),
            marks: None,
            spare: Batch::default(),
        }
    }

    /// An engine that finishes even the last few puzzles in their lanes, and splits none. That is slower, but makes its
    /// [`effort`](Self::effort) the same on every back end.
    pub(crate) fn for_measuring(backend: Backend, goal: Goal) -> Self {
        let mut engine = Self::new(backend, goal);
        engine.driver.keep_last_few();
        engine
    }

    /// Queues a batch behind those that it holds.
    pub(crate) fn push(&mut self, batch: Batch) {
        self.driver.push(batch);
    }

    /// Works until the oldest batch is finished, and returns it. `None` if it holds no batch or, when `may_ask`,
    /// if idle lanes want another one pushed first.
    pub(crate) fn advance(&mut self, may_ask: bool, cancel: &Cancel) -> Result<Option<Batch>, Cancelled> {
        let driven = self.driver.advance(may_ask, cancel);
        let batch = driven.and_then(|driven| driven.map(|driven| self.finish(driven, cancel)).transpose());
        batch.inspect_err(|Cancelled| self.driver.clear())
    }

    /// Answers the stragglers, or the pencil marks.
    fn finish(&mut self, Driven { mut batch, stragglers }: Driven, cancel: &Cancel) -> Result<Batch, Cancelled> {
        if !batch.marks.is_empty() {
            self.marks.get_or_insert_with(|| MarksEngine::new(self.backend)).answer(&mut batch, self.goal, cancel)?;
        }
        for index in stragglers {
            let board = &mut batch.boards[index];
            batch.counts[index] = match self.goal {
                Goal::Count { limit } => {
                    self.counter.restart(board);
                    self.counter.try_count(limit, cancel)?
                }
                Goal::SolveIfUnique => UNDECIDED,
                Goal::Solve => {
                    let solution = straggler_solution(self.backend, board, cancel)?;
                    *board = solution.unwrap_or(*board);
                    u64::from(solution.is_some())
                }
            };
        }
        Ok(batch)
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
    pub(crate) fn try_run(&mut self, puzzles: &[Board], cancel: &Cancel) -> Result<&Batch, Cancelled> {
        puzzles.clone_into(&mut self.spare.boards);
        self.driver.push(std::mem::take(&mut self.spare));
        self.spare = self.advance(false, cancel)?.expect("a batch was pushed");
        Ok(&self.spare)
    }

    /// [`try_run`](Self::try_run) where nothing can cancel it.
    pub(crate) fn run(&mut self, puzzles: &[Board]) -> &Batch {
        to_the_end(|cancel| self.try_run(puzzles, cancel))
    }

    pub(crate) fn effort(&self) -> Effort {
        self.driver.effort()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    /// How long a lane waits for a step depends on its neighbours. If that changed its path, it could change which
    /// solution is picked, but so rarely that only the number of guesses shows it here.
    #[test]
    fn a_search_takes_the_same_path_in_a_batch_as_alone() {
        let (grid, mut random) = (Board::EMPTY.solve().unwrap(), Random::keyed(&[1]));
        let mut sparse = || Board(grid.0.map(|digit| if random.below(4) == 0 { digit } else { 0 }));
        let puzzles: Vec<Board> = (0..20_000).map(|_| sparse()).collect();
        let guesses = |backend, batch_size| {
            let mut engine = Engine::for_measuring(backend, Goal::Solve);
            for batch in puzzles.chunks(batch_size) {
                engine.run(batch);
            }
            engine.effort().guesses
        };
        let alone = guesses(Backend::default(), 1);
        for backend in Backend::available() {
            assert_eq!(guesses(backend, puzzles.len()), alone, "{backend:?}");
        }
    }
}
