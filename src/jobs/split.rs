//! `split`: a training set and a test set.
//!
//! Only the test set is remembered, so the input is read once for each of [`Split`]'s passes, and once before them to
//! count the records where the size is a share.

use super::copies::Copying;
use super::frame::{RecordJob, Results, Work};
use crate::dataset::{Draw, Splitter, TestGroups, TestRecords, TestSet, Ticket};
use crate::formats::{Column, Error, ErrorKind, Field, Status};
use crate::pipeline::lock;
use crate::{Assignment, Backend, DatasetError, Split};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

impl From<DatasetError> for Error {
    fn from(error: DatasetError) -> Self {
        Self::new(if error == DatasetError::Cancelled { ErrorKind::Cancelled } else { ErrorKind::Request }, error)
    }
}

/// What all the passes have in common.
pub(crate) struct Splitting {
    pub(crate) split: Split,
    /// A record's group is named by the first of these columns in which it has a value.
    pub(crate) columns: Vec<Column>,
    /// It decides which records can be written, and so must be that of the output that asks more of them.
    pub(crate) strictest: Copying,
}

/// Counts the records that can be written, as the `dropped` of its totals.
pub(crate) struct CountRecords<'a>(pub(crate) &'a Splitting);

impl RecordJob for CountRecords<'_> {
    type Scratch = ();

    fn scratch(&self, _: Backend) {}

    fn takes_rules(&self) -> bool {
        self.0.split.exact
    }

    fn work(&self, (): &mut (), work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let statuses = self.0.strictest.statuses(work);
        out.totals().dropped += statuses.into_iter().filter(|&status| status == Status::Ok).count() as u64;
        Ok(())
    }
}

/// What a pass does with the records.
#[derive(Clone, Copy)]
pub(crate) enum Step<'a> {
    /// Enters their groups. Only this pass reports the records that can't be written.
    Draw(&'a Mutex<Draw>),
    /// Writes and remembers those of the test set.
    Test(&'a TestGroups, &'a Mutex<TestRecords>),
    /// Writes those of the training set.
    Train(&'a TestSet),
}

pub(crate) struct Pass<'a> {
    splitting: &'a Splitting,
    step: Step<'a>,
    copying: Copying,
    /// The sum of the lots, which shows whether two passes saw the same records.
    checksum: AtomicU64,
    named: AtomicU64,
    written: AtomicU64,
}

/// What a pass saw and did.
pub(crate) struct Passed {
    pub(crate) checksum: u64,
    /// How many records had a value that names their group.
    pub(crate) named: u64,
    pub(crate) written: u64,
}

impl<'a> Pass<'a> {
    pub(crate) fn new(splitting: &'a Splitting, step: Step<'a>, copying: Copying) -> Self {
        Self { splitting, step, copying, checksum: 0.into(), named: 0.into(), written: 0.into() }
    }

    pub(crate) fn finish(self) -> Passed {
        Passed {
            checksum: self.checksum.into_inner(),
            named: self.named.into_inner(),
            written: self.written.into_inner(),
        }
    }

    /// The records whose status is `ok`, each with its ticket.
    fn tickets(
        &self,
        splitter: &mut Splitter,
        work: &Work<'_>,
        statuses: &[Status],
        out: &Results<'_>,
    ) -> Result<Vec<(usize, Ticket)>, Error> {
        let group = |record: usize| {
            let value = |column| work.chunk().field(work.records, record, column).filter(|value| !value.is_empty());
            if statuses[record] == Status::Ok { self.splitting.columns.iter().find_map(value) } else { None }
        };
        let groups: Vec<Option<String>> = (0..statuses.len()).map(group).collect();
        let tickets = splitter.tickets(work.grids(), |record| groups[record].as_deref().unwrap_or(""), out.cancel)?;
        let tickets: Vec<_> = tickets.into_iter().enumerate().filter(|&(at, _)| statuses[at] == Status::Ok).collect();
        self.named.fetch_add(groups.iter().flatten().count() as u64, Relaxed);
        self.checksum.fetch_add(tickets.iter().map(|(_, ticket)| ticket.lot).fold(0, u64::wrapping_add), Relaxed);
        Ok(tickets)
    }
}

impl RecordJob for Pass<'_> {
    type Scratch = Splitter;

    fn scratch(&self, backend: Backend) -> Splitter {
        Splitter::new(&self.splitting.split, backend)
    }

    fn fields(&self) -> Vec<Field> {
        self.copying.fields()
    }

    fn takes_rules(&self) -> bool {
        self.splitting.split.exact
    }

    fn work(&self, splitter: &mut Splitter, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let statuses = self.splitting.strictest.statuses(work);
        let (tickets, mut kept) = (self.tickets(splitter, work, &statuses, out)?, Vec::new());
        match self.step {
            Step::Draw(draw) => {
                out.report_all(work, &statuses);
                let mut draw = lock(draw);
                tickets.iter().for_each(|(_, ticket)| draw.enter(ticket.lot));
            }
            Step::Test(groups, all) => {
                let mut own = TestRecords::default();
                for (record, ticket) in tickets.into_iter().filter(|(_, ticket)| groups.contains(ticket.lot)) {
                    out.cancel.check()?;
                    splitter.gather(work.records.puzzle(record), ticket, &mut own);
                    kept.push(record);
                }
                lock(all).append(own);
            }
            Step::Train(test) => {
                for (record, ticket) in tickets {
                    out.cancel.check()?;
                    if splitter.assign(work.records.puzzle(record), ticket, test) == Assignment::Train {
                        kept.push(record);
                    }
                }
            }
        }
        self.written.fetch_add(kept.len() as u64, Relaxed);
        self.copying.write(work, kept, out)
    }
}
