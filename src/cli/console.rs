//! Standard error: messages, the progress bar and the closing summary.

use super::number::{counted, grouped};
use crate::pipeline::{Flag, MAX_NOTES, Observer, Totals};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use std::fmt::{self, Display};
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A run shorter than this shows no bar: it would only flicker.
const BAR_DELAY: Duration = Duration::from_millis(200);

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
    started: Instant,
    records: Arc<AtomicU64>,
    progress: AtomicU64,
    bar: Mutex<Bar>,
}

enum Bar {
    Off,
    Due,
    Shown(ProgressBar),
}

impl Console {
    /// With `shares_terminal`, results would run into a bar, so there is none.
    pub(super) fn new(noun: &'static str, stats: bool, quiet: bool, shares_terminal: bool) -> Arc<Self> {
        let is_watched = io::stderr().is_terminal() && !quiet;
        Arc::new(Self {
            quiet,
            wants_summary: is_watched || stats,
            noun,
            started: Instant::now(),
            records: Arc::default(),
            progress: AtomicU64::new(0),
            bar: Mutex::new(if is_watched && !shares_terminal { Bar::Due } else { Bar::Off }),
        })
    }

    fn bar(&self) -> MutexGuard<'_, Bar> {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn hide_bar(&self) {
        if let Bar::Shown(bar) = std::mem::replace(&mut *self.bar(), Bar::Off) {
            bar.finish_and_clear();
        }
    }

    /// Prints a remark that is no error, unless `--quiet` is given.
    pub(super) fn remark(&self, message: impl Display) {
        if !self.quiet {
            self.note(&format!("sudoku: {message}"));
        }
    }

    /// Prints the total of the flagged records, and the summary. `verb` is what was done, as in `solved`.
    pub(super) fn summarise(&self, verb: &str, totals: &Totals) {
        let flagged = totals.flagged();
        if flagged > 0 {
            let kinds = Flag::ALL.into_iter().filter(|&flag| totals.count(flag) > 0);
            let kinds: Vec<_> = kinds.map(|flag| format!("{} {}", grouped(totals.count(flag)), flag.word())).collect();
            let named =
                if flagged > MAX_NOTES as u64 { format!("; the first {MAX_NOTES} are named") } else { "".into() };
            say(format_args!("sudoku: {} of {}{named}", kinds.join(", "), counted(totals.records, "record")));
        }
        if self.wants_summary {
            let seconds = self.started.elapsed().as_secs_f64();
            let done = counted(totals.records, self.noun);
            let done = if flagged > 0 {
                format!("{} of {done}", grouped(totals.records.saturating_sub(flagged)))
            } else {
                done
            };
            say(format_args!("sudoku: {verb} {done} in {seconds:.3} s, {}", rate(totals.records, seconds)));
        }
    }

    fn style(&self, has_total: bool) -> ProgressStyle {
        let (records, noun, started) = (Arc::clone(&self.records), self.noun, self.started);
        let done = move |_: &ProgressState, out: &mut dyn fmt::Write| {
            let records = records.load(Relaxed);
            let _ = write!(out, "{}, {}", counted(records, noun), rate(records, started.elapsed().as_secs_f64()));
        };
        let template =
            if has_total { "{wide_bar} {percent:>3}%  {done}, {eta} left" } else { "{spinner} {done}, {elapsed}" };
        ProgressStyle::with_template(template).expect("the template is well formed").with_key("done", done)
    }
}

impl Observer for Console {
    fn note(&self, message: &str) {
        match &*self.bar() {
            Bar::Shown(bar) => bar.suspend(|| say(message)),
            _ => say(message),
        }
    }

    fn advance(&self, records: u64, progress: u64) {
        self.records.store(records, Relaxed);
        self.progress.store(progress, Relaxed);
    }

    fn tick(&self, total: Option<u64>) {
        let mut state = self.bar();
        let progress = self.progress.load(Relaxed);
        match &*state {
            Bar::Due if self.started.elapsed() >= BAR_DELAY => {
                let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::stderr());
                let bar = bar.with_style(self.style(total.is_some())).with_position(progress);
                bar.reset_eta();
                *state = Bar::Shown(bar.with_elapsed(self.started.elapsed()));
            }
            Bar::Shown(bar) => bar.set_position(progress),
            _ => {}
        }
    }

    fn end(&self) {
        self.hide_bar();
    }
}

fn rate(records: u64, seconds: f64) -> String {
    match records as f64 / seconds.max(1e-9) {
        rate if rate >= 1e6 => format!("{:.2} million/s", rate / 1e6),
        rate if rate >= 10.0 => format!("{}/s", grouped(rate as u64)),
        rate => format!("{rate:.1}/s"),
    }
}
