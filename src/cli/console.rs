//! Standard error: messages about records, warnings and the closing summary.

use super::number::{counted, grouped};
use super::progress::{Progress, rate};
use crate::formats::{Position, Status};
use crate::jobs::{MAX_NOTES, Observer, Spot, Totals, Warning};
use crate::pipeline::lock;
use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Prints a line on standard error, in one write. If that is closed there is nobody to tell.
pub(super) fn say(message: impl Display) {
    // File names and a record's bytes end up in messages, and must not steer the terminal.
    let mut line = String::new();
    for character in message.to_string().chars() {
        if character.is_control() && character != '\n' {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    line.push('\n');
    let _ = io::stderr().write_all(line.as_bytes());
}

/// What the user sees of one run.
pub(super) struct Console {
    quiet: bool,
    wants_summary: bool,
    /// What a record is called, in the singular.
    noun: &'static str,
    progress: Mutex<Progress>,
    notes: AtomicUsize,
    /// The warnings that have been given, each with its file.
    warned: Mutex<HashSet<(String, String)>>,
}

impl Console {
    pub(super) fn new(noun: &'static str, stats: bool, quiet: bool, is_watched: bool) -> Self {
        let progress = Mutex::new(Progress::new(noun, is_watched));
        Self {
            quiet,
            wants_summary: stats || is_watched,
            noun,
            progress,
            notes: AtomicUsize::new(0),
            warned: Mutex::default(),
        }
    }

    /// Shows the progress of `run`, which ends at `total` where that is known.
    pub(super) fn showing<T>(&self, total: Option<u64>, run: impl FnOnce() -> T) -> T {
        lock(&self.progress).total = total;
        let result = run();
        self.hide_bar();
        result
    }

    /// Shows a few more words in the bar.
    pub(super) fn set_aside(&self, words: String) {
        lock(&self.progress).aside = words;
    }

    pub(super) fn hide_bar(&self) {
        lock(&self.progress).hide();
    }

    /// Prints a remark that is no error, unless `--quiet` is given.
    pub(super) fn remark(&self, message: impl Display) {
        if !self.quiet {
            lock(&self.progress).beside_bar(|| say(format_args!("sudoku: {message}")));
        }
    }

    /// Prints the total of the reported records, and the summary. `verb` is what was done, as in `solved`.
    pub(super) fn summarise(&self, verb: &str, totals: &Totals) {
        let reported = totals.reported();
        if reported > 0 {
            let kinds = Status::ALL.into_iter().filter_map(|status| Some((totals.count(status), status.word()?)));
            let kinds: Vec<_> =
                kinds.filter(|kind| kind.0 > 0).map(|(count, word)| format!("{} {word}", grouped(count))).collect();
            let named =
                if reported > MAX_NOTES as u64 { format!("; the first {MAX_NOTES} are named") } else { "".into() };
            say(format_args!("sudoku: {} of {}{named}", kinds.join(", "), counted(totals.records, "record")));
        }
        if self.wants_summary {
            let (seconds, mut done) = (lock(&self.progress).seconds(), counted(totals.records, self.noun));
            if reported > 0 {
                done = format!("{} of {done}", grouped(totals.records.saturating_sub(reported)));
            }
            say(format_args!("sudoku: {verb} {done} in {seconds:.3} s, {}", rate(totals.records, seconds)));
        }
    }

    fn say_at(&self, Spot { file, position }: Spot<'_>, message: impl Display) {
        lock(&self.progress).beside_bar(|| match position {
            Some(Position::Line(line)) => say(format_args!("{file}:{}: {message}", line + 1)),
            Some(Position::Byte(offset)) => say(format_args!("{file}: byte {offset}: {message}")),
            Some(Position::Row(row)) => say(format_args!("{file}: row {}: {message}", row + 1)),
            None => say(format_args!("{file}: {message}")),
        });
    }
}

impl Observer for Console {
    fn note(&self, spot: Spot<'_>, cause: &str) {
        if self.notes.fetch_add(1, Relaxed) < MAX_NOTES {
            self.say_at(spot, cause);
        }
    }

    fn warn(&self, spot: Spot<'_>, warning: Warning) {
        let words = match warning {
            Warning::MixedBoards => crate::formats::MIXED_BOARDS.to_owned(),
        };
        if !self.quiet && lock(&self.warned).insert((spot.file.into(), words.clone())) {
            self.say_at(spot, format_args!("warning: {words}"));
        }
    }

    fn advance(&self, records: u64, done: u64) {
        let mut progress = lock(&self.progress);
        progress.records += records;
        progress.done += done;
    }

    fn keep(&self, records: u64, path: &Path) {
        let (records, path) = (counted(records, self.noun), path.display());
        lock(&self.progress)
            .beside_bar(|| say(format_args!("sudoku: stopped early; {path} has the {records} found so far")));
    }

    fn tick(&self) {
        lock(&self.progress).draw();
    }
}
