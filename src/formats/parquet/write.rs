//! From results and kept columns to pages on the workers, and from pages to a file.
//!
//! A worker makes finished, compressed pages of a block's rows. The writer only sorts the pages of several blocks by
//! column, which makes a row group, and notes in the footer where each column lies.
//!
//! Arrow encodes the kept columns, but its pages are compressed here, since its zstd writes no checksum. Results are
//! flat, and go to their pages directly, which takes half the time.

use std::collections::HashMap;
use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::{ArrayRef, RecordBatch};
use arrow_schema::{DataType, Field, FieldRef, Schema, SchemaRef};
use bytes::Bytes;
use parquet::arrow::arrow_writer::ArrowWriterOptions;
use parquet::arrow::{ArrowSchemaConverter, ArrowWriter};
use parquet::basic::{CompressionCodec, Encoding, Type as Physical};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::errors::ParquetError;
use parquet::file::metadata::{
    ColumnChunkMetaData, FileMetaData, KeyValue, ParquetMetaData, ParquetMetaDataWriter, RowGroupMetaData,
};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::reader::SerializedPageReader;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::{SchemaDescPtr, SchemaDescriptor, TypePtr};
use zstd::bulk::Compressor;
use zstd::zstd_safe::{CParameter, ParamSwitch, Strategy};

use super::claims::{skip_levels, take_counted};
use super::file::unsupported;
use super::types::{StoredColumn, as_noted, map_leaves, rebuilt};
use crate::formats::batch::{Batch, Kind, Value};
use crate::formats::block::{Block, PageSize};
use crate::formats::characters::encode;
use crate::formats::column::Role;
use crate::formats::error::Error;
use crate::formats::layout::Layout;
use crate::formats::steps;
use crate::formats::style::Style;

/// A page ends with the rows that bring it to this many bytes. Larger ones would have fewer headers, but leave the
/// cache before they are compressed.
const PAGE_LEN: usize = 256 << 10;

/// A row group ends with the block that brings it to this many rows, or bytes. Larger groups would make the footer
/// smaller, but each open output holds one in memory, and readers share out their work by them.
const GROUP_ROWS: u64 = 1 << 17;
const GROUP_LEN: usize = 16 << 20;

const MAGIC: &[u8] = b"PAR1";

/// The crate refuses to write only what is past the format's limits.
impl From<ParquetError> for Error {
    fn from(error: ParquetError) -> Self {
        unsupported(format!("can't be written as Parquet: {error}"))
    }
}

/// One column of an output.
struct OutputColumn {
    field: FieldRef,
    stored: StoredColumn,
    holds_boards: bool,
}

/// An output's columns in their order, and the places of the kept ones among them.
fn columns_of(layout: &Layout) -> (Vec<OutputColumn>, Range<usize>) {
    let header = layout.header();
    let results = header.results.iter().zip(&header.result_names).map(|(&field, name)| {
        let kind = layout.fields[field].kind;
        let data_type = match kind {
            Kind::Number => DataType::Int64,
            Kind::Decimal(_) => DataType::Float64,
            _ => DataType::Utf8,
        };
        let field = Arc::new(Field::new(name, data_type, true));
        OutputColumn { field, stored: StoredColumn::default(), holds_boards: kind == Kind::Board }
    });
    let kept = layout.kept.iter().flat_map(|kept| &kept.columns).zip(&header.kept_names).map(|(column, name)| {
        let field = Arc::new(Field::clone(&column.field).with_name(name));
        let holds_boards = matches!(column.role, Role::Puzzle | Role::Solution) && field.data_type().is_string();
        OutputColumn { field, stored: column.stored.clone(), holds_boards }
    });
    let first = if header.has_results_first { header.results.len() } else { 0 };
    let mut columns: Vec<OutputColumn> = results.collect();
    columns.splice(first..first, kept);
    (columns, first..first + header.kept_names.len())
}

