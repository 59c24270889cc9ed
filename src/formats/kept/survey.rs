//! The columns that an output keeps, and how the inputs' own columns and first records settle them.

use super::arrays::{joined, type_of};
use crate::formats::batch::Status;
use crate::formats::column::{Column, Role};
use crate::formats::fields::OwnField;
use crate::formats::format::Format;
use crate::formats::input::{Input, Origin};
use crate::formats::layout::{Keeping, Layout};
use crate::formats::parquet::{Notes, StoredColumn, nullable};
use arrow_schema::{DataType, Field, FieldRef};
use std::sync::Arc;

/// Learns the columns from the inputs that it is shown.
pub(crate) struct Survey {
    kept: KeptColumns,
    /// For each column, the last record that had a field for it, and whether any had a value.
    seen: Vec<(usize, bool)>,
    records: usize,
    inputs: usize,
    /// Whether the columns need types.
    is_typed: bool,
    /// Whether some readable record has no field that is its whole puzzle, and whether one of those has a solution.
    lacks_puzzles: bool,
    lacks_solutions: bool,
    /// Whether a field called `status` has held other words than ours.
    has_other_statuses: bool,
    /// Whether every input names all its columns before its first record.
    are_all_named: bool,
}

impl Survey {
    /// A survey for an output that keeps records, or else for one that writes them anew and keeps their other fields.
    /// `None` where the first input's lines are kept as they are, or the output has no room for columns.
    pub(crate) fn new(layout: &Layout, first: &dyn Input) -> Option<Self> {
        let (format, are_others) = (layout.format(), layout.keeping == Keeping::Nothing);
        let own_format =
            first.own_format().map(|own| if own == Format::Jsonl && format == Format::Json { format } else { own });
        let is_needed = match format {
            _ if are_others => format.has_fields(),
            Format::Line => first.as_text().is_none(),
            _ => format.has_fields() && own_format != Some(format),
        };
        is_needed.then(|| Self {
            kept: KeptColumns { are_others, ..KeptColumns::default() },
            seen: Vec::new(),
            records: 0,
            inputs: 0,
            is_typed: format == Format::Parquet,
            lacks_puzzles: false,
            lacks_solutions: false,
            has_other_statuses: false,
            are_all_named: true,
        })
    }

    /// Takes in the columns that an input has named. Call it after its first records have been added.
    pub(crate) fn add_input(&mut self, input: &dyn Input) {
        (self.inputs, self.records) = (self.inputs + 1, self.records + 1);
        let Some(table) = input.as_parquet() else {
            let is_json = input.own_format() == Some(Format::Jsonl);
            self.are_all_named &= input.as_text().is_none() || (!is_json && !input.field_names().is_empty());
            let is_kept_header = !self.kept.are_others && !is_json;
            for (place, name) in input.field_names().iter().enumerate().filter(|_| is_kept_header) {
                if !self.kept.columns.iter().any(|column| column.label == Label::of(Some(name), place)) {
                    self.column(Some(name), place, Role::Unknown);
                }
            }
            return;
        };
        if self.inputs == 1 {
            self.kept.notes = table.notes();
        }
        for (place, (field, role, stored)) in table.columns().enumerate() {
            // A range index is a column only where the first input made it one.
            let is_later_index = stored.is_empty() && self.inputs > 1 && !self.kept.are_others;
            if !self.kept.leaves_out(None, role) && !is_later_index {
                let (known, role) = (self.kept.columns.len(), if role == Role::Rules { Role::Unknown } else { role });
                let number = self.column(Some(field.name()), place, role);
                self.seen[number].1 = true;
                let column = &mut self.kept.columns[number];
                if number == known || (column.field.data_type().is_null() && !field.data_type().is_null()) {
                    (column.field, column.stored) = (Arc::clone(field), stored);
                }
                widen(column, field.data_type());
            }
        }
    }

    /// Allows for an input that can't be looked at before its turn.
    pub(crate) fn add_pipe(&mut self) {
        (self.inputs, self.are_all_named) = (self.inputs + 1, false);
    }

