//! Writing `jsonl`.

use super::batch::Batch;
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