/// The Parquet schema of some columns. A leaf keeps what its input said of it, such as that it is a UUID.
fn descriptor(columns: &[OutputColumn]) -> Result<SchemaDescriptor, ParquetError> {
    let schema = Schema::new(columns.iter().map(|column| Arc::clone(&column.field)).collect::<Vec<_>>());
    let converted = ArrowSchemaConverter::new().schema_root("schema").convert(&schema)?;
    let mut olds = (0..converted.num_columns()).scan((usize::MAX, 0), |(root, index), leaf| {
        let own_root = converted.get_column_root_idx(leaf);
        (*index, *root) = (if own_root == *root { *index + 1 } else { 0 }, own_root);
        Some(columns[own_root].stored.leaves.get(*index))
    });
    let restored = map_leaves(&converted.root_schema_ptr(), &mut |leaf: &TypePtr| {
        let is_bytes = matches!(leaf.get_physical_type(), Physical::BYTE_ARRAY | Physical::FIXED_LEN_BYTE_ARRAY);
        match olds.next().flatten().filter(|old| is_bytes && old.type_precision() <= 0) {
            Some(old) if old.physical_type() == leaf.get_physical_type() => {
                let new = rebuilt(leaf, old.physical_type()).with_length(old.type_length());
                let new = new.with_logical_type(old.logical_type_ref().cloned());
                new.with_converted_type(old.converted_type()).build().map(Arc::new)
            }
            _ => Ok(Arc::clone(leaf)),
        }
    })?;
    Ok(SchemaDescriptor::new(restored))
}

/// One thread's encoder. The rows that it is given stay with it until a page is full, or the block is sealed.
pub(in crate::formats) struct PageEncoder {
    style: Style,
    /// For each result, its field in a batch and its next page.
    results: Vec<(usize, ResultPage)>,
    kept: KeptPages,
    compressor: PageCompressor,
}

impl PageEncoder {
    pub(in crate::formats) fn new(layout: &Layout) -> Result<Self, Error> {
        let (columns, kept) = columns_of(layout);
        let (all, descriptor) = (descriptor(&columns)?, descriptor(&columns[kept.clone()])?);
        let column_of = |leaf| &columns[all.get_column_root_idx(leaf)];
        let (kept_leaves, result_leaves): (Vec<usize>, Vec<usize>) =
            (0..all.num_columns()).partition(|&leaf| kept.contains(&all.get_column_root_idx(leaf)));
        let results = result_leaves.into_iter().map(|leaf| ResultPage { leaf, ..ResultPage::default() });
        let keys_of = |leaf| Some(categories(column_of(leaf).stored.categories.as_ref()?));
        let kept = KeptPages {
            schema: Arc::new(Schema::new(columns[kept].iter().map(|it| Arc::clone(&it.field)).collect::<Vec<_>>())),
            descriptor,
            leaves: kept_leaves.into_iter().map(|leaf| (leaf, keys_of(leaf))).collect(),
            writer: None,
        };
        let compressor =
            PageCompressor::new((0..all.num_columns()).map(|leaf| column_of(leaf).holds_boards).collect())?;
        let results = layout.header().results.into_iter().zip(results).collect();
        Ok(Self { style: Style { crlf: false, ..layout.style }, results, kept, compressor })
    }

    /// Adds a batch's results with the arrays of its kept columns, and moves the pages that are full to the block.
    pub(in crate::formats) fn encode(
        &mut self,
        batch: &Batch<'_>,
        kept: Vec<ArrayRef>,
        block: &mut Block,
    ) -> Result<(), Error> {
        if !kept.is_empty() && self.kept.push(kept)? >= PAGE_LEN {
            self.kept.finish(&mut self.compressor, block)?;
        }
        for (field, page) in &mut self.results {
            page.push_column(batch, *field, &self.style);
            if page.values.len() >= PAGE_LEN {
                page.finish(&mut self.compressor, block)?;
            }
        }
        Ok(())
    }

    /// Moves all that is left to the block.
    pub(in crate::formats) fn seal(&mut self, block: &mut Block) -> Result<(), Error> {
        self.kept.finish(&mut self.compressor, block)?;
        self.results.iter_mut().try_for_each(|(_, page)| page.finish(&mut self.compressor, block))
    }
}

/// The next page of a result, with its values in the encoding `PLAIN`.
#[derive(Default)]
struct ResultPage {
    leaf: usize,
    /// Whether each row has a value.
    levels: Vec<u8>,
    values: Vec<u8>,
    whole: Vec<u8>,
}

impl ResultPage {
    fn push_column(&mut self, batch: &Batch<'_>, field: usize, style: &Style) {
        self.levels.extend((0..batch.len()).map(|row| u8::from(batch.has_value(field, row))));
        let Some(cells) = batch.cells(field).filter(|_| batch.side == 9 && style.has_digits()) else {
            return (0..batch.len()).for_each(|row| self.push_value(batch.value(field, row), style));
        };
        let blank = style.blank_character();
        style.backend.vectorised(
            #[inline(always)]
            || {
                for (row, cells) in cells.chunks_exact(81).enumerate() {
                    if batch.has_value(field, row) {
                        self.values.extend_from_slice(&81_u32.to_le_bytes());
                        self.values.extend_from_slice(&encode(crate::Board::view(cells), blank));
                    }
                }
            },
        );
    }

