//! Why an operation on a set of puzzles could not be done.

use crate::cancel::Cancelled;
use std::fmt;

/// Why a set of puzzles could not be split, deduplicated or filtered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DatasetError {
    /// Disguises are recognised only in classic 9×9, so other boards must be compared by their cells alone.
    NeedsExact,
    /// Ratings and samples exist only for classic 9×9.
    OnlyClassic,
    /// The test set would take all the records.
    TooFewRecords {
        /// The size that was asked for.
        wanted: u64,
        /// How many there are.
        records: u64,
    },
    /// Whole groups don't come near the size of the test set.
    TooFewGroups {
        /// The size that was asked for.
        wanted: u64,
        /// The nearest size that was found.
        nearest: u64,
    },
    /// Every record outside the test set had to be withheld.
    NothingToTrainOn,
    /// The work was stopped by its [`Cancel`](crate::Cancel).
    Cancelled,
}

impl From<Cancelled> for DatasetError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl fmt::Display for DatasetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NeedsExact => f.write_str("disguises are recognised only in classic 9×9 puzzles"),
            Self::OnlyClassic => f.write_str("ratings and samples are only for classic 9×9 puzzles"),
            Self::TooFewRecords { wanted, records } => {
                write!(f, "a test set of {wanted} would leave none of the {records} records for training")
            }
            Self::TooFewGroups { wanted, nearest } => {
                write!(f, "there are too few groups for a test set of {wanted}: the nearest size is {nearest}")
            }
            Self::NothingToTrainOn => {
                f.write_str("every other record shares a solution with a test record, or is a near copy of one")
            }
            Self::Cancelled => Cancelled.fmt(f),
        }
    }
}

impl std::error::Error for DatasetError {}
