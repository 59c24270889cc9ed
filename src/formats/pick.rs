//! Which of the input's records a kept row is, and what becomes of its boards.

use super::batch::{Batch, Lineage, Value};
use super::layout::Keeping;
use super::records::Records;
use super::text::Rewrite;

/// One row of an output that keeps the input's fields.
#[derive(Clone, Copy)]
pub(super) struct Pick<'a> {
    /// Counted from the start of its chunk.
    pub(super) record: usize,
    /// The boards that it is written with. `None` where results are appended, which leaves the record as it is.
    pub(super) new: Option<Rewrite<'a>>,
}

/// One for each row of the batch.
pub(super) fn picks<'a>(batch: &Batch<'a>, lineage: Lineage<'a>, keeping: Keeping) -> Vec<Pick<'a>> {
    let new = |row| (keeping == Keeping::Records).then(|| rewrite_of(batch, lineage, row));
    (0..batch.len()).map(|row| Pick { record: lineage.record(row), new: new(row) }).collect()
}

/// The boards of a row under [`Keeping::Records`].
pub(super) fn rewrite_of<'a>(batch: &Batch<'a>, lineage: Lineage<'a>, row: usize) -> Rewrite<'a> {
    let board =
        |field| if let Value::Board(board) = batch.value(field, row) { Some(crate::Board::view(board)) } else { None };
    Rewrite {
        puzzle: board(0).expect("a kept record has its puzzle"),
        solution: board(1),
        transform: lineage.transform(row),
    }
}

impl<'a> Pick<'a> {
    /// The row's puzzle and solution, for a record that has no other fields. Either is missing where it can't be read.
    pub(super) fn boards(self, records: &'a Records) -> [Value<'a>; 2] {
        let (record, solution) = (self.record, records.solution(self.record).ok().map(crate::Board::view));
        let boards = match self.new {
            Some(new) if new.transform.is_some() => [Some(new.puzzle), new.solution],
            _ => [records.damage(record).is_none().then(|| &records.puzzles.boards()[record]), solution],
        };
        boards.map(|board| board.map_or(Value::Missing, |board| Value::Board(&board.0)))
    }
}
