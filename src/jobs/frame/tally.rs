//! What became of the records, counted by chunk and added up in input order.

use crate::formats::{Position, Status};
use std::path::Path;
use std::sync::Arc;

/// How many records a run names one by one.
pub(crate) const MAX_NOTES: usize = 10;

/// Numbers of records, for a chunk or a whole run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    /// Read or generated.
    pub(crate) records: u64,
    /// Left out on purpose, as by `filter`.
    pub(crate) dropped: u64,
    /// By status, except `ok`.
    counts: [u64; Status::ALL.len()],
}

impl Totals {
    pub(crate) fn count(&self, status: Status) -> u64 {
        self.counts[status as usize]
    }

    pub(crate) fn enter(&mut self, status: Status) {
        self.counts[status as usize] += 1;
    }

    /// How many were reported: those whose status is a word in place of a result.
    pub(crate) fn reported(&self) -> u64 {
        Status::ALL.into_iter().filter(|status| status.word().is_some()).map(|status| self.count(status)).sum()
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.records += other.records;
        self.dropped += other.dropped;
        self.counts.iter_mut().zip(other.counts).for_each(|(sum, count)| *sum += count);
    }
}

/// Something about an input that its user should know, though every record has its result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Warning {
    /// Completed boards stand among puzzles.
    MixedBoards,
}

/// A chunk's account of itself. Its lines and rows count from its own start, since only the writer knows what came before.
#[derive(Debug, Default)]
pub(super) struct Tally {
    pub(super) totals: Totals,
    /// The input that the chunk is from.
    pub(super) file: Option<Arc<str>>,
    pub(super) starts_file: bool,
    pub(super) lines: u64,
    /// The chunk's share of the whole, in the source's unit.
    pub(super) progress: u64,
    /// The first few reported records, each with its cause.
    pub(super) notes: Vec<(Position, String)>,
    pub(super) warnings: Vec<(Option<Position>, Warning)>,
}

/// What a message is about.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot<'a> {
    pub(crate) file: &'a str,
    pub(crate) position: Option<Position>,
}

/// Whoever shows a run to the user. Within one output, all but the ticks come in input order.
pub(crate) trait Observer: Sync {
    /// A record that is reported. Each chunk gives no more than [`MAX_NOTES`].
    fn note(&self, spot: Spot<'_>, cause: &str);

    /// The same warning may come again and again.
    fn warn(&self, spot: Spot<'_>, warning: Warning);

    /// This much more has been written.
    fn advance(&self, records: u64, progress: u64);

    /// The run ends early, and the records that it has written so far are in this file.
    fn keep(&self, records: u64, path: &Path);

    /// Time has passed.
    fn tick(&self);
}

/// The sum of the tallies so far.
pub(super) struct Ledger<'a> {
    observer: &'a dyn Observer,
    pub(super) totals: Totals,
    lines: u64,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(observer: &'a dyn Observer) -> Self {
        Self { observer, totals: Totals::default(), lines: 0 }
    }

    pub(super) fn enter(&mut self, tally: &Tally) {
        if tally.starts_file {
            self.lines = 0;
        }
        let file = tally.file.as_deref().unwrap_or_default();
        let spot = |position: Option<Position>| Spot { file, position: position.map(|it| it.after(self.lines)) };
        tally.warnings.iter().for_each(|&(position, warning)| self.observer.warn(spot(position), warning));
        tally.notes.iter().for_each(|(position, cause)| self.observer.note(spot(Some(*position)), cause));
        self.lines += tally.lines;
        self.totals.add(&tally.totals);
        self.observer.advance(tally.totals.records, tally.progress);
    }
}
