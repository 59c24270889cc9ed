//! Where to guess. The score is that of the lanes, which `lanes/choose.rs` draws: a cell with at most three candidates
//! and many open peers.

use super::candidates::{
    CARRIES, Candidates, Cells, DIGITS, FIELD_BITS, ONES, nonzero, other_bands, other_stacks, without_lowest,
};
use crate::simd::{Quad, Quads};

/// Room for branches, made at the first guess. Few searches need more.
pub(super) const USUAL_BRANCHES: usize = 24;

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

/// The best open cell of each stuck board, in whose boxes `box_open` cells are open, as a key for [`branch`].
#[inline(always)]
pub(super) fn choose<V: Quads>(x: &Cells<V>, box_open: V) -> V {
    let (mut open, mut bonus) = (*x, *x);
    for r in 0..3 {
        for c in 0..3 {
            let second = without_lowest(x[r][c]);
            let third = without_lowest(second);
            open[r][c] = nonzero(second);
            let (is_pair, is_small) =
                (open[r][c] ^ nonzero(third), !(without_lowest(third) + V::from(DIGITS)) & V::from(CARRIES));
            // 3 for a pair, and 32 for a small cell, which outweighs all else.
            bonus[r][c] = is_pair + is_pair + is_pair + is_small.right::<4>();
        }
    }
    // These fields may go below zero, and borrow from their neighbours. With 9 added, whole scores never do:
    // they run from 1 to 61, even in settled cells.
    let base = box_open + box_open + V::from(ONES).left::<3>() + V::from(ONES);
    let (mut row_parts, mut column_parts) = ([splat::<V>(0); 3], [splat::<V>(0); 3]);
    for i in 0..3 {
        let (row, column) = (open[i][0] + open[i][1] + open[i][2], open[0][i] + open[1][i] + open[2][i]);
        let ([right, left], [below, above]) = (other_stacks(row), other_bands(column));
        row_parts[i] = base + right + left + row - row.left::<2>();
        column_parts[i] = below + above + column - column.left::<2>();
    }

    // A key is a score above the index of its vector. The outer stacks' keys lie in separate halves of a word.
    let (mut outer, mut middle) = (splat::<V>(0), splat::<V>(0));
    for r in 0..3 {
        for c in 0..3 {
            let index = splat::<V>(ONES.0[0] * (3 * r + c) as u32);
            let keys = (row_parts[r] + column_parts[c] + bonus[r][c]).left::<4>() | index;
            let keys = keys & (open[r][c].left::<10>() - open[r][c]);
            outer = outer.max_of_halves(keys & splat::<V>(0x3ff0_03ff));
            middle = middle.max_of_halves(keys.right::<6>() & splat::<V>(0x3ff0));
        }
    }
    // Each stack's best key goes above the index of its box.
    let first = (outer & splat::<V>(0x3ff)).left::<4>();
    let best = first.max_of_halves(middle | splat::<V>(1)).max_of_halves(outer.right::<16>() | splat::<V>(2));
    let best = best | V::from(Quad([0, 4, 8, 0]));
    let [next, last] = other_bands(best);
    best.max_of_halves(next).max_of_halves(last)
}

#[inline(always)]
fn splat<V: Quads>(word: u32) -> V {
    Quad::splat(word).into()
}

/// Settles the chosen cell of `branches[index]` with its lowest digit, and adds a branch for each of its others.
#[inline(always)]
pub(super) fn branch(branches: &mut Vec<Candidates>, mut index: usize, key: Quad) {
    let (vector, field) = ((key.0[0] as usize >> 4) % 16, FIELDS[key.0[0] as usize % 16]);
    let board = branches[index];
    let cells = board.0.as_flattened()[vector];
    let (others, mut digits) = (cells & !field, cells & field);
    loop {
        let lowest = digits & (Quad::ZERO - digits);
        digits = digits ^ lowest;
        branches[index].0.as_flattened_mut()[vector] = others | lowest;
        if digits.is_zero() {
            break;
        }
        index = branches.len();
        branches.push(board);
    }
}
