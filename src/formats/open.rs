//! From a path to an open input. This is where a format that is read is registered.

use std::any::Any;
use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;

use super::column::{Column, Role};
use super::description::Description;
use super::doubt::Doubt;
use super::error::Error;
use super::fields::{FieldValue, OwnField, Pick};
use super::format::Format;
use super::input::{Chunk, Heading, Input, Position, Progress, Visit, differing_columns};
use super::npy::{self, Array};
use super::parquet::{self, Table, TableChunk};
use super::records::Records;
use super::rows::SharedFile;
use super::style::Style;
use super::text::input::{self as text, InputOptions, Unwrapped};
use super::text::{FieldValue as TextValue, Keep};
use crate::{Backend, Board};

/// What messages call the input at `path`.
pub(crate) fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "<stdin>".into() } else { path.display().to_string() }
}

/// Opens a file, or standard input for `-`, and reads until its form is known.
pub(crate) fn open_path(path: &Path, options: &InputOptions) -> Result<Box<dyn Input>, Error> {
    let name = name_of(path);
    let file = if path == Path::new("-") { text::stdin() } else { File::open(path) };
    open_file(&name, file.map_err(|error| Error::from(error).in_file(&name))?, options)
}

pub(crate) fn open_file(name: &str, mut file: File, options: &InputOptions) -> Result<Box<dyn Input>, Error> {
    let open = || -> Result<Box<dyn Input>, Error> {
        let mut magic = Vec::new();
        if text::disk_file_size(&file).is_some_and(|size| size > 0) && file.stream_position().is_ok_and(|it| it == 0) {
            (&file).take(npy::MAGIC.len() as u64).read_to_end(&mut magic)?;
            file.rewind()?;
        }
        match &magic[..] {
            npy::MAGIC => Ok(Box::new(Array::open(name, SharedFile::new(file)?, options)?)),
            magic if parquet::is_magic(magic) => Ok(Box::new(Table::open(name, SharedFile::new(file)?, options)?)),
            _ => open_stream(name, Unwrapped::of_file(file, options)?, options),
        }
    };
    open().map_err(|error| error.in_file(name))
}

/// Reads from anything, as from a pipe that is always ready.
pub(crate) fn open_reader(
    name: &str,
    reader: impl Read + Send + 'static,
    options: &InputOptions,
) -> Result<Box<dyn Input>, Error> {
    let input = Unwrapped::of_reader(reader, options).and_then(|stream| open_stream(name, stream, options));
    input.map_err(|error| error.in_file(name))
}

fn open_stream(name: &str, stream: Unwrapped, options: &InputOptions) -> Result<Box<dyn Input>, Error> {
    Ok(match stream.is_array {
        true => Box::new(Array::from_stream(name, stream, options)?),
        false => Box::new(text::Input::new(name, stream, options)?),
    })
}

impl dyn Input {
    /// A text's lines can be kept as bytes.
    pub(super) fn as_text(&self) -> Option<&text::Input> {
        (self as &dyn Any).downcast_ref()
    }

    /// Parquet's columns have types, and its shards share their readers.
    pub(crate) fn as_table(&self) -> Option<&Table> {
        (self as &dyn Any).downcast_ref()
    }

    /// The doubts about the input as a whole. Those about a line come with its chunk's records.
    pub(crate) fn doubts(&self) -> Vec<Doubt> {
        self.as_text().map_or_else(Vec::new, |input| input.doubts().to_vec())
    }

    /// The format that its lines are in, if it is one that an ending can ask for.
    pub(super) fn own_format(&self) -> Option<Format> {
        self.as_text()?.form().own_format()
    }
}

impl dyn Chunk {
    pub(super) fn as_text(&self) -> Option<&text::Chunk> {
        (self as &dyn Any).downcast_ref()
    }

    pub(super) fn as_table(&self) -> Option<&TableChunk> {
        (self as &dyn Any).downcast_ref()
    }

    /// Whether a field of a record, other than its puzzle's, has the puzzle's cells in it, as a prompt does.
    pub(crate) fn repeats_puzzle(&self, records: &Records, record: usize) -> bool {
        let puzzle = &records.puzzles.boards()[record];
        let mut is_repeated = self.as_text().is_some_and(|chunk| chunk.repeats_puzzle(records, record, puzzle));
        if self.as_table().is_some() {
            self.fields(records, record, &mut |field| {
                is_repeated |=
                    field.role == Role::Unknown && super::text::cells::occurrences(field.value.bytes(), puzzle) > 0;
            });
        }
        is_repeated
    }

