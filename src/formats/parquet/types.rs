//! The types of a file's columns, and what its writer has noted beside them.
//!
//! Columns are read in Parquet's own types, so that equal columns from two writers are equal. What those types can't
//! say, such as a time zone or that strings are categories, stands in a note with an Arrow schema. That note and those
//! of pandas and Hugging Face are passed on to an output that keeps the columns.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use arrow_schema::{DataType, Field, FieldRef, Fields, Schema};
use base64::Engine;
use parquet::arrow::{
    ARROW_SCHEMA_META_KEY, ProjectionMask, encode_arrow_schema, parquet_to_arrow_field_levels, parquet_to_arrow_schema,
};
use parquet::basic::{ConvertedType, LogicalType, Type as Physical};
use parquet::column::page::Page;
use parquet::errors::ParquetError;
use parquet::file::metadata::KeyValue;
use parquet::schema::types::{ColumnDescPtr, PrimitiveTypeBuilder, SchemaDescriptor, Type, TypePtr};
use serde_json::{Value, json};

use super::file::{ParquetFile, Projection, decode};
use crate::formats::error::Error;

/// The key that marks a field of 16 bytes as a UUID.
pub(super) const UUID: &str = "uuid";

/// The notes that stay true when rows are dropped or columns added.
const LASTING_NOTES: [&str; 3] = [PANDAS, "PANDAS_ATTRS", "huggingface"];
const PANDAS: &str = "pandas";

/// The column that pandas writes for an index without a name.
const UNNAMED_INDEX: &str = "__index_level_0__";

/// Each row group of an output repeats the categories, so there is a limit to their bytes.
const MAX_CATEGORIES: usize = 1 << 20;

/// A file's columns.
pub(super) struct Columns {
    /// As they are read.
    pub(super) fields: Fields,
    pub(super) index: Option<RangeIndex>,
    pub(super) notes: Notes,
    /// The Arrow schema's, if the file has one.
    noted: Option<Fields>,
    /// The file's schema, but that intervals are plain bytes, since Arrow would drop their months.
    readable: SchemaDescriptor,
    /// The column of each leaf.
    roots: Vec<usize>,
}

/// What a column is beyond its Arrow type.
#[derive(Clone, Debug, Default)]
pub(in crate::formats) struct StoredColumn {
    /// As the input has them. Some say more than an Arrow type does, such as that a string is JSON.
    pub(super) leaves: Vec<ColumnDescPtr>,
    pub(in crate::formats) noted: Option<FieldRef>,
    /// The dictionary, where its order is that of the column's categories.
    pub(super) categories: Option<Page>,
}

impl StoredColumn {
    /// Whether the column is not as any Parquet input has it.
    pub(in crate::formats) fn is_empty(&self) -> bool {
        self.leaves.is_empty()
    }
}

impl Columns {
    pub(super) fn of(file: &ParquetFile) -> Result<Self, Error> {
        let (summary, stored) = (file.metadata.file_metadata(), file.metadata.file_metadata().schema_descr());
        let without_intervals = &mut |leaf: &TypePtr| match leaf.get_basic_info().converted_type() {
            ConvertedType::INTERVAL => {
                rebuilt(leaf, Physical::FIXED_LEN_BYTE_ARRAY).with_length(12).build().map(Arc::new)
            }
            _ => Ok(Arc::clone(leaf)),
        };
        let readable = SchemaDescriptor::new(decode(|| map_leaves(&stored.root_schema_ptr(), without_intervals))?);
        let plain = decode(|| parquet_to_arrow_schema(&readable, None))?.fields;

        let all_notes = || summary.key_value_metadata().into_iter().flatten();
        let noted = all_notes()
            .find(|note| note.key == ARROW_SCHEMA_META_KEY)
            .and_then(arrow_fields)
            .filter(|noted| noted.iter().map(|field| field.name()).eq(plain.iter().map(|field| field.name())));
        let mut noted_types = noted.iter().flatten().flat_map(leaf_types).collect::<Vec<_>>().into_iter();
        let mut leaves = stored.columns().iter();
        let as_read = &mut |field: Field| match field.data_type().is_nested() {
            true => field,
            false => leaf_as_read(field, leaves.next(), noted_types.next()),
        };
        let fields: Fields = plain.iter().map(|field| map_fields(field, as_read)).collect();

        let notes = all_notes().filter(|note| LASTING_NOTES.contains(&&*note.key));
        let notes = Notes(notes.filter_map(|note| Some((note.key.clone(), note.value.clone()?))).collect());
        let roots = (0..stored.num_columns()).map(|leaf| stored.get_column_root_idx(leaf)).collect();
        Ok(Self { index: RangeIndex::of(&notes, &fields, file.rows()), fields, notes, noted, readable, roots })
    }

