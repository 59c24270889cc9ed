//! How a command ends.

use crate::formats::{Error, ErrorKind};
use crate::jobs::Totals;
use std::fmt::Display;

/// How a command that finished went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    Done,
    /// Some record got a word in place of a result, or failed a check.
    Faults,
}

impl From<Totals> for Verdict {
    fn from(totals: Totals) -> Self {
        if totals.reported() == 0 { Self::Done } else { Self::Faults }
    }
}

/// The arguments ask for something that can't be done. The message names the way out.
pub(super) fn refusal(message: impl Display) -> Error {
    Error::new(ErrorKind::Request, message)
}
