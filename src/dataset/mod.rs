//! Building and cleaning sets of puzzles. No I/O.

mod augment;
mod canonical;
mod dedup;
mod filter;
mod fingerprints;
mod grade;
mod judge;
mod likeness;
mod lottery;
mod seeded;

pub use augment::{Augment, Disguises};
pub use dedup::Dedup;
pub use filter::Filter;
pub(crate) use fingerprints::{Fingerprint, FingerprintSet};
pub use grade::Grade;
pub(crate) use grade::Grader;
pub(crate) use judge::Judge;
pub(crate) use likeness::{Fingerprinter, Likeness};
pub(crate) use lottery::Lottery;
