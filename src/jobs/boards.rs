//! `generate boards`: a range of a family's finished boards.

use super::frame::{IndexJob, Results};
use crate::formats::{Error, Field, Kind, Layout, Lineage, Present, RelabelledText, Status, Values};
use crate::generate::shift;
use crate::{Board, BoardFamily};
use std::ops::{Range, RangeInclusive};

const FIELDS: [Field; 1] = [Field::answer("board", Kind::Board)];

/// The text of a chunk. More means fewer writes, but pushes the generator's tables out of the L2 cache.
const CHUNK_BYTES: usize = 256 << 10;

/// Shift boards need no tables, and nearly all their time goes to the writes.
const SHIFT_CHUNK_BYTES: usize = 1 << 20;

/// Boards made at a time: few enough to be still in the L1 cache when they are encoded.
const BATCH: usize = 128;

/// Makes each board.
pub(crate) struct GenerateBoards {
    family: BoardFamily,
    /// The bytes of output for each.
    stride: usize,
}

impl GenerateBoards {
    pub(crate) fn new(family: BoardFamily, layout: &Layout) -> Result<Self, Error> {
        Ok(Self { family, stride: template(layout, &[Board::EMPTY])?.map_or(81, |template| template.stride()) })
    }
}

fn template(layout: &Layout, boards: &[Board]) -> Result<Option<RelabelledText>, Error> {
    RelabelledText::new(&Layout { fields: FIELDS.into(), ..layout.clone() }, boards)
}

impl IndexJob for GenerateBoards {
    type Scratch = ();

    fn fields(&self) -> Vec<Field> {
        FIELDS.into()
    }

    fn chunk_records(&self) -> RangeInclusive<u64> {
        BATCH as u64..=(CHUNK_BYTES / self.stride) as u64
    }

    fn work(&self, (): &mut (), indices: Range<u128>, out: &mut Results<'_>) -> Result<(), Error> {
        let mut boards = [Board::EMPTY; BATCH];
        for start in indices.clone().step_by(BATCH) {
            let boards = &mut boards[..(indices.end - start).min(BATCH as u128) as usize];
            self.family.fill(start, boards);
            out.write(
                &[(Values::boards(boards), Present::Always)],
                &[Status::Ok; BATCH][..boards.len()],
                Lineage::From(0),
            )?;
        }
        Ok(())
    }
}

/// Each run of shift boards that share a first row is the same run relabelled, and so is its text.
pub(crate) struct RelabelShiftBoards {
    first: u8,
    /// Of the run whose first row is 123456789.
    template: RelabelledText,
}

impl RelabelShiftBoards {
    /// `None` unless the layout is text.
    pub(crate) fn new(first: u8, layout: &Layout) -> Result<Option<Self>, Error> {
        let mut run = [Board::EMPTY; shift::ROW_ORDERS as usize];
        shift::fill(1, 0, &mut run);
        Ok(template(layout, &run)?.map(|template| Self { first, template }))
    }
}

impl IndexJob for RelabelShiftBoards {
    type Scratch = ();

    fn fields(&self) -> Vec<Field> {
        FIELDS.into()
    }

    fn chunk_records(&self) -> RangeInclusive<u64> {
        BATCH as u64..=(SHIFT_CHUNK_BYTES / self.template.stride()) as u64
    }

    fn work(&self, (): &mut (), indices: Range<u128>, out: &mut Results<'_>) -> Result<(), Error> {
        let (mut index, end) = (indices.start as u32, indices.end as u32);
        while index < end {
            let (run, order) = (index / shift::ROW_ORDERS, index % shift::ROW_ORDERS);
            let count = (shift::ROW_ORDERS - order).min(end - index);
            self.template.encode(
                order as usize..(order + count) as usize,
                &shift::first_row(self.first, run),
                out.block(),
            );
            index += count;
        }
        Ok(())
    }
}
