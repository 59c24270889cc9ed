//! The way into and out of the lanes: boards packed four bits to a cell, then transposed.
//!
//! ```text
//!   a board's cells   0..16    16..32   32..48   48..64   64..80   80
//!   lane l's place    row l % 64 of each of five blocks            a byte of row l % 8 of the tail
//! ```
//!
//! Byte `n` of a row holds its block's cells `n` and `n + 8`. Transposed, rows `8 * n..` are their bits, lane by lane.

use super::state::Lanes;
use crate::board::Board;
use crate::simd::{Word, transpose_bits, transpose_squares};

const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

const MAX_LIMBS: usize = 8;

/// A board for each lane, on its way in or out.
pub(super) struct Slots<W> {
    blocks: [[[W; 8]; 8]; 5],
    /// Eight rows of limbs. As bytes, so that a lane's is written without reading its neighbours'.
    tail: [[[u8; 8]; MAX_LIMBS]; 8],
}

impl<W: Word> Slots<W> {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self { blocks: [[[W::ZERO; 8]; 8]; 5], tail: [[[0; 8]; MAX_LIMBS]; 8] })
    }

    #[inline(always)]
    pub(super) fn put(&mut self, lane: usize, board: &Board) {
        let eights = board.0.as_chunks::<8>().0;
        for block in 0..5 {
            self.blocks[block].as_flattened_mut()[lane % 64].limbs_mut()[lane / 64] =
                u64::from_le_bytes(eights[2 * block]) | (u64::from_le_bytes(eights[2 * block + 1]) << 4);
        }
        self.tail[lane % 8].as_flattened_mut()[lane / 8] = board.0[80];
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: usize, board: &mut Board) {
        let eights = board.0.as_chunks_mut::<8>().0;
        for block in 0..5 {
            let packed = self.blocks[block].as_flattened()[lane % 64].limbs()[lane / 64];
            eights[2 * block] = (packed & LOW_NIBBLES).to_le_bytes();
            eights[2 * block + 1] = ((packed >> 4) & LOW_NIBBLES).to_le_bytes();
        }
        board.0[80] = self.tail[lane % 8].as_flattened()[lane / 8];
    }

    /// Gives every lane the board whose cells have the bits that `cell` returns, once for each.
    #[inline(always)]
    pub(super) fn fill(&mut self, mut cell: impl FnMut(usize) -> [W; 4]) {
        for block in 0..5 {
            for n in 0..8 {
                let ([a, b, c, d], [e, f, g, h]) = (cell(16 * block + n), cell(16 * block + n + 8));
                self.blocks[block][n] = transpose_bits([a, b, c, d, e, f, g, h]);
            }
            transpose_squares(&mut self.blocks[block]);
        }
        let [a, b, c, d] = cell(80);
        let tail = transpose_bits([a, b, c, d, W::ZERO, W::ZERO, W::ZERO, W::ZERO]);
        for row in 0..8 {
            for limb in 0..W::LIMBS {
                self.tail[row][limb] = tail[row].limbs()[limb].to_le_bytes();
            }
        }
    }
}

/// The four bits of the one digit that each lane has.
#[inline(always)]
pub(super) fn bits_of<W: Word>(digits: [W; 9]) -> [W; 4] {
    let mut bits = [W::ZERO; 4];
    for d in 0..9 {
        for b in 0..4 {
            if ((d + 1) >> b) & 1 == 1 {
                bits[b] |= digits[d];
            }
        }
    }
    bits
}

impl<W: Word> Lanes<W> {
    /// Writes the boards of all lanes to `slots`. Only a solved lane's is meaningful.
    #[inline(always)]
    pub(super) fn unload(&mut self, slots: &mut Slots<W>) {
        slots.fill(
            #[inline(always)]
            |cell| self.digit_in(cell),
        );
    }

    /// Starts the lanes in `fresh` on their boards in `slots`.
    #[inline(always)]
    pub(super) fn load(&mut self, slots: &mut Slots<W>, fresh: W) {
        for block in 0..5 {
            transpose_squares(&mut slots.blocks[block]);
            for n in 0..8 {
                let bits = transpose_bits(slots.blocks[block][n]);
                self.start_cell(16 * block + n, bits.as_chunks().0[0], fresh);
                self.start_cell(16 * block + n + 8, bits.as_chunks().0[1], fresh);
            }
        }
        let mut tail = [W::ZERO; 8];
        for row in 0..8 {
            for limb in 0..W::LIMBS {
                tail[row].limbs_mut()[limb] = u64::from_le_bytes(slots.tail[row][limb]);
            }
        }
        self.start_cell(80, transpose_bits(tail).as_chunks().0[0], fresh);
    }

    /// The four bits of a settled cell's digit.
    #[inline(always)]
    pub(super) fn digit_in(&self, cell: usize) -> [W; 4] {
        let mut digits = [W::ZERO; 9];
        for d in 0..9 {
            digits[d] = self.candidates[d].as_flattened()[cell];
        }
        bits_of(digits)
    }

    #[inline(always)]
    fn start_cell(&mut self, cell: usize, [a, b, c, d]: [W; 4], fresh: W) {
        let given = fresh & (a | b | c | d);
        // Where a given's low and high two bits are not the index.
        let not_low = [given & (a | b), given & (b | !a), given & (a | !b), given & !(a & b)];
        let not_high = [given & (c | d), given & !c, given & !d];
        for digit in 1..10 {
            let x = &mut self.candidates[digit - 1].as_flattened_mut()[cell];
            *x = (*x | fresh) & !(not_low[digit % 4] | not_high[digit / 4]);
        }
        let settled = &mut self.settled.as_flattened_mut()[cell];
        *settled = *settled & !fresh | given;
    }
}
