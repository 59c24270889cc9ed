//! Runs a job as the options ask, then commits its output and tells the user how it went.

use super::Verdict;
use super::console::Console;
use super::number::{counted, grouped};
use super::options::RunArgs;
use crate::Backend;
use crate::formats::text::input::Part;
use crate::jobs::{IndexJob, RecordJob, run_indices, run_records};
use crate::pipeline::{Error, Files, Plan, Sink, Totals, available_cpus};
use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

/// One pass of a command over its records. Dropping it before [`Launch::finish`] leaves the old output.
pub(super) struct Launch {
    threads: usize,
    backend: Backend,
    sink: Option<Sink>,
    console: Arc<Console>,
}

impl Launch {
    /// `sink` is `None` for a job that only reports. `noun` is what a record is called, in the singular.
    pub(super) fn new(run: &RunArgs, sink: Option<Sink>, noun: &'static str) -> Self {
        let console = Console::new(noun, run.stats, run.quiet, sink.as_ref().is_some_and(Sink::is_terminal));
        Self { threads: run.threads.unwrap_or_else(available_cpus), backend: run.backend, sink, console }
    }

    /// Runs a job over files. Pass an `Arc` of it to look at its state afterwards.
    pub(super) fn records<J: RecordJob>(&self, job: Arc<J>, files: Files) -> Result<Totals, Error> {
        if files.is_first_part() {
            self.write_header(|out| job.header(out))?;
        }
        if files.is_typed() {
            self.console.hide_bar();
        }
        let plan = self.plan(files.continues());
        run_records(job, files, self.backend, plan)
    }

    /// Runs a generator over `indices`, or over one part's share of them.
    pub(super) fn indices<J: IndexJob>(
        &self,
        job: J,
        indices: Range<u128>,
        part: Option<Part>,
    ) -> Result<Totals, Error> {
        if part.is_none_or(Part::is_first) {
            self.write_header(|out| job.header(out))?;
        }
        let len = indices.end - indices.start;
        let share = part.map_or(0..len, |part| part.of(len));
        run_indices(Arc::new(job), indices.start + share.start..indices.start + share.end, self.plan(share.start > 0))
    }

    /// Prints a line that is no error, unless `--quiet` is given.
    pub(super) fn remark(&self, message: impl Display) {
        self.console.remark(message);
    }

    /// Says how many searches stopped at `limit`, if any did.
    pub(super) fn remark_on_limit(&self, totals: &Totals, limit: u64) {
        if totals.limited > 0 {
            let records = counted(totals.limited, "record");
            self.remark(format_args!("{records} reached --limit {}, and may have more solutions", grouped(limit)));
        }
    }

    /// Puts the output in its place and prints the summary. `verb` is what was done, as in `solved`.
    pub(super) fn finish(self, verb: &str, totals: Totals) -> Result<Verdict, Error> {
        self.sink.map(Sink::commit).transpose()?;
        self.console.summarise(verb, &totals);
        Ok(totals.into())
    }

    fn plan(&self, continues: bool) -> Plan<'_> {
        Plan { threads: self.threads, sink: self.sink.as_ref(), observer: self.console.clone(), continues }
    }

    fn write_header(&self, header: impl FnOnce(&mut Vec<u8>)) -> Result<(), Error> {
        let mut bytes = Vec::new();
        header(&mut bytes);
        self.sink.as_ref().filter(|_| !bytes.is_empty()).map_or(Ok(()), |sink| sink.write(&bytes))
    }
}
