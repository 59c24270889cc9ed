//! Files to typed batches and back.
//!
//! ```text
//! Input -> Chunk -> Records -> (a job) -> Batch -> Encoder -> Block -> Output -> Destination
//! ```
//!
//! [`RecordReader`] and [`RecordWriter`] offer the two ends to the library's callers.

mod bare;
mod batch;
mod block;
mod board_type;
mod characters;
mod column;
mod compress;
mod damage;
mod encoder;
mod error;
mod fields;
mod format;
mod huffman;
mod input;
mod kept;
mod layout;
mod named;
mod npy;
mod open;
mod output;
mod parquet;
mod part;
mod pdf;
mod reader;
mod records;
mod relabelled;
mod rows;
mod steps;
mod style;
pub(crate) mod text;
mod writer;

pub use error::{Error, ErrorKind};
pub use format::Format;
pub use reader::{ReadOptions, RecordBatch, RecordReader};
pub use text::{AnswerFinder, LineStyle};
pub use writer::{RecordWriter, WriteOptions};

pub(crate) use batch::{Batch, Field, Kind, Lineage, Present, Rank, STATUSES, Series, Status, Values};
pub(crate) use block::Block;
pub(crate) use board_type::BoardType;
pub(crate) use column::{Column, Role, is_true_in_any_disguise};
pub(crate) use compress::Compression;
pub(crate) use damage::Damage;
pub(crate) use encoder::{Encoder, Encoding};
pub(crate) use fields::OwnField;
pub(crate) use input::{Chunk, Description, Heading, Input, InputOptions, Origin, Position};
pub(crate) use kept::Survey;
pub(crate) use layout::{Keeping, Layout};
pub(crate) use open::{name_of, open_file, open_path, open_reader};
pub(crate) use output::{Beginning, Destination, Output, Together, Watch};
pub(crate) use parquet::is_decoding;
pub(crate) use part::Part;
pub(crate) use pdf::{PageSetup, Paper};
pub(crate) use records::{MIXED_BOARDS, Records, Skipped};
pub(crate) use relabelled::RelabelledText;
pub(crate) use style::Style;
