//! One thread's rater for batches of puzzles.

use super::rating::SeRating;
use super::rounds::{self, Lanes};
use crate::board::Board;
use crate::cancel::{Cancel, Cancelled};
use crate::rate::score::{RateError, UniqueSolver};
use crate::simd::Backend;

/// Rates one batch after another in the same working memory.
pub(crate) struct SeRater {
    counter: UniqueSolver,
    lanes: Box<Lanes>,
}

impl SeRater {
    pub(crate) fn new(backend: Backend) -> Self {
        Self { counter: UniqueSolver::new(backend), lanes: Box::new(Lanes::new()) }
    }

    /// Rates any boards.
    pub(crate) fn rate(
        &mut self,
        puzzles: &[Board],
        ratings: &mut [Result<SeRating, RateError>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        for (puzzles, ratings) in puzzles.chunks(1024).zip(ratings.chunks_mut(1024)) {
            for ((puzzle, rating), count) in puzzles.iter().zip(ratings).zip(self.counter.count(puzzles, 2, cancel)?) {
                cancel.check()?;
                *rating = match count {
                    0 => Err(RateError::Unsolvable),
                    1 => Ok(rounds::rate(puzzle, u8::MAX, &mut self.lanes, cancel)?),
                    _ => Err(RateError::Multiple),
                };
            }
        }
        Ok(())
    }

    /// Rates puzzles that are known to have one solution each. One whose rating is above `limit`, in tenths, gets
    /// `None` as soon as that is certain.
    pub(crate) fn rate_unique(
        &mut self,
        puzzles: &[Board],
        limit: u8,
        ratings: &mut [Option<SeRating>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        for (puzzle, rating) in puzzles.iter().zip(ratings) {
            *rating = Some(rounds::rate(puzzle, limit, &mut self.lanes, cancel)?).filter(|it| it.tenths() <= limit);
        }
        Ok(())
    }
}
