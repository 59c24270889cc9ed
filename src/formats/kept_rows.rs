//! The kept rows of Parquet or `.npy` as lines of CSV.

use super::batch::{Batch, Lineage, Value};
use super::column::unused;
use super::layout::Layout;
use super::parquet::{self, CsvRows, KeptRows, Table};
use super::pick::picks;
use super::records::Records;
use super::rows::Rows;
use super::style::Style;

/// Adds a table's header, with the `added` names made unlike its own.
pub(super) fn header(table: &Table, added: &[&str], style: &Style, out: &mut Vec<u8>) {
    let own = table.columns().names();
    let added = added.iter().map(|name| unused(name, &own));
    parquet::csv_header(&own.iter().cloned().chain(added).collect::<Vec<_>>(), out);
    style.end_line(out);
}

/// Adds a line for each row of the batch: the record's own fields, and then the `added` ones.
pub(super) fn encode(
    (rows, records): (&Rows, &Records),
    (layout, added): (&Layout, &[usize]),
    (batch, lineage): (&Batch<'_>, Lineage<'_>),
    out: &mut Vec<u8>,
) {
    let (style, picks) = (&layout.style, picks(batch, lineage, layout.keeping));
    let kept = if let Rows::Table(chunk) = rows { Some(KeptRows::new(chunk, &picks, style.blank)) } else { None };
    let table = kept.as_ref().map(|kept| CsvRows::new(kept, style.blank_character()));
    for (row, pick) in picks.iter().enumerate() {
        match &table {
            Some(table) => table.write(row, out),
            None => {
                let boards = 1 + usize::from(!records.solutions.is_empty());
                style.joined(pick.boards(records).into_iter().take(boards), b',', out);
            }
        }
        if pick.new.is_none() {
            let word = batch.statuses[row].word().filter(|_| !batch.has_status_among(added));
            for (index, &field) in added.iter().enumerate() {
                out.push(b',');
                style.value(word.filter(|_| index == 0).map_or_else(|| batch.value(field, row), Value::Word), out);
            }
        }
        style.end_line(out);
    }
}
