//! JSON Lines and JSON documents.

mod array;
mod board;
mod document;
mod kept;
mod learn;
mod lines;
mod template;
mod walk;

pub(super) use document::JsonDocument;
pub(super) use kept::{for_each_field, keys_if_any_is, open_object};
pub(super) use learn::{Opening, opening};
pub(super) use lines::{JsonLines, is_never_a_title};
