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
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "unstable-internals"))]
pub(crate) mod transcript;
mod unwrapped;
mod wrappers;

pub(crate) use crate::formats::part::Part;
pub(crate) use chunk::Chunk;
pub(crate) use open::Input;
pub(crate) use options::InputOptions;
pub(crate) use system::{disk_file_size, stdin};
pub(crate) use unwrapped::Unwrapped;
