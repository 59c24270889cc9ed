//! A board as a JSON value: a string, an array of 81 cells, or an array of nine rows.
//!
//! The text has been validated already, so it can be scanned without building anything.

use std::borrow::Cow;
use std::ops::Range;

use crate::Board;
use crate::formats::characters::character;
use crate::formats::damage::Damage;
use crate::formats::text::cells::{self, HALF_BOARD, count_blanks, is_board_like, is_spread_like, single_cell};
use crate::formats::text::lines::trim;

/// No board takes more text, however it is indented. It keeps long lists from being scanned at every depth.
const MAX_BYTES: usize = 16 << 10;

/// The board in a value, or its damage, and how many blanks it has. `None` if the value is not meant to be a board.
pub(super) fn read(value: &str) -> Option<(Result<Board, Damage>, usize)> {
    match value.as_bytes().first().filter(|_| (8..MAX_BYTES).contains(&value.len()))? {
        b'"' => {
            let text = string(value)?;
            let text = trim(text.as_bytes());
            match cells::packed(text).or_else(|_| cells::spread(text)) {
                Ok(board) => Some((Ok(board), 81 - board.clues())),
                damaged => (is_board_like(text) || is_spread_like(text)).then(|| (damaged, count_blanks(text))),
            }
        }
        b'[' if memchr::memchr(b'{', value.as_bytes()).is_none() => array(value),
        b'[' | b'{' => None,
        // Digits without quotes: a number to JSON, but its text is intact.
        _ => is_board_like(value.as_bytes()).then(|| (cells::packed(value.as_bytes()), count_blanks(value.as_bytes()))),
    }
}

pub(super) fn string(value: &str) -> Option<Cow<'_, str>> {
    if value.contains('\\') { serde_json::from_str(value).ok() } else { value.get(1..value.len() - 1).map(Cow::from) }
}

fn array(value: &str) -> Option<(Result<Board, Damage>, usize)> {
    let (mut cells, mut foreign) = (Vec::with_capacity(81), 0);
    // Whether all scalars so far sit as in a flat array, nine arrays, or nine strings.
    let (mut flat, mut nested, mut strings) = (true, true, true);
    let mut rows = 0;
    for Scalar { depth, row, span } in scalars(value) {
        let (token, before) = (&value[span], cells.len());
        let text = if token.starts_with('"') { string(token)? } else { token.into() };
        match single_cell(if token == "null" { b"" } else { trim(text.as_bytes()) }) {
            Some(cell) => cells.push(cell),
            None if text.len() > 40 => return None,
            None => {
                match text.bytes().filter(|&byte| byte != b' ').map(crate::board::cell_of).collect::<Option<Vec<_>>>() {
                    Some(row) if token.starts_with('"') => cells.extend(row),
                    _ => foreign += 1,
                }
            }
        }
        let added = cells.len() - before;
        flat &= depth == 1 && added == 1;
        nested &= depth == 2 && added == 1 && row == before / 9 + 1;
        strings &= depth == 1 && added == 9;
        rows = row;
        if depth > 2 || cells.len() > 81 + HALF_BOARD {
            return None;
        }
    }
    // An array of one array is a list of one board.
    if cells.len() < HALF_BOARD || foreign > 9 || rows == 1 {
        return None;
    }
    let blanks = cells.iter().filter(|&&cell| cell == 0).count();
    let board = cells.try_into().ok().filter(|_| flat || nested || strings).map(Board);
    Some((board.ok_or(Damage::JsonArray), blanks))
}

