//! An input that has rows and no lines: Parquet or `.npy`. It knows their number, so any share of them can be read.

use std::fs::File;
use std::io::{Read, Seek};
use std::ops::Range;
use std::sync::Arc;

use super::description::Description;
use super::error::Error;
use super::npy::{self, Array};
use super::parquet::{self, Table};
use super::records::Records;
use super::shared_file::SharedFile;
use super::text::input::{InputOptions, Unwrapped, disk_file_size};

/// An open input of rows.
pub(crate) struct RowInput {
    name: Arc<str>,
    pub(super) content: Content,
    /// The rows that it is to read, and the next of them.
    share: Range<u64>,
    next: u64,
    /// The share's part of the file's bytes. A stream doesn't tell.
    size: Option<u64>,
    wrappers: Vec<&'static str>,
    pub(super) may_wait: bool,
    pub(super) is_first_part: bool,
}

pub(super) enum Content {
    Table(Table),
    Array(Array),
}

/// Rows of one input, on their way to a worker.
pub(crate) struct RowChunk {
    name: Arc<str>,
    /// How many rows of the file come before them.
    pub(super) start: u64,
    pub(super) rows: Rows,
}

pub(super) enum Rows {
    Table(parquet::Chunk),
    Array(npy::Chunk),
}

impl RowInput {
    /// `None` unless `file` is a regular file, stands at its start, and starts as one of the two formats does.
    pub(super) fn recognise(name: &str, mut file: &File, options: &InputOptions) -> Result<Option<Self>, Error> {
        if disk_file_size(file).is_none_or(|size| size == 0) || !file.stream_position().is_ok_and(|place| place == 0) {
            return Ok(None);
        }
        let mut magic = Vec::new();
        file.take(npy::MAGIC.len() as u64).read_to_end(&mut magic)?;
        file.rewind()?;
        let shared = SharedFile::new(file.try_clone()?)?;
        let size = shared.len();
        let content = match &magic[..] {
            npy::MAGIC => Content::Array(Array::open(shared, options)?),
            magic if parquet::is_magic(magic) => Content::Table(Table::open(shared, options)?),
            _ => return Ok(None),
        };
        Ok(Some(Self::new(name, content, Some(size), options)))
    }

    /// Starts on an array that comes through a pipe, or out of a compressed file.
    pub(super) fn of_array_stream(name: &str, array: Unwrapped, options: &InputOptions) -> Result<Self, Error> {
        let (wrappers, may_wait) = (array.wrapper_names(), array.may_wait());
        let content = Content::Array(Array::from_stream(array.stream, options)?);
        Ok(Self { wrappers, may_wait, ..Self::new(name, content, None, options) })
    }

    fn new(name: &str, content: Content, size: Option<u64>, options: &InputOptions) -> Self {
        let rows = match &content {
            Content::Table(table) => table.rows(),
            Content::Array(array) => array.rows(),
        };
        let share_of = |all: u64| {
            let share = options.part.map_or(0..all.into(), |part| part.of(all.into()));
            share.start as u64..share.end as u64
        };
        let (share, size) = (share_of(rows), size.map(share_of).map(|bytes| bytes.end - bytes.start));
        let is_first_part = options.part.is_none_or(|part| part.is_first());
        Self {
            name: name.into(),
            content,
            next: share.start,
            share,
            size,
            wrappers: Vec::new(),
            may_wait: false,
            is_first_part,
        }
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn description(&self) -> Description {
        match &self.content {
            Content::Table(table) => table.description(),
            Content::Array(array) => Description { wrappers: self.wrappers.clone(), ..array.description() },
        }
    }

    pub(super) fn has_solutions(&self) -> bool {
        match &self.content {
            Content::Table(table) => table.has_solutions(),
            Content::Array(array) => array.has_solutions(),
        }
    }

    /// Makes the chunks bring whole rows along. This must come before the first chunk.
    pub(super) fn keep(&mut self) {
        match &mut self.content {
            Content::Table(table) => table.keep_rows(),
            Content::Array(array) => array.keep_rows(),
        }
    }

    /// The next rows: about as many as would fill `target` bytes as text.
    pub(super) fn next_chunk(&mut self, target: usize) -> Result<Option<RowChunk>, Error> {
        let (start, left) = (self.next, self.next..self.share.end);
        let rows = match &mut self.content {
            Content::Table(table) => table.chunk(left, target).map(|chunk| chunk.map(Rows::Table)),
            Content::Array(array) => array.chunk(left, target).map(|chunk| chunk.map(Rows::Array)),
        };
        let Some(rows) = rows.map_err(|error| error.in_file(&self.name))? else { return Ok(None) };
        self.next = match &rows {
            Rows::Table(chunk) => chunk.end(),
            Rows::Array(chunk) => chunk.end(),
        };
        Ok(Some(RowChunk { name: Arc::clone(&self.name), start, rows }))
    }

    /// Whether dealing a chunk leaves all the reading to the worker.
    pub(super) fn is_instant(&self) -> bool {
        matches!(self.content, Content::Array(_)) && self.size.is_some()
    }

    /// How many bytes have been taken, as if all rows were of one size.
    pub(super) fn consumed(&self) -> u64 {
        let (taken, all) = (self.next - self.share.start, self.share.end - self.share.start);
        let size = self.size.unwrap_or(0);
        (u128::from(size) * u128::from(taken)).checked_div(all.into()).map_or(size, |bytes| bytes as u64)
    }

    pub(super) fn remaining(&self) -> Option<u64> {
        self.size.map(|size| size - self.consumed())
    }

    /// About what the [lengths](RowChunk::len) of the chunks to come add up to.
    pub(super) fn remaining_text(&self) -> u64 {
        let row_len = match &self.content {
            Content::Table(table) => table.row_len(),
            Content::Array(array) => array.row_len(),
        };
        (self.share.end - self.next).saturating_mul(row_len)
    }

    pub(super) fn has_records_before(&self) -> bool {
        self.share.start > 0
    }
}

impl RowChunk {
    /// About how many bytes its rows would take as text.
    pub(super) fn len(&self) -> usize {
        match &self.rows {
            Rows::Table(chunk) => chunk.len(),
            Rows::Array(chunk) => chunk.len(),
        }
    }

    /// Replaces what `records` holds with this chunk's records. After an error it holds none.
    pub(super) fn parse(&self, records: &mut Records) -> Result<(), Error> {
        let parsed = match &self.rows {
            Rows::Table(chunk) => chunk.parse(records),
            Rows::Array(chunk) => chunk.parse(records),
        };
        parsed.inspect_err(|_| records.reset(&Default::default(), 0, false)).map_err(|error| error.in_file(&self.name))
    }

    pub(super) fn has_solutions(&self) -> bool {
        match &self.rows {
            Rows::Table(chunk) => chunk.has_solutions(),
            Rows::Array(chunk) => chunk.has_solutions(),
        }
    }
}
