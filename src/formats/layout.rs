//! All that is settled about an output before its first row.

use super::batch::{Field, Kind, Rank};
use super::board_type::BoardType;
use super::column::unused;
use super::compress::Compression;
use super::error::{Error, ErrorKind};
use super::format::Format;
use super::kept::KeptColumns;
use super::pdf::PageSetup;
use super::style::Style;
use std::sync::Arc;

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
    /// The input's columns, unless its lines are kept as they are. Where it keeps nothing else, they follow the fields.
    pub(crate) kept: Option<Arc<KeptColumns>>,
    pub(crate) fields: Vec<Field>,
    /// Whether a record's result is a list. Where there are no named fields, one more empty line parts two lists.
    pub(crate) has_lists: bool,
    pub(crate) pages: PageSetup,
}

/// An output's columns, each with a name of its own.
pub(super) struct ColumnNames {
    /// The fields that it writes, by their places among all, and their names.
    pub(super) results: Vec<usize>,
    pub(super) result_names: Vec<String>,
    pub(super) kept_names: Vec<String>,
    pub(super) has_results_first: bool,
}

impl ColumnNames {
    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        let (results, kept) = (&self.result_names, &self.kept_names);
        if self.has_results_first { results.iter().chain(kept) } else { kept.iter().chain(results) }
    }
}

impl Layout {
    /// A layout for classic boards, whose fields are yet to be named.
    pub(crate) fn new(style: Style, compression: Option<Compression>, keeping: Keeping) -> Self {
        Self {
            style,
            boards: BoardType::default(),
            compression,
            keeping,
            kept: None,
            fields: Vec::new(),
            has_lists: false,
            pages: PageSetup::default(),
        }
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

    /// Refuses a blank that is one of the boards' digits.
    pub(crate) fn check_blank(&self) -> Result<(), Error> {
        if self.style.blank == Some(self.boards.symbols.0[0]) && self.format() != Format::Grid {
            return Err(Error::new(
                ErrorKind::Request,
                "0 is a digit of these puzzles, so it can't be the blank: leave out --blank",
            ));
        }
        Ok(())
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

    pub(super) fn header(&self) -> ColumnNames {
        let is_written = |field: &Field| match self.keeping {
            Keeping::Records => field.kind == Kind::Rules && field.rank != Rank::Context,
            // In a typed column no word can stand in place of a result, so appended results bring their status along.
            _ => self.shows(field.rank) || (self.format() == Format::Parquet && *field == Field::STATUS),
        };
        let results: Vec<usize> = (0..self.fields.len()).filter(|&field| is_written(&self.fields[field])).collect();
        let own: Vec<String> = results.iter().map(|&field| self.fields[field].name.into()).collect();
        let kept: Vec<String> = self.kept.iter().flat_map(|it| &it.columns).map(|it| it.field.name().clone()).collect();
        // Those that come first keep their names. A kept name that differs only in its case is no repeat.
        let has_results_first = self.keeping == Keeping::Nothing;
        let mut names = if has_results_first { own.clone() } else { Vec::new() };
        for name in &kept {
            let is_taken = names.contains(name) || (has_results_first && unused(name, &own) != *name);
            names.push(if is_taken { unused(name, &[&names[..], &kept].concat()) } else { name.clone() });
        }
        let kept_names = names.split_off(names.len() - kept.len());
        let result_names = if has_results_first { own } else { own.iter().map(|it| unused(it, &kept_names)).collect() };
        ColumnNames { results, result_names, kept_names, has_results_first }
    }

    /// How a text's lines are kept under [`Keeping::Records`].
    pub(super) fn keep_records(&self) -> super::text::Keep<'static> {
        super::text::Keep::Records { adds_rules: !self.header().results.is_empty() }
    }

    pub(crate) fn shown_names(&self) -> Vec<&'static str> {
        self.shown().into_iter().map(|field| self.fields[field].name).collect()
    }
}
