//! `dedup`: the first record of each kind. Workers find the fingerprints; only looking them up is done in order.

use super::copies::Copying;
use super::frame::{RecordJob, Results, Work};
use crate::Backend;
use crate::dataset::{Fingerprint, FingerprintSet, Fingerprinter, Likeness};
use crate::formats::{Error, Field, Status};
use crate::pipeline::lock;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The fingerprints of the records whose status is `ok`, each with its record. One that has none gets another status.
fn fingerprints(
    fingerprinter: &mut Fingerprinter,
    work: &Work<'_>,
    statuses: &mut [Status],
    out: &Results<'_>,
) -> Result<Vec<(usize, Fingerprint)>, Error> {
    let (mut results, mut found) = (work.room_for_results(), Vec::new());
    fingerprinter.fingerprints(work.puzzles(), &mut results, out.cancel)?;
    for (record, (result, status)) in results.into_iter().zip(statuses).enumerate() {
        match result {
            _ if *status != Status::Ok => {}
            Ok(fingerprint) => found.push((record, fingerprint)),
            Err(error) => *status = error.into(),
        }
    }
    Ok(found)
}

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
        Fingerprinter::new(self.likeness, backend)
    }

    fn takes_turns(&self) -> bool {
        true
    }

    fn work(&self, fingerprinter: &mut Fingerprinter, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let mut statuses = Copying { writes_solutions: false }.statuses(work);
        let found = fingerprints(fingerprinter, work, &mut statuses, out)?;
        out.report_all(work, &statuses);
        let mut seen = lock(&self.seen);
        for (_, fingerprint) in found {
            seen.insert(fingerprint);
        }
        Ok(())
    }
}

pub(crate) struct KeepFirst {
    copying: Copying,
    likeness: Likeness,
    excluded: FingerprintSet,
    seen: Mutex<FingerprintSet>,
    excluded_records: AtomicU64,
}

impl KeepFirst {
    pub(crate) fn new(copying: Copying, likeness: Likeness, excluded: FingerprintSet) -> Self {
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
        Fingerprinter::new(self.likeness, backend)
    }

    fn fields(&self) -> Vec<Field> {
        self.copying.fields()
    }

    fn takes_turns(&self) -> bool {
        true
    }

    fn work(&self, fingerprinter: &mut Fingerprinter, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let mut statuses = self.copying.statuses(work);
        let mut found = fingerprints(fingerprinter, work, &mut statuses, out)?;
        let all = found.len();
        found.retain(|&(_, fingerprint)| !self.excluded.contains(fingerprint));
        self.excluded_records.fetch_add((all - found.len()) as u64, Relaxed);

        let mut keep = vec![false; statuses.len()];
        out.in_order(|| {
            let mut seen = lock(&self.seen);
            found.into_iter().for_each(|(record, fingerprint)| keep[record] = seen.insert(fingerprint));
        })?;
        self.copying.write_picked(work, &statuses, &keep, out)
    }
}
