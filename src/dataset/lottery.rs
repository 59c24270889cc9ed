//! Choosing an exact number of records by their lots.

use std::collections::BinaryHeap;

/// Keeps the numbers of the records with the smallest lots, and never holds more than it will give back.
///
/// Of equal lots the earlier record wins, so the order in which they are entered doesn't matter.
pub(crate) struct Lottery {
    places: u64,
    /// Each lot beside its record's number, with the worst on top.
    winners: BinaryHeap<(u64, u64)>,
}

impl Lottery {
    pub(crate) fn new(places: u64) -> Self {
        Self { places, winners: BinaryHeap::new() }
    }

    /// No lot above this can win any more.
    pub(crate) fn highest_useful_lot(&self) -> u64 {
        if self.is_full() { self.winners.peek().map_or(0, |&(lot, _)| lot) } else { u64::MAX }
    }

    pub(crate) fn enter(&mut self, lot: u64, record: u64) {
        if !self.is_full() {
            self.winners.push((lot, record));
        } else if let Some(mut worst) = self.winners.peek_mut().filter(|worst| (lot, record) < **worst) {
            *worst = (lot, record);
        }
    }

    /// The winners' numbers, ascending.
    pub(crate) fn into_winners(self) -> Vec<u64> {
        let mut winners: Vec<u64> = self.winners.into_iter().map(|(_, record)| record).collect();
        winners.sort_unstable();
        winners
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
            let mut entries: Vec<(u64, u64)> = (0..100).map(|position| (random.below(20) as u64, position)).collect();
            random.shuffle(&mut entries);
            let mut lottery = Lottery::new(places);
            for &(lot, position) in &entries {
                if lot <= lottery.highest_useful_lot() {
                    lottery.enter(lot, position);
                }
                assert!(lottery.winners.len() as u64 <= places);
            }
            entries.sort_unstable();
            let mut expected: Vec<u64> = entries.iter().take(places.min(100) as usize).map(|entry| entry.1).collect();
            expected.sort_unstable();
            assert_eq!(lottery.into_winners(), expected);
        }
    }
}
