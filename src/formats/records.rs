//! The records of one chunk.

use std::ops::Range;

use super::damage::Damage;
use super::doubt::Doubt;
use super::skipped::Skipped;
use crate::Board;

/// Stands in for an unreadable puzzle. It is full, so a solver is done with it at once.
pub(super) const PLACEHOLDER: Board = Board([1; 81]);

/// The records of one chunk. Parsing reuses the buffers, so keep one for each chunk in flight.
#[derive(Debug, Default)]
pub(crate) struct Records {
    /// One board for each record; a full board of 1s where it is damaged. May be swapped out.
    pub(crate) puzzles: Vec<Board>,
    /// One board for each record if solutions were asked for and the form has them, else empty. An unreadable
    /// solution, and that of an unreadable puzzle, is [`Board::EMPTY`].
    pub(crate) solutions: Vec<Board>,
    /// The unreadable records, in order.
    pub(crate) damaged: Vec<(usize, Damage)>,
    /// The records whose puzzle can be read but whose solution is missing or damaged, in order.
    pub(crate) damaged_solutions: Vec<(usize, Damage)>,
    /// How many lines the chunk has: the next chunk's lines are numbered on from these.
    pub(crate) lines: u64,
    /// The lines that are no records.
    pub(crate) skipped: Skipped,
    /// The first doubt of each kind, with the number of the chunk's lines that come before its own.
    pub(crate) doubts: Vec<(Doubt, u64)>,
    pub(super) extents: Vec<Extent>,
    /// So many of the first boards are known to have a blank. That spares a second pass over them.
    pub(super) with_blanks: usize,
    pub(super) wants_solutions: bool,
    offset: u64,
}

/// Where in its chunk a record stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Extent {
    line: u32,
    start: u32,
    end: u32,
}

impl Extent {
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
    pub(super) puzzle: Result<Board, Damage>,
    pub(super) solution: Result<Board, Damage>,
}

impl From<Result<Board, Damage>> for Record {
    fn from(puzzle: Result<Board, Damage>) -> Self {
        Self { puzzle, solution: Err(Damage::Missing) }
    }
}

impl Records {
    /// How many records there are, unreadable ones included. Still right once `puzzles` has been swapped out.
    pub(crate) fn len(&self) -> usize {
        self.extents.len()
    }

    /// How many lines of the chunk come before a record.
    pub(crate) fn line(&self, record: usize) -> u64 {
        self.extents[record].line.into()
    }

    /// How many bytes of the input come before a record.
    pub(crate) fn offset(&self, record: usize) -> u64 {
        self.offset + u64::from(self.extents[record].start)
    }

    /// Why a record can't be read, if it can't.
    #[inline]
    pub(crate) fn damage(&self, record: usize) -> Option<Damage> {
        find(&self.damaged, record)
    }

    /// The solution beside a record's puzzle, or why there is none.
    #[inline]
    pub(crate) fn solution(&self, record: usize) -> Result<&Board, Damage> {
        match self.damage(record).or_else(|| find(&self.damaged_solutions, record)) {
            Some(damage) => Err(damage),
            None => self.solutions.get(record).ok_or(Damage::Missing),
        }
    }

    pub(super) fn reset(&mut self, offset: u64, wants_solutions: bool) {
        self.puzzles.clear();
        self.solutions.clear();
        self.damaged.clear();
        self.damaged_solutions.clear();
        self.extents.clear();
        self.doubts.clear();
        self.skipped = Skipped::default();
        (self.lines, self.with_blanks, self.offset, self.wants_solutions) = (0, 0, offset, wants_solutions);
    }

    /// Notes a doubt about the line that has `line` lines before it, unless there is one of its kind already.
    pub(super) fn doubt(&mut self, doubt: Doubt, line: u64) {
        if !self.doubts.iter().any(|(known, _)| known.is_same_kind(doubt)) {
            self.doubts.push((doubt, line));
        }
    }

    pub(super) fn push(&mut self, extent: Extent, Record { puzzle, solution }: Record) {
        let record = self.len();
        self.extents.push(extent);
        self.puzzles.push(puzzle.unwrap_or(PLACEHOLDER));
        if self.wants_solutions {
            self.solutions.push(puzzle.and(solution).unwrap_or(Board::EMPTY));
        }
        match (puzzle, solution) {
            (Err(damage), _) => self.damaged.push((record, damage)),
            (_, Err(damage)) if self.wants_solutions => self.damaged_solutions.push((record, damage)),
            _ => {}
        }
    }
}

#[inline]
fn find(damaged: &[(usize, Damage)], record: usize) -> Option<Damage> {
    damaged.binary_search_by_key(&record, |&(record, _)| record).ok().map(|index| damaged[index].1)
}
