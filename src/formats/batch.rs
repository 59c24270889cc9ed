//! Results as typed columns: all that passes from a job to an encoder.

use super::write::{Status, Value};
use crate::Board;

/// A field of the output. An output's fields are known before its first row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Field {
    pub(crate) name: &'static str,
    pub(crate) kind: Kind,
    pub(crate) rank: Rank,
}

/// The type of a field's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Board,
    Number,
    /// A finite number, which text has with this many decimals.
    Decimal(usize),
    /// One of the program's own words. It is not escaped, so it must never be a user's text.
    Word,
}

/// What a field is to its row, which decides the layouts that show it. Formats with named fields show them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rank {
    /// What the record itself holds, or its status. A kept record has no need of it.
    Context,
    /// A lesser result, which is added to a kept record too.
    Detail,
    /// What was asked for. Formats without named fields show these alone.
    Answer,
}

/// One field's value in every row.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Values<'a> {
    Boards(&'a [Board]),
    Numbers(&'a [u64]),
    Decimals(&'a [f64]),
    Words(&'a [&'static str]),
    /// The words for the batch's own statuses.
    Statuses,
}

/// The rows in which a field has a value. In the others, what [`Values`] holds means nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Present<'a> {
    Always,
    /// Unless the status is `invalid`.
    IfReadable,
    /// Unless a status's word stands in place of the result.
    IfAnswered,
    Where(&'a [bool]),
}

/// Rows of results.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Batch<'a> {
    pub(crate) fields: &'a [Field],
    /// The values of each of the fields.
    pub(crate) columns: &'a [(Values<'a>, Present<'a>)],
    /// One for each row.
    pub(crate) statuses: &'a [Status],
}

impl<'a> Batch<'a> {
    pub(crate) fn len(&self) -> usize {
        self.statuses.len()
    }

    /// Whether a field has a value in a row.
    #[inline]
    pub(crate) fn has_value(&self, field: usize, row: usize) -> bool {
        match self.columns[field].1 {
            Present::Always => true,
            Present::IfReadable => self.statuses[row] != Status::Invalid,
            Present::IfAnswered => self.statuses[row].word().is_none(),
            Present::Where(is_present) => is_present[row],
        }
    }

    #[inline]
    pub(crate) fn value(&self, field: usize, row: usize) -> Value<'a> {
        match (self.columns[field].0, self.fields[field].kind) {
            _ if !self.has_value(field, row) => Value::Missing,
            (Values::Boards(boards), _) => Value::Board(&boards[row]),
            (Values::Numbers(numbers), _) => Value::Number(numbers[row]),
            (Values::Decimals(numbers), Kind::Decimal(decimals)) => Value::Decimal(numbers[row], decimals),
            (Values::Decimals(_), _) => unreachable!("decimals are the values of a decimal field"),
            (Values::Words(words), _) => Value::Word(words[row]),
            (Values::Statuses, _) => Value::Word(self.statuses[row].name()),
        }
    }
}
