//! A file's footer, and its row groups as batches of Arrow arrays.
//!
//! ```text
//! PAR1  row group  row group  ...  footer  the footer's length  PAR1
//! ```

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};
use std::{fmt, iter};

use arrow_array::{RecordBatch, RecordBatchReader};
use bytes::Bytes;
use parquet::arrow::FieldLevels;
use parquet::arrow::arrow_reader::{ParquetRecordBatchReader, RowGroups, RowSelector};
use parquet::basic::CompressionCodec;
use parquet::column::page::{Page, PageIterator, PageMetadata, PageReader};
use parquet::errors::ParquetError;
use parquet::file::metadata::{
    ColumnChunkMetaData, ParquetMetaData, ParquetMetaDataOptions, ParquetMetaDataReader, ParquetStatisticsPolicy,
    RowGroupMetaData,
};
use parquet::file::reader::{ChunkReader, Length, SerializedPageReader};

use super::claims;
use crate::formats::error::{Error, ErrorKind};
use crate::formats::rows::{FileCursor, SharedFile};

/// A footer is held in memory, where it takes several times its size.
const MAX_FOOTER: u64 = 64 << 20;

/// A page is held whole. Most have 1 MiB, but some writers make one page of a whole column of a row group.
const MAX_PAGE: u64 = 512 << 20;

/// The most items that a list may have for each row of a row group.
const MAX_ITEMS: i64 = 1 << 21;

/// Some writers put a few bytes before the footer that it doesn't list. This many are allowed for.
const MAX_UNLISTED: u64 = 64 << 10;

/// About how many bytes are decoded at once.
const BATCH_BYTES: u64 = 256 << 10;

/// Whether a file that starts with these bytes is Parquet, encrypted or not. A text may start with `PARE` too.
pub(in crate::formats) fn is_magic(start: &[u8]) -> bool {
    matches!(start, [b'P', b'A', b'R', b'1', ..] | [b'P', b'A', b'R', b'E', _, 0..9, ..])
}

/// An open file whose footer agrees with itself and with the file's size.
pub(super) struct ParquetFile {
    file: SharedFile,
    pub(super) metadata: ParquetMetaData,
    /// For each row group, how many rows there are up to its end.
    ends: Vec<u64>,
}

/// The columns to decode.
pub(super) struct Projection {
    pub(super) levels: FieldLevels,
    pub(super) leaves: Vec<usize>,
}

impl ParquetFile {
    pub(super) fn open(file: SharedFile) -> Result<Self, Error> {
        let cut_short = || damaged("it has no footer, so it may be cut short");
        let room = file.len().checked_sub(12).ok_or_else(cut_short)?;
        let mut tail = [[0; 4]; 2];
        file.fill(file.len() - 8, tail.as_flattened_mut())?;
        let len = u64::from(u32::from_le_bytes(tail[0]));
        match &tail[1] {
            b"PARE" => return Err(unsupported("this Parquet file is encrypted: write it again without encryption")),
            b"PAR1" if len > room => return Err(damaged("its footer is longer than the file")),
            b"PAR1" if len > MAX_FOOTER => {
                return Err(unsupported("a Parquet footer may have 64 MiB at most: write fewer, larger row groups"));
            }
            b"PAR1" => {}
            _ => return Err(cut_short()),
        }
        let (start, mut footer) = (file.len() - 8 - len, vec![0; len as usize]);
        file.fill(start, &mut footer)?;
        if !claims::is_sound_footer(&footer) {
            return Err(damaged("its footer is malformed, or nested too deeply"));
        }
        let options = ParquetMetaDataOptions::new()
            .with_column_stats_policy(ParquetStatisticsPolicy::SkipAll)
            .with_size_stats_policy(ParquetStatisticsPolicy::SkipAll)
            .with_encoding_stats_policy(ParquetStatisticsPolicy::SkipAll);
        let metadata = decode(|| ParquetMetaDataReader::decode_metadata_with_options(&footer, Some(&options)))?;
        check_counts(&metadata, start)?;
        if follows_another(&file, &metadata, start)? {
            let cause =
                "this is several Parquet files, which can't be joined end to end: give each as a file of its own";
            return Err(Error::new(ErrorKind::Damaged, cause));
        }
        let ends = metadata.row_groups().iter().scan(0, |end, group| {
            *end += group.num_rows() as u64;
            Some(*end)
        });
        Ok(Self { file, ends: ends.collect(), metadata })
    }

    pub(super) fn rows(&self) -> u64 {
        self.ends.last().copied().unwrap_or(0)
    }

    /// The row group that a row is in, with the rows that it has.
    fn group_of(&self, row: u64) -> (Group<'_>, Range<u64>) {
        let number = self.ends.partition_point(|&end| end <= row);
        let (metadata, end) = (self.metadata.row_group(number), self.ends[number]);
        (Group { file: self, metadata, failure: Arc::default() }, end - metadata.num_rows() as u64..end)
    }