    #[inline]
    fn push_value(&mut self, value: Value<'_>, style: &Style) {
        let (start, out) = (self.values.len(), &mut self.values);
        match value {
            Value::Missing => {}
            Value::Number(number) => out.extend_from_slice(&number.to_le_bytes()),
            Value::Decimal(number, decimals) => {
                // It is the number that a reader of our CSV would get.
                let rounded: f64 = format!("{number:.decimals$}").parse().expect("a float reads as one");
                out.extend_from_slice(&rounded.to_le_bytes());
            }
            _ => {
                out.extend_from_slice(&[0; 4]);
                match value {
                    Value::Steps(explanation) => steps::json(explanation, out),
                    _ => style.value(value, out),
                }
                let len = (out.len() - start - 4) as u32;
                out[start..start + 4].copy_from_slice(&len.to_le_bytes());
            }
        }
    }

    /// Adds the page to a block, unless it is empty, and starts it afresh.
    fn finish(&mut self, compressor: &mut PageCompressor, block: &mut Block) -> Result<(), Error> {
        if self.levels.is_empty() {
            return Ok(());
        }
        let mut runs = Vec::new();
        self.levels.chunk_by(u8::eq).for_each(|run| push_run(run.len(), &run[..1], &mut runs));
        self.whole.clear();
        for part in [&(runs.len() as u32).to_le_bytes(), &runs[..], &self.values] {
            self.whole.extend_from_slice(part);
        }
        compressor.add(self.leaf, (&self.whole, Encoding::PLAIN), self.levels.len() as u32, block)?;
        self.levels.clear();
        self.values.clear();
        Ok(())
    }
}

/// Adds a run of the encoding `RLE`: twice its length, with seven bits to a byte, and then its value.
fn push_run(len: usize, value: &[u8], out: &mut Vec<u8>) {
    let mut number = 2 * len;
    while number >= 128 {
        out.push(number as u8 | 128);
        number >>= 7;
    }
    out.push(number as u8);
    out.extend_from_slice(value);
}

/// The number of each category, by its text.
type Categories = HashMap<Vec<u8>, u32>;

fn categories(dictionary: &Page) -> Categories {
    let mut bytes = &dictionary.buffer()[..];
    (0..dictionary.num_values()).map_while(|key| Some((take_counted(&mut bytes)?.into(), key))).collect()
}

/// The next pages of the kept columns. Arrow writes them as a small file in memory, with no compression.
struct KeptPages {
    schema: SchemaRef,
    descriptor: SchemaDescriptor,
    /// For each of its leaves, which one it is in the output, and any categories.
    leaves: Vec<(usize, Option<Categories>)>,
    writer: Option<ArrowWriter<Vec<u8>>>,
}

impl KeptPages {
    /// Says how many bytes are waiting.
    fn push(&mut self, arrays: Vec<ArrayRef>) -> Result<usize, ParquetError> {
        let writer = match &mut self.writer {
            Some(writer) => writer,
            None => {
                let plain = WriterProperties::builder()
                    .set_dictionary_enabled(false)
                    .set_statistics_enabled(EnabledStatistics::None)
                    .set_offset_index_disabled(true);
                let options = ArrowWriterOptions::new().with_properties(plain.build()).with_skip_arrow_metadata(true);
                let options = options.with_parquet_schema(self.descriptor.clone());
                self.writer.insert(ArrowWriter::try_new_with_options(Vec::new(), Arc::clone(&self.schema), options)?)
            }
        };
        writer.write(&RecordBatch::try_new(Arc::clone(&self.schema), arrays)?)?;
        Ok(writer.bytes_written() + writer.in_progress_size())
    }

    fn finish(&mut self, compressor: &mut PageCompressor, block: &mut Block) -> Result<(), Error> {
        let Some(mut writer) = self.writer.take() else { return Ok(()) };
        let metadata = writer.finish()?;
        let file = Arc::new(Bytes::from(std::mem::take(writer.inner_mut())));
        for group in metadata.row_groups() {
            for (chunk, (leaf, categories)) in group.columns().iter().zip(&self.leaves) {
                for page in SerializedPageReader::new(Arc::clone(&file), chunk, group.num_rows() as usize, None)? {
                    let page = page?;
                    let keyed = categories.as_ref().and_then(|categories| with_keys(&page, chunk, categories));
                    let keyed = keyed.as_deref().map(|bytes| (bytes, Encoding::RLE_DICTIONARY));
                    compressor.add(
                        *leaf,
                        keyed.unwrap_or((page.buffer(), page.encoding())),
                        page.num_values(),
                        block,
                    )?;
                }
            }
        }
        Ok(())
    }
}

