//! The form of an input: where its chunks may end, and how they are read.

use super::cells::occurrences;
use super::field::FieldValue;
use super::grids::Grids;
use super::json::{self, JsonLines};
use super::lines::{Line, line_at, lines, whole_lines, without_nuls};
use super::refusal::Refusal;
use super::table::{self, Table};
use super::words::closing;
use crate::formats::characters::has_blank;
use crate::formats::column::{Candidate, Column, Role};
use crate::formats::description::Description;
use crate::formats::doubt::Doubt;
use crate::formats::records::Records;
use crate::formats::skipped::Skip;
use crate::{Backend, Board};

/// How many lines are looked at for fields that hold boards.
const DESCRIBED_LINES: usize = 10;

/// What an input's head says about all of it.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    pub(super) shape: Shape,
    /// Where the first record starts, readable or not.
    first_record: u64,
    /// Where the lines start that can't be titles: under the header, or at the first complete record.
    body: u64,
    /// The first readable puzzle, unless the input names its puzzles or has their solutions beside them.
    unnamed: Option<Board>,
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Table(Table),
    JsonLines(JsonLines),
    Grids(Grids),
    /// Read in order, and not from chunks of text.
    Document {
        description: Description,
        has_solutions: bool,
    },
}

impl Form {
    /// The form of an input that starts with `head`, which runs to the end of its first complete record. That starts at
    /// `body`.
    pub(super) fn new(shape: Shape, body: u64, head: &[u8]) -> Self {
        let header = if let Shape::Table(table) = &shape { table.header.as_ref() } else { None };
        let body = header.filter(|header| header.binds).map_or(body, |header| header.next as u64);
        let (form, mut records) = (Self { shape, first_record: u64::MAX, body, unnamed: None }, Records::default());
        form.parse(head, 0, false, None, &mut records);
        let first = (0..records.len()).find(|&record| records.damage(record).is_none());
        let first_record = if records.len() > 0 { records.offset(0) } else { u64::MAX };
        Self { first_record, ..form }.starting_with(first.map(|record| records.puzzles.boards()[record]))
    }

    /// The form of a document whose first readable puzzle is `first`.
    pub(super) fn of_document(description: Description, has_solutions: bool, first: Option<Board>) -> Self {
        let shape = Shape::Document { description, has_solutions };
        Self { shape, first_record: 0, body: 0, unnamed: None }.starting_with(first)
    }

    /// The form in which each line is one record, an empty one too.
    pub(super) fn each_line() -> Self {
        Self { shape: Shape::Table(Table::each_line()), first_record: 0, body: 0, unnamed: None }
    }

    fn starting_with(self, first: Option<Board>) -> Self {
        let is_named = match &self.shape {
            Shape::Table(table) => table.names_puzzle(),
            Shape::JsonLines(lines) => lines.names_puzzle,
            Shape::Grids(_) => false,
            Shape::Document { description, .. } => {
                matches!(&description.puzzle, Some(Column::Name(name)) if name.eq_ignore_ascii_case("puzzle"))
            }
        };
        Self { unnamed: first.filter(|_| !is_named && !self.has_solutions()), ..self }
    }

    /// Whether a solution stands beside each puzzle.
    pub(crate) fn has_solutions(&self) -> bool {
        match &self.shape {
            Shape::Table(table) => table.has_solutions(),
            Shape::JsonLines(lines) => lines.has_solutions,
            Shape::Grids(_) => false,
            Shape::Document { has_solutions, .. } => *has_solutions,
        }
    }

    /// The solution on a record's line, where the first record had none to show its place. `text` is the chunk.
    #[cold]
    pub(crate) fn late_solution(&self, text: &[u8], records: &Records, record: usize) -> Option<Board> {
        let line = || &text[records.extents[record].span()];
        match &self.shape {
            Shape::Table(table) => table.solution_on(line()),
            Shape::JsonLines(lines) => lines.solution_on(line()),
            Shape::Grids(_) | Shape::Document { .. } => None,
        }
    }

