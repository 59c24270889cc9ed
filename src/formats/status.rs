//! What became of a record.

/// The `status` field of a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Ok,
    /// There is a result, but a limit cut it short.
    Limit,
    Invalid,
    Unsolvable,
    Multiple,
    /// No technique of the Sudoku Explainer scale finishes the puzzle.
    Unrated,
    /// A board fails a check.
    Wrong,
    /// A board has the same cells as an earlier one.
    Repeated,
}

impl Status {
    pub(crate) const ALL: [Self; 8] = [
        Self::Ok,
        Self::Limit,
        Self::Invalid,
        Self::Unsolvable,
        Self::Multiple,
        Self::Unrated,
        Self::Wrong,
        Self::Repeated,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Limit => "limit",
            Self::Invalid => "invalid",
            Self::Unsolvable => "unsolvable",
            Self::Multiple => "multiple",
            Self::Unrated => "unrated",
            Self::Wrong => "wrong",
            Self::Repeated => "repeated",
        }
    }

    /// The status with this [name](Self::name).
    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|status| status.name() == name)
    }

    /// The word that stands in place of the result, if there is no result. Such a record is reported to the user.
    #[inline]
    pub(crate) fn word(self) -> Option<&'static str> {
        (!matches!(self, Self::Ok | Self::Limit)).then(|| self.name())
    }
}
