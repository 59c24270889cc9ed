//! Where a job puts what it made of one chunk: batches for the encoder, and reports for the user.

use super::tally::{MAX_NOTES, Tally, Totals};
use super::work::Work;
use crate::formats::{
    Batch, Block, Encoder, Encoding, Error, ErrorKind, Format, Layout, Lineage, Present, Series, Status, Values,
};
use crate::pipeline::{self, Halt, Outlet};
use crate::{Cancel, Rules};
use std::fmt::Display;

/// A block of this size is passed on. Larger blocks mean fewer writes; smaller ones are still in the cache when written.
const BLOCK_BYTES: usize = 256 << 10;

/// What travels to the writer.
#[derive(Default)]
pub(super) struct Delivery {
    pub(super) block: Block,
    /// A chunk's last delivery has it. An earlier one may have a share of it.
    pub(super) tally: Option<Tally>,
}

impl pipeline::Block for Delivery {
    fn weight(&self) -> usize {
        self.block.weight()
    }

    fn clear(&mut self) {
        self.block.clear();
        self.tally = None;
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Stopped => crate::Cancelled.into(),
            Halt::NoThread(error) => Self::from(error).in_file("can't start a thread"),
            Halt::Panicked => Self::new(ErrorKind::Io, "a thread failed: this is a bug"),
        }
    }
}

/// The results of one chunk. An error from any method means that the run is over.
pub(crate) struct Results<'a> {
    /// Pass it to every operation.
    pub(crate) cancel: &'a Cancel,
    outlet: Outlet<'a, Delivery, Error>,
    /// `None` where a job only reports.
    encoding: Option<Encoding<'a>>,
    /// What the rows are made from, unless they are generated.
    work: Option<&'a Work<'a>>,
    tally: Tally,
}

impl<'a> Results<'a> {
    /// Has `job` fill the results of a chunk, and ends it.
    pub(super) fn gather(
        outlet: Outlet<'a, Delivery, Error>,
        cancel: &'a Cancel,
        encoder: Option<&'a mut Encoder>,
        (work, tally): (Option<&'a Work<'a>>, Tally),
        job: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let encoding = encoder.map(|encoder| encoder.start(work.map(Work::origin))).transpose()?;
        let mut results = Self { cancel, outlet, encoding, work, tally };
        let result = job(&mut results);
        let Self { mut outlet, encoding, tally, .. } = results;
        let block = &mut outlet.block.block;
        // After a failure, what stands between the chunk's later records must not be kept without them.
        let sealed = encoding.map_or(Ok(()), |mut it| if result.is_ok() { it.finish(block) } else { it.seal(block) });
        outlet.block.tally = Some(tally);
        Ok(outlet.close(result.and(sealed))?)
    }

