//! One pass of inference in every lane: locked candidates, hidden singles and naked singles.
//!
//! A triad is the three cells that a row or column shares with a box. Within a band, a digit's three triads form
//! a 3×3 permutation; keeping only the triads that lie on one is all of locked candidates at once. Likewise down
//! a stack, where a cell that is then alone in its column is a hidden single: its digit *claims* it.
//!
//! A claim takes the cell from the digits later in the same sweep. The earlier ones lose it in the next sweep,
//! which runs through the digits the other way, so that the claimant comes first and claims it again. A guess
//! works the same way: it only marks a cell as settled, and the first digit to find itself there claims it.

use super::bits::{Grid, add3};
use super::state::Lanes;
use crate::simd::{Word, enter};
use std::sync::atomic::{Ordering, compiler_fence};

pub(super) struct Swept<W> {
    /// No contradiction was seen.
    pub(super) consistent: W,
    /// Some cell was settled.
    pub(super) progress: W,
    /// Some cell is not settled.
    pub(super) open: W,
    /// Some cell, settled or not, still has two candidates or more.
    pub(super) plural: W,
    /// Some cell may have three or more. Only a sweep that sizes the cells rules it out.
    pub(super) crowded: W,
}

impl<W: Word> Lanes<W> {
    /// The first sweep of a round, from 1 up to 9. Nothing is inferred in lanes that are `frozen`. Returns the lanes
    /// in which every digit fits.
    #[inline(always)]
    pub(super) fn sweep_up(&mut self, frozen: W) -> W {
        let consistent = self.digits(true, frozen);
        for i in 0..81 {
            let [_, two] = self.at_least(i);
            self.settled.as_flattened_mut()[i] = !(two & self.take_unclaimed(i));
        }
        consistent
    }

    /// The second, from 9 down to 1. With `SIZES`, it also sizes up the cells for `choose`.
    #[inline(always)]
    pub(super) fn sweep_down<const SIZES: bool>(&mut self, frozen: W) -> Swept<W> {
        let mut consistent = self.digits(false, frozen);
        let [mut progress, mut any_open, mut plural, mut any_small, mut crowded] = [W::ZERO; 5];
        for i in 0..81 {
            let ([one, two], [odd, four]) = if SIZES { self.size(i) } else { (self.at_least(i), [W::ZERO; 2]) };
            let open = two & self.take_unclaimed(i);
            let settled = std::mem::replace(&mut self.settled.as_flattened_mut()[i], !open);
            consistent &= one;
            plural |= two;
            any_open |= open;
            progress |= !(open | settled);
            if SIZES {
                let small = open & !four;
                let pair = small & !odd;
                (self.race.small.as_flattened_mut()[i], self.race.pair.as_flattened_mut()[i]) = (small, pair);
                any_small |= small;
                crowded |= open ^ pair;
            }
        }
        self.race.any_small = any_small;
        Swept { consistent, progress, open: any_open, plural, crowded: if SIZES { crowded } else { W::ONES } }
    }

    /// Takes each digit in turn. Returns the lanes in which all fit.
    ///
    /// All sweeps call one copy of this, which then stays in the CPU's cache of decoded instructions.
    #[inline(always)]
    fn digits(&mut self, is_up: bool, frozen: W) -> W {
        enter!(self, sweep_digits(is_up, frozen))
    }

    #[inline(always)]
    fn sweep_digits(&mut self, is_up: bool, frozen: W) -> W {
        let mut consistent = W::ONES;
        for turn in 0..9 {
            consistent &= self.digit(if is_up { turn } else { 8 - turn }, frozen);
        }
        consistent
    }

    #[inline(always)]
    fn take_unclaimed(&mut self, cell: usize) -> W {
        std::mem::replace(&mut self.unclaimed.as_flattened_mut()[cell], W::ONES)
    }

    /// The lanes in which a cell has at least one candidate, and at least two.
    #[inline(always)]
    pub(super) fn at_least(&self, cell: usize) -> [W; 2] {
        let (mut one, mut two) = (W::ZERO, W::ZERO);
        for d in 0..9 {
            let x = self.candidates[d].as_flattened()[cell];
            two |= one & x;
            one |= x;
        }
        [one, two]
    }

    /// The same by adding up; then those in which it has an odd number, and at least four.
    #[inline(always)]
    fn size(&self, cell: usize) -> ([W; 2], [W; 2]) {
        let mut x = [W::ZERO; 9];
        for d in 0..9 {
            x[d] = self.candidates[d].as_flattened()[cell];
        }
        let ([s0, c0], [s1, c1], [s2, c2]) = (add3(x[0], x[1], x[2]), add3(x[3], x[4], x[5]), add3(x[6], x[7], x[8]));
        let ([odd, c3], [c4, carry]) = (add3(s0, s1, s2), add3(c0, c1, c2));
        let two = c3 | c4 | carry;
        ([odd | two, two], [odd, carry | c3 & c4])
    }

    /// All inference on one digit. Returns the lanes in which it still fits.
    #[inline(always)]
    fn digit(&mut self, d: usize, frozen: W) -> W {
        let (x, mut consistent) = (&mut self.candidates[d], W::ONES);
        for b in 0..3 {
            let (settled, unclaimed) = (&self.settled.as_chunks().0[b], &self.unclaimed.as_chunks().0[b]);
            consistent &= band(&mut x.as_chunks_mut().0[b], settled, unclaimed, &mut self.triads[b], frozen);
        }
        for s in 0..3 {
            consistent &= stack(x, &mut self.unclaimed, &self.triads, s, frozen);
        }
        consistent
    }
}

