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
        let vendor = [vendor.ebx, vendor.edx, vendor.ecx].map(u32::to_le_bytes);
        suits_wide_words(vendor.as_flattened(), version.eax, is_x86_feature_detected!("avx512vbmi2"))
    });
    let has_avx512 = has_avx2()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl");
    has_avx512.then(|| *IS_WIDE)
}

/// 512 lanes overflow the L1 cache, which pays only where that holds 48 KiB and the CPU does more bits a cycle in wide
/// words. AMD's do from Zen 5 on, and Intel's from Ice Lake on, which was also their first with VBMI2.
fn suits_wide_words(vendor: &[u8], signature: u32, has_vbmi2: bool) -> bool {
    let family = ((signature >> 8) & 0xf) + ((signature >> 20) & 0xff);
    match vendor {
        b"AuthenticAMD" => family >= ZEN_5_FAMILY,
        b"GenuineIntel" => has_vbmi2,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_words_start_with_zen_5_and_ice_lake() {
        let (zen_4, zen_5, skylake, ice_lake) = (0x00a1_0f11, 0x00b0_0f21, 0x0005_0654, 0x0006_06a6);
        assert!(suits_wide_words(b"AuthenticAMD", zen_5, true));
        assert!(!suits_wide_words(b"AuthenticAMD", zen_4, true));
        assert!(suits_wide_words(b"GenuineIntel", ice_lake, true));
        assert!(!suits_wide_words(b"GenuineIntel", skylake, false));
    }
}
