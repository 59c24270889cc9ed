//! Machine words that hold one puzzle in every bit.

use super::{Features, Quad, Quads, define_entry};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

/// A row of lanes, made of 64-bit limbs: lane `l` is bit `l % 64` of limb `l / 64`.
///
/// Code that uses a word must inline, all of it, into a closure passed to [`Word::enter`]. Anything left
/// outside still works, but calls a function for every instruction. So it is `#[inline(always)]`, and uses
/// plain `for` loops rather than closures passed to `std`.
pub(crate) trait Word:
    Copy
    + Send
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
{
    const ZERO: Self;
    const ONES: Self;
    const LIMBS: usize;
    const LANES: usize = 64 * Self::LIMBS;
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "other CPUs have only their baseline"))]
    const FEATURES: Features;
    /// As many quads as its features can take at once.
    type Quads: Quads;

    /// `limb` in every limb.
    fn splat(limb: u64) -> Self;
    /// Shifts each limb on its own.
    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;
    fn limbs(&self) -> &[u64];
    fn limbs_mut(&mut self) -> &mut [u64];

    /// In every limb at once, swaps byte `j` of row `i` with byte `i` of row `j`.
    #[inline(always)]
    fn transpose_bytes(rows: [Self; 8]) -> [Self; 8] {
        swap_blocks::<Self, 3>(rows)
    }

    /// Runs `work` in a function of its own, compiled with this word's CPU features. For a method, the macro
    /// [`enter`](super::enter) does the same under the method's name.
    #[inline(always)]
    fn enter<S, R>(state: &mut S, work: impl FnOnce(&mut S) -> R) -> R {
        define_entry!(with_features);
        with_features::<Self, S, R>(state, work)
    }

    #[inline(always)]
    fn any(self) -> bool {
        let mut all = 0;
        for limb in self.limbs() {
            all |= limb;
        }
        all != 0
    }

    #[inline(always)]
    fn count(self) -> usize {
        let mut count = 0;
        for limb in self.limbs() {
            count += limb.count_ones() as usize;
        }
        count
    }

    /// `yes` in the lanes of `self`, `no` in the others.
    #[inline(always)]
    fn pick(self, yes: Self, no: Self) -> Self {
        no ^ (self & (yes ^ no))
    }

    #[inline(always)]
    fn set(&mut self, lane: usize) {
        self.limbs_mut()[lane / 64] |= 1 << (lane % 64);
    }

    #[inline(always)]
    fn clear(&mut self, lane: usize) {
        self.limbs_mut()[lane / 64] &= !(1 << (lane % 64));
    }

    #[inline(always)]
    fn has(&self, lane: usize) -> bool {
        (self.limbs()[lane / 64] >> (lane % 64)) & 1 == 1
    }

    /// The lowest `count` of the lanes that are set, or all if there are fewer.
    #[inline(always)]
    fn lowest(self, count: usize) -> Self {
        if count >= self.count() {
            return self;
        }
        let mut lowest = Self::ZERO;
        for (_, lane) in (0..count).zip(self.lanes()) {
            lowest.set(lane);
        }
        lowest
    }

    /// The lanes that are set, lowest first.
    #[inline(always)]
    fn lanes(self) -> SetLanes<Self> {
        SetLanes { word: self, limb: 0, bits: self.limbs()[0] }
    }
}

pub(crate) struct SetLanes<W> {
    word: W,
    limb: usize,
    bits: u64,
}

impl<W: Word> Iterator for SetLanes<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            self.limb += 1;
            self.bits = *self.word.limbs().get(self.limb)?;
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some((64 * self.limb + bit) % W::LANES)
    }
}

/// The portable word. Arrays of `u64` are no faster.
impl Word for u64 {
    const ZERO: Self = 0;
    const ONES: Self = !0;
    const LIMBS: usize = 1;
    const FEATURES: Features = Features::Baseline;
    type Quads = Quad;

    #[inline(always)]
    fn splat(limb: u64) -> Self {
        limb
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        self << bits
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        self >> bits
    }

    #[inline(always)]
    fn limbs(&self) -> &[u64] {
        std::slice::from_ref(self)
    }

    #[inline(always)]
    fn limbs_mut(&mut self) -> &mut [u64] {
        std::slice::from_mut(self)
    }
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
