//! The way into and out of the lanes: boards packed four bits to a cell, then transposed.

use super::Lanes;
use crate::board::Board;
use crate::simd::{Word, transpose};

const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

pub(crate) struct Slots<W> {
    blocks: [[W; 64]; 6],
}

const fn nibble(i: usize) -> usize {
    2 * (i % 8) + i / 8 % 2
}

impl<W: Word> Slots<W> {
    pub(crate) fn new() -> Box<Self> {
        Box::new(Self { blocks: [[W::ZERO; 64]; 6] })
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, lane: usize, board: &Board) {
        let eights = board.0.as_chunks::<8>().0;
        for g in 0..5 {
            self.blocks[g][lane % 64].limbs_mut()[lane / 64] =
                u64::from_le_bytes(eights[2 * g]) | u64::from_le_bytes(eights[2 * g + 1]) << 4;
        }
        self.blocks[5][lane % 64].limbs_mut()[lane / 64] = u64::from(board.0[80]);
    }

    #[inline(always)]
    pub(crate) fn get(&self, lane: usize, board: &mut Board) {
        let eights = board.0.as_chunks_mut::<8>().0;
        for g in 0..5 {
            let packed = self.blocks[g][lane % 64].limbs()[lane / 64];
            eights[2 * g] = (packed & LOW_NIBBLES).to_le_bytes();
            eights[2 * g + 1] = (packed >> 4 & LOW_NIBBLES).to_le_bytes();
        }
        board.0[80] = self.blocks[5][lane % 64].limbs()[lane / 64] as u8 & 15;
    }
}

#[inline(always)]
fn decode<W: Word>([a, b, c, d]: [W; 4]) -> [W; 9] {
    [a & !b & !c & !d, !a & b & !c, a & b & !c, !a & !b & c, a & !b & c, !a & b & c, a & b & c, !a & d, a & d]
}

impl<W: Word> Lanes<W> {
    #[inline(always)]
    pub(crate) fn unload(&mut self, slots: &mut Slots<W>) {
        for i in 0..81 {
            let mut planes = [W::ZERO; 4];
            for d in 0..9 {
                for b in 0..4 {
                    if (d + 1) >> b & 1 == 1 {
                        planes[b] |= self.candidates[d].as_flattened()[i];
                    }
                }
            }
            slots.blocks[i / 16].as_chunks_mut().0[nibble(i)] = planes;
        }
        for block in &mut slots.blocks {
            transpose(block);
        }
    }

    #[inline(always)]
    pub(crate) fn load(&mut self, slots: &mut Slots<W>, fresh: W) {
        for block in &mut slots.blocks {
            transpose(block);
        }
        for r in 0..9 {
            for c in 0..9 {
                let p = slots.blocks[(9 * r + c) / 16].as_chunks().0[nibble(9 * r + c)];
                let (given, is) = (p[0] | p[1] | p[2] | p[3], decode(p));
                for d in 0..9 {
                    self.candidates[d][r][c] = fresh.pick(is[d] | !given, self.candidates[d][r][c]);
                }
                self.settled[r][c] = fresh.pick(given, self.settled[r][c]);
                self.trail.stamped[r][c] &= !fresh;
            }
        }
        self.trail.reset(fresh);
    }
}