    /// Writes a row for each record, and reports those whose status is a word.
    pub(crate) fn answer(&mut self, work: &Work<'_>, columns: &[Series<'_>], statuses: &[Status]) -> Result<(), Error> {
        self.report_all(work, statuses);
        self.write(columns, statuses, Lineage::From(0))
    }

    /// Writes rows: `columns` has one for each of the job's own fields. It waits if the writer is behind, so a job that
    /// writes a few thousand rows at a time needs little memory however many it has.
    pub(crate) fn write(
        &mut self,
        columns: &[Series<'_>],
        statuses: &[Status],
        lineage: Lineage<'_>,
    ) -> Result<(), Error> {
        let Some((layout, step)) = self.encoding.as_ref().map(|it| (it.layout(), it.rows_at_once())) else {
            return Ok(());
        };
        let (mut columns, rules) = (columns.to_vec(), self.rules_of_rows(layout, statuses.len(), lineage));
        if let Some(place) = layout.rules_field() {
            columns.insert(place, (Values::Rules(&rules), Present::IfReadable));
        }
        let batch = Batch { side: layout.boards.side(), fields: &layout.fields, columns: &columns, statuses };
        let mut slice = Vec::new();
        for first in (0..batch.len()).step_by(step) {
            if self.outlet.block.block.bytes.len() >= BLOCK_BYTES {
                self.flush()?;
            }
            let rows = batch.slice(first..batch.len().min(first + step), &mut slice);
            if let Some(encoding) = &mut self.encoding {
                encoding.encode(&rows, lineage.skip(first), &mut self.outlet.block.block)?;
            }
        }
        if layout.format() == Format::Pdf { self.solve_for_book(layout, statuses, lineage) } else { Ok(()) }
    }

    /// Finds the answers to the rows just written, and reports each record whose puzzle has none or several.
    fn solve_for_book(&mut self, layout: &Layout, statuses: &[Status], lineage: Lineage<'_>) -> Result<(), Error> {
        let found = self.outlet.block.block.solve_last(statuses.len(), layout, self.cancel)?;
        let changed = (0..found.len()).filter(|&row| found[row] != statuses[row]);
        let mut faults: Vec<_> = changed.map(|row| (lineage.record(row), found[row])).collect();
        faults.dedup();
        if let Some(work) = self.work {
            faults.into_iter().for_each(|(record, status)| self.report(work, record, status));
        }
        Ok(())
    }

    /// The rules of each row, or one value for all.
    fn rules_of_rows(&self, layout: &Layout, rows: usize, lineage: Lineage<'_>) -> Vec<Rules> {
        match self.work.map(|work| work.records) {
            Some(records) if records.runs().nth(1).is_some() => {
                (0..rows).map(|row| records.rules(lineage.record(row)).clone()).collect()
            }
            Some(records) => vec![records.rules(0).clone()],
            None => vec![layout.boards.rules.clone()],
        }
    }

    /// Passes on what has been written, without waiting for a block to fill.
    pub(crate) fn flush(&mut self) -> Result<(), Error> {
        self.encoding.as_mut().map_or(Ok(()), |encoding| encoding.seal(&mut self.outlet.block.block))?;
        Ok(self.outlet.send()?)
    }

    /// For a generator: passes on what has been written, and counts these `records` now, not at the end of the chunk.
    pub(crate) fn deliver(&mut self, records: u64) -> Result<(), Error> {
        let mut tally = Tally { progress: records, ..Tally::default() };
        tally.totals.records = records;
        self.tally.progress -= records;
        self.tally.totals.records -= records;
        self.outlet.block.tally = Some(tally);
        self.flush()
    }

    /// Whether the writer has taken all that this chunk has passed on, so that passing on more won't mean waiting.
    pub(crate) fn has_caught_up(&self) -> bool {
        self.outlet.is_clear()
    }

    /// The block being filled, for a [`Template`](crate::formats::Template).
    pub(crate) fn block(&mut self) -> &mut Block {
        &mut self.outlet.block.block
    }

    /// The ordered stage: runs `step` after every earlier chunk's and before any later one's. At most once a chunk.
    pub(crate) fn in_order<T>(&mut self, step: impl FnOnce() -> T) -> Result<T, Error> {
        Ok(self.outlet.in_order(step)?)
    }

    pub(crate) fn totals(&mut self) -> &mut Totals {
        &mut self.tally.totals
    }

    /// Counts and reports every record whose status is not `ok`.
    pub(crate) fn report_all(&mut self, work: &Work<'_>, statuses: &[Status]) {
        // Looking at all of them, with no early way out, is what the compiler can vectorise.
        if statuses.iter().fold(false, |any, &status| any | (status != Status::Ok)) {
            statuses.iter().enumerate().for_each(|(record, &status)| self.report(work, record, status));
        }
    }

    /// Reports the records that can't be read.
    pub(crate) fn report_unreadable(&mut self, work: &Work<'_>) {
        work.records.damaged.iter().for_each(|&(record, _)| self.report(work, record, Status::Invalid));
    }

    /// Counts a record's status, and reports it with the usual cause. Call it for records in ascending order.
    pub(crate) fn report(&mut self, work: &Work<'_>, record: usize, status: Status) {
        self.report_as(work, record, status, || work.cause(record, status));
    }

    /// The same, with a cause of the job's own. `cause` runs only for the first few.
    pub(crate) fn report_as<C: Display>(
        &mut self,
        work: &Work<'_>,
        record: usize,
        status: Status,
        cause: impl FnOnce() -> C,
    ) {
        if status != Status::Ok {
            self.tally.totals.enter(status);
        }
        if status.word().is_some() && self.tally.notes.len() < MAX_NOTES {
            self.tally.notes.push((work.position(record), cause().to_string()));
        }
    }
}
