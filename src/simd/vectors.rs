//! The vector words: a thin wrapper for each instruction set.
//!
//! They are named only by `Backend::with_word`, and a `Backend` exists only once its features were detected.
//! That is the safety argument for every intrinsic here.

use super::{Features, Word};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

macro_rules! operator {
    ($word:ident, $op:ident::$method:ident, $assign:ident::$assign_method:ident, $intrinsic:ident) => {
        impl $op for $word {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: the CPU has this word's features; see the top of the file.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }

        impl $assign for $word {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = $op::$method(*self, other);
            }
        }
    };
}

macro_rules! word {
    (
        $word:ident($vector:ty), features: $features:ident, quads: $quads:ty,
        and: $and:ident, or: $or:ident, xor: $xor:ident,
        splat: |$limb:ident| $splat:expr, shifts: |$x:ident, $bits:ident| ($left:expr, $right:expr),
        $(zips: [$(($low:ident, $high:ident)),+],)?
    ) => {
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        pub(super) struct $word($vector);

        operator!($word, BitAnd::bitand, BitAndAssign::bitand_assign, $and);
        operator!($word, BitOr::bitor, BitOrAssign::bitor_assign, $or);
        operator!($word, BitXor::bitxor, BitXorAssign::bitxor_assign, $xor);

        impl Not for $word {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::ONES
            }
        }

        impl Word for $word {
            // SAFETY: any bits are a valid integer vector.
            const ZERO: Self = unsafe { std::mem::zeroed() };
            // SAFETY: as for `ZERO`.
            const ONES: Self = unsafe { std::mem::transmute([!0u64; size_of::<$vector>() / 8]) };
            const LIMBS: usize = size_of::<Self>() / 8;
            const FEATURES: Features = Features::$features;
            type Quads = $quads;

            #[inline(always)]
            fn splat($limb: u64) -> Self {
                // SAFETY: the CPU has this word's features.
                Self(unsafe { $splat })
            }

            #[inline(always)]
            fn shift_left(self, $bits: u32) -> Self {
                let $x = self.0;
                // SAFETY: the CPU has this word's features.
                Self(unsafe { $left })
            }

            #[inline(always)]
            fn shift_right(self, $bits: u32) -> Self {
                let $x = self.0;
                // SAFETY: the CPU has this word's features.
                Self(unsafe { $right })
            }

            #[inline(always)]
            fn limbs(&self) -> &[u64] {
                // SAFETY: the vector is `LIMBS` plain integers, aligned at least as strictly as `u64`.
                unsafe { std::slice::from_raw_parts(std::ptr::from_ref(self).cast(), Self::LIMBS) }
            }

            #[inline(always)]
            fn limbs_mut(&mut self) -> &mut [u64] {
                // SAFETY: as for `limbs`, and any bits are a valid vector.
                unsafe { std::slice::from_raw_parts_mut(std::ptr::from_mut(self).cast(), Self::LIMBS) }
            }

            $(
                /// Four rounds of interleaving, of 8 to 64 bits, do it in under half the instructions of shifts.
                #[inline(always)]
                fn transpose_bytes(rows: [Self; 8]) -> [Self; 8] {
                    let mut x = rows;
                    $(
                        let before = x;
                        for i in 0..4 {
                            let (a, b) = (before[2 * i].0, before[2 * i + 1].0);
                            // SAFETY: the CPU has this word's features.
                            (x[i], x[i + 4]) = unsafe { (Self($low(a, b)), Self($high(a, b))) };
                        }
                    )+
                    [x[0], x[4], x[2], x[6], x[1], x[5], x[3], x[7]]
                }
            )?
        }
    };
}

#[cfg(target_arch = "aarch64")]
use std::arch::aarch64::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

#[cfg(target_arch = "x86_64")]
word! {
    Avx512(__m512i), features: Avx512, quads: super::quads::avx2::TwoQuads,
    and: _mm512_and_si512, or: _mm512_or_si512, xor: _mm512_xor_si512,
    splat: |limb| _mm512_set1_epi64(limb as i64),
    shifts: |x, bits| (
        _mm512_sll_epi64(x, _mm_cvtsi32_si128(bits as i32)),
        _mm512_srl_epi64(x, _mm_cvtsi32_si128(bits as i32))
    ),
    zips: [
        (_mm512_unpacklo_epi8, _mm512_unpackhi_epi8),
        (_mm512_unpacklo_epi16, _mm512_unpackhi_epi16),
        (_mm512_unpacklo_epi32, _mm512_unpackhi_epi32),
        (_mm512_unpacklo_epi64, _mm512_unpackhi_epi64)
    ],
}

#[cfg(target_arch = "x86_64")]
macro_rules! word_of_256_bits {
    ($word:ident, features: $features:ident) => {
        word! {
            $word(__m256i), features: $features, quads: super::quads::avx2::TwoQuads,
            and: _mm256_and_si256, or: _mm256_or_si256, xor: _mm256_xor_si256,
            splat: |limb| _mm256_set1_epi64x(limb as i64),
            shifts: |x, bits| (
                _mm256_sll_epi64(x, _mm_cvtsi32_si128(bits as i32)),
                _mm256_srl_epi64(x, _mm_cvtsi32_si128(bits as i32))
            ),
            zips: [
                (_mm256_unpacklo_epi8, _mm256_unpackhi_epi8),
                (_mm256_unpacklo_epi16, _mm256_unpackhi_epi16),
                (_mm256_unpacklo_epi32, _mm256_unpackhi_epi32),
                (_mm256_unpacklo_epi64, _mm256_unpackhi_epi64)
            ],
        }
    };
}

// The compiler fuses pairs of operations into AVX-512's three-input logic, and has twice the registers.
#[cfg(target_arch = "x86_64")]
word_of_256_bits!(Avx512Vl, features: Avx512);

#[cfg(target_arch = "x86_64")]
word_of_256_bits!(Avx2, features: Avx2);

#[cfg(target_arch = "x86_64")]
word! {
    Sse2(__m128i), features: Baseline, quads: super::Quad,
    and: _mm_and_si128, or: _mm_or_si128, xor: _mm_xor_si128,
    splat: |limb| _mm_set1_epi64x(limb as i64),
    shifts: |x, bits| (
        _mm_sll_epi64(x, _mm_cvtsi32_si128(bits as i32)),
        _mm_srl_epi64(x, _mm_cvtsi32_si128(bits as i32))
    ),
    zips: [
        (_mm_unpacklo_epi8, _mm_unpackhi_epi8),
        (_mm_unpacklo_epi16, _mm_unpackhi_epi16),
        (_mm_unpacklo_epi32, _mm_unpackhi_epi32),
        (_mm_unpacklo_epi64, _mm_unpackhi_epi64)
    ],
}

#[cfg(target_arch = "aarch64")]
word! {
    Neon(uint64x2_t), features: Baseline, quads: super::Quad,
    and: vandq_u64, or: vorrq_u64, xor: veorq_u64,
    splat: |limb| vdupq_n_u64(limb),
    shifts: |x, bits| (vshlq_u64(x, vdupq_n_s64(i64::from(bits))), vshlq_u64(x, vdupq_n_s64(-i64::from(bits)))),
}