    /// The numbers of a column's leaves.
    pub(super) fn leaves(&self, column: usize) -> Range<usize> {
        let before = |column| self.roots.partition_point(|&root| root < column);
        before(column)..before(column + 1)
    }

    /// `columns` must ascend.
    pub(super) fn projection(&self, columns: &[usize]) -> Result<Projection, Error> {
        let mask = ProjectionMask::roots(&self.readable, columns.iter().copied());
        let leaves = (0..self.readable.num_columns()).filter(|&leaf| mask.leaf_included(leaf)).collect();
        let levels = decode(|| parquet_to_arrow_field_levels(&self.readable, mask, Some(&self.fields)))?;
        Ok(Projection { levels, leaves })
    }

    pub(super) fn stored(&self, column: usize, file: &ParquetFile) -> StoredColumn {
        let (numbers, noted) = (self.leaves(column), self.noted.as_ref().map(|noted| Arc::clone(&noted[column])));
        let has_categories = *self.fields[column].data_type() == DataType::Utf8View
            && noted.as_ref().is_some_and(|noted| matches!(noted.data_type(), DataType::Dictionary(..)));
        let categories = has_categories.then(|| file.dictionary(numbers.start)).flatten();
        let categories = categories.filter(|page| page.buffer().len() <= MAX_CATEGORIES);
        StoredColumn {
            leaves: file.metadata.file_metadata().schema_descr().columns()[numbers].into(),
            noted,
            categories,
        }
    }
}

/// The fields in the note with the Arrow schema, unless it is damaged or has types that Arrow doesn't know.
fn arrow_fields(note: &KeyValue) -> Option<Fields> {
    let bytes = base64::engine::general_purpose::STANDARD.decode(note.value.as_ref()?).ok()?;
    Some(decode(|| arrow_ipc::convert::try_schema_from_ipc_buffer(&bytes)).ok()?.fields)
}

/// Strings are read as views into their pages, which spares a copy.
fn leaf_as_read(field: Field, stored: Option<&ColumnDescPtr>, noted: Option<DataType>) -> Field {
    let logical = stored.and_then(|leaf| leaf.logical_type_ref());
    let data_type = match (field.data_type(), noted) {
        _ if logical == Some(&LogicalType::Uuid) => return field.with_metadata([(UUID, "")]),
        (DataType::Utf8, _) => DataType::Utf8View,
        (DataType::Binary, _) if logical == Some(&LogicalType::Enum) => DataType::Utf8View,
        (DataType::Binary, _) => DataType::BinaryView,
        // Arrow knows the names of time zones only with a further crate.
        (DataType::Timestamp(unit, Some(_)), _) => DataType::Timestamp(*unit, Some("+00:00".into())),
        // Only the note has the unit of a duration.
        (DataType::Int64, Some(noted @ DataType::Duration(_))) => noted,
        _ => return field,
    };
    field.with_data_type(data_type)
}

