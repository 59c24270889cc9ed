//! Building and cleaning sets of puzzles. No I/O.

mod augment;
mod canonical;
mod dedup;
mod error;
mod filter;
mod fingerprints;
mod judge;
mod likeness;
mod lottery;
mod near;
mod pieces;
mod seeded;
mod split;
mod test_groups;

pub(crate) use augment::transforms;
pub use augment::{Augment, Disguises};
pub use dedup::Dedup;
pub(crate) use dedup::{Likeness, Standing};
pub use error::DatasetError;
pub use filter::Filter;
pub(crate) use fingerprints::{Fingerprint, FingerprintSet};
pub(crate) use judge::Judge;
pub(crate) use likeness::{Compared, Fingerprinter};
pub(crate) use lottery::Lottery;
pub use split::{Assignment, Split, TestSize};
pub(crate) use split::{Splitter, TestRecords, TestSet, Ticket};
pub(crate) use test_groups::{Draw, TestGroups};
