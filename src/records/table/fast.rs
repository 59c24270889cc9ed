//! The fast path for lines. It takes only lines that the general reader would read the same, and stops at any other.

use super::{Spelling, Table};
use crate::records::Records;
use crate::records::cells::decode;
use crate::records::list::Place;
use crate::records::text::line_end_len;
use crate::{Backend, Board};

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
        let solution = self.solution.filter(|_| records.wants_solutions);
        while let Some(len) = memchr::memchr3(b'\n', b'\r', b'"', &text[at..]) {
            let (line, end) = (&text[at..at + len], line_end_len(&text[at + len..]));
            // Only a short line is sure not to hold the puzzle that a tentative layout has missed.
            if end == 0 || !is_plain_start(line) || (self.tentative && len > 81 + 40) {
                break;
            }
            let Some(puzzle) = board_field(line, delimiter, self.puzzle) else { break };
            if !push_decoded(puzzle, blank, &mut records.puzzles) {
                break;
            }
            if let Some(column) = solution {
                let Some(solution) = board_field(line, delimiter, column) else {
                    records.puzzles.pop();
                    break;
                };
                if !push_decoded(solution, blank, &mut records.solutions) {
                    records.puzzles.pop();
                    break;
                }
            }
            records.places.push(Place::new(records.lines, at..at + len));
            records.lines += 1;
            at += len + end;
        }
        at
    }
}

/// Whether a line is sure not to be a comment.
#[inline(always)]
fn is_plain_start(line: &[u8]) -> bool {
    matches!(line, [first, ..] if first.is_ascii_graphic() && !b"#/`".contains(first))
}

/// Lines that are 81 cells and a line end.
#[inline(always)]
fn bare<const LEN: usize>(text: &[u8], at: usize, blank: u8, end: &[u8], records: &mut Records) -> usize {
    let mut count = 0;
    for line in text[at..].as_chunks::<LEN>().0 {
        let Some((cells, rest)) = line.split_first_chunk() else { break };
        if rest != &end[..LEN - 81] || !push_decoded(cells, blank, &mut records.puzzles) {
            break;
        }
        count += 1;
    }
    let first = records.lines;
    records
        .places
        .extend((0..count).map(|index| Place::new(first + index as u64, at + index * LEN..at + index * LEN + 81)));
    records.lines += count as u64;
    at + count * LEN
}

/// Decodes in place: a board built on the stack and then copied would stall on its overlapping stores.
#[inline(always)]
fn push_decoded(text: &[u8; 81], blank: u8, boards: &mut Vec<Board>) -> bool {
    let index = boards.len();
    boards.push(Board::EMPTY);
    let is_board = decode(text, blank, &mut boards[index]);
    if !is_board {
        boards.truncate(index);
    }
    is_board
}

/// A field of 81 bytes, on a line without quotes.
#[inline(always)]
fn board_field(mut line: &[u8], delimiter: u8, column: usize) -> Option<&[u8; 81]> {
    for _ in 0..column {
        line = &line[memchr::memchr(delimiter, line)? + 1..];
        while delimiter == b' ' && line.first() == Some(&b' ') {
            line = &line[1..];
        }
    }
    let (field, rest) = line.split_first_chunk()?;
    rest.first().is_none_or(|&byte| byte == delimiter).then_some(field)
}
