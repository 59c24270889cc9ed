//! Remembering which boards have been seen, in 16 bytes each and some slack.

use crate::board::Board;
use crate::random::{Random, mix};
use crate::rules::Rules;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// A 128-bit hash of a board's cells. Among 10^12 boards, the odds that any two share one are below 1 in 10^14.
/// It is not made to withstand someone who searches for such a pair. What the seed of a split gives depends on it, so
/// it must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fingerprint(u64, u64);

impl Fingerprint {
    /// Marks a free slot. No board has it.
    const NONE: Self = Self(0, 0);

    pub(crate) fn of(board: &Board) -> Self {
        // A cell fits a nibble, so two words of cells fit one.
        let (words, _) = board.0.as_chunks();
        let packed: [u64; 5] =
            std::array::from_fn(|at| u64::from_le_bytes(words[2 * at]) | u64::from_le_bytes(words[2 * at + 1]) << 4);
        let last = u64::from(board.0[80]);
        let forward = packed.iter().fold(mix(last + 0x100), |hash, &word| mix(hash ^ word));
        let backward = packed.iter().rfold(mix(last + 0x200), |hash, &word| mix(hash.wrapping_add(word)));
        Self(forward, backward | u64::from(forward == 0))
    }

    /// The same for a board of any side.
    pub(crate) fn of_cells(cells: &[u8]) -> Self {
        if cells.len() == 81 {
            return Self::of(Board::view(cells));
        }
        let [first, second] = [1, 2].map(|half| Random::keyed_with_bytes(&[half], cells).next_u64());
        Self(first, second | u64::from(first == 0))
    }

    /// The fingerprint of these cells together with their rules. It holds only within one process.
    pub(super) fn under(self, rules: &Rules) -> Self {
        if rules.is_default() {
            return self;
        }
        let first = self.0 ^ BuildHasherDefault::<DefaultHasher>::default().hash_one(rules);
        Self(first, self.1 | u64::from(first == 0))
    }

    pub(super) fn words(self) -> [u64; 2] {
        [self.0, self.1]
    }
}

/// A set that takes at most 32 bytes for each fingerprint, past its first few thousand.
///
/// One big table would need its old and new slots at once whenever it grew. Here one shard grows at a time.
pub(crate) struct FingerprintSet {
    shards: Vec<Shard>,
}

const SHARDS: usize = 256;

impl Default for FingerprintSet {
    fn default() -> Self {
        Self { shards: vec![Shard::with_slots(16); SHARDS] }
    }
}

impl FingerprintSet {
    /// Adds `fingerprint`, and says whether it is new.
    #[inline]
    pub(crate) fn insert(&mut self, fingerprint: Fingerprint) -> bool {
        self.shards[fingerprint.1 as usize % SHARDS].insert(fingerprint)
    }

    #[inline]
    pub(crate) fn contains(&self, fingerprint: Fingerprint) -> bool {
        let shard = &self.shards[fingerprint.1 as usize % SHARDS];
        shard.slots[shard.slot_for(fingerprint)] == fingerprint
    }
}

impl Extend<Fingerprint> for FingerprintSet {
    fn extend<I: IntoIterator<Item = Fingerprint>>(&mut self, fingerprints: I) {
        fingerprints.into_iter().for_each(|fingerprint| _ = self.insert(fingerprint));
    }
}

/// Open addressing, from half to three quarters full: fuller would save memory, and lengthen the probes.
#[derive(Clone)]
struct Shard {
    slots: Vec<Fingerprint>,
    used: usize,
}

impl Shard {
    fn with_slots(count: usize) -> Self {
        Self { slots: vec![Fingerprint::NONE; count], used: 0 }
    }

    /// The slot that holds `fingerprint`, or else the free one where it belongs.
    #[inline]
    fn slot_for(&self, fingerprint: Fingerprint) -> usize {
        let mut slot = ((u128::from(fingerprint.0) * self.slots.len() as u128) >> 64) as usize;
        while self.slots[slot] != fingerprint && self.slots[slot] != Fingerprint::NONE {
            slot = if slot + 1 == self.slots.len() { 0 } else { slot + 1 };
        }
        slot
    }

    #[inline]
    fn insert(&mut self, fingerprint: Fingerprint) -> bool {
        let slot = self.slot_for(fingerprint);
        if self.slots[slot] == fingerprint {
            return false;
        }
        self.slots[slot] = fingerprint;
        self.used += 1;
        if 4 * self.used > 3 * self.slots.len() {
            self.grow();
        }
        true
    }

    #[cold]
    fn grow(&mut self) {
        let old = std::mem::replace(self, Self::with_slots(2 * self.used));
        for fingerprint in old.slots.into_iter().filter(|&slot| slot != Fingerprint::NONE) {
            self.insert(fingerprint);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::BoardFamily;
    use std::collections::HashSet;

    #[test]
    fn each_half_tells_apart_all_boards_within_two_cells_of_each_other() {
        let mut boards = HashSet::new();
        for (one, other) in (0..81).flat_map(|one| (0..one).map(move |other| (one, other))) {
            for digits in 0..100 {
                let mut board = Board::EMPTY;
                (board.0[one], board.0[other]) = (digits / 10, digits % 10);
                boards.insert(board);
            }
        }
        let (forward, backward): (HashSet<_>, HashSet<_>) =
            boards.iter().map(Fingerprint::of).map(|Fingerprint(forward, backward)| (forward, backward)).unzip();
        assert_eq!([forward.len(), backward.len()], [boards.len(); 2]);
    }

    #[test]
    fn the_set_loses_nothing_as_it_grows_and_stays_within_its_bound() {
        let fingerprints: Vec<_> = BoardFamily::shift().iter().take(200_000).map(|it| Fingerprint::of(&it)).collect();
        let mut set = FingerprintSet::default();
        for (count, &fingerprint) in (1..).zip(&fingerprints) {
            assert!(!set.contains(fingerprint) && set.insert(fingerprint));
            if count % 10_000 == 0 {
                let bytes: usize = set.shards.iter().map(|shard| size_of_val(&shard.slots[..])).sum();
                assert!(bytes <= 32 * count, "{bytes} bytes for {count}");
            }
        }
        assert!(fingerprints.iter().all(|&fingerprint| set.contains(fingerprint) && !set.insert(fingerprint)));
    }
}
