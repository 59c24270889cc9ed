//! Parquet: columns of typed values, stored in compressed pages, and a footer that says where they lie.
//!
//! The `parquet` crate reads and writes the footer and the pages' headers, and decodes the values. Its own readers and
//! writers of whole files give a row group to one thread, so the pages are dealt out, and gathered, here.

mod boards;
mod failure;
mod kept;
mod leaf;
mod read;
mod spell;
mod varint;
mod write;

pub(super) use kept::KeptRows;
pub(super) use read::{Chunk, Columns, Table, is_magic};
pub(super) use spell::{CsvRows, csv_header};
pub(super) use write::{Encoder, KeptInput, Pages, Writer};
pub(crate) use write::{Schema, Survey};
