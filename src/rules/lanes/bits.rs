//! Numbers and boards with a bit in each of several words, lowest bit first.

use crate::simd::{Word, transpose_bits, transpose_squares};

/// A number from 0 to 255 in every lane.
pub(super) type Byte<W> = [W; 8];

#[inline(always)]
pub(super) fn any<W: Word>(words: &[W]) -> W {
    let mut any = W::ZERO;
    for &word in words {
        any |= word;
    }
    any
}

/// Adds one in `lanes`. Returns those that overflow.
#[inline(always)]
pub(super) fn increment<W: Word>(number: &mut [W], lanes: W) -> W {
    let mut carry = lanes;
    for bit in number {
        (*bit, carry) = (*bit ^ carry, *bit & carry);
    }
    carry
}

/// Subtracts one in `lanes`.
#[inline(always)]
pub(super) fn decrement<W: Word>(number: &mut [W], lanes: W) {
    let mut borrow = lanes;
    for bit in number {
        (*bit, borrow) = (*bit ^ borrow, !*bit & borrow);
    }
}

/// The lanes in which `a` is greater than `b`.
#[inline(always)]
pub(super) fn is_greater<W: Word, const BITS: usize>(a: &[W; BITS], b: &[W; BITS]) -> W {
    let mut greater = W::ZERO;
    for bit in 0..BITS {
        greater = (a[bit] ^ b[bit]).pick(a[bit], greater);
    }
    greater
}

/// The lanes in which `byte`, which is below 32, equals `value`.
#[inline(always)]
pub(super) fn equals<W: Word>(byte: &Byte<W>, value: usize) -> W {
    let mut equal = W::ONES;
    for bit in 0..5 {
        equal &= byte[bit] ^ spread::<W>(!value >> bit);
    }
    equal
}

/// Gives `lanes`, in which `byte` is 0, a `value` below 32.
#[inline(always)]
pub(super) fn set_value<W: Word>(byte: &mut Byte<W>, lanes: W, value: usize) {
    for bit in 0..5 {
        byte[bit] |= lanes & spread::<W>(value >> bit);
    }
}

/// Replaces `old` by `new` in `lanes`.
#[inline(always)]
pub(super) fn replace<W: Word>(old: &mut Byte<W>, lanes: W, new: &Byte<W>) {
    for bit in 0..8 {
        old[bit] = lanes.pick(new[bit], old[bit]);
    }
}

/// The lowest bit of `number` in every lane.
#[inline(always)]
fn spread<W: Word>(number: usize) -> W {
    W::splat((number as u64 & 1).wrapping_neg())
}

/// A byte for each cell of each lane, in one of two layouts. *By cell*, there is a [`Byte`] for each cell. *By lane*,
/// eight cells of one lane lie together in a limb.
pub(super) struct Boards<W>(Vec<[Byte<W>; 8]>);

impl<W: Word> Boards<W> {
    pub(super) fn new(cells: usize) -> Self {
        Self(vec![[[W::ZERO; 8]; 8]; cells.div_ceil(8)])
    }

    /// Changes from one layout to the other.
    pub(super) fn transpose(&mut self) {
        W::enter(
            self,
            #[inline(always)]
            |boards| {
                for square in &mut boards.0 {
                    transpose_squares(square);
                    for rows in square {
                        *rows = transpose_bits(*rows);
                    }
                }
            },
        );
    }

    #[inline(always)]
    pub(super) fn by_cell(&mut self) -> &mut [Byte<W>] {
        self.0.as_flattened_mut()
    }

    /// By lane: sets a lane's board.
    #[inline(always)]
    pub(super) fn write(&mut self, lane: usize, cells: &[u8]) {
        let (eights, rest) = cells.as_chunks();
        for (square, &eight) in self.0.iter_mut().zip(eights) {
            *limb(square, lane) = u64::from_le_bytes(eight);
        }
        if let Some(square) = self.0.get_mut(eights.len()) {
            // A square number leaves a remainder of 0, 1 or 4.
            *limb(square, lane) = rest.first_chunk().map_or(rest[0].into(), |&four| u32::from_le_bytes(four).into());
        }
    }

    /// By lane: gets a lane's board.
    #[inline(always)]
    pub(super) fn read(&mut self, lane: usize, cells: &mut [u8]) {
        let (eights, rest) = cells.as_chunks_mut();
        if let Some(square) = self.0.get_mut(eights.len()) {
            let last = *limb(square, lane);
            match rest.first_chunk_mut() {
                Some(four) => *four = (last as u32).to_le_bytes(),
                None => rest[0] = last as u8,
            }
        }
        for (square, eight) in self.0.iter_mut().zip(eights) {
            *eight = limb(square, lane).to_le_bytes();
        }
    }

    /// By cell: copies the board of each lane in `from` to one in `to`. There must be as many of each.
    #[inline(always)]
    pub(super) fn copy_lanes(&mut self, from: W, to: W) {
        self.transpose();
        for (from, to) in from.lanes().zip(to.lanes()) {
            for square in &mut self.0 {
                *limb(square, to) = *limb(square, from);
            }
        }
        self.transpose();
    }
}

#[inline(always)]
fn limb<W: Word>(square: &mut [Byte<W>; 8], lane: usize) -> &mut u64 {
    &mut square.as_flattened_mut()[lane % 64].limbs_mut()[lane / 64 % W::LIMBS]
}
