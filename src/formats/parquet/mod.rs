//! Apache Parquet, through arrow-rs.
//!
//! | file | job |
//! |---|---|
//! | `file` | The footer, and a row group's pages as batches of Arrow arrays |
//! | `claims` | Checks of the sizes that the `parquet` crate would trust |
//! | `types` | The columns' types, and the notes of Arrow and pandas |
//! | `plan` | Which columns make up a record |
//! | `read` | From batches to records |
//! | `values` | An array's values as text, and its boards as cells |
//! | `write` | From results and kept columns to pages, and from pages to a file |

mod claims;
mod file;
mod plan;
mod read;
mod types;
mod values;
mod write;

pub(crate) use file::is_decoding;
pub(super) use file::is_magic;
pub(crate) use read::{ParquetChunk, ParquetInput};
pub(super) use types::{Notes, StoredColumn, are_alike, nullable};
pub(super) use values::converted;
pub(super) use write::{PageEncoder, Writer};
