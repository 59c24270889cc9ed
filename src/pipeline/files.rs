//! The source of a job that reads: its input files, one after another.

use super::{Error, Place, Source, Tally};
use crate::formats::text::input::{Chunk, Input, InputOptions, Part};
use crate::formats::text::{Form, Records};
use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

impl From<crate::formats::error::Error> for Error {
    fn from(error: crate::formats::error::Error) -> Self {
        Self::new(error)
    }
}

/// Deals out files, in units of one byte of text. Only one is open at a time.
pub(crate) struct Files {
    options: InputOptions,
    input: Input,
    name: Arc<str>,
    /// How much of `input` the chunks so far account for; `None` before its first.
    consumed: Option<u64>,
    /// The files still to open, each with its size if it has one.
    later: VecDeque<(PathBuf, Option<u64>)>,
    later_bytes: u64,
    total: Option<u64>,
    reads_standard_input: bool,
    /// Where lines are kept: the form that every later file must match.
    kept_form: Option<Form>,
    would_drop_solutions: bool,
    /// Chunks that were cut for a look ahead.
    peeked: VecDeque<FileChunk>,
}

/// A chunk, and what messages and progress need to know of its file.
pub(crate) struct FileChunk {
    pub(crate) chunk: Chunk,
    name: Arc<str>,
    starts_file: bool,
    is_part: bool,
    progress: u64,
}

impl FileChunk {
    /// Where one of the `records` parsed from this chunk stands.
    pub(crate) fn place(&self, records: &Records, record: usize) -> Place {
        if self.is_part { Place::Byte(records.offset(record)) } else { Place::Line(records.line(record)) }
    }

    /// Enters this chunk, and the `records` parsed from it, in a fresh tally.
    pub(crate) fn enter(&self, records: &Records, tally: &mut Tally) {
        tally.file = Some(Arc::clone(&self.name));
        (tally.starts_file, tally.progress) = (self.starts_file, self.progress);
        (tally.lines, tally.totals.records) = (records.lines, records.len() as u64);
    }
}

impl Files {
    /// Opens the first of `paths`, where `-` is standard input, and sees that the others exist. With `keeps_lines`,
    /// files whose headers differ are an error.
    pub(crate) fn open(paths: &[PathBuf], options: InputOptions, keeps_lines: bool) -> Result<Self, Error> {
        let (first, later) = paths.split_first().map_or((Path::new("-"), paths), |(first, later)| (first, later));
        if options.part.is_some() && !later.is_empty() {
            return Err(Error::new("--part takes one file: join these with `sudoku convert FILE... -o puzzles.txt`"));
        }
        let sized = |path: &PathBuf| Ok((path.clone(), size_of(path)?));
        let later = later.iter().map(sized).collect::<Result<VecDeque<_>, Error>>()?;
        let input = Input::open(first, &options)?;
        let own = input.remaining().map(|remaining| remaining + input.consumed());
        Ok(Self {
            options,
            name: input.name().into(),
            consumed: None,
            later_bytes: later.iter().filter_map(|(_, size)| *size).sum(),
            total: later.iter().map(|(_, size)| *size).chain([own]).sum(),
            reads_standard_input: paths.is_empty() || paths.iter().any(|path| path == Path::new("-")),
            later,
            kept_form: keeps_lines.then(|| input.form().clone()),
            would_drop_solutions: false,
            peeked: VecDeque::new(),
            input,
        })
    }

    /// Whether the output needs a field for solutions, because some file has them. A pipe that is not the first can't
    /// be asked: if it has the only ones, the run fails when it gets there.
    pub(crate) fn settle_solution_field(&mut self) -> bool {
        let has_solutions = |path: &Path| Input::open(path, &self.options).is_ok_and(|it| it.form().has_solutions());
        let is_needed = self.input.form().has_solutions()
            || self.later.iter().any(|(path, size)| size.is_some() && has_solutions(path));
        self.would_drop_solutions = !is_needed;
        is_needed
    }

