//! What a format puts before, between and after its blocks. This is the serial part of writing.

use super::destination::Destination;
use crate::formats::block::Block;
use crate::formats::compress::Compression;
use crate::formats::error::{Error, ErrorKind};
use crate::formats::format::Format;
use crate::formats::input::Input;
use crate::formats::layout::{Keeping, Layout};
use crate::formats::named;
use crate::formats::npy;
use crate::formats::parquet;
use crate::formats::pdf::Book;
use crate::formats::text::Keep;
use std::path::PathBuf;

/// How an output's rows stand among all the rows of a job.
#[derive(Clone, Copy)]
pub(crate) struct Beginning<'a> {
    /// Whether it is a file in itself, with a header. A later part of a text is not.
    pub(crate) is_whole: bool,
    /// Whether it follows rows of an earlier part of a text.
    pub(crate) follows_rows: bool,
    /// How many rows it will have, where that is known.
    pub(crate) rows: Option<u64>,
    /// The first input, whose fields a layout may keep.
    pub(crate) input: Option<&'a dyn Input>,
}

impl Beginning<'_> {
    /// Of a file that holds all the rows, and keeps nothing of an input.
    pub(crate) const WHOLE: Self = Self { is_whole: true, follows_rows: false, rows: None, input: None };
}

/// An output that takes blocks in order. Dropping it without [`Output::finish`] leaves the old file as it was.
pub(crate) struct Output<'a>(Framing<'a>);

enum Framing<'a> {
    TextFraming(TextFraming<'a>),
    Npy(Destination<'a>, npy::Writer),
    Parquet(Destination<'a>, parquet::Writer),
    Pdf(Destination<'a>, Book),
}

impl<'a> Output<'a> {
    pub(crate) fn start(
        mut destination: Destination<'a>,
        layout: &Layout,
        beginning: Beginning<'_>,
    ) -> Result<Self, Error> {
        let format = layout.format();
        if format.is_text() {
            return Ok(Self(Framing::TextFraming(TextFraming::start(destination, layout, beginning)?)));
        }
        let name = destination.name().to_owned();
        let refuse = |cause| Err(Error::new(ErrorKind::Request, cause));
        let frame = if destination.is_terminal() {
            refuse(format!("{format} is no text for a terminal: name a file with -o"))
        } else if layout.compression.is_some() {
            refuse(format!("a {format} file can't be read once it is compressed whole: leave out the .gz or .zst"))
        } else if format == Format::Pdf {
            Book::new(layout, beginning.rows).map(|it| Framing::Pdf(destination, it))
        } else if format == Format::Npy {
            npy::Writer::start(layout, beginning.rows, &mut destination).map(|it| Framing::Npy(destination, it))
        } else {
            parquet::Writer::new(layout).map(|it| Framing::Parquet(destination, it))
        };
        frame.map(Self).map_err(|error| error.in_file(name))
    }

    /// Writes a text that has no rows, such as a report, and puts it in its place.
    pub(crate) fn put(
        destination: Destination<'a>,
        compression: Option<Compression>,
        text: &[u8],
    ) -> Result<(), Error> {
        let mut frame = TextFraming::new(destination, compression, false);
        frame.write_plain(text)?;
        frame.end()?.commit()
    }

    pub(crate) fn write(&mut self, block: &mut Block) -> Result<(), Error> {
        match &mut self.0 {
            Framing::TextFraming(text) => text.write(block),
            Framing::Pdf(destination, book) => {
                book.add(&mut block.entries).map_err(|error| error.in_file(destination.name()))
            }
            Framing::Npy(destination, writer) => {
                writer.count(block.rows);
                destination.write_both(&[], &block.bytes)
            }
            Framing::Parquet(destination, writer) => {
                (writer.write(block, destination)).map_err(|error| error.in_file(destination.name()))
            }
        }
    }

    /// Writes what follows the last row, and puts the output in its place.
    pub(crate) fn finish(self) -> Result<(), Error> {
        self.end()?.commit()
    }

    /// For a run that ends early: makes a whole file of the rows so far, beside the old one, and says where it is.
    pub(crate) fn keep_as_partial(self) -> Result<Option<PathBuf>, Error> {
        self.end()?.keep_as_partial()
    }

    fn end(self) -> Result<Destination<'a>, Error> {
        let (ended, destination) = match self.0 {
            Framing::TextFraming(text) => return text.end(),
            Framing::Pdf(mut destination, book) => (book.finish(&mut destination), destination),
            Framing::Npy(mut destination, writer) => (writer.finish(&mut destination), destination),
            Framing::Parquet(mut destination, writer) => (writer.finish(&mut destination), destination),
        };
        ended.map_err(|error| error.in_file(destination.name()))?;
        Ok(destination)
    }
}

/// The frame of the text formats: a header, the gaps between blocks, and a footer.
struct TextFraming<'a> {
    destination: Destination<'a>,
    compression: Option<Compression>,
    /// The last gap, and the same compressed.
    gap: (&'static [u8], Vec<u8>),
    has_rows: bool,
    has_bytes: bool,
    footer: Vec<u8>,
}

impl<'a> TextFraming<'a> {
    fn new(destination: Destination<'a>, compression: Option<Compression>, has_rows: bool) -> Self {
        Self { destination, compression, gap: (b"", Vec::new()), has_rows, has_bytes: false, footer: Vec::new() }
    }

    fn start(destination: Destination<'a>, layout: &Layout, beginning: Beginning<'_>) -> Result<Self, Error> {
        let mut text = Self::new(destination, layout.compression, beginning.follows_rows);
        let (style, mut header) = (&layout.style, Vec::new());
        let lines = beginning.input.and_then(|input| input.as_text()).filter(|_| layout.kept.is_none());
        match (layout.keeping, lines, layout.format()) {
            (.., Format::Json) => {
                header.push(b'[');
                text.footer = [style.empty_lines(1), b"]", style.empty_lines(1)].concat();
            }
            _ if !beginning.is_whole => {}
            (Keeping::Appending, Some(input), _) => {
                input.kept_header(style, Keep::Appending(&layout.shown_names()), &mut header)
            }
            (Keeping::Records, Some(input), _) => input.kept_header(style, layout.keep_records(), &mut header),
            (.., Format::Csv | Format::Tsv) => named::csv_header(style, layout.header().names(), &mut header),
            _ => {}
        }
        if !header.is_empty() {
            text.write_plain(&header)?;
        }
        Ok(text)
    }

    fn packed(&self, plain: &[u8]) -> Result<Vec<u8>, Error> {
        self.compression.map_or_else(|| Ok(plain.to_vec()), |compression| compression.pack_once(plain))
    }

    fn write_plain(&mut self, plain: &[u8]) -> Result<(), Error> {
        self.has_bytes = true;
        self.destination.write_both(&[], &self.packed(plain)?)
    }

    fn write(&mut self, block: &Block) -> Result<(), Error> {
        let gap = block.gap.filter(|gap| self.has_rows && !gap.is_empty());
        if let Some(gap) = gap.filter(|&gap| gap != self.gap.0) {
            self.gap = (gap, self.packed(gap)?);
        }
        self.has_rows |= block.rows > 0;
        self.has_bytes |= !block.bytes.is_empty();
        self.destination.write_both(if gap.is_some() { &self.gap.1 } else { &[] }, &block.bytes)
    }

    fn end(mut self) -> Result<Destination<'a>, Error> {
        // A file of no bytes is not a valid archive.
        if !self.has_bytes || !self.footer.is_empty() {
            self.write_plain(&self.footer.clone())?;
        }
        Ok(self.destination)
    }
}
