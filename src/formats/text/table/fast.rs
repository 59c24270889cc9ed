//! The fast path for lines. It takes only lines that the general reader would read the same, and stops at any other.

use super::layout::{Spelling, Table};
use crate::formats::characters::decode;
use crate::formats::records::{Extent, Records};
use crate::formats::text::lines::line_end_len;
use crate::simd::first_of;
use crate::{Backend, Board};

impl Table {
    /// Reads regular lines from `at` on, and returns where the first other one starts.
    pub(super) fn parse_regular(&self, text: &[u8], at: usize, backend: Backend, records: &mut Records) -> usize {
        if !matches!(self.spelling, Spelling::Packed | Spelling::EachLine) || self.has_struck_field {
            return at;
        }
        // Zeros are always read as blanks, so a file of zeros may as well take dots too.
        let blank = self.blank.filter(|&blank| blank != b'0').unwrap_or(b'.');
        backend.vectorised(
            #[inline(always)]
            || match self.delimiter {
                Some(delimiter) => self.delimited(text, at, delimiter, blank, records),
                None if line_end_len(text.get(at + 81..).unwrap_or_default()) == 2 => {
                    bare::<83>(text, at, blank, b"\r\n", records)
                }
                None => bare::<82>(text, at, blank, b"\n", records),
            },
        )
    }

    #[inline(always)]
    fn delimited(&self, text: &[u8], mut at: usize, delimiter: u8, blank: u8, records: &mut Records) -> usize {
        let Records { puzzles, solutions, extents, lines, wants_solutions, .. } = records;
        let solution = self.solution.filter(|_| *wants_solutions);
        let longest = self.longest.unwrap_or(usize::MAX);
        while let Some(len) = regular_line_len(&text[at..], delimiter, self.puzzle == 0).filter(|&len| len <= longest) {
            let line = &text[at..at + len];
            let Some(puzzle) = decode_field(line, delimiter, self.puzzle, blank) else { break };
            if self.is_suspect(&puzzle, len) && !self.has_all_fields(line, delimiter) {
                break;
            }
            if let Some(column) = solution {
                let Some(board) = decode_field(line, delimiter, column, blank) else { break };
                solutions.boards_mut().push(board);
            }
            puzzles.boards_mut().push(puzzle);
            extents.push(Extent::new(*lines, at..at + len));
            *lines += 1;
            at += len + line_end_len(&text[at + len..]);
        }
        at
    }

    /// Whether a regular line has just the layout's fields, so that its puzzle is in its place.
    #[inline(always)]
    fn has_all_fields(&self, line: &[u8], delimiter: u8) -> bool {
        self.is_pinned && delimiter != b' ' && memchr::memchr_iter(delimiter, line).count() + 1 == self.width
    }
}

/// The length of the line that `text` starts with, if it is no comment and every delimiter on it parts two fields.
#[inline(always)]
fn regular_line_len(text: &[u8], delimiter: u8, starts_with_puzzle: bool) -> Option<usize> {
    if matches!(*text.first()?, b'#' | b'%' | b'/' | b'`' | ..=b' ' | 0x7F..) {
        return None;
    }
    // Decoding the puzzle will show that none of its bytes is a line end or a quote.
    let from = if starts_with_puzzle && text[0] != b'"' { 81 } else { 0 };
    let mut at = from + first_of(*b"\n\r\"", text.get(from..)?)?;
    while text[at] == b'"' {
        let closing = at + 1 + first_of([b'\n', b'\r', b'"', delimiter], &text[at + 1..])?;
        let is_field =
            (at == 0 || text[at - 1] == delimiter) && [delimiter, b'\n', b'\r'].contains(text.get(closing + 1)?);
        if text[closing] != b'"' || !is_field {
            return None;
        }
        at = closing + 1 + first_of(*b"\n\r\"", &text[closing + 1..])?;
    }
    Some(at)
}

/// Reads a field of a regular line, if it is 81 cells, quoted or not.
#[inline(always)]
fn decode_field(mut line: &[u8], delimiter: u8, column: usize, blank: u8) -> Option<Board> {
    for _ in 0..column {
        line = &line[first_of([delimiter], line)? + 1..];
        while delimiter == b' ' && line.first() == Some(&b' ') {
            line = &line[1..];
        }
    }
    let (line, end) = if let [b'"', rest @ ..] = line { (rest, b'"') } else { (line, delimiter) };
    let (field, rest) = line.split_first_chunk()?;
    if rest.first().is_none_or(|&byte| byte == end) { decode(field, blank) } else { None }
}

/// Lines that are 81 cells and a line end.
#[inline(always)]
fn bare<const LEN: usize>(text: &[u8], at: usize, blank: u8, end: &[u8], records: &mut Records) -> usize {
    let (before, lines) = (records.puzzles.len(), text[at..].as_chunks::<LEN>().0);
    records.puzzles.boards_mut().reserve(lines.len());
    let mut all_have_blanks = true;
    for line in lines {
        let Some((cells, rest)) = line.split_first_chunk() else { break };
        match decode(cells, blank) {
            Some(board) if rest == &end[..LEN - 81] => {
                all_have_blanks &= board.0[..32].iter().fold(false, |any, &cell| any | (cell == 0));
                records.puzzles.boards_mut().push(board);
            }
            _ => break,
        }
    }
    let count = records.puzzles.len() - before;
    if all_have_blanks && records.with_blanks == before {
        records.with_blanks += count;
    }
    let first = records.lines;
    let place = |index: usize| Extent::new(first + index as u64, at + index * LEN..at + index * LEN + 81);
    records.extents.extend((0..count).map(place));
    records.lines += count as u64;
    at + count * LEN
}
