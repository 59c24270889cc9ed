//! Finding a byte that is near. A call to `memchr` costs more than the few vectors that a line takes.

/// The first place in `text` that holds one of `needles`.
#[inline(always)]
pub(crate) fn first_of<const N: usize>(needles: [u8; N], text: &[u8]) -> Option<usize> {
    let (blocks, rest) = text.as_chunks::<16>();
    for (index, block) in blocks.iter().enumerate() {
        if let Some(at) = first_in_block(needles, block) {
            return Some(16 * index + at);
        }
    }
    rest.iter().position(|byte| needles.contains(byte)).map(|at| 16 * blocks.len() + at)
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn first_in_block<const N: usize>(needles: [u8; N], block: &[u8; 16]) -> Option<usize> {
    use std::arch::x86_64::*;
    // SAFETY: every x86-64 CPU has SSE2, and the unaligned load reads exactly the 16 bytes of `block`.
    let mask = unsafe {
        let (bytes, mut found) = (_mm_loadu_si128(block.as_ptr().cast()), _mm_setzero_si128());
        for needle in needles {
            found = _mm_or_si128(found, _mm_cmpeq_epi8(bytes, _mm_set1_epi8(needle as i8)));
        }
        _mm_movemask_epi8(found)
    };
    (mask != 0).then_some(mask.trailing_zeros() as usize)
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn first_in_block<const N: usize>(needles: [u8; N], block: &[u8; 16]) -> Option<usize> {
    let mut found = [0; 16];
    for needle in needles {
        for (lane, &byte) in found.iter_mut().zip(block) {
            *lane |= if byte == needle { u8::MAX } else { 0 };
        }
    }
    let mask = u128::from_le_bytes(found);
    (mask != 0).then_some(mask.trailing_zeros() as usize / 8)
}
