//! One pass of inference in every lane: locked candidates, hidden singles and naked singles.
//!
//! A triad is the three cells that a row or column shares with a box. Within a band, a digit's three triads
//! form a 3×3 permutation; keeping only the triads that lie on one is all of locked candidates at once.

use super::{Grid, Lanes};
use crate::simd::Word;
use std::sync::atomic::{Ordering, compiler_fence};

pub(super) struct Swept<W> {
    /// No contradiction was seen.
    pub(super) consistent: W,
    /// Some cell was settled.
    pub(super) progress: W,
    /// Some cell is not settled.
    pub(super) open: W,
}

impl<W: Word> Lanes<W> {
    #[inline(always)]
    pub(super) fn sweep(&mut self) -> Swept<W> {
        let (mut consistent, mut triads) = (!W::ZERO, [[W::ZERO; 9]; 3]);
        for x in &mut self.candidates {
            for b in 0..3 {
                let (settled, claimed) = (&self.settled.as_chunks().0[b], &self.claimed.as_chunks().0[b]);
                consistent &= band(&mut x.as_chunks_mut().0[b], settled, claimed, &mut triads[b]);
            }
            for s in 0..3 {
                consistent &= stack(x, &self.settled, &mut self.claimed, &triads, s);
            }
        }
        let (mut progress, mut open) = (W::ZERO, W::ZERO);
        for i in 0..81 {
            // The claimant of a cell is its highest remaining digit.
            let claimed = std::mem::replace(&mut self.claimed.as_flattened_mut()[i], W::ZERO);
            let (mut one, mut two) = (self.candidates[8].as_flattened()[i], W::ZERO);
            for d in (0..8).rev() {
                let x = &mut self.candidates[d].as_flattened_mut()[i];
                let both = one & *x;
                two |= both;
                one |= *x;
                *x &= !(both & claimed);
            }
            two &= !claimed;
            consistent &= one;
            open |= two;
            let settled = &mut self.settled.as_flattened_mut()[i];
            progress |= !(two | *settled);
            *settled = !two;
        }
        Swept { consistent, progress, open }
    }
}

/// For each triad: do the other two lines complete it to a 3×3 permutation?
#[inline(always)]
fn supported<W: Word>(t: &[[W; 3]; 3]) -> [[W; 3]; 3] {
    let mut k = [[W::ZERO; 3]; 3];
    for r in 0..3 {
        for b in 0..3 {
            let (u, v, p, q) = ((r + 1) % 3, (r + 2) % 3, (b + 1) % 3, (b + 2) % 3);
            k[r][b] = t[u][p] & t[v][q] | t[u][q] & t[v][p];
        }
    }
    k
}

/// Drops claimed cells from a row. Returns the triads open to the digit, and whether it is placed.
#[inline(always)]
fn scan_row<W: Word>(x: &mut [W; 9], settled: &[W; 9], claimed: &[W; 9]) -> ([W; 3], W) {
    let (mut open, mut fixed) = ([W::ZERO; 3], [W::ZERO; 3]);
    for c in 0..9 {
        x[c] &= !claimed[c];
        open[c / 3] |= x[c];
        fixed[c / 3] |= x[c] & settled[c];
    }
    let placed = fixed[0] | fixed[1] | fixed[2];
    for b in 0..3 {
        open[b] = fixed[b] | open[b] & !placed;
    }
    (open, placed)
}

/// Locked candidates across a band. Fills in the column triads; returns the lanes still consistent.
#[inline(always)]
fn band<W: Word>(x: &mut [[W; 9]; 3], settled: &[[W; 9]; 3], claimed: &[[W; 9]; 3], triads: &mut [W; 9]) -> W {
    // Written out, because LLVM leaves a loop of this size rolled and its results on the stack.
    let (t0, p0) = scan_row(&mut x[0], &settled[0], &claimed[0]);
    let (t1, p1) = scan_row(&mut x[1], &settled[1], &claimed[1]);
    let (t2, p2) = scan_row(&mut x[2], &settled[2], &claimed[2]);
    let (k, placed) = (supported(&[t0, t1, t2]), [p0, p1, p2]);
    // Reloading the band is cheaper than the spills that LLVM would use to keep it.
    compiler_fence(Ordering::SeqCst);
    for b in 0..3 {
        for c in 3 * b..3 * b + 3 {
            for r in 0..3 {
                x[r][c] &= k[r][b] & !placed[r] | settled[r][c];
            }
            triads[c] = x[0][c] | x[1][c] | x[2][c];
        }
    }
    k[0][0] & t0[0] | k[0][1] & t0[1] | k[0][2] & t0[2]
}

/// Keeps column `c` to the triads `keep`, and claims its hidden single.
#[inline(always)]
fn column<W: Word>(x: &mut Grid<W>, settled: &Grid<W>, claimed: &mut Grid<W>, c: usize, keep: [W; 3]) {
    for b in 0..3 {
        for r in 3 * b..3 * b + 3 {
            x[r][c] &= keep[b] | settled[r][c];
        }
        let (p, q, s) = (x[3 * b][c], x[3 * b + 1][c], x[3 * b + 2][c]);
        let many = keep[(b + 1) % 3] | keep[(b + 2) % 3] | p & q | s & (p | q);
        for r in 3 * b..3 * b + 3 {
            claimed[r][c] |= x[r][c] & !many;
        }
    }
}

/// Locked candidates and hidden singles down stack `s`. Returns the lanes still consistent.
#[inline(always)]
fn stack<W: Word>(x: &mut Grid<W>, settled: &Grid<W>, claimed: &mut Grid<W>, triads: &[[W; 9]; 3], s: usize) -> W {
    let mut t = [[W::ZERO; 3]; 3];
    for j in 0..3 {
        t[j] = [triads[0][3 * s + j], triads[1][3 * s + j], triads[2][3 * s + j]];
    }
    let mut keep = supported(&t);
    for j in 0..3 {
        for b in 0..3 {
            keep[j][b] &= t[j][b];
        }
    }
    column(x, settled, claimed, 3 * s, keep[0]);
    column(x, settled, claimed, 3 * s + 1, keep[1]);
    column(x, settled, claimed, 3 * s + 2, keep[2]);
    keep[0][0] | keep[0][1] | keep[0][2]
}
