//! The two halves of the 64×64 bit transpose that turns boards into lanes and back. Each works on eight rows at
//! a time, which fit in registers, and they can come in either order.

use super::word::{Word, swap_blocks};

/// Transposes the 64 rows as 8×8 squares of bits, without looking inside a square.
#[inline(always)]
pub(crate) fn transpose_squares<W: Word>(rows: &mut [[W; 8]; 8]) {
    for line in 0..8 {
        let mut x = [W::ZERO; 8];
        for i in 0..8 {
            x[i] = rows[i][line];
        }
        x = W::transpose_bytes(x);
        for i in 0..8 {
            rows[i][line] = x[i];
        }
    }
}

/// Transposes inside each square: in every byte, swaps bit `j` of row `i` with bit `i` of row `j`.
#[inline(always)]
pub(crate) fn transpose_bits<W: Word>(rows: [W; 8]) -> [W; 8] {
    swap_blocks::<W, 0>(rows)
}
