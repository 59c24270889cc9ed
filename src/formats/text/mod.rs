//! Bytes to records and back: recognising, reading and writing formats.
//!
//! Reading takes three steps. [`recognise`] looks at the head of an input and fixes its [`Form`]. [`Form::cut`] then
//! finds, cheaply, where a chunk may end, and [`Form::parse`] turns any such chunk into [`Records`] with no knowledge
//! of its neighbours. Forms that can't be cut (a JSON document, XML) are read in order, as a [`Document`].
//!
//! [`Style`] writes results in the output formats, and [`Kept`] writes them around the input's own lines.

pub(super) mod cells;
mod document;
mod field;
mod form;
mod grids;
pub(crate) mod input;
mod json;
mod kept;
mod lines;
mod recognise;
mod refusal;
mod rewrite;
mod table;
mod xml;

pub(crate) use super::column::Column;
pub(crate) use super::damage::Damage;
pub(crate) use super::description::Description;
pub(crate) use super::doubt::Doubt;
pub(crate) use super::records::Records;
pub(crate) use super::skipped::{Skip, Skipped, SkippedLines};
use super::{Status, Style, Value};
pub(crate) use document::{Document, DocumentKind, Entry};
pub(crate) use field::FieldValue;
pub(crate) use form::{Form, MAX_LINE};
pub(crate) use kept::{Keep, Kept};
pub(crate) use recognise::{Recognised, recognise};
use refusal::Refusal;
pub(crate) use rewrite::Rewrite;
