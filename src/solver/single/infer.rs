//! Inference on all digits at once: naked singles, locked candidates and hidden singles, as in the lanes' sweep.

use super::candidates::{CARRIES, Candidates, Cells, DIGITS, ONES, digits_unless, nonzero, other_bands, other_stacks};
use crate::simd::{Quad, Quads};

pub(super) enum Inferred {
    Solved,
    DeadEnd,
    /// A whole sweep settled nothing. Each field says how many cells of its box are open.
    Stuck(Quad),
}

impl Candidates {
    /// Sweeps until that settles no more cells. Only a dead end leaves the candidates meaningless.
    #[inline(always)]
    pub(super) fn infer(&mut self) -> Inferred {
        let mut x = self.0;
        let mut singles = Singles::of(&x, &[[Quad::ZERO; 3]; 3]);
        loop {
            let open_before = singles.open;
            singles = sweep(&mut x, &singles.digits);
            if !singles.faults.is_zero() {
                return Inferred::DeadEnd;
            }
            if singles.open.is_zero() {
                self.0 = x;
                return if is_solution(&x) { Inferred::Solved } else { Inferred::DeadEnd };
            }
            if (singles.open ^ open_before).is_zero() {
                self.0 = x;
                return Inferred::Stuck(singles.open);
            }
        }
    }
}

/// What a sweep made of some boards. Each set has a bit for each board, and holds none that has failed.
pub(super) struct Swept<V> {
    /// They have no open cell, but may yet be no solution.
    pub(super) full: u32,
    /// The others.
    pub(super) alive: u32,
    /// Those that are alive, and in which nothing was settled.
    pub(super) stuck: u32,
    /// How many cells of each box are open.
    pub(super) open: V,
}

#[inline(always)]
pub(super) fn sweep_once<V: Quads>(x: &mut Cells<V>) -> Swept<V> {
    let before = Singles::of(x, &[[Quad::ZERO.into(); 3]; 3]);
    let Singles { open, faults, .. } = sweep(x, &before.digits);
    let (full, alive) = (faults.zeros() & open.zeros(), faults.zeros() & !open.zeros());
    Swept { full, alive, stuck: alive & (open ^ before.open).zeros(), open }
}

#[inline(always)]
fn sweep<V: Quads>(x: &mut Cells<V>, singles: &Cells<V>) -> Singles<V> {
    across(x, singles);
    let (claims, missing) = down(x);
    let after = Singles::of(x, &claims);
    Singles { faults: after.faults | missing, ..after }
}

struct Singles<V> {
    /// The digit of each settled cell.
    digits: Cells<V>,
    /// How many cells of each box are open.
    open: V,
    /// Not zero if a cell has no candidate, or is claimed by two digits.
    faults: V,
}

impl<V: Quads> Singles<V> {
    #[inline(always)]
    fn of(x: &Cells<V>, claims: &Cells<V>) -> Self {
        let zero = V::from(Quad::ZERO);
        let (mut digits, mut open, mut borrows, mut clashes) = (*x, zero, zero, zero);
        for r in 0..3 {
            for c in 0..3 {
                let less = x[r][c] - V::from(ONES);
                let without_lowest = x[r][c] & less;
                let is_open = nonzero(without_lowest);
                digits[r][c] = x[r][c] & digits_unless(is_open);
                open = open + is_open;
                borrows = borrows | less;
                clashes = clashes | without_lowest & claims[r][c];
            }
        }
        Self { digits, open, faults: borrows & V::from(CARRIES) | clashes }
    }
}

/// For a line of a band or stack, the triads in which a digit leaves room for itself in the other two lines.
/// `shifted` is what each line holds in the next box and in the one after it.
#[inline(always)]
fn supported<V: Quads>(shifted: &[[V; 2]; 3], line: usize) -> V {
    let (next, last) = (shifted[(line + 1) % 3], shifted[(line + 2) % 3]);
    next[0] & last[1] | next[1] & last[0]
}

/// Strikes each settled digit from the rest of its row, and applies locked candidates across the bands, which strikes
/// it from its box.
#[inline(always)]
fn across<V: Quads>(x: &mut Cells<V>, singles: &Cells<V>) {
    let mut shifted = [[V::from(Quad::ZERO); 2]; 3];
    for r in 0..3 {
        let [next, last] = other_stacks(singles[r][0] | singles[r][1] | singles[r][2]);
        for c in 0..3 {
            x[r][c] = x[r][c] & !(next | last | singles[r][(c + 1) % 3] | singles[r][(c + 2) % 3]);
        }
        shifted[r] = other_stacks(x[r][0] | x[r][1] | x[r][2]);
    }
    for r in 0..3 {
        let keep = supported(&shifted, r);
        for c in 0..3 {
            x[r][c] = x[r][c] & keep;
        }
    }
}

/// Applies locked candidates down the stacks. A digit that is then alone in its column claims its cell. Returns the
/// claims, and the digits that have no place in some box.
#[inline(always)]
fn down<V: Quads>(x: &mut Cells<V>) -> (Cells<V>, V) {
    let zero = V::from(Quad::ZERO);
    let (mut triads, mut shifted) = ([zero; 3], [[zero; 2]; 3]);
    for c in 0..3 {
        triads[c] = x[0][c] | x[1][c] | x[2][c];
        shifted[c] = other_bands(triads[c]);
    }
    let (mut claims, mut missing) = ([[zero; 3]; 3], V::from(DIGITS));
    for c in 0..3 {
        let keep = triads[c] & supported(&shifted, c);
        let [next, last] = other_bands(keep);
        let (column, only_here) = ([x[0][c], x[1][c], x[2][c]], keep & !(next | last));
        for r in 0..3 {
            claims[r][c] = column[r] & !(column[(r + 1) % 3] | column[(r + 2) % 3]) & only_here;
            x[r][c] = column[r] & keep & digits_unless(nonzero(claims[r][c])) | claims[r][c];
        }
        missing = missing & !keep;
    }
    (claims, missing)
}

/// Whether every row, column and box of a board without open cells has every digit.
#[inline(always)]
pub(super) fn is_solution(x: &Cells) -> bool {
    let (mut everywhere, mut in_box) = (DIGITS, Quad::ZERO);
    for i in 0..3 {
        let (row, column) = (x[i][0] | x[i][1] | x[i][2], x[0][i] | x[1][i] | x[2][i]);
        let ([right, left], [below, above]) = (other_stacks(row), other_bands(column));
        everywhere = everywhere & (row | right | left) & (column | below | above);
        in_box = in_box | row;
    }
    (everywhere & in_box ^ DIGITS).is_zero()
}
