//! Help for tables that are larger than the cache, and read at random.

use std::alloc::{Layout, alloc, handle_alloc_error};
use std::mem::MaybeUninit;

const HUGE_PAGE: usize = 2 << 20;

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

/// `len` copies of `value` that are never freed, on huge pages where the system has them. Spread over small pages,
/// nearly every read would also miss the cache of addresses.
pub(crate) fn lasting_table<T: Copy>(len: usize, value: T) -> &'static mut [T] {
    let layout = Layout::array::<T>(len).and_then(|layout| layout.align_to(HUGE_PAGE)).expect("a table fits memory");
    let layout = layout.pad_to_align();
    assert!(layout.size() > 0);
    // SAFETY: the size is not zero.
    let start = unsafe { alloc(layout) };
    if start.is_null() {
        handle_alloc_error(layout);
    }
    // SAFETY: the pages are ours, and this advice changes no content. If it is refused, small pages do.
    #[cfg(all(target_os = "linux", feature = "cli"))]
    unsafe {
        libc::madvise(start.cast(), layout.size(), libc::MADV_HUGEPAGE);
    }
    // SAFETY: the memory is aligned, holds `len` entries, is shared with nobody and is never freed. Every entry is
    // written before the second slice is made.
    unsafe {
        std::slice::from_raw_parts_mut(start.cast(), len).fill(MaybeUninit::new(value));
        std::slice::from_raw_parts_mut(start.cast(), len)
    }
}
