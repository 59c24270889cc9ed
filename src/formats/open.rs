//! From a path to an open input. This is where a format that is read is registered.

use std::any::Any;
use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;

use super::error::Error;
use super::format::Format;
use super::input::{Chunk, Input, InputOptions};
use super::npy::{self, NpyInput};
use super::parquet::{self, ParquetChunk, ParquetInput};
use super::rows::SharedFile;
use super::text::{self, TextChunk, TextInput, Unwrapped};

/// What messages call the input at `path`.
pub(crate) fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "<stdin>".into() } else { path.display().to_string() }
}

/// Opens a file, or standard input for `-`, and reads until its form is known.
pub(crate) fn open_path(path: &Path, options: &InputOptions) -> Result<Box<dyn Input>, Error> {
    let name = name_of(path);
    let file = if path == Path::new("-") { text::stdin() } else { File::open(path) };
    open_file(&name, file.map_err(|error| Error::from(error).in_file(&name))?, options)
}

pub(crate) fn open_file(name: &str, mut file: File, options: &InputOptions) -> Result<Box<dyn Input>, Error> {
    let open = || -> Result<Box<dyn Input>, Error> {
        let mut magic = Vec::new();
        if text::disk_file_size(&file).is_some_and(|size| size > 0) && file.stream_position().is_ok_and(|it| it == 0) {
            (&file).take(npy::MAGIC.len() as u64).read_to_end(&mut magic)?;
            file.rewind()?;
        }
        match &magic[..] {
            npy::MAGIC => Ok(Box::new(NpyInput::open(name, SharedFile::new(file)?, options)?)),
            magic if parquet::is_magic(magic) => {
                Ok(Box::new(ParquetInput::open(name, SharedFile::new(file)?, options)?))
            }
            _ => open_stream(name, Unwrapped::of_file(file, options)?, options),
        }
    };
    open().map_err(|error| error.in_file(name))
}

/// Reads from anything, as from a pipe that is always ready.
pub(crate) fn open_reader(
    name: &str,
    reader: impl Read + Send + 'static,
    options: &InputOptions,
) -> Result<Box<dyn Input>, Error> {
    let input = Unwrapped::of_reader(reader, options).and_then(|stream| open_stream(name, stream, options));
    input.map_err(|error| error.in_file(name))
}

fn open_stream(name: &str, stream: Unwrapped, options: &InputOptions) -> Result<Box<dyn Input>, Error> {
    Ok(match stream.is_array {
        true => Box::new(NpyInput::from_stream(name, stream, options)?),
        false => Box::new(TextInput::new(name, stream, options)?),
    })
}

impl dyn Input {
    /// A text's lines can be kept as bytes.
    pub(super) fn as_text(&self) -> Option<&TextInput> {
        (self as &dyn Any).downcast_ref()
    }

    /// Parquet's columns have types, and its shards share their readers.
    pub(crate) fn as_parquet(&self) -> Option<&ParquetInput> {
        (self as &dyn Any).downcast_ref()
    }

    /// The format that its lines are in, if it is one that an ending can ask for.
    pub(super) fn own_format(&self) -> Option<Format> {
        self.as_text()?.plan().own_format()
    }
}

impl dyn Chunk {
    pub(super) fn as_text(&self) -> Option<&TextChunk> {
        (self as &dyn Any).downcast_ref()
    }

    pub(super) fn as_parquet(&self) -> Option<&ParquetChunk> {
        (self as &dyn Any).downcast_ref()
    }
}
