//! What a line or a field says, where it says something other than a board.

use super::lines::{DELIMITERS, lines_backward, symbols, trim, whole_lines};
use crate::formats::skipped::Skip;

/// What a spreadsheet writes for a failed formula.
const FORMULA_ERRORS: [&[u8]; 7] = [b"#N/A", b"#DIV/0!", b"#REF!", b"#NAME?", b"#VALUE!", b"#NUM!", b"#NULL!"];

pub(super) fn is_comment(line: &[u8]) -> bool {
    match trim(line) {
        text @ [b'#', ..] => !FORMULA_ERRORS.iter().any(|error| text.starts_with(error)),
        text => text.starts_with(b"%") || text.starts_with(b"//") || text.starts_with(b"```"),
    }
}

/// The word of ours that `text` is, if any: what we write in place of a result.
pub(super) fn our_word(text: &[u8]) -> Option<&'static str> {
    ["invalid", "unsolvable", "multiple"].into_iter().find(|word| word.as_bytes() == text)
}

/// Whether `text` is what people and programs write where a value is missing.
pub(super) fn is_placeholder(text: &[u8]) -> bool {
    const WORDS: [&[u8]; 7] = [b"n/a", b"na", b"<na>", b"nan", b"null", b"none", b"\\n"];
    (text.len() <= 4 && WORDS.iter().any(|word| word.eq_ignore_ascii_case(text)))
        || (text.starts_with(b"#") && FORMULA_ERRORS.contains(&text))
}

/// Whether a line says no more than that its board is missing, as `N/A`, `[null]` and `"unsolvable"` do.
pub(super) fn says_none(line: &[u8]) -> bool {
    let mut words = line.split(|byte| b" \t,;[]\"'=".contains(byte)).filter(|word| !word.is_empty()).peekable();
    words.peek().is_some() && words.all(|word| is_placeholder(word) || our_word(word).is_some())
}

/// Whether `text` may be a number of puzzles. Nine digits are a grid's row, unless they are whole millions.
pub(super) fn is_count(text: &[u8]) -> bool {
    let is_short = text.len() < 9 || (text.len() == 9 && text.ends_with(b"000000"));
    text == b"0" || (matches!(text, [b'1'..=b'9', ..]) && is_short && text.iter().all(u8::is_ascii_digit))
}

/// Whether `text` is like `12.`, `1,000`, `2024-01-15` or `10:30:00`: made of cells, and yet no part of a board.
pub(super) fn is_number_or_date(text: &[u8]) -> bool {
    let text = text.strip_suffix(b".").or(text.strip_suffix(b")")).or(text.strip_suffix(b":")).unwrap_or(text);
    let separator = text.iter().copied().find(|byte| !byte.is_ascii_digit());
    let parts = || text.split(|&byte| Some(byte) == separator);
    if text.len() > 10 || !parts().all(|part| !part.is_empty() && part.iter().all(u8::is_ascii_digit)) {
        return false;
    }
    match (separator, &parts().map(<[u8]>::len).collect::<Vec<_>>()[..]) {
        (None, &[len]) => len < 8 && (text[0] != b'0' || len < 4),
        (Some(b','), [1..=3, 3] | [1..=3, 3, 3]) | (Some(b'.'), [1 | 2, 1 | 2]) | (Some(b':'), [1 | 2, 2, ..]) => true,
        (Some(b'-' | b'/' | b'.'), [4, 1 | 2, 1 | 2] | [1 | 2, 1 | 2, 4]) => true,
        _ => false,
    }
}

/// Why a line is skipped, if it is a rule or has nothing but empty fields. `blank` is a cell there, and draws nothing.
pub(super) fn empty_or_rule(line: &[u8], blank: Option<u8>) -> Option<Skip> {
    let mut reason = Skip::Empty;
    for (symbol, _) in symbols(line) {
        if b"-=+*_~".contains(&symbol) && Some(symbol) != blank {
            reason = Skip::Rule;
        } else if !DELIMITERS.contains(&symbol) && symbol != b'"' {
            return None;
        }
    }
    Some(reason)
}

/// Where the `end` starts that closes `text`, as in a programming contest's input. Without one, where the text ends.
pub(super) fn closing(text: &[u8]) -> usize {
    let solid = lines_backward(text).filter(|line| !trim(line.text).is_empty());
    let first_end = solid.take_while(|line| trim(line.text).eq_ignore_ascii_case(b"end")).last();
    first_end.map_or(text.len(), |line| whole_lines(&text[..line.start]).len())
}

/// The titles above a file's first record. They may come again: as labels, or where files were joined.
#[derive(Clone, Debug, Default)]
pub(super) struct Titles(Vec<Vec<u8>>);

impl Titles {
    pub(super) fn new<'a>(titles: impl Iterator<Item = &'a [u8]>) -> Self {
        let has_letter = |title: &Vec<u8>| title.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
        Self(titles.map(without_digits).filter(has_letter).collect())
    }

    /// Whether a line is one of them again, but for its numbers.
    pub(super) fn contains(&self, line: &[u8]) -> bool {
        !self.0.is_empty() && self.0.contains(&without_digits(line))
    }
}

pub(super) fn without_digits(line: &[u8]) -> Vec<u8> {
    trim(line).iter().copied().filter(|byte| !byte.is_ascii_digit()).collect()
}
