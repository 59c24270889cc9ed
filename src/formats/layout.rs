//! All that is settled about an output before its first row.

use super::batch::{Field, Rank};
use super::compress::Compression;
use super::format::Format;
use super::style::Style;

/// What is kept of the input's own fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keeping {
    Nothing,
    /// Every record and what stands between them, with the results added.
    Appending,
    /// The header, and the records that the rows are from. A row's fields are its puzzle and, if any, its solution.
    Records,
}

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) style: Style,
    pub(crate) compression: Option<Compression>,
    pub(crate) keeping: Keeping,
    pub(crate) fields: Vec<Field>,
    /// Whether a record's result is a list. Where there are no named fields, one more empty line parts two lists.
    pub(crate) has_lists: bool,
}

impl Layout {
    pub(crate) fn format(&self) -> Format {
        self.style.format
    }

    /// Whether the output has the fields of this rank.
    pub(crate) fn shows(&self, rank: Rank) -> bool {
        match self.keeping {
            Keeping::Nothing => rank == Rank::Answer || self.format().has_fields(),
            Keeping::Appending => rank != Rank::Context,
            Keeping::Records => true,
        }
    }

    /// The fields that the output has, by their places among all.
    pub(crate) fn shown(&self) -> Vec<usize> {
        (0..self.fields.len()).filter(|&field| self.shows(self.fields[field].rank)).collect()
    }

    pub(crate) fn shown_names(&self) -> Vec<&'static str> {
        self.shown().into_iter().map(|field| self.fields[field].name).collect()
    }
}
