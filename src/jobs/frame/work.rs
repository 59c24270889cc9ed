//! What a job that reads is given.

use super::files::FileChunk;
use super::tally::{Tally, Warning};
use crate::formats::{Chunk, Origin, Position, Present, Records, Series, Status, Values};
use crate::solver::Batch;
use crate::{Board, Grids, RateError, Rules};
use std::sync::Arc;

/// A chunk, parsed and, if the job has a goal, searched.
pub(crate) struct Work<'a> {
    pub(super) source: &'a FileChunk,
    pub(crate) records: &'a Records,
    /// The records' rules: one for all, or one for each.
    pub(super) rules: &'a [Rules],
    /// What the search found; empty without a goal. It has boards only where the classic kernel searched.
    pub(crate) searched: &'a Batch,
    /// Where the goal is to solve them, the cells of each record's solution, whichever engine found it.
    pub(crate) solutions: &'a [u8],
}

impl<'a> Work<'a> {
    pub(crate) fn chunk(&self) -> &'a dyn Chunk {
        &*self.source.chunk
    }

    /// One for each record, where the side is 9. They are gone where the job has [given them up](super::RecordJob::needs_puzzles).
    pub(crate) fn puzzles(&self) -> &'a [Board] {
        self.records.puzzles.boards()
    }

    /// The puzzles with their rules, whatever their side.
    pub(crate) fn grids(&self) -> Grids<'a> {
        Grids::trusted(self.rules, self.records.puzzles.flat())
    }

    pub(crate) fn is_readable(&self, record: usize) -> bool {
        self.records.damage(record).is_none()
    }

    /// The records that can be read.
    pub(crate) fn readable(&self) -> impl Iterator<Item = usize> {
        (0..self.records.len()).filter(|&record| self.is_readable(record))
    }

    /// The column of [`Field::PUZZLE`](crate::formats::Field::PUZZLE), where each record has a row.
    pub(crate) fn puzzle_column(&self) -> Series<'a> {
        let Records { puzzles, marks, .. } = self.records;
        (if marks.is_empty() { Values::Cells(puzzles.flat()) } else { Values::Marks(marks) }, Present::IfReadable)
    }

    /// The buffer for an operation that needs puzzles with exactly one solution.
    pub(crate) fn room_for_results<T: Clone>(&self) -> Vec<Result<T, RateError>> {
        vec![Err(RateError::Unsolvable); self.records.len()]
    }

    /// Each record's status, given what such an operation made of it.
    pub(crate) fn statuses_of<T>(&self, results: &[Result<T, RateError>]) -> Vec<Status> {
        self.statuses(results.iter().map(|result| result.as_ref().map_or_else(|&error| error.into(), |_| Status::Ok)))
    }

    /// Each record's status: as given, but `invalid` where it can't be read.
    pub(crate) fn statuses(&self, of_readable: impl IntoIterator<Item = Status>) -> Vec<Status> {
        let mut statuses: Vec<Status> = of_readable.into_iter().collect();
        self.records.damaged.iter().for_each(|&(record, _)| statuses[record] = Status::Invalid);
        statuses
    }

    /// Why a record has this status, if it is one that any job may give.
    pub(super) fn cause(&self, record: usize, status: Status) -> String {
        match (self.records.damage(record), self.records.solution(record), status) {
            (Some(damage), ..) => damage.to_string(),
            (_, Err(damage), Status::Invalid) => format!("in the solution: {damage}"),
            (.., Status::Multiple) => RateError::Multiple.to_string(),
            (.., Status::Unrated) => RateError::Unrated.to_string(),
            _ if !self.records.rules(record).is_classic_9x9() => {
                let clash = self.records.rules(record).clash(self.records.puzzle(record));
                clash.map_or(RateError::Unsolvable.to_string(), |clash| clash.to_string())
            }
            _ => {
                // A puzzle that has no solution comes back from the lanes as it went in.
                let puzzle = self.puzzles().get(record).unwrap_or_else(|| &self.searched.boards[record]);
                puzzle.clash().map_or(RateError::Unsolvable.to_string(), |clash| clash.to_string())
            }
        }
    }

    pub(super) fn position(&self, record: usize) -> Position {
        self.chunk().position(self.records, record, self.source.is_part)
    }

    pub(super) fn origin(&self) -> Origin<'a> {
        Origin { chunk: self.chunk(), records: self.records }
    }

    /// A tally that has the chunk itself entered.
    pub(super) fn tally(&self) -> Tally {
        let FileChunk { name, is_first, progress, .. } = self.source;
        let mut tally = Tally::default();
        (tally.file, tally.starts_file) = (Some(Arc::clone(name)), *is_first);
        (tally.lines, tally.progress, tally.totals.records) =
            (self.records.lines, *progress, self.records.len() as u64);
        tally.warnings.extend(self.records.first_unlike.map(|it| (Some(self.position(it)), Warning::MixedBoards)));
        tally
    }
}

impl From<RateError> for Status {
    fn from(error: RateError) -> Self {
        match error {
            RateError::Unsolvable => Self::Unsolvable,
            RateError::Multiple => Self::Multiple,
            RateError::Unrated => Self::Unrated,
        }
    }
}
