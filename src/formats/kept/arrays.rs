//! The kept columns as Arrow arrays, and the types that the fields of a text get.

use super::survey::{KeptColumn, KeptColumns};
use super::values::{KeptValues, misfit, utf8};
use crate::formats::error::{Error, ErrorKind};
use crate::formats::fields::{FieldValue, Pick};
use crate::formats::input::Origin;
use crate::formats::parquet::{are_alike, converted};
use crate::formats::style::Style;
use arrow_array::builder::StringViewBuilder;
use arrow_array::{Array, ArrayRef, Int64Array, ListArray, new_null_array};
use arrow_buffer::OffsetBuffer;
use arrow_cast::{CastOptions, cast_with_options};
use arrow_schema::{ArrowError, DataType, Field};
use serde_json::Value;
use std::sync::Arc;

/// An array for each kept column, with a row for each pick. `values` is working memory.
pub(in crate::formats) fn arrays(
    kept: &KeptColumns,
    (origin, picks): (Origin<'_>, &[Pick<'_>]),
    style: &Style,
    values: &mut KeptValues,
) -> Result<Vec<ArrayRef>, Error> {
    let mut arrays: Vec<Option<ArrayRef>> = vec![None; kept.columns.len()];
    if let Some(table) = origin.chunk.as_parquet() {
        let batch = table.picked(origin.records, picks, style.blank)?;
        let columns = batch.schema_ref().fields().iter().zip(batch.columns()).zip(table.roles()).enumerate();
        for (place, ((field, array), role)) in
            columns.filter(|(_, ((it, _), role))| !kept.leaves_out(Some(it.name()), *role))
        {
            if let Some(number) = kept.find(Some(field.name()), place, role, |column| arrays[column].is_none()) {
                let wanted = &kept.columns[number].field;
                let is_alike = are_alike(wanted.data_type(), field.data_type());
                arrays[number] = is_alike.then(|| unchanged_as(array, wanted)).transpose()?;
            }
        }
    }
    if origin.chunk.as_parquet().is_none() || arrays.contains(&None) {
        values.collect(kept, origin, picks, style)?;
    }
    let or_parsed = |(number, (array, column)): (usize, (Option<ArrayRef>, &KeptColumn))| {
        array.map_or_else(|| parsed(column, (0..picks.len()).map(|row| values.get(row, number)), (origin, picks)), Ok)
    };
    arrays.into_iter().zip(&kept.columns).enumerate().map(or_parsed).collect()
}

/// A later input's array in the type of the output's column, which must hold each of its values exactly.
fn unchanged_as(array: &ArrayRef, field: &Field) -> Result<ArrayRef, Error> {
    let is_unchanged = |new: &ArrayRef| {
        let back = || converted(new, array.data_type());
        array.data_type() == field.data_type()
            || array.logical_null_count() == array.len()
            || back().is_ok_and(|it| it == Arc::clone(array))
    };
    converted(array, field.data_type()).ok().filter(is_unchanged).ok_or_else(|| {
        let (name, first, later) = (field.name(), field.data_type(), array.data_type());
        let cause = format!(
            "the column {name:?} is {first} in the first input and {later} in a later one, whose values would change: \
             give that one first, or run each on its own"
        );
        Error::new(ErrorKind::Request, cause)
    })
}

