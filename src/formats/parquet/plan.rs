//! Which of a file's columns make up its records.
//!
//! The first rows are spelt as JSON Lines, and the plan for that text chooses the columns, the side and the rules. So
//! Parquet follows the rules of text without repeating them.

use super::file::{GroupReader, ParquetFile, Projection};
use super::types::{Columns, has_part};
use super::values;
use crate::formats::column::{Column, Role};
use crate::formats::error::{Error, ErrorKind};
use crate::formats::input::{Description, InputOptions};
use crate::formats::text::Plan;
use arrow_array::RecordBatch;
use arrow_schema::{DataType, Field, FieldRef, Fields};

/// How many rows, and how many bytes of them as text, the plan is chosen by.
const HEAD_ROWS: u64 = 1024;
const HEAD_BYTES: usize = 1 << 20;

/// A column of bytes that has more than this in a row holds pictures or the like, and is left out of the head.
const MAX_BOARD_BYTES: u64 = 4 << 10;

/// The plan for a file's rows as JSON Lines, and the columns that it needs.
pub(super) struct TablePlan {
    pub(super) text: Plan,
    pub(super) description: Description,
    /// The columns that the plan reads.
    pub(super) columns: Vec<usize>,
    /// What each of the file's columns holds as a whole. A prompt that only contains the puzzle has no role.
    pub(super) roles: Vec<Role>,
}

impl TablePlan {
    pub(super) fn choose(file: &ParquetFile, columns: &Columns, options: &InputOptions) -> Result<Self, Error> {
        let (fields, is_empty) = (&columns.fields, file.rows() == 0);
        let column = options.column.as_ref().map(|column| by_name(column, fields)).transpose()?;
        let options = &InputOptions { column, each_line: false, ..options.clone() };
        let is_large = |column: usize| !is_empty && file.row_len(columns.leaves(column), 0) > MAX_BOARD_BYTES;
        let has_bytes =
            |field: &Field| matches!(field.data_type(), DataType::BinaryView | DataType::FixedSizeBinary(_));
        let small: Vec<usize> =
            (0..fields.len()).filter(|&it| !(has_part(&fields[it], has_bytes) && is_large(it))).collect();
        let head = read_head(file, &columns.projection(&small)?)?;
        let plan_for = |chosen: &[usize]| {
            let mut text = Vec::new();
            head.iter().for_each(|batch| write_lines(batch, &places(chosen, &small), &mut text));
            Plan::of_json_lines(&text, options)
        };
        let plan = plan_for(&small).map_err(|error| {
            let names: Vec<_> = fields.iter().take(20).map(|field| field.name()).collect();
            let more = if fields.len() > names.len() { " and more" } else { "" };
            Error::new(error.kind(), format!("{error} (this Parquet file's columns are {names:?}{more})"))
        })?;
        let description = Description { form: "Parquet", ..plan.description().clone() };

        let role_of = |field: &FieldRef| match Role::of(field.name()) {
            role if is_empty => role,
            _ if is_called(&description.puzzle, field.name()) && plan.whole_notation(Role::Puzzle).is_some() => {
                Role::Puzzle
            }
            _ if is_called(&description.solution, field.name()) && plan.whole_notation(Role::Solution).is_some() => {
                Role::Solution
            }
            _ if field.name() == "rules" && description.boards.has_rules_field => Role::Rules,
            _ => Role::Unknown,
        };
        let roles: Vec<Role> = fields.iter().map(role_of).collect();

        // Only the columns that make up a record are decoded, unless the plan would then be another.
        let reading = |it: &Description| {
            (it.boards.clone(), [it.puzzle.clone(), it.solution.clone().filter(|_| options.solutions)])
        };
        let named = reading(&description).1.map(|column| root_of(&column?, fields));
        let names_rules = |field: &Field| Role::of(field.name()) == Role::Rules;
        let is_needed = |&it: &usize| named.contains(&Some(it)) || has_part(&fields[it], names_rules);
        let needed: Vec<usize> = small.iter().copied().filter(is_needed).collect();
        let narrow = (needed != small).then(|| plan_for(&needed).ok()).flatten();
        Ok(match narrow.filter(|narrow| reading(narrow.description()) == reading(&description)) {
            Some(plan) => Self { text: plan, description, columns: needed, roles },
            None => Self { text: plan, description, columns: small, roles },
        })
    }
}

/// The column that `--column` means, by its name.
fn by_name(column: &Column, fields: &Fields) -> Result<Column, Error> {
    let Column::Number(number) = column else { return Ok(column.clone()) };
    fields.get(number.get() - 1).map(|field| Column::Name(field.name().clone())).ok_or_else(|| {
        let cause = format!("--column {number} is no field with a puzzle: the file has {} columns", fields.len());
        Error::new(ErrorKind::Request, cause)
    })
}

/// The column that has this name, or a member of this name.
fn root_of(column: &Column, fields: &Fields) -> Option<usize> {
    let name = column.to_string();
    let has_member = |field: &FieldRef| name.strip_prefix(field.name()).is_some_and(|rest| rest.starts_with('.'));
    fields.find(&name).map(|(root, _)| root).or_else(|| fields.iter().position(has_member))
}

pub(super) fn is_called(column: &Option<Column>, wanted: &str) -> bool {
    matches!(column, Some(Column::Name(name)) if name == wanted)
}

fn read_head(file: &ParquetFile, projection: &Projection) -> Result<Vec<RecordBatch>, Error> {
    let (mut head, mut row, end) = (Vec::new(), 0, file.rows().min(HEAD_ROWS));
    let (mut text, mut reader) = (Vec::new(), None);
    while row < end && text.len() < HEAD_BYTES {
        let own = reader.take().filter(|reader: &GroupReader| !reader.left.is_empty());
        // The first rows come singly, in case that they are long.
        let batch =
            reader.insert(own.map_or_else(|| file.read_from(row, projection), Ok)?).take(row.clamp(1, end - row))?;
        write_lines(&batch, &(0..batch.num_columns()).collect::<Vec<_>>(), &mut text);
        row += batch.num_rows() as u64;
        head.push(batch);
    }
    Ok(head)
}

/// Where some columns stand among others.
pub(super) fn places(some: &[usize], all: &[usize]) -> Vec<usize> {
    (0..all.len()).filter(|&place| some.contains(&all[place])).collect()
}

/// Adds these columns of each row as a line of JSON.
pub(super) fn write_lines(batch: &RecordBatch, places: &[usize], out: &mut Vec<u8>) {
    let fields = batch.schema_ref().fields();
    for row in 0..batch.num_rows() {
        values::write_object(places.iter().map(|&place| (&fields[place], batch.column(place))), row, out);
        out.push(b'\n');
    }
}
