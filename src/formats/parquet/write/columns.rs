//! The columns that a text input's own fields become.

use std::ops::Range;

use serde_json::Value;

use crate::Board;
use crate::formats::column::unused;
use crate::formats::records::Records;
use crate::formats::text::input::Chunk;
use crate::formats::text::{FieldValue, cells};

/// The type of a column that we make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ColumnType {
    Text,
    Integer,
    Float,
    Bool,
    /// Integers in lists, this many deep: 1 or 2.
    List(i16),
}

/// The integers that a float holds exactly.
const EXACT: Range<i64> = -(1 << 53)..1 << 53;

impl ColumnType {
    /// The narrowest type for a value. A null fits any.
    fn of(value: &FieldValue<'_>) -> Option<Self> {
        Some(match value {
            FieldValue::Null => return None,
            FieldValue::Bool(_) => Self::Bool,
            FieldValue::Number(number) if number.parse::<i64>().is_ok() => Self::Integer,
            FieldValue::Number(number) if float(number).is_some() => Self::Float,
            FieldValue::Nested(json) => {
                [1, 2].into_iter().find(|&it| list(json, it).is_some()).map_or(Self::Text, Self::List)
            }
            FieldValue::Number(_) | FieldValue::Text(_) => Self::Text,
        })
    }

    /// A type for the values of both.
    fn join(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            (Self::Integer, Self::Float) | (Self::Float, Self::Integer) => Self::Float,
            _ => Self::Text,
        }
    }
}

/// A JSON number as a float, unless it is an integer that would lose digits.
pub(super) fn float(number: &str) -> Option<f64> {
    let is_exact = number.contains(['.', 'e', 'E']) || number.parse().is_ok_and(|whole| EXACT.contains(&whole));
    number.parse().ok().filter(|float: &f64| is_exact && float.is_finite())
}

/// JSON, if it is integers in lists `depth` deep.
pub(super) fn list(json: &str, depth: i16) -> Option<Value> {
    fn fits(value: &Value, depth: i16) -> bool {
        match value {
            Value::Array(items) => depth > 0 && items.iter().all(|item| fits(item, depth - 1)),
            _ => depth == 0 && value.is_i64(),
        }
    }
    json.starts_with('[').then(|| serde_json::from_str(json).ok()).flatten().filter(|value| fits(value, depth))
}

/// Where a column's values come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// A table's field, counted from 0.
    Place(usize),
    Key(String),
    /// No one field holds the record's own board, as with a grid.
    Nowhere,
}

#[derive(Clone, Debug)]
pub(super) struct TextColumn {
    pub(super) name: String,
    pub(super) source: Source,
    /// `None` while only nulls have been seen.
    seen: Option<ColumnType>,
    pub(super) holds_boards: bool,
    pub(super) holds_puzzles: bool,
    pub(super) holds_solutions: bool,
}

impl TextColumn {
    fn new(name: String, source: Source) -> Self {
        Self { name, source, seen: None, holds_boards: false, holds_puzzles: false, holds_solutions: false }
    }

    pub(super) fn kind(&self) -> ColumnType {
        self.seen.unwrap_or(ColumnType::Text)
    }
}

/// Learns the columns from an input's first records.
#[derive(Debug)]
pub(crate) struct Survey {
    columns: Vec<TextColumn>,
    has_records: bool,
    has_solutions: bool,
}

impl Survey {
    /// Starts with a table's header, which may have no names.
    pub(in crate::formats) fn new(header: &[String]) -> Self {
        let mut survey = Self { columns: Vec::new(), has_records: false, has_solutions: false };
        header.iter().enumerate().for_each(|(place, name)| _ = survey.column(Source::Place(place), name));
        survey
    }

    /// Takes in the readable ones of `records`. Where they were parsed from a text, that is `chunk`.
    pub(in crate::formats) fn add(&mut self, chunk: Option<&Chunk>, records: &Records) {
        self.has_solutions |= records.wants_solutions;
        for record in (0..records.len()).filter(|&record| records.damage(record).is_none()) {
            self.has_records = true;
            let Some(chunk) = chunk else { return };
            let mut place = 0;
            chunk.form().for_each_field(chunk.line(records, record), |key, value| {
                self.add_field(&records.puzzles.boards()[record], (key, place), &value);
                place += 1;
            });
        }
    }

    fn add_field(&mut self, puzzle: &Board, (key, place): (Option<&str>, usize), value: &FieldValue<'_>) {
        let text = match value {
            FieldValue::Text(text) => text,
            FieldValue::Nested(text) | FieldValue::Number(text) => *text,
            FieldValue::Bool(_) | FieldValue::Null => "",
        };
        // A delimiter at the end of a line makes no column.
        if key.is_none() && text.is_empty() {
            return;
        }
        let board =
            (text.len() >= 81).then(|| cells::packed(text.as_bytes()).or_else(|_| cells::spread(text.as_bytes())).ok());
        let board = board.flatten();
        let is_puzzle = board.as_ref() == Some(puzzle) && !self.columns.iter().any(|column| column.holds_puzzles);
        let is_solution = !is_puzzle
            && !self.columns.iter().any(|column| column.holds_solutions)
            && board.is_some_and(|board| !puzzle.is_complete() && board.verify_solution_of(puzzle).is_ok());
        if key.is_none() {
            (self.columns.len()..place).for_each(|empty| _ = self.column(Source::Place(empty), ""));
        }
        let column = self.column(key.map_or(Source::Place(place), |key| Source::Key(key.into())), key.unwrap_or(""));
        column.holds_boards |= board.is_some();
        column.holds_puzzles |= is_puzzle;
        column.holds_solutions |= is_solution;
        column.seen = column.seen.into_iter().chain(ColumnType::of(value)).reduce(ColumnType::join);
    }

    fn column(&mut self, source: Source, name: &str) -> &mut TextColumn {
        let index = self.columns.iter().position(|column| column.source == source).unwrap_or_else(|| {
            self.columns.push(TextColumn::new(name.into(), source));
            self.columns.len() - 1
        });
        &mut self.columns[index]
    }

    /// The columns, each with a name of its own.
    pub(super) fn columns(&self) -> Vec<TextColumn> {
        let own = || TextColumn { holds_boards: true, ..TextColumn::new(String::new(), Source::Nowhere) };
        let mut columns = Vec::new();
        if !self.columns.iter().any(|column| column.holds_puzzles) && (self.has_records || self.columns.is_empty()) {
            columns.push(TextColumn { holds_puzzles: true, ..own() });
            columns.extend(self.has_solutions.then(|| TextColumn { holds_solutions: true, ..own() }));
        }
        columns.extend(self.columns.iter().cloned());
        let mut taken = Vec::new();
        for column in &mut columns {
            let name = match &column.source {
                _ if !column.name.is_empty() => &column.name,
                _ if column.holds_puzzles => "puzzle",
                _ if column.holds_solutions => "solution",
                Source::Place(place) => &format!("column_{}", place + 1),
                _ => "column",
            };
            column.name = unused(name, &taken);
            taken.push(column.name.clone());
        }
        columns
    }
}
