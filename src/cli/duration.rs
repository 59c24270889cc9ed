//! Lengths of time as people type them: `90`, `90s`, `1.5m`, `1h30m`.

use std::time::Duration;

/// A number alone is seconds, as for `sleep` and `timeout`.
pub(super) fn parse(text: &str) -> Result<Duration, &'static str> {
    let duration = seconds(&text.to_ascii_lowercase()).ok_or("write it like 90s, 5m, 1h30m or 2d")?;
    let duration = Duration::try_from_secs_f64(duration).map_err(|_| "the time is too long")?;
    if duration.is_zero() { Err("the time must be above 0") } else { Ok(duration) }
}

fn seconds(text: &str) -> Option<f64> {
    let is_numeric = |character: char| character.is_ascii_digit() || character == '.';
    if text.chars().all(is_numeric) {
        return text.parse().ok();
    }
    let (mut rest, mut sum) = (text, 0.0);
    while !rest.is_empty() {
        let (number, after) = rest.split_at(rest.find(|character| !is_numeric(character))?);
        let unit;
        (unit, rest) = after.split_at(after.find(is_numeric).unwrap_or(after.len()));
        let unit = match unit.trim() {
            "ms" => 0.001,
            "s" | "sec" | "second" | "seconds" => 1.0,
            "m" | "min" | "minute" | "minutes" => 60.0,
            "h" | "hour" | "hours" => 3600.0,
            "d" | "day" | "days" => 86_400.0,
            _ => return None,
        };
        sum += number.parse::<f64>().ok()? * unit;
    }
    Some(sum)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_is_read_and_the_rest_refused() {
        for text in ["5400", "5400s", "90m", "90 min", "1.5h", "1H30M", "1h 29m 60s", "0.0625d", "5400000ms"] {
            assert_eq!(parse(text), Ok(Duration::from_secs(5400)), "{text}");
        }
        for text in ["", "0", "0s", "-5", "m", "1h30", "1:30", "5x", "1e3", "inf", "1.2.3s", &"9".repeat(40)] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
