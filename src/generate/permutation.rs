//! A keyed shuffle of a range too large to store.

use crate::random::{Random, mix};

/// A permutation of the pairs in `0..high_size` × `0..low_size`, chosen by a key.
///
/// It is a Feistel network by modular addition. A round adds a hash of one half to the other, which subtracting
/// would undo, so no two pairs ever meet, whatever the hash. It is for statistics, and keeps no secret.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Permutation {
    high_size: u64,
    low_size: u64,
    /// Six rounds, in pairs.
    keys: [[u64; 2]; 3],
}

impl Permutation {
    /// Both sizes must be from 1 to 2^63.
    pub(crate) fn new(high_size: u64, low_size: u64, key: &[u64]) -> Self {
        let mut random = Random::keyed(key);
        Self { high_size, low_size, keys: [(); 3].map(|()| [random.next_u64(), random.next_u64()]) }
    }

    /// Replaces each `(high, low)` by its image. The rounds of one pair wait for each other; those of many overlap.
    // Inlined into AVX2 code this is vectorised, and slower: AVX2 has no 64-bit multiplication.
    #[inline(never)]
    pub(crate) fn apply(&self, pairs: &mut [(u64, u64)]) {
        for [high_key, low_key] in self.keys {
            for (high, low) in &mut *pairs {
                *high = add_hash(*high, mix(*low ^ high_key), self.high_size);
                *low = add_hash(*low, mix(*high ^ low_key), self.low_size);
            }
        }
    }
}

/// Scales `hash` to `0..size`, and adds it modulo `size`.
#[inline(always)]
fn add_hash(value: u64, hash: u64, size: u64) -> u64 {
    let sum = value + ((u128::from(hash) * u128::from(size)) >> 64) as u64;
    sum.min(sum.wrapping_sub(size))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_gives_a_bijection_of_its_own() {
        for (high_size, low_size) in [(1, 1), (1, 7), (7, 1), (2, 2), (3, 5), (16, 16), (97, 10), (10, 1009)] {
            let all: Vec<_> = (0..high_size).flat_map(|high| (0..low_size).map(move |low| (high, low))).collect();
            let mut orders = vec![all.clone()];
            for seed in 0..20 {
                let mut images = all.clone();
                Permutation::new(high_size, low_size, &[seed]).apply(&mut images);
                assert!(all.len() < 15 || !orders.contains(&images), "{high_size} x {low_size}, seed {seed}");
                orders.push(images.clone());
                images.sort_unstable();
                assert_eq!(images, all, "{high_size} x {low_size}, seed {seed}");
            }
        }
    }
}
