//! Kept rows as text, for an output that is not Parquet.

mod csv;
mod nested;
mod scalar;

pub(in crate::formats) use csv::{CsvRows, csv_header};
