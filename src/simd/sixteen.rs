//! Sixteen bytes in one register, with a shuffle: a row of a board, or a table for its digits.

use super::{Backend, Kind};

/// Sixteen bytes. Except for [`at`](Self::at), each byte of a result depends only on the bytes in its own place.
pub(crate) trait Sixteen: Copy {
    fn new(bytes: [u8; 16]) -> Self;

    fn bytes(self) -> [u8; 16];

    /// Byte `i` is `self[indices[i]]`. Every index must be below 16, or else 255, which gives 0.
    fn at(self, indices: Self) -> Self;

    fn and(self, other: Self) -> Self;

    fn or(self, other: Self) -> Self;

    fn min(self, other: Self) -> Self;

    fn max(self, other: Self) -> Self;

    /// It wraps round, and so does [`minus`](Self::minus).
    fn plus(self, other: Self) -> Self;

    fn minus(self, other: Self) -> Self;

    /// 255 where the bytes are equal, and 0 elsewhere.
    fn equals(self, other: Self) -> Self;

    /// The top bit of each byte, with the first byte's lowest.
    fn top_bits(self) -> u32;

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self::new([byte; 16])
    }
}

/// Work that is written once for every [`Sixteen`].
pub(crate) trait SixteenTask {
    type Output;

    /// Must be `#[inline(always)]`, like all that it calls, so that it is compiled with the back end's features.
    fn run<S: Sixteen>(self) -> Self::Output;
}

impl Backend {
    pub(crate) fn run_on_sixteens<T: SixteenTask>(self, task: T) -> T::Output {
        match self.kind() {
            // SAFETY: a `Backend` of these kinds is only made once these features have been detected.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 | Kind::Avx512Vl | Kind::Avx2 => unsafe { x86::run_with_avx2(task) },
            // SAFETY: SSSE3 has just been detected. Its byte shuffle is all that SSE2 lacks, and nearly every CPU has it.
            #[cfg(target_arch = "x86_64")]
            Kind::Sse2 if is_x86_feature_detected!("ssse3") => unsafe { x86::run_with_ssse3(task) },
            #[cfg(target_arch = "x86_64")]
            Kind::Sse2 => task.run::<Plain>(),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Kind::Neon => task.run::<neon::Register>(),
            Kind::Portable => task.run::<Plain>(),
        }
    }
}

/// The sixteen bytes as an array, for any CPU.
#[derive(Clone, Copy)]
pub(crate) struct Plain([u8; 16]);

macro_rules! bytewise {
    ($($method:ident: $operation:expr),+) => {$(
        #[inline(always)]
        fn $method(mut self, other: Self) -> Self {
            for place in 0..16 {
                self.0[place] = $operation(self.0[place], other.0[place]);
            }
            self
        }
    )+};
}

impl Sixteen for Plain {
    bytewise!(and: |a, b| a & b, or: |a, b| a | b, min: u8::min, max: u8::max);
    bytewise!(plus: u8::wrapping_add, minus: u8::wrapping_sub, equals: |a, b| if a == b { 255 } else { 0 });

    #[inline(always)]
    fn new(bytes: [u8; 16]) -> Self {
        Self(bytes)
    }

    #[inline(always)]
    fn bytes(self) -> [u8; 16] {
        self.0
    }

    #[inline(always)]
    fn at(self, mut indices: Self) -> Self {
        let mut table = [0; 32];
        table[..16].copy_from_slice(&self.0);
        for index in &mut indices.0 {
            *index = table[usize::from(*index & 31)];
        }
        indices
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        self.0.iter().rev().fold(0, |bits, &byte| bits << 1 | u32::from(byte >> 7))
    }
}

/// The methods of a `Register` that are one instruction each, or none.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
macro_rules! instructions {
    ($($method:ident: $intrinsic:ident),+ $(,)?) => {
        #[inline(always)]
        fn new(bytes: [u8; 16]) -> Self {
            // SAFETY: the register is sixteen plain bytes.
            unsafe { std::mem::transmute::<[u8; 16], Self>(bytes) }
        }

        #[inline(always)]
        fn bytes(self) -> [u8; 16] {
            // SAFETY: the register is sixteen plain bytes.
            unsafe { std::mem::transmute::<Self, [u8; 16]>(self) }
        }

        $(
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: only `run_on_sixteens` uses this type, and only where the CPU has its instructions.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        )+
    };
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{Sixteen, SixteenTask};
    use std::arch::x86_64::*;

    /// Private, so that only a task inside the two functions below can get at it.
    #[derive(Clone, Copy)]
    #[repr(transparent)]
    struct Register(__m128i);

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub(super) fn run_with_avx2<T: SixteenTask>(task: T) -> T::Output {
        task.run::<Register>()
    }

    #[target_feature(enable = "ssse3")]
    pub(super) fn run_with_ssse3<T: SixteenTask>(task: T) -> T::Output {
        task.run::<Register>()
    }

    impl Sixteen for Register {
        instructions! {
            at: _mm_shuffle_epi8, and: _mm_and_si128, or: _mm_or_si128, min: _mm_min_epu8, max: _mm_max_epu8,
            plus: _mm_add_epi8, minus: _mm_sub_epi8, equals: _mm_cmpeq_epi8,
        }

        #[inline(always)]
        fn top_bits(self) -> u32 {
            // SAFETY: every x86-64 CPU has SSE2.
            unsafe { _mm_movemask_epi8(self.0) as u32 }
        }
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon {
    use super::Sixteen;
    use std::arch::aarch64::*;

    #[derive(Clone, Copy)]
    #[repr(transparent)]
    pub(super) struct Register(uint8x16_t);

    impl Sixteen for Register {
        instructions! {
            at: vqtbl1q_u8, and: vandq_u8, or: vorrq_u8, min: vminq_u8, max: vmaxq_u8,
            plus: vaddq_u8, minus: vsubq_u8, equals: vceqq_u8,
        }

        #[inline(always)]
        fn top_bits(self) -> u32 {
            let weights = Self::new([1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128]);
            // SAFETY: NEON is enabled for the whole build.
            unsafe {
                let bits = vandq_u8(vcgeq_u8(self.0, vdupq_n_u8(128)), weights.0);
                u32::from(vaddv_u8(vget_low_u8(bits))) | u32::from(vaddv_u8(vget_high_u8(bits))) << 8
            }
        }
    }
}