/// The damage, if a value is the rows or the cells of a board of another size.
pub(super) fn other_size(value: &str) -> Option<Damage> {
    if value.len() >= MAX_BYTES || value.starts_with('{') {
        return None;
    } else if !value.starts_with('[') {
        let cause = cells::packed(string(value).filter(|_| value.starts_with('"'))?.as_bytes()).err();
        return cause.filter(|cause| matches!(cause, Damage::Length(16 | 36 | 256 | 625)));
    } else if value.contains('{') {
        return None;
    }
    let (count, last) = scalars(value).enumerate().last().map(|(index, last)| (index + 1, last))?;
    let side = count.isqrt();
    let is_square = [4, 6, 16, 25].contains(&side) && side * side == count && [0, side].contains(&last.row);
    (is_square && scalars(value).all(|it| it.span.len() <= 4)).then_some(Damage::Size(side as u32))
}

/// Where the cells of an array stand, if it is a readable board.
pub(super) fn cell_spans(value: &str) -> impl Iterator<Item = Range<usize>> {
    scalars(value).map(|scalar| scalar.span)
}

struct Scalar {
    depth: usize,
    /// How many inner arrays have been opened.
    row: usize,
    span: Range<usize>,
}

/// The strings, numbers and nulls in an array.
fn scalars(value: &str) -> impl Iterator<Item = Scalar> {
    let (bytes, mut at, mut depth, mut row) = (value.as_bytes(), 0, 0, 0);
    std::iter::from_fn(move || {
        loop {
            let start = at;
            at += 1;
            match *bytes.get(start)? {
                b'[' => (depth, row) = (depth + 1, row + usize::from(depth > 0)),
                b']' => depth -= 1,
                b',' | b' ' | b'\t' | b'\r' | b'\n' => {}
                b'"' => {
                    while *bytes.get(at)? != b'"' {
                        at += 1 + usize::from(bytes[at] == b'\\');
                    }
                    at += 1;
                    return Some(Scalar { depth, row, span: start..at });
                }
                _ => {
                    at += bytes[at..].iter().take_while(|byte| !b",] \t\r\n".contains(byte)).count();
                    return Some(Scalar { depth, row, span: start..at });
                }
            }
        }
    })
}

/// Writes `board` in the manner of `value`, which holds a readable board.
pub(super) fn rewrite(value: &str, board: &Board, blank: Option<u8>, out: &mut Vec<u8>) {
    let text_blank = |text: &str| blank.or_else(|| cells::blank_in(text.as_bytes())).unwrap_or(b'.');
    if !value.starts_with('[') {
        // A bare number becomes a string, since it may now start with a zero.
        let text = if value.starts_with('"') { string(value).unwrap_or_default() } else { value.into() };
        let mut replaced = Vec::with_capacity(text.len());
        cells::replace(text.as_bytes(), board, text_blank(&text), &mut replaced);
        return write_string(&replaced, out);
    }
    let spans: Vec<_> = cell_spans(value).collect();
    let tokens = || spans.iter().map(|span| &value[span.clone()]);
    let is_blank = |token: &&str| token.contains("-1") || !token.bytes().any(|byte| (b'1'..=b'9').contains(&byte));
    let quoted =
        spans.len() == 9 || tokens().find(|token| !is_blank(token)).is_some_and(|token| token.starts_with('"'));
    let blank_token = match blank {
        None => tokens().find(is_blank).unwrap_or("0"),
        Some(b'0') if !quoted => "0",
        Some(b'0') => "\"0\"",
        Some(_) => "\".\"",
    };
    let (mut copied, row_blank) = (0, text_blank(value));
    for (span, cells) in spans.iter().zip(board.0.chunks(81 / spans.len())) {
        out.extend_from_slice(&value.as_bytes()[copied..span.start]);
        copied = span.end;
        if cells == [0] {
            out.extend_from_slice(blank_token.as_bytes());
        } else {
            out.extend(quoted.then_some(b'"'));
            out.extend(cells.iter().map(|&cell| character(cell, row_blank)));
            out.extend(quoted.then_some(b'"'));
        }
    }
    out.extend_from_slice(&value.as_bytes()[copied..]);
}

pub(super) fn write_string(text: &[u8], out: &mut Vec<u8>) {
    serde_json::to_writer(out, &String::from_utf8_lossy(text)).expect("a Vec takes every write");
}
