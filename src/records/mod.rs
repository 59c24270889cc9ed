//! Bytes to records and back: recognising, reading and writing formats.
//!
//! Reading takes three steps. [`recognise`] looks at the head of an input and fixes its [`Form`]. [`Form::cut`] then
//! finds, cheaply, where a chunk may end, and [`Form::parse`] turns any such chunk into [`Records`] with no knowledge
//! of its neighbours. Forms that can't be cut (a JSON document, XML) are read in order, as a [`Document`].
//!
//! [`Writer`] writes results in the output formats, and [`Kept`] writes them around the input's own lines.

mod cells;
mod choice;
mod document;
mod fault;
mod form;
mod grids;
mod json;
mod kept;
mod list;
mod recognise;
mod refusal;
mod rewrite;
mod table;
mod text;
mod write;
mod xml;

pub(crate) use choice::Column;
pub(crate) use document::{Document, DocumentError, DocumentKind, Entry};
pub(crate) use fault::{Cause, Fault};
pub(crate) use form::{Form, MAX_LINE};
pub(crate) use kept::{Keep, Kept};
pub(crate) use list::Records;
pub(crate) use recognise::{Recognised, recognise};
pub(crate) use refusal::{Refusal, foreign_format};
pub(crate) use rewrite::Rewrite;
pub(crate) use write::{Format, Status, Value, Writer};
