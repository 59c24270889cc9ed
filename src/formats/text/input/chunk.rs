//! A run of whole records, on its way to a worker.

use std::sync::Arc;

use super::mapped::MappedText;
use super::options::InputOptions;
use super::sequential::BufferedText;
use crate::formats::records::Records;
use crate::formats::style::Style;
use crate::formats::text::entry::{self, Entry};
use crate::formats::text::form::Form;
use crate::formats::text::kept::{Keep, Kept};
use crate::{Backend, Board};

/// What all chunks of one input share.
#[derive(Clone)]
pub(super) struct Reading {
    pub(super) form: Form,
    /// Whether kept lines continue those of an earlier input.
    pub(super) follows: bool,
    solutions: bool,
    backend: Backend,
}

impl Reading {
    pub(super) fn new(form: Form, options: &InputOptions) -> Self {
        Self { form, follows: false, solutions: options.solutions, backend: options.backend }
    }
}

/// Whole records of one input. Dropping it releases its mapped pages or recycles its buffer, so hold it beyond
/// [`Chunk::parse`] only for kept lines.
pub(crate) struct Chunk {
    reading: Arc<Reading>,
    content: Content,
}

pub(super) enum Content {
    Mapped(MappedText),
    Buffered(BufferedText),
    Entries(Vec<Entry>),
}

impl Chunk {
    pub(super) fn new(reading: Arc<Reading>, content: Content) -> Self {
        Self { reading, content }
    }

    /// Its size in bytes of text; for a document's records, as if each were a line.
    pub(crate) fn len(&self) -> usize {
        match &self.content {
            Content::Entries(entries) => 82 * entries.len(),
            _ => self.text().0.len(),
        }
    }

    pub(crate) fn form(&self) -> &Form {
        &self.reading.form
    }

    /// Replaces what `records` holds with this chunk's records.
    pub(crate) fn parse(&self, records: &mut Records) {
        let Reading { form, solutions, backend, .. } = &*self.reading;
        if let Content::Entries(entries) = &self.content {
            entry::fill(entries, *solutions && form.has_solutions(), records);
            return form.check_kinds(records);
        }
        let (text, offset) = self.text();
        form.parse(text, offset, *solutions, Some(*backend), records);
    }

    /// A writer of this chunk's own lines. `records` must have been parsed from it.
    pub(crate) fn kept<'a>(&'a self, records: &'a Records, style: &'a Style, keep: Keep<'_>) -> Kept<'a> {
        Kept::new(self.form(), self.text(), self.reading.follows, records, style, keep)
    }

    /// A record's line. It is empty unless the form [is lines](Form::is_lines).
    pub(crate) fn line(&self, records: &Records, record: usize) -> &[u8] {
        if self.form().is_lines() { &self.text().0[records.extents[record].span()] } else { &[] }
    }

    /// Whether a field of a record, other than its puzzle's, has the puzzle's cells in it, as a prompt does.
    pub(crate) fn repeats_puzzle(&self, records: &Records, record: usize, puzzle: &Board) -> bool {
        // Most lines have no room for another board, and the search takes longer than disguising them.
        let (line, boards) = (self.line(records, record), 1 + usize::from(records.solution(record).is_ok()));
        line.len() >= 81 * (boards + 1) && self.form().repeats_puzzle(line, puzzle)
    }

    /// See [`Form::late_solution`]. `records` must have been parsed from this chunk.
    pub(crate) fn late_solution(&self, records: &Records, record: usize) -> Option<Board> {
        self.form().late_solution(self.text().0, records, record)
    }

    /// The text, and how far into the input it starts.
    fn text(&self) -> (&[u8], u64) {
        match &self.content {
            Content::Mapped(text) => text.get(),
            Content::Buffered(text) => text.get(),
            Content::Entries(_) => (&[], 0),
        }
    }
}
