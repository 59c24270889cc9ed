//! From the pages that some rows lie in to a [`Leaf`], on a worker.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use bytes::Bytes;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::DataType;
use parquet::errors::ParquetError;
use parquet::schema::types::ColumnDescPtr;

use super::levels::RowStarts;
use super::page::{StoredPage, bytes_of};
use crate::formats::error::Error;
use crate::formats::parquet::failure::{damaged, guarded};
use crate::formats::parquet::leaf::{Leaf, Values};

/// A page of values, and its place among the rows of its row group.
pub(super) struct PlacedPage {
    page: StoredPage,
    /// How many rows start before it.
    rows_before: u64,
    pub(super) starts: RowStarts,
    /// Decoders that stopped in this page. To go on with one saves skipping the page's earlier rows again.
    parked: Mutex<Vec<Decoder>>,
}

impl PlacedPage {
    pub(super) fn new(page: StoredPage, rows_before: u64, starts: RowStarts) -> Self {
        Self { page, rows_before, starts, parked: Mutex::default() }
    }

    /// The rows that have an entry in it.
    pub(super) fn rows(&self) -> Range<u64> {
        self.rows_before - u64::from(self.starts.leading > 0)..self.rows_before + self.starts.count
    }

    /// The parked decoder that is nearest before a row.
    fn unpark(&self, row: u64) -> Option<Decoder> {
        let mut parked = self.parked.lock().unwrap_or_else(PoisonError::into_inner);
        let nearest = (0..parked.len()).filter(|&it| parked[it].row <= row).max_by_key(|&it| parked[it].row)?;
        Some(parked.swap_remove(nearest))
    }

    fn park(&self, decoder: Decoder) {
        self.parked.lock().unwrap_or_else(PoisonError::into_inner).push(decoder);
    }
}

/// Some rows of a leaf, still encoded.
pub(super) struct Slice {
    pub(super) column: ColumnDescPtr,
    pub(super) dictionary: Option<Arc<StoredPage>>,
    /// At least one page. With each goes whether its last row ends in it.
    pub(super) pages: Vec<(Arc<PlacedPage>, bool)>,
    /// Counted from the start of the row group.
    pub(super) rows: Range<u64>,
}

impl Slice {
    pub(super) fn decode(&self) -> Result<Leaf, Error> {
        let first = &self.pages[0].0;
        let (mut decoder, fed) = match first.unpark(self.rows.start) {
            Some(decoder) => (decoder, 1),
            None => (Decoder::new(&self.column, first.rows().start), 0),
        };
        for (placed, ends_row) in &self.pages[fed..] {
            if placed.page.needs_dictionary && !std::mem::replace(&mut decoder.has_dictionary, true) {
                let dictionary = self.dictionary.as_ref().ok_or_else(|| damaged("a column lacks its dictionary"))?;
                decoder.feed(dictionary.unpacked()?, true);
            }
            decoder.feed(placed.page.unpacked()?, *ends_row);
        }
        let (mut levels, count) = (Levels::default(), (self.rows.end - self.rows.start) as usize);
        let values = guarded(|| decoder.read(self.rows.clone(), &mut levels))?;
        self.pages[self.pages.len() - 1].0.park(decoder);

        let Levels { mut repetitions, mut definitions, entries } = levels;
        repetitions.resize(entries, 0);
        definitions.resize(entries, 0);
        let are_within = |levels: &[i16], highest| levels.iter().fold(0, |most, &level| level.max(most)) <= highest;
        let is_sound = are_within(&repetitions, self.column.max_rep_level())
            && are_within(&definitions, self.column.max_def_level());
        Some(Leaf::new(self.column.clone(), repetitions, definitions, values))
            .filter(|leaf| is_sound && leaf.rows() == count)
            .ok_or_else(|| damaged(format!("the rows of its column {} can't be told apart", self.column.path())))
    }
}

#[derive(Default)]
struct Levels {
    repetitions: Vec<i16>,
    definitions: Vec<i16>,
    entries: usize,
}

