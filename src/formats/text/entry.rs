//! What a document yields, and how a run of it becomes a chunk's records.

use crate::Board;
use crate::formats::doubt::Doubt;
use crate::formats::records::{Extent, Record, Records};
use crate::formats::skipped::Skipped;

/// One thing that was found in a document.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    /// How many lines come before it: in the input, or, once handed out, since the last entry of the chunk before.
    pub(super) line: u64,
    finding: Finding,
}

#[derive(Clone, Debug)]
enum Finding {
    Record(Record),
    Doubt(Doubt),
    /// Their lines are counted from the entry's.
    Skipped(Box<Skipped>),
}

impl Entry {
    pub(super) fn record(line: u64, record: Record) -> Self {
        Self { line, finding: Finding::Record(record) }
    }

    pub(super) fn doubt(line: u64, doubt: Doubt) -> Self {
        Self { line, finding: Finding::Doubt(doubt) }
    }

    pub(super) fn skipped(line: u64, skipped: Skipped) -> Self {
        Self { line, finding: Finding::Skipped(Box::new(skipped)) }
    }

    /// The entries for what was read from a text that stands after `line` lines of the input.
    pub(super) fn all_of(records: &Records, line: u64) -> impl Iterator<Item = Self> {
        let record = move |index| {
            let puzzle = records.damage(index).map_or(Ok(records.puzzles.boards()[index]), Err);
            Self::record(line + records.line(index), puzzle.into())
        };
        std::iter::once(Self::skipped(line, records.skipped)).chain((0..records.len()).map(record))
    }

    pub(super) fn is_record(&self) -> bool {
        matches!(self.finding, Finding::Record(_))
    }

    /// Its puzzle, if it is a readable record.
    pub(super) fn puzzle(&self) -> Option<Board> {
        if let Finding::Record(record) = &self.finding { record.puzzle.ok() } else { None }
    }
}

/// Replaces what `records` holds with a chunk of entries.
pub(super) fn fill(entries: &[Entry], solutions: bool, records: &mut Records) {
    records.reset(&Default::default(), 0, solutions);
    for entry in entries {
        match &entry.finding {
            Finding::Record(record) => records.push(Extent::new(entry.line, 0..0), *record),
            Finding::Doubt(doubt) => records.doubt(*doubt, entry.line),
            Finding::Skipped(skipped) => records.skipped.extend(skipped, entry.line),
        }
        records.lines = entry.line;
    }
}
