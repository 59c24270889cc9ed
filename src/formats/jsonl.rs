//! Writing `jsonl`, and `json`, which has the same objects in one array.

use super::batch::Batch;
use super::block::Block;
use super::style::Style;

pub(super) fn encode(style: &Style, batch: &Batch<'_>, out: &mut Vec<u8>) {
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
