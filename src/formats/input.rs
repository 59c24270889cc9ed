//! An input of any format, from its path to chunks of records. This is where a format that is read is registered.

use super::description::Description;
use super::doubt::Doubt;
use super::error::{Error, ErrorKind};
use super::kept_rows;
use super::parquet::{Columns, Survey, Table};
use super::records::Records;
use super::rows::{Content, RowChunk, RowInput, Rows};
use super::style::Style;
use super::text::input::{self as text, InputOptions, Unwrapped};
use super::text::{Form, Keep};
use crate::Board;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// An open input whose form is known.
pub(crate) enum Input {
    Text(text::Input),
    Rows(RowInput),
}

/// Whole records of one input, on their way to a worker.
pub(crate) enum Chunk {
    Text(text::Chunk),
    Rows(RowChunk),
}

/// An input's fields, as far as they must agree where several inputs are kept in one output.
pub(crate) enum Heading {
    Text(Box<Form>),
    Table(Columns),
    Array { has_solutions: bool },
}

/// Where a record stands, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Position {
    /// In its chunk, until [`Position::after`] has been called.
    Line(u64),
    /// In its file, for a part of a text, which never sees the lines before it.
    Byte(u64),
    /// In its file, which has rows and no lines.
    Row(u64),
}

impl Position {
    /// The position in the file, given the lines of all earlier chunks.
    pub(crate) fn after(self, lines: u64) -> Self {
        if let Self::Line(line) = self { Self::Line(lines + line) } else { self }
    }
}

impl Input {
    /// What messages call the input at `path`.
    pub(crate) fn name_of(path: &Path) -> String {
        if path == Path::new("-") { "<stdin>".into() } else { path.display().to_string() }
    }

    /// Opens a file, or standard input for `-`, and reads until its form is known.
    pub(crate) fn open(path: &Path, options: &InputOptions) -> Result<Self, Error> {
        let name = Self::name_of(path);
        let file = if path == Path::new("-") { text::stdin() } else { File::open(path) };
        Self::from_file(&name, file.map_err(|error| Error::from(error).in_file(&name))?, options)
    }

    pub(crate) fn from_file(name: &str, file: File, options: &InputOptions) -> Result<Self, Error> {
        let open = || match RowInput::recognise(name, &file, options)? {
            Some(input) => Ok(Self::Rows(input)),
            None => Self::in_sequence(name, Unwrapped::of_file(file, options)?, options),
        };
        open().map_err(|error| error.in_file(name))
    }

    /// Reads from anything, as from a pipe that is always ready.
    pub(crate) fn from_reader(
        name: &str,
        reader: impl Read + Send + 'static,
        options: &InputOptions,
    ) -> Result<Self, Error> {
        let input = Unwrapped::of_reader(reader, options).and_then(|content| Self::in_sequence(name, content, options));
        input.map_err(|error| error.in_file(name))
    }

