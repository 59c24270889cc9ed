//! A record's own fields, and which records an output keeps them of.

use std::borrow::Cow;

use super::batch::{Batch, Lineage, Value};
use super::column::{Column, Role};
use super::records::Records;
use super::text::Rewrite;

/// One field of a record, as its input has it.
#[derive(Clone, Debug)]
pub(crate) struct OwnField<'a> {
    /// Its key, or its column's name.
    pub(crate) name: Option<&'a str>,
    pub(crate) value: FieldValue<'a>,
    /// What it is read as, as a whole or as one of the cells. A prompt that only contains the puzzle has no role.
    pub(crate) role: Role,
}

/// What a field holds. Every field of a CSV is text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FieldValue<'a> {
    Null,
    /// Without quotes or escapes, but otherwise unchanged.
    Text(Cow<'a, [u8]>),
    /// A number, a boolean, an array or an object, as it is written.
    Json(&'a str),
}

impl FieldValue<'_> {
    /// Empty for a null.
    pub(crate) fn bytes(&self) -> &[u8] {
        match self {
            Self::Null => &[],
            Self::Text(text) => text,
            Self::Json(json) => json.as_bytes(),
        }
    }
}

/// Whether `column` means the field of this name and place, and how closely: 0, or 1 for a name in another case.
pub(super) fn fit(column: &Column, name: Option<&str>, place: usize) -> Option<u8> {
    match column {
        Column::Number(number) => (number.get() == place + 1).then_some(0),
        Column::Name(wanted) => name.filter(|name| name.eq_ignore_ascii_case(wanted)).map(|it| u8::from(it != wanted)),
    }
}

/// One row of an output that keeps the input's fields.
#[derive(Clone, Copy)]
pub(crate) struct Pick<'a> {
    /// Counted from the start of its chunk.
    pub(super) record: usize,
    /// The boards that it is written with. `None` where results are added, which leaves the record as it is.
    pub(super) new: Option<Rewrite<'a>>,
}

impl<'a> Pick<'a> {
    /// One for each row of a batch. If it `is_records`, its first fields are the boards that they are written with.
    pub(super) fn all(batch: &Batch<'a>, lineage: Lineage<'a>, is_records: bool) -> Vec<Self> {
        let new = |row| is_records.then(|| rewrite_of(batch, lineage, row));
        (0..batch.len()).map(|row| Self { record: lineage.record(row), new: new(row) }).collect()
    }

    /// Its new boards, if they are disguised or must be spelt with another `blank`.
    pub(super) fn change(&self, blank: Option<u8>) -> Option<Rewrite<'a>> {
        self.new.filter(|new| new.transform.is_some() || blank.is_some())
    }

    /// The puzzle or the solution that it is written with. It is missing where it can't be read.
    pub(super) fn board(&self, role: Role, records: &'a Records) -> Value<'a> {
        let record = self.record;
        match (role, self.new.filter(|new| new.transform.is_some())) {
            _ if records.damage(record).is_some() => Value::Missing,
            (Role::Puzzle, Some(new)) => Value::Board(new.puzzle),
            (Role::Puzzle, None) => {
                records.marks.get(record).map_or(Value::Board(records.puzzle(record)), Value::Marks)
            }
            (Role::Solution, Some(new)) => new.solution.map_or(Value::Missing, Value::Board),
            (Role::Solution, None) => records.solution(record).map_or(Value::Missing, Value::Board),
            _ => Value::Missing,
        }
    }
}

/// The boards of a row whose first fields are its puzzle and any solution.
pub(super) fn rewrite_of<'a>(batch: &Batch<'a>, lineage: Lineage<'a>, row: usize) -> Rewrite<'a> {
    let board = |field| if let Value::Board(board) = batch.value(field, row) { Some(board) } else { None };
    Rewrite {
        // Pencil marks are never changed.
        puzzle: board(0).unwrap_or_default(),
        solution: board(1),
        transform: lineage.transform(row),
    }
}
