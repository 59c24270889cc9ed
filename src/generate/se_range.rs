//! Ranges on the Sudoku Explainer scale, as the generator and the breeder are asked for them.

use std::ops::RangeInclusive;

/// The highest rating of any known puzzle, in tenths.
pub(super) const HARDEST_KNOWN: u8 = 119;

/// The first and the last value in `range`, in tenths. It is empty if there is none.
pub(super) fn tenths(range: &RangeInclusive<f64>) -> RangeInclusive<u8> {
    let mut within = (0..=u8::MAX).filter(|&tenths| range.contains(&(f64::from(tenths) / 10.0)));
    match within.next() {
        Some(first) => first..=within.next_back().unwrap_or(first),
        None => RangeInclusive::new(1, 0),
    }
}
