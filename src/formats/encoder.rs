//! From batches to blocks, on a worker. This is where a format that is written is registered.

use super::bare::Bare;
use super::batch::{Batch, Lineage, Status, Value, Values};
use super::block::Block;
use super::compress::Packer;
use super::error::Error;
use super::fields::{Pick, rewrite_of};
use super::format::Format;
use super::input::Origin;
use super::kept::{self, KeptValues};
use super::layout::{ColumnNames, Keeping, Layout};
use super::parquet::PageEncoder;
use super::pdf::Entry;
use super::text::{Keep, OwnLines};
use super::{named, npy};
use std::mem;

/// The most rows that are encoded at once, and about how many bytes of kept records.
const ROWS_AT_ONCE: usize = 4096;
const KEPT_AT_ONCE: usize = 128 << 10;

/// One thread's encoder.
pub(crate) struct Encoder {
    layout: Layout,
    header: ColumnNames,
    shown_names: Vec<&'static str>,
    packer: Option<Packer>,
    /// What a block is compressed into.
    spare: Vec<u8>,
    kept_values: KeptValues,
    pages: Option<PageEncoder>,
}

impl Encoder {
    pub(crate) fn new(layout: &Layout) -> Result<Self, Error> {
        Ok(Self {
            layout: layout.clone(),
            header: layout.header(),
            shown_names: layout.shown_names(),
            packer: layout.compression.map(Packer::new).transpose()?,
            spare: Vec::new(),
            kept_values: KeptValues::default(),
            pages: (layout.format() == Format::Parquet).then(|| PageEncoder::new(layout)).transpose()?,
        })
    }

    /// Starts on the rows of one chunk. A layout that keeps anything needs their `origin`.
    pub(crate) fn start<'a>(&'a mut self, origin: Option<Origin<'a>>) -> Result<Encoding<'a>, Error> {
        let Self { layout, header, shown_names, packer, spare, kept_values, pages } = self;
        let is_book = layout.format() == Format::Pdf;
        let origin = origin.filter(|_| layout.keeping != Keeping::Nothing || layout.kept.is_some() || is_book);
        let writer = match (layout.format(), origin) {
            (Format::Npy, _) => RowWriter::Npy(npy::Contents::of(layout)?),
            (Format::Pdf, _) => RowWriter::Pdf,
            (Format::Parquet, _) => RowWriter::Parquet(pages.as_mut().expect("it was made for this format")),
            (_, Some(_)) if layout.kept.is_some() => RowWriter::KeptColumns,
            (_, Some(Origin { chunk, records })) => {
                let keep = if layout.keeping == Keeping::Records {
                    layout.keep_records()
                } else {
                    Keep::Appending(shown_names)
                };
                let chunk = chunk.as_text().expect("only a text has lines to keep");
                RowWriter::KeptLines(chunk.kept(records, &layout.style, keep))
            }
            (Format::Csv | Format::Tsv, None) => RowWriter::Csv,
            (Format::Jsonl | Format::Json, None) => RowWriter::Jsonl,
            (Format::Line | Format::Grid | Format::Pretty, None) => RowWriter::Bare(Bare::new(layout, &header.results)),
        };
        // A kept record may be as long as a whole block, and be written many times.
        let longest = origin.map_or(0, |Origin { chunk, records }| {
            (0..records.len())
                .map(|record| records.text_len(record))
                .fold(chunk.len() / records.len().max(1), usize::max)
        });
        let rows_at_once = (KEPT_AT_ONCE / longest.max(1)).clamp(1, ROWS_AT_ONCE);
        Ok(Encoding { layout, header, origin, writer, rows_at_once, kept_values, packer: packer.as_mut(), spare })
    }
}

/// Encodes the rows of one chunk, in order. End it with [`Encoding::finish`], even if there was no row.
pub(crate) struct Encoding<'a> {
    layout: &'a Layout,
    header: &'a ColumnNames,
    /// Where anything is kept of the records.
    origin: Option<Origin<'a>>,
    writer: RowWriter<'a>,
    rows_at_once: usize,
    kept_values: &'a mut KeptValues,
    packer: Option<&'a mut Packer>,
    spare: &'a mut Vec<u8>,
}

