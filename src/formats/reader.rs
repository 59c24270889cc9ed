//! Reading as the library offers it: any supported file, a batch at a time.

use super::board_type::BoardType;
use super::column::Column;
use super::error::{Error, ErrorKind};
use super::input::{Chunk, Input, InputOptions, Position};
use super::open::{open_path, open_reader};
use super::records::Records;
use crate::{Board, Cancel, Grids, Marks, Rules};
use std::fmt;
use std::io::Read;
use std::path::Path;

/// The text of a batch: about 12,000 puzzles, which is enough to keep the lanes of a few threads full.
const BATCH_BYTES: usize = 1 << 20;

/// How a [`RecordReader`] reads. By default it recognises the form, and reads any solutions too.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    column: Option<String>,
    each_line: bool,
    maps: bool,
    any_rules: bool,
    side: Option<usize>,
    rules: Option<String>,
    cancel: Cancel,
}

impl ReadOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The field that holds the puzzle, by its name or its number from 1, as with `--column`.
    pub fn column(self, column: impl Into<String>) -> Self {
        Self { column: Some(column.into()), ..self }
    }

    /// Recognises no form: each line is one record, an empty one too, as with `--from line`.
    pub fn each_line(self, each_line: bool) -> Self {
        Self { each_line, ..self }
    }

    /// Takes boards of any side and rules, and pencil marks. Get them with [`RecordBatch::grids`] and
    /// [`RecordBatch::marks`]. By default such a file is refused, so that it can't be taken for classic 9×9.
    pub fn any_rules(self, any_rules: bool) -> Self {
        Self { any_rules, ..self }
    }

    /// The boards' side, as with `--size`. It implies [`any_rules`](Self::any_rules).
    pub fn size(self, side: usize) -> Self {
        Self { side: Some(side), any_rules: true, ..self }
    }

    /// The words of the rules, as with `--rules`. It implies [`any_rules`](Self::any_rules).
    pub fn rules(self, words: impl Into<String>) -> Self {
        Self { rules: Some(words.into()), any_rules: true, ..self }
    }

    /// Maps a plain file, which is a little faster than reading it. Ask for it only if the file can't change meanwhile:
    /// should it shrink, the system ends the process with SIGBUS.
    pub fn map(self, maps: bool) -> Self {
        Self { maps, ..self }
    }

    /// Lets another thread end the reading, which then fails with [`ErrorKind::Cancelled`].
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    fn for_input(&self) -> Result<InputOptions, Error> {
        let column = self.column.as_deref().map(str::parse::<Column>).transpose();
        let refuse = |cause| Error::new(ErrorKind::Request, cause);
        let words = self.rules.as_deref().unwrap_or("classic");
        let side = self.side.or(Rules::implied_side(words).map_err(refuse)?);
        side.map(|side| Rules::parse(words, side)).transpose().map_err(refuse)?;
        Ok(InputOptions {
            side,
            rules: self.rules.clone(),
            column: column.map_err(|cause| Error::new(ErrorKind::Request, cause))?,
            each_line: self.each_line,
            no_mmap: !self.maps,
            solutions: true,
            cancel: self.cancel.clone(),
            ..InputOptions::default()
        })
    }
}

/// Reads a file in any form that the command reads, a [`RecordBatch`] at a time and in bounded memory.
///
/// ```
/// use sudoku_batch::{ErrorKind, ReadOptions, RecordBatch, RecordReader};
///
/// let text = "id,puzzle
/// 1,..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..
/// 2,N/A
/// ";
/// let mut reader = RecordReader::new(text.as_bytes(), &ReadOptions::new())?;
/// let (mut batch, mut readable) = (RecordBatch::new(), Vec::new());
/// while reader.read(&mut batch)? {
///     readable.extend((0..batch.len()).map(|record| (batch.line(record), batch.is_readable(record))));
/// }
/// assert_eq!(readable, [(2, true), (3, false)]);
///
/// // An error's kind tells a missing file from a damaged one.
/// let missing = RecordReader::open("no-such-file.txt", &ReadOptions::new());
/// assert_eq!(missing.unwrap_err().kind(), ErrorKind::NotFound);
/// let cut_short = RecordReader::new(&b"\x1f\x8b\x08\0\0\0\0\0\0\x03\x33"[..], &ReadOptions::new());
/// assert_eq!(cut_short.unwrap_err().kind(), ErrorKind::Damaged);
/// # Ok::<(), sudoku_batch::Error>(())
/// ```
pub struct RecordReader {
    input: Box<dyn Input>,
    cancel: Cancel,
    /// The lines of the chunks so far.
    lines: u64,
    /// Whether completed boards have come among puzzles.
    is_mixed: bool,
    any_rules: bool,
}

