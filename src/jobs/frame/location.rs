//! Where an input is.

use crate::formats::text::Notation;
use crate::formats::{Error, Input, InputOptions, name_of, open_file, open_path, open_reader};
use crate::{Board, ParseBoardError};
use std::fs::File;
use std::io::{self, Cursor, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) enum Location {
    /// `-` is standard input.
    Path(PathBuf),
    /// A puzzle that was given in place of a file's name.
    Argument(String),
    /// A nameless temporary copy of the pipe of this name.
    Copy(String, Arc<File>),
}

impl Location {
    /// What an argument names: a file or, where there is no such file, the puzzle that it spells.
    pub(crate) fn of(argument: &Path) -> Result<Self, Error> {
        let Some(text) = argument.to_str().filter(|_| argument.symlink_metadata().is_err()) else {
            return Ok(Self::Path(argument.into()));
        };
        match text.parse::<Board>() {
            Ok(_) => Ok(Self::Argument(text.split_whitespace().collect::<String>() + "\n")),
            Err(_) if Notation::of_board(text.as_bytes()).is_some() => Ok(Self::Argument(format!("{text}\n"))),
            Err(cause @ ParseBoardError::Length(41..)) => {
                Err(Error::new(crate::ErrorKind::NotFound, format_args!("no such file, and no puzzle: {cause}"))
                    .in_file(text))
            }
            Err(_) => Ok(Self::Path(argument.into())),
        }
    }

    pub(crate) fn is_standard_input(&self) -> bool {
        matches!(self, Self::Path(path) if path == Path::new("-"))
    }

    pub(crate) fn open(&self, options: &InputOptions) -> Result<Box<dyn Input>, Error> {
        match self {
            Self::Path(path) => open_path(path, options),
            Self::Argument(text) => open_reader("<argument>", Cursor::new(text.clone()), options),
            Self::Copy(name, file) => {
                let file = file.try_clone().and_then(|mut file| file.rewind().map(|()| file));
                open_file(name, file.map_err(|error| Error::from(error).in_file(name))?, options)
            }
        }
    }

    /// How many bytes there are. `None` for a pipe, which also can't be opened twice.
    pub(super) fn size(&self) -> Result<Option<u64>, Error> {
        match self {
            _ if self.is_standard_input() => Ok(None),
            Self::Path(path) => match path.metadata() {
                Ok(metadata) => Ok(metadata.is_file().then_some(metadata.len())),
                Err(error) => Err(Error::from(error).in_file(path.display())),
            },
            Self::Argument(text) => Ok(Some(text.len() as u64)),
            Self::Copy(_, file) => Ok(Some(file.metadata()?.len())),
        }
    }

    /// The same input, such that it can be read twice: a pipe is read to its end, into a temporary file.
    pub(crate) fn made_repeatable(self) -> Result<Self, Error> {
        let (Self::Path(path), None) = (&self, self.size()?) else { return Ok(self) };
        let name = name_of(path);
        let copy = || {
            let mut file = tempfile::tempfile()?;
            match self.is_standard_input() {
                true => io::copy(&mut io::stdin(), &mut file)?,
                false => io::copy(&mut File::open(path)?, &mut file)?,
            };
            Ok::<_, io::Error>(Arc::new(file))
        };
        let file =
            copy().map_err(|error| Error::from(error).in_file(format_args!("{name}: can't make a temporary copy")))?;
        Ok(Self::Copy(name, file))
    }
}
