//! Four 32-bit words as one value, for the raters and the one-puzzle search. Left to itself, the compiler vectorises
//! only parts of such code.
//!
//! Every x86-64 CPU has SSE2, so nothing here is chosen at run time.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(16))]
pub(crate) struct Quad(pub(crate) [u32; 4]);

/// Defines a function by SSE2 where that exists, and else by plain words. A test holds the two together.
macro_rules! either {
    ($(fn $name:ident $(<const $bits:ident>)? ($($quad:ident),+) -> $result:ty { $vector:expr, $words:expr })+) => {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        mod native {
            use super::Quad;
            use std::arch::x86_64::*;

            #[inline(always)]
            fn quad(vector: __m128i) -> Quad {
                // SAFETY: both types are 16 bytes, and any bits are a value of either.
                unsafe { std::mem::transmute(vector) }
            }

            $(#[inline(always)]
            pub(super) fn $name $(<const $bits: i32>)? ($($quad: Quad),+) -> $result {
                // SAFETY: the cast is as above, the intrinsics touch no memory, and the target has SSE2.
                unsafe {
                    $(let $quad = std::mem::transmute::<Quad, __m128i>($quad);)+
                    $vector
                }
            })+
        }

        #[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
        mod plain {
            use super::Quad;

            #[inline(always)]
            fn each(word: impl Fn(usize) -> u32) -> Quad {
                Quad([word(0), word(1), word(2), word(3)])
            }

            $(#[inline(always)]
            pub(super) fn $name $(<const $bits: i32>)? ($(Quad($quad): Quad),+) -> $result {
                $words
            })+
        }
    };
}

either! {
    fn and(a, b) -> Quad { quad(_mm_and_si128(a, b)), each(|i| a[i] & b[i]) }
    fn or(a, b) -> Quad { quad(_mm_or_si128(a, b)), each(|i| a[i] | b[i]) }
    fn xor(a, b) -> Quad { quad(_mm_xor_si128(a, b)), each(|i| a[i] ^ b[i]) }
    fn not(a) -> Quad { quad(_mm_xor_si128(a, _mm_set1_epi32(-1))), each(|i| !a[i]) }
    fn add(a, b) -> Quad { quad(_mm_add_epi32(a, b)), each(|i| a[i].wrapping_add(b[i])) }
    fn sub(a, b) -> Quad { quad(_mm_sub_epi32(a, b)), each(|i| a[i].wrapping_sub(b[i])) }
    fn left<const BITS>(a) -> Quad { quad(_mm_slli_epi32::<BITS>(a)), each(|i| a[i] << BITS) }
    fn right<const BITS>(a) -> Quad { quad(_mm_srli_epi32::<BITS>(a)), each(|i| a[i] >> BITS) }
    fn swap_halves(a) -> Quad { quad(_mm_shuffle_epi32::<0b01_00_11_10>(a)), each(|i| a[i ^ 2]) }
    fn swap_neighbours(a) -> Quad { quad(_mm_shuffle_epi32::<0b10_11_00_01>(a)), each(|i| a[i ^ 1]) }
    fn next_of_three(a) -> Quad { quad(_mm_shuffle_epi32::<0b01_00_10_01>(a)), each(|i| a[(i + 1) % 3]) }
    fn previous_of_three(a) -> Quad { quad(_mm_shuffle_epi32::<0b10_01_00_10>(a)), each(|i| a[(i + 2) % 3]) }
    fn max_of_halves(a, b) -> Quad {
        quad(_mm_max_epi16(a, b)),
        each(|i| {
            let half = |shift: u32| u32::from(((a[i] >> shift) as i16).max((b[i] >> shift) as i16) as u16) << shift;
            half(0) | half(16)
        })
    }
    fn is_zero(a) -> bool { _mm_movemask_epi8(_mm_cmpeq_epi32(a, _mm_setzero_si128())) == 0xffff, a == [0; 4] }
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
use plain as native;

impl Quad {
    pub(crate) const ZERO: Self = Self([0; 4]);

    /// `word` four times.
    #[inline(always)]
    pub(crate) const fn splat(word: u32) -> Self {
        Self([word; 4])
    }

    /// The first three words rotated by one place and by two. In both, the fourth word repeats the first.
    #[inline(always)]
    pub(crate) fn rotations_of_three(self) -> [Self; 2] {
        [native::next_of_three(self), native::previous_of_three(self)]
    }

    /// The greater of each pair of signed 16-bit halves.
    #[inline(always)]
    pub(crate) fn max_of_halves(self, other: Self) -> Self {
        native::max_of_halves(self, other)
    }

    #[inline(always)]
    pub(crate) fn is_zero(self) -> bool {
        native::is_zero(self)
    }

    /// Shifts each word left.
    #[inline(always)]
    pub(crate) fn left<const BITS: i32>(self) -> Self {
        native::left::<BITS>(self)
    }

    #[inline(always)]
    pub(crate) fn right<const BITS: i32>(self) -> Self {
        native::right::<BITS>(self)
    }

    /// The OR of the four words, in each.
    #[inline(always)]
    pub(crate) fn or_across(self) -> Self {
        let halves = self | native::swap_halves(self);
        halves | native::swap_neighbours(halves)
    }

    /// Bit `bit` of the 128 alone.
    #[inline(always)]
    pub(crate) fn bit(bit: usize) -> Self {
        static BITS: [Quad; 128] = {
            let (mut bits, mut bit) = ([Quad::ZERO; 128], 0);
            while bit < 128 {
                bits[bit].0[bit / 32] = 1 << (bit % 32);
                bit += 1;
            }
            bits
        };
        BITS[bit]
    }

    /// Calls `visit` with the number of each set bit.
    #[inline(always)]
    pub(crate) fn for_each_bit(self, mut visit: impl FnMut(usize)) {
        let mut bits = self.0.iter().rev().fold(0, |bits, &word| bits << 32 | u128::from(word));
        while bits != 0 {
            visit(bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $function:ident),+) => {$(
        impl $operator for Quad {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                native::$function(self, other)
            }
        }
    )+};
}

operators!(BitAnd bitand and, BitOr bitor or, BitXor bitxor xor, Add add add, Sub sub sub);

impl Not for Quad {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        native::not(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn vectors_and_plain_words_agree() {
        macro_rules! results {
            ($module:ident, $a:expr, $b:expr) => {{
                use $module::*;
                let binary = [and, or, xor, add, sub, max_of_halves].map(|function| function($a, $b));
                let unary =
                    [not, left::<9>, right::<18>, swap_halves, swap_neighbours, next_of_three, previous_of_three]
                        .map(|function| function($a));
                (binary, unary, is_zero($a))
            }};
        }
        let mut random = Random::keyed(&[1]);
        let mut quad = || Quad([(); 4].map(|()| (random.next_u64() * random.below(2) as u64) as u32));
        for _ in 0..1000 {
            let (a, b) = (quad(), quad());
            assert_eq!(results!(native, a, b), results!(plain, a, b));
        }
    }
}
