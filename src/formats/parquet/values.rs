//! An array's values as text, and its boards as cells.

use std::borrow::Cow;
use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{Float32Type, Float64Type};
use arrow_array::{Array, ArrayRef, BinaryViewArray, Float64Array, ListArray, StructArray, downcast_integer_array};
use arrow_cast::cast;
use arrow_cast::display::{ArrayFormatter, FormatOptions};
use arrow_schema::{ArrowError, DataType, Field};

use super::types::UUID;
use crate::formats::damage::Damage;
use crate::formats::fields::FieldValue;
use crate::formats::rows::cell_of_float;
use crate::formats::text::Notation;

const WRITES: &str = "a Vec takes every write";

/// A row's value. Times are in ISO 8601, lists and structs in JSON, and bytes that are no text in hex.
pub(super) fn value<'a>(field: &Field, array: &'a dyn Array, row: usize, buffer: &'a mut Vec<u8>) -> FieldValue<'a> {
    buffer.clear();
    if is_null(array, row) {
        FieldValue::Null
    } else if let Some(text) = text(field, array, row) {
        FieldValue::Text(Cow::Borrowed(text.as_bytes()))
    } else if write_other(field, array, row, buffer) {
        FieldValue::Json(str::from_utf8(buffer).expect("JSON is UTF-8"))
    } else {
        FieldValue::Text(Cow::Borrowed(buffer))
    }
}

/// Adds a row's value as JSON.
pub(super) fn write_json(field: &Field, array: &dyn Array, row: usize, out: &mut Vec<u8>) {
    let start = out.len();
    if is_null(array, row) {
        out.extend_from_slice(b"null");
    } else if let Some(text) = text(field, array, row) {
        serde_json::to_writer(out, text).expect(WRITES);
    } else if !write_other(field, array, row, out) {
        let text = out.split_off(start);
        serde_json::to_writer(out, &String::from_utf8_lossy(&text)).expect(WRITES);
    }
}

/// Adds these members of a row as a JSON object.
pub(super) fn write_object<'a>(
    members: impl Iterator<Item = (&'a Arc<Field>, &'a ArrayRef)>,
    row: usize,
    out: &mut Vec<u8>,
) {
    out.push(b'{');
    for (index, (field, array)) in members.enumerate() {
        out.extend((index > 0).then_some(b','));
        serde_json::to_writer(&mut *out, field.name()).expect(WRITES);
        out.push(b':');
        write_json(field, array, row, out);
    }
    out.push(b'}');
}

fn is_null(array: &dyn Array, row: usize) -> bool {
    array.is_null(row) || array.data_type().is_null()
}

fn bytes(array: &dyn Array, row: usize) -> Option<&[u8]> {
    let fixed = || Some(array.as_fixed_size_binary_opt()?.value(row));
    array.as_binary_view_opt().map(|array| array.value(row)).or_else(fixed)
}

/// Some writers don't mark their strings, so bytes that read as text count too.
fn text<'a>(field: &Field, array: &'a dyn Array, row: usize) -> Option<&'a str> {
    let is_text = |text: &&str| text.chars().all(|it| !it.is_control() || it.is_ascii_whitespace()) && !is_uuid(field);
    match array.as_string_view_opt() {
        Some(strings) => Some(strings.value(row)),
        None => str::from_utf8(bytes(array, row)?).ok().filter(is_text),
    }
}

fn is_uuid(field: &Field) -> bool {
    field.metadata().contains_key(UUID)
}

/// Adds a value that is neither null nor text. Says whether it is JSON as it stands, and needs no quotes.
fn write_other(field: &Field, array: &dyn Array, row: usize, out: &mut Vec<u8>) -> bool {
    let mut list = |item: &Field, items: &dyn Array, offsets: &[i32]| {
        out.push(b'[');
        for index in offsets[row]..offsets[row + 1] {
            out.extend((index > offsets[row]).then_some(b','));
            write_json(item, items, index as usize, out);
        }
        out.push(b']');
    };
    downcast_integer_array! {
        array => out.extend_from_slice(itoa::Buffer::new().format(array.value(row)).as_bytes()),
        DataType::List(item) => list(item, array.as_list::<i32>().values(), array.as_list::<i32>().offsets()),
        DataType::Map(entry, _) => list(entry, array.as_map().entries(), array.as_map().offsets()),
        DataType::Struct(members) => write_object(members.iter().zip(array.as_struct().columns()), row, out),
        DataType::BinaryView | DataType::FixedSizeBinary(_) => {
            write_hex(bytes(array, row).unwrap_or_default(), is_uuid(field), out);
            return false;
        }
        other => {
            let start = out.len();
            write_scalar(array, row, out);
            // `NaN` and `inf` are no JSON.
            return *other == DataType::Boolean || (other.is_numeric() && out[start..].last().is_some_and(u8::is_ascii_digit));
        }
    }
    true
}

