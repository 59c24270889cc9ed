//! Guessing and backtracking, in every lane at once.
//!
//! No board is ever saved. Each cell knows the depth at which it was settled, so a level is undone by reopening its
//! cells to all nine digits; the next sweep strikes out again what the earlier levels rule out.

use super::choose::Race;
use super::{Grid, Lanes, enter};
use crate::simd::Word;

/// More bits let deeper searches stay in their lanes, but every step pays for them in every cell.
const LEVEL_BITS: usize = 4;
const MAX_DEPTH: usize = (1 << LEVEL_BITS) - 1;

/// What it takes to go back. The depth is the number of guesses that have digits left to try.
pub(super) struct Trail<W> {
    cells: Grid<CellTrail<W>>,
    fates: Grid<Fate<W>>,
    /// For the guess that leads from each depth to the next, its digits left to try.
    untried: [[W; 9]; MAX_DEPTH],
    /// The depth, one-hot, with spare zeros at the end.
    at: [W; MAX_DEPTH + 2],
    /// No lane is deeper.
    deepest: usize,
}

#[derive(Clone, Copy)]
struct CellTrail<W> {
    /// The depth at which it was settled, XOR the lane's depth: zero in the current level, and while it is open.
    level: [W; LEVEL_BITS],
    /// It holds the guess that opened its level.
    guessed: W,
}

/// What a step does to a cell's candidates.
#[derive(Clone, Copy)]
struct Fate<W> {
    undone: W,
    /// Clear where it held the failed guess, and gets the digits left to try.
    not_retried: W,
    chosen: W,
}

impl<W: Word> Trail<W> {
    pub(super) fn new() -> Self {
        let mut at = [W::ZERO; MAX_DEPTH + 2];
        at[0] = !W::ZERO;
        let cell = CellTrail { level: [W::ZERO; LEVEL_BITS], guessed: W::ZERO };
        let fate = Fate { undone: W::ZERO, not_retried: W::ZERO, chosen: W::ZERO };
        Self { cells: [[cell; 9]; 9], fates: [[fate; 9]; 9], untried: [[W::ZERO; 9]; MAX_DEPTH], at, deepest: 0 }
    }

    /// Decides each cell's fate, and brings its level and `settled` up to date.
    #[inline(always)]
    fn mark(
        &mut self,
        settled: &mut Grid<W>,
        race: &Race<W>,
        change: [W; LEVEL_BITS],
        [active, back, guess, more]: [W; 4],
    ) {
        for triad in 0..27 {
            for j in 0..3 {
                let i = 3 * triad + j;
                let (cell, settled) = (&mut self.cells.as_flattened_mut()[i], &mut settled.as_flattened_mut()[i]);
                let (CellTrail { mut level, guessed }, was_settled) = (*cell, *settled);
                let mut earlier = W::ZERO;
                for b in 0..LEVEL_BITS {
                    earlier |= level[b];
                }
                let behind = earlier & active | guess & was_settled;
                for b in 0..LEVEL_BITS {
                    level[b] = (level[b] ^ change[b]) & behind;
                }
                let (undone, chosen) = (back & !earlier, race.chosen(triad, i));
                let (retried, kept) = (undone & guessed, guessed & active & !undone);
                *cell = CellTrail { level, guessed: kept | (retried | chosen) & more };
                *settled = was_settled & !undone | retried | chosen;
                self.fates.as_flattened_mut()[i] = Fate { undone, not_retried: !retried, chosen };
            }
        }
    }

    /// Moves lanes one level `down` to a guess or back `up`, and those not `active` to the root.
    /// Returns the old depth XOR the new.
    #[inline(always)]
    fn shift(&mut self, active: W, down: W, up: W) -> [W; LEVEL_BITS] {
        let (mut change, mut above) = ([W::ZERO; LEVEL_BITS], W::ZERO);
        self.deepest = MAX_DEPTH.min(self.deepest + 1);
        for k in 0..self.deepest + 1 {
            let before = self.at[k];
            self.at[k] = before & active & !(down | up) | above & down | self.at[k + 1] & up;
            above = before;
            for b in 0..LEVEL_BITS {
                if (k >> b) & 1 == 1 {
                    change[b] ^= before ^ self.at[k];
                }
            }
        }
        self.at[0] |= !active;
        while self.deepest > 0 && !self.at[self.deepest].any() {
            self.deepest -= 1;
        }
        change
    }
}

/// Splits off each lane's lowest digit.
#[inline(always)]
fn without_lowest<W: Word>(mut digits: [W; 9]) -> ([W; 9], W) {
    let (mut seen, mut any_left) = (W::ZERO, W::ZERO);
    for d in 0..9 {
        (digits[d], seen) = (digits[d] & seen, seen | digits[d]);
        any_left |= digits[d];
    }
    (digits, any_left)
}

impl<W: Word> Lanes<W> {
    /// The lanes with no guess left to take back.
    #[inline(always)]
    pub(crate) fn at_root(&self) -> W {
        self.trail.at[0]
    }

    /// The lanes with no room for another guess.
    #[inline(always)]
    pub(crate) fn at_max_depth(&self) -> W {
        self.trail.at[MAX_DEPTH]
    }

    /// Ends a round. Of the lanes that stay `active`, those in `back` undo their level and take its next digit,
    /// and those in `guess` open a level. The others forget their search, but keep their boards.
    #[inline(always)]
    pub(crate) fn step(&mut self, active: W, back: W, guess: W) {
        if guess.any() {
            enter!(self, choose(guess));
        } else {
            self.race.call_off();
        }
        if (back | guess | !(active | self.at_root())).any() {
            enter!(self, branch(active, back, guess));
        }
    }

    #[inline(always)]
    fn branch(&mut self, active: W, back: W, guess: W) {
        let trail = &mut self.trail;
        let mut retry = [W::ZERO; 9];
        for k in 0..trail.deepest {
            let lanes = trail.at[k + 1] & back;
            for d in 1..9 {
                retry[d] |= trail.untried[k][d] & lanes;
            }
        }
        // A level's last digit is no guess: it belongs to the level above.
        let more = guess | without_lowest(retry).1;
        let change = trail.shift(active, guess, back & !more);

        trail.mark(&mut self.settled, &self.race, change, [active, back, guess, more]);

        let mut digits = retry;
        // Three digits at a time, so that everything stays in registers.
        for group in 0..3 {
            let (mut found, retry) = (digits.as_chunks::<3>().0[group], retry.as_chunks::<3>().0[group]);
            let planes: &mut [Grid<W>; 3] = &mut self.candidates.as_chunks_mut().0[group];
            for r in 0..9 {
                for c in 0..9 {
                    let Fate { undone, not_retried, chosen } = trail.fates[r][c];
                    for d in 0..3 {
                        let x = planes[d][r][c];
                        found[d] |= x & chosen;
                        planes[d][r][c] = (x | undone) & (retry[d] | not_retried);
                    }
                }
            }
            digits.as_chunks_mut().0[group] = found;
        }

        let left = without_lowest(digits).0;
        for k in 0..trail.deepest {
            let lanes = trail.at[k + 1] & more;
            for d in 1..9 {
                trail.untried[k][d] = lanes.pick(left[d], trail.untried[k][d]);
            }
        }
    }
}
