//! One board's candidates in nine vectors.
//!
//! Vector `[r][c]` holds the cell in row `r` and column `c` of every box: a word for each band, and in that word a
//! field of ten bits for each stack.
//!
//! ```text
//!   bit        29  28 .. 20   19  18 .. 10    9   8 .. 0
//!   word b    | 0 | stack 2  | 0 | stack 1  | 0 | stack 0 |     bit d of a field: may digit d + 1 stand there?
//! ```
//!
//! So the three cells of a triad lie at the same place in three vectors, and one OR gives nine triads for all digits.
//! The tenth bit of a field catches carries. The fourth word repeats the first, so that it never needs masking.

use crate::board::Board;
use crate::simd::{Quad, Quads};

pub(super) const FIELD_BITS: usize = 10;
const LOWEST_BITS: u32 = 1 | 1 << 10 | 1 << 20;
const NINE_DIGITS: u32 = 0x1ff;

/// In every field: 1, all nine digits, and the tenth bit.
pub(super) const ONES: Quad = Quad::splat(LOWEST_BITS);
pub(super) const DIGITS: Quad = Quad::splat(LOWEST_BITS * NINE_DIGITS);
pub(super) const CARRIES: Quad = Quad::splat(LOWEST_BITS << 9);

/// A field for each cell.
pub(super) type Cells<V = Quad> = [[V; 3]; 3];

/// 1 in the fields that are not zero.
#[inline(always)]
pub(super) fn nonzero<V: Quads>(fields: V) -> V {
    (fields + DIGITS.into()).right::<9>() & ONES.into()
}

/// A mask of all nine digits in the fields of `flags` that are 0, and of none in those that are 1.
#[inline(always)]
pub(super) fn digits_unless<V: Quads>(flags: V) -> V {
    flags + DIGITS.into()
}

/// The fields without their lowest digits. Empty ones stay empty.
#[inline(always)]
pub(super) fn without_lowest<V: Quads>(fields: V) -> V {
    fields & (fields + DIGITS.into())
}

/// What the next stack holds, and the one after it, going round. The top two bits of each word are left dirty.
#[inline(always)]
pub(super) fn other_stacks<V: Quads>(fields: V) -> [V; 2] {
    [fields.right::<10>() | fields.left::<20>(), fields.right::<20>() | fields.left::<10>()]
}

/// What the next band holds, and the one after it, going round.
#[inline(always)]
pub(super) fn other_bands<V: Quads>(fields: V) -> [V; 2] {
    fields.rotations_of_three()
}

/// The digits that each cell may still have. A cell with one left is settled; the others are open.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidates(pub(super) Cells);

impl Candidates {
    /// The givens, and all nine digits in every blank.
    #[inline(always)]
    pub(super) fn of(puzzle: &Board) -> Self {
        // There is one more, since a row's last three are loaded as four.
        let mut fields = [0; 82];
        for cell in 0..81 {
            fields[cell] = if puzzle.0[cell] == 0 { NINE_DIGITS } else { 1 << (puzzle.0[cell] % 16) >> 1 };
        }
        let mut cells = [[Quad::ZERO; 3]; 3];
        for r in 0..3 {
            // Word `c` of a band's row has column `c` of each stack.
            let mut rows = [Quad::ZERO; 3];
            for band in 0..3 {
                let row = &fields[27 * band + 9 * r..][..10];
                let triad = |at: usize| Quad([row[at], row[at + 1], row[at + 2], row[at + 3]]);
                rows[band] = triad(0) | triad(3).left::<10>() | triad(6).left::<20>();
            }
            for c in 0..3 {
                cells[r][c] = Quad([rows[0].0[c], rows[1].0[c], rows[2].0[c], rows[0].0[c]]);
            }
        }
        Self(cells)
    }

    /// The settled cells, with the open ones blank.
    #[inline(always)]
    pub(super) fn board(&self) -> Board {
        static DIGIT_OF: [u8; 1 << FIELD_BITS] = {
            let (mut digits, mut digit) = ([0; 1 << FIELD_BITS], 1);
            while digit <= 9 {
                digits[1 << (digit - 1)] = digit;
                digit += 1;
            }
            digits
        };
        let mut board = Board::EMPTY;
        for band in 0..3 {
            for r in 0..3 {
                for c in 0..3 {
                    for stack in 0..3 {
                        let field = (self.0[r][c].0[band] >> (FIELD_BITS * stack)) as usize % DIGIT_OF.len();
                        board.0[27 * band + 9 * r + 3 * stack + c] = DIGIT_OF[field];
                    }
                }
            }
        }
        board
    }
}
