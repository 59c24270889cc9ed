//! `dedup`: the first record of each kind. Workers find the fingerprints; only looking them up is done in order.

use super::{CopyLayout, RecordJob, Work};
use crate::board::Minlex;
use crate::dataset::{Fingerprint, FingerprintSet, Likeness};
use crate::pipeline::{Error, Output, lock};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Default)]
pub(crate) struct Scratch {
    minlex: Minlex,
    /// With the record that each is from.
    fingerprints: Vec<(usize, Fingerprint)>,
    keep: Vec<bool>,
}

impl Scratch {
    fn take_fingerprints(&mut self, likeness: Likeness, work: &Work<'_>, is_readable: impl Fn(usize) -> bool) {
        let readable = work.records.puzzles.iter().enumerate().filter(|&(record, _)| is_readable(record));
        self.fingerprints.clear();
        self.fingerprints.extend(
            readable.filter_map(|(record, board)| Some((record, likeness.fingerprint(board, &mut self.minlex).ok()?))),
        );
    }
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

    pub(crate) fn take_set(&self) -> FingerprintSet {
        std::mem::take(&mut lock(&self.seen))
    }
}

impl RecordJob for Exclude {
    type Scratch = Scratch;

    fn work(&self, scratch: &mut Scratch, work: &Work<'_>, out: &mut Output<'_>) -> Result<(), Error> {
        for &(record, _) in &work.records.damaged {
            work.flag_if_invalid(record, out);
        }
        scratch.take_fingerprints(self.likeness, work, |record| work.records.damage(record).is_none());
        let mut seen = lock(&self.seen);
        for &(_, fingerprint) in &scratch.fingerprints {
            seen.insert(fingerprint);
        }
        Ok(())
    }
}

pub(crate) struct KeepFirst {
    layout: CopyLayout,
    likeness: Likeness,
    excluded: FingerprintSet,
    seen: Mutex<FingerprintSet>,
    excluded_records: AtomicU64,
}

impl KeepFirst {
    pub(crate) fn new(layout: CopyLayout, likeness: Likeness, excluded: FingerprintSet) -> Self {
        Self { layout, likeness, excluded, seen: Mutex::default(), excluded_records: AtomicU64::new(0) }
    }

    /// How many of the dropped records were in the excluded set.
    pub(crate) fn excluded_records(&self) -> u64 {
        self.excluded_records.load(Relaxed)
    }
}

impl RecordJob for KeepFirst {
    type Scratch = Scratch;

    fn header(&self, out: &mut Vec<u8>) {
        self.layout.header(out);
    }

    fn work(&self, scratch: &mut Scratch, work: &Work<'_>, out: &mut Output<'_>) -> Result<(), Error> {
        scratch.take_fingerprints(self.likeness, work, |record| self.layout.is_readable(work.records, record));
        let Scratch { fingerprints, keep, .. } = scratch;
        let readable = fingerprints.len();
        fingerprints.retain(|&(_, fingerprint)| !self.excluded.contains(fingerprint));
        self.excluded_records.fetch_add((readable - fingerprints.len()) as u64, Relaxed);

        keep.clear();
        keep.resize(work.records.len(), false);
        out.in_order(|| {
            let mut seen = lock(&self.seen);
            for &(record, fingerprint) in fingerprints.iter() {
                keep[record] = seen.insert(fingerprint);
            }
        })?;
        self.layout.write_picked(work, keep, out);
        Ok(())
    }
}
