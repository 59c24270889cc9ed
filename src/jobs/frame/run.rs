//! Joins an output and an observer to the pipeline.

use super::results::Delivery;
use super::tally::{Ledger, Observer, Totals};
use crate::formats::{Beginning, Destination, Encoder, Error, ErrorKind, Input, Keeping, Layout, Output, Part};
use crate::pipeline::{self, Plan, Source, Worker};
use crate::{Backend, Cancel};
use std::mem;
use std::ops::{ControlFlow, RangeInclusive};
use std::time::Instant;

/// How to run a job.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub(crate) threads: usize,
    /// Whether a CPU is left over for a thread that only writes.
    pub(crate) has_spare_cpu: bool,
    pub(crate) backend: Backend,
    pub(crate) observer: &'a dyn Observer,
    pub(crate) cancel: &'a Cancel,
    /// When to end the run well, with what has been written by then.
    pub(crate) deadline: Option<Instant>,
}

/// How much of a job's results an output gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Share {
    All,
    /// As text, it is made to be joined with the other parts.
    Part(Part),
    /// It is a file in itself.
    Shard(Part),
}

impl Share {
    pub(crate) fn part(self) -> Option<Part> {
        match self {
            Self::All => None,
            Self::Part(part) | Self::Shard(part) => Some(part),
        }
    }
}

/// An output that is about to be written.
pub(crate) struct Writing<'a> {
    pub(crate) destination: Destination<'static>,
    pub(crate) layout: &'a Layout,
    pub(crate) share: Share,
}

/// An output that is being written.
pub(super) struct Started<'a> {
    output: Output<'static>,
    layout: &'a Layout,
    watch: crate::formats::Watch,
    /// Whether a run that ends early keeps its rows in a file of their own.
    pub(super) keeps_partial: bool,
}

impl<'a> Writing<'a> {
    /// `has_rows_before` says whether earlier parts have any rows, and `rows` how many this one will have.
    pub(super) fn start(
        self,
        input: Option<&dyn Input>,
        has_rows_before: bool,
        rows: Option<u64>,
    ) -> Result<Started<'a>, Error> {
        let Self { destination, layout, share } = self;
        let (is_whole, follows_rows) = match share {
            // The header of kept lines is written by the part whose share of the input holds it.
            Share::Part(part) if layout.format().can_be_joined() => {
                (part.is_first() && (layout.keeping == Keeping::Nothing || layout.kept.is_some()), has_rows_before)
            }
            _ => (true, false),
        };
        let watch = destination.watch();
        let output = Output::start(destination, layout, Beginning { is_whole, follows_rows, rows, input })?;
        Ok(Started { output, layout, watch, keeps_partial: false })
    }
}

/// What each thread does, given its handle on the run and its encoder.
type Body<'a, S> = dyn Fn(&mut Worker<'_, S, Delivery, Error>, Option<&mut Encoder>) -> Result<(), Error> + Sync + 'a;

/// Runs `body` on every thread, and puts the output in its place if all goes well.
pub(super) fn run<S: Source<Error>>(
    setting: Setting<'_>,
    source: S,
    sizes: RangeInclusive<u64>,
    started: Option<Started<'_>>,
    body: &Body<'_, S>,
) -> Result<Totals, Error> {
    let Setting { threads, has_spare_cpu, observer, cancel, deadline, .. } = setting;
    let keeps_partial = started.as_ref().is_some_and(|it| it.keeps_partial);
    let (mut output, rest) = started.map(|it| (it.output, (it.layout, it.watch))).unzip();
    let (layout, watch) = rest.unzip();
    let mut ledger = Ledger::new(observer);
    let mut rows = 0;
    let write = &mut |Delivery { block, tally }: &mut Delivery| {
        // A write that fails may leave half a row, and then there is nothing whole to keep.
        let rows_after = mem::take(&mut rows) + block.rows;
        output.as_mut().map_or(Ok(()), |output| output.write(block))?;
        rows = rows_after;
        tally.iter().for_each(|tally| ledger.enter(tally));
        Ok(ControlFlow::Continue(()))
    };
    let tick = &mut || {
        cancel.check()?;
        if watch.as_ref().is_some_and(|watch| watch.reader_has_left()) {
            return Err(Error::new(ErrorKind::Closed, "the output was closed"));
        }
        observer.tick();
        let is_late = deadline.is_some_and(|deadline| Instant::now() >= deadline);
        Ok(if is_late { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    };
    let result = pipeline::run(Plan { threads, has_spare_cpu, sizes, write, tick }, source, &|worker| {
        body(worker, layout.map(Encoder::new).transpose()?.as_mut())
    });
    match output {
        Some(output) if result.is_ok() => output.finish()?,
        Some(output) if keeps_partial && rows > 0 => {
            output.keep_as_partial()?.inspect(|path| observer.keep(rows, path));
        }
        _ => {}
    }
    result.map(|()| ledger.totals)
}
