//! A hint to the cache.

/// Starts loading the first cache line of `value`, without waiting for it, and hands `value` back.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) -> &T {
    // SAFETY: every x86-64 CPU has SSE, and a prefetch neither faults nor changes what the program sees.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    value
}