    /// About how many bytes a row takes in some leaves once they are decoded, in the row group of `row`.
    pub(super) fn row_len(&self, leaves: impl IntoIterator<Item = usize>, row: u64) -> u64 {
        let (group, rows) = self.group_of(row);
        let len = |chunk: &ColumnChunkMetaData| {
            let least = chunk.num_values().saturating_mul(chunk.column_descr().type_length().max(4).into());
            chunk.uncompressed_size().max(least) as u64 / (rows.end - rows.start)
        };
        leaves.into_iter().map(|leaf| len(group.metadata.column(leaf))).fold(0, u64::saturating_add)
    }

    /// A reader of the rest of the row group from `row` on.
    pub(super) fn read_from(&self, row: u64, projection: &Projection) -> Result<GroupReader, Error> {
        let (group, rows) = self.group_of(row);
        projection.leaves.iter().try_for_each(|&leaf| refuse_unreadable(group.metadata.column(leaf), &rows))?;
        let batch_rows = (BATCH_BYTES / self.row_len(projection.leaves.iter().copied(), row).max(82)).max(1) as usize;
        let rest = [RowSelector::skip((row - rows.start) as usize), RowSelector::select((rows.end - row) as usize)];
        let rest = (row > rows.start).then(|| rest.to_vec().into());
        let batches =
            decode(|| ParquetRecordBatchReader::try_new_with_row_groups(&projection.levels, &group, batch_rows, rest))?;
        let held = RecordBatch::new_empty(batches.schema());
        Ok(GroupReader { batches, held, left: row..rows.end, claimed: rows.end - rows.start, failure: group.failure })
    }

    /// The dictionary of a leaf in the first row group, if it has one.
    pub(super) fn dictionary(&self, leaf: usize) -> Option<Page> {
        let (group, _) = (self.rows() > 0).then(|| self.group_of(0))?;
        decode(|| group.pages(leaf)?.get_next_page()).ok()?.filter(Page::is_dictionary_page)
    }
}

/// `end` is where the pages end and the footer starts.
fn check_counts(metadata: &ParquetMetaData, end: u64) -> Result<(), Error> {
    let claimed = metadata.file_metadata().num_rows();
    let rows: i128 = metadata.row_groups().iter().map(|group| i128::from(group.num_rows())).sum();
    if rows != claimed.into() || metadata.row_groups().iter().any(|group| group.num_rows() < 0) {
        return Err(damaged(format!("it claims {claimed} rows, and its row groups {rows}")));
    }
    for group in metadata.row_groups().iter().filter(|group| group.num_rows() != 0) {
        for chunk in group.columns() {
            let (rows, entries, name) = (group.num_rows(), chunk.num_values(), chunk.column_path());
            if chunk.file_path().is_some_and(|path| !path.is_empty()) {
                return Err(unsupported("this file only lists other Parquet files: name those instead"));
            } else if entries < rows || (entries > rows && chunk.column_descr().max_rep_level() == 0) {
                return Err(damaged(format!("a row group claims {rows} rows, and its column {name} has {entries}")));
            }
            let (start, len) = (i128::from(start_of(chunk)), i128::from(chunk.compressed_size()));
            if start < 4 || len < 0 || start + len > end.into() {
                return Err(damaged(format!("its column {name} lies outside it")));
            }
        }
    }
    Ok(())
}

/// Whether the footer is that of a file which was appended to another, as `cat` does. It would then lead to the pages
/// of the first, and the rest would be lost. The bytes that it doesn't account for tell about where the two would meet.
fn follows_another(file: &SharedFile, metadata: &ParquetMetaData, end: u64) -> Result<bool, Error> {
    let ends = metadata.row_groups().iter().flat_map(|group| group.columns()).flat_map(|chunk| {
        [
            (Some(start_of(chunk)), Some(chunk.compressed_size())),
            (chunk.column_index_offset(), chunk.column_index_length().map(i64::from)),
            (chunk.offset_index_offset(), chunk.offset_index_length().map(i64::from)),
            (chunk.bloom_filter_offset(), chunk.bloom_filter_length().map(i64::from)),
        ]
    });
    let listed = ends.map(|(start, len)| start.unwrap_or(0).saturating_add(len.unwrap_or(0))).fold(4, i64::max);
    let seam_end = end.saturating_sub(listed as u64) + 4;
    let mut bytes = vec![0; seam_end.min(MAX_UNLISTED) as usize];
    file.fill(seam_end - bytes.len() as u64, &mut bytes)?;
    Ok(memchr::memmem::find(&bytes, b"PAR1PAR1").is_some())
}

