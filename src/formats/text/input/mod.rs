//! An input, from its path to record-aligned chunks.

mod chunk;
mod error;
mod mapped;
mod part;
mod stream;
mod system;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "unstable-internals"))]
pub(crate) mod transcript;
mod wrappers;

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

pub(crate) use self::chunk::Chunk;
use self::chunk::{Content, Reading};
pub(crate) use self::error::InputError;
use self::error::Problem;
use self::mapped::Mapped;
pub(crate) use self::part::Part;
use self::stream::Stream;
use self::wrappers::{Counter, Unwrapped};
use crate::Backend;
use crate::formats::text::{Column, Document, Form, MAX_LINE, Recognised, Refusal};

/// How to read an input.
#[derive(Clone, Debug, Default)]
pub(crate) struct InputOptions {
    /// The field that holds the puzzle, where the guess is wrong.
    pub(crate) column: Option<Column>,
    /// Read even a regular file, instead of mapping it.
    pub(crate) no_mmap: bool,
    pub(crate) part: Option<Part>,
    /// Also read the solution beside each puzzle, where there is one.
    pub(crate) solutions: bool,
    pub(crate) backend: Backend,
}

/// An open input whose form is known.
pub(crate) struct Input {
    name: String,
    reading: Arc<Reading>,
    source: Source,
    /// Where in the text this input's share starts.
    start: u64,
    size: Option<u64>,
    /// Counts the bytes taken from a file or pipe that is not mapped.
    counter: Counter,
}

enum Source {
    Mapped(Mapped),
    Stream(Stream),
    Document(Document),
}