    /// Takes in the readable records of a chunk.
    pub(crate) fn add(&mut self, Origin { chunk, records }: Origin<'_>) {
        let status = Column::Name("status".into());
        for record in (0..records.len()).filter(|&record| records.damage(record).is_none()) {
            let word = self.kept.are_others.then(|| chunk.field(records, record, &status)).flatten();
            self.has_other_statuses |= word.is_some_and(|word| !word.is_empty() && Status::named(&word).is_none());
            if chunk.as_parquet().is_some() {
                continue;
            }
            let (mut place, mut has_puzzle) = (0, false);
            self.records += 1;
            chunk.fields(records, record, &mut |field| {
                has_puzzle |= board_role(&field) == Role::Puzzle;
                self.add_field(&field, place);
                place += 1;
            });
            self.kept.longest = self.kept.longest.max(records.text_len(record));
            self.lacks_puzzles |= !has_puzzle;
            self.lacks_solutions |= !has_puzzle && !records.solutions.is_empty();
        }
    }

    fn add_field(&mut self, field: &OwnField<'_>, place: usize) {
        if !self.kept.leaves_out(None, field.role) {
            let number = self.column(field.name, place, board_role(field));
            self.seen[number].1 |= !field.value.bytes().is_empty();
            if self.is_typed {
                widen(&mut self.kept.columns[number], &type_of(&field.value));
            }
        }
    }

    /// The column for a field of the present record, which is added if there is none.
    fn column(&mut self, name: Option<&str>, place: usize, role: Role) -> usize {
        let number =
            self.kept.find(name, place, role, |column| self.seen[column].0 != self.records).unwrap_or_else(|| {
                self.kept.columns.push(new_column(Label::of(name, place), role));
                self.seen.push((0, false));
                self.seen.len() - 1
            });
        self.seen[number].0 = self.records;
        if role != Role::Unknown {
            self.kept.columns[number].role = role;
        }
        number
    }

    /// `None` where there is nothing to keep, now or later.
    pub(crate) fn finish(mut self) -> Option<KeptColumns> {
        let KeptColumns { columns, are_others, status, .. } = &mut self.kept;
        // A delimiter at the end of a line makes no column.
        while matches!(
            (columns.last(), self.seen.pop()),
            (Some(KeptColumn { label: Label::Place(_), .. }), Some((_, false)))
        ) {
            columns.pop();
        }
        if *are_others {
            let own = columns.iter().position(|column| column.label == Label::Name("status".into()));
            *status = own
                .filter(|_| !self.has_other_statuses)
                .map(|own| Column::Name(columns.remove(own).field.name().clone()));
            if columns.is_empty() && status.is_none() && self.are_all_named {
                return None;
            }
        } else {
            for (role, is_lacking) in
                [(Role::Solution, self.lacks_solutions), (Role::Puzzle, self.lacks_puzzles || columns.is_empty())]
            {
                if is_lacking && columns.iter().all(|column| column.role != role) {
                    columns.insert(0, new_column(Label::None, role));
                }
            }
        }
        for column in columns {
            let mut field = Field::clone(&column.field);
            match (&column.label, column.role) {
                (Label::Name(_), _) => {}
                (_, Role::Puzzle) => field.set_name("puzzle"),
                (_, Role::Solution) => field.set_name("solution"),
                (Label::Place(place), _) => field.set_name(format!("column_{}", place + 1)),
                (Label::None, _) => unreachable!("only a board has no field"),
            }
            if column.stored.is_empty() {
                field.set_data_type(without_unknown(field.data_type(), &DataType::Utf8View));
            }
            column.field = field.into();
            // Another input may have nulls where the first allows none.
            if self.inputs > 1 {
                column.field = nullable(&column.field);
                column.stored.noted = column.stored.noted.as_deref().map(nullable);
            }
        }
        Some(self.kept)
    }
}

fn new_column(label: Label, role: Role) -> KeptColumn {
    let name = if let Label::Name(name) = &label { name } else { "" };
    KeptColumn { field: Field::new(name, DataType::Null, true).into(), label, role, stored: StoredColumn::default() }
}

/// Gives a column a type that also holds the values of another.
fn widen(column: &mut KeptColumn, other: &DataType) {
    let joined = joined(column.field.data_type(), other);
    if joined != *column.field.data_type() {
        (column.field, column.stored) = (Field::new(column.field.name(), joined, true).into(), StoredColumn::default());
    }
}

/// Where only nulls have been seen, the type is `usual`, or integers in a list.
fn without_unknown(data_type: &DataType, usual: &DataType) -> DataType {
    match data_type {
        DataType::Null => usual.clone(),
        DataType::List(item) => super::arrays::list_of(without_unknown(item.data_type(), &DataType::Int64)),
        other => other.clone(),
    }
}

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
