//! Where to guess. The score is that of the lanes, which `lanes/choose.rs` draws: a cell with at most three candidates
//! and many open peers.

use super::candidates::{
    CARRIES, Candidates, DIGITS, FIELD_BITS, ONES, nonzero, other_bands, other_stacks, without_lowest,
};
use crate::simd::Quad;

/// A cell, as the index of its vector and the mask of its field.
pub(super) struct Choice {
    pub(super) vector: usize,
    pub(super) field: Quad,
}

/// The mask of each box's field, by `4 * band + stack`.
static FIELDS: [Quad; 16] = {
    let (mut fields, mut word) = ([Quad::ZERO; 16], 0);
    while word < 4 {
        let mut stack = 0;
        while stack < 3 {
            fields[4 * (word % 3) + stack].0[word] = 0x1ff << (FIELD_BITS * stack);
            stack += 1;
        }
        word += 1;
    }
    fields
};

impl Candidates {
    /// The best open cell of a stuck board, in whose boxes `box_open` cells are open.
    #[inline(always)]
    pub(super) fn choose(&self, box_open: Quad) -> Choice {
        let (mut open, mut bonus) = (self.0, self.0);
        for r in 0..3 {
            for c in 0..3 {
                let second = without_lowest(self.0[r][c]);
                let third = without_lowest(second);
                open[r][c] = nonzero(second);
                let (is_pair, is_small) = (open[r][c] ^ nonzero(third), !(without_lowest(third) + DIGITS) & CARRIES);
                // 3 for a pair, and 32 for a small cell, which outweighs all else.
                bonus[r][c] = is_pair + is_pair + is_pair + is_small.right::<4>();
            }
        }
        // These fields may go below zero, and borrow from their neighbours. With 9 added, whole scores never do:
        // they run from 1 to 61, even in settled cells.
        let base = box_open + box_open + ONES.left::<3>() + ONES;
        let (mut row_parts, mut column_parts) = ([Quad::ZERO; 3], [Quad::ZERO; 3]);
        for i in 0..3 {
            let (row, column) = (open[i][0] + open[i][1] + open[i][2], open[0][i] + open[1][i] + open[2][i]);
            let ([right, left], [below, above]) = (other_stacks(row), other_bands(column));
            row_parts[i] = base + right + left + row - row.left::<2>();
            column_parts[i] = below + above + column - column.left::<2>();
        }

        // A key is a score above the index of its vector. The outer stacks' keys lie in separate halves of a word.
        let (mut outer, mut middle) = (Quad::ZERO, Quad::ZERO);
        for r in 0..3 {
            for c in 0..3 {
                let index = Quad::splat(ONES.0[0] * (3 * r + c) as u32);
                let keys = (row_parts[r] + column_parts[c] + bonus[r][c]).left::<4>() | index;
                let keys = keys & (open[r][c].left::<10>() - open[r][c]);
                outer = outer.max_of_halves(keys & Quad::splat(0x3ff0_03ff));
                middle = middle.max_of_halves(keys.right::<6>() & Quad::splat(0x3ff0));
            }
        }
        // Each stack's best key goes above the index of its box.
        let first = (outer & Quad::splat(0x3ff)).left::<4>();
        let best = first.max_of_halves(middle | Quad::splat(1)).max_of_halves(outer.right::<16>() | Quad::splat(2));
        let best = best | Quad([0, 4, 8, 0]);
        let [next, last] = other_bands(best);
        let winner = best.max_of_halves(next).max_of_halves(last).0[0] as usize;
        Choice { vector: (winner >> 4) % 16, field: FIELDS[winner % 16] }
    }
}
