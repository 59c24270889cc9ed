//! Choosing an exact number of records by their lots.

use std::collections::BTreeMap;

/// Keeps the entries with the smallest lots, and never holds more than it will give back.
///
/// Of equal lots the earlier position wins, so the order in which entries arrive doesn't matter. A position `P` is
/// anything that sorts records as the input does, and no two entries may share one.
pub(crate) struct Lottery<P, T> {
    places: u64,
    winners: BTreeMap<(u64, P), T>,
}

impl<P: Ord + Copy, T> Lottery<P, T> {
    pub(crate) fn new(places: u64) -> Self {
        Self { places, winners: BTreeMap::new() }
    }

    /// No lot above this can win any more, so a worker need not prepare its entry.
    pub(crate) fn highest_useful_lot(&self) -> u64 {
        if self.is_full() { self.winners.last_key_value().map_or(0, |(&(lot, _), _)| lot) } else { u64::MAX }
    }

    /// Enters a record. `payload` is only called if it is among the winners so far.
    pub(crate) fn enter(&mut self, lot: u64, position: P, payload: impl FnOnce() -> T) {
        if self.is_full() {
            match self.winners.last_entry() {
                Some(worst) if (lot, position) < *worst.key() => drop(worst.remove()),
                _ => return,
            }
        }
        self.winners.insert((lot, position), payload());
    }

    /// The winners, in the order of their positions.
    pub(crate) fn into_winners(self) -> impl ExactSizeIterator<Item = T> {
        let mut winners: Vec<_> = self.winners.into_iter().collect();
        winners.sort_unstable_by_key(|&((_, position), _)| position);
        winners.into_iter().map(|(_, payload)| payload)
    }

    fn is_full(&self) -> bool {
        self.winners.len() as u64 == self.places
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_smallest_lots_win_in_whatever_order_they_come() {
        let mut random = Random::keyed(&[1]);
        for places in [0, 1, 7, 99, 100, 101, u64::MAX] {
            let mut entries: Vec<(u64, u32)> = (0..100).map(|position| (random.below(20) as u64, position)).collect();
            random.shuffle(&mut entries);
            let mut lottery = Lottery::new(places);
            for &(lot, position) in &entries {
                if lot <= lottery.highest_useful_lot() {
                    lottery.enter(lot, position, || position);
                }
                assert!(lottery.winners.len() as u64 <= places);
            }
            entries.sort_unstable();
            let mut expected: Vec<u32> = entries.iter().take(places.min(100) as usize).map(|entry| entry.1).collect();
            expected.sort_unstable();
            assert_eq!(lottery.into_winners().collect::<Vec<_>>(), expected);
        }
    }
}
