//! What every format that is read offers: an input that deals chunks, and chunks that parse into records.

use super::board_type::BoardType;
use super::column::Column;
use super::error::{Error, ErrorKind};
use super::fields::{FieldValue, OwnField, Pick, fit};
use super::part::Part;
use super::records::Records;
use super::text::Plan;
use crate::{Backend, Cancel};
use arrow_schema::Fields;
use std::any::Any;
use std::sync::Arc;

/// An open input whose form is known.
pub(crate) trait Input: Any + Send {
    /// What messages call it.
    fn name(&self) -> &str;

    fn description(&self) -> Description;

    /// The names of its columns, or the keys of its first JSON object. Empty where its fields have no names.
    fn field_names(&self) -> &[String] {
        &[]
    }

    /// Whether a solution stands beside each puzzle.
    fn has_solutions(&self) -> bool;

    /// The next chunk: whole records worth about `target` bytes of text, or `None` at the end. It may hold no record.
    ///
    /// A pipe's chunk ends early when no more input is ready and `hurry` says that a worker is idle.
    fn next_chunk(&mut self, target: usize, hurry: &dyn Fn() -> bool) -> Result<Option<Box<dyn Chunk>>, Error>;

    fn progress(&self) -> Progress;

    /// Whether [`Input::next_chunk`] never waits, and does too little to need a thread of its own.
    fn is_instant(&self) -> bool {
        false
    }

    /// Whether [`Input::next_chunk`] may wait for ever, as on a pipe.
    fn may_wait(&self) -> bool {
        false
    }

    /// Whether an earlier part of the file has a record, readable or not.
    fn has_records_before(&self) -> bool;

    fn heading(&self) -> Heading;

    /// Makes its kept records continue those of the earlier inputs, whose heading it must share.
    fn follow(&mut self, first: &mut Heading) -> Result<(), Error>;
}

/// How far an input has been read.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    /// How many bytes of the file or its share have been taken, as stored.
    pub(crate) consumed: u64,
    /// How many are still to be taken. A pipe doesn't tell.
    pub(crate) remaining: Option<u64>,
    /// What the [lengths](Chunk::len) of the chunks to come add up to, where that is known.
    pub(crate) remaining_text: Option<u64>,
}

/// An input's fields, as far as they must agree where several inputs are kept in one output.
pub(crate) enum Heading {
    Text(Arc<Plan>),
    Columns(Fields),
    Array { has_solutions: bool },
}

/// The error of an input that can't [follow](Input::follow) another.
pub(super) fn differing_columns() -> Error {
    let cause = "its columns or their types differ from the first input's, so they can't be kept in one output: \
                 run each on its own, or join them with `sudoku convert`";
    Error::new(ErrorKind::Request, cause)
}

/// Takes a field, and which of the picks it is from.
pub(crate) type Visit<'a> = dyn FnMut(usize, OwnField<'_>) + 'a;

/// Whole records of one input, on their way to a worker. Where a method takes `records`, they were parsed from it.
pub(crate) trait Chunk: Any + Send + Sync {
    /// Its size in bytes of text or, where it is no text, as if each record were a line.
    fn len(&self) -> usize;

    fn has_solutions(&self) -> bool;

    /// Replaces what `records` holds with this chunk's records. After an error it holds none.
    fn parse(&self, records: &mut Records) -> Result<(), Error>;

    /// Where a record stands.
    fn position(&self, records: &Records, record: usize, is_part: bool) -> Position;

    /// Visits the fields of the picked records in order, with the boards that those are written with. `blank` is the
    /// one that the user chose, if any. A record that is only its boards, such as a grid, has no fields.
    fn visit(&self, _: &Records, _: &[Pick<'_>], _blank: Option<u8>, _: &mut Visit<'_>) -> Result<(), Error> {
        Ok(())
    }

    /// Visits the fields of one record as they were read. Parquet has all its columns only if the
    /// [options](super::InputOptions::fields) asked for them.
    fn fields(&self, records: &Records, record: usize, visit: &mut dyn FnMut(OwnField<'_>)) {
        let visited = self.visit(records, &[Pick { record, new: None }], None, &mut |_, field| visit(field));
        visited.expect("only changing a board can fail");
    }

    /// The text of one of those fields, unless it is null or absent.
    fn field(&self, records: &Records, record: usize, column: &Column) -> Option<String> {
        let (mut place, mut best) = (0, None);
        self.fields(records, record, &mut |OwnField { name, value, .. }| {
            if let Some(fit) = fit(column, name, place).filter(|fit| best.as_ref().is_none_or(|(best, _)| fit < best)) {
                best = Some((fit, (value != FieldValue::Null).then(|| String::from_utf8_lossy(value.bytes()).into())));
            }
            place += 1;
        });
        best?.1
    }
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

/// The chunk that rows are from, and the records that were parsed from it.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub(crate) chunk: &'a dyn Chunk,
    pub(crate) records: &'a Records,
}

/// What was found out about an input when it was opened.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Description {
    /// What was taken off, outermost first: `gzip`, `zstd`, `zip` or `UTF-16`.
    pub(crate) wrappers: Vec<&'static str>,
    /// A few words, such as `lines`, `grids` or `JSON Lines`.
    pub(crate) form: &'static str,
    pub(crate) boards: BoardType,
    /// The field that puzzles are read from, by name where it has one. `None` where records have no fields.
    pub(crate) puzzle: Option<Column>,
    pub(crate) solution: Option<Column>,
    /// The other fields that hold a board in the first few records.
    pub(crate) other_boards: Vec<Column>,
}

/// How to read an input. Each of the user's choices fixes a part of the plan.
#[derive(Clone, Debug, Default)]
pub(crate) struct InputOptions {
    /// The field that holds the puzzle or, where answers are checked, the answer.
    pub(crate) column: Option<Column>,
    /// Each record has an answer to check, which may stand in prose. Beside a puzzle, it is read as the solution.
    pub(crate) checks_answers: bool,
    /// Their puzzles are in another file, so each line of a file of lines is an answer.
    pub(crate) answers_have_puzzles: bool,
    /// Recognise nothing: each line is one record, an empty one too.
    pub(crate) each_line: bool,
    /// The side of the boards, where the user gave it.
    pub(crate) side: Option<usize>,
    /// The rules in the user's words, which [`Rules::parse`](crate::Rules::parse) reads once the side is known.
    pub(crate) rules: Option<String>,
    /// Read even a regular file, instead of mapping it.
    pub(crate) no_mmap: bool,
    pub(crate) part: Option<Part>,
    /// Also read the solution beside each puzzle, where there is one.
    pub(crate) solutions: bool,
    /// Also read the other fields, where a format would leave them out.
    pub(crate) fields: bool,
    /// Results will be added to each record, so a row with more fields than its header is unreadable.
    pub(crate) appends: bool,
    pub(crate) backend: Backend,
    /// Ends the reading with an error, even while it waits for a pipe.
    pub(crate) cancel: Cancel,
}

impl InputOptions {
    /// Fails if they ask for a share of `what`, which is no plain file of lines.
    pub(super) fn refuse_part(&self, what: &str) -> Result<(), Error> {
        let way_out = "it needs an uncompressed file with a record on each line, which `sudoku convert INPUT -o puzzles.txt` makes";
        let error = || Error::new(ErrorKind::Request, format_args!("--part can't share out {what}: {way_out}"));
        self.part.map_or(Ok(()), |_| Err(error()))
    }
}
