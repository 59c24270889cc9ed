//! What a board's lines show before any search: whether givens clash, and which lines can be the form's first row.
//!
//! Both work across the lines: byte `i` of each of nine rows belongs to column `i`, so all columns are done at once.

use super::lines::{IN_ORDER, Line, LineSet, Lines, NINE_CELLS, ROWS};
use crate::simd::Sixteen;

/// A bit for each digit. A byte has only eight, so the 9s get a pass of their own.
const DIGIT_BITS: [Line; 2] =
    [[0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]];

/// The next place in the same triad, going round.
const NEXT_IN_TRIAD: Line = [1, 2, 0, 4, 5, 3, 7, 8, 6, 15, 15, 15, 15, 15, 15, 15];

/// By a triad's number of givens. A sparser triad outweighs any three fuller ones, so the sums compare as the sorted
/// numbers of givens would.
const WEIGHTS: Line = [64, 16, 4, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/// Where givens are not to clash.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Units {
    Lines,
    LinesAndBoxes,
}

#[inline(always)]
pub(super) fn has_clash<S: Sixteen>(lines: &Lines, units: Units) -> bool {
    let (mut twice, mut twice_in_box) = (S::splat(0), S::splat(0));
    for bits in DIGIT_BITS {
        for side in lines.as_chunks::<9>().0 {
            let mut seen = S::splat(0);
            for band in side.as_chunks::<3>().0 {
                let mut in_band = S::splat(0);
                for &line in band {
                    let digits = S::new(bits).at(S::new(line));
                    twice = twice.or(seen.and(digits));
                    (seen, in_band) = (seen.or(digits), in_band.or(digits));
                }
                twice_in_box = twice_in_box.or(in_band.and(in_band.at(S::new(NEXT_IN_TRIAD))));
            }
        }
    }
    if units == Units::LinesAndBoxes {
        twice = twice.or(twice_in_box);
    }
    twice.equals(S::splat(0)).top_bits() != 0xffff
}

/// The lines that give the smallest first row, which depends only on how many givens each triad has; and the empty lines.
#[inline(always)]
pub(super) fn sparsest_lines<S: Sixteen>(lines: &Lines) -> (LineSet, LineSet) {
    let (of_rows, of_columns) = (weights_across::<S>(&lines[9..]), weights_across::<S>(&lines[..9]));
    let mut most = of_rows.max(of_columns);
    for distance in [8, 4, 2, 1] {
        most = most.max(most.at(S::new(IN_ORDER).plus(S::splat(distance)).and(S::splat(15))));
    }
    let sparsest = of_rows.equals(most).top_bits() & ROWS | (of_columns.equals(most).top_bits() & ROWS) << 9;
    (sparsest, if most.bytes()[0] == 3 * WEIGHTS[0] { sparsest } else { 0 })
}

/// The weight of each line that crosses these nine, and 0 in the padding.
#[inline(always)]
fn weights_across<S: Sixteen>(side: &[Line]) -> S {
    let mut weights = S::splat(0);
    for band in side.as_chunks::<3>().0 {
        let mut givens = S::splat(0);
        for &line in band {
            givens = givens.plus(S::new(line).min(S::splat(1)));
        }
        weights = weights.plus(S::new(WEIGHTS).at(givens));
    }
    weights.and(S::new(NINE_CELLS))
}
