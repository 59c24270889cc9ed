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
mod csv;
mod damage;
mod description;
mod encoder;
mod error;
mod fields;
mod format;
mod huffman;
mod input;
mod jsonl;
mod kept;
mod layout;
mod line_style;
mod npy;
mod open;
mod output;
mod parquet;
mod part;
mod pdf;
mod reader;
mod records;
mod rows;
mod skipped;
mod status;
mod steps;
mod style;
mod template;
pub(crate) mod text;
mod writer;

pub use error::{Error, ErrorKind};
pub use format::Format;
pub use line_style::LineStyle;
pub use reader::{ReadOptions, RecordBatch, RecordReader};
pub use text::AnswerFinder;
pub use writer::{RecordWriter, WriteOptions};

pub(crate) use batch::{Batch, Field, Kind, Lineage, Present, Rank, STATUSES, Series, Values};
pub(crate) use block::Block;
pub(crate) use board_type::BoardType;
pub(crate) use column::{Column, Role};
pub(crate) use compress::Compression;
pub(crate) use damage::Damage;
pub(crate) use description::Description;
pub(crate) use encoder::{Encoder, Encoding};
pub(crate) use fields::OwnField;
pub(crate) use input::{Chunk, Heading, Input, Origin, Position};
pub(crate) use kept::Survey;
pub(crate) use layout::{Keeping, Layout};
pub(crate) use open::{name_of, open_file, open_path, open_reader};
pub(crate) use output::{Beginning, Destination, Output, Together, Watch};
pub(crate) use parquet::is_decoding;
pub(crate) use part::Part;
pub(crate) use pdf::{PageSetup, Paper};
pub(crate) use records::{MIXED_BOARDS, Records};
pub(crate) use skipped::Skipped;
pub(crate) use status::Status;
pub(crate) use style::Style;
pub(crate) use template::Template;
pub(crate) use text::InputOptions;
