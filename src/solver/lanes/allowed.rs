//! Pencil marks in the lanes. A start and a backtrack open cells anew, so each must look at the
//! marks again.

use super::state::Lanes;
use crate::board::Marks;
use crate::simd::{Word, transpose_bits, transpose_squares};

/// The masks of this many cells fit a limb.
const CELLS: usize = 7;
const BLOCKS: usize = 81usize.div_ceil(CELLS);

/// The digits that each lane's marks allow.
pub(crate) struct Allowed<W> {
    /// Marks on their way in: lane `l` has row `l % 64` of each block.
    slots: [[[W; 8]; 8]; BLOCKS],
    /// The same, transposed: nine words for each cell, and some spare ones.
    digits: [[W; 9]; CELLS * BLOCKS],
}

impl<W: Word> Allowed<W> {
    pub(crate) fn new() -> Box<Self> {
        Box::new(Self { slots: [[[W::ZERO; 8]; 8]; BLOCKS], digits: [[W::ZERO; 9]; CELLS * BLOCKS] })
    }

    /// The lanes that allow the digit `d + 1` in `cell`.
    #[inline(always)]
    pub(super) fn lanes(&self, cell: usize, d: usize) -> W {
        self.digits[cell][d]
    }

    /// Gives a lane the marks for its next [`Allowed::take_in`].
    #[inline(always)]
    pub(crate) fn put(&mut self, lane: usize, marks: &Marks) {
        for (block, masks) in self.slots.iter_mut().zip(marks.0.chunks(CELLS)) {
            let packed = masks.iter().rev().fold(0, |packed, &mask| packed << 9 | u64::from(mask));
            block.as_flattened_mut()[lane % 64].limbs_mut()[lane / 64] = packed;
        }
    }

    #[inline(always)]
    pub(crate) fn take_in(&mut self, fresh: W) {
        for block in 0..BLOCKS {
            transpose_squares(&mut self.slots[block]);
            for n in 0..8 {
                let bits = transpose_bits(self.slots[block][n]);
                for b in 0..8.min(9 * CELLS - 8 * n) {
                    let digit = &mut self.digits.as_flattened_mut()[9 * CELLS * block + 8 * n + b];
                    *digit = fresh.pick(bits[b], *digit);
                }
            }
        }
    }
}

impl<W: Word> Lanes<W> {
    #[inline(always)]
    pub(super) fn apply_marks(&mut self, allowed: &Allowed<W>) {
        for i in 0..81 {
            for d in 0..9 {
                self.candidates[d].as_flattened_mut()[i] &= allowed.lanes(i, d);
            }
        }
    }
}
