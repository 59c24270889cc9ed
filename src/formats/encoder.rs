//! From batches to blocks, on a worker. This is where a format that is written is registered.

use super::bare::Bare;
use super::batch::{Batch, Lineage, Value, Values};
use super::block::Block;
use super::compress::Packer;
use super::error::{Error, ErrorKind};
use super::format::Format;
use super::input::Chunk;
use super::layout::{Keeping, Layout};
use super::records::Records;
use super::status::Status;
use super::text::{Keep, Kept, Rewrite};
use super::{csv, jsonl};
use std::mem;

/// The chunk that rows are from, and the records that were parsed from it.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub(crate) chunk: &'a Chunk,
    pub(crate) records: &'a Records,
}

/// One thread's encoder.
pub(crate) struct Encoder {
    layout: Layout,
    shown: Vec<usize>,
    shown_names: Vec<&'static str>,
    packer: Option<Packer>,
    /// What a block is compressed into.
    spare: Vec<u8>,
}

impl Encoder {
    pub(crate) fn new(layout: &Layout) -> Result<Self, Error> {
        let packer = layout.compression.map(Packer::new).transpose()?;
        let (shown, shown_names) = (layout.shown(), layout.shown_names());
        Ok(Self { layout: layout.clone(), shown, shown_names, packer, spare: Vec::new() })
    }

    /// Starts on the rows of one chunk. A layout that keeps anything needs their `origin`.
    pub(crate) fn start<'a>(&'a mut self, origin: Option<Origin<'a>>) -> Result<Encoding<'a>, Error> {
        let Self { layout, shown, shown_names, packer, spare } = self;
        let keep = match layout.keeping {
            Keeping::Nothing => None,
            Keeping::Appending => Some(Keep::Appending(shown_names)),
            Keeping::Records => Some(Keep::Records),
        };
        let rows = match (layout.format(), keep.zip(origin)) {
            (format @ (Format::Parquet | Format::Npy), _) => {
                return Err(Error::new(ErrorKind::Unsupported, format_args!("{format} can't be written yet")));
            }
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
}

impl Encoding<'_> {
    /// The most rows to encode before looking at the size of the block.
    pub(crate) fn rows_at_once(&self) -> usize {
        // A kept line may be as long as a whole block, and be written many times.
        if matches!(self.rows, Rows::Kept(..)) { 32 } else { 4096 }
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
        }
        block.rows += batch.len() as u64;
        Ok(())
    }

    /// Readies a block for the output. Nothing more may be added to it.
    pub(crate) fn seal(&mut self, block: &mut Block) -> Result<(), Error> {
        if let Some(packer) = self.packer.as_mut().filter(|_| !block.bytes.is_empty()) {
            self.spare.clear();
            packer.pack(&block.bytes, self.spare)?;
            mem::swap(&mut block.bytes, self.spare);
        }
        Ok(())
    }

    /// Adds what is kept after the last row, and seals the chunk's last block.
    pub(crate) fn finish(mut self, block: &mut Block) -> Result<(), Error> {
        if let Rows::Kept(kept, _) = mem::replace(&mut self.rows, Rows::Csv) {
            kept.finish(&mut block.bytes);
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
    // Where the status has a field of its own, its word need not take the place of a value.
    let has_status = added.iter().any(|&field| matches!(batch.columns[field].0, Values::Statuses));
    let mut values = vec![Value::Missing; added.len()];
    for (row, &status) in batch.statuses.iter().enumerate() {
        values.iter_mut().zip(added).for_each(|(value, &field)| *value = batch.value(field, row));
        let record = lineage.record(row);
        kept.append(record, &records.puzzles[record], &values, if has_status { Status::Ok } else { status }, out);
    }
}

fn copy_lines(kept: &mut Kept<'_>, batch: &Batch<'_>, lineage: Lineage<'_>, out: &mut Vec<u8>) {
    for row in 0..batch.len() {
        let (record, new) = (lineage.record(row), rewrite_of(batch, lineage, row));
        if new.transform.is_some() { kept.rewrite(record, new, out) } else { kept.copy(record, new.puzzle, out) }
    }
}

/// The boards of a row under [`Keeping::Records`].
pub(super) fn rewrite_of<'a>(batch: &Batch<'a>, lineage: Lineage<'a>, row: usize) -> Rewrite<'a> {
    let board = |field| if let Value::Board(board) = batch.value(field, row) { Some(board) } else { None };
    Rewrite {
        puzzle: board(0).expect("a kept record has its puzzle"),
        solution: board(1),
        transform: lineage.transform(row),
    }
}
