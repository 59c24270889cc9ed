//! A list, a map or a struct as JSON, put together again from its leaves.

use std::ops::Range;

use parquet::basic::{ConvertedType, Repetition};
use parquet::schema::types::Type;

use super::scalar::{Spelt, spell};
use crate::formats::parquet::leaf::Leaf;

/// What is left of one row of a leaf.
pub(super) struct Entries<'a> {
    leaf: &'a Leaf,
    entries: Range<usize>,
    values: Range<usize>,
}

impl<'a> Entries<'a> {
    pub(super) fn of_row(leaf: &'a Leaf, row: usize) -> Self {
        Self { leaf, entries: leaf.entries_of(row), values: leaf.values_of(row) }
    }

    /// The levels of the next entry.
    fn peek(&self) -> Option<Levels> {
        let (entry, leaf) = (self.entries.clone().next()?, self.leaf);
        Some(Levels { repetition: leaf.repetitions[entry], definition: leaf.definitions[entry] })
    }
}

/// An entry's levels, or the highest that a node of the schema stands for.
#[derive(Clone, Copy, Default)]
pub(super) struct Levels {
    repetition: i16,
    definition: i16,
}

pub(super) fn count_leaves(node: &Type) -> usize {
    if node.is_primitive() { 1 } else { node.get_fields().iter().map(|child| count_leaves(child)).sum() }
}

/// Writes a node whose parent is present, taking its entries from `leaves`, which are those below it.
pub(super) fn field(node: &Type, leaves: &mut [Entries<'_>], parent: Levels, out: &mut Vec<u8>) {
    match node.get_basic_info().repetition() {
        Repetition::REQUIRED => present(node, leaves, parent, out),
        Repetition::REPEATED => list(node, false, leaves, parent, out),
        Repetition::OPTIONAL if is_defined_below(leaves, parent) => {
            present(node, leaves, Levels { definition: parent.definition + 1, ..parent }, out);
        }
        Repetition::OPTIONAL => absent(leaves, b"null", out),
    }
}

fn is_defined_below(leaves: &[Entries<'_>], parent: Levels) -> bool {
    leaves.first().and_then(Entries::peek).is_some_and(|next| next.definition > parent.definition)
}

/// A null or an empty list takes one entry of each leaf.
fn absent(leaves: &mut [Entries<'_>], text: &[u8], out: &mut Vec<u8>) {
    for leaf in leaves {
        leaf.entries.next();
    }
    out.extend_from_slice(text);
}

/// Writes the items of a repeated node. If it `is_wrapper`, its one child is the item.
fn list(node: &Type, is_wrapper: bool, leaves: &mut [Entries<'_>], parent: Levels, out: &mut Vec<u8>) {
    if !is_defined_below(leaves, parent) {
        return absent(leaves, b"[]", out);
    }
    let own = Levels { repetition: parent.repetition + 1, definition: parent.definition + 1 };
    out.push(b'[');
    loop {
        if is_wrapper {
            field(&node.get_fields()[0], leaves, own, out)
        } else {
            present(node, leaves, own, out)
        }
        if leaves[0].peek().is_none_or(|next| next.repetition != own.repetition) {
            return out.push(b']');
        }
        out.push(b',');
    }
}

fn present(node: &Type, mut leaves: &mut [Entries<'_>], own: Levels, out: &mut Vec<u8>) {
    if node.is_primitive() {
        return value(&mut leaves[0], out);
    }
    let kind = node.get_basic_info().converted_type();
    if let [items] = node.get_fields()
        && matches!(kind, ConvertedType::LIST | ConvertedType::MAP | ConvertedType::MAP_KEY_VALUE)
        && items.get_basic_info().repetition() == Repetition::REPEATED
    {
        // By the format's rules for old files, a repeated group with one of these names is the item itself.
        let is_item = items.name() == "array" || items.name() == format!("{}_tuple", node.name());
        let is_wrapper = kind == ConvertedType::LIST && items.is_group() && items.get_fields().len() == 1 && !is_item;
        return list(items, is_wrapper, leaves, own, out);
    }
    out.push(b'{');
    for (index, child) in node.get_fields().iter().enumerate() {
        out.extend((index > 0).then_some(b','));
        string(child.name(), out);
        out.push(b':');
        field(child, leaves.split_off_mut(..count_leaves(child)).expect("each leaf has its entries"), own, out);
    }
    out.push(b'}');
}

fn value(leaf: &mut Entries<'_>, out: &mut Vec<u8>) {
    let Some(value) = leaf.entries.next().and(leaf.values.next()) else { return out.extend_from_slice(b"null") };
    let start = out.len();
    if spell(leaf.leaf, value, out) == Spelt::Text {
        let text = out.split_off(start);
        string(&String::from_utf8_lossy(&text), out);
    }
}

fn string(text: &str, out: &mut Vec<u8>) {
    serde_json::to_writer(out, text).expect("a Vec takes every write");
}