impl RecordReader {
    /// Opens a file, or standard input for `-`.
    ///
    /// # Errors
    /// If it can't be opened, or is in no known form.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, Error> {
        Self::checked(open_path(path.as_ref(), &options.for_input()?)?, options)
    }

    /// Reads a stream, compressed or not. A format that has to seek, such as Parquet, needs [`open`](Self::open).
    ///
    /// # Errors
    /// If it can't be read, or is in no known form.
    pub fn new(stream: impl Read + Send + 'static, options: &ReadOptions) -> Result<Self, Error> {
        Self::checked(open_reader("the input", stream, &options.for_input()?)?, options)
    }

    fn checked(input: Box<dyn Input>, options: &ReadOptions) -> Result<Self, Error> {
        let boards = input.description().boards;
        if !options.any_rules && (boards.has_marks || !boards.rules.is_classic_9x9()) {
            return Err(not_classic(input.name(), boards));
        }
        Ok(Self { any_rules: options.any_rules, ..Self::of(input, &options.cancel) })
    }

    pub(crate) fn of(input: Box<dyn Input>, cancel: &Cancel) -> Self {
        Self { any_rules: true, is_mixed: false, input, cancel: cancel.clone(), lines: 0 }
    }

    /// The boards' side and, unless each record has its own, their rules.
    pub fn rules(&self) -> Rules {
        self.input.description().boards.rules
    }

    /// Whether the puzzles are pencil marks.
    pub fn has_marks(&self) -> bool {
        self.input.description().boards.has_marks
    }

    /// Whether a solution stands beside each puzzle.
    pub fn has_solutions(&self) -> bool {
        self.input.has_solutions()
    }

    /// Replaces what `batch` holds with the next records, of which there is at least one. False at the end.
    ///
    /// # Errors
    /// If the rest of the file can't be read. A single record that can't be read is no error: it keeps its place.
    pub fn read(&mut self, batch: &mut RecordBatch) -> Result<bool, Error> {
        batch.chunk = None;
        loop {
            batch.records.reset(&Default::default(), 0, false);
            self.cancel.check()?;
            let Some(chunk) = self.input.next_chunk(BATCH_BYTES, &|| true)? else { return Ok(false) };
            chunk.parse(&mut batch.records)?;
            self.is_mixed |= batch.records.first_unlike.is_some();
            batch.rules = batch.records.all_rules();
            if let Some(rules) = batch.rules.iter().find(|rules| !self.any_rules && !rules.is_classic_9x9()) {
                return Err(not_classic(self.input.name(), BoardType::of(rules.clone())));
            }
            batch.lines_before = self.lines;
            self.lines += batch.records.lines;
            if !batch.is_empty() {
                batch.chunk = Some(chunk);
                return Ok(true);
            }
        }
    }

    /// Where what has been read so far could also be read in another way: a sentence for each, with the way out.
    pub fn warnings(&self) -> Vec<String> {
        self.is_mixed.then(|| super::records::MIXED_BOARDS.to_owned()).into_iter().collect()
    }
}

fn not_classic(name: impl fmt::Display, boards: BoardType) -> Error {
    Error::new(ErrorKind::Request, format_args!("{name} has {boards}: read it with `ReadOptions::any_rules`"))
}

impl fmt::Debug for RecordReader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RecordReader").field("name", &self.input.name()).finish_non_exhaustive()
    }
}

/// Records that follow each other in a file. Its buffers are used again by each [`RecordReader::read`].
///
/// The methods that take the index of a `record` panic if there is no such record.
#[derive(Default)]
pub struct RecordBatch {
    pub(crate) records: Records,
    chunk: Option<Box<dyn Chunk>>,
    lines_before: u64,
    /// One for all records, or one for each.
    rules: Vec<Rules>,
}

impl RecordBatch {
    /// A batch without records.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many records there are, readable or not.
    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// Whether there is no record.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// One board for each record. Where a record can't be read, it is a board that has no solution.
    ///
    /// Panics unless the side is 9.
    pub fn puzzles(&self) -> &[Board] {
        self.records.puzzles.boards()
    }

    /// The same at any side, with the rules. Of pencil marks, these are the cells that have one candidate.
    pub fn grids(&self) -> Grids<'_> {
        Grids::trusted(&self.rules, self.records.puzzles.flat())
    }

    /// The pencil marks of each record, or nothing if the puzzles are not pencil marks.
    pub fn marks(&self) -> &[Marks] {
        &self.records.marks
    }

    /// [`solution`](Self::solution) at any side.
    pub fn solution_cells(&self, record: usize) -> Option<&[u8]> {
        self.is_readable(record).then(|| self.records.solution(record).ok())?
    }

    /// Whether a record's puzzle could be read.
    pub fn is_readable(&self, record: usize) -> bool {
        self.damage(record).is_none()
    }

    /// Why a record's puzzle could not be read, if so.
    pub fn damage(&self, record: usize) -> Option<impl fmt::Display + use<>> {
        assert!(record < self.len(), "there is no record {record}");
        self.records.damage(record)
    }

    /// The solution that the file has beside a record's puzzle, if both could be read. It has not been checked.
    ///
    /// Panics unless the side is 9.
    pub fn solution(&self, record: usize) -> Option<&Board> {
        self.solution_cells(record).map(Board::view)
    }

    /// The line on which a record starts, counted from 1. In a file that has no lines, it is the row.
    pub fn line(&self, record: usize) -> u64 {
        let (Position::Line(before) | Position::Row(before) | Position::Byte(before)) = self.position(record);
        before + 1
    }

    pub(crate) fn position(&self, record: usize) -> Position {
        let chunk = self.chunk.as_ref().expect("the batch has no record");
        chunk.position(&self.records, record, false).after(self.lines_before)
    }
}

impl fmt::Debug for RecordBatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RecordBatch").field("len", &self.len()).finish_non_exhaustive()
    }
}
