//! Opening an input, and dealing out its chunks.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::sync::Arc;
use std::time::Duration;

use super::chunk::{Chunk, Content, Reading};
use super::mapped::Mapped;
use super::options::InputOptions;
use super::origin::Origin;
use super::part;
use super::sequential::Sequential;
use super::unwrapped::Unwrapped;
use crate::formats::description::Description;
use crate::formats::doubt::Doubt;
use crate::formats::error::Error;
use crate::formats::style::Style;
use crate::formats::text::document::Document;
use crate::formats::text::form::Form;
use crate::formats::text::kept::{self, Keep};
use crate::formats::text::lines::MAX_LINE;
use crate::formats::text::recognise::Recognised;
use crate::formats::text::refusal::Refusal;

/// An open input whose form is known.
pub(crate) struct Input {
    name: String,
    reading: Arc<Reading>,
    supply: Supply,
    origin: Origin,
    description: Description,
    /// Where in the text this input's share starts.
    start: u64,
    /// The size of the file or its share, as stored.
    size: Option<u64>,
    is_share: bool,
}

/// Where the chunks come from.
enum Supply {
    Mapped(Mapped),
    Sequential(Sequential),
    Document(Document),
}

impl Input {
    /// Opens a file, and reads until its form is known.
    #[cfg(test)]
    pub(crate) fn open(path: &std::path::Path, options: &InputOptions) -> Result<Self, Error> {
        Self::new(&path.display().to_string(), Unwrapped::of_file(File::open(path)?, options)?, options)
    }

    /// Reads from anything, as from a pipe that is always ready.
    #[cfg(any(test, feature = "unstable-internals"))]
    pub(crate) fn from_reader(
        name: &str,
        reader: impl Read + Send + 'static,
        options: &InputOptions,
    ) -> Result<Self, Error> {
        let input = Unwrapped::of_reader(reader, options).and_then(|text| Self::new(name, text, options));
        input.map_err(|error| error.in_file(name))
    }

    /// Reads until the form is known.
    pub(crate) fn new(name: &str, mut text: Unwrapped, options: &InputOptions) -> Result<Self, Error> {
        let file = text.file.take();
        let mut input = Self::in_sequence(name, text, options)?;
        // Files in /proc claim to be empty.
        let Some((file, size)) = file.filter(|&(_, size)| size > 0) else { return Ok(input) };
        input.size = Some(size);
        if input.description.wrappers.is_empty() && matches!(input.supply, Supply::Sequential(_)) {
            input.take_share(file, size, options)?;
        }
        Ok(input)
    }

    /// An input that is read from its first byte to its last.
    fn in_sequence(name: &str, text: Unwrapped, options: &InputOptions) -> Result<Self, Error> {
        let Unwrapped { stream: text, wrappers, origin, .. } = text;
        let mut text = Sequential::new(text, origin.clone(), !wrappers.is_empty());
        let choice = options.choice();
        let recognised = match options.each_line {
            true if choice.column.is_some() => return Err(Refusal::ColumnWithoutFields.into()),
            true => Recognised::Text(Box::new(Form::each_line())),
            false => text.recognise(&choice)?,
        };
        if !matches!(&recognised, Recognised::Text(form) if form.is_lines()) {
            part::refuse(options, "grids or a document")?;
        }
        let (form, supply) = match recognised {
            Recognised::Text(form) => (*form, Supply::Sequential(text)),
            Recognised::Document(kind) => {
                let (form, document) = Document::open(kind, text.into_reader(), &choice)?;
                (form, Supply::Document(document))
            }
            Recognised::NeedMore => unreachable!("the text is read until it is recognised"),
        };
        let head = if let Supply::Sequential(text) = &supply { text.head() } else { &[] };
        let description =
            Description { wrappers: wrappers.iter().map(|it| it.name()).collect(), ..form.description(head) };
        let reading = Arc::new(Reading::new(form, options));
        Ok(Self {
            name: name.to_owned(),
            reading,
            supply,
            origin,
            description,
            start: 0,
            size: None,
            is_share: options.part.is_some(),
        })
    }