/// Passes a field and all those inside it through `change`, children first.
fn map_fields(field: &Field, change: &mut dyn FnMut(Field) -> Field) -> FieldRef {
    let data_type = match field.data_type() {
        DataType::List(item) => DataType::List(map_fields(item, change)),
        DataType::LargeList(item) => DataType::LargeList(map_fields(item, change)),
        DataType::FixedSizeList(item, len) => DataType::FixedSizeList(map_fields(item, change), *len),
        DataType::ListView(item) => DataType::ListView(map_fields(item, change)),
        DataType::LargeListView(item) => DataType::LargeListView(map_fields(item, change)),
        DataType::Struct(members) => DataType::Struct(members.iter().map(|it| map_fields(it, change)).collect()),
        DataType::Map(entry, is_sorted) => {
            // Neither an entry nor its key may be null.
            let mut entry = Arc::unwrap_or_clone(map_fields(entry, change)).with_nullable(false);
            if let DataType::Struct(pair) = entry.data_type()
                && let [key, value] = &pair[..]
            {
                let pair = [Arc::new(Field::clone(key).with_nullable(false)), Arc::clone(value)];
                entry.set_data_type(DataType::Struct(pair.into()));
            }
            DataType::Map(Arc::new(entry), *is_sorted)
        }
        other => other.clone(),
    };
    Arc::new(change(field.clone().with_data_type(data_type)))
}

fn leaf_types(field: &FieldRef) -> Vec<DataType> {
    let mut types = Vec::new();
    map_fields(field, &mut |field| {
        types.extend((!field.data_type().is_nested()).then(|| field.data_type().clone()));
        field
    });
    types
}

/// Whether a field, or one inside it, `fits`.
pub(super) fn has_part(field: &Field, fits: impl Fn(&Field) -> bool) -> bool {
    let mut is_found = false;
    map_fields(field, &mut |field| {
        is_found |= fits(&field);
        field
    });
    is_found
}

/// The field, with nulls allowed at every depth.
pub(in crate::formats) fn nullable(field: &Field) -> FieldRef {
    map_fields(field, &mut |field| field.with_nullable(true))
}

/// Whether values of the type `later` may continue a column of the type `first`. Writers differ in the width of a
/// number and the unit of a time, so each value must still be seen to fit.
pub(in crate::formats) fn are_alike(first: &DataType, later: &DataType) -> bool {
    use DataType::{BinaryView, Duration, FixedSizeBinary, List, Map, Null, Struct, Time32, Time64, Timestamp};
    match (first, later) {
        (List(first), List(later)) | (Map(first, _), Map(later, _)) => are_alike(first.data_type(), later.data_type()),
        (Struct(first), Struct(later)) => {
            let is_alike =
                |(a, b): (&FieldRef, &FieldRef)| a.name() == b.name() && are_alike(a.data_type(), b.data_type());
            first.len() == later.len() && first.iter().zip(later).all(is_alike)
        }
        (Timestamp(_, first), Timestamp(_, later)) => first == later,
        (Time32(_) | Time64(_), Time32(_) | Time64(_)) | (Duration(_), Duration(_)) | (_, Null) => true,
        (BinaryView | FixedSizeBinary(_), BinaryView | FixedSizeBinary(_)) => true,
        _ if first.is_integer() => later.is_integer(),
        _ if first.is_floating() => later.is_floating(),
        _ => first == later,
    }
}

/// Passes the leaves of a Parquet schema through `change`, in their order.
pub(super) fn map_leaves(
    node: &TypePtr,
    change: &mut dyn FnMut(&TypePtr) -> Result<TypePtr, ParquetError>,
) -> Result<TypePtr, ParquetError> {
    let Type::GroupType { basic_info, fields } = &**node else { return change(node) };
    let fields = fields.iter().map(|child| map_leaves(child, change)).collect::<Result<_, _>>()?;
    Ok(Arc::new(Type::GroupType { basic_info: basic_info.clone(), fields }))
}

/// A builder of a leaf with the same name and repetition.
pub(super) fn rebuilt(leaf: &Type, physical: Physical) -> PrimitiveTypeBuilder<'_> {
    Type::primitive_type_builder(leaf.name(), physical).with_repetition(leaf.get_basic_info().repetition())
}

