//! Breeding as the library offers it.

use super::climb::Climber;
use super::course::{Best, Course};
use super::options::{EvolveError, EvolveOptions, Evolved};
use super::queue::Queue;
use crate::cancel::Cancel;
use crate::simd::Backend;
use rayon::prelude::*;

/// Breeds puzzles that plain generation almost never meets: very hard ones, or those with very few clues.
///
/// They are minimal, and no two are alike in any disguise, nor like a starting puzzle. They are no uniform sample.
/// Within a release, a seed and a count give the same puzzles in the same order, on any threads and back end.
///
/// ```
/// use sudoku_batch::{EvolveOptions, Evolver};
///
/// let evolver = Evolver::new(1, &EvolveOptions::clues(17..=21).per_family(5))?;
/// let puzzles = evolver.evolve(10)?;
/// assert!(puzzles.iter().all(|evolved| evolved.puzzle.clues() <= 21));
/// assert_ne!(puzzles[0].family, puzzles[9].family);
/// # Ok::<(), sudoku_batch::EvolveError>(())
/// ```
#[derive(Debug)]
pub struct Evolver {
    course: Course,
    backend: Backend,
}

impl Evolver {
    /// # Errors
    /// If no known puzzle is in the range, or none of the starting puzzles has exactly one solution.
    pub fn new(seed: u64, options: &EvolveOptions) -> Result<Self, EvolveError> {
        Ok(Self { course: Course::new(seed, options)?, backend: Backend::default() })
    }

    /// The same puzzles, bred with the given back end.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// So many puzzles, bred on all threads of the current rayon pool. It goes on until it has them, which
    /// for the rarest may be never: [`evolve_into`](Self::evolve_into) can be stopped.
    ///
    /// # Errors
    /// If the families may not give so many.
    pub fn evolve(&self, count: u64) -> Result<Vec<Evolved>, EvolveError> {
        let mut puzzles = Vec::new();
        self.evolve_into(count, &mut puzzles, &Cancel::new())?;
        Ok(puzzles)
    }

    /// [`evolve`](Self::evolve), appending to the caller's list.
    ///
    /// # Errors
    /// Also if it is cancelled. What was appended by then are the first puzzles of the full list.
    pub fn evolve_into(&self, count: u64, puzzles: &mut Vec<Evolved>, cancel: &Cancel) -> Result<(), EvolveError> {
        self.stream(count, cancel, |found, _| {
            puzzles.extend_from_slice(found);
            Ok(())
        })
    }

    /// Fails where [`evolve`](Self::evolve) would refuse this count.
    pub(crate) fn check(&self, count: u64) -> Result<(), EvolveError> {
        self.course.check(count)
    }

    /// The best that any climb has met so far.
    pub(crate) fn best(&self) -> Option<Best> {
        self.course.best()
    }

    /// Hands `count` puzzles to `take`, in order and as soon as their place is certain. It is called from any
    /// thread, one at a time, and also gets the best that any climb has met. It is called often, mostly with no puzzle.
    pub(crate) fn stream<E: From<EvolveError> + Send>(
        &self,
        count: u64,
        cancel: &Cancel,
        mut take: impl FnMut(&[Evolved], Option<Best>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.check(count)?;
        let queue = Queue::new(self.course.harvest(count), |found: &[Evolved]| take(found, self.best()));
        (0..rayon::current_num_threads()).into_par_iter().with_max_len(1).for_each(|_| {
            let mut climber = Climber::new(self.backend);
            queue.serve(cancel, |number, report| {
                climber.climb(&self.course, self.course.route(number, count), cancel, report)
            });
        });
        queue.finish()
    }
}
