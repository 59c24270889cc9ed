//! Lets the compiler vectorise plain loops for a back end's instruction set.

use super::Backend;

impl Backend {
    /// Runs `work`, compiled for this back end. The closure and all that it calls must be `#[inline(always)]`:
    /// whatever is left out of line is compiled for the baseline CPU.
    #[inline(always)]
    pub(crate) fn vectorised<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if matches!(self.kind(), super::Kind::Avx512 | super::Kind::Avx512Vl | super::Kind::Avx2) {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: a `Backend` of these kinds exists only once these features have been detected.
            return unsafe { with_avx2(work) };
        }
        work()
    }
}
