//! Runs a job as the options ask, and tells the user how it went.

use super::console::Console;
use super::outputs::{Outputs, Targets};
use super::signals::postpone_signals;
use super::verdict::Verdict;
use crate::formats::{BoardType, Error, Field, Keeping};
use crate::jobs::{Files, IndexJob, RecordJob, Setting, Share, Totals, Writing, run_indices, run_records, run_shards};
use crate::pipeline::{available_cpus, lock};
use crate::{Backend, Cancel};
use std::ops::Range;
use std::sync::Mutex;
use std::time::Instant;

/// One pass of a command over its records.
pub(super) struct Launch {
    threads: usize,
    backend: Backend,
    cancel: Cancel,
    deadline: Option<Instant>,
    pub(super) console: Console,
}

/// Runs a job into one output.
type WriteOne<'a> = dyn Fn(Writing<'_>, Setting<'_>) -> Result<Totals, Error> + Sync + 'a;

impl Launch {
    pub(super) fn new(threads: Option<usize>, backend: Backend, console: Console) -> Self {
        Self {
            threads: threads.unwrap_or_else(available_cpus),
            backend,
            cancel: Cancel::new(),
            deadline: None,
            console,
        }
    }

    /// At `deadline` the run ends well, with the records that it has written by then.
    pub(super) fn ending_at(self, deadline: Option<Instant>) -> Self {
        Self { deadline, ..self }
    }

    /// Runs a job that writes nothing.
    pub(super) fn read(&self, job: &impl RecordJob, files: Files) -> Result<Totals, Error> {
        self.console.showing(files.total(), || run_records(job, files, None, self.setting()))
    }

    /// Runs a job over `files`, which are open at the outputs' [first part](Outputs::first_part).
    pub(super) fn records(
        &self,
        job: &impl RecordJob,
        mut files: Files,
        mut outputs: Outputs,
    ) -> Result<Totals, Error> {
        if outputs.layout.keeping != Keeping::Nothing {
            files.keep_columns(&mut outputs.layout)?;
        }
        if let (Targets::Shards(shards), Some(table)) = (&mut outputs.target, files.input().as_parquet()) {
            shards.at_once = table.shards_at_once(shards.count);
        }
        let (first_part, open_part) = (outputs.first_part(), files.other_parts());
        let total = match &outputs.target {
            Targets::One(..) => files.total(),
            Targets::Shards(shards) => files.total().map(|total| total * (shards.own.end - shards.own.start)),
        };
        let boards = files.boards().clone();
        let first = Mutex::new(Some(files));
        self.write(outputs, (boards, job.fields()), total, &|writing, setting| {
            let files = match writing.share.part() {
                Some(part) if Some(part) != first_part => open_part(part)?,
                _ => lock(&first).take().expect("each part is written once"),
            };
            run_records(job, files, Some(writing), setting)
        })
    }

    /// Runs a generator over `indices`, or over this process's share of them.
    pub(super) fn indices<J: IndexJob>(
        &self,
        job: &J,
        indices: Range<u128>,
        outputs: Outputs,
    ) -> Result<Totals, Error> {
        if J::IS_SEARCH && matches!(&outputs.target, Targets::One(destination, _) if destination.is_temporary()) {
            postpone_signals(&self.cancel);
        }
        let all = indices.end - indices.start;
        let len = |share: Range<u128>| share.end - share.start;
        let total = match &outputs.target {
            Targets::One(_, share) => share.part().map_or(all, |part| len(part.of(all))),
            Targets::Shards(shards) => shards.own.clone().map(|shard| len(shards.part(shard).of(all))).sum(),
        };
        self.write(outputs, (BoardType::of(job.rules()), job.fields()), total.try_into().ok(), &|writing, setting| {
            run_indices(job, indices.clone(), writing, setting)
        })
    }

    /// Prints the summary. `verb` is what was done, as in `solved`.
    pub(super) fn finish(&self, verb: &str, totals: Totals) -> Verdict {
        self.console.summarise(verb, &totals);
        totals.into()
    }

    fn setting(&self) -> Setting<'_> {
        let Self { threads, backend, ref cancel, deadline, ref console } = *self;
        Setting { threads, has_spare_cpu: threads < available_cpus(), backend, observer: console, cancel, deadline }
    }

    fn write(
        &self,
        outputs: Outputs,
        (boards, fields): (BoardType, Vec<Field>),
        total: Option<u64>,
        write: &WriteOne<'_>,
    ) -> Result<Totals, Error> {
        if outputs.is_terminal() {
            self.console.hide_bar();
        }
        let layout = &outputs.layout.holding(boards, fields);
        self.console.showing(total, || match outputs.target {
            Targets::One(destination, share) => write(Writing { destination, layout, share }, self.setting()),
            Targets::Shards(shards) => {
                run_shards(self.setting(), (shards.own.clone(), shards.at_once), &|shard, setting| {
                    write(
                        Writing { destination: shards.open(shard)?, layout, share: Share::Shard(shards.part(shard)) },
                        setting,
                    )
                })
            }
        })
    }
}
