//! What every part of the kernel is written with.

use crate::simd::Word;

pub(super) type Grid<T> = [[T; 9]; 9];

/// Sum and carry.
#[inline(always)]
pub(super) fn add3<W: Word>(a: W, b: W, c: W) -> [W; 2] {
    [a ^ b ^ c, a & b | c & (a ^ b)]
}
