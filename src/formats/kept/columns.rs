//! The columns that an output keeps, and which of them a record's field belongs in.

use arrow_schema::FieldRef;

use crate::formats::column::{Column, Role};
use crate::formats::fields::OwnField;
use crate::formats::parquet::{Notes, StoredColumn};

/// The columns that an output keeps of its inputs. They are settled before its first row.
#[derive(Debug, Default)]
pub(crate) struct KeptColumns {
    pub(in crate::formats) columns: Vec<KeptColumn>,
    /// Whether the output writes the puzzle, the solution and the rules anew, so that only the other fields are kept.
    pub(super) are_others: bool,
    /// A column of our own words for statuses, which then stands in the output's `status`.
    pub(in crate::formats) status: Option<Column>,
    /// The longest of the first records' lines.
    pub(super) longest: usize,
    pub(in crate::formats) notes: Notes,
}

#[derive(Debug)]
pub(in crate::formats) struct KeptColumn {
    pub(super) label: Label,
    /// Its name, which may be another column's too, and its type.
    pub(in crate::formats) field: FieldRef,
    /// Whether it has the records' whole puzzles or solutions.
    pub(in crate::formats) role: Role,
    pub(in crate::formats) stored: StoredColumn,
}

/// Which fields a column takes.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Label {
    Name(String),
    /// The field without a name at this place, counted from 0.
    Place(usize),
    /// No field is the record's whole board, as in a grid.
    None,
}

impl Label {
    pub(super) fn of(name: Option<&str>, place: usize) -> Self {
        name.filter(|name| !name.is_empty()).map_or(Self::Place(place), |name| Self::Name(name.into()))
    }

    fn takes(&self, name: Option<&str>, place: usize) -> bool {
        match self {
            Self::Name(own) => name == Some(own),
            Self::Place(own) => *own == place && name.is_none_or(str::is_empty),
            Self::None => false,
        }
    }
}

/// The role of a field that is a whole board, and not one of its cells. Any other has none.
pub(super) fn board_role(field: &OwnField<'_>) -> Role {
    let is_board = matches!(field.role, Role::Puzzle | Role::Solution) && field.value.bytes().len() > 2;
    if is_board { field.role } else { Role::Unknown }
}

impl KeptColumns {
    /// Whether the output has a field's contents among its own fields.
    pub(super) fn leaves_out(&self, name: Option<&str>, role: Role) -> bool {
        let is_status = matches!(&self.status, Some(Column::Name(status)) if name == Some(status));
        self.are_others && (is_status || matches!(role, Role::Puzzle | Role::Solution | Role::Rules))
    }

    /// The column for the field at `place`: that of its role if it is a board, or else the first free one of its name.
    pub(super) fn find(
        &self,
        name: Option<&str>,
        place: usize,
        role: Role,
        is_free: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let of_role = (role != Role::Unknown).then(|| self.columns.iter().position(|column| column.role == role));
        let fits = |&column: &usize| self.columns[column].label.takes(name, place) && is_free(column);
        // As a rule, a field's column is at its own place, or a few before it where fields are left out.
        let likely = || (place.saturating_sub(4)..self.columns.len()).find(fits);
        match of_role.flatten() {
            Some(column) => is_free(column).then_some(column),
            None => likely().or_else(|| (0..self.columns.len()).find(fits)),
        }
    }
}
