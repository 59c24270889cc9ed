//! The progress bar.

use super::number::{counted, grouped};
use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::time::{Duration, Instant};

/// A run shorter than this shows no bar: it would only flicker.
const DELAY: Duration = Duration::from_millis(200);

/// How far a run has come.
pub(super) struct Progress {
    /// What a record is called, in the singular.
    noun: &'static str,
    started: Instant,
    pub(super) records: u64,
    /// In the source's unit, as is the total.
    pub(super) done: u64,
    pub(super) total: Option<u64>,
    /// A few more words, such as the best find so far.
    pub(super) aside: String,
    bar: Bar,
}

enum Bar {
    Off,
    Due,
    Shown(ProgressBar),
}

impl Progress {
    pub(super) fn new(noun: &'static str, is_watched: bool) -> Self {
        let bar = if is_watched { Bar::Due } else { Bar::Off };
        Self { noun, started: Instant::now(), records: 0, done: 0, total: None, aside: String::new(), bar }
    }

    pub(super) fn draw(&mut self) {
        if matches!(self.bar, Bar::Due) && self.started.elapsed() >= DELAY {
            let template = if self.total.is_some() { "{wide_bar} {percent:>3}%  {msg}" } else { "{spinner} {msg}" };
            let style = ProgressStyle::with_template(template).expect("the template is well formed");
            self.bar =
                Bar::Shown(ProgressBar::with_draw_target(self.total, ProgressDrawTarget::stderr()).with_style(style));
        }
        if let Bar::Shown(bar) = &self.bar {
            bar.update(|state| state.set_pos(self.done));
            bar.set_message(self.words(self.started.elapsed()));
        }
    }

    /// There is no rate before the first record, and no estimate before the first progress.
    fn words(&self, elapsed: Duration) -> String {
        let mut words = vec![counted(self.records, self.noun)];
        words.extend((self.records > 0).then(|| rate(self.records, elapsed.as_secs_f64())));
        words.extend((!self.aside.is_empty()).then(|| self.aside.clone()));
        let left = self.total.filter(|_| self.done > 0).and_then(|total| {
            let share_left = total.saturating_sub(self.done) as f64 / self.done as f64;
            Duration::try_from_secs_f64(elapsed.as_secs_f64() * share_left).ok()
        });
        words.push(match left {
            // No unit is as large as the longest estimates.
            Some(left) => format!("{:#} left", HumanDuration(left.min(Duration::from_secs(1 << 60)))),
            None => format!("{:#} so far", HumanDuration(elapsed)),
        });
        words.join(", ")
    }

    /// Runs `print` with the bar out of the way.
    pub(super) fn beside_bar(&self, print: impl FnOnce()) {
        if let Bar::Shown(bar) = &self.bar { bar.suspend(print) } else { print() }
    }

    pub(super) fn hide(&mut self) {
        if let Bar::Shown(bar) = std::mem::replace(&mut self.bar, Bar::Off) {
            bar.finish_and_clear();
        }
    }

    pub(super) fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }
}

pub(super) fn rate(records: u64, seconds: f64) -> String {
    match records as f64 / seconds.max(1e-9) {
        rate if rate >= 1e6 => format!("{:.2} million/s", rate / 1e6),
        rate if rate >= 10.0 => format!("{}/s", grouped(rate as u64)),
        rate => format!("{rate:.1}/s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_is_no_estimate_until_something_is_done() {
        let mut progress = Progress::new("puzzle", false);
        progress.total = Some(20);
        assert_eq!(progress.words(Duration::from_secs(6)), "0 puzzles, 6s so far");
        (progress.records, progress.done) = (4, 4);
        assert_eq!(progress.words(Duration::from_secs(8)), "4 puzzles, 0.5/s, 32s left");
    }
}
