//! Building and cleaning sets of puzzles. No I/O.

mod fingerprints;

pub(crate) use fingerprints::{Fingerprint, FingerprintSet};