    fn in_sequence(name: &str, content: Unwrapped, options: &InputOptions) -> Result<Self, Error> {
        match content.is_array {
            true => RowInput::of_array_stream(name, content, options).map(Self::Rows),
            false => text::Input::new(name, content, options).map(Self::Text),
        }
    }

    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Text(input) => input.name(),
            Self::Rows(input) => input.name(),
        }
    }

    pub(crate) fn description(&self) -> Description {
        match self {
            Self::Text(input) => input.description(),
            Self::Rows(input) => input.description(),
        }
    }

    /// The names in a text's header, or the keys of its first JSON object. Else empty.
    pub(crate) fn field_names(&self) -> &[String] {
        self.text().map_or(&[], |input| input.field_names())
    }

    /// The doubts about the input as a whole. Those about a line come with its chunk's records.
    pub(crate) fn doubts(&self) -> Vec<Doubt> {
        self.text().map_or_else(Vec::new, |input| input.doubts().to_vec())
    }

    /// Whether a solution stands beside each puzzle.
    pub(crate) fn has_solutions(&self) -> bool {
        match self {
            Self::Text(input) => input.form().has_solutions(),
            Self::Rows(input) => input.has_solutions(),
        }
    }

    /// The next chunk: whole records worth about `target` bytes of text, or `None` at the end. It may hold no record.
    ///
    /// A pipe's chunk ends early when no more input is ready and `hurry` says that a worker is idle.
    pub(crate) fn next_chunk(&mut self, target: usize, hurry: &dyn Fn() -> bool) -> Result<Option<Chunk>, Error> {
        match self {
            Self::Text(input) => Ok(input.next_chunk(target, hurry)?.map(Chunk::Text)),
            Self::Rows(input) => Ok(input.next_chunk(target)?.map(Chunk::Rows)),
        }
    }

    /// Whether [`Input::next_chunk`] never waits, copies or decodes.
    pub(crate) fn is_instant(&self) -> bool {
        match self {
            Self::Text(input) => input.is_mapped(),
            Self::Rows(input) => input.is_instant(),
        }
    }

    /// Whether [`Input::next_chunk`] may wait for ever, as on a pipe.
    pub(crate) fn may_wait(&self) -> bool {
        match self {
            Self::Text(input) => input.may_wait(),
            Self::Rows(input) => input.may_wait,
        }
    }

    /// How many bytes of the file or its share have been taken, as stored.
    pub(crate) fn consumed(&self) -> u64 {
        match self {
            Self::Text(input) => input.consumed(),
            Self::Rows(input) => input.consumed(),
        }
    }

    /// How many are still to be taken. A pipe doesn't tell.
    pub(crate) fn remaining(&self) -> Option<u64> {
        match self {
            Self::Text(input) => input.remaining(),
            Self::Rows(input) => input.remaining(),
        }
    }

    /// What the [lengths](Chunk::len) of the chunks to come add up to, where that is known.
    pub(crate) fn remaining_text(&self) -> Option<u64> {
        match self {
            // What is left of a compressed file says nothing of the text that it holds.
            Self::Text(input) => input.remaining().filter(|_| input.is_mapped()),
            Self::Rows(input) => Some(input.remaining_text()),
        }
    }

    /// Whether an earlier part of the file has a record, readable or not.
    pub(crate) fn has_records_before(&self) -> bool {
        match self {
            Self::Text(input) => input.has_records_before(),
            Self::Rows(input) => input.has_records_before(),
        }
    }

    /// Readies it for an output that keeps its fields. This must come before the first chunk.
    pub(crate) fn keep(&mut self) -> Heading {
        match self {
            Self::Text(input) => Heading::Text(Box::new(input.form().clone())),
            Self::Rows(input) => {
                input.keep();
                match &input.content {
                    Content::Table(table) => Heading::Table(table.columns()),
                    Content::Array(array) => Heading::Array { has_solutions: array.has_solutions() },
                }
            }
        }
    }

    /// Makes this input's kept records continue those of the earlier inputs, whose `heading` it must share.
    pub(crate) fn follow(&mut self, heading: &mut Heading) -> Result<(), Error> {
        let is_alike = match (self.keep(), &mut *self, heading) {
            (_, Self::Text(input), Heading::Text(form)) => {
                input.follow(form)?;
                if form.is_blank() {
                    **form = input.form().clone();
                }
                true
            }
            (Heading::Text(own), ..) => own.is_blank(),
            (Heading::Table(own), _, Heading::Table(first)) => own == *first,
            (Heading::Array { has_solutions: own }, _, Heading::Array { has_solutions }) => own == *has_solutions,
            _ => false,
        };
        let cause = "its columns or their types differ from the first input's, so they can't be kept in one output: \
                     run each on its own, or join the boards with `sudoku convert`";
        if is_alike { Ok(()) } else { Err(Error::new(ErrorKind::Request, cause).in_file(self.name())) }
    }

    /// Appends the header of this input's records when they are kept as text, unless its chunks will write that.
    pub(super) fn kept_header(&self, style: &Style, keep: Keep<'_>, out: &mut Vec<u8>) {
        match self {
            Self::Text(input) => input.kept_header(style, keep, out),
            Self::Rows(RowInput { content: Content::Table(table), .. }) => {
                kept_rows::header(table, if let Keep::Appending(names) = keep { names } else { &[] }, style, out);
            }
            Self::Rows(_) => {}
        }
    }

    /// Whether this is the part that a kept header goes before, though none of its chunks holds one.
    pub(super) fn is_first_part_of_rows(&self) -> bool {
        matches!(self, Self::Rows(input) if input.is_first_part)
    }

    /// A survey to show its first records to, before they are kept as Parquet. `None` where it has columns already.
    pub(crate) fn new_survey(&self) -> Option<Survey> {
        let header = self.text().filter(|input| !input.keeps_json()).map_or(&[][..], text::Input::field_names);
        self.table().is_none().then(|| Survey::new(header))
    }

    pub(super) fn table(&self) -> Option<&Table> {
        if let Self::Rows(RowInput { content: Content::Table(table), .. }) = self { Some(table) } else { None }
    }

    /// Whether its records, kept as text, are JSON objects.
    pub(crate) fn keeps_json(&self) -> bool {
        self.text().is_some_and(text::Input::keeps_json)
    }

    fn text(&self) -> Option<&text::Input> {
        match self {
            Self::Text(input) => Some(input),
            Self::Rows(_) => None,
        }
    }
}

impl Chunk {
    /// Its size in bytes of text or, where it is no text, as if each record were a line.
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Text(chunk) => chunk.len(),
            Self::Rows(chunk) => chunk.len(),
        }
    }

    /// Replaces what `records` holds with this chunk's records. After an error it holds none.
    pub(crate) fn parse(&self, records: &mut Records) -> Result<(), Error> {
        match self {
            Self::Text(chunk) => chunk.parse(records),
            Self::Rows(chunk) => chunk.parse(records)?,
        }
        Ok(())
    }

    pub(crate) fn has_solutions(&self) -> bool {
        match self {
            Self::Text(chunk) => chunk.form().has_solutions(),
            Self::Rows(chunk) => chunk.has_solutions(),
        }
    }

    /// Where one of the `records` parsed from this chunk stands.
    pub(crate) fn position(&self, records: &Records, record: usize, is_part: bool) -> Position {
        match self {
            Self::Text(_) if is_part => Position::Byte(records.offset(record)),
            Self::Text(_) => Position::Line(records.line(record)),
            Self::Rows(chunk) => Position::Row(chunk.start + record as u64),
        }
    }

    /// Whether a field of a record, other than its puzzle's, has the puzzle's cells in it, as a prompt does.
    pub(crate) fn repeats_puzzle(&self, records: &Records, record: usize) -> bool {
        match self {
            Self::Text(chunk) => chunk.repeats_puzzle(records, record, &records.puzzles.boards()[record]),
            Self::Rows(RowChunk { rows: Rows::Table(chunk), .. }) => {
                chunk.repeats_puzzle(record, &records.puzzles.boards()[record])
            }
            Self::Rows(_) => false,
        }
    }

    /// The solution on a record's line, where the first record had none to show its place.
    pub(crate) fn late_solution(&self, records: &Records, record: usize) -> Option<Board> {
        match self {
            Self::Text(chunk) => chunk.late_solution(records, record),
            Self::Rows(_) => None,
        }
    }

    /// Shows the `records` parsed from this chunk to a survey.
    pub(crate) fn show(&self, records: &Records, survey: &mut Survey) {
        survey.add(if let Self::Text(chunk) = self { Some(chunk) } else { None }, records);
    }
}