    /// Starts again on a plain file of text, or on its share, mapped where that is allowed and works.
    fn take_share(&mut self, mut file: File, size: u64, options: &InputOptions) -> Result<(), Error> {
        let share = options.part.map_or(Ok(0..size), |part| part::share(part, &mut file, size, self.form()))?;
        (self.start, self.size) = (share.start, Some(share.end - share.start));
        self.origin = Origin::new(None, &options.cancel);
        let mapped = if options.no_mmap { None } else { Mapped::new(file.try_clone()?, share.clone()).ok() };
        self.supply = match mapped {
            Some(mapped) => Supply::Mapped(mapped),
            None => {
                file.seek(SeekFrom::Start(share.start))?;
                let limit = if options.part.is_some() { share.end - share.start } else { u64::MAX };
                let text = Sequential::new(self.origin.watch(file.take(limit)), self.origin.clone(), false);
                Supply::Sequential(text.starting_at(share.start))
            }
        };
        Ok(())
    }

    /// The path as given, or `<stdin>`.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn form(&self) -> &Form {
        &self.reading.form
    }

    /// How it is read.
    pub(crate) fn description(&self) -> Description {
        self.description.clone()
    }

    /// The doubts about the input as a whole. Those about a line come with its chunk's records.
    pub(crate) fn doubts(&self) -> &[Doubt] {
        self.form().doubts()
    }

    /// The names of the fields of its kept lines: the header's, or the first JSON object's keys. Else empty.
    pub(crate) fn field_names(&self) -> &[String] {
        self.form().names()
    }

    /// Appends the header as kept lines have it, unless there is none or this input's share holds it.
    pub(crate) fn kept_header(&self, style: &Style, keep: Keep<'_>, out: &mut Vec<u8>) {
        let share = self.start..self.size.filter(|_| self.is_share).map_or(u64::MAX, |size| self.start + size);
        if self.form().header_offset().is_some_and(|offset| !share.contains(&offset)) {
            kept::header(self.form(), style, keep, out);
        }
    }

    /// Whether it is a pipe or a terminal, which can keep its reader waiting.
    pub(crate) fn may_wait(&self) -> bool {
        self.origin.is_pipe()
    }

    /// Whether [`Input::next_chunk`] never waits, copies or decodes.
    pub(crate) fn is_mapped(&self) -> bool {
        matches!(self.supply, Supply::Mapped(_))
    }

    /// How many bytes of the file have been taken, as stored: before decompression.
    pub(crate) fn consumed(&self) -> u64 {
        match &self.supply {
            Supply::Mapped(mapped) => mapped.position() - self.start,
            _ => self.origin.taken(),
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
    pub(crate) fn follow(&mut self, first: &Form) -> Result<(), Error> {
        self.form().check_kept_with(first).map_err(|refusal| Error::from(refusal).in_file(&self.name))?;
        Arc::make_mut(&mut self.reading).follows = !first.is_blank();
        Ok(())
    }

    /// The next chunk: whole records of about `target` bytes (1 MiB at most), or `None` at the end. A chunk may hold no
    /// record, only comments.
    ///
    /// A pipe's chunk ends early when no more input is ready and `hurry` says that a worker is idle. With no whole
    /// record to hand over, this waits until there is one or the reading is cancelled.
    pub(crate) fn next_chunk(&mut self, target: usize, hurry: &dyn Fn() -> bool) -> Result<Option<Chunk>, Error> {
        let form = &self.reading.form;
        // A record takes the same memory however short it is, and where empty lines are records it may be one byte.
        let target = if form.is_each_line() { target / 2 } else { target }.clamp(1, MAX_LINE);
        let content = match &mut self.supply {
            Supply::Mapped(mapped) => mapped.next(form, target).map(|text| text.map(Content::Mapped)),
            Supply::Sequential(text) => text.next(form, target, hurry).map(|text| text.map(Content::Buffered)),
            Supply::Document(document) => {
                let would_wait = || !self.origin.is_ready(Duration::ZERO);
                document.next(target.div_ceil(82), &would_wait).map(|entries| entries.map(Content::Entries))
            }
        };
        let content = content.map_err(|error| error.in_file(&self.name))?;
        Ok(content.map(|content| Chunk::new(Arc::clone(&self.reading), content)))
    }
}