/// Which of the six 3×3 permutations lie within `t`: `[p][k]` sends line `i` to `k + i` (p = 0) or `k - i` (p = 1).
#[inline(always)]
fn permutations<W: Word>(t: &[[W; 3]; 3]) -> [[W; 3]; 2] {
    let mut fits = [[W::ZERO; 3]; 2];
    for k in 0..3 {
        fits[0][k] = t[0][k] & t[1][(k + 1) % 3] & t[2][(k + 2) % 3];
        fits[1][k] = t[0][k] & t[1][(k + 2) % 3] & t[2][(k + 1) % 3];
    }
    fits
}

/// Whether one of the permutations sends `line` to `place`.
#[inline(always)]
fn on_one<W: Word>(fits: &[[W; 3]; 2], line: usize, place: usize) -> W {
    fits[0][(place + 3 - line) % 3] | fits[1][(place + line) % 3]
}

#[inline(always)]
fn any_fits<W: Word>(fits: &[[W; 3]; 2]) -> W {
    on_one(fits, 0, 0) | on_one(fits, 0, 1) | on_one(fits, 0, 2)
}

/// Puts every triad on some permutation, in `lanes`.
#[inline(always)]
fn keep_all<W: Word>(fits: &mut [[W; 3]; 2], lanes: W) {
    for k in 0..3 {
        fits[0][k] |= lanes;
    }
}

/// Drops claimed cells from a row. Returns the triads open to the digit, and whether it is placed.
#[inline(always)]
fn scan_row<W: Word>(row: &mut [W; 9], settled: &[W; 9], unclaimed: &[W; 9]) -> ([W; 3], W) {
    let (mut open, mut fixed) = ([W::ZERO; 3], [W::ZERO; 3]);
    for c in 0..9 {
        row[c] &= unclaimed[c];
        open[c / 3] |= row[c];
        fixed[c / 3] |= row[c] & settled[c];
    }
    let placed = fixed[0] | fixed[1] | fixed[2];
    for b in 0..3 {
        open[b] = fixed[b] | open[b] & !placed;
    }
    // Else LLVM spills what it has loaded, in order to spare loading it again.
    compiler_fence(Ordering::SeqCst);
    (open, placed)
}

/// Locked candidates across a band. Leaves in `triads` the column triads that still hold the digit. Returns the lanes
/// still consistent.
#[inline(always)]
fn band<W: Word>(
    x: &mut [[W; 9]; 3],
    settled: &[[W; 9]; 3],
    unclaimed: &[[W; 9]; 3],
    triads: &mut [W; 9],
    frozen: W,
) -> W {
    // Written out, because LLVM leaves a loop of this size rolled and its results on the stack.
    let (t0, p0) = scan_row(&mut x[0], &settled[0], &unclaimed[0]);
    let (t1, p1) = scan_row(&mut x[1], &settled[1], &unclaimed[1]);
    let (t2, p2) = scan_row(&mut x[2], &settled[2], &unclaimed[2]);
    let mut fits = permutations(&[t0, t1, t2]);
    keep_all(&mut fits, frozen);
    for b in 0..3 {
        let keep = [on_one(&fits, 0, b) & !p0, on_one(&fits, 1, b) & !p1, on_one(&fits, 2, b) & !p2];
        for c in 3 * b..3 * b + 3 {
            let mut any = W::ZERO;
            for r in 0..3 {
                x[r][c] &= keep[r] | settled[r][c];
                any |= x[r][c];
            }
            triads[c] = any;
        }
    }
    any_fits(&fits)
}

/// Keeps column `c` to the triads `keep`, and claims its hidden single.
#[inline(always)]
fn column<W: Word>(x: &mut Grid<W>, unclaimed: &mut Grid<W>, c: usize, keep: [W; 3]) {
    for b in 0..3 {
        let elsewhere = keep[(b + 1) % 3] | keep[(b + 2) % 3];
        let cells = [x[3 * b][c], x[3 * b + 1][c], x[3 * b + 2][c]];
        let rest = cells[2] | elsewhere;
        let rivals = [cells[1] | rest, cells[0] | rest, cells[0] | cells[1] | elsewhere];
        for i in 0..3 {
            unclaimed[3 * b + i][c] &= rivals[i];
            x[3 * b + i][c] = cells[i] & keep[b];
        }
    }
}

/// Locked candidates and hidden singles down stack `s`. Returns the lanes still consistent.
#[inline(always)]
fn stack<W: Word>(x: &mut Grid<W>, unclaimed: &mut Grid<W>, triads: &[[W; 9]; 3], s: usize, frozen: W) -> W {
    let mut t = [[W::ZERO; 3]; 3];
    for j in 0..3 {
        t[j] = [triads[0][3 * s + j], triads[1][3 * s + j], triads[2][3 * s + j]];
    }
    let mut fits = permutations(&t);
    let consistent = any_fits(&fits);
    // Where nothing fits, keep everything: cells settled at earlier levels must survive a contradiction.
    keep_all(&mut fits, frozen | !consistent);
    column(x, unclaimed, 3 * s, [on_one(&fits, 0, 0), on_one(&fits, 0, 1), on_one(&fits, 0, 2)]);
    column(x, unclaimed, 3 * s + 1, [on_one(&fits, 1, 0), on_one(&fits, 1, 1), on_one(&fits, 1, 2)]);
    column(x, unclaimed, 3 * s + 2, [on_one(&fits, 2, 0), on_one(&fits, 2, 1), on_one(&fits, 2, 2)]);
    consistent
}
