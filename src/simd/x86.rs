//! What an x86-64 CPU can run, and which width of AVX-512 suits it.

use std::arch::x86_64::__cpuid;
use std::sync::LazyLock;

const ZEN_5_FAMILY: u32 = 26;

pub(super) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

/// Whether words of 512 bits should be faster than words of 256. `None` without AVX-512.
pub(super) fn avx512_is_wide() -> Option<bool> {
    // Asked once, since CPUID traps to the host in a virtual machine.
    static IS_WIDE: LazyLock<bool> = LazyLock::new(|| {
        // SAFETY: every x86-64 CPU has these two leaves.
        #[allow(unused_unsafe, reason = "older compilers need it")]
        let (vendor, version) = unsafe { (__cpuid(0), __cpuid(1)) };
        suits_wide_words([vendor.ebx, vendor.edx, vendor.ecx].map(u32::to_le_bytes).as_flattened(), version.eax)
    });
    let has_avx512 = has_avx2()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl");
    has_avx512.then(|| *IS_WIDE)
}

/// 512 lanes overflow the L1 cache, which pays only where an instruction on 512 bits costs no more than one on 256.
fn suits_wide_words(vendor: &[u8], signature: u32) -> bool {
    let family = ((signature >> 8) & 0xf) + ((signature >> 20) & 0xff);
    vendor == b"AuthenticAMD" && family >= ZEN_5_FAMILY
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_words_start_with_zen_5() {
        let (zen_4, zen_5, sapphire_rapids) = (0x00a1_0f11, 0x00b0_0f21, 0x0008_06f8);
        assert!(suits_wide_words(b"AuthenticAMD", zen_5));
        assert!(!suits_wide_words(b"AuthenticAMD", zen_4));
        assert!(!suits_wide_words(b"GenuineIntel", sapphire_rapids));
    }
}
