//! From a file to chunks of rows, and from a chunk to records.
//!
//! A chunk is any range of a row group's rows, with the pages that those rows lie in. Pages are dealt while they are
//! still compressed, so the workers share the work on a row group, and memory doesn't depend on its size.
//!
//! ```text
//! puzzle    | page      | page      | page      | page   |
//! solution  | page         | page         | page         |
//! chunks    |       |       |       |       |       |    |
//! ```

mod choose;
mod chunk;
mod compression;
mod cursor;
mod decode;
mod footer;
mod levels;
mod page;
mod table;
mod thrift;

pub(crate) use chunk::Chunk;
pub(crate) use footer::is_magic;
pub(crate) use table::{Columns, Table};