    /// How it is read, but for its wrappers. `head` is as much of the input as has come.
    pub(crate) fn description(&self, head: &[u8]) -> Description {
        let mut description = match &self.shape {
            Shape::Table(table) => table.description(),
            Shape::JsonLines(lines) => lines.description.clone(),
            Shape::Grids(_) => Description { form: "grids", ..Description::default() },
            Shape::Document { description, .. } => description.clone(),
        };
        // A model's first prediction may be junk, so the next lines have a say in which fields hold boards.
        let boards_in = |line: Line<'_>| match &self.shape {
            Shape::Table(table) => table.boards_in(line.text),
            Shape::JsonLines(lines) => lines.boards_in(line.text),
            Shape::Grids(_) | Shape::Document { .. } => Vec::new(),
        };
        let body = usize::try_from(self.body).unwrap_or(usize::MAX);
        for column in lines(whole_lines(head), body).take(DESCRIBED_LINES).flat_map(boards_in) {
            let mut known = description.puzzle.iter().chain(&description.solution).chain(&description.other_boards);
            if !known.any(|known| *known == column) {
                description.other_boards.push(column);
            }
        }
        description
    }

    /// The doubts about the input as a whole.
    pub(super) fn doubts(&self) -> &[Doubt] {
        match &self.shape {
            Shape::Table(table) if table.has_several_puzzles => &[Doubt::SeveralPuzzles],
            Shape::JsonLines(lines) if lines.has_several_puzzles => &[Doubt::SeveralPuzzles],
            Shape::Grids(grids) if grids.is_spacing_in_doubt => &[Doubt::EmptyRows],
            _ => &[],
        }
    }

    pub(super) fn is_each_line(&self) -> bool {
        matches!(&self.shape, Shape::Table(table) if table.is_each_line())
    }

    /// Whether each record is a line, so that reading can start anywhere.
    pub(crate) fn is_lines(&self) -> bool {
        matches!(self.shape, Shape::Table(_) | Shape::JsonLines(_))
    }

    pub(crate) fn own_format(&self) -> Option<crate::Format> {
        match &self.shape {
            Shape::JsonLines(_) => Some(crate::Format::Jsonl),
            Shape::Table(table) => table.own_format(),
            _ => None,
        }
    }

    /// Where the header starts, if there is one.
    pub(super) fn header_offset(&self) -> Option<u64> {
        let Shape::Table(table) = &self.shape else { return None };
        table.header.as_ref().map(|header| header.start as u64)
    }

    /// Calls `visit` with each field of a line, as it was read or as [`Kept`](super::Kept) wrote it: with its key in
    /// JSON Lines, and with `None` in a table. A line of JSON that is no object is one field, `puzzle`, or `line` if it
    /// is not valid.
    pub(crate) fn for_each_field<'a>(&self, line: &'a [u8], mut visit: impl FnMut(Option<&str>, FieldValue<'a>)) {
        match &self.shape {
            Shape::Table(table) => table.texts(line).for_each(|text| visit(None, FieldValue::Text(text))),
            Shape::JsonLines(_) => json::for_each_field(line, |key, value| visit(Some(key), value)),
            Shape::Grids(_) | Shape::Document { .. } => {}
        }
    }

    /// Whether `puzzle`'s cells stand on its line more than once, with or without something between them.
    pub(super) fn repeats_puzzle(&self, line: &[u8], puzzle: &Board) -> bool {
        occurrences(line, puzzle) > 1
    }

    /// Whether a record, readable or not, starts before this byte.
    pub(crate) fn has_records_before(&self, offset: u64) -> bool {
        self.first_record < offset
    }

    /// Whether the input has neither a record nor a header.
    pub(crate) fn is_blank(&self) -> bool {
        self.first_record == u64::MAX && self.names().is_empty()
    }

    /// Refuses unless this input's lines can be kept in one output with those of `first`.
    pub(crate) fn check_kept_with(&self, first: &Self) -> Result<(), Refusal> {
        let style = |form: &Self| match &form.shape {
            Shape::Table(table) => table.header.as_ref().map(|_| table.joiner()),
            Shape::JsonLines(_) => Some(b'{'),
            _ => None,
        };
        let same = style(self) == style(first) && (style(self) == Some(b'{') || self.names() == first.names());
        if same || self.is_blank() || first.is_blank() { Ok(()) } else { Err(Refusal::HeadersDiffer) }
    }

    /// The names of the header's fields, or of the first JSON object's.
    pub(crate) fn names(&self) -> &[String] {
        match &self.shape {
            Shape::Table(table) => table.names(),
            Shape::JsonLines(lines) => &lines.names,
            _ => &[],
        }
    }

    /// How much of `text` is sure to be whole records, whatever follows. `text` starts where a chunk may, `offset`
    /// bytes into the input.
    ///
    /// A chunk may end with a CR. If a LF follows, it belongs to no chunk.
    pub(crate) fn cut(&self, text: &[u8], offset: u64) -> usize {
        let text = whole_lines(text);
        match &self.shape {
            Shape::Table(table) if table.is_each_line() => text.len(),
            // Only what follows an `end` shows whether it closes the input.
            Shape::Table(table) if table.may_close() => closing(&text[..table::cut(text)]),
            Shape::Table(_) => table::cut(text),
            Shape::Grids(grids) => grids.cut(text, offset == 0),
            Shape::JsonLines(_) | Shape::Document { .. } => text.len(),
        }
    }

    /// The first place where a chunk may start in `text`, which starts anywhere in an input of lines. `Err` says how
    /// much of the text can be passed over before looking again.
    pub(crate) fn resume(&self, text: &[u8]) -> Result<usize, usize> {
        // A CR at the very end may be half of a CRLF.
        let text = whole_lines(text.strip_suffix(b"\r").unwrap_or(text));
        let start = line_at(text, 0).ok_or(0_usize)?.next;
        match &self.shape {
            Shape::Table(table) if !table.is_each_line() => table::resume(text, start).ok_or(text.len() - 1),
            _ => Ok(start),
        }
    }

    /// Whether the last line of `text`, which starts `offset` bytes into the input, completes a readable grid.
    pub(super) fn ends_in_whole_grid(&self, text: &[u8], offset: u64) -> bool {
        let mut records = Records::default();
        if matches!(self.shape, Shape::Grids(_)) && text.ends_with(b"\n") {
            self.parse(text, offset, false, None, &mut records);
        }
        records.len().checked_sub(1).is_some_and(|last| records.damage(last).is_none())
    }

    /// Reads a chunk that starts `offset` bytes into the input. Solutions are read only if they are wanted. Without a
    /// back end, no fast path is taken.
    pub(crate) fn parse(
        &self,
        whole: &[u8],
        offset: u64,
        solutions: bool,
        backend: Option<Backend>,
        records: &mut Records,
    ) {
        records.reset(&Default::default(), offset, solutions && self.has_solutions());
        let text = if self.is_each_line() { whole } else { without_nuls(whole) };
        let head = self.body.saturating_sub(offset).min(text.len() as u64) as usize;
        match &self.shape {
            Shape::Table(table) => table.parse(text, head, backend, records),
            Shape::JsonLines(lines) => lines.parse(text, head, backend, records),
            Shape::Grids(grids) => grids.parse(text, offset == 0, backend, records),
            Shape::Document { .. } => unreachable!("a document is never cut into chunks of text"),
        }
        if text.len() < whole.len() && matches!(text.last(), None | Some(b'\n' | b'\r')) {
            records.skipped.add(Skip::End, records.lines, 1);
            records.lines += 1;
        }
        self.check_kinds(records);
    }

    /// Notes the first completed board in an input that starts with a puzzle, or the other way round.
    pub(super) fn check_kinds(&self, records: &mut Records) {
        let Some(first) = &self.unnamed else { return };
        let is_puzzle = |board: &Board| Candidate { role: Role::Unknown, blanks: 81 - board.clues() }.is_open();
        let mut boards = records.puzzles.boards().iter().enumerate();
        let other = if is_puzzle(first) {
            boards
                .skip(records.with_blanks)
                .find(|&(record, board)| !has_blank(board) && records.damage(record).is_none())
        } else {
            boards.find(|(_, board)| has_blank(board) && is_puzzle(board)).filter(|_| !has_blank(first))
        };
        if let Some((record, _)) = other {
            records.doubt(Doubt::CompletedBoards, records.line(record));
        }
    }
}
