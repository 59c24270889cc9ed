//! Nine small numbers in one register, so that one byte shuffle relabels or reorders a whole row.

use super::{Backend, Kind};

/// Nine bytes: a row of cells, or a map from `0..9`.
pub(crate) trait Nine: Copy {
    fn load(bytes: &[u8; 9]) -> Self;

    fn store(self, bytes: &mut [u8; 9]);

    /// Entry `i` is `self[indices[i]]`. Every index must be below 9.
    fn at(self, indices: Self) -> Self;

    /// The first three entries of `left`, the next three of `middle` and the last three of `right`.
    fn splice(left: Self, middle: Self, right: Self) -> Self;
}

/// Work that is written once for every [`Nine`].
pub(crate) trait NineTask {
    /// Must be `#[inline(always)]`, like all that it calls, so that it is compiled with the back end's features.
    fn run<N: Nine>(self);
}

impl Backend {
    pub(crate) fn run_on_nines(self, task: impl NineTask) {
        match self.kind() {
            // SAFETY: a `Backend` of these kinds is only made once these features have been detected.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 | Kind::Avx512Vl | Kind::Avx2 => unsafe { avx2::run(task) },
            // Byte shuffles came after SSE2.
            #[cfg(target_arch = "x86_64")]
            Kind::Sse2 => task.run::<[u8; 9]>(),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Kind::Neon => task.run::<neon::Register>(),
            Kind::Portable => task.run::<[u8; 9]>(),
        }
    }
}

impl Nine for [u8; 9] {
    #[inline(always)]
    fn load(bytes: &[u8; 9]) -> Self {
        *bytes
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8; 9]) {
        *bytes = self;
    }

    #[inline(always)]
    fn at(self, mut indices: Self) -> Self {
        for index in &mut indices {
            *index = self[usize::from(*index)];
        }
        indices
    }

    #[inline(always)]
    fn splice(left: Self, middle: Self, right: Self) -> Self {
        [left[0], left[1], left[2], middle[3], middle[4], middle[5], right[6], right[7], right[8]]
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::{Nine, NineTask};
    use std::arch::x86_64::*;

    /// Private, so that only a task inside `run` can get at it.
    #[derive(Clone, Copy)]
    struct Register(__m128i);

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub(super) fn run(task: impl NineTask) {
        task.run::<Register>();
    }

    impl Nine for Register {
        #[inline(always)]
        fn load(bytes: &[u8; 9]) -> Self {
            // SAFETY: only `run` uses this type, so AVX2 is there. The load reads eight of the nine bytes.
            Self(unsafe { _mm_insert_epi8::<8>(_mm_loadl_epi64(bytes.as_ptr().cast()), i32::from(bytes[8])) })
        }

        #[inline(always)]
        fn store(self, bytes: &mut [u8; 9]) {
            // SAFETY: only `run` uses this type, so AVX2 is there. The store writes eight of the nine bytes.
            unsafe {
                _mm_storel_epi64(bytes.as_mut_ptr().cast(), self.0);
                bytes[8] = _mm_extract_epi8::<8>(self.0) as u8;
            }
        }

        #[inline(always)]
        fn at(self, indices: Self) -> Self {
            // SAFETY: only `run` uses this type, so AVX2 is there.
            Self(unsafe { _mm_shuffle_epi8(self.0, indices.0) })
        }

        #[inline(always)]
        fn splice(left: Self, middle: Self, right: Self) -> Self {
            // SAFETY: only `run` uses this type, so AVX2 is there.
            Self(unsafe {
                let six = _mm_blendv_epi8(middle.0, left.0, _mm_cvtsi32_si128(0xff_ffff));
                _mm_blend_epi16::<0b111>(right.0, six)
            })
        }
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon {
    use super::Nine;
    use std::arch::aarch64::*;

    #[derive(Clone, Copy)]
    pub(super) struct Register(uint8x16_t);

    impl Nine for Register {
        #[inline(always)]
        fn load(bytes: &[u8; 9]) -> Self {
            // SAFETY: NEON is enabled for the whole build. The load reads eight of the nine bytes.
            Self(unsafe { vcombine_u8(vld1_u8(bytes.as_ptr()), vdup_n_u8(bytes[8])) })
        }

        #[inline(always)]
        fn store(self, bytes: &mut [u8; 9]) {
            // SAFETY: NEON is enabled for the whole build. The store writes eight of the nine bytes.
            unsafe {
                vst1_u8(bytes.as_mut_ptr(), vget_low_u8(self.0));
                bytes[8] = vgetq_lane_u8::<8>(self.0);
            }
        }

        #[inline(always)]
        fn at(self, indices: Self) -> Self {
            // SAFETY: NEON is enabled for the whole build.
            Self(unsafe { vqtbl1q_u8(self.0, indices.0) })
        }

        #[inline(always)]
        fn splice(left: Self, middle: Self, right: Self) -> Self {
            let first_three = Self::load(&[255, 255, 255, 0, 0, 0, 0, 0, 0]).0;
            let first_six = Self::load(&[255, 255, 255, 255, 255, 255, 0, 0, 0]).0;
            // SAFETY: NEON is enabled for the whole build.
            Self(unsafe { vbslq_u8(first_six, vbslq_u8(first_three, left.0, middle.0), right.0) })
        }
    }
}
