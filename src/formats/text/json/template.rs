//! The fast path for JSON Lines: objects that differ from the first only in their own strings and numbers.
//!
//! It takes only lines that the general reader would read the same, and stops at any other.

use super::span_in;
use super::walk::{self, Found};
use crate::Board;
use crate::formats::column::Role;
use crate::formats::records::Extent;
use crate::formats::text::Records;
use crate::formats::text::cells::{BOARD_LIKE, decode, is_scientific};
use crate::formats::text::lines::line_end_len;

/// A line with holes in it.
#[derive(Clone, Debug)]
pub(super) struct Template {
    /// Each hole, with the text before it.
    holes: Vec<(Vec<u8>, Hole)>,
    end: Vec<u8>,
}

#[derive(Clone, Copy, Debug)]
enum Hole {
    Puzzle,
    Solution,
    /// The inside of a string that can't be taken for a board.
    Text,
    Number,
}

impl Template {
    /// The template of `object`, a whole line with the boards `found` in it, if their names and not their cells decide
    /// which is the puzzle.
    pub(super) fn new(object: &str, found: &[Found<'_>]) -> Option<Self> {
        let (puzzle, solution) = match found {
            [puzzle] => (puzzle, None),
            [first, second] if first.candidate.role == Role::Solution => (second, Some(first)),
            [first, second] if second.candidate.role == Role::Solution => (first, Some(second)),
            _ => return None,
        };
        if puzzle.candidate.role == Role::Solution || !object.starts_with('{') {
            return None;
        }
        let (mut holes, mut at, mut boards) = (Vec::new(), 0, 0);
        let walked = walk::for_each_member(object, 0, |_, value| {
            let is = |board: &Found<'_>| std::ptr::eq(board.value, value);
            let hole = match value.as_bytes()[0] {
                b'"' if is(puzzle) => Hole::Puzzle,
                b'"' if solution.is_some_and(is) => Hole::Solution,
                b'"' => Hole::Text,
                b'-' | b'0'..=b'9' => Hole::Number,
                _ => return Ok(()),
            };
            boards += usize::from(matches!(hole, Hole::Puzzle | Hole::Solution));
            let (span, quote) = (span_in(object.as_bytes(), value), usize::from(value.starts_with('"')));
            holes.push((object.as_bytes()[at..span.start + quote].to_vec(), hole));
            at = span.end - quote;
            Ok(())
        });
        (walked.is_ok() && boards == found.len()).then(|| Self { holes, end: object.as_bytes()[at..].to_vec() })
    }

    /// Reads the lines that fit from `at` on, and returns where the first other one starts.
    #[inline(always)]
    pub(super) fn parse(&self, text: &[u8], mut at: usize, records: &mut Records) -> usize {
        let (mut puzzle, mut solution) = (Board::EMPTY, Board::EMPTY);
        while let Some(rest) = self.read(&text[at..], &mut puzzle, &mut solution)
            && line_end_len(rest) > 0
        {
            let end = text.len() - rest.len();
            records.puzzles.push(puzzle);
            if records.wants_solutions {
                records.solutions.push(solution);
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
                Hole::Puzzle => read_board(text, puzzle)?,
                Hole::Solution => read_board(text, solution)?,
                Hole::Text => text_len(text)?,
                Hole::Number => number_len(text)?,
            };
            text = &text[len..];
        }
        text.strip_prefix(&self.end[..])
    }
}

#[inline(always)]
fn read_board(text: &[u8], board: &mut Board) -> Option<usize> {
    *board = decode(text.first_chunk()?, b'.')?;
    Some(81)
}

/// The length of a short string in plain ASCII, up to its closing quote.
fn text_len(text: &[u8]) -> Option<usize> {
    let len = text.iter().take(BOARD_LIKE).position(|byte| matches!(byte, b'"' | b'\\' | ..b' ' | 0x7F..))?;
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
    Some(point + fraction).filter(|&len| len < BOARD_LIKE)
}

#[cfg(test)]
mod tests {
    use super::super::{JsonLines, Verdict, recognise};
    use super::*;
    use crate::Backend;
    use crate::formats::text::form::Head;
    use crate::formats::text::lines::line_at;
    use crate::random::Random;

    const PUZZLE: &str = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
    const SOLUTION: &str = "483921657967345821251876493548132976729564138136798245372689514814253769695417382";

    fn layout(line: &str, column: Option<&str>) -> JsonLines {
        let (text, column) = (line.repeat(2), column.map(|name| name.parse().unwrap()));
        match recognise(text.as_bytes(), line_at(text.as_bytes(), 0).unwrap(), true, column.as_ref()) {
            Some(Verdict::Lines(layout)) => layout,
            _ => panic!("not JSON Lines: {line}"),
        }
    }

    fn read(layout: &JsonLines, text: &[u8]) -> String {
        let mut records = Records::default();
        records.reset(0, layout.has_solutions());
        layout.parse(text, Head { len: 0 }, Backend::default(), &mut records);
        format!("{records:?}")
    }

    #[test]
    fn any_line_reads_as_it_would_without_the_template() {
        let pieces = ["", "0", "7", ".", "-", "e", "\"", "\\", "\t", "\r", " ", ",", "é", "4.3E+78", "null", SOLUTION];
        let mut random = Random::keyed(&[1]);
        for (shape, column) in [
            (r#"{"puzzle":"P","solution":"S","status":"ok"}"#, None),
            (r#"{"id": 10, "answer": "S", "source": "", "grid": "P", "rating": -2.5, "seen": [1, true]}"#, None),
            (r#"{"board":"S","solutions":1,"note":"a"}"#, None),
            (r#"{"puzzle":7,"start":"P"}"#, Some("start")),
        ] {
            let line = shape.replace('P', PUZZLE).replace('S', SOLUTION) + "\n";
            let fast = layout(&line, column);
            let template = fast.template.as_ref().expect(shape);
            assert_eq!(template.parse(line.repeat(3).as_bytes(), 0, &mut Records::default()), 3 * line.len());
            let general = JsonLines { template: None, ..fast.clone() };
            for at in 0..line.len() {
                for piece in pieces {
                    let after = &line[line.len().min(at + random.below(3))..];
                    let text = [&line, &line[..at], piece, after, &line].concat();
                    assert_eq!(read(&fast, text.as_bytes()), read(&general, text.as_bytes()), "{text}");
                }
            }
            for boards in [[PUZZLE, PUZZLE], [SOLUTION, PUZZLE], [SOLUTION, SOLUTION]] {
                let text = shape.replace('P', boards[0]).replace('S', boards[1]) + "\n";
                assert_eq!(read(&fast, text.as_bytes()), read(&general, text.as_bytes()), "{text}");
            }
        }
    }

    #[test]
    fn boards_that_only_their_cells_tell_apart_get_no_template() {
        assert!(layout(&format!("{{\"a\":\"{PUZZLE}\",\"b\":\"{SOLUTION}\"}}\n"), None).template.is_none());
    }
}
