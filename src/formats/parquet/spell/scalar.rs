//! One value as text, by its logical type.

use std::io::Write;

use chrono::{DateTime, NaiveDate, NaiveTime};
use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::data_type::Decimal;
use parquet::record::Field;
use parquet::schema::types::ColumnDescriptor;

use crate::formats::numbers::half_float;
use crate::formats::parquet::boards::is_unsigned;
use crate::formats::parquet::leaf::{Leaf, Values};

/// Whether JSON needs quotes around what was written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelt {
    Literal,
    Text,
}

const BILLION: i64 = 1_000_000_000;

/// Decimals of Arrow's widest type have 76 digits. A scale far beyond that is damage, and would fill the memory.
const MAX_SCALE: i32 = 100;

macro_rules! put {
    ($out:expr, $spelt:expr, $($format:tt)*) => {{
        write!($out, $($format)*).expect("a Vec takes every write");
        $spelt
    }};
}

/// Adds one of the leaf's values to `out`, with no quotes. Times are in ISO 8601, and bytes that are no text in hex.
pub(super) fn spell(leaf: &Leaf, value: usize, out: &mut Vec<u8>) -> Spelt {
    let column = &*leaf.column;
    match &leaf.values {
        Values::Bool(all) => put!(out, Spelt::Literal, "{}", all[value]),
        Values::Int32(all) if is_unsigned(column) => put!(out, Spelt::Literal, "{}", all[value] as u32),
        Values::Int64(all) if is_unsigned(column) => put!(out, Spelt::Literal, "{}", all[value] as u64),
        Values::Int32(all) => integer(all[value].into(), column, out),
        Values::Int64(all) => integer(all[value], column, out),
        Values::Int96(all) => integer_as_time(all[value].to_micros(), 1_000_000, false, out),
        Values::Float(all) => put!(out, float_kind(all[value].into()), "{:?}", all[value]),
        Values::Double(all) => put!(out, float_kind(all[value]), "{:?}", all[value]),
        Values::Bytes(all) => bytes(all[value].data(), column, out),
    }
}

fn float_kind(number: f64) -> Spelt {
    if number.is_finite() { Spelt::Literal } else { Spelt::Text }
}

fn integer(number: i64, column: &ColumnDescriptor, out: &mut Vec<u8>) -> Spelt {
    let per_second = |unit: &TimeUnit| match unit {
        TimeUnit::MILLIS => 1_000,
        TimeUnit::MICROS => 1_000_000,
        TimeUnit::NANOS => BILLION,
    };
    // Old writers give only the converted type.
    match (column.logical_type_ref(), column.converted_type()) {
        (Some(LogicalType::Timestamp(it)), _) => {
            integer_as_time(number, per_second(&it.unit), it.is_adjusted_to_u_t_c, out)
        }
        (_, ConvertedType::TIMESTAMP_MILLIS) => integer_as_time(number, 1_000, true, out),
        (_, ConvertedType::TIMESTAMP_MICROS) => integer_as_time(number, 1_000_000, true, out),
        (Some(LogicalType::Time(it)), _) => or_number(time_of_day(number, per_second(&it.unit)), number, out),
        (_, ConvertedType::TIME_MILLIS) => or_number(time_of_day(number, 1_000), number, out),
        (_, ConvertedType::TIME_MICROS) => or_number(time_of_day(number, 1_000_000), number, out),
        (_, ConvertedType::DATE) => or_number(date(number), number, out),
        (_, ConvertedType::DECIMAL) => bytes(&number.to_be_bytes(), column, out),
        _ => {
            out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
            Spelt::Literal
        }
    }
}

/// A time beyond the calendar stays the number that it is stored as.
fn or_number(time: Option<impl std::fmt::Debug>, number: i64, out: &mut Vec<u8>) -> Spelt {
    match time {
        Some(time) => put!(out, Spelt::Text, "{time:?}"),
        None => put!(out, Spelt::Literal, "{number}"),
    }
}

/// Whole seconds, and nanoseconds.
fn split(ticks: i64, per_second: i64) -> (i64, u32) {
    (ticks.div_euclid(per_second), (ticks.rem_euclid(per_second) * (BILLION / per_second)) as u32)
}

fn integer_as_time(ticks: i64, per_second: i64, is_utc: bool, out: &mut Vec<u8>) -> Spelt {
    let (seconds, nanoseconds) = split(ticks, per_second);
    let time = DateTime::from_timestamp(seconds, nanoseconds);
    if is_utc { or_number(time, ticks, out) } else { or_number(time.map(|it| it.naive_utc()), ticks, out) }
}

fn time_of_day(ticks: i64, per_second: i64) -> Option<NaiveTime> {
    let (seconds, nanoseconds) = split(ticks, per_second);
    NaiveTime::from_num_seconds_from_midnight_opt(seconds.try_into().ok()?, nanoseconds)
}

fn date(days: i64) -> Option<NaiveDate> {
    DateTime::from_timestamp(days.checked_mul(86_400)?, 0).map(|time| time.date_naive())
}

fn bytes(bytes: &[u8], column: &ColumnDescriptor, out: &mut Vec<u8>) -> Spelt {
    let (precision, scale) = (column.type_precision(), column.type_scale().max(0));
    let is_decimal = column.converted_type() == ConvertedType::DECIMAL;
    match (column.logical_type_ref(), bytes) {
        _ if is_decimal && scale <= MAX_SCALE && bytes.len() <= 64 => {
            let text = Field::Decimal(Decimal::from_bytes(bytes.into(), precision, scale)).to_string();
            put!(out, Spelt::Literal, "{}", text.trim_end_matches('.'))
        }
        (Some(LogicalType::Float16), &[low, high]) => {
            let number = half_float(u16::from_le_bytes([low, high]));
            put!(out, float_kind(number), "{number:?}")
        }
        (Some(LogicalType::Uuid), _) => hex(bytes, &[4, 6, 8, 10], out),
        _ if !is_decimal && is_text(bytes, column) => {
            out.extend_from_slice(bytes);
            Spelt::Text
        }
        _ => hex(bytes, &[], out),
    }
}

/// Some writers don't mark their strings, so bytes that read as text count too.
fn is_text(bytes: &[u8], column: &ColumnDescriptor) -> bool {
    let is_marked = matches!(column.converted_type(), ConvertedType::UTF8 | ConvertedType::JSON | ConvertedType::ENUM);
    str::from_utf8(bytes)
        .is_ok_and(|text| is_marked || text.chars().all(|it| !it.is_control() || it.is_ascii_whitespace()))
}

/// A dash goes before the bytes at `dashes`. Where there are none, `\x` leads, as PostgreSQL has it.
fn hex(bytes: &[u8], dashes: &[usize], out: &mut Vec<u8>) -> Spelt {
    out.extend_from_slice(if dashes.is_empty() { b"\\x" } else { b"" });
    for (index, byte) in bytes.iter().enumerate() {
        put!(out, (), "{}{byte:02x}", if dashes.contains(&index) { "-" } else { "" });
    }
    Spelt::Text
}
