//! Text to records, and an input's own lines back to the output.
//!
//! Reading takes three steps. [`recognise`] looks at the head of an input and learns its [`Form`] from intact records.
//! [`Form::cut`] then finds, cheaply, where a chunk may end, and [`Form::parse`] reads any such chunk with no knowledge
//! of its neighbours. Forms that can't be cut (a JSON document, XML) are read in order, by [`document`].
//!
//! Every line is accounted for: it is part of a record, readable or not, or is skipped for a reason that is counted.
//! [`words`] knows the lines that are skipped, and [`likeness`] those that never are.

pub(super) mod cells;
mod diagnose;
mod document;
mod entry;
mod field;
mod form;
mod grids;
pub(crate) mod input;
mod json;
mod kept;
mod likeness;
mod lines;
mod recognise;
mod refusal;
mod rewrite;
mod stencil;
mod table;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "unstable-internals"))]
pub(crate) mod transcript;
mod verdict;
mod words;
mod xml;

pub(crate) use field::FieldValue;
pub(crate) use form::Form;
pub(crate) use kept::{Keep, Kept};
pub(crate) use rewrite::Rewrite;
