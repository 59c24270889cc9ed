//! An input, from its path to chunks of whole records.

mod archive;
mod chunk;
mod cut;
mod decoders;
mod mapped;
mod open;
mod options;
mod origin;
mod part;
mod sequential;
mod system;
mod unwrapped;
mod wrappers;

pub(crate) use chunk::Chunk;
pub(crate) use open::Input;
pub(crate) use options::InputOptions;
pub(crate) use system::{disk_file_size, stdin};
pub(crate) use unwrapped::Unwrapped;