impl Input {
    /// Opens a file, or standard input for `-`, and reads as far as its first complete record.
    pub(crate) fn open(path: &Path, options: &InputOptions) -> Result<Self, InputError> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "<stdin>".to_owned() } else { path.display().to_string() };
        let file = if is_stdin { system::stdin() } else { File::open(path) };
        file.map_err(Problem::from)
            .and_then(|file| Self::from_file(&name, file, options))
            .map_err(|problem| InputError { name, problem })
    }

    /// Reads from anything, as from a pipe that is always ready.
    #[cfg(any(test, feature = "unstable-internals"))]
    pub(crate) fn from_reader(reader: impl Read + Send + 'static, options: &InputOptions) -> Result<Self, InputError> {
        let (name, counter) = ("<memory>".to_owned(), Counter::default());
        let open = || {
            let mut stream = Stream::new(wrappers::unwrap(counter.count(reader), None)?.text, None);
            let recognised = stream.recognise(options.column.as_ref())?;
            Self::streamed(&name, stream, recognised, None, counter, options)
        };
        open().map_err(|problem| InputError { name: name.clone(), problem })
    }

    fn from_file(name: &str, mut file: File, options: &InputOptions) -> Result<Self, Problem> {
        let metadata = file.metadata()?;
        if metadata.is_dir() {
            return Err(Problem::Directory);
        }
        // Standard input may be a file that has been read in part, and files in /proc claim to be empty.
        let is_regular = metadata.is_file() && file.stream_position().is_ok_and(|position| position == 0);
        let size = Some(metadata.len()).filter(|&size| is_regular && size > 0);
        if options.part.is_some() && !is_regular {
            return Err(Problem::PartOf("a pipe"));
        }
        let pipe = if metadata.is_file() { None } else { Some(system::Pipe::new(file.try_clone()?)) };
        let counter = Counter::default();
        let archive = is_regular.then_some((&file, &counter));
        let Unwrapped { text, wrapper } = wrappers::unwrap(counter.count(file.try_clone()?), archive)?;
        if let (Some(_), Some(wrapper)) = (options.part, wrapper) {
            return Err(Problem::PartOf(wrapper));
        }
        let mut stream = Stream::new(text, pipe);
        let recognised = stream.recognise(options.column.as_ref())?;
        if options.part.is_some() && !matches!(&recognised, Recognised::Text(form) if form.is_lines()) {
            return Err(Problem::PartOf("grids or a document"));
        }
        match (recognised, size, wrapper) {
            (Recognised::Text(form), Some(size), None) => Self::plain(name, file, size, form, options),
            (recognised, ..) => Self::streamed(name, stream, recognised, size, counter, options),
        }
    }

    /// A regular file of text, which can be mapped and shared out.
    fn plain(name: &str, mut file: File, size: u64, form: Form, options: &InputOptions) -> Result<Self, Problem> {
        let share = options.part.map_or(Ok(0..size), |part| part.of_file(&mut file, size, &form))?;
        let counter = Counter::default();
        let mapped = if options.no_mmap { None } else { Mapped::new(file.try_clone()?, share.clone()).ok() };
        let source = match mapped {
            Some(mapped) => Source::Mapped(mapped),
            None => {
                file.seek(SeekFrom::Start(share.start))?;
                let limit = if options.part.is_some() { share.end - share.start } else { u64::MAX };
                Source::Stream(Stream::new(Box::new(counter.count(file.take(limit))), None).starting_at(share.start))
            }
        };
        let (reading, size) = (Arc::new(Reading::new(form, options)), Some(share.end - share.start));
        Ok(Self { name: name.to_owned(), reading, source, start: share.start, size, counter })
    }

    fn streamed(
        name: &str,
        stream: Stream,
        recognised: Recognised,
        size: Option<u64>,
        counter: Counter,
        options: &InputOptions,
    ) -> Result<Self, Problem> {
        let (form, source) = match recognised {
            Recognised::Text(form) => (form, Source::Stream(stream)),
            Recognised::Document(kind) => {
                let (form, document) = Document::open(kind, stream.into_reader(), options.column.as_ref())?;
                (form, Source::Document(document))
            }
            Recognised::NeedMore => unreachable!("a stream reads until it is recognised"),
        };
        Ok(Self {
            name: name.to_owned(),
            reading: Arc::new(Reading::new(form, options)),
            source,
            start: 0,
            size,
            counter,
        })
    }

    /// The path as given, or `<stdin>`.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn form(&self) -> &Form {
        &self.reading.form
    }

    /// Whether [`Input::next_chunk`] never waits, copies or decodes.
    pub(crate) fn is_mapped(&self) -> bool {
        matches!(self.source, Source::Mapped(_))
    }

    /// How many bytes of the file have been taken, as stored: before decompression.
    pub(crate) fn consumed(&self) -> u64 {
        match &self.source {
            Source::Mapped(mapped) => mapped.position() - self.start,
            _ => self.counter.get(),
        }
    }

    /// How many bytes of the file or its share are still to be taken, as stored. A pipe doesn't tell.
    pub(crate) fn remaining(&self) -> Option<u64> {
        self.size.map(|size| size.saturating_sub(self.consumed()))
    }

    /// Whether an earlier part of the file has a record, readable or not.
    pub(crate) fn has_records_before(&self) -> bool {
        self.form().has_records_before(self.start)
    }

    /// Makes this input's kept lines continue those of an earlier one: its header is left out, and must be the same.
    /// `first` is the form of the first input that is not [blank](Form::is_blank).
    pub(crate) fn follow(&mut self, first: &Form) -> Result<(), InputError> {
        self.form().check_kept_with(first).map_err(|refusal| self.error(refusal.into()))?;
        Arc::make_mut(&mut self.reading).follows = !first.is_blank();
        Ok(())
    }

    /// The next chunk: whole records of about `target` bytes (1 MiB at most), or `None` at the end. A chunk may hold no
    /// record, only comments.
    ///
    /// A pipe's chunk ends early when no more input is ready and `hurry` says that a worker is idle.
    pub(crate) fn next_chunk(&mut self, target: usize, hurry: &dyn Fn() -> bool) -> Result<Option<Chunk>, InputError> {
        let (target, form) = (target.clamp(1, MAX_LINE), &self.reading.form);
        let content = match &mut self.source {
            Source::Mapped(mapped) => mapped.next(form, target),
            Source::Stream(stream) => stream.next(form, target, hurry),
            Source::Document(document) => {
                document.next(target.div_ceil(82)).map(|entries| entries.map(Content::Entries)).map_err(Problem::from)
            }
        };
        let content = content.map_err(|problem| self.error(problem))?;
        Ok(content.map(|content| Chunk::new(Arc::clone(&self.reading), content)))
    }

    fn error(&self, problem: Problem) -> InputError {
        InputError { name: self.name.clone(), problem }
    }
}

/// The most text that is looked at for the end of one record: the longest line, and its line end.
const MAX_WINDOW: usize = MAX_LINE + 1;

/// Where a chunk of about `target` bytes ends in `text`, which starts `offset` bytes into the input and, if `at_end`,
/// runs to its end. `None` if that takes more text.
fn chunk_len(form: &Form, text: &[u8], offset: u64, target: usize, at_end: bool) -> Result<Option<usize>, Refusal> {
    let mut window = target;
    loop {
        if at_end && text.len() <= window.min(MAX_LINE) {
            return Ok(Some(text.len()));
        }
        match form.cut(&text[..window.min(text.len())], offset) {
            0 if window > text.len() => return Ok(None),
            0 if window == MAX_WINDOW => return Err(Refusal::LongLine(offset)),
            0 => window = (window + window.div_ceil(2)).min(MAX_WINDOW),
            len => return Ok(Some(len)),
        }
        if at_end && text.len() < window {
            return Ok(Some(text.len()));
        }
    }
}
