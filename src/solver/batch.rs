//! What goes into the lanes, and what comes out.

use crate::board::{Board, Marks};

/// What to find out about each puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Solve,
    /// Solve it, and search on to prove the solution unique. Where that fails, the count is [`UNDECIDED`].
    SolveIfUnique,
    Count {
        limit: u64,
    },
}

/// Under [`Goal::SolveIfUnique`], the count of a puzzle that has several solutions, or that the lanes gave up on. Its
/// board means nothing.
pub(super) const UNDECIDED: u64 = 2;

impl Goal {
    /// Whether solutions take the places of their puzzles.
    pub(crate) fn overwrites(self) -> bool {
        !matches!(self, Self::Count { .. })
    }
}

/// Puzzles in, results out, in buffers that can be used again.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    /// Puzzles on the way in. [`Goal::Solve`] solves them in place, which halves the memory that a batch passes through
    /// the cache: on the way out, a board is the solution if its count is 1, and still the puzzle if that is 0. Read it
    /// with [`Batch::solution`]. [`Goal::Count`] leaves the puzzles as they are.
    pub(crate) boards: Vec<Board>,
    /// Where the puzzles are pencil marks, those of each board. Else none.
    pub(crate) marks: Vec<Marks>,
    /// On the way out, the solutions found for each puzzle: at most 1 under [`Goal::Solve`], else at most the limit.
    pub(crate) counts: Vec<u64>,
}

impl Batch {
    /// After solving, the solution that took the place of puzzle `index`, if it has one.
    #[inline]
    pub(crate) fn solution(&self, index: usize) -> Option<&Board> {
        (self.counts[index] == 1).then(|| &self.boards[index])
    }
}
