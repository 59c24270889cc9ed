//! `dedup`: the first record of each kind. Workers find the fingerprints; only looking them up is done in order.

use super::copies::Copying;
use super::frame::{RecordJob, Results, Work};
use crate::Backend;
use crate::dataset::{FingerprintSet, Fingerprinter, Likeness, Standing};
use crate::formats::{Error, Field, Status};
use crate::pipeline::lock;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Reads the files of `--against`.
pub(crate) struct Exclude {
    likeness: Likeness,
    seen: Mutex<FingerprintSet>,
}

impl Exclude {
    pub(crate) fn new(likeness: Likeness) -> Self {
        Self { likeness, seen: Mutex::default() }
    }

    pub(crate) fn into_set(self) -> FingerprintSet {
        std::mem::take(&mut lock(&self.seen))
    }
}

impl RecordJob for Exclude {
    type Scratch = Fingerprinter;

    fn scratch(&self, backend: Backend) -> Fingerprinter {
        Fingerprinter::new(self.likeness.exact, backend)
    }

    fn takes_rules(&self) -> bool {
        self.likeness.exact
    }

    fn takes_turns(&self) -> bool {
        true
    }

    fn work(&self, fingerprinter: &mut Fingerprinter, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        out.report_unreadable(work);
        let found = self.likeness.to_exclude(fingerprinter, work.grids(), out.cancel)?;
        lock(&self.seen).extend(work.readable().map(|record| found[record]));
        Ok(())
    }
}

pub(crate) struct KeepFirst {
    copying: Copying,
    likeness: Likeness,
    excluded: Option<FingerprintSet>,
    seen: Mutex<FingerprintSet>,
    excluded_records: AtomicU64,
}

impl KeepFirst {
    pub(crate) fn new(copying: Copying, likeness: Likeness, excluded: Option<FingerprintSet>) -> Self {
        Self { copying, likeness, excluded, seen: Mutex::default(), excluded_records: AtomicU64::new(0) }
    }

    /// How many of the dropped records were in the excluded set.
    pub(crate) fn excluded_records(&self) -> u64 {
        self.excluded_records.load(Relaxed)
    }
}

impl RecordJob for KeepFirst {
    type Scratch = Fingerprinter;

    fn scratch(&self, backend: Backend) -> Fingerprinter {
        Fingerprinter::new(self.likeness.exact, backend)
    }

    fn fields(&self) -> Vec<Field> {
        self.copying.fields()
    }

    fn takes_rules(&self) -> bool {
        self.likeness.exact
    }

    fn takes_turns(&self) -> bool {
        true
    }

    fn work(&self, fingerprinter: &mut Fingerprinter, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let standings = self.likeness.standings(fingerprinter, self.excluded.as_ref(), work.grids(), out.cancel)?;
        let (mut statuses, mut found, mut excluded) = (self.copying.statuses(work), Vec::new(), 0);
        for (record, (standing, status)) in standings.into_iter().zip(&mut statuses).enumerate() {
            match standing {
                _ if *status != Status::Ok => {}
                Standing::Excluded => excluded += 1,
                Standing::NotCompared(why) => *status = why.into(),
                Standing::ToLookUp(fingerprint) => found.push((record, fingerprint)),
            }
        }
        self.excluded_records.fetch_add(excluded, Relaxed);

        let mut keep = vec![false; statuses.len()];
        out.in_order(|| {
            let mut seen = lock(&self.seen);
            found.into_iter().for_each(|(record, fingerprint)| keep[record] = seen.insert(fingerprint));
        })?;
        self.copying.write_picked(work, &statuses, &keep, out)
    }
}
