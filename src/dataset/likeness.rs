//! When two boards count as the same, and the fingerprints that say so.

use super::fingerprints::Fingerprint;
use crate::board::{Board, Minlex};
use crate::cancel::{Cancel, Cancelled};
use crate::rate::{RateError, UniqueSolver, unique_solution};
use crate::simd::Backend;

/// When two boards count as the same.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Likeness {
    /// Only the same cells do, and no other disguise.
    pub(crate) exact: bool,
    /// The puzzles' solutions are compared. A puzzle without exactly one has no fingerprint. As it can't be shown to be
    /// new, it must be dropped, and the user told.
    pub(crate) by_solution: bool,
}

impl Likeness {
    pub(crate) fn fingerprint(self, board: &Board, minlex: &mut Minlex) -> Result<Fingerprint, RateError> {
        let compared = if self.by_solution { &unique_solution(board)? } else { board };
        Ok(self.fingerprint_of_compared(compared, minlex))
    }

    fn fingerprint_of_compared(self, board: &Board, minlex: &mut Minlex) -> Fingerprint {
        if self.exact { Fingerprint::of(board) } else { Fingerprint::of(&minlex.of_any(board)) }
    }
}

/// One thread's working memory for taking the fingerprints of batches.
pub(crate) struct Fingerprinter {
    likeness: Likeness,
    minlex: Minlex,
    solver: UniqueSolver,
}

impl Fingerprinter {
    pub(crate) fn new(likeness: Likeness, backend: Backend) -> Self {
        Self { likeness, minlex: Minlex::new(backend), solver: UniqueSolver::new(backend) }
    }

    /// The fingerprint of each board. Only a comparison [by solution](Likeness::by_solution) gives errors.
    pub(crate) fn fingerprints(
        &mut self,
        boards: &[Board],
        fingerprints: &mut [Result<Fingerprint, RateError>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        assert_eq!(boards.len(), fingerprints.len(), "there must be room for one result for each board");
        let Self { likeness, minlex, solver } = self;
        let solutions = likeness.by_solution.then(|| solver.solve(boards, cancel)).transpose()?;
        for (index, (board, fingerprint)) in boards.iter().zip(fingerprints).enumerate() {
            cancel.check()?;
            let compared = solutions.map_or(Ok(board), |solutions| solutions[index].as_ref().map_err(|&why| why));
            *fingerprint = compared.map(|compared| likeness.fingerprint_of_compared(compared, minlex));
        }
        Ok(())
    }
}
