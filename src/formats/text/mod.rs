//! Text to records, and an input's own lines back to the output.
//!
//! ```text
//! bytes -> wrappers -> head -> vote -> Plan
//!                          `-> chunks -> Plan::parse -> Records
//! ```
//!
//! The [`vote`] chooses a [`Plan`] from the head of an input. [`Plan::cut`] then finds, cheaply, where a chunk may end,
//! and [`Plan::parse`] reads any such chunk with no knowledge of its neighbours. Every board goes through one
//! tokenizer, [`notation`], unless one of the two [`fast`] paths takes its record.
//!
//! Every line is accounted for: it is part of a record, readable or not, or is skipped for a reason that is counted.

mod document;
mod fast;
mod find;
mod frames;
mod grids;
mod input;
mod json;
mod json_document;
mod lines;
mod notation;
mod own_lines;
mod plan;
mod refusal;
mod source;
mod strings;
mod supply;
mod table;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "unstable-internals"))]
pub(crate) mod transcript;
mod variants;
mod vote;
mod wrappers;
mod xml;

pub(crate) use find::find_boards;
pub(crate) use input::{TextChunk, TextInput};
pub(crate) use notation::{Notation, Spelling, has_clues_of, is_either_a_completion};
pub(crate) use own_lines::{Keep, OwnLines, Rewrite};
pub(crate) use plan::Plan;
pub(crate) use source::{disk_file_size, stdin};
pub use strings::{AnswerFinder, LineStyle};
pub(super) use variants::is_rule_word;
pub(crate) use wrappers::Unwrapped;
