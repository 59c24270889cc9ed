//! Splitting: a lane gives away the next digit of its earliest guess, as a board for another lane to search.
//!
//! ```text
//!   before   level 0 | guess a, with b untried | level 1 | guess c | level 2
//!   gift     level 0 | b
//!   after    level 0,  a  and  level 1                   | guess c | level 1
//! ```
//!
//! A guess with no digit left to try is no guess, so the lane ends one level less deep. The gift and what is left share
//! no solution, and together have all. But their order is lost, so a search that wants the first solution can't split.

use super::slots::{Slots, bits_of};
use super::state::Lanes;
use super::step::{LEVEL_BITS, MAX_DEPTH, Trail};
use crate::simd::Word;

type Level<W> = [W; LEVEL_BITS];

impl<W: Word> Lanes<W> {
    /// Writes the gifts of the `givers`, none of which is at the root, to `slots`. Returns those that are boards.
    ///
    /// The others have no solution. Two settled cells of their level 0 clash, and a sweep has left a cell there with no
    /// digit or with several, which a board can't say.
    #[inline(always)]
    pub(super) fn give(&mut self, slots: &mut Slots<W>, givers: W) -> W {
        let depth = self.trail.depth();
        let (digit, rising) = self.trail.take_earliest(givers);
        let new_depth = less_one(depth, rising);
        let mut are_boards = givers;
        slots.fill(
            #[inline(always)]
            |i| {
                let cell = &mut self.trail.cells.as_flattened_mut()[i];
                let level = xor(cell.level, depth);
                let above_one = level[1] | level[2] | level[3];
                let (is_root, is_guess) = (!(level[0] | above_one), cell.guessed & level[0] & !above_one);
                cell.level = xor(less_one(level, rising & !is_root), new_depth);
                cell.guessed &= !(is_guess & rising);

                let [one, two] = self.at_least(i);
                are_boards &= one & !two | !is_root;
                let mut bits = self.digit_in(i);
                for b in 0..4 {
                    bits[b] = bits[b] & is_root | digit[b] & is_guess;
                }
                bits
            },
        );
        are_boards
    }
}

impl<W: Word> Trail<W> {
    /// Up to `count` of `lanes`, the deepest first, and none that is at the root.
    #[inline(always)]
    pub(super) fn deepest_of(&self, lanes: W, count: usize) -> W {
        let mut found = W::ZERO;
        for k in (0..self.deepest).rev() {
            found |= (self.at[k + 1] & lanes).lowest(count - found.count());
        }
        found
    }

    #[inline(always)]
    fn depth(&self) -> Level<W> {
        let mut depth = [W::ZERO; LEVEL_BITS];
        for k in 0..MAX_DEPTH + 1 {
            for b in 0..LEVEL_BITS {
                if (k >> b) & 1 == 1 {
                    depth[b] |= self.at[k];
                }
            }
        }
        depth
    }

    /// Takes the next digit from the earliest guess of each of the `givers`. Returns its bits, and the lanes in which
    /// it was the last: those rise by one level.
    #[inline(always)]
    fn take_earliest(&mut self, givers: W) -> ([W; 4], W) {
        let (mut taken, mut wanting, mut rising) = ([W::ZERO; 9], givers, givers);
        for d in 1..9 {
            taken[d] = self.untried[0][d] & wanting;
            wanting ^= taken[d];
            self.untried[0][d] ^= taken[d];
            rising &= !self.untried[0][d];
        }
        for k in 1..self.deepest {
            for d in 1..9 {
                self.untried[k - 1][d] = rising.pick(self.untried[k][d], self.untried[k - 1][d]);
            }
        }
        for k in 0..MAX_DEPTH + 1 {
            self.at[k] = rising.pick(self.at[k + 1], self.at[k]);
        }
        (bits_of(taken), rising)
    }
}

#[inline(always)]
fn xor<W: Word>(mut a: Level<W>, b: Level<W>) -> Level<W> {
    for k in 0..LEVEL_BITS {
        a[k] ^= b[k];
    }
    a
}

/// Subtracts 1 in `lanes`.
#[inline(always)]
fn less_one<W: Word>(mut number: Level<W>, lanes: W) -> Level<W> {
    let mut borrow = lanes;
    for k in 0..LEVEL_BITS {
        number[k] ^= borrow;
        borrow &= number[k];
    }
    number
}
