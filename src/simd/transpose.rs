//! The two halves of the 64×64 bit transpose that turns boards into lanes and back. Each works on eight rows at
//! a time, which fit in registers, and they can come in either order.

use super::Word;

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

/// Three rounds of swaps, of blocks `1 << FIRST` bits wide, then twice and four times that.
#[inline(always)]
pub(super) fn swap_blocks<W: Word, const FIRST: usize>(mut x: [W; 8]) -> [W; 8] {
    const LOW_HALVES: [u64; 6] = [
        0x5555_5555_5555_5555,
        0x3333_3333_3333_3333,
        0x0f0f_0f0f_0f0f_0f0f,
        0x00ff_00ff_00ff_00ff,
        0x0000_ffff_0000_ffff,
        0x0000_0000_ffff_ffff,
    ];
    for round in 0..3 {
        for i in 0..8 {
            if (i >> round) & 1 == 0 {
                let (j, width) = (i + (1 << round), 1 << (FIRST + round));
                let change = (x[i].shift_right(width) ^ x[j]) & W::splat(LOW_HALVES[FIRST + round]);
                x[j] ^= change;
                x[i] ^= change.shift_left(width);
            }
        }
    }
    x
}
