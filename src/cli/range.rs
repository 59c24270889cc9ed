//! Ranges as people type them: `24-30`, `24` alone, or `24-` and `-30` with an open end.

use std::ops::RangeInclusive;

/// A range of numbers of givens.
pub(super) fn clues(text: &str) -> Result<RangeInclusive<usize>, String> {
    let number = |text: &str| text.parse().ok().filter(|&clues| clues <= 81);
    range(text, 0..=81, number, "numbers from 0 to 81, like 24-30 or 26")
}

/// A range of clues on a board whose side is not known yet.
pub(super) fn clues_of_any_side(text: &str) -> Result<RangeInclusive<usize>, String> {
    let number = |text: &str| text.parse().ok().filter(|&clues| clues <= 625);
    range(text, 0..=625, number, "numbers of clues, like 24-30 or 26")
}

pub(super) fn scores(text: &str) -> Result<RangeInclusive<f64>, String> {
    range(text, 0.0..=f64::INFINITY, decimal, "scores like 4-6.5, or 7- for 7 and up")
}

/// A range of ratings on the Sudoku Explainer scale.
pub(super) fn ratings(text: &str) -> Result<RangeInclusive<f64>, String> {
    range(text, 0.0..=f64::INFINITY, decimal, "ratings like 2.5-4.9, or 7- for 7 and up")
}

/// A range of depths of trial and error.
pub(super) fn depths(text: &str) -> Result<RangeInclusive<u8>, String> {
    range(text, 0..=u8::MAX, |text| text.parse().ok(), "whole numbers like 0-1, or 2- for 2 and up")
}

/// A number from 0 to 1.
pub(super) fn share(text: &str) -> Result<f64, String> {
    decimal(text).filter(|&share| share <= 1.0).ok_or_else(|| "a share is a number from 0 to 1, like 0.1".into())
}

fn decimal(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0)
}

fn range<T: Copy + PartialOrd>(
    text: &str,
    widest: RangeInclusive<T>,
    number: impl Fn(&str) -> Option<T>,
    forms: &str,
) -> Result<RangeInclusive<T>, String> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    let end = |text: &str, open: T| if text.is_empty() { Some(open) } else { number(text) };
    match end(low, *widest.start()).zip(end(high, *widest.end())).filter(|_| !(low.is_empty() && high.is_empty())) {
        Some((low, high)) if low <= high => Ok(low..=high),
        Some(_) => Err("the lower end comes first".into()),
        None => Err(format!("write {forms}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_is_read() {
        assert_eq!(["24-30", "26", "30-", "-20"].map(clues), [24..=30, 26..=26, 30..=81, 0..=20].map(Ok));
        assert_eq!(["4-6.5", "5.25", "7-"].map(scores), [4.0..=6.5, 5.25..=5.25, 7.0..=f64::INFINITY].map(Ok));
        assert_eq!(["0", "0.1", "1e-3", "1"].map(share), [0.0, 0.1, 0.001, 1.0].map(Ok));
    }

    #[test]
    fn the_rest_is_refused() {
        for text in ["", "-", "30-24", "82", "20-90", "1.5", "1-2-3", "1--2", "a"] {
            assert!(clues(text).is_err(), "{text}");
        }
        for text in ["", "-", "6-5", "nan", "1-inf", "1--2"] {
            assert!(scores(text).is_err(), "{text}");
        }
        for text in ["", "1.1", "10", "-0.1", "nan", "10%"] {
            assert!(share(text).is_err(), "{text}");
        }
    }
}