/// Where a column's first page is. Some writers give 0 as the place of a dictionary that they don't have.
fn start_of(chunk: &ColumnChunkMetaData) -> i64 {
    chunk.dictionary_page_offset().filter(|&offset| offset > 0).unwrap_or(chunk.data_page_offset())
}

fn refuse_unreadable(chunk: &ColumnChunkMetaData, rows: &Range<u64>) -> Result<(), Error> {
    let items = (chunk.num_values() / (rows.end - rows.start) as i64).max(chunk.column_descr().type_length().into());
    let name = match chunk.compression_codec() {
        CompressionCodec::BROTLI => "brotli",
        CompressionCodec::LZ4 | CompressionCodec::LZ4_RAW => "lz4",
        CompressionCodec::LZO => "lzo",
        _ if items <= MAX_ITEMS => return Ok(()),
        _ => {
            let name = chunk.column_path();
            return Err(unsupported(format!("a row of the column {name} has over {MAX_ITEMS} items: leave it out")));
        }
    };
    Err(unsupported(format!(
        "this Parquet file is compressed with {name}, which is not read: write it with zstd, snappy, gzip or none"
    )))
}

/// Reads one row group in order, and counts its rows against the footer.
pub(super) struct GroupReader {
    batches: ParquetRecordBatchReader,
    /// The first of the rows that are left, as far as they have been decoded.
    held: RecordBatch,
    /// Counted in the file.
    pub(super) left: Range<u64>,
    claimed: u64,
    failure: Failure,
}

/// Arrow turns a page reader's error into words. One that is no damage is noted here, so that it keeps its kind.
type Failure = Arc<OnceLock<(ErrorKind, String)>>;

impl GroupReader {
    /// The next rows, of which there is at least one, without taking them. Some must be left.
    pub(super) fn peek(&mut self) -> Result<&RecordBatch, Error> {
        if self.held.num_rows() == 0 {
            let (batch, left) = (self.next_batch()?, self.left.end - self.left.start);
            let rows = batch.as_ref().map_or(0, RecordBatch::num_rows) as u64;
            let is_miscounted = rows == 0 || rows > left || (rows == left && self.next_batch()?.is_some());
            self.held = batch.filter(|_| !is_miscounted).ok_or_else(|| {
                damaged(format!("a row group claims {} rows, which its columns don't have", self.claimed))
            })?;
        }
        Ok(&self.held)
    }

    /// Takes at least one row, and at most `most`.
    pub(super) fn take(&mut self, most: u64) -> Result<RecordBatch, Error> {
        let held = self.peek()?.num_rows();
        let rows = most.min(held as u64) as usize;
        let taken = self.held.slice(0, rows);
        self.held = self.held.slice(rows, held - rows);
        self.left.start += rows as u64;
        Ok(taken)
    }

    fn next_batch(&mut self) -> Result<Option<RecordBatch>, Error> {
        decode(|| self.batches.next().transpose())
            .map_err(|error| self.failure.get().map_or(error, |(kind, cause)| Error::new(*kind, cause)))
    }
}

/// One row group, as Arrow's reader asks for it.
struct Group<'a> {
    file: &'a ParquetFile,
    metadata: &'a RowGroupMetaData,
    failure: Failure,
}

impl Group<'_> {
    fn pages(&self, leaf: usize) -> Result<CheckedPages, ParquetError> {
        let chunk = self.metadata.column(leaf);
        let chunk = chunk.clone().into_builder().set_dictionary_page_offset(None).set_data_page_offset(start_of(chunk));
        let chunk = chunk.build()?;
        // Not every writer's total is right, so a page may also be as large as any usual compression would make it.
        let room = chunk.uncompressed_size().max(chunk.compressed_size().saturating_mul(32)) as u64;
        let bytes = Arc::new(ColumnBytes { file: self.file.file.clone(), room, failure: Arc::clone(&self.failure) });
        let pages = SerializedPageReader::new(bytes, &chunk, self.num_rows(), None)?;
        Ok(CheckedPages { pages, entries: 0, chunk })
    }
}

impl RowGroups for Group<'_> {
    fn num_rows(&self) -> usize {
        self.metadata.num_rows() as usize
    }

    fn column_chunks(&self, leaf: usize) -> Result<Box<dyn PageIterator>, ParquetError> {
        Ok(Box::new(OnlyChunk(Some(self.pages(leaf)?))))
    }

    fn row_groups(&self) -> Box<dyn Iterator<Item = &RowGroupMetaData> + '_> {
        Box::new(iter::once(self.metadata))
    }

    fn metadata(&self) -> &ParquetMetaData {
        &self.file.metadata
    }
}

struct OnlyChunk(Option<CheckedPages>);

impl PageIterator for OnlyChunk {}

