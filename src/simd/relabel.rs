//! Renaming the digits of a text, at the speed of a copy.

use super::Backend;

impl Backend {
    /// Appends `text` with each digit `d` from 1 to 9 replaced by `labels[d - 1]`, a number from 1 to 9.
    pub(crate) fn relabel(self, text: &[u8], labels: &[u8], out: &mut Vec<u8>) {
        // What to add to each of the sixteen bytes from `0` on.
        let mut changes = [0; 16];
        for (digit, label) in (1..=9).zip(labels) {
            changes[usize::from(digit)] = label.wrapping_sub(digit);
        }
        let rest = match self.kind() {
            // SAFETY: a `Backend` of these kinds is only made once AVX2 has been detected.
            #[cfg(target_arch = "x86_64")]
            super::Kind::Avx512 | super::Kind::Avx512Vl | super::Kind::Avx2 => unsafe {
                relabel_blocks(text, changes, out)
            },
            _ => text,
        };
        // A comparison for each digit is slower than a table for one byte, but every compiler vectorises it.
        let change =
            |byte: u8| (1..10).fold(0, |sum, at| sum | if byte == b'0' + at { changes[usize::from(at)] } else { 0 });
        out.extend(rest.iter().map(|&byte| byte.wrapping_add(change(byte))));
    }
}

/// Does whole blocks of 32 bytes, and returns the rest.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn relabel_blocks<'a>(text: &'a [u8], changes: [u8; 16], out: &mut Vec<u8>) -> &'a [u8] {
    use std::arch::x86_64::*;

    let (blocks, rest) = text.as_chunks::<32>();
    out.reserve(text.len());
    // SAFETY: each load is of a whole array. The stores fill the first `32 * blocks.len()` of the bytes just reserved,
    // and only those are added to the length.
    unsafe {
        let changes = _mm256_broadcastsi128_si256(_mm_loadu_si128(changes.as_ptr().cast()));
        let end = out.as_mut_ptr().add(out.len());
        for (at, block) in blocks.iter().enumerate() {
            let bytes = _mm256_loadu_si256(block.as_ptr().cast());
            // Any byte but the sixteen gets its top bit set, for which the shuffle gives 0.
            let indices = _mm256_adds_epu8(_mm256_xor_si256(bytes, _mm256_set1_epi8(0x30)), _mm256_set1_epi8(0x70));
            _mm256_storeu_si256(end.add(32 * at).cast(), _mm256_add_epi8(bytes, _mm256_shuffle_epi8(changes, indices)));
        }
        out.set_len(out.len() + 32 * blocks.len());
    }
    rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_nine_digits_change() {
        let text: Vec<u8> = (0..=255).chain(*b"0123456789:").collect();
        let mut expected = text.clone();
        expected[0x31..0x3a].copy_from_slice(b"918273645");
        expected[257..266].copy_from_slice(b"918273645");
        for backend in Backend::available() {
            let mut out = b"12".to_vec();
            backend.relabel(&text, &[9, 1, 8, 2, 7, 3, 6, 4, 5], &mut out);
            assert_eq!(out, [b"12", &expected[..]].concat(), "{backend}");
        }
    }
}