    /// Whether the input is one file that holds one record. A pipe is never waited for to find out.
    pub(crate) fn is_one_record(&mut self) -> Result<bool, Error> {
        const SMALL: u64 = 64 << 10;
        if self.total.is_none_or(|total| total > SMALL) || !self.later.is_empty() || self.options.part.is_some() {
            return Ok(false);
        }
        let (mut records, mut count, mut bytes) = (Records::default(), 0, 0);
        while count < 2 && bytes <= SMALL {
            let Some(chunk) = self.cut(4 << 10, &|| false)? else { return Ok(count == 1) };
            chunk.chunk.parse(&mut records);
            (count, bytes) = (count + records.len(), bytes + Self::size_of(&chunk));
            self.peeked.push_back(chunk);
        }
        Ok(false)
    }

    /// Whether someone types the input at a terminal.
    pub(crate) fn is_typed(&self) -> bool {
        self.reads_standard_input && io::stdin().is_terminal()
    }

    /// Whether this run writes what comes before all records, such as a header.
    pub(crate) fn is_first_part(&self) -> bool {
        self.options.part.is_none_or(Part::is_first)
    }

    /// Whether an earlier part has records.
    pub(crate) fn continues(&self) -> bool {
        self.input.has_records_before()
    }

    fn cut(&mut self, size: u64, hurry: &dyn Fn() -> bool) -> Result<Option<FileChunk>, Error> {
        loop {
            if let Some(chunk) = self.input.next_chunk(usize::try_from(size).unwrap_or(usize::MAX), hurry)? {
                let before = self.consumed.replace(self.input.consumed());
                return Ok(Some(FileChunk {
                    chunk,
                    name: Arc::clone(&self.name),
                    starts_file: before.is_none(),
                    is_part: self.options.part.is_some(),
                    progress: self.input.consumed().saturating_sub(before.unwrap_or(0)),
                }));
            }
            let Some((path, size)) = self.later.pop_front() else { return Ok(None) };
            self.later_bytes -= size.unwrap_or(0);
            self.input = Input::open(&path, &self.options)?;
            (self.name, self.consumed) = (self.input.name().into(), None);
            if self.would_drop_solutions && self.input.form().has_solutions() {
                let name = &self.name;
                return Err(Error::new(format_args!(
                    "{name} has solutions, but the output began without a field for them: give it as the first input"
                )));
            }
            if let Some(form) = &mut self.kept_form {
                self.input.follow(form)?;
                if form.is_blank() {
                    *form = self.input.form().clone();
                }
            }
        }
    }
}

/// The size of a regular file; `None` for a pipe.
fn size_of(path: &Path) -> Result<Option<u64>, Error> {
    if path == Path::new("-") {
        return Ok(None);
    }
    let metadata = path.metadata().map_err(|error| Error::io(path.display(), &error))?;
    Ok(metadata.is_file().then_some(metadata.len()))
}

impl Source for Files {
    type Chunk = FileChunk;

    fn next(&mut self, size: u64, hurry: &dyn Fn() -> bool) -> Result<Option<FileChunk>, Error> {
        self.peeked.pop_front().map_or_else(|| self.cut(size, hurry), |chunk| Ok(Some(chunk)))
    }

    fn size_of(chunk: &FileChunk) -> u64 {
        chunk.chunk.len() as u64
    }

    fn weight_of(chunk: &FileChunk) -> usize {
        chunk.chunk.len()
    }

    fn total(&self) -> Option<u64> {
        self.total
    }

    /// What is left of a compressed file says nothing of the text that it holds.
    fn remaining(&self) -> Option<u64> {
        self.input.remaining().filter(|_| self.input.is_mapped()).map(|remaining| remaining + self.later_bytes)
    }

    fn is_instant(&self) -> bool {
        self.input.is_mapped() && self.later.is_empty()
    }
}
