//! One or two [`Quad`]s side by side, so that the one-puzzle search can infer on two boards for the price of one.

use super::Quad;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

/// The most quads in a value.
pub(crate) const MAX_QUADS: usize = 2;

/// Each operation works on every quad by itself. As with a [`Word`](super::Word), all code that uses it must inline.
pub(crate) trait Quads:
    Copy
    + From<Quad>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
{
    const COUNT: usize;

    /// Takes the first [`COUNT`](Self::COUNT).
    fn join(quads: [Quad; MAX_QUADS]) -> Self;
    fn quad(self, index: usize) -> Quad;
    /// Bit `i` is set if quad `i` is zero.
    fn zeros(self) -> u32;
    /// See the methods of [`Quad`].
    fn left<const BITS: i32>(self) -> Self;
    fn right<const BITS: i32>(self) -> Self;
    fn rotations_of_three(self) -> [Self; 2];
    fn max_of_halves(self, other: Self) -> Self;
}

impl Quads for Quad {
    const COUNT: usize = 1;

    #[inline(always)]
    fn join(quads: [Quad; MAX_QUADS]) -> Self {
        quads[0]
    }

    #[inline(always)]
    fn quad(self, _: usize) -> Quad {
        self
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        u32::from(self.is_zero())
    }

    #[inline(always)]
    fn left<const BITS: i32>(self) -> Self {
        self.left::<BITS>()
    }

    #[inline(always)]
    fn right<const BITS: i32>(self) -> Self {
        self.right::<BITS>()
    }

    #[inline(always)]
    fn rotations_of_three(self) -> [Self; 2] {
        self.rotations_of_three()
    }

    #[inline(always)]
    fn max_of_halves(self, other: Self) -> Self {
        self.max_of_halves(other)
    }
}

/// It is named only by the words that have AVX2. That is the safety argument for every intrinsic here, and any bits are
/// a value of each type that is transmuted.
#[cfg(target_arch = "x86_64")]
pub(super) mod avx2 {
    use super::*;
    use std::arch::x86_64::*;
    use std::mem::transmute;

    #[derive(Clone, Copy)]
    pub(crate) struct TwoQuads(__m256i);

    macro_rules! operators {
        ($($operator:ident $method:ident $intrinsic:ident),+) => {$(
            impl $operator for TwoQuads {
                type Output = Self;
                #[inline(always)]
                fn $method(self, other: Self) -> Self {
                    // SAFETY: see the module.
                    Self(unsafe { $intrinsic(self.0, other.0) })
                }
            }
        )+};
    }

    operators!(BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);
    operators!(Add add _mm256_add_epi32, Sub sub _mm256_sub_epi32);

    impl Not for TwoQuads {
        type Output = Self;
        #[inline(always)]
        fn not(self) -> Self {
            self ^ Quad::splat(!0).into()
        }
    }

    impl From<Quad> for TwoQuads {
        #[inline(always)]
        fn from(quad: Quad) -> Self {
            Self::join([quad; 2])
        }
    }

    impl Quads for TwoQuads {
        const COUNT: usize = 2;

        #[inline(always)]
        fn join([low, high]: [Quad; 2]) -> Self {
            // SAFETY: see the module.
            Self(unsafe { _mm256_set_m128i(transmute::<Quad, __m128i>(high), transmute::<Quad, __m128i>(low)) })
        }

        #[inline(always)]
        fn quad(self, index: usize) -> Quad {
            // SAFETY: see the module.
            unsafe {
                let half =
                    if index == 0 { _mm256_castsi256_si128(self.0) } else { _mm256_extracti128_si256::<1>(self.0) };
                transmute::<__m128i, Quad>(half)
            }
        }

        #[inline(always)]
        fn zeros(self) -> u32 {
            // SAFETY: see the module.
            let limbs = unsafe {
                _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()))) as u32
            };
            let both = limbs & limbs >> 1;
            both & 1 | both >> 1 & 2
        }

        #[inline(always)]
        fn left<const BITS: i32>(self) -> Self {
            // SAFETY: see the module.
            Self(unsafe { _mm256_slli_epi32::<BITS>(self.0) })
        }

        #[inline(always)]
        fn right<const BITS: i32>(self) -> Self {
            // SAFETY: see the module.
            Self(unsafe { _mm256_srli_epi32::<BITS>(self.0) })
        }

        #[inline(always)]
        fn max_of_halves(self, other: Self) -> Self {
            // SAFETY: see the module.
            Self(unsafe { _mm256_max_epi16(self.0, other.0) })
        }

        #[inline(always)]
        fn rotations_of_three(self) -> [Self; 2] {
            // SAFETY: see the module.
            unsafe {
                [
                    Self(_mm256_shuffle_epi32::<0b01_00_10_01>(self.0)),
                    Self(_mm256_shuffle_epi32::<0b10_01_00_10>(self.0)),
                ]
            }
        }
    }
}
