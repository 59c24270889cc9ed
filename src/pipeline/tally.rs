//! What became of the records, counted by chunk and added up in input order.

use std::fmt;
use std::sync::Arc;

/// How many flagged records a run names one by one.
pub(crate) const MAX_NOTES: usize = 10;

/// Why a record is reported. Any of these makes the exit status 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flag {
    Invalid,
    Unsolvable,
    Multiple,
    Wrong,
    Repeated,
}

impl Flag {
    pub(crate) const ALL: [Self; 5] = [Self::Invalid, Self::Unsolvable, Self::Multiple, Self::Wrong, Self::Repeated];

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Invalid => "invalid",
            Self::Unsolvable => "unsolvable",
            Self::Multiple => "multiple",
            Self::Wrong => "wrong",
            Self::Repeated => "repeated",
        }
    }
}

/// Numbers of records, for a chunk or a whole run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    /// Read or generated.
    pub(crate) records: u64,
    /// Whose search stopped at `--limit`.
    pub(crate) limited: u64,
    /// Left out on purpose, as by `filter`.
    pub(crate) dropped: u64,
    flagged: [u64; Flag::ALL.len()],
}

impl Totals {
    pub(crate) fn count(&self, flag: Flag) -> u64 {
        self.flagged[flag as usize]
    }

    pub(crate) fn flagged(&self) -> u64 {
        self.flagged.iter().sum()
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.records += other.records;
        self.limited += other.limited;
        self.dropped += other.dropped;
        self.flagged.iter_mut().zip(other.flagged).for_each(|(sum, count)| *sum += count);
    }
}

/// Where a record stands.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Place {
    /// This many lines into its chunk. Only the writer knows how many came before.
    Line(u64),
    /// This many bytes into its file, for a part, which never sees the lines before it.
    Byte(u64),
}

/// A chunk's account of itself.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    pub(crate) totals: Totals,
    /// The file that the chunk is from.
    pub(crate) file: Option<Arc<str>>,
    /// Whether line numbers start again with this chunk.
    pub(crate) starts_file: bool,
    pub(crate) lines: u64,
    /// The chunk's share of the whole, in the source's unit.
    pub(crate) progress: u64,
    notes: Vec<(Place, String)>,
}

impl Tally {
    /// Counts a record under `flag`. Call it in input order; `cause` runs only for the first few.
    pub(crate) fn flag<C: fmt::Display>(&mut self, flag: Flag, place: Place, cause: impl FnOnce() -> C) {
        self.totals.flagged[flag as usize] += 1;
        if self.notes.len() < MAX_NOTES {
            self.notes.push((place, cause().to_string()));
        }
    }
}

/// Whoever shows a run to the user. Notes and advances come from the writer, in input order.
pub(crate) trait Observer: Send + Sync {
    /// One of the first flagged records, as `p.txt:7: two 9s in row 1`.
    fn note(&self, message: &str);

    /// A chunk is written. Both numbers count from the start of the run.
    fn advance(&self, records: u64, progress: u64);

    /// Time has passed. `total` is the progress at the end, where that is known.
    fn tick(&self, total: Option<u64>);

    /// The run is over, finished or not.
    fn end(&self);
}

/// The sum of the tallies so far.
pub(super) struct Ledger {
    observer: Arc<dyn Observer>,
    pub(super) totals: Totals,
    progress: u64,
    lines: u64,
    notes: usize,
}

impl Ledger {
    pub(super) fn new(observer: Arc<dyn Observer>) -> Self {
        Self { observer, totals: Totals::default(), progress: 0, lines: 0, notes: 0 }
    }

    pub(super) fn enter(&mut self, tally: &Tally) {
        if tally.starts_file {
            self.lines = 0;
        }
        let file = tally.file.as_deref().unwrap_or_default();
        for (place, cause) in tally.notes.iter().take(MAX_NOTES - self.notes) {
            self.notes += 1;
            self.observer.note(&match place {
                Place::Line(line) => format!("{file}:{}: {cause}", self.lines + line + 1),
                Place::Byte(offset) => format!("{file}: byte {offset}: {cause}"),
            });
        }
        self.lines += tally.lines;
        self.progress += tally.progress;
        self.totals.add(&tally.totals);
        self.observer.advance(self.totals.records, self.progress);
    }
}