fn write_scalar(array: &dyn Array, row: usize, out: &mut Vec<u8>) {
    let spelt =
        |array: &dyn Array, row| ArrayFormatter::try_new(array, &FormatOptions::new())?.value(row).try_to_string();
    match array.data_type() {
        DataType::Float32 => write!(out, "{:?}", array.as_primitive::<Float32Type>().value(row)).expect(WRITES),
        DataType::Float64 => write!(out, "{:?}", array.as_primitive::<Float64Type>().value(row)).expect(WRITES),
        _ => {
            // A time beyond the calendar stays the number that it is stored as.
            let text = spelt(array, row).or_else(|_| spelt(&cast(&array.slice(row, 1), &DataType::Int64)?, 0));
            out.extend_from_slice(text.unwrap_or_default().as_bytes());
        }
    }
}

/// A UUID has its dashes. Other bytes follow `\x`, as in PostgreSQL.
fn write_hex(bytes: &[u8], is_uuid: bool, out: &mut Vec<u8>) {
    out.extend_from_slice(if is_uuid { b"" } else { b"\\x" });
    for (index, byte) in bytes.iter().enumerate() {
        out.extend((is_uuid && matches!(index, 4 | 6 | 8 | 10)).then_some(b'-'));
        out.extend([byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)]));
    }
}

/// A column of lists of numbers, or of lists of such lists.
pub(super) struct NumberLists<'a> {
    outer: &'a ListArray,
    inner: Option<&'a ListArray>,
    /// Those of all the rows. The array may be a slice, so `skipped` others come before them.
    numbers: Float64Array,
    skipped: usize,
}

impl<'a> NumberLists<'a> {
    pub(super) fn of(array: &'a dyn Array) -> Option<Self> {
        let outer = array.as_list_opt::<i32>()?;
        let inner = outer.values().as_list_opt::<i32>();
        let all = inner.unwrap_or(outer).values();
        (all.data_type().is_integer() || all.data_type().is_floating()).then_some(())?;
        let [start, end] = [0, outer.len()].map(|row| first_number(outer, inner, row));
        let numbers = cast(&all.slice(start, end - start), &DataType::Float64).ok()?.as_primitive().clone();
        Some(Self { outer, inner, numbers, skipped: start })
    }

    /// Where a row's cells are among the numbers, if it has the shape of a board.
    fn span(&self, row: usize, side: usize) -> Result<Range<usize>, Damage> {
        let [start, end] = [row, row + 1].map(|row| first_number(self.outer, self.inner, row) - self.skipped);
        let items = self.outer.offsets()[row] as usize..self.outer.offsets()[row + 1] as usize;
        let is_square = |rows: &ListArray| items.clone().all(|item| rows.value_length(item) as usize == side);
        if self.outer.is_null(row) || items.is_empty() {
            Err(Damage::Null)
        } else if self.inner.is_some_and(|rows| items.len() != side || !is_square(rows)) {
            Err(Damage::ListRows)
        } else if end - start != side * side {
            Err(Damage::Length { found: (end - start) as u32, side: side as u8 })
        } else if self.numbers.null_count() > 0 && (start..end).any(|cell| self.numbers.is_null(cell)) {
            Err(Damage::NullCell)
        } else {
            Ok(start..end)
        }
    }

    /// Puts a row's board in `cells`, which must be of its size.
    #[inline(always)]
    pub(super) fn read(&self, row: usize, side: usize, cells: &mut [u8]) -> Result<(), Damage> {
        let numbers = &self.numbers.values()[self.span(row, side)?];
        cells.iter_mut().zip(numbers).try_for_each(|(cell, &number)| cell_of_float(number, side).map(|it| *cell = it))
    }

