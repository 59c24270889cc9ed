//! `generate boards`: a range of a family's finished boards.

use super::IndexJob;
use crate::pipeline::{Error, Output};
use crate::records::{Value, Writer};
use crate::{Board, BoardFamily};
use std::ops::Range;

const FIELDS: &[&str] = &["board"];

/// The text of a chunk. More means fewer writes, until it no longer waits for its write in the L2 cache.
const CHUNK_BYTES: usize = 256 << 10;

/// Boards made at a time: few enough to be still in the L1 cache when they are formatted, and two whole runs of the
/// shift family's row orders.
const BATCH: usize = 144;

pub(crate) struct GenerateBoards {
    pub(crate) family: BoardFamily,
    pub(crate) writer: Writer,
}

impl GenerateBoards {
    fn write(&self, boards: &[Board], out: &mut Vec<u8>) {
        if self.writer.format().has_fields() {
            boards.iter().for_each(|board| self.writer.row(FIELDS, &[Value::Board(board)], out));
        } else {
            self.writer.boards(boards, out);
        }
    }
}

impl IndexJob for GenerateBoards {
    type Scratch = Vec<Board>;

    fn scratch(&self) -> Vec<Board> {
        vec![Board::EMPTY; BATCH]
    }

    fn chunk_records(&self) -> u64 {
        let mut text = Vec::new();
        self.write(&[Board::EMPTY], &mut text);
        (CHUNK_BYTES / text.len() / BATCH * BATCH) as u64
    }

    fn header(&self, out: &mut Vec<u8>) {
        self.writer.header(FIELDS, out);
    }

    fn work(&self, boards: &mut Vec<Board>, indices: Range<u128>, out: &mut Output<'_>) -> Result<(), Error> {
        for start in indices.clone().step_by(BATCH) {
            let boards = &mut boards[..(indices.end - start).min(BATCH as u128) as usize];
            self.family.fill(start, boards);
            out.separate(self.writer.separator());
            self.write(boards, &mut out.bytes);
        }
        Ok(())
    }
}