/// A page of strings with the number of its category in the place of each. `None` if one of them is no category.
fn with_keys(page: &Page, chunk: &ColumnChunkMetaData, categories: &Categories) -> Option<Vec<u8>> {
    // The categories have 1 MiB at most, so three bytes hold each number.
    const BYTES: usize = 3;
    let mut values = &page.buffer()[..];
    skip_levels(&mut values, page, chunk.column_descr())?;
    let mut keyed = [&page.buffer()[..page.buffer().len() - values.len()], &[8 * BYTES as u8]].concat();
    while let Some(text) = take_counted(&mut values) {
        push_run(1, &categories.get(text)?.to_le_bytes()[..BYTES], &mut keyed);
    }
    Some(keyed)
}

/// A worker's zstd contexts.
struct PageCompressor {
    for_boards: Compressor<'static>,
    for_others: Compressor<'static>,
    /// For each leaf, whether it holds boards as strings.
    holds_boards: Vec<bool>,
}

impl PageCompressor {
    fn new(holds_boards: Vec<bool>) -> Result<Self, Error> {
        let (mut for_boards, for_others) = (checked_zstd()?, checked_zstd()?);
        // A board hardly ever repeats another, so the search for repeats is skipped by the longest step that zstd
        // allows. The Huffman code alone makes boards smaller than the search does, and several times as fast.
        for_boards.set_parameter(CParameter::Strategy(Strategy::ZSTD_fast))?;
        for_boards.set_parameter(CParameter::TargetLength(1 << 17))?;
        for_boards.set_parameter(CParameter::LiteralCompressionMode(ParamSwitch::Enable))?;
        Ok(Self { for_boards, for_others, holds_boards })
    }

    /// Adds a page with these contents to a block.
    fn add(
        &mut self,
        leaf: usize,
        (plain, encoding): (&[u8], Encoding),
        entries: u32,
        block: &mut Block,
    ) -> Result<(), Error> {
        let compressor = if self.holds_boards[leaf] { &mut self.for_boards } else { &mut self.for_others };
        let page = Page::DataPage {
            buf: compressor.compress(plain)?.into(),
            num_values: entries,
            encoding,
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        let (len, plain_len) = write_page(CompressedPage::new(page, plain.len()), &mut block.bytes)?;
        block.pages.push(PageSize { leaf, len, plain_len, entries: entries as usize });
        Ok(())
    }
}

/// Without a checksum, a flipped bit would read as other digits.
fn checked_zstd() -> Result<Compressor<'static>, Error> {
    let mut compressor = Compressor::new(1)?;
    compressor.include_checksum(true)?;
    Ok(compressor)
}

/// Writes a page with its header. Gives their length as written, and as it would be without compression.
fn write_page(page: CompressedPage, out: &mut Vec<u8>) -> Result<(usize, usize), ParquetError> {
    let mut out = TrackedWrite::new(out);
    let mut writer = SerializedPageWriter::new(&mut out);
    let written = writer.write_page(page)?;
    writer.close()?;
    Ok((written.compressed_size, written.uncompressed_size))
}

/// Writes one file, from its first byte to its last, so it needn't seek.
pub(in crate::formats) struct Writer {
    descriptor: SchemaDescPtr,
    notes: Vec<KeyValue>,
    /// The row group that is being gathered: each leaf's pages, and how many rows they have.
    leaves: Vec<GatheredPages>,
    rows: u64,
    groups: Vec<RowGroupMetaData>,
    /// How many bytes have been written.
    offset: usize,
}

#[derive(Default)]
struct GatheredPages {
    /// The page of any categories, which every row group starts with, and its length without compression.
    dictionary: (Vec<u8>, usize),
    bytes: Vec<u8>,
    plain_len: usize,
    entries: usize,
}