/// An index of pandas that counts in even steps. It has no column, only a note, which is wrong once a row is dropped.
pub(super) struct RangeIndex {
    /// The column that it becomes.
    pub(super) field: FieldRef,
    pub(super) start: i64,
    pub(super) step: i64,
}

impl RangeIndex {
    fn of(notes: &Notes, fields: &Fields, rows: u64) -> Option<Self> {
        let index = &notes.pandas()?["index_columns"][0];
        let [start, stop, step] = ["start", "stop", "step"].map(|key| index[key].as_i64());
        let (start, step) = (start?, step?);
        // A tool that dropped rows may have left the note as it was.
        let len = (i128::from(stop?) - i128::from(start) + i128::from(step) - i128::from(step.signum()))
            .checked_div(step.into());
        let name = index["name"].as_str().filter(|name| fields.find(name).is_none()).unwrap_or(UNNAMED_INDEX);
        let field = Arc::new(Field::new(name, DataType::Int64, true));
        (len == Some(rows.into()) && fields.find(name).is_none()).then_some(Self { field, start, step })
    }

    pub(super) fn has_name(&self) -> bool {
        self.field.name() != UNNAMED_INDEX
    }

    /// Whether it says more than the rows' own numbers do.
    pub(super) fn is_informative(&self) -> bool {
        self.has_name() || (self.start, self.step) != (0, 1)
    }
}

/// The notes that an output takes over, by their keys.
#[derive(Clone, Debug, Default)]
pub(in crate::formats) struct Notes(Vec<(String, String)>);

impl Notes {
    fn pandas(&self) -> Option<Value> {
        let (_, note) = self.0.iter().find(|(key, _)| key == PANDAS)?;
        serde_json::from_str(note).ok().filter(Value::is_object)
    }

    fn change_pandas(&mut self, change: impl FnOnce(&mut Value)) {
        let Some(mut pandas) = self.pandas() else { return };
        change(&mut pandas);
        self.0.retain(|(key, _)| key != PANDAS);
        self.0.push((PANDAS.into(), pandas.to_string()));
    }

    /// The same for a table in which a range index has become this column.
    pub(super) fn with_index(mut self, column: &str) -> Self {
        self.change_pandas(|pandas| {
            let name = std::mem::replace(&mut pandas["index_columns"], json!([column]))[0]["name"].take();
            let entry = json!({
                "name": name, "field_name": column, "pandas_type": "int64", "numpy_type": "int64", "metadata": null
            });
            pandas["columns"].as_array_mut().into_iter().for_each(|columns| columns.push(entry.clone()));
        });
        self
    }

    /// The notes for an output. `noted` are its fields, where the input had an Arrow schema.
    pub(super) fn written(mut self, noted: Option<Fields>, adds_columns: bool) -> Vec<KeyValue> {
        self.change_pandas(|pandas| {
            // Where the columns' labels were numbers, pandas would fail to make one of an added name.
            let are_words = |labels: &Value| labels[0]["pandas_type"] == "unicode" && labels[1].is_null();
            if adds_columns && !are_words(&pandas["column_indexes"]) {
                pandas["column_indexes"] = json!([]);
            }
        });
        let schema =
            noted.map(|fields| Schema::new(fields).with_metadata(self.0.iter().cloned().collect::<HashMap<_, _>>()));
        let schema = schema.map(|schema| (ARROW_SCHEMA_META_KEY.to_owned(), encode_arrow_schema(&schema)));
        self.0.into_iter().chain(schema).map(|(key, value)| KeyValue::new(key, value)).collect()
    }
}

/// A field that no input has noted, in the types that every reader of an Arrow schema knows.
pub(super) fn as_noted(field: &Field) -> FieldRef {
    map_fields(field, &mut |field| match field.data_type() {
        DataType::Utf8View => field.with_data_type(DataType::Utf8),
        DataType::BinaryView => field.with_data_type(DataType::Binary),
        _ => field,
    })
}
