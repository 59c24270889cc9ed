//! The `--limit` of the commands that count or list solutions.

use crate::cli::console::say;
use crate::cli::launch::Launch;
use crate::cli::number::{counted, grouped};
use crate::cli::verdict::Verdict;
use crate::formats::Status;
use crate::jobs::Totals;

/// The most solutions to look for in one puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub(crate) solutions: u64,
    is_given: bool,
}

impl Limit {
    /// A limit of 0 is no limit.
    pub(crate) fn new(given: Option<u64>, default: u64) -> Self {
        let solutions = if given == Some(0) { u64::MAX } else { given.unwrap_or(default) };
        Self { solutions, is_given: given.is_some() }
    }

    /// Says how many searches stopped at the limit. If the user didn't ask for one, their results are a fault.
    pub(crate) fn report(self, launch: &Launch, totals: &Totals) -> Verdict {
        let reached @ 1.. = totals.count(Status::Limit) else { return Verdict::Done };
        let (records, limit) = (counted(reached, "record"), grouped(self.solutions));
        if self.is_given {
            launch.console.remark(format_args!("{records} reached --limit {limit}, and may have more solutions"));
            return Verdict::Done;
        }
        say(format_args!(
            "sudoku: {records} reached the default limit of {limit} solutions, and may have more: \
             give --limit N to stop at N, or --limit 0 for all"
        ));
        Verdict::Faults
    }
}
