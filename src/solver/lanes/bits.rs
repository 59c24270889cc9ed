//! What every part of the kernel is written with.

use crate::simd::Word;

pub(super) type Grid<T> = [[T; 9]; 9];

/// Calls a method in a function of its own with the word's CPU features, which keeps its registers to itself.
macro_rules! enter {
    ($state:expr, $method:ident $(::<$flag:tt>)? ($($argument:ident),*)) => {
        W::enter($state, #[inline(always)] move |state| state.$method $(::<$flag>)? ($($argument),*))
    };
}
pub(crate) use enter;

/// Sum and carry.
#[inline(always)]
pub(super) fn add3<W: Word>(a: W, b: W, c: W) -> [W; 2] {
    [a ^ b ^ c, a & b | c & (a ^ b)]
}