impl Writer {
    pub(in crate::formats) fn new(layout: &Layout) -> Result<Self, Error> {
        let (columns, kept) = columns_of(layout);
        let descriptor = Arc::new(descriptor(&columns)?);
        let mut leaves = Vec::new();
        for column in (0..descriptor.num_columns()).map(|leaf| &columns[descriptor.get_column_root_idx(leaf)]) {
            let mut pages = GatheredPages::default();
            if let Some(plain) = &column.stored.categories {
                let (buf, num_values) = (checked_zstd()?.compress(plain.buffer())?.into(), plain.num_values());
                let page = Page::DictionaryPage { buf, num_values, encoding: Encoding::PLAIN, is_sorted: false };
                pages.dictionary.1 =
                    write_page(CompressedPage::new(page, plain.buffer().len()), &mut pages.dictionary.0)?.1;
            }
            leaves.push(pages);
        }
        let noted = |OutputColumn { field, stored, .. }: &OutputColumn| match &stored.noted {
            Some(noted) => Arc::new(Field::clone(noted).with_name(field.name())),
            None => as_noted(field),
        };
        let is_noted = |column: &OutputColumn| column.stored.noted.is_some();
        let noted = columns.iter().any(is_noted).then(|| columns.iter().map(noted).collect());
        let notes = layout.kept.as_ref().map(|it| it.notes.clone().written(noted, kept.len() < columns.len()));
        Ok(Self { descriptor, notes: notes.unwrap_or_default(), leaves, rows: 0, groups: Vec::new(), offset: 0 })
    }

    pub(in crate::formats) fn write(&mut self, block: &Block, out: &mut dyn Write) -> Result<(), Error> {
        let mut bytes = &block.bytes[..];
        for size in &block.pages {
            let leaf = &mut self.leaves[size.leaf];
            leaf.bytes.extend_from_slice(bytes.split_off(..size.len).expect("the block has its pages"));
            leaf.plain_len += size.plain_len;
            leaf.entries += size.entries;
        }
        self.rows += block.rows;
        if self.rows >= GROUP_ROWS || self.leaves.iter().map(|leaf| leaf.bytes.len()).sum::<usize>() >= GROUP_LEN {
            self.write_group(out)?;
        }
        Ok(())
    }

    /// Writes the rows that have been gathered, after the file's first bytes if it lacks them.
    fn write_group(&mut self, out: &mut dyn Write) -> Result<(), Error> {
        if self.offset == 0 {
            out.write_all(MAGIC)?;
            self.offset = MAGIC.len();
        }
        if self.rows == 0 {
            return Ok(());
        }
        let mut group = RowGroupMetaData::builder(Arc::clone(&self.descriptor))
            .set_num_rows(std::mem::take(&mut self.rows) as i64)
            .set_file_offset(self.offset as i64)
            .set_total_byte_size(self.leaves.iter().map(|leaf| leaf.plain_len as i64).sum());
        for (pages, column) in self.leaves.iter_mut().zip(self.descriptor.columns()) {
            let (dictionary, dictionary_len) = &pages.dictionary;
            let keys = (!dictionary.is_empty()).then_some(Encoding::RLE_DICTIONARY);
            let chunk = ColumnChunkMetaData::builder(Arc::clone(column))
                .set_compression_codec(CompressionCodec::ZSTD)
                .set_encodings([Encoding::PLAIN, Encoding::RLE].into_iter().chain(keys).collect())
                .set_dictionary_page_offset(keys.map(|_| self.offset as i64))
                .set_data_page_offset((self.offset + dictionary.len()) as i64)
                .set_total_compressed_size((dictionary.len() + pages.bytes.len()) as i64)
                .set_total_uncompressed_size((dictionary_len + std::mem::take(&mut pages.plain_len)) as i64)
                .set_num_values(std::mem::take(&mut pages.entries) as i64);
            group = group.add_column_metadata(chunk.build()?);
            out.write_all(dictionary)?;
            out.write_all(&pages.bytes)?;
            self.offset += dictionary.len() + pages.bytes.len();
            pages.bytes.clear();
        }
        self.groups.push(group.build()?);
        Ok(())
    }

    /// Writes the last row group and the footer.
    pub(in crate::formats) fn finish(mut self, out: &mut dyn Write) -> Result<(), Error> {
        self.write_group(out)?;
        let rows = self.groups.iter().map(RowGroupMetaData::num_rows).sum();
        let writer = concat!(env!("CARGO_PKG_NAME"), " version ", env!("CARGO_PKG_VERSION")).to_owned();
        let notes = Some(self.notes).filter(|notes| !notes.is_empty());
        let file = FileMetaData::new(1, rows, Some(writer), notes, self.descriptor, None);
        let mut footer = Vec::new();
        ParquetMetaDataWriter::new(&mut footer, &ParquetMetaData::new(file, self.groups)).finish()?;
        Ok(out.write_all(&footer)?)
    }
}
