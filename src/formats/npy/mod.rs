//! NumPy's `.npy`: a short header in text, and then the numbers of one array with nothing between them.

mod element;
mod header;
mod read;
mod write;

pub(crate) use header::MAGIC;
pub(crate) use read::NpyInput;
pub(crate) use write::{Contents, Writer};