/// The array of a column's values from a text.
fn parsed<'a>(
    column: &KeptColumn,
    values: impl Iterator<Item = FieldValue<'a>>,
    (origin, picks): (Origin<'_>, &[Pick<'_>]),
) -> Result<ArrayRef, Error> {
    let data_type = column.field.data_type();
    let mut texts = StringViewBuilder::with_capacity(picks.len());
    for (value, pick) in values.zip(picks) {
        let fits = || match (&value, data_type) {
            (_, DataType::Utf8View) => true,
            (FieldValue::Json(number), DataType::Float64) => is_float(number),
            _ => are_alike(data_type, &type_of(&value)),
        };
        if value != FieldValue::Null && fits() {
            texts.append_value(utf8(value.bytes(), (origin, pick))?);
        } else if value == FieldValue::Null || origin.records.damage(pick.record).is_some() {
            texts.append_null();
        } else {
            return Err(misfit(origin, pick, format_args!("another kind of value in {:?}", column.field.name())));
        }
    }
    let texts = texts.finish();
    let array = match data_type {
        _ if texts.null_count() == texts.len() => Ok(new_null_array(data_type, texts.len())),
        DataType::List(_) => lists(
            texts.iter().map(|json| json.and_then(|it| serde_json::from_str(it).ok()).unwrap_or_default()).collect(),
            data_type,
        ),
        _ => cast_with_options(&texts, data_type, &CastOptions { safe: false, ..CastOptions::default() }),
    };
    array.map_err(|error| Error::new(ErrorKind::Request, format!("in the column {:?}: {error}", column.field.name())))
}

/// Integers in lists of any depth.
fn lists(values: Vec<Value>, data_type: &DataType) -> Result<ArrayRef, ArrowError> {
    let DataType::List(item) = data_type else {
        let numbers: Int64Array = values.iter().map(Value::as_i64).collect();
        return cast_with_options(&numbers, data_type, &CastOptions { safe: false, ..CastOptions::default() });
    };
    let offsets = OffsetBuffer::from_lengths(values.iter().map(|value| value.as_array().map_or(0, Vec::len)));
    let nulls = values.iter().map(Value::is_array).collect();
    let items = values.into_iter().flat_map(|value| if let Value::Array(items) = value { items } else { Vec::new() });
    Ok(Arc::new(ListArray::try_new(Arc::clone(item), offsets, lists(items.collect(), item.data_type())?, Some(nulls))?))
}

/// The narrowest type for a value. Objects, and lists of other things than integers, stay JSON in a string.
pub(super) fn type_of(value: &FieldValue<'_>) -> DataType {
    fn of_item(value: &Value) -> DataType {
        match value {
            Value::Null => DataType::Null,
            Value::Array(items) => list_of(items.iter().fold(DataType::Null, |all, item| joined(&all, &of_item(item)))),
            _ if value.is_i64() => DataType::Int64,
            _ => DataType::Utf8View,
        }
    }
    match *value {
        FieldValue::Null => DataType::Null,
        FieldValue::Json("true" | "false") => DataType::Boolean,
        FieldValue::Json(list) if list.starts_with('[') => {
            serde_json::from_str(list).map_or(DataType::Utf8View, |it| of_item(&it))
        }
        FieldValue::Json(number) if number.parse::<i64>().is_ok() => DataType::Int64,
        FieldValue::Json(number) if is_float(number) => DataType::Float64,
        _ => DataType::Utf8View,
    }
}

/// Whether JSON is a number, and not an integer that would lose digits as a float.
fn is_float(json: &str) -> bool {
    let is_integer = json.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    json.parse::<f64>().is_ok_and(|number| !is_integer || number.abs() < (1_u64 << 53) as f64)
}

pub(super) fn list_of(item: DataType) -> DataType {
    if item == DataType::Utf8View { item } else { DataType::List(Arc::new(Field::new("element", item, true))) }
}

/// A type for the values of both.
pub(super) fn joined(first: &DataType, later: &DataType) -> DataType {
    let are_both = |is: fn(&DataType) -> bool| is(first) && is(later) && first != later;
    match (first, later) {
        (DataType::Null, _) => later.clone(),
        _ if are_both(DataType::is_signed_integer) => DataType::Int64,
        _ if are_both(|it| it.is_integer() || it.is_floating()) && !are_both(DataType::is_integer) => DataType::Float64,
        _ if are_alike(first, later) => first.clone(),
        (DataType::List(first), DataType::List(later)) => list_of(joined(first.data_type(), later.data_type())),
        _ => DataType::Utf8View,
    }
}
