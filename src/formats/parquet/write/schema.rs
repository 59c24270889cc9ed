//! An output's columns: those that it keeps of the input, and then the results.

use std::sync::Arc;

use parquet::basic::{LogicalType, Repetition, Type as Physical};
use parquet::errors::ParquetError;
use parquet::file::metadata::KeyValue;
use parquet::schema::types::{SchemaDescPtr, SchemaDescriptor, Type, TypePtr};

use super::arrow_schema;
use super::columns::{ColumnType, Survey, TextColumn};
use crate::formats::batch::{Field, Kind};
use crate::formats::column::unused;
use crate::formats::error::Error;
use crate::formats::layout::{Keeping, Layout};
use crate::formats::parquet::failure::of_writing;
use crate::formats::parquet::read::Table;

/// The notes of pandas and of Hugging Face's `datasets`. Both stay true when rows are dropped or columns added.
const LASTING_NOTES: [&str; 2] = ["pandas", "huggingface"];

/// All that is settled about a Parquet output before its first row.
#[derive(Debug)]
pub(crate) struct Schema {
    pub(super) columns: SchemaDescPtr,
    pub(super) notes: Vec<KeyValue>,
    /// The first columns, where they are a text's fields.
    pub(super) text: Vec<TextColumn>,
    /// The fields of a batch that make the last columns, by their places among all.
    pub(super) results: Vec<usize>,
    /// The leaves that hold boards.
    pub(super) boards: Vec<usize>,
}

impl Schema {
    /// Of an output that has the layout's fields, and keeps nothing.
    pub(crate) fn of_results(layout: &Layout) -> Result<Self, Error> {
        Self::new(Vec::new(), layout)
    }

    /// Of one that has the columns of `table` before them.
    pub(crate) fn keeping_table(table: &Table, layout: &Layout) -> Result<Self, Error> {
        let old = table.summary();
        let kept = old.schema().get_fields();
        let mut schema = Self::new(kept.to_vec(), layout)?;
        schema.boards.extend(table.board_leaves());
        let added = &schema.columns.root_schema().get_fields()[kept.len()..];
        let added: Vec<_> = added.iter().map(|column| (column.name(), column.get_physical_type())).collect();
        let notes = old.key_value_metadata().into_iter().flatten().filter_map(|note| match note.key.as_str() {
            arrow_schema::KEY if !added.is_empty() => {
                Some(KeyValue::new(note.key.clone(), arrow_schema::extend(note.value.as_ref()?, kept.len(), &added)?))
            }
            key => (key == arrow_schema::KEY || LASTING_NOTES.contains(&key)).then(|| note.clone()),
        });
        schema.notes = notes.collect();
        Ok(schema)
    }

    /// Of one that has a text's fields before them.
    pub(crate) fn keeping_text(survey: &Survey, layout: &Layout) -> Result<Self, Error> {
        let text = survey.columns();
        let kept: Result<_, _> = text.iter().map(|it| column(&it.name, it.kind())).collect();
        let mut schema = Self::new(kept.map_err(of_writing)?, layout)?;
        schema.boards.extend((0..text.len()).filter(|&leaf| text[leaf].holds_boards));
        Ok(Self { text, ..schema })
    }

    fn new(mut columns: Vec<TypePtr>, layout: &Layout) -> Result<Self, Error> {
        // In a typed column no word can stand in place of a result, so appended results bring their status along.
        let fields = &layout.fields;
        let is_shown = |field: &Field| layout.shows(field.rank) || *field == Field::STATUS;
        let is_result = |&field: &usize| layout.keeping != Keeping::Records && is_shown(&fields[field]);
        let shown: Vec<usize> = (0..fields.len()).filter(is_result).collect();
        let taken: Vec<String> = columns.iter().map(|column| column.name().to_owned()).collect();
        for field in shown.iter().map(|&field| &fields[field]) {
            let kind = match field.kind {
                Kind::Number => ColumnType::Integer,
                Kind::Decimal(_) => ColumnType::Float,
                _ => ColumnType::Text,
            };
            columns.push(column(&unused(field.name, &taken), kind).map_err(of_writing)?);
        }
        let root = Type::group_type_builder("schema").with_fields(columns).build().map_err(of_writing)?;
        let columns = Arc::new(SchemaDescriptor::new(Arc::new(root)));
        let results = (columns.num_columns() - shown.len()..).zip(&shown);
        let boards = results.filter(|&(_, &field)| fields[field].kind == Kind::Board).map(|(leaf, _)| leaf).collect();
        Ok(Self { columns, notes: Vec::new(), text: Vec::new(), results: shown, boards })
    }
}

/// A column of one leaf, which may be null at every depth.
fn column(name: &str, kind: ColumnType) -> Result<TypePtr, ParquetError> {
    let (physical, logical) = match kind {
        ColumnType::Text => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
        ColumnType::Integer | ColumnType::List(0) => (Physical::INT64, None),
        ColumnType::Float => (Physical::DOUBLE, None),
        ColumnType::Bool => (Physical::BOOLEAN, None),
        ColumnType::List(depth) => {
            let element = column("element", ColumnType::List(depth - 1))?;
            let items =
                Type::group_type_builder("list").with_repetition(Repetition::REPEATED).with_fields(vec![element]);
            let list = Type::group_type_builder(name).with_logical_type(Some(LogicalType::List));
            return list
                .with_repetition(Repetition::OPTIONAL)
                .with_fields(vec![items.build()?.into()])
                .build()
                .map(Arc::new);
        }
    };
    let leaf = Type::primitive_type_builder(name, physical).with_logical_type(logical);
    leaf.with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
}
