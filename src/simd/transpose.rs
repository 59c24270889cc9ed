//! The 64×64 bit transpose that turns boards into lanes and back.

use super::Word;

/// In every limb at once, swaps bit `j` of row `i` with bit `i` of row `j`.
#[inline(always)]
pub(crate) fn transpose<W: Word>(rows: &mut [W; 64]) {
    // Six rounds of block swaps, three at a time, since eight rows fit in registers.
    for group in 0..8 {
        three_rounds::<W, 0>(rows, 8 * group);
    }
    for group in 0..8 {
        three_rounds::<W, 3>(rows, group);
    }
}

/// The same within every byte, for eight rows.
#[inline(always)]
pub(crate) fn transpose_bytewise<W: Word>(rows: &mut [W; 8]) {
    three_rounds::<W, 0>(rows, 0);
}

/// Swaps blocks of side `1 << ROUND`, then twice and four times that, among eight rows from `first`.
#[inline(always)]
fn three_rounds<W: Word, const ROUND: usize>(rows: &mut [W], first: usize) {
    const LOW_HALVES: [u64; 6] = [
        0x5555_5555_5555_5555,
        0x3333_3333_3333_3333,
        0x0f0f_0f0f_0f0f_0f0f,
        0x00ff_00ff_00ff_00ff,
        0x0000_ffff_0000_ffff,
        0x0000_0000_ffff_ffff,
    ];
    let mut x = [W::ZERO; 8];
    for i in 0..8 {
        x[i] = rows[first + (i << ROUND)];
    }
    for round in 0..3 {
        for i in 0..8 {
            if (i >> round) & 1 == 0 {
                let (j, side) = (i + (1 << round), 1 << (ROUND + round));
                let change = (x[i].shift_right(side) ^ x[j]) & W::splat(LOW_HALVES[ROUND + round]);
                x[j] ^= change;
                x[i] ^= change.shift_left(side);
            }
        }
    }
    for i in 0..8 {
        rows[first + (i << ROUND)] = x[i];
    }
}
