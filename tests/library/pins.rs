//! The hash that pins output which must never change.

/// FNV-1a.
pub fn hash(bytes: &(impl AsRef<[u8]> + ?Sized)) -> u64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.as_ref().iter().fold(0xcbf2_9ce4_8422_2325, step)
}
