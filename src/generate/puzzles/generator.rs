//! The generator as the library offers it, and how its work is shared among threads.

use super::attempt::Plan;
use super::dig::Dig;
use super::options::{Generated, PUZZLES, PuzzleError, PuzzleOptions};
use crate::cancel::Cancel;
use crate::generate::family::BoardFamily;
use crate::simd::Backend;
use rayon::prelude::*;
use std::ops::Range;

/// More keep the lanes fuller; fewer let threads finish closer together.
const ATTEMPTS_A_SHARE: u64 = 8192;
/// More keep more threads busy on a few slow puzzles, and waste more time where the puzzles prove quick.
const SHARES_OF_A_SHORT_RUN: u128 = 64;

/// The puzzles of one seed, each reachable by its index. No two share a solution, and other conditions give other
/// solutions.
///
/// The same seed, options and index give the same puzzle on every platform and in every release.
///
/// ```
/// use sudoku_batch::{PuzzleGenerator, PuzzleOptions, Symmetry};
///
/// let options = PuzzleOptions::new().clues(28..=30).symmetry(Symmetry::Rotate180);
/// let generator = PuzzleGenerator::new(7, &options)?;
/// let puzzles = generator.generate(0..100)?;
/// assert!((28..=30).contains(&puzzles[42].puzzle.clues()));
/// assert_eq!(puzzles[42].puzzle.solve(), Some(puzzles[42].solution));
/// assert_eq!(generator.generate(42..43)?, [puzzles[42]]);
/// # Ok::<(), sudoku_batch::PuzzleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PuzzleGenerator {
    plan: Plan,
    grids: BoardFamily,
    backend: Backend,
}

impl PuzzleGenerator {
    /// # Errors
    /// If no puzzle can have the clues asked for.
    pub fn new(seed: u64, options: &PuzzleOptions) -> Result<Self, PuzzleError> {
        let (plan, grids) = (Plan::new(seed, options)?, BoardFamily::uniform(options.seed_of_boards(seed)));
        Ok(Self { plan, grids, backend: Backend::default() })
    }

    /// The same puzzles, made with the given back end.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { grids: self.grids.with_backend(backend), backend, ..self }
    }

    /// The puzzles with these indices, made on all threads of the current rayon pool. Ask for thousands at a time.
    ///
    /// # Errors
    /// If a puzzle is too rare to find, or an index is 2^64 or more.
    pub fn generate(&self, indices: Range<u128>) -> Result<Vec<Generated>, PuzzleError> {
        let mut puzzles = Vec::new();
        self.generate_into(indices, &mut puzzles, &Cancel::new())?;
        Ok(puzzles)
    }

    /// [`generate`](Self::generate), appending to the caller's list.
    ///
    /// ```
    /// use sudoku_batch::{Cancel, PuzzleError, PuzzleGenerator, PuzzleOptions};
    ///
    /// let generator = PuzzleGenerator::new(7, &PuzzleOptions::new())?;
    /// let (mut puzzles, cancel) = (Vec::new(), Cancel::new());
    /// generator.generate_into(0..10, &mut puzzles, &cancel)?;
    /// cancel.cancel();
    /// assert_eq!(generator.generate_into(10..20, &mut puzzles, &cancel), Err(PuzzleError::Cancelled));
    /// assert_eq!(puzzles.len(), 10);
    /// # Ok::<(), PuzzleError>(())
    /// ```
    ///
    /// # Errors
    /// Also if it is cancelled. After an error, what was appended are the first puzzles of the range, without a gap.
    pub fn generate_into(
        &self,
        indices: Range<u128>,
        puzzles: &mut Vec<Generated>,
        cancel: &Cancel,
    ) -> Result<(), PuzzleError> {
        if indices.end > PUZZLES {
            return Err(PuzzleError::OutOfRange);
        }
        let threads = rayon::current_num_threads();
        let count = indices.end.saturating_sub(indices.start);
        let share = count.div_ceil(threads as u128).clamp(self.least_share(count).into(), self.share().into());
        let mut shares = indices.clone().step_by(share as usize).map(|start| start..indices.end.min(start + share));
        // In waves, so that a hopeless request fails after one of them, and always names its first index.
        loop {
            let wave: Vec<Range<u128>> = shares.by_ref().take(threads).collect();
            if wave.is_empty() {
                return Ok(());
            }
            for (made, outcome) in wave.into_par_iter().map(|share| self.gather(share, cancel)).collect::<Vec<_>>() {
                puzzles.extend(made);
                outcome?;
            }
        }
    }

    /// The most puzzles for one thread to make in one go. The lanes run empty once for each share, so it is large.
    pub(crate) fn share(&self) -> u64 {
        (ATTEMPTS_A_SHARE / self.plan.usual_attempts()).max(1)
    }

    /// The fewest of `count` puzzles that are worth a thread. Emptying the lanes costs about as much as 150 attempts.
    /// Where attempts can fail, a puzzle may take far more of them than usual, so even a short run is shared out.
    pub(crate) fn least_share(&self, count: u128) -> u64 {
        let of_short_run = if self.plan.is_choosy() { count / SHARES_OF_A_SHORT_RUN } else { u128::MAX };
        u128::from(self.share() / 4).min(of_short_run).max(1) as u64
    }

    /// On this thread: hands the puzzles of `indices` to `take`, in order, within moments of their being found.
    pub(crate) fn make_each<E: From<PuzzleError>>(
        &self,
        indices: Range<u128>,
        cancel: &Cancel,
        mut take: impl FnMut(&[Generated]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut dig = Dig::new(&self.plan, &self.grids, indices, self.backend);
        while let Some(made) = dig.next_puzzles(cancel)? {
            take(made)?;
        }
        Ok(())
    }

    /// On this thread: the puzzles of `indices` up to the first that can't be found, and whether there was one.
    pub(crate) fn make(&self, indices: Range<u128>) -> (Vec<Generated>, Result<(), PuzzleError>) {
        self.gather(indices, &Cancel::new())
    }

    fn gather(&self, indices: Range<u128>, cancel: &Cancel) -> (Vec<Generated>, Result<(), PuzzleError>) {
        let mut puzzles = Vec::new();
        let outcome = self.make_each(indices, cancel, |made| {
            puzzles.extend_from_slice(made);
            Ok(())
        });
        (puzzles, outcome)
    }
}