/// The `parquet` crate's decoder of a leaf, which is given its pages as it goes.
struct Decoder {
    reader: ColumnReader,
    pages: mpsc::Sender<(Page, bool)>,
    has_dictionary: bool,
    /// The next row that it would read.
    row: u64,
}

impl Decoder {
    fn new(column: &ColumnDescPtr, row: u64) -> Self {
        let (pages, receiver) = mpsc::channel();
        let reader = get_column_reader(column.clone(), Box::new(Feed { pages: receiver, ends_row: true }));
        Self { reader, pages, has_dictionary: false, row }
    }

    fn feed(&self, page: &Page, ends_row: bool) {
        // Each string that is decoded counts as a reference to its page. Workers that shared one count would spend
        // their time passing it between their caches.
        let mut page = page.clone();
        *bytes_of(&mut page) = Bytes::from_owner(page.buffer().clone());
        self.pages.send((page, ends_row)).expect("the decoder owns the receiver");
    }

    fn read(&mut self, rows: Range<u64>, levels: &mut Levels) -> Result<Values, ParquetError> {
        let wanted = (rows.start - self.row) as usize..(rows.end - self.row) as usize;
        self.row = rows.end;
        Ok(match &mut self.reader {
            ColumnReader::BoolColumnReader(reader) => Values::Bool(read(reader, wanted, levels)?),
            ColumnReader::Int32ColumnReader(reader) => Values::Int32(read(reader, wanted, levels)?),
            ColumnReader::Int64ColumnReader(reader) => Values::Int64(read(reader, wanted, levels)?),
            ColumnReader::Int96ColumnReader(reader) => Values::Int96(read(reader, wanted, levels)?),
            ColumnReader::FloatColumnReader(reader) => Values::Float(read(reader, wanted, levels)?),
            ColumnReader::DoubleColumnReader(reader) => Values::Double(read(reader, wanted, levels)?),
            ColumnReader::ByteArrayColumnReader(reader) => Values::Bytes(read(reader, wanted, levels)?),
            ColumnReader::FixedLenByteArrayColumnReader(reader) => {
                Values::Bytes(read(reader, wanted, levels)?.into_iter().map(Into::into).collect())
            }
        })
    }
}

/// Reads rows that are counted from where the reader stands.
fn read<T: DataType>(
    reader: &mut ColumnReaderImpl<T>,
    rows: Range<usize>,
    levels: &mut Levels,
) -> Result<Vec<T::T>, ParquetError> {
    let mut values = Vec::with_capacity(rows.len());
    if reader.skip_records(rows.start)? == rows.start {
        let (definitions, repetitions) = (Some(&mut levels.definitions), Some(&mut levels.repetitions));
        levels.entries = reader.read_records(rows.len(), definitions, repetitions, &mut values)?.2;
    }
    Ok(values)
}

/// The pages that a [`Decoder`] has been given and has yet to read.
struct Feed {
    pages: mpsc::Receiver<(Page, bool)>,
    /// Whether the last row of the page that is being read ends in it.
    ends_row: bool,
}

impl PageReader for Feed {
    fn get_next_page(&mut self) -> Result<Option<Page>, ParquetError> {
        let Ok((page, ends_row)) = self.pages.try_recv() else { return Ok(None) };
        self.ends_row = ends_row;
        Ok(Some(page))
    }

    /// This tells nothing of the page, so that the reader opens it and never asks to skip it whole.
    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>, ParquetError> {
        Ok(Some(PageMetadata { num_rows: None, num_levels: None, is_dict: false }))
    }

    fn skip_next_page(&mut self) -> Result<(), ParquetError> {
        self.get_next_page().map(drop)
    }

    fn at_record_boundary(&mut self) -> Result<bool, ParquetError> {
        Ok(self.ends_row)
    }
}

impl Iterator for Feed {
    type Item = Result<Page, ParquetError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}
