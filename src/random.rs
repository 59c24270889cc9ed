//! The crate's own random numbers. Seeded output is a promise, so nothing here may ever change its results.

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's finaliser: a bijection in which every input bit affects every output bit.
#[inline(always)]
pub(crate) const fn mix(mut z: u64) -> u64 {
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// A SplitMix64 stream.
#[derive(Clone, Debug)]
pub(crate) struct Random(u64);

impl Random {
    /// The stream named by `key`, such as `[purpose, seed, index]`. Keys that differ anywhere are unrelated.
    pub(crate) fn keyed(key: &[u64]) -> Self {
        Self(key.iter().fold(0, |state: u64, &part| mix(state.wrapping_add(GOLDEN_GAMMA) ^ part)))
    }

    /// The stream named by `key` and then by `bytes`, such as a name or a board's cells.
    pub(crate) fn keyed_with_bytes(key: &[u64], bytes: &[u8]) -> Self {
        let (words, rest) = bytes.as_chunks();
        let last = rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        let parts = words.iter().map(|word| u64::from_le_bytes(*word)).chain([last, bytes.len() as u64]);
        parts.fold(Self::keyed(key), |Self(state), part| Self(mix(state.wrapping_add(GOLDEN_GAMMA) ^ part)))
    }

    #[inline]
    pub(crate) fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        mix(self.0)
    }

    /// A number in `0..bound`. The bias is below `bound / 2^64`.
    #[inline]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Fisher-Yates.
    #[inline]
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for i in 1..items.len() {
            items.swap(i, self.below(i + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_splitmix64() {
        let mut random = Random(0);
        assert_eq!([random.next_u64(), random.next_u64()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }
}
