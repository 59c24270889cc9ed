//! Kept rows as the fields of a CSV.

use std::ops::Range;

use parquet::schema::types::Type;

use super::nested::{self, Entries, Levels, count_leaves};
use super::scalar::{Spelt, spell};
use crate::formats::characters::encode;
use crate::formats::parquet::kept::KeptRows;

/// Adds names to a header, with commas between them.
pub(crate) fn csv_header(names: &[String], out: &mut Vec<u8>) {
    for (index, name) in names.iter().enumerate() {
        out.extend((index > 0).then_some(b','));
        let start = out.len();
        out.extend_from_slice(name.as_bytes());
        quote(start, out);
    }
}

/// Writes the fields of kept rows.
pub(in crate::formats) struct CsvRows<'a> {
    rows: &'a KeptRows<'a>,
    /// Each column, with the numbers of its leaves.
    columns: Vec<(&'a Type, Range<usize>)>,
    blank: u8,
}

impl<'a> CsvRows<'a> {
    /// `blank` is for boards that are lists, and so have no character for it.
    pub(in crate::formats) fn new(rows: &'a KeptRows<'a>, blank: u8) -> Self {
        let mut end = 0;
        let columns = rows.schema.root_schema().get_fields().iter().map(|column| {
            let start = end;
            end += count_leaves(column);
            (&**column, start..end)
        });
        Self { rows, columns: columns.collect(), blank }
    }

    /// Adds a row's fields, with no line end. A null is an empty field.
    pub(crate) fn write(&self, row: usize, out: &mut Vec<u8>) {
        for (index, (column, leaves)) in self.columns.iter().enumerate() {
            out.extend((index > 0).then_some(b','));
            self.write_field(column, leaves.clone(), self.rows.rows[row], out);
        }
    }

    fn write_field(&self, column: &Type, numbers: Range<usize>, row: usize, out: &mut Vec<u8>) {
        let (start, leaves) = (out.len(), &self.rows.leaves[numbers.clone()]);
        match leaves {
            [leaf] if column.is_primitive() && leaf.column.max_rep_level() == 0 => {
                if leaf.values_of(row).next().is_some_and(|value| spell(leaf, value, out) == Spelt::Text) {
                    quote(start, out);
                }
                return;
            }
            [leaf] if self.rows.is_chosen(numbers.start) => {
                if let Ok(board) = leaf.board(row) {
                    return out.extend_from_slice(&encode(&board, self.blank));
                }
            }
            _ => {}
        }
        let mut entries: Vec<Entries<'_>> = leaves.iter().map(|leaf| Entries::of_row(leaf, row)).collect();
        nested::field(column, &mut entries, Levels::default(), out);
        if out[start..] == *b"null" { out.truncate(start) } else { quote(start, out) }
    }
}

/// Puts quotes around the text from `start` on, where it could be taken for several fields, a comment or a null.
fn quote(start: usize, out: &mut Vec<u8>) {
    let text = &out[start..];
    let has_mark = text.iter().fold(false, |found, byte| found | matches!(byte, b',' | b'"' | b'\n' | b'\r'));
    if has_mark || matches!(text.first(), None | Some(b'#' | b'%')) {
        let text = out.split_off(start);
        out.push(b'"');
        for byte in text {
            out.extend((byte == b'"').then_some(b'"'));
            out.push(byte);
        }
        out.push(b'"');
    }
}
