//! A text's own fields as the values of typed columns.

use super::columns::{ColumnType, Source, TextColumn, float, list};
use super::pages::Draft;
use crate::formats::batch::Value;
use crate::formats::error::{Error, ErrorKind};
use crate::formats::style::Style;
use crate::formats::text::{FieldValue, Form};

/// Adds one record to the first `drafts`, which are those of `columns`. `line` is `None` where the record is no line.
///
/// The columns were settled by the first records. A later one that doesn't fit them is an error, since its field would
/// be lost. An unreadable record is reported anyway, and keeps what does fit.
pub(super) fn push_fields(
    columns: &[TextColumn],
    line: Option<(&Form, &[u8])>,
    [puzzle, solution]: [Value<'_>; 2],
    style: &Style,
    drafts: &mut [Draft],
) -> Result<(), Error> {
    let (mut values, mut misfit) = (vec![FieldValue::Null; columns.len()], None);
    if let Some((form, line)) = line {
        if let (Err(_), Value::Board(puzzle)) = (str::from_utf8(line), puzzle) {
            let puzzle = crate::Board::view(puzzle);
            let cause =
                format_args!("the record of {puzzle} is not UTF-8, as Parquet's text must be: save the input as UTF-8");
            return Err(Error::new(ErrorKind::Request, cause));
        }
        let mut place = 0;
        form.for_each_field(line, |key, value| {
            let is_own = |column: &TextColumn| match &column.source {
                Source::Place(own) => key.is_none() && *own == place,
                Source::Key(own) => key == Some(own),
                Source::Nowhere => false,
            };
            // As a rule, each field is the column of its place.
            let usual = Some(place).filter(|&place| columns.get(place).is_some_and(is_own));
            match usual.or_else(|| columns.iter().position(is_own)) {
                Some(column) => values[column] = value,
                None if value == FieldValue::Null || value == FieldValue::Text("".into()) => {}
                None => {
                    misfit = Some(key.map_or(format!("a field number {}", place + 1), |key| format!("a key {key:?}")))
                }
            }
            place += 1;
        });
    }
    for ((column, value), draft) in columns.iter().zip(&values).zip(drafts) {
        let board = if column.holds_puzzles {
            puzzle
        } else if column.holds_solutions {
            solution
        } else {
            Value::Missing
        };
        let fits = match (board, value) {
            (Value::Board(board), _) if line.is_none() || column.source == Source::Nowhere => {
                draft.push_board(crate::Board::view(board), style.blank_character());
                continue;
            }
            // Without a header, a later input may have its puzzles in another place.
            (Value::Board(_), FieldValue::Text(text)) if column.holds_puzzles && text.len() < 81 => None,
            _ => push_field(value, column.kind(), draft),
        };
        if fits.is_none() {
            draft.push(None);
            misfit = Some(format!("another kind of value in {:?}", column.name));
        }
    }
    if line.is_none() && solution != Value::Missing && !columns.iter().any(|column| column.holds_solutions) {
        misfit = Some("a solution".into());
    }
    match (misfit, puzzle) {
        (Some(misfit), Value::Board(puzzle)) => {
            let puzzle = crate::Board::view(puzzle);
            let cause = format_args!(
                "the record of {puzzle} has {misfit}, unlike the first records, which settle the columns of a Parquet \
                 file: make the records alike, or write the boards alone with `sudoku convert`"
            );
            Err(Error::new(ErrorKind::Request, cause))
        }
        _ => Ok(()),
    }
}

/// Adds a value, unless the column's type can't hold it.
fn push_field(value: &FieldValue<'_>, kind: ColumnType, draft: &mut Draft) -> Option<()> {
    match (value, kind) {
        (FieldValue::Null, _) => draft.push(None),
        (FieldValue::Text(text), ColumnType::Text) => draft.push(Some(text.as_bytes())),
        (FieldValue::Number(text) | FieldValue::Nested(text), ColumnType::Text) => draft.push(Some(text.as_bytes())),
        (FieldValue::Bool(value), ColumnType::Text) => draft.push(Some(value.to_string().as_bytes())),
        (FieldValue::Bool(value), ColumnType::Bool) => draft.push(Some(&[u8::from(*value)])),
        (FieldValue::Number(text), ColumnType::Integer) => draft.push(Some(&text.parse::<i64>().ok()?.to_le_bytes())),
        (FieldValue::Number(text), ColumnType::Float) => draft.push(Some(&float(text)?.to_le_bytes())),
        (FieldValue::Nested(json), ColumnType::List(depth)) => push_list(&list(json, depth)?, 0, 0, draft),
        _ => return None,
    }
    Some(())
}

/// Adds an integer, or a list of them, that stands in `depth` lists. Each of those makes two levels of definition: one
/// for not being null, and one for not being empty.
fn push_list(value: &serde_json::Value, depth: i16, repetition: i16, draft: &mut Draft) {
    match value.as_array().filter(|items| !items.is_empty()) {
        Some(items) => {
            for (index, item) in items.iter().enumerate() {
                push_list(item, depth + 1, if index == 0 { repetition } else { depth + 1 }, draft);
            }
        }
        None => {
            let number = value.as_i64().map(i64::to_le_bytes);
            draft.push_entry(repetition, 2 * depth + 1, number.as_ref().map(|bytes| &bytes[..]));
        }
    }
}
