//! The records of one chunk.

use std::ops::Range;

use super::{Cause, Fault};
use crate::Board;

/// Stands in for an unreadable puzzle. It is full, so a solver is done with it at once.
const PLACEHOLDER: Board = Board([1; 81]);

/// The records of one chunk. Parsing reuses the buffers, so keep one for each chunk in flight.
#[derive(Debug, Default)]
pub(crate) struct Records {
    /// One board for each record; a full board of 1s where it has a fault. May be swapped out.
    pub(crate) puzzles: Vec<Board>,
    /// One board for each record if solutions were asked for and the form has them, else empty. An unreadable
    /// solution, and that of an unreadable puzzle, is [`Board::EMPTY`].
    pub(crate) solutions: Vec<Board>,
    /// The unreadable records, in order.
    pub(crate) faults: Vec<Fault>,
    /// The records whose puzzle can be read but whose solution is missing or damaged, in order.
    pub(crate) solution_faults: Vec<Fault>,
    /// How many lines the chunk has: the next chunk's lines are numbered on from these.
    pub(crate) lines: u64,
    pub(super) places: Vec<Place>,
    pub(super) wants_solutions: bool,
    offset: u64,
}

/// Where in its chunk a record stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    line: u32,
    start: u32,
    end: u32,
}

impl Place {
    /// Chunks are a few MiB at most, so the numbers fit.
    #[inline(always)]
    pub(super) fn new(line: u64, span: Range<usize>) -> Self {
        Self { line: line as u32, start: span.start as u32, end: span.end as u32 }
    }

    pub(super) fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// One record as read: a puzzle, and what stands in the place of its solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Record {
    pub(super) puzzle: Result<Board, Cause>,
    pub(super) solution: Result<Board, Cause>,
}

impl From<Result<Board, Cause>> for Record {
    fn from(puzzle: Result<Board, Cause>) -> Self {
        Self { puzzle, solution: Err(Cause::Missing) }
    }
}

impl Records {
    /// How many records there are, unreadable ones included. Still right once `puzzles` has been swapped out.
    pub(crate) fn len(&self) -> usize {
        self.places.len()
    }

    /// How many lines of the chunk come before a record.
    pub(crate) fn line(&self, record: usize) -> u64 {
        self.places[record].line.into()
    }

    /// How many bytes of the input come before a record.
    pub(crate) fn offset(&self, record: usize) -> u64 {
        self.offset + u64::from(self.places[record].start)
    }

    /// Why a record can't be read, if it can't.
    #[inline]
    pub(crate) fn fault(&self, record: usize) -> Option<Cause> {
        find(&self.faults, record)
    }

    /// The solution beside a record's puzzle, or why there is none.
    #[inline]
    pub(crate) fn solution(&self, record: usize) -> Result<&Board, Cause> {
        match self.fault(record).or_else(|| find(&self.solution_faults, record)) {
            Some(cause) => Err(cause),
            None => self.solutions.get(record).ok_or(Cause::Missing),
        }
    }

    pub(super) fn reset(&mut self, offset: u64, wants_solutions: bool) {
        self.puzzles.clear();
        self.solutions.clear();
        self.faults.clear();
        self.solution_faults.clear();
        self.places.clear();
        (self.lines, self.offset, self.wants_solutions) = (0, offset, wants_solutions);
    }

    pub(super) fn push(&mut self, place: Place, Record { puzzle, solution }: Record) {
        let record = self.len();
        self.places.push(place);
        self.puzzles.push(puzzle.unwrap_or(PLACEHOLDER));
        if self.wants_solutions {
            self.solutions.push(puzzle.and(solution).unwrap_or(Board::EMPTY));
        }
        match (puzzle, solution) {
            (Err(cause), _) => self.faults.push(Fault { record, cause }),
            (_, Err(cause)) if self.wants_solutions => self.solution_faults.push(Fault { record, cause }),
            _ => {}
        }
    }
}

#[inline]
fn find(faults: &[Fault], record: usize) -> Option<Cause> {
    faults.binary_search_by_key(&record, |fault| fault.record).ok().map(|index| faults[index].cause)
}
