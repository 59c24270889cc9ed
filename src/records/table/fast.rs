//! The fast path for lines. It takes only lines that the general reader would read the same, and stops at any other.

use super::{Spelling, Table};
use crate::records::Records;
use crate::records::cells::decode;
use crate::records::list::Place;
use crate::records::text::line_end_len;
use crate::simd::first_of;
use crate::{Backend, Board};

/// Boards that room is made for at a time: more cost less each, but are wasted at every irregular line.
const BLOCK: usize = 32;
const ROOM: [Board; BLOCK] = [Board::EMPTY; BLOCK];

impl Table {
    /// Reads regular lines from `at` on, and returns where the first other one starts.
    pub(super) fn parse_regular(&self, text: &[u8], at: usize, backend: Backend, records: &mut Records) -> usize {
        if self.spelling != Spelling::Packed {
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
        let Records { puzzles, solutions, places, lines, wants_solutions, .. } = records;
        let solution = self.solution.filter(|_| *wants_solutions);
        // Only a short line is sure not to hold the puzzle that a tentative layout has missed.
        let longest = if self.tentative { 81 + 40 } else { usize::MAX };
        while let Some(len) = regular_line_len(&text[at..], delimiter, self.puzzle == 0).filter(|&len| len <= longest) {
            let index = places.len();
            if index == puzzles.len() {
                puzzles.extend_from_slice(&ROOM);
                solutions.extend_from_slice(if solution.is_some() { &ROOM } else { &[] });
            }
            let line = &text[at..at + len];
            if !decode_field(line, delimiter, self.puzzle, blank, &mut puzzles[index]) {
                break;
            }
            if let Some(column) = solution
                && !decode_field(line, delimiter, column, blank, &mut solutions[index])
            {
                break;
            }
            places.push(Place::new(*lines, at..at + len));
            *lines += 1;
            at += len + line_end_len(&text[at + len..]);
        }
        puzzles.truncate(places.len());
        solutions.truncate(places.len());
        at
    }
}

/// The length of the line that `text` starts with, if it is no comment and every delimiter on it parts two fields.
#[inline(always)]
fn regular_line_len(text: &[u8], delimiter: u8, starts_with_puzzle: bool) -> Option<usize> {
    if matches!(*text.first()?, b'#' | b'/' | b'`' | ..=b' ' | 0x7F..) {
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
fn decode_field(mut line: &[u8], delimiter: u8, column: usize, blank: u8, board: &mut Board) -> bool {
    for _ in 0..column {
        let Some(len) = first_of([delimiter], line) else { return false };
        line = &line[len + 1..];
        while delimiter == b' ' && line.first() == Some(&b' ') {
            line = &line[1..];
        }
    }
    let (line, end) = if let [b'"', rest @ ..] = line { (rest, b'"') } else { (line, delimiter) };
    let Some((field, rest)) = line.split_first_chunk() else { return false };
    rest.first().is_none_or(|&byte| byte == end) && decode(field, blank, board)
}

/// Lines that are 81 cells and a line end.
#[inline(always)]
fn bare<const LEN: usize>(text: &[u8], at: usize, blank: u8, end: &[u8], records: &mut Records) -> usize {
    let (before, mut count) = (records.puzzles.len(), 0);
    'regular: for block in text[at..].as_chunks::<LEN>().0.chunks(BLOCK) {
        // Decoding in place: a board built on the stack and then copied would stall on its overlapping stores.
        records.puzzles.extend_from_slice(&ROOM);
        for (line, board) in block.iter().zip(&mut records.puzzles[before + count..]) {
            let Some((cells, rest)) = line.split_first_chunk() else { break 'regular };
            if rest != &end[..LEN - 81] || !decode(cells, blank, board) {
                break 'regular;
            }
            count += 1;
        }
    }
    records.puzzles.truncate(before + count);
    let first = records.lines;
    let place = |index: usize| Place::new(first + index as u64, at + index * LEN..at + index * LEN + 81);
    records.places.extend((0..count).map(place));
    records.lines += count as u64;
    at + count * LEN
}