impl Iterator for OnlyChunk {
    type Item = Result<Box<dyn PageReader>, ParquetError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(Ok(Box::new(self.0.take()?)))
    }
}

/// The pages of one column of a row group, each checked before it is decoded.
struct CheckedPages {
    pages: SerializedPageReader<ColumnBytes>,
    chunk: ColumnChunkMetaData,
    /// How many values and nulls the pages so far have.
    entries: i64,
}

impl PageReader for CheckedPages {
    fn get_next_page(&mut self) -> Result<Option<Page>, ParquetError> {
        let Some(page) = self.pages.get_next_page()? else { return Ok(None) };
        self.entries += if page.is_data_page() { page.num_values().into() } else { 0 };
        if self.entries > self.chunk.num_values() || !claims::is_sound_page(&page, self.chunk.column_descr()) {
            let name = self.chunk.column_path();
            return Err(ParquetError::General(format!("a page of its column {name} claims too many values")));
        }
        Ok(Some(page))
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>, ParquetError> {
        self.pages.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<(), ParquetError> {
        self.pages.skip_next_page()
    }
}

impl Iterator for CheckedPages {
    type Item = Result<Page, ParquetError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}

/// The file, as the reader of one column's pages sees it.
#[derive(Clone)]
struct ColumnBytes {
    file: SharedFile,
    /// The most that one of the pages can have once it is decompressed.
    room: u64,
    failure: Failure,
}

impl ColumnBytes {
    fn fail(&self, error: impl Into<Error>) -> ParquetError {
        let error = error.into();
        ParquetError::General(self.failure.get_or_init(|| (error.kind(), error.to_string())).1.clone())
    }

    /// Fails where an allocation of the crate's would end the process.
    fn check_size(&self, len: u64) -> Result<(), ParquetError> {
        const WAY_OUT: &str = "unless the file is damaged, write it again with smaller row groups";
        Err(self.fail(if len > self.room {
            damaged("a page claims more bytes than its column has")
        } else if len > MAX_PAGE {
            unsupported(format!("a page of a Parquet file may have 512 MiB at most: {WAY_OUT}"))
        } else if len > 16 << 20 && Vec::<u8>::new().try_reserve_exact(len as usize).is_err() {
            unsupported(format!("there is no memory for a page of {} MiB: {WAY_OUT}", len >> 20))
        } else {
            return Ok(());
        }))
    }
}

impl Length for ColumnBytes {
    fn len(&self) -> u64 {
        self.file.len()
    }
}

impl ChunkReader for ColumnBytes {
    type T = PageHeader;

    fn get_read(&self, start: u64) -> Result<PageHeader, ParquetError> {
        // A header has a few hundred bytes, unless it quotes long values.
        Ok(PageHeader(BufReader::with_capacity(512, self.file.at(start).take(16 << 20)), Some(self.clone())))
    }

    fn get_bytes(&self, start: u64, len: usize) -> Result<Bytes, ParquetError> {
        self.check_size(len as u64)?;
        let mut bytes = vec![0; len];
        self.file.fill(start, &mut bytes).map_err(|error| self.fail(error))?;
        Ok(bytes.into())
    }
}

/// A page's header, whose size is checked once it is first read. The crate also asks for some that it never reads.
struct PageHeader(BufReader<io::Take<FileCursor>>, Option<ColumnBytes>);

impl Read for PageHeader {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if let Some(column) = self.1.take() {
            let size = self.0.fill_buf().map(claims::uncompressed_size).map_err(|error| column.fail(error))?;
            column.check_size(size.unwrap_or(u64::MAX))?;
        }
        self.0.read(bytes)
    }
}

pub(super) fn damaged(cause: impl fmt::Display) -> Error {
    Error::new(ErrorKind::Damaged, format!("this Parquet file is damaged ({cause}): fetch or write it again"))
}

pub(super) fn unsupported(cause: impl fmt::Display) -> Error {
    Error::new(ErrorKind::Unsupported, cause)
}

thread_local! {
    static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

/// Whether a panic on this thread will be caught and reported as damage, so that a panic hook needn't print it.
pub(crate) fn is_decoding() -> bool {
    IS_DECODING.get()
}

/// Lets arrow-rs read from a file. It panics on some kinds of damage, which is then reported like the other kinds.
pub(super) fn decode<T, E: fmt::Display>(read: impl FnOnce() -> Result<T, E>) -> Result<T, Error> {
    IS_DECODING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(read));
    IS_DECODING.set(false);
    let outcome = outcome.map_err(|_| damaged("its data contradicts its headers"))?;
    // Each layer of the crates has put its own name before the cause.
    outcome.map_err(|error| damaged(error.to_string().rsplit("error: ").next().unwrap_or_default()))
}
