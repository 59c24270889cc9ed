//! Building and cleaning sets of puzzles. No I/O.

mod augment;
mod dedup;
mod filter;
mod fingerprints;
mod seeded;

pub use augment::Disguises;
pub use dedup::Dedup;
pub(crate) use dedup::Likeness;
pub use filter::Filter;
pub(crate) use filter::Judge;
pub(crate) use fingerprints::{Fingerprint, FingerprintSet};
