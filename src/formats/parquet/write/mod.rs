//! From batches to pages on the workers, and from pages to a file.
//!
//! A worker makes finished, compressed pages of a block's rows. The writer only sorts the pages of several blocks by
//! column, which makes a row group, and notes in the footer where each column lies.

mod arrow_schema;
mod columns;
mod encoder;
mod fields;
mod file;
mod pages;
mod schema;

pub(crate) use columns::Survey;
pub(in crate::formats) use encoder::{Encoder, KeptInput};
pub(crate) use file::Writer;
pub(crate) use pages::Pages;
pub(crate) use schema::Schema;
