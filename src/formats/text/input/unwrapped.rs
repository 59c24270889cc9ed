//! The first step of opening an input: getting at what is inside its wrappers.

use std::fs::File;
use std::io::{Read, Seek};

use super::options::InputOptions;
use super::origin::{Origin, Reader};
use super::part;
use super::system::{self, Pipe};
use super::wrappers::{self, Content, Wrapper};
use crate::formats::error::{Error, ErrorKind};

/// An input's content, from its first byte.
pub(crate) struct Unwrapped {
    pub(crate) stream: Reader,
    /// Whether it is a NumPy array, and so no text.
    pub(crate) is_array: bool,
    pub(super) wrappers: Vec<Wrapper>,
    pub(super) origin: Origin,
    /// The same input and its size, if it is a file that can be read in any order.
    pub(super) file: Option<(File, u64)>,
}

impl Unwrapped {
    /// Reads an open file, pipe or terminal from where it stands. Only a file at its start is mapped or shared out.
    pub(crate) fn of_file(mut file: File, options: &InputOptions) -> Result<Self, Error> {
        if file.metadata().is_ok_and(|metadata| metadata.is_dir()) {
            return Err(Error::new(ErrorKind::Request, "this is a directory: name the files in it, as in DIR/*.txt"));
        }
        match system::disk_file_size(&file) {
            None => Self::new(file.try_clone()?, None, Some(Pipe::new(file)), options),
            // Standard input may be a file that has been read in part.
            Some(_) if !file.stream_position().is_ok_and(|position| position == 0) => Self::of_reader(file, options),
            Some(size) => Self::new(file.try_clone()?, Some((file, size)), None, options),
        }
    }

    /// Reads from anything, as from a pipe that is always ready.
    pub(crate) fn of_reader(reader: impl Read + Send + 'static, options: &InputOptions) -> Result<Self, Error> {
        Self::new(reader, None, None, options)
    }

    fn new(
        reader: impl Read + Send + 'static,
        file: Option<(File, u64)>,
        pipe: Option<Pipe>,
        options: &InputOptions,
    ) -> Result<Self, Error> {
        if file.is_none() {
            part::refuse(options, "a pipe or an argument")?;
        }
        let origin = Origin::new(pipe, &options.cancel);
        let seekable = file.as_ref().map(|(file, _)| file);
        let (stream, content, wrappers) = wrappers::unwrap(origin.watch(reader), seekable, &origin)?;
        if let Some(wrapper) = wrappers.first() {
            part::refuse(options, wrapper.noun())?;
        }
        Ok(Self { stream, is_array: content == Content::Array, wrappers, origin, file })
    }

    /// What was taken off, outermost first.
    pub(crate) fn wrapper_names(&self) -> Vec<&'static str> {
        self.wrappers.iter().map(|wrapper| wrapper.name()).collect()
    }

    /// Whether it is a pipe or a terminal, which can keep its reader waiting.
    pub(crate) fn may_wait(&self) -> bool {
        self.origin.is_pipe()
    }
}