enum RowWriter<'a> {
    Bare(Bare<'a>),
    Csv,
    Jsonl,
    /// The lines of a text input, in their own form.
    KeptLines(OwnLines<'a>),
    /// The fields of any input, as CSV or JSON.
    KeptColumns,
    Npy(npy::Contents),
    Parquet(&'a mut PageEncoder),
    /// Its rows still need [`Block::solve_last`].
    Pdf,
}

impl<'a> Encoding<'a> {
    pub(crate) fn layout(&self) -> &'a Layout {
        self.layout
    }

    /// The most rows to encode before looking at the size of the block.
    pub(crate) fn rows_at_once(&self) -> usize {
        self.rows_at_once
    }

    /// Adds the batch's rows to `block`.
    pub(crate) fn encode(&mut self, batch: &Batch<'_>, lineage: Lineage<'_>, block: &mut Block) -> Result<(), Error> {
        let (style, out) = (&self.layout.style, &mut block.bytes);
        match &mut self.writer {
            RowWriter::Bare(bare) => bare.encode(batch, lineage, block),
            RowWriter::Csv => named::csv_rows(style, batch, out),
            RowWriter::Jsonl => named::json_rows(style, batch, out),
            RowWriter::KeptLines(kept) if self.layout.keeping == Keeping::Records => {
                copy_lines(kept, batch, lineage, out)
            }
            RowWriter::KeptLines(kept) => append_to_lines(kept, &self.header.results, batch, lineage, out),
            RowWriter::Pdf => Entry::add_rows(&mut block.entries, self.layout, (batch, lineage), self.origin)?,
            RowWriter::Npy(contents) => contents.encode(batch, out),
            RowWriter::Parquet(pages) if self.layout.kept.is_none() => pages.encode(batch, Vec::new(), block)?,
            RowWriter::Parquet(_) | RowWriter::KeptColumns => self.encode_with_kept_columns(batch, lineage, block)?,
        }
        block.rows += batch.len() as u64;
        Ok(())
    }

    fn encode_with_kept_columns(
        &mut self,
        batch: &Batch<'_>,
        lineage: Lineage<'_>,
        block: &mut Block,
    ) -> Result<(), Error> {
        let (layout, values) = (self.layout, &mut *self.kept_values);
        let (kept, origin) = layout.kept.as_deref().zip(self.origin).expect("kept columns are those of records");
        let picks = Pick::all(batch, lineage, layout.keeping == Keeping::Records);
        let (statuses, mut columns) = (kept.statuses((origin, &picks), batch.statuses)?, batch.columns.to_vec());
        for (words, (values, _)) in
            statuses.iter().zip(columns.iter_mut().filter(|it| matches!(it.0, Values::Statuses)))
        {
            *values = Values::Words(words);
        }
        let batch = &Batch { columns: &columns, ..*batch };
        if let RowWriter::Parquet(pages) = &mut self.writer {
            return pages.encode(batch, kept::arrays(kept, (origin, &picks), &layout.style, values)?, block);
        }
        values.collect(kept, origin, &picks, &layout.style)?;
        values.write((layout, self.header), (origin, &picks), batch, &mut block.bytes)
    }

    /// Readies a block for the output. Nothing more may be added to it.
    pub(crate) fn seal(&mut self, block: &mut Block) -> Result<(), Error> {
        if let RowWriter::Parquet(pages) = &mut self.writer {
            return pages.seal(block);
        }
        if self.layout.format() == Format::Json {
            mem::swap(&mut block.bytes, self.spare);
            block.bytes.clear();
            named::as_items(&self.layout.style, self.spare, block);
        }
        if let Some(packer) = self.packer.as_mut().filter(|_| !block.bytes.is_empty()) {
            self.spare.clear();
            packer.pack(&block.bytes, self.spare)?;
            mem::swap(&mut block.bytes, self.spare);
        }
        Ok(())
    }

    /// Adds what is kept after the last row, and seals the chunk's last block.
    pub(crate) fn finish(mut self, block: &mut Block) -> Result<(), Error> {
        match mem::replace(&mut self.writer, RowWriter::Csv) {
            RowWriter::KeptLines(kept) => kept.finish(&mut block.bytes),
            writer => self.writer = writer,
        }
        self.seal(block)
    }
}

fn append_to_lines(
    kept: &mut OwnLines<'_>,
    added: &[usize],
    batch: &Batch<'_>,
    lineage: Lineage<'_>,
    out: &mut Vec<u8>,
) {
    let has_status = batch.has_status_among(added);
    let mut values = vec![Value::Missing; added.len()];
    for (row, &status) in batch.statuses.iter().enumerate() {
        values.iter_mut().zip(added).for_each(|(value, &field)| *value = batch.value(field, row));
        let record = lineage.record(row);
        kept.append(record, &values, if has_status { Status::Ok } else { status }, out);
    }
}

fn copy_lines(kept: &mut OwnLines<'_>, batch: &Batch<'_>, lineage: Lineage<'_>, out: &mut Vec<u8>) {
    for row in 0..batch.len() {
        let (record, new) = (lineage.record(row), rewrite_of(batch, lineage, row));
        kept.copy(record, new, out);
    }
}
