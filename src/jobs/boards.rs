//! `generate boards`: a range of a family's finished boards.

use super::IndexJob;
use crate::formats::text::{Style, Value};
use crate::generate::shift;
use crate::pipeline::{Error, Output};
use crate::{Backend, Board, BoardFamily};
use std::ops::Range;

const FIELDS: &[&str] = &["board"];

/// The text of a chunk. More means fewer writes, but pushes the generator's tables out of the L2 cache.
const CHUNK_BYTES: usize = 256 << 10;

/// Shift boards need no tables, and nearly all their time goes to the writes.
const SHIFT_CHUNK_BYTES: usize = 1 << 20;

/// Boards made at a time: few enough to be still in the L1 cache when they are formatted.
const BATCH: usize = 128;

/// Appends `boards`, with the separator between them.
fn write(writer: &Style, boards: &[Board], out: &mut Vec<u8>) {
    if writer.format().has_fields() {
        boards.iter().for_each(|board| writer.row(FIELDS, &[Value::Board(board)], out));
    } else {
        writer.boards(boards, out);
    }
}

/// The bytes of one board and a separator. In every format, all boards take the same.
fn stride(writer: &Style) -> usize {
    let mut text = Vec::new();
    write(writer, &[Board::EMPTY], &mut text);
    text.len() + writer.separator().len()
}

/// Makes each board, and formats it.
pub(crate) struct GenerateBoards {
    pub(crate) family: BoardFamily,
    pub(crate) writer: Style,
}

impl IndexJob for GenerateBoards {
    type Scratch = Vec<Board>;

    fn scratch(&self) -> Vec<Board> {
        vec![Board::EMPTY; BATCH]
    }

    fn chunk_records(&self) -> u64 {
        (CHUNK_BYTES / stride(&self.writer)) as u64
    }

    fn header(&self, out: &mut Vec<u8>) {
        self.writer.header(FIELDS, out);
    }

    fn work(&self, boards: &mut Vec<Board>, indices: Range<u128>, out: &mut Output<'_>) -> Result<(), Error> {
        for start in indices.clone().step_by(BATCH) {
            let boards = &mut boards[..(indices.end - start).min(BATCH as u128) as usize];
            self.family.fill(start, boards);
            out.separate(self.writer.separator());
            write(&self.writer, boards, &mut out.bytes);
        }
        Ok(())
    }
}

/// Each run of shift boards that share a first row is the same run relabelled, so one is formatted and then copied.
pub(crate) struct GenerateShiftBoards {
    first: u8,
    writer: Style,
    backend: Backend,
    /// The text of the run whose first row is 123456789. No format has digits of its own.
    template: Vec<u8>,
    stride: usize,
}

impl GenerateShiftBoards {
    pub(crate) fn new(first: u8, writer: Style, backend: Backend) -> Self {
        let (mut run, mut template) = ([Board::EMPTY; shift::ROW_ORDERS as usize], Vec::new());
        shift::fill(1, 0, &mut run);
        write(&writer, &run, &mut template);
        Self { first, writer, backend, template, stride: stride(&writer) }
    }
}

impl IndexJob for GenerateShiftBoards {
    type Scratch = ();

    fn scratch(&self) {}

    fn chunk_records(&self) -> u64 {
        (SHIFT_CHUNK_BYTES / self.stride) as u64
    }

    fn header(&self, out: &mut Vec<u8>) {
        self.writer.header(FIELDS, out);
    }

    fn work(&self, (): &mut (), indices: Range<u128>, out: &mut Output<'_>) -> Result<(), Error> {
        let (mut index, end, separator) = (indices.start as u32, indices.end as u32, self.writer.separator());
        while index < end {
            let (run, order) = (index / shift::ROW_ORDERS, index % shift::ROW_ORDERS);
            let count = (shift::ROW_ORDERS - order).min(end - index);
            let text = &self.template[order as usize * self.stride..][..count as usize * self.stride - separator.len()];
            out.separate(separator);
            self.backend.relabel(text, &shift::first_row(self.first, run), &mut out.bytes);
            index += count;
        }
        Ok(())
    }
}
