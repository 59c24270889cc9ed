//! Guessing and backtracking, in every lane at once.
//!
//! No board is ever saved. Each cell knows the depth at which it was settled, so a level is undone by reopening its
//! cells to all nine digits; the next sweep strikes out again what the earlier levels rule out.

use super::bits::Grid;
use super::choose::Race;
use crate::simd::Word;
use std::sync::atomic::{Ordering, compiler_fence};

/// More bits let deeper searches stay in their lanes, but every step pays for them in every cell.
pub(super) const LEVEL_BITS: usize = 4;
pub(super) const MAX_DEPTH: usize = (1 << LEVEL_BITS) - 1;

/// What each lane is to do in a step.
#[derive(Clone, Copy)]
pub(super) struct Moves<W> {
    /// Undo the latest level, and take its guess's next digit.
    pub(super) back: W,
    /// Open a level with the chosen cell's lowest digit.
    pub(super) guess: W,
    /// Take the chosen cell's lowest digit, and never come back for the others.
    pub(super) commit: W,
}

impl<W: Word> Moves<W> {
    pub(super) const NONE: Self = Self { back: W::ZERO, guess: W::ZERO, commit: W::ZERO };

    #[inline(always)]
    pub(super) fn all(&self) -> W {
        self.back | self.guess | self.commit
    }
}

/// What it takes to go back. The depth is the number of guesses that have digits left to try.
pub(super) struct Trail<W> {
    orders: Orders<W>,
    pub(super) cells: Grid<CellTrail<W>>,
    /// For the guess that leads from each depth to the next, its digits left to try.
    pub(super) untried: [[W; 9]; MAX_DEPTH],
    /// The depth, one-hot, with a spare zero at the end.
    pub(super) at: [W; MAX_DEPTH + 2],
    /// No lane is deeper.
    pub(super) deepest: usize,
}

#[derive(Clone, Copy)]
pub(super) struct CellTrail<W> {
    /// The depth at which it was settled, XOR the lane's depth: zero in the latest level, and while it is open.
    pub(super) level: [W; LEVEL_BITS],
    /// It holds the guess that opened its level.
    pub(super) guessed: W,
}

/// What a step tells every cell. These are too many for the registers, and cheapest read straight from memory.
struct Orders<W> {
    /// Clear in the lanes that got a new puzzle since the last step, whose `cells` are still the old one's.
    current: W,
    back: W,
    guess: W,
    /// The digit taken now is not the last one to try.
    more: W,
    /// The old depth XOR the new.
    change: [W; LEVEL_BITS],
    /// The digits left for the guess that failed.
    retry: [W; 9],
}

impl<W: Word> Trail<W> {
    pub(super) fn new() -> Self {
        let (none, digits, bits) = (W::ZERO, [W::ZERO; 9], [W::ZERO; LEVEL_BITS]);
        Self {
            orders: Orders { current: none, back: none, guess: none, more: none, change: bits, retry: digits },
            cells: [[CellTrail { level: bits, guessed: none }; 9]; 9],
            untried: [digits; MAX_DEPTH],
            at: [none; MAX_DEPTH + 2],
            deepest: 0,
        }
    }

    /// The lanes with no guess left to take back.
    #[inline(always)]
    pub(super) fn at_root(&self) -> W {
        self.at[0]
    }

    /// The lanes with no room for another guess.
    #[inline(always)]
    pub(super) fn at_max_depth(&self) -> W {
        self.at[MAX_DEPTH]
    }

    #[inline(always)]
    pub(super) fn restart(&mut self, lanes: W) {
        for k in 0..self.deepest {
            self.at[k + 1] &= !lanes;
        }
        self.at[0] |= lanes;
        self.orders.current &= !lanes;
    }

