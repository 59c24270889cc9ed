//! From batches to blocks, on a worker. This is where a format that is written is registered.

use super::bare::Bare;
use super::batch::{Batch, Lineage, Value};
use super::block::Block;
use super::compress::Packer;
use super::error::Error;
use super::format::Format;
use super::input::Chunk;
use super::layout::{Keeping, Layout};
use super::parquet::{self, KeptInput, Schema};
use super::pick::{picks, rewrite_of};
use super::records::Records;
use super::rows;
use super::status::Status;
use super::text::{Keep, Kept};
use super::{csv, jsonl, kept_rows, npy};
use std::mem;
use std::sync::Arc;

/// The chunk that rows are from, and the records that were parsed from it.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub(crate) chunk: &'a Chunk,
    pub(crate) records: &'a Records,
}

impl<'a> Origin<'a> {
    fn for_parquet(self) -> KeptInput<'a> {
        match self.chunk {
            Chunk::Text(chunk) if chunk.form().is_lines() => KeptInput::Lines(chunk, self.records),
            Chunk::Rows(rows::RowChunk { rows: rows::Rows::Table(chunk), .. }) => KeptInput::Table(chunk),
            _ => KeptInput::Boards(self.records),
        }
    }
}

/// One thread's encoder.
pub(crate) struct Encoder {
    layout: Layout,
    shown: Vec<usize>,
    shown_names: Vec<&'static str>,
    packer: Option<Packer>,
    /// What a block is compressed into.
    spare: Vec<u8>,
    parquet: Option<parquet::Encoder>,
}

impl Encoder {
    /// `schema` is the one that the [output](super::Output::schema) has, if any.
    pub(crate) fn new(layout: &Layout, schema: Option<Arc<Schema>>) -> Result<Self, Error> {
        let packer = layout.compression.map(Packer::new).transpose()?;
        let (shown, shown_names) = (layout.shown(), layout.shown_names());
        let parquet = schema.map(|schema| parquet::Encoder::new(schema, layout.style)).transpose()?;
        Ok(Self { layout: layout.clone(), shown, shown_names, packer, spare: Vec::new(), parquet })
    }

    /// Starts on the rows of one chunk. A layout that keeps anything needs their `origin`.
    pub(crate) fn start<'a>(&'a mut self, origin: Option<Origin<'a>>) -> Result<Encoding<'a>, Error> {
        let Self { layout, shown, shown_names, packer, spare, parquet } = self;
        let keep = match layout.keeping {
            Keeping::Nothing => None,
            Keeping::Appending => Some(Keep::Appending(shown_names)),
            Keeping::Records => Some(Keep::Records),
        };
        let rows = match (layout.format(), keep.zip(origin)) {
            (Format::Npy, _) => Rows::Npy(npy::Contents::of(layout)?),
            (Format::Parquet, kept) => {
                let encoder = parquet.as_mut().expect("a Parquet output has a schema");
                Rows::Parquet(encoder, kept.map(|(_, origin)| origin.for_parquet()))
            }
            (_, Some((_, Origin { chunk: Chunk::Rows(chunk), records }))) => Rows::KeptTable(&chunk.rows, records),
            (_, Some((keep, Origin { chunk: Chunk::Text(chunk), records }))) => {
                Rows::Kept(chunk.kept(records, &layout.style, keep), records)
            }
            (Format::Csv, None) => Rows::Csv,
            (Format::Jsonl, None) => Rows::Jsonl,
            (Format::Line | Format::Grid | Format::Pretty, None) => Rows::Bare(Bare::new(layout, shown)),
        };
        Ok(Encoding { layout, shown, rows, packer: packer.as_mut(), spare })
    }
}

/// Encodes the rows of one chunk, in order. End it with [`Encoding::finish`], even if there was no row.
pub(crate) struct Encoding<'a> {
    layout: &'a Layout,
    shown: &'a [usize],
    rows: Rows<'a>,
    packer: Option<&'a mut Packer>,
    spare: &'a mut Vec<u8>,
}

