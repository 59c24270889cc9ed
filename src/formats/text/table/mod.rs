//! A record on each line: 81 cells alone, as one field among others, or as 81 fields.

mod fast;
mod fields;
mod layout;

use std::ops::Range;

use self::fields::{DELIMITERS, content, contents, fields, stands_alone};
pub(super) use self::fields::{is_record_like, join};
pub(super) use self::layout::{Verdict, is_header};
use super::cells::count_blanks;
use super::cells::{self, character, is_board_like};
use super::form::Head;
use super::lines::{is_comment, line_at, lines, lines_backward, our_word, symbols, trim};
use super::{Damage, Records, Rewrite};
use crate::board::cell_of;
use crate::formats::column::{self, Candidate, Role};
use crate::formats::records::{Extent, Record};
use crate::{Backend, Board};

/// The layout of a file with a record on each line.
#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    /// `None` where the line is the board.
    pub(super) delimiter: Option<u8>,
    spelling: Spelling,
    /// Fields are counted from 0.
    puzzle: usize,
    pub(super) solution: Option<usize>,
    /// How many fields hold boards.
    boards: usize,
    /// The user chose the puzzle's field, so no other will do.
    chosen: bool,
    /// The first record had only a completed board, perhaps because its puzzle was lost.
    tentative: bool,
    /// Whether lines end with a delimiter.
    trailing: bool,
    blank: Option<u8>,
    pub(super) header: Option<Header>,
    /// The first few titles, without their digits. They may come again: as labels, or in concatenated files.
    titles: Vec<Vec<u8>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Spelling {
    /// 81 cells in a run.
    #[default]
    Packed,
    /// One field, with something between the cells or rows.
    Spread,
    /// A field for each cell, on a line of `width` fields.
    Separate { width: usize },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Header {
    /// The line, trimmed.
    pub(super) text: Vec<u8>,
    pub(super) names: Vec<String>,
}

/// Where in its line a record's boards stand.
struct Spans {
    puzzle: Range<usize>,
    solution: Option<Range<usize>>,
}

impl Table {
    /// The last place in `text`, which is whole lines, where a record is sure to end.
    pub(super) fn cut(text: &[u8]) -> usize {
        // Nearly always the last line. The limit keeps a file without any such line from being scanned twice.
        let sure = lines_backward(text).take(8).find(|line| stands_alone(line.text));
        let mut end = sure.map_or(0, |line| line.next);
        if memchr::memchr(b'"', &text[end..]).is_none() {
            return text.len();
        }
        while let Some((record, _)) = line_at(text, end).and_then(|line| join(text, line, false)) {
            end = record.next;
        }
        end
    }

    /// The first place in `text` where a record is sure to end, whatever came before `start`, the start of a line.
    pub(super) fn resume(text: &[u8], start: usize) -> Option<usize> {
        lines(text, start).find(|line| stands_alone(line.text)).map(|line| line.next)
    }

    pub(super) fn parse(&self, text: &[u8], head: Head, backend: Backend, records: &mut Records) {
        let mut at = 0;
        loop {
            if at >= head.len {
                at = self.parse_regular(text, at, backend, records);
            }
            let Some((line, count)) = line_at(text, at).and_then(|line| join(text, line, true)) else { return };
            let record = if at < head.len { self.read_above(line.text) } else { self.read(line.text) };
            if let Some(record) = record {
                records.push(Extent::new(records.lines, line.span()), record);
            }
            records.lines += count;
            at = line.next;
        }
    }

    /// The record on a line above the first complete one, unless it is a title.
    fn read_above(&self, line: &[u8]) -> Option<Record> {
        let cause = self.damaged(line)?;
        // Beside a field for each cell, an index of one digit leaves their place in doubt, until a longer one shows it.
        let is_placed = matches!(self.spelling, Spelling::Separate { .. }) && self.locate(line).is_ok();
        if is_placed { self.read(line) } else { Some(Err(cause).into()) }
    }

    /// What is wrong with a line above the first complete record, unless it is a title.
    pub(super) fn damaged(&self, line: &[u8]) -> Option<Damage> {
        if is_comment(line) || self.is_header(line) {
            return None;
        }
        let word = line.rsplit(|byte| DELIMITERS[..3].contains(byte)).find_map(|field| our_word(trim(field)));
        if is_record_like(line) {
            // Without a complete record, the delimiter is not known either.
            let is_unknown = self.delimiter.is_none() && self.spelling == Spelling::Packed;
            let found = DELIMITERS[..3].iter().map(|&delimiter| fields(line, Some(delimiter)).count()).max();
            if let Some(found @ 82..) = found.filter(|_| is_unknown && !is_board_like(line)) {
                return Some(Damage::CellsInDoubt(found as u32));
            }
            let field =
                line.split(|byte| DELIMITERS[..3].contains(byte)).find(|field| is_unknown && is_board_like(field));
            Some(self.board(field.map_or(&line[self.spans(line).puzzle], trim)).err().unwrap_or(Damage::Missing))
        } else if super::grids::is_row(line) && !self.is_count_line(line) {
            Some(Damage::GridAmongLines)
        } else {
            word.map(Damage::Word)
        }
    }

    /// Nine digits are a grid's row, unless they are round enough to be a number of puzzles.
    fn is_count_line(&self, line: &[u8]) -> bool {
        matches!(trim(line), [b'1'..=b'9', middle @ .., b'0', b'0', b'0', b'0', b'0', b'0'] if middle.len() == 2)
    }

    pub(super) fn is_header(&self, line: &[u8]) -> bool {
        self.header.as_ref().is_some_and(|header| {
            let names = || contents(line, self.delimiter).map(|name| &line[name]);
            trim(line) == header.text || names().eq(header.names.iter().map(String::as_bytes))
        })
    }

    /// The record on a line, unless the line is not meant to hold one.
    fn read(&self, line: &[u8]) -> Option<Record> {
        if is_comment(line) {
            return None;
        }
        let record = match self.locate(line) {
            Ok((puzzle, spans)) => {
                let solution = spans.solution.map_or(Err(Damage::Missing), |span| self.board(&line[span]));
                Record { puzzle: Ok(puzzle), solution }
            }
            Err(cause) => Err(cause).into(),
        };
        let is_blank = record.puzzle.is_err() || record.puzzle == Ok(Board::EMPTY);
        (!is_blank || !self.is_filler(line, record.puzzle.is_ok())).then_some(record)
    }

    /// Whether a line is empty, a spreadsheet's empty row, a rule, or the header or a title again.
    fn is_filler(&self, line: &[u8], reads_as_board: bool) -> bool {
        let draws = |symbol| b"-=+*_~".contains(&symbol) && !(reads_as_board && Some(symbol) == self.blank);
        symbols(line).all(|(symbol, _)| DELIMITERS.contains(&symbol) || symbol == b'"' || draws(symbol))
            || self.is_header(line)
            || (!is_record_like(line) && self.titles.contains(&layout::without_digits(line)))
    }

    /// The puzzle on a line, and where its boards stand.
    fn locate(&self, line: &[u8]) -> Result<(Board, Spans), Damage> {
        if let Spelling::Separate { width } = self.spelling {
            let found = fields(line, self.delimiter).count();
            if found != width {
                let word = our_word(trim(line)).map(Damage::Word);
                return Err(word.unwrap_or(Damage::Fields { found: found as u32, expected: width as u32 }));
            }
        }
        let spans = self.spans(line);
        let expected = self.board(&line[spans.puzzle.clone()]).map(|puzzle| (puzzle, spans));
        let has_solution = |spans: &Spans| spans.solution.clone().is_some_and(|span| self.board(&line[span]).is_ok());
        match &expected {
            Ok((_, spans)) if !self.tentative && (self.solution.is_none() || has_solution(spans)) => expected,
            _ => self.search(line).map_or(expected, Ok),
        }
    }

    /// Where the layout puts the boards.
    fn spans(&self, line: &[u8]) -> Spans {
        let span = |column| {
            let mut rest = fields(line, self.delimiter).skip(column);
            let first = rest.next()?;
            match self.spelling {
                Spelling::Separate { .. } => Some(first.start..rest.take(80).last().unwrap_or(first).end),
                _ => Some(content(line, first)),
            }
        };
        Spans { puzzle: span(self.puzzle).unwrap_or(0..0), solution: self.solution.and_then(span) }
    }

    /// Finds the boards on a line with other fields or another delimiter than the first record's, where there is no
    /// doubt which is which.
    fn search(&self, line: &[u8]) -> Option<(Board, Spans)> {
        if self.chosen || self.spelling != Spelling::Packed {
            return None;
        }
        let mut start = 0;
        let mut found = Vec::new();
        for field in line.split(|byte| DELIMITERS.contains(byte)) {
            let span = content(line, start..start + field.len());
            start += field.len() + 1;
            if is_board_like(&line[span.clone()]) {
                found.push(span);
            }
        }
        let candidates =
            || found.iter().map(|span| Candidate { role: Role::Unknown, blanks: count_blanks(&line[span.clone()]) });
        let puzzle = column::puzzle(candidates())?;
        let solution = column::solution(candidates(), puzzle);
        let is_pair = self.solution.is_some() && solution.is_some() && found.len() == 2;
        // Two puzzles may be two records that have lost their line break.
        let is_several = candidates().filter(|it| it.is_open()).count() > 1;
        if is_several || (self.boards > 1 && !(self.boards == 2 && is_pair)) {
            return None;
        }
        let spans = Spans { puzzle: found[puzzle].clone(), solution: solution.map(|index| found[index].clone()) };
        Some((cells::packed(&line[spans.puzzle.clone()]).ok()?, spans))
    }

    fn board(&self, text: &[u8]) -> Result<Board, Damage> {
        match self.spelling {
            Spelling::Packed => cells::packed(text),
            Spelling::Spread => cells::spread(text),
            Spelling::Separate { .. } => {
                let (mut board, mut count) = (Board::EMPTY, 0);
                for (slot, field) in board.0.iter_mut().zip(contents(text, self.delimiter)) {
                    let field = &text[field];
                    *slot = single_cell(field).ok_or_else(|| cells::packed(field).err().unwrap_or(Damage::Missing))?;
                    count += 1;
                }
                if count == 81 { Ok(board) } else { Err(Damage::Length(count)) }
            }
        }
    }

    /// Copies a record's line, with other boards in place of its own.
    pub(super) fn rewrite(&self, line: &[u8], new: Rewrite<'_>, blank: Option<u8>, out: &mut Vec<u8>) {
        let Ok((old, spans)) = self.locate(line) else { return out.extend_from_slice(line) };
        let blank = blank.or_else(|| cells::blank_in(&line[spans.puzzle.clone()]));
        let mut edits = Vec::with_capacity(2);
        edits.push((spans.puzzle, *new.puzzle));
        edits.extend(spans.solution.zip(new.solution.copied()));
        if new.may_reach(line.len() - edits.iter().map(|(span, _)| span.len()).sum::<usize>()) {
            for (span, board) in self.one_field_boards(line) {
                if edits.iter().all(|(taken, _)| span.end <= taken.start || taken.end <= span.start) {
                    edits.extend(new.further(&old, &board).map(|board| (span, board)));
                }
            }
        }
        edits.sort_by_key(|(span, _)| span.start);
        let mut copied = 0;
        for (span, board) in edits {
            out.extend_from_slice(&line[copied..span.start]);
            copied = span.end;
            let is_separate = matches!(self.spelling, Spelling::Separate { .. });
            let Some(delimiter) = self.delimiter.filter(|it| is_separate && line[span.clone()].contains(it)) else {
                let blank = blank.or_else(|| cells::blank_in(&line[span.clone()]));
                cells::replace(&line[span], &board, blank.unwrap_or(b'.'), out);
                continue;
            };
            for (index, &cell) in board.0.iter().enumerate() {
                out.extend((index > 0).then_some(delimiter));
                out.extend(if cell == 0 { blank } else { Some(character(cell, 0)) });
            }
        }
        out.extend_from_slice(&line[copied..]);
    }

    /// The first completed board on a line.
    pub(super) fn solution_on(&self, line: &[u8]) -> Option<Board> {
        self.one_field_boards(line).map(|(_, board)| board).find(Board::is_complete)
    }

    /// The fields of a line that are a board each, but for a minlex form.
    fn one_field_boards(&self, line: &[u8]) -> impl Iterator<Item = (Range<usize>, Board)> {
        let names = self.header.as_ref().map_or(&[][..], |header| &header.names);
        let delimiter = self.delimiter.or_else(|| DELIMITERS.into_iter().find(|delimiter| line.contains(delimiter)));
        contents(line, delimiter)
            .enumerate()
            .filter(move |(index, _)| names.get(*index).is_none_or(|name| Role::of(name) != Role::Canonical))
            .filter_map(move |(_, span)| cells::spread(&line[span.clone()]).ok().map(|board| (span, board)))
    }

    /// The text of each of a line's fields.
    pub(super) fn texts<'a>(&self, line: &'a [u8]) -> impl Iterator<Item = std::borrow::Cow<'a, str>> {
        contents(line, self.delimiter).map(|span| match String::from_utf8_lossy(&line[span]) {
            text if text.contains("\"\"") => text.replace("\"\"", "\"").into(),
            text => text,
        })
    }

    /// The delimiter that added fields are joined with.
    pub(super) fn joiner(&self) -> u8 {
        self.delimiter.unwrap_or(b',')
    }

    /// Copies a line, ready for a field to be added: padded to the header's width, and ending with a delimiter.
    pub(super) fn open_field(&self, line: &[u8], out: &mut Vec<u8>) {
        let joiner = self.joiner();
        let line = if self.delimiter.is_none_or(|delimiter| delimiter == b' ') { trim_end(line) } else { line };
        out.extend_from_slice(line);
        let missing = match &self.header {
            // A row may end with an empty field of its own, so only the header can tell what is a trailing delimiter.
            Some(header) => {
                let width = header.names.len() - usize::from(self.trailing);
                let found = fields(line, self.delimiter).count();
                if found > width { usize::from(line.last() != Some(&joiner)) } else { width + 1 - found }
            }
            None => usize::from(!(self.trailing && line.last() == Some(&joiner))),
        };
        out.extend(std::iter::repeat_n(joiner, missing));
    }
}

fn trim_end(line: &[u8]) -> &[u8] {
    &line[..super::lines::trim_span(line, 0..line.len()).end]
}

/// A field that is one cell. An empty field is a blank, and `5.0` is how a data frame with gaps writes 5.
pub(super) fn single_cell(field: &[u8]) -> Option<u8> {
    let mut symbols = symbols(field.strip_suffix(b".0").filter(|rest| !rest.is_empty()).unwrap_or(field));
    match (symbols.next(), symbols.next()) {
        (None, _) => Some(0),
        (Some((symbol, _)), None) => cell_of(symbol),
        _ => None,
    }
}
