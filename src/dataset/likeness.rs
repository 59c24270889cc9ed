//! When two boards count as the same, and the fingerprints that say so.

use super::fingerprints::Fingerprint;
use crate::board::{Board, Minlex};
use crate::cancel::{Cancel, Cancelled};
use crate::general::GeneralEngine;
use crate::rate::{RateError, UniqueSolver};
use crate::rules::{Grids, Wanted};
use crate::simd::Backend;

/// What stands for a puzzle when it is compared with another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Compared {
    Puzzle,
    /// A puzzle without exactly one solution has no fingerprint.
    Solution,
    /// A puzzle without exactly one solution stands for itself.
    SolutionIfUnique,
}

/// One thread's working memory for taking the fingerprints of batches.
pub(crate) struct Fingerprinter {
    /// `None` where only the same cells count as the same, and no other disguise.
    minlex: Option<Minlex>,
    classic: UniqueSolver,
    general: GeneralEngine,
}

impl Fingerprinter {
    /// Unless it is `exact`, it takes only classic 9×9.
    pub(crate) fn new(exact: bool, backend: Backend) -> Self {
        let minlex = (!exact).then(|| Minlex::new(backend));
        Self { minlex, classic: UniqueSolver::new(backend), general: GeneralEngine::new(backend) }
    }

    /// The fingerprint of each puzzle. Only [`Compared::Solution`] gives errors.
    pub(super) fn fingerprints(
        &mut self,
        compared: Compared,
        puzzles: Grids<'_>,
        cancel: &Cancel,
    ) -> Result<Vec<Result<Fingerprint, RateError>>, Cancelled> {
        let mut cells = Vec::new();
        let solutions: Vec<Result<&[u8], RateError>> = match puzzles.classic() {
            _ if compared == Compared::Puzzle => Vec::new(),
            Some(boards) => {
                let solutions = self.classic.solve(boards, cancel)?.iter();
                solutions.map(|solution| solution.as_ref().map(|it| &it.0[..]).map_err(|&why| why)).collect()
            }
            None => {
                let mut counts = vec![0; puzzles.len()];
                cells.resize(puzzles.cells().len(), 0);
                self.general.solve(puzzles, Wanted::Only, &mut cells, &mut counts, cancel)?;
                let outcome = |(solution, count)| match count {
                    0 => Err(RateError::Unsolvable),
                    1 => Ok(solution),
                    _ => Err(RateError::Multiple),
                };
                cells.chunks(puzzles.side().pow(2)).zip(counts).map(outcome).collect()
            }
        };
        let mut fingerprints = Vec::with_capacity(puzzles.len());
        for index in 0..puzzles.len() {
            cancel.check()?;
            let board = match solutions.get(index) {
                Some(&solution) if solution.is_ok() || compared == Compared::Solution => solution,
                _ => Ok(puzzles.get(index)),
            };
            fingerprints.push(board.map(|board| match &mut self.minlex {
                Some(minlex) => Fingerprint::of(&minlex.of_any(Board::view(board))),
                None => Fingerprint::of_cells(board),
            }));
        }
        Ok(fingerprints)
    }

    /// The fingerprint of each puzzle's only solution or, if it has none or several, or if `by_puzzle`, its own.
    pub(super) fn of_every_puzzle(
        &mut self,
        by_puzzle: bool,
        puzzles: Grids<'_>,
        cancel: &Cancel,
    ) -> Result<Vec<Fingerprint>, Cancelled> {
        let compared = if by_puzzle { Compared::Puzzle } else { Compared::SolutionIfUnique };
        Ok(self.fingerprints(compared, puzzles, cancel)?.into_iter().flatten().collect())
    }
}
