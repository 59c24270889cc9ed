//! The digits that a puzzle's givens allow in each cell.

use crate::rules::{Grids, Rules};
use rayon::prelude::*;

/// Puzzles that a thread takes at a time.
const PIECE: usize = 512;

impl Grids<'_> {
    /// Says of each digit in each cell of each puzzle, in that order, whether the givens allow it. A given allows only
    /// itself. It runs on the current rayon pool, and panics unless `allowed` has room for exactly that.
    ///
    /// ```
    /// use sudoku_batch::{Grids, Rules};
    ///
    /// let (mut puzzle, mut allowed) = ([0; 16], [false; 64]);
    /// puzzle[0] = 3;
    /// Grids::new(&Rules::classic(4)?, &puzzle)?.candidates_into(&mut allowed);
    /// assert_eq!(allowed[..8], [false, false, true, false, true, true, false, true]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn candidates_into(&self, allowed: &mut [bool]) {
        let side = self.side();
        assert_eq!(allowed.len(), self.cells().len() * side, "there must be room for each digit in each cell");
        allowed.par_chunks_mut(PIECE * side.pow(3)).enumerate().for_each(|(piece, allowed)| {
            let mut groups = Groups::of(self.rules(piece * PIECE));
            for (index, allowed) in (piece * PIECE..).zip(allowed.chunks_mut(side.pow(3))) {
                if groups.rules != self.rules(index) {
                    groups = Groups::of(self.rules(index));
                }
                groups.allow(self.get(index), allowed);
            }
        });
    }
}

/// The groups of cells that must all differ: houses, and pairs.
struct Groups<'a> {
    rules: &'a Rules,
    groups: Vec<Vec<usize>>,
    /// For each cell, bit `d` is set if it sees the digit `d`.
    seen: Vec<u32>,
}

impl<'a> Groups<'a> {
    fn of(rules: &'a Rules) -> Self {
        let pairs = rules.pairs().into_iter().map(|(one, other)| vec![one, other]);
        Self { rules, groups: rules.houses().into_iter().chain(pairs).collect(), seen: vec![0; rules.cells()] }
    }

    fn allow(&mut self, puzzle: &[u8], allowed: &mut [bool]) {
        self.seen.fill(0);
        for group in &self.groups {
            let givens = group.iter().fold(0, |givens, &cell| givens | 1 << puzzle[cell]);
            group.iter().for_each(|&cell| self.seen[cell] |= givens);
        }
        for ((allowed, &seen), &given) in allowed.chunks_mut(self.rules.side()).zip(&self.seen).zip(puzzle) {
            let digits = if given == 0 { !seen } else { 1 << given };
            (1..).zip(allowed).for_each(|(digit, allowed)| *allowed = digits >> digit & 1 == 1);
        }
    }
}