enum Rows<'a> {
    Bare(Bare<'a>),
    Csv,
    Jsonl,
    /// The lines of a text input.
    Kept(Kept<'a>, &'a Records),
    /// The rows of Parquet or of an array, as text.
    KeptTable(&'a rows::Rows, &'a Records),
    Npy(npy::Contents),
    Parquet(&'a mut parquet::Encoder, Option<KeptInput<'a>>),
}

impl<'a> Encoding<'a> {
    pub(crate) fn layout(&self) -> &'a Layout {
        self.layout
    }

    /// The most rows to encode before looking at the size of the block.
    pub(crate) fn rows_at_once(&self) -> usize {
        // A kept line may be as long as a whole block, and be written many times.
        match self.rows {
            Rows::Kept(..) | Rows::KeptTable(..) | Rows::Parquet(_, Some(_)) => 32,
            _ => 4096,
        }
    }

    /// Adds the batch's rows to `block`.
    pub(crate) fn encode(&mut self, batch: &Batch<'_>, lineage: Lineage<'_>, block: &mut Block) -> Result<(), Error> {
        let (style, out) = (&self.layout.style, &mut block.bytes);
        match &mut self.rows {
            Rows::Bare(bare) => bare.encode(batch, lineage, block),
            Rows::Csv => csv::encode(style, batch, out),
            Rows::Jsonl => jsonl::encode(style, batch, out),
            Rows::Kept(kept, _) if self.layout.keeping == Keeping::Records => copy_lines(kept, batch, lineage, out),
            Rows::Kept(kept, records) => append_to_lines(kept, records, self.shown, batch, lineage, out),
            Rows::KeptTable(rows, records) => {
                kept_rows::encode((rows, records), (self.layout, self.shown), (batch, lineage), out);
            }
            Rows::Npy(contents) => contents.encode(batch, out),
            Rows::Parquet(encoder, kept) => {
                kept.map_or(Ok(()), |input| encoder.keep(input, &picks(batch, lineage, self.layout.keeping)))?;
                encoder.encode(batch, out, &mut block.pages)?;
            }
        }
        block.rows += batch.len() as u64;
        Ok(())
    }

    /// Readies a block for the output. Nothing more may be added to it.
    pub(crate) fn seal(&mut self, block: &mut Block) -> Result<(), Error> {
        if let Rows::Parquet(encoder, _) = &mut self.rows {
            encoder.seal(&mut block.bytes, &mut block.pages)?;
        } else if let Some(packer) = self.packer.as_mut().filter(|_| !block.bytes.is_empty()) {
            self.spare.clear();
            packer.pack(&block.bytes, self.spare)?;
            mem::swap(&mut block.bytes, self.spare);
        }
        Ok(())
    }

    /// Adds what is kept after the last row, and seals the chunk's last block.
    pub(crate) fn finish(mut self, block: &mut Block) -> Result<(), Error> {
        match mem::replace(&mut self.rows, Rows::Csv) {
            Rows::Kept(kept, _) => kept.finish(&mut block.bytes),
            rows => self.rows = rows,
        }
        self.seal(block)
    }
}

fn append_to_lines(
    kept: &mut Kept<'_>,
    records: &Records,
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
        kept.append(
            record,
            &records.puzzles.boards()[record],
            &values,
            if has_status { Status::Ok } else { status },
            out,
        );
    }
}

fn copy_lines(kept: &mut Kept<'_>, batch: &Batch<'_>, lineage: Lineage<'_>, out: &mut Vec<u8>) {
    for row in 0..batch.len() {
        let (record, new) = (lineage.record(row), rewrite_of(batch, lineage, row));
        if new.transform.is_some() { kept.rewrite(record, new, out) } else { kept.copy(record, new.puzzle, out) }
    }
}
