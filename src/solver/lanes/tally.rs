//! Each lane's count of solutions so far. Numbers are bit-sliced: an array of words, least significant bit first.

use super::bits::add3;
use crate::simd::Word;

/// No count is kept beyond this. One that gets there leaves its lane, to start again in the one-puzzle search.
/// Fewer repeat more work; more let one puzzle hold back its batch for longer.
pub(crate) const MANY_SOLUTIONS: u64 = 1024;
const MAX_BITS: usize = MANY_SOLUTIONS.ilog2() as usize + 1;

pub(crate) struct Tallies<W> {
    /// Counting stops here.
    enough: u64,
    /// The bits in use. The highest alone is worth `enough` or more.
    bits: usize,
    counts: [W; MAX_BITS],
    /// How many solutions the next one stands for: a power of two, which stops growing at the highest bit.
    weights: [W; MAX_BITS],
}

impl<W: Word> Tallies<W> {
    pub(crate) fn new(limit: u64) -> Self {
        let enough = limit.min(MANY_SOLUTIONS);
        let bits = enough.next_power_of_two().ilog2() as usize + 1;
        Self { enough, bits, counts: [W::ZERO; MAX_BITS], weights: [W::ZERO; MAX_BITS] }
    }

    #[inline(always)]
    pub(crate) fn restart(&mut self, lanes: W) {
        for count in &mut self.counts[..self.bits] {
            *count &= !lanes;
        }
        self.reset_weights(lanes);
    }

    #[inline(always)]
    pub(crate) fn reset_weights(&mut self, lanes: W) {
        for weight in &mut self.weights[..self.bits] {
            *weight &= !lanes;
        }
        self.weights[0] |= lanes;
    }

    #[inline(always)]
    pub(crate) fn double_weights(&mut self, lanes: W) {
        let mut carry = W::ZERO;
        for weight in &mut self.weights[..self.bits] {
            (*weight, carry) = (*weight & !lanes | carry, *weight & lanes);
        }
        self.weights[self.bits - 1] |= carry;
    }

    /// Counts a solution in each of the `solved` lanes. Returns those that have reached the limit or
    /// [`MANY_SOLUTIONS`], which must stop.
    #[inline(always)]
    pub(crate) fn add(&mut self, solved: W) -> W {
        let (mut carry, mut is_enough) = (W::ZERO, W::ONES);
        for k in 0..self.bits {
            [self.counts[k], carry] = add3(self.counts[k], self.weights[k] & solved, carry);
            is_enough =
                if (self.enough >> k) & 1 == 1 { self.counts[k] & is_enough } else { self.counts[k] | is_enough };
        }
        solved & is_enough
    }

    #[inline(always)]
    pub(crate) fn count(&self, lane: usize) -> u64 {
        let mut count = 0;
        for k in 0..self.bits {
            count |= u64::from(self.counts[k].has(lane)) << k;
        }
        count
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn every_lane_counts_as_plain_numbers_do() {
        for limit in [0, 1, 2, 3, 4, 5, 1000, 1023, 1024, 1025, u64::MAX] {
            let (mut random, mut tallies) = (Random::keyed(&[limit]), Tallies::<u64>::new(limit));
            let mut some_lanes = || (0..64).fold(0u64, |lanes, lane| lanes | u64::from(random.below(6) == 0) << lane);
            let (mut counts, mut weights, mut stops) = ([0u64; 64], [1u64; 64], 0);
            tallies.restart(!0);
            for _ in 0..500 {
                let (doubled, solved) = (!some_lanes(), some_lanes());
                tallies.double_weights(doubled);
                doubled.lanes().for_each(|lane| weights[lane] = weights[lane].saturating_mul(2));
                let stopped = tallies.add(solved);
                tallies.reset_weights(solved);
                for lane in solved.lanes() {
                    counts[lane] = counts[lane].saturating_add(std::mem::replace(&mut weights[lane], 1));
                    assert_eq!(stopped.has(lane), counts[lane] >= limit.min(MANY_SOLUTIONS), "limit {limit}");
                }
                tallies.restart(stopped);
                stopped.lanes().for_each(|lane| counts[lane] = 0);
                stops += stopped.count();
                assert_eq!(counts, std::array::from_fn(|lane| tallies.count(lane)), "limit {limit}");
            }
            assert!(stops > 0, "limit {limit}");
        }
    }
}
