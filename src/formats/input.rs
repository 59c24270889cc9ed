//! An input of any format, from its path to chunks of records. This is where a format that is read is registered.

use super::description::Description;
use super::doubt::Doubt;
use super::error::Error;
use super::records::Records;
use super::style::Style;
use super::text::input::{self as text, InputOptions};
use super::text::{Form, Keep};
use crate::Board;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// An open input whose form is known.
pub(crate) enum Input {
    Text(text::Input),
}

/// Whole records of one input, on their way to a worker.
pub(crate) enum Chunk {
    Text(text::Chunk),
}

/// An input's fields, as far as they must agree where several inputs are kept in one output.
pub(crate) enum Heading {
    Text(Form),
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
        text::Input::from_file(name, file, options).map(Self::Text)
    }

    /// Reads from anything, as from a pipe that is always ready.
    pub(crate) fn from_reader(
        name: &str,
        reader: impl Read + Send + 'static,
        options: &InputOptions,
    ) -> Result<Self, Error> {
        text::Input::from_reader(name, reader, options).map(Self::Text)
    }

    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Text(input) => input.name(),
        }
    }

    pub(crate) fn description(&self) -> Description {
        match self {
            Self::Text(input) => input.description(),
        }
    }

    /// The doubts about the input as a whole. Those about a line come with its chunk's records.
    pub(crate) fn doubts(&self) -> Vec<Doubt> {
        self.text().map_or_else(Vec::new, |input| input.doubts().to_vec())
    }

    /// Whether a solution stands beside each puzzle.
    pub(crate) fn has_solutions(&self) -> bool {
        match self {
            Self::Text(input) => input.form().has_solutions(),
        }
    }

    /// The next chunk: whole records worth about `target` bytes of text, or `None` at the end. It may hold no record.
    ///
    /// A pipe's chunk ends early when no more input is ready and `hurry` says that a worker is idle.
    pub(crate) fn next_chunk(&mut self, target: usize, hurry: &dyn Fn() -> bool) -> Result<Option<Chunk>, Error> {
        match self {
            Self::Text(input) => Ok(input.next_chunk(target, hurry)?.map(Chunk::Text)),
        }
    }

    /// Whether [`Input::next_chunk`] never waits, copies or decodes.
    pub(crate) fn is_instant(&self) -> bool {
        match self {
            Self::Text(input) => input.is_mapped(),
        }
    }

    /// Whether [`Input::next_chunk`] may wait for ever, as on a pipe.
    pub(crate) fn may_wait(&self) -> bool {
        self.text().is_some_and(text::Input::may_wait)
    }

    /// How many bytes of the file or its share have been taken, as stored.
    pub(crate) fn consumed(&self) -> u64 {
        match self {
            Self::Text(input) => input.consumed(),
        }
    }

    /// How many are still to be taken. A pipe doesn't tell.
    pub(crate) fn remaining(&self) -> Option<u64> {
        match self {
            Self::Text(input) => input.remaining(),
        }
    }

    /// What the [lengths](Chunk::len) of the chunks to come add up to, where that is known.
    pub(crate) fn remaining_text(&self) -> Option<u64> {
        match self {
            // What is left of a compressed file says nothing of the text that it holds.
            Self::Text(input) => input.remaining().filter(|_| input.is_mapped()),
        }
    }

    /// Whether an earlier part of the file has a record, readable or not.
    pub(crate) fn has_records_before(&self) -> bool {
        match self {
            Self::Text(input) => input.has_records_before(),
        }
    }

    pub(crate) fn heading(&self) -> Heading {
        match self {
            Self::Text(input) => Heading::Text(input.form().clone()),
        }
    }

    /// Makes this input's kept records continue those of the earlier inputs, whose `heading` it must share.
    pub(crate) fn follow(&mut self, heading: &mut Heading) -> Result<(), Error> {
        match (self, heading) {
            (Self::Text(input), Heading::Text(form)) => {
                input.follow(form)?;
                if form.is_blank() {
                    *form = input.form().clone();
                }
                Ok(())
            }
        }
    }

    /// Appends the header of this input's records when they are kept as text, unless its chunks will write that.
    pub(super) fn kept_header(&self, style: &Style, keep: Keep<'_>, out: &mut Vec<u8>) {
        match self {
            Self::Text(input) => input.kept_header(style, keep, out),
        }
    }

    /// Whether its records, kept as text, are JSON objects.
    pub(crate) fn keeps_json(&self) -> bool {
        self.text().is_some_and(text::Input::keeps_json)
    }

    fn text(&self) -> Option<&text::Input> {
        match self {
            Self::Text(input) => Some(input),
        }
    }
}

impl Chunk {
    /// Its size in bytes of text or, where it is no text, as if each record were a line.
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Text(chunk) => chunk.len(),
        }
    }

    /// Replaces what `records` holds with this chunk's records. After an error it holds none.
    pub(crate) fn parse(&self, records: &mut Records) -> Result<(), Error> {
        match self {
            Self::Text(chunk) => chunk.parse(records),
        }
        Ok(())
    }

    pub(crate) fn has_solutions(&self) -> bool {
        match self {
            Self::Text(chunk) => chunk.form().has_solutions(),
        }
    }

    /// Where one of the `records` parsed from this chunk stands.
    pub(crate) fn position(&self, records: &Records, record: usize, is_part: bool) -> Position {
        match self {
            Self::Text(_) if is_part => Position::Byte(records.offset(record)),
            Self::Text(_) => Position::Line(records.line(record)),
        }
    }

    /// Whether a field of a record, other than its puzzle's, has the puzzle's cells in it, as a prompt does.
    pub(crate) fn repeats_puzzle(&self, records: &Records, record: usize) -> bool {
        match self {
            Self::Text(chunk) => chunk.repeats_puzzle(records, record, &records.puzzles[record]),
        }
    }

    /// The solution on a record's line, where the first record had none to show its place.
    pub(crate) fn late_solution(&self, records: &Records, record: usize) -> Option<Board> {
        match self {
            Self::Text(chunk) => chunk.late_solution(records, record),
        }
    }
}
