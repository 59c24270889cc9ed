//! Numbers as people type them: `1000000`, `1_000_000`, `1e6`, `2.5M`.

use std::fmt::Display;

const FORMS: &str = "write it like 1000000, 1_000_000, 1e6 or 1M";

/// A whole number, exactly: no floating point is involved. The suffixes k, M, G (or B) and T are powers of 1,000.
pub(super) fn whole<T: TryFrom<u128>>(text: &str) -> Result<T, String> {
    const TOO_LARGE: &str = "the number is too large";
    let not_a_number = || format!("not a whole number; {FORMS}");
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());

    if text.starts_with('-') && whole::<u128>(text.trim_start_matches('-')).is_ok() {
        return Err("the number can't be negative".into());
    }
    let text = text.strip_prefix('+').unwrap_or(text).to_ascii_lowercase();
    let suffixes = [("k", 3), ("m", 6), ("g", 9), ("b", 9), ("t", 12)];
    let (mantissa, exponent) = match suffixes.iter().find_map(|&(suffix, n)| Some((text.strip_suffix(suffix)?, n))) {
        Some(scaled) => scaled,
        None => match text.split_once('e').map(|(left, right)| (left, right.strip_prefix('+').unwrap_or(right))) {
            Some((mantissa, exponent)) if is_digits(exponent) => (mantissa, exponent.parse().map_err(|_| TOO_LARGE)?),
            Some(_) => return Err(not_a_number()),
            None => (text.as_str(), 0usize),
        },
    };
    let (integer, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    // `1.000` is one to some and a thousand to others, so a point needs a scale.
    if !integer.split('_').all(is_digits) || !is_digits(fraction) || (exponent == 0 && mantissa.contains('.')) {
        return Err(not_a_number());
    }
    let fraction = fraction.trim_end_matches('0');
    let zeros = exponent.checked_sub(fraction.len()).ok_or_else(not_a_number)?;
    let digits = integer.replace('_', "") + fraction;
    let scale = u32::try_from(zeros).ok().and_then(|zeros| 10u128.checked_pow(zeros));
    let value = digits.parse::<u128>().ok().zip(scale).and_then(|(digits, scale)| digits.checked_mul(scale));
    value.and_then(|value| T::try_from(value).ok()).ok_or_else(|| TOO_LARGE.into())
}

/// A [`whole`] number from 1.
pub(super) fn positive<T: TryFrom<u128>>(text: &str) -> Result<T, String> {
    if whole::<u128>(text)? == 0 { Err("the number must be 1 or more".into()) } else { whole(text) }
}

/// A cell's digit.
pub(super) fn digit(text: &str) -> Result<u8, &'static str> {
    text.parse().ok().filter(|digit| (1..=9).contains(digit)).ok_or("expected a digit from 1 to 9")
}

/// `1,234,567`, for messages.
pub(super) fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    for place in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(place, ',');
    }
    text
}

/// `1 puzzle`, `2,000 puzzles`.
pub(super) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_exact() {
        for text in ["1000000", "1_000_000", "1e6", "1E+6", "1M", "1000k", "0.001G", "+1m", "10.0e5"] {
            assert_eq!(whole::<u64>(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(whole::<u128>("6.670903752021072936960e21"), Ok(6_670_903_752_021_072_936_960));
        assert_eq!(whole::<u64>("18446744073709551615"), Ok(u64::MAX));
    }

    #[test]
    fn the_rest_is_refused_with_its_cause() {
        for text in ["", "eee", "1.5", "1.000", "1e", "e6", "1e-3", "1_", "_1", "1,000", "1.2345k", "M", "--", "１"] {
            assert!(whole::<u64>(text).unwrap_err().contains("not a whole number"), "{text}");
        }
        for text in ["18446744073709551616", "1e20", "1e39", "1e99999999999999999999", &"9".repeat(50)] {
            assert!(whole::<u64>(text).unwrap_err().contains("too large"), "{text}");
        }
        assert!(whole::<u64>("-100").unwrap_err().contains("negative"));
        assert!(positive::<u64>("0").unwrap_err().contains("1 or more"));
    }

    #[test]
    fn digits_are_grouped_in_threes() {
        assert_eq!([0, 999, 1000, 123_456, 1_234_567].map(grouped), ["0", "999", "1,000", "123,456", "1,234,567"]);
    }
}