    /// Moves the lanes to their new depths, and writes the orders.
    #[inline(always)]
    fn plan(&mut self, Moves { back, guess, .. }: Moves<W>) {
        let mut retry = [W::ZERO; 9];
        for k in 0..self.deepest {
            let lanes = self.at[k + 1] & back;
            for d in 1..9 {
                retry[d] |= self.untried[k][d] & lanes;
            }
        }
        // A level's last digit is no guess: it belongs to the level above.
        let more = guess | without_lowest(retry).1;
        let up = back & !more;

        let (mut change, mut above) = ([W::ZERO; LEVEL_BITS], W::ZERO);
        for k in 0..MAX_DEPTH + 1 {
            let before = self.at[k];
            self.at[k] = before & !(guess | up) | above & guess | self.at[k + 1] & up;
            above = before;
            for b in 0..LEVEL_BITS {
                if (k >> b) & 1 == 1 {
                    change[b] ^= before ^ self.at[k];
                }
            }
        }
        self.deepest = MAX_DEPTH.min(self.deepest + 1);
        while self.deepest > 0 && !self.at[self.deepest].any() {
            self.deepest -= 1;
        }
        self.orders = Orders { current: self.orders.current, back, guess, more, change, retry };
    }

    /// Stores what is left to try of the `digits` of the cells just settled.
    #[inline(always)]
    fn remember(&mut self, digits: [W; 9]) {
        let left = without_lowest(digits).0;
        for k in 0..self.deepest {
            let lanes = self.at[k + 1] & self.orders.more;
            for d in 1..9 {
                self.untried[k][d] = lanes.pick(left[d], self.untried[k][d]);
            }
        }
        self.orders.current = W::ONES;
    }
}

impl<W: Word> CellTrail<W> {
    /// Brings the cell up to date. Returns the lanes that reopen it, and those among them that retry a guess in it.
    #[inline(always)]
    fn update(&mut self, settled: &mut W, chosen: W, orders: &Orders<W>) -> (W, W) {
        let (mut level, was_settled, mut earlier) = (self.level, *settled, W::ZERO);
        for b in 0..LEVEL_BITS {
            level[b] &= orders.current;
            earlier |= level[b];
        }
        let behind = earlier | orders.guess & was_settled;
        for b in 0..LEVEL_BITS {
            self.level[b] = level[b] ^ orders.change[b] & behind;
        }
        let (undone, guessed) = (orders.back & !earlier, self.guessed & orders.current);
        let retried = undone & guessed;
        self.guessed = guessed ^ retried | (retried | chosen) & orders.more;
        *settled = was_settled & !undone | retried | chosen;
        (undone, retried)
    }
}

/// Drops each lane's lowest digit. Also returns the lanes that have any left.
#[inline(always)]
fn without_lowest<W: Word>(mut digits: [W; 9]) -> ([W; 9], W) {
    let (mut seen, mut any_left) = (W::ZERO, W::ZERO);
    for d in 0..9 {
        (digits[d], seen) = (digits[d] & seen, seen | digits[d]);
        any_left |= digits[d];
    }
    (digits, any_left)
}

impl<W: Word> Trail<W> {
    /// Carries out `moves`, in the cells that `choose` picked. A cell is settled with all the digits that are left
    /// to try in it: the next sweep keeps the lowest. A cell that is reopened gets the digits that are `allowed` in it.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        candidates: &mut [Grid<W>; 9],
        settled: &mut Grid<W>,
        race: &Race<W>,
        moves: Moves<W>,
        allowed: impl Fn(usize, usize) -> W,
    ) {
        self.plan(moves);
        let mut digits = self.orders.retry;
        for triad in 0..27 {
            for j in 0..3 {
                // Keeps the orders in memory; else LLVM shuffles them through the registers.
                compiler_fence(Ordering::SeqCst);
                let i = 3 * triad + j;
                let (settled, chosen) = (&mut settled.as_flattened_mut()[i], race.chosen(triad, i));
                let (undone, retried) = self.cells.as_flattened_mut()[i].update(settled, chosen, &self.orders);
                for d in 0..9 {
                    let x = &mut candidates[d].as_flattened_mut()[i];
                    digits[d] |= *x & chosen;
                    *x = (*x | undone & allowed(i, d)) & (self.orders.retry[d] | !retried);
                }
            }
        }
        self.remember(digits);
    }
}
