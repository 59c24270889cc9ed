//! A Parquet input's own rows, as an output keeps them.

use std::borrow::Cow;

use parquet::schema::types::SchemaDescriptor;

use super::boards::may_hold_boards;
use super::leaf::Leaf;
use super::read::Chunk;
use crate::Board;
use crate::formats::pick::Pick;
use crate::formats::text::Rewrite;

/// Every leaf of the input, and the rows of them that a batch has.
pub(in crate::formats) struct KeptRows<'a> {
    pub(super) schema: &'a SchemaDescriptor,
    pub(super) leaves: Cow<'a, [Leaf]>,
    /// For each row of the batch, its row in the leaves.
    pub(super) rows: Vec<usize>,
    /// Which leaves hold the puzzles and the solutions.
    puzzle: usize,
    solution: Option<usize>,
}

impl<'a> KeptRows<'a> {
    /// The chunk must have been parsed. `blank` is the one that the user chose, if any.
    pub(in crate::formats) fn new(chunk: &'a Chunk, picks: &[Pick<'_>], blank: Option<u8>) -> Self {
        let (schema, leaves, choice) = chunk.kept();
        let rows = picks.iter().map(|pick| pick.record).collect();
        let mut kept = Self { schema, leaves: leaves.into(), rows, puzzle: choice.puzzle, solution: choice.solution };
        let change = |pick: &Pick<'_>| pick.new.is_some_and(|new| new.transform.is_some() || blank.is_some());
        if picks.iter().any(change) {
            kept.leaves = leaves.iter().map(|leaf| leaf.pick(&kept.rows)).collect();
            kept.rows = (0..picks.len()).collect();
            for (row, pick) in picks.iter().enumerate().filter(|(_, pick)| change(pick)) {
                pick.new.into_iter().for_each(|new| kept.rewrite(row, new, blank));
            }
        }
        kept
    }

    /// Whether a leaf holds the puzzles or the solutions.
    pub(super) fn is_chosen(&self, leaf: usize) -> bool {
        leaf == self.puzzle || Some(leaf) == self.solution
    }

    /// Puts other boards in a readable row, or spells its own with another blank.
    fn rewrite(&mut self, row: usize, new: Rewrite<'_>, blank: Option<u8>) {
        let Ok(old_puzzle) = self.leaves[self.puzzle].board(row) else { return };
        for (number, leaf) in self.leaves.to_mut().iter_mut().enumerate() {
            let old = || may_hold_boards(&leaf.column).then(|| leaf.board(row).ok()).flatten();
            let board: Option<Board> = match new.solution {
                _ if number == self.puzzle => Some(*new.puzzle),
                Some(solution) if Some(number) == self.solution => old().map(|_| *solution),
                _ => old().and_then(|old| new.further(&old_puzzle, &old)),
            };
            if let Some(board) = board {
                leaf.replace_board(row, &board, blank);
            }
        }
    }
}
