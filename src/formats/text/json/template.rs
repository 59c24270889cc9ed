//! The fast path for JSON Lines: objects that differ from the first only in their own strings and numbers.
//!
//! It takes only lines that the general reader would read the same, and stops at any other.

use super::array::Array;
use super::walk::{self, Found, span_in};
use crate::Board;
use crate::formats::characters::decode;
use crate::formats::column::Role;
use crate::formats::records::{Extent, Records};
use crate::formats::text::cells::{HALF_BOARD, is_scientific};
use crate::formats::text::lines::line_end_len;

/// A line with holes in it.
#[derive(Clone, Debug)]
pub(super) struct Template {
    /// Each hole, with the text before it.
    holes: Vec<(Vec<u8>, Hole)>,
    end: Vec<u8>,
}

#[derive(Clone, Debug)]
enum Hole {
    /// The inside of a string of 81 cells, or an array.
    Board {
        is_solution: bool,
        array: Option<Box<Array>>,
    },
    /// The inside of a string that can't be taken for a board.
    Text,
    Number,
}

impl Template {
    /// The template of `line`, which has the boards `found` in it, if their names and not their cells decide which is
    /// the puzzle.
    pub(super) fn new(line: &str, found: &[Found<'_>]) -> Option<Self> {
        let (puzzle, solution) = match found {
            [puzzle] => (puzzle, None),
            [first, second] if first.candidate.role == Role::Solution => (second, Some(first)),
            [first, second] if second.candidate.role == Role::Solution => (first, Some(second)),
            _ => return None,
        };
        let mut places = Vec::new();
        find_holes(line, (puzzle.value, solution.map(|it| it.value)), &mut places)?;
        let boards = places.iter().filter(|(_, hole)| matches!(hole, Hole::Board { .. })).count();
        if puzzle.candidate.role == Role::Solution || boards != found.len() {
            return None;
        }
        let (line, mut holes, mut at) = (line.as_bytes(), Vec::new(), 0);
        for (value, hole) in places {
            let (span, quote) = (span_in(line, value), usize::from(value.starts_with('"')));
            holes.push((line[at..span.start + quote].to_vec(), hole));
            at = span.end - quote;
        }
        Some(Self { holes, end: line[at..].to_vec() })
    }

    /// Reads the lines that fit from `at` on, and returns where the first other one starts.
    #[inline(always)]
    pub(super) fn parse(&self, text: &[u8], mut at: usize, records: &mut Records) -> usize {
        let (mut puzzle, mut solution) = (Board::EMPTY, Board::EMPTY);
        while let Some(rest) = self.read(&text[at..], &mut puzzle, &mut solution)
            && line_end_len(rest) > 0
        {
            let end = text.len() - rest.len();
            records.puzzles.boards_mut().push(puzzle);
            if records.wants_solutions {
                records.solutions.boards_mut().push(solution);
            }
            records.extents.push(Extent::new(records.lines, at..end));
            records.lines += 1;
            at = end + line_end_len(rest);
        }
        at
    }

    /// What follows the object that `text` starts with, if that fits.
    #[inline(always)]
    fn read<'a>(&self, mut text: &'a [u8], puzzle: &mut Board, solution: &mut Board) -> Option<&'a [u8]> {
        for (before, hole) in &self.holes {
            text = text.strip_prefix(&before[..])?;
            let len = match hole {
                Hole::Board { is_solution, array } => {
                    let board = if *is_solution { &mut *solution } else { &mut *puzzle };
                    match array {
                        Some(array) => array.read(text, board)?,
                        None => read_board(text, board)?,
                    }
                }
                Hole::Text => text_len(text)?,
                Hole::Number => number_len(text)?,
            };
            text = &text[len..];
        }
        text.strip_prefix(&self.end[..])
    }
}

/// Lists the parts of `value` that may differ from line to line. An array that is no board may not.
fn find_holes<'a>(value: &'a str, boards: (&str, Option<&str>), places: &mut Vec<(&'a str, Hole)>) -> Option<()> {
    let is_solution = boards.1.is_some_and(|solution| std::ptr::eq(solution, value));
    let is_board = is_solution || std::ptr::eq(boards.0, value);
    let hole = match value.as_bytes()[0] {
        b'"' if is_board => Hole::Board { is_solution, array: None },
        b'[' if is_board => Hole::Board { is_solution, array: Some(Box::new(Array::new(value)?)) },
        b'"' => Hole::Text,
        b'-' | b'0'..=b'9' => Hole::Number,
        b'{' => {
            let mut members = Vec::new();
            let walked = walk::for_each_member(value, 0, |_, member| {
                members.push(member);
                Ok(())
            });
            return walked.ok().and_then(|()| members.into_iter().try_for_each(|it| find_holes(it, boards, places)));
        }
        _ => return Some(()),
    };
    places.push((value, hole));
    Some(())
}

#[inline(always)]
fn read_board(text: &[u8], board: &mut Board) -> Option<usize> {
    *board = decode(text.first_chunk()?, b'.')?;
    Some(81)
}

/// The length of a short string in plain ASCII, up to its closing quote.
fn text_len(text: &[u8]) -> Option<usize> {
    let len = text.iter().take(HALF_BOARD).position(|byte| matches!(byte, b'"' | b'\\' | ..b' ' | 0x7F..))?;
    (!is_scientific(text[..len].trim_ascii())).then_some(len)
}

/// The length of a short number without an exponent.
fn number_len(text: &[u8]) -> Option<usize> {
    let digits = |from: usize| text[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let start = usize::from(text.starts_with(b"-"));
    let whole = Some(digits(start)).filter(|&len| len == 1 || (len > 1 && text[start] != b'0'))?;
    let point = start + whole;
    let fraction =
        if text[point..].starts_with(b".") { 1 + Some(digits(point + 1)).filter(|&len| len > 0)? } else { 0 };
    Some(point + fraction).filter(|&len| len < HALF_BOARD)
}