    /// The solution on a record's line, where the first record had none to show its place.
    pub(crate) fn late_solution(&self, records: &Records, record: usize) -> Option<Board> {
        self.as_text()?.late_solution(records, record)
    }
}

impl Input for text::Input {
    fn name(&self) -> &str {
        self.name()
    }

    fn description(&self) -> Description {
        self.description()
    }

    fn field_names(&self) -> &[String] {
        self.field_names()
    }

    fn has_solutions(&self) -> bool {
        self.form().has_solutions()
    }

    fn next_chunk(&mut self, target: usize, hurry: &dyn Fn() -> bool) -> Result<Option<Box<dyn Chunk>>, Error> {
        Ok(self.next_chunk(target, hurry)?.map(|chunk| Box::new(chunk) as _))
    }

    fn progress(&self) -> Progress {
        // What is left of a compressed file says nothing of the text that it holds.
        let remaining_text = self.remaining().filter(|_| self.is_mapped());
        Progress { consumed: self.consumed(), remaining: self.remaining(), remaining_text }
    }

    fn is_instant(&self) -> bool {
        self.is_mapped()
    }

    fn may_wait(&self) -> bool {
        self.may_wait()
    }

    fn has_records_before(&self) -> bool {
        self.has_records_before()
    }

    fn heading(&self) -> Heading {
        Heading::Text(Box::new(self.form().clone()))
    }

    fn follow(&mut self, first: &mut Heading) -> Result<(), Error> {
        let Heading::Text(first) = first else {
            return if self.form().is_blank() { Ok(()) } else { Err(differing_columns()) };
        };
        self.follow(first)?;
        if first.is_blank() {
            **first = self.form().clone();
        }
        Ok(())
    }
}

impl Chunk for text::Chunk {
    fn len(&self) -> usize {
        self.len()
    }

    fn has_solutions(&self) -> bool {
        self.form().has_solutions()
    }

    fn parse(&self, records: &mut Records) -> Result<(), Error> {
        self.parse(records);
        Ok(())
    }

    fn position(&self, records: &Records, record: usize, is_part: bool) -> Position {
        if is_part { Position::Byte(records.offset(record)) } else { Position::Line(records.line(record)) }
    }

    fn visit(
        &self,
        records: &Records,
        picks: &[Pick<'_>],
        blank: Option<u8>,
        visit: &mut Visit<'_>,
    ) -> Result<(), Error> {
        let (style, form) = (Style::new(Format::Line, blank, false, Backend::default()), self.form());
        let (mut kept, mut rewritten) = (self.kept(records, &style, Keep::Records).headless(), Vec::new());
        let Description { puzzle, solution, .. } = form.description(&[]);
        for (index, pick) in picks.iter().enumerate().filter(|_| form.is_lines()) {
            let line = match pick.change(blank) {
                Some(new) => {
                    rewritten.clear();
                    match new.transform {
                        Some(_) => kept.rewrite(pick.record, new, &mut rewritten),
                        None => kept.copy(pick.record, new.puzzle, &mut rewritten),
                    }
                    rewritten.strip_suffix(b"\n").unwrap_or(&rewritten)
                }
                None => self.line(records, pick.record),
            };
            let mut place = 0;
            form.for_each_field(line, |key, value| {
                let name = key.or(form.names().get(place).map(String::as_str));
                let is = |column: &Option<Column>| {
                    column.as_ref().is_some_and(|it| super::fields::fit(it, name, place).is_some())
                };
                let role = match () {
                    () if is(&puzzle) || (puzzle.is_none() && place == 0) => Role::Puzzle,
                    () if is(&solution) => Role::Solution,
                    () => Role::Unknown,
                };
                let value = match &value {
                    TextValue::Text(text) => FieldValue::Text(text.as_bytes().into()),
                    TextValue::Number(json) | TextValue::Nested(json) => FieldValue::Json(json),
                    TextValue::Bool(value) => FieldValue::Json(if *value { "true" } else { "false" }),
                    TextValue::Null => FieldValue::Null,
                };
                visit(index, OwnField { name, value, role });
                place += 1;
            });
        }
        Ok(())
    }
}
