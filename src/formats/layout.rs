//! All that is settled about an output before its first row.

use super::batch::{Field, Kind, Rank};
use super::board_type::BoardType;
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
    pub(crate) boards: BoardType,
    pub(crate) compression: Option<Compression>,
    pub(crate) keeping: Keeping,
    pub(crate) fields: Vec<Field>,
    /// Whether a record's result is a list. Where there are no named fields, one more empty line parts two lists.
    pub(crate) has_lists: bool,
}

impl Layout {
    /// A layout for classic boards, whose fields are yet to be named.
    pub(crate) fn new(style: Style, compression: Option<Compression>, keeping: Keeping) -> Self {
        Self { style, boards: BoardType::default(), compression, keeping, fields: Vec::new(), has_lists: false }
    }

    /// The layout for these results about such boards. Rules travel with their puzzles, so unless they are the default
    /// ones, they get a field of their own: after the first board, or after the results where records are kept.
    pub(crate) fn holding(self, boards: BoardType, mut fields: Vec<Field>) -> Self {
        let first_board = fields.iter().position(|field| field.kind == Kind::Board);
        if let Some(board) = first_board.filter(|_| boards.has_rules()) {
            let after_results = fields.len() - usize::from(fields.last() == Some(&Field::STATUS));
            let (place, rank) = match self.keeping {
                Keeping::Nothing => (board + 1, fields[board].rank),
                _ if boards.has_rules_field => (after_results, Rank::Context),
                _ => (after_results, Rank::Detail),
            };
            fields.insert(place, Field { name: "rules", kind: Kind::Rules, rank });
        }
        Self { style: Style { symbols: boards.symbols, ..self.style }, boards, fields, ..self }
    }

    /// The place of the field that [`Layout::holding`] added, if any.
    pub(crate) fn rules_field(&self) -> Option<usize> {
        self.fields.iter().position(|field| field.kind == Kind::Rules)
    }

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
