//! Writing the text formats that have named fields: `csv`, `tsv`, `jsonl`, and `json`, which has its objects in one array.

use super::batch::Batch;
use super::block::Block;
use super::style::Style;

pub(super) fn csv_header<'a>(style: &Style, names: impl Iterator<Item = &'a String>, out: &mut Vec<u8>) {
    for (index, name) in names.enumerate() {
        out.extend((index > 0).then_some(style.delimiter()));
        text_field(style, name.as_bytes(), out);
    }
    style.end_line(out);
}

pub(super) fn csv_rows(style: &Style, batch: &Batch<'_>, out: &mut Vec<u8>) {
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

pub(super) fn json_rows(style: &Style, batch: &Batch<'_>, out: &mut Vec<u8>) {
    for row in 0..batch.len() {
        for (index, field) in batch.fields.iter().enumerate() {
            out.push(if index == 0 { b'{' } else { b',' });
            style.json_member(field.name, batch.value(index, row), out);
        }
        out.push(b'}');
        style.end_line(out);
    }
}

/// Adds JSON Lines to a block as the items of an array, each on its own line. Kept comments are left out.
pub(super) fn as_items(style: &Style, lines: &[u8], block: &mut Block) {
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', lines) {
        let line = lines[std::mem::replace(&mut start, end + 1)..end].trim_ascii();
        if let [b'{' | b'[' | b'"', ..] = line {
            block.separate(b",");
            style.end_line(&mut block.bytes);
            block.bytes.extend_from_slice(line);
        }
    }
}
