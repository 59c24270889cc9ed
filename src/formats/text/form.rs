//! The form of an input: where its chunks may end, and how they are read.

use super::grids::Grids;
use super::json::JsonLines;
use super::lines::{line_at, whole_lines};
use super::table::Table;
use super::{Description, Doubt, FieldValue, Records, Refusal};
use crate::{Backend, Board};

/// The longest line that is read, and the most that may come before the first record.
pub(crate) const MAX_LINE: usize = 1 << 20;

/// What an input's first complete record says about all of it.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    pub(super) shape: Shape,
    /// Where the first record starts, readable or not.
    pub(super) first_record: u64,
    /// Where the first complete record starts. The lines above it are titles, unless they look like records.
    pub(super) body: u64,
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Table(Table),
    JsonLines(JsonLines),
    Grids(Grids),
    /// Read by a [`Document`](super::Document), not from chunks of text.
    Document {
        has_solutions: bool,
    },
}

/// The part of a chunk that lies above the input's first complete record.
#[derive(Clone, Copy, Debug)]
pub(super) struct Head {
    pub(super) len: usize,
}

impl Form {
    /// Whether a solution stands beside each puzzle.
    pub(crate) fn has_solutions(&self) -> bool {
        match &self.shape {
            Shape::Table(table) => table.solution.is_some(),
            Shape::JsonLines(lines) => lines.has_solutions(),
            Shape::Grids(_) => false,
            Shape::Document { has_solutions } => *has_solutions,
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

    /// How it is read, but for its wrappers.
    pub(super) fn description(&self) -> Description {
        let form = match &self.shape {
            Shape::Table(_) => "lines",
            Shape::JsonLines(_) => "JSON Lines",
            Shape::Grids(_) => "grids",
            Shape::Document { .. } => "a document",
        };
        Description { form, ..Description::default() }
    }

    pub(super) fn doubts(&self) -> &[Doubt] {
        &[]
    }

    /// Whether each record is a line, so that reading can start anywhere.
    pub(crate) fn is_lines(&self) -> bool {
        matches!(self.shape, Shape::Table(_) | Shape::JsonLines(_))
    }

    pub(super) fn is_json_lines(&self) -> bool {
        matches!(self.shape, Shape::JsonLines(_))
    }

    /// A byte of the header, if there is one.
    pub(super) fn header_offset(&self) -> Option<u64> {
        matches!(&self.shape, Shape::Table(table) if table.header.is_some()).then_some(0)
    }

    /// Calls `visit` with each field of a line, as it was read or as [`Kept`](super::Kept) wrote it: with its key in
    /// JSON Lines, and with `None` in a table. A line of JSON that is no object is one field, `puzzle`, or `line` if it
    /// is not valid.
    pub(crate) fn for_each_field<'a>(&self, line: &'a [u8], mut visit: impl FnMut(Option<&str>, FieldValue<'a>)) {
        match &self.shape {
            Shape::Table(table) => table.texts(line).for_each(|text| visit(None, FieldValue::Text(text))),
            Shape::JsonLines(_) => super::json::for_each_field(line, |key, value| visit(Some(key), value)),
            Shape::Grids(_) | Shape::Document { .. } => {}
        }
    }

    /// Whether `puzzle`'s cells stand on its line more than once, with or without something between them.
    pub(super) fn repeats_puzzle(&self, line: &[u8], puzzle: &Board) -> bool {
        super::cells::occurrences(line, puzzle) > 1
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
    pub(super) fn names(&self) -> &[String] {
        match &self.shape {
            Shape::Table(table) => table.header.as_ref().map_or(&[], |header| &header.names),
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
            Shape::Table(_) => Table::cut(text),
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
            Shape::Table(_) => Table::resume(text, start).ok_or(text.len() - 1),
            _ => Ok(start),
        }
    }

    /// Reads a chunk that starts `offset` bytes into the input. Solutions are read only if they are wanted.
    pub(crate) fn parse(&self, text: &[u8], offset: u64, solutions: bool, backend: Backend, records: &mut Records) {
        records.reset(offset, solutions && self.has_solutions());
        let head = Head { len: self.body.saturating_sub(offset).min(text.len() as u64) as usize };
        match &self.shape {
            Shape::Table(table) => table.parse(text, head, backend, records),
            Shape::JsonLines(lines) => lines.parse(text, head, backend, records),
            Shape::Grids(grids) => grids.parse(text, offset == 0, backend, records),
            Shape::Document { .. } => unreachable!("a document is never cut into chunks of text"),
        }
    }
}