    /// The same lists with other numbers, in their own type. They must not be a slice.
    fn with_numbers(&self, numbers: Vec<f64>) -> Result<ArrayRef, ArrowError> {
        let with_items = |list: &ListArray, items| {
            let (item, offsets, _, nulls) = list.clone().into_parts();
            Ok(Arc::new(ListArray::try_new(item, offsets, items, nulls)?) as ArrayRef)
        };
        let numbers = Float64Array::new(numbers.into(), self.numbers.nulls().cloned());
        let numbers = cast(&numbers, self.inner.unwrap_or(self.outer).values().data_type())?;
        self.inner.into_iter().chain([self.outer]).try_fold(numbers, |items, list| with_items(list, items))
    }
}

fn first_number(outer: &ListArray, inner: Option<&ListArray>, row: usize) -> usize {
    let item = outer.offsets()[row] as usize;
    inner.map_or(item, |inner| inner.offsets()[item] as usize)
}

/// Given the name of a column or of a struct's member, a row and the board there: the board to put in its place, if any.
pub(super) type Change<'a> = dyn FnMut(&str, usize, &[u8]) -> Option<Vec<u8>> + 'a;

/// A column with other boards in it, each in the type and spelling of the old. `blank` overrides a string's blank.
pub(super) fn with_boards(
    (name, array): (&str, &ArrayRef),
    (notation, blank): (&Notation, Option<u8>),
    change: &mut Change<'_>,
) -> Result<ArrayRef, ArrowError> {
    let (side, mut old, mut is_changed) = (notation.area().isqrt(), vec![0; notation.area()], false);
    let changed = if let Some(members) = array.as_struct_opt() {
        let (fields, arrays, nulls) = members.clone().into_parts();
        let member = |(field, array): (&Arc<Field>, _)| {
            with_boards((&format!("{name}.{}", field.name()), array), (notation, blank), change)
        };
        let arrays = fields.iter().zip(&arrays).map(member).collect::<Result<_, _>>()?;
        return Ok(Arc::new(StructArray::try_new(fields, arrays, nulls)?));
    } else if let Some(lists) = NumberLists::of(array) {
        let mut numbers = lists.numbers.values().to_vec();
        for row in 0..array.len() {
            let new = lists.read(row, side, &mut old).ok().and_then(|()| change(name, row, &old));
            let Some((new, span)) = new.zip(lists.span(row, side).ok()) else { continue };
            let blank = if numbers[span.clone()].contains(&-1.0) { -1.0 } else { 0.0 };
            numbers[span]
                .iter_mut()
                .zip(new)
                .for_each(|(old, cell)| *old = if cell == 0 { blank } else { cell.into() });
            is_changed = true;
        }
        lists.with_numbers(numbers)?
    } else if matches!(array.data_type(), DataType::Utf8View | DataType::BinaryView | DataType::FixedSizeBinary(_)) {
        let texts = cast(array, &DataType::BinaryView)?;
        let texts = texts.as_binary_view().iter().enumerate().map(|(row, text)| {
            let text = text?;
            let Some(new) = notation.read(text, &mut old).ok().and_then(|()| change(name, row, &old)) else {
                return Some(text.into());
            };
            let mut out = Vec::with_capacity(text.len());
            notation.replace(text, &new, blank, &mut out);
            is_changed = true;
            Some(Cow::Owned(out))
        });
        converted(&(Arc::new(texts.collect::<BinaryViewArray>()) as ArrayRef), array.data_type())?
    } else {
        Arc::clone(array)
    };
    Ok(if is_changed { changed } else { Arc::clone(array) })
}

/// An array in another type. Arrow reaches bytes of a fixed size only from plain ones.
pub(in crate::formats) fn converted(array: &ArrayRef, to: &DataType) -> Result<ArrayRef, ArrowError> {
    let is_fixed = matches!((array.data_type(), to), (DataType::BinaryView, DataType::FixedSizeBinary(_)));
    if is_fixed { cast(&cast(array, &DataType::Binary)?, to) } else { cast(array, to) }
}
