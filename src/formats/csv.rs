//! Writing `csv` and `tsv`.

use super::batch::Batch;
use super::style::Style;

pub(super) fn header<'a>(style: &Style, names: impl Iterator<Item = &'a String>, out: &mut Vec<u8>) {
    for (index, name) in names.enumerate() {
        out.extend((index > 0).then_some(style.delimiter()));
        text_field(style, name.as_bytes(), out);
    }
    style.end_line(out);
}

pub(super) fn encode(style: &Style, batch: &Batch<'_>, out: &mut Vec<u8>) {
    for row in 0..batch.len() {
        style.joined((0..batch.fields.len()).map(|field| batch.value(field, row)), style.delimiter(), out);
        style.end_line(out);
    }
}

/// Adds a user's text, in quotes where it could be taken for several fields, a comment or a null.
pub(super) fn text_field(style: &Style, text: &[u8], out: &mut Vec<u8>) {
    let delimiter = style.delimiter();
    let has_mark =
        text.iter().fold(false, |any, &byte| any | (byte == delimiter) | matches!(byte, b'"' | b'\n' | b'\r'));
    if !has_mark && !matches!(text.first(), None | Some(b'#' | b'%')) {
        return out.extend_from_slice(text);
    }
    out.push(b'"');
    for piece in text.split_inclusive(|&byte| byte == b'"') {
        out.extend_from_slice(piece);
        out.extend(piece.ends_with(b"\"").then_some(b'"'));
    }
    out.push(b'"');
}
