//! Writing `csv`. No value needs quotes, since none is a user's text.

use super::batch::{Batch, Field};
use super::style::Style;

pub(super) fn header(style: &Style, fields: &[Field], out: &mut Vec<u8>) {
    style.line(&fields.iter().map(|field| field.name).collect::<Vec<_>>().join(","), out);
}

pub(super) fn encode(style: &Style, batch: &Batch<'_>, out: &mut Vec<u8>) {
    for row in 0..batch.len() {
        style.joined((0..batch.fields.len()).map(|field| batch.value(field, row)), b',', out);
        style.end_line(out);
    }
}
