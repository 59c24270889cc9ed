//! Dealing out the pages of one column of one row group, in order.

use std::collections::VecDeque;
use std::io::{BufReader, Read};
use std::ops::Range;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::CompressionCodec;
use parquet::column::page::PageReader;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ColumnChunkMetaData, RowGroupMetaData};
use parquet::file::reader::{ChunkReader, Length, SerializedPageReader};
use parquet::schema::types::ColumnDescPtr;

use super::compression::{Compression, reserve};
use super::decode::{PlacedPage, Slice};
use super::footer::start_of;
use super::page::StoredPage;
use crate::formats::error::Error;
use crate::formats::parquet::failure::{damaged, guarded, unsupported};
use crate::formats::shared_file::{Reader, SharedFile};

/// The most entries of one leaf that are decoded at once, and so the most that a row may have.
const MAX_ENTRIES: u64 = 1 << 21;

/// A place in a column of a row group.
pub(super) struct Cursor {
    column: ColumnDescPtr,
    compression: Compression,
    /// `None` once all pages have been read.
    pages: Option<SerializedPageReader<Source>>,
    dictionary: Option<Arc<StoredPage>>,
    /// The pages that have been read, and have rows that are still to be dealt.
    held: VecDeque<Arc<PlacedPage>>,
    /// How many rows the row group claims, and how many have started in the pages so far.
    rows: u64,
    started: u64,
    /// How many entries the last of those has so far, and the most that any has had.
    open_row: u64,
    longest_row: u64,
    /// About how many bytes a row takes.
    row_len: u64,
}

impl Cursor {
    /// Starts on a row group that has rows.
    pub(super) fn new(file: &SharedFile, group: &RowGroupMetaData, leaf: usize) -> Result<Self, Error> {
        let (chunk, rows) = (group.column(leaf), group.num_rows() as u64);
        let pages = guarded(|| {
            // Told that the pages are uncompressed, the crate hands them over as they are stored.
            let stored = ColumnChunkMetaData::builder(chunk.column_descr_ptr())
                .set_compression_codec(CompressionCodec::UNCOMPRESSED)
                .set_data_page_offset(start_of(chunk))
                .set_total_compressed_size(chunk.compressed_size());
            SerializedPageReader::new(Arc::new(Source(file.clone())), &stored.build()?, rows as usize, None)
        })?;
        Ok(Self {
            column: chunk.column_descr_ptr(),
            compression: Compression::of(chunk.compression_codec())?,
            pages: Some(pages),
            dictionary: None,
            held: VecDeque::new(),
            rows,
            started: 0,
            open_row: 0,
            longest_row: 1,
            row_len: chunk.uncompressed_size().max(chunk.num_values()) as u64 / rows,
        })
    }

    /// About how many bytes a row takes once it is decoded.
    pub(super) fn row_len(&mut self, row: u64) -> Result<u64, Error> {
        // The first page comes after the dictionary, which is part of the answer.
        self.reach(row..row + 1)?;
        Ok(self.row_len)
    }

    /// Reads the pages of these rows, and says up to which of them a slice may go. Earlier rows are given up.
    pub(super) fn reach(&mut self, rows: Range<u64>) -> Result<u64, Error> {
        loop {
            while self.held.front().is_some_and(|page| page.rows().end <= rows.start) {
                self.held.pop_front();
            }
            // A list may go on in the next page, and only that page can tell.
            let is_reached = match self.column.max_rep_level() {
                0 => self.started >= rows.end,
                _ => self.held.back().is_some_and(|page| page.rows().start >= rows.end),
            };
            // After the last row, whatever pages are left must be empty.
            if self.pages.is_none() || (is_reached && rows.end < self.rows) {
                return Ok(rows.end.min(rows.start + MAX_ENTRIES / self.longest_row));
            }
            self.read_page(rows.start)?;
        }
    }

    /// The pages of rows that have been reached.
    pub(super) fn slice(&self, rows: Range<u64>) -> Slice {
        let ends_row = |index: usize| self.held.get(index + 1).is_none_or(|next| next.starts.leading == 0);
        let pages = self.held.iter().enumerate().take_while(|(_, page)| page.rows().start < rows.end);
        let pages = pages.map(|(index, page)| (Arc::clone(page), ends_row(index))).collect();
        Slice { column: self.column.clone(), dictionary: self.dictionary.clone(), pages, rows }
    }

    /// Reads the next page, or passes over it if its header shows that it ends before the row `wanted`.
    fn read_page(&mut self, wanted: u64) -> Result<(), Error> {
        let Some(pages) = &mut self.pages else { return Ok(()) };
        if self.column.max_rep_level() == 0
            && self.started < wanted
            && let Some(entries) = guarded(|| pages.peek_next_page())?.and_then(|header| header.num_levels)
            && entries as u64 <= wanted - self.started
        {
            self.started += entries as u64;
            return guarded(|| pages.skip_next_page());
        }
        let Some(page) = guarded(|| pages.get_next_page())? else {
            self.pages = None;
            return if self.started == self.rows { Ok(()) } else { Err(self.miscounted()) };
        };
        let (is_dictionary, entries, len) = (page.is_dictionary_page(), page.num_values(), page.buffer().len());
        let page = StoredPage::new(self.column.clone(), self.compression, page);
        if is_dictionary {
            if self.dictionary.replace(Arc::new(page)).is_some() {
                return Err(damaged("a column has two dictionaries"));
            }
            self.row_len += len as u64 / u64::from(entries.max(1));
        } else if entries > 0 {
            self.hold(page)?;
        }
        Ok(())
    }

    fn hold(&mut self, page: StoredPage) -> Result<(), Error> {
        let (starts, before) = (page.row_starts()?, self.started);
        self.started += starts.count;
        if self.started > self.rows || (before == 0 && starts.leading > 0) {
            return Err(self.miscounted());
        }
        self.longest_row = self.longest_row.max(starts.longest).max(self.open_row + starts.leading);
        self.open_row = if starts.count == 0 { self.open_row + starts.last } else { starts.last };
        if self.longest_row > MAX_ENTRIES {
            let name = self.column.path();
            return Err(unsupported(format!("a row of the column {name} has over {MAX_ENTRIES} items: leave it out")));
        }
        self.held.push_back(Arc::new(PlacedPage::new(page, before, starts)));
        Ok(())
    }

    fn miscounted(&self) -> Error {
        damaged(format!("a row group claims {} rows, which its column {} doesn't have", self.rows, self.column.path()))
    }
}

/// The file, as the `parquet` crate reads from it.
struct Source(SharedFile);

impl Length for Source {
    fn len(&self) -> u64 {
        self.0.len()
    }
}

impl ChunkReader for Source {
    type T = BufReader<std::io::Take<Reader>>;

    /// This is for a page's header, which has a few hundred bytes unless it quotes long values.
    fn get_read(&self, start: u64) -> Result<Self::T, ParquetError> {
        Ok(BufReader::with_capacity(512, self.0.at(start).take(16 << 20)))
    }

    fn get_bytes(&self, start: u64, len: usize) -> Result<Bytes, ParquetError> {
        let mut bytes = reserve(len).map_err(|error| ParquetError::External(Box::new(error)))?;
        bytes.resize(len, 0);
        self.0.fill(start, &mut bytes)?;
        Ok(bytes.into())
    }
}
