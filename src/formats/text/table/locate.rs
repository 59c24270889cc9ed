//! Finding the puzzle and the solution on a record's line.

use std::ops::Range;

use super::fields::content;
use super::layout::{Spans, Spelling, Suspect, Table};
use crate::Board;
use crate::formats::characters::has_blank;
use crate::formats::column::{self, Candidate, Role};
use crate::formats::damage::Damage;
use crate::formats::text::cells::{self, HALF_BOARD, count_blanks, is_board_like};
use crate::formats::text::likeness::is_lost_board;
use crate::formats::text::lines::{DELIMITERS, trim};
use crate::formats::text::words::our_word;

impl Table {
    /// The puzzle on a line, and where its boards stand.
    pub(super) fn locate(&self, line: &[u8]) -> Result<(Board, Spans), Damage> {
        let fields = || Damage::Fields { found: self.count_fields(line) as u32, expected: self.width as u32 };
        if self.spelling == Spelling::Separate && self.count_fields(line) != self.width {
            return Err(our_word(trim(line)).map_or_else(fields, Damage::Word));
        }
        let spans = self.spans(line);
        let field = &line[spans.puzzle.clone()];
        match self.board(field) {
            Ok(puzzle) if !self.is_suspect(&puzzle, line.len()) => Ok((puzzle, self.with_solution(line, spans))),
            Ok(puzzle) => match self.search(line) {
                Some(found) => found,
                None if self.is_shifted(line) => Err(fields()),
                None => Ok((puzzle, spans)),
            },
            // Where the line has the usual fields, a lost puzzle is not made good from another.
            Err(cause) if self.delimiter.is_some() && self.count_fields(line) == self.width && is_lost_board(field) => {
                Err(cause)
            }
            Err(cause) => self.search(line).unwrap_or(Err(cause)),
        }
    }

    /// Whether a board in the puzzle's field of a line of `len` bytes may be another of the line's boards.
    #[inline(always)]
    pub(super) fn is_suspect(&self, board: &Board, len: usize) -> bool {
        match self.suspect {
            Suspect::None => false,
            Suspect::Completed => (self.solution.is_some() || len >= 81 + HALF_BOARD) && !has_blank(board),
            Suspect::Any => true,
        }
    }

    /// Whether a line has lost or gained fields so that another board may have moved into the puzzle's place.
    fn is_shifted(&self, line: &[u8]) -> bool {
        let found = self.count_fields(line);
        let mut boards = self.others.iter().chain(&self.solution);
        boards.any(|&board| if board > self.puzzle { found < self.width } else { found > self.width })
    }

    /// `spans`, with the solution looked for where its field has none and the line may have a layout of its own.
    fn with_solution(&self, line: &[u8], spans: Spans) -> Spans {
        let is_in_place = || spans.solution.clone().is_some_and(|span| self.board(&line[span]).is_ok());
        if self.is_pinned || self.solution.is_none() || is_in_place() {
            return spans;
        }
        match self.search(line) {
            Some(Ok((_, found))) if found.puzzle == spans.puzzle => found,
            _ => spans,
        }
    }

    /// Finds the boards on a line with other fields or another delimiter than the first record's, where no header
    /// forbids that and there is no doubt which is which.
    fn search(&self, line: &[u8]) -> Option<Result<(Board, Spans), Damage>> {
        if self.is_pinned {
            return None;
        }
        let found = boards_on(line);
        let candidates = || found.iter().map(|&(_, candidate)| candidate);
        let puzzle = column::puzzle(candidates())?;
        let solution = column::solution(candidates(), puzzle);
        let is_pair = solution.is_some() && found.len() == 2;
        // Two puzzles may be two records that have lost their line break.
        if has_several_puzzles(line) || (self.solution.is_some() && !is_pair) {
            return None;
        }
        let spans = Spans { puzzle: found[puzzle].0.clone(), solution: solution.map(|index| found[index].0.clone()) };
        Some(cells::packed(&line[spans.puzzle.clone()]).map(|puzzle| (puzzle, spans)))
    }
}

pub(super) fn has_several_puzzles(line: &[u8]) -> bool {
    boards_on(line).iter().filter(|(_, candidate)| candidate.is_open()).count() > 1
}

/// The boards on a line, whole or damaged, whatever parts them.
fn boards_on(line: &[u8]) -> Vec<(Range<usize>, Candidate)> {
    let (mut start, mut found) = (0, Vec::new());
    for field in line.split(|byte| DELIMITERS.contains(byte)) {
        let span = content(line, start..start + field.len());
        start += field.len() + 1;
        if is_board_like(&line[span.clone()]) {
            found.push((span.clone(), Candidate { role: Role::Unknown, blanks: count_blanks(&line[span]) }));
        }
    }
    found
}
