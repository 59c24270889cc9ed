//! Why an input can't be read.

use std::{fmt, io};

use crate::formats::text::{DocumentError, Refusal};

/// An input that can't be read, or read on. It displays as `name: cause: way out`.
#[derive(Debug)]
pub(crate) struct InputError {
    pub(super) name: String,
    pub(super) problem: Problem,
}

#[derive(Debug)]
pub(super) enum Problem {
    Io(io::Error),
    Refused(Refusal),
    Directory,
    /// A zip file that we can't take, and the way out.
    Zip(String),
    /// A share was asked of this, which can't be shared out.
    PartOf(&'static str),
    Shrunk,
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<DocumentError> for Problem {
    fn from(error: DocumentError) -> Self {
        match error {
            DocumentError::Io(error) => Self::Io(error),
            DocumentError::Refused(refusal) => Self::Refused(refusal),
        }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.name)?;
        match &self.problem {
            Problem::Io(error) => error.fmt(f),
            Problem::Refused(refusal) => refusal.fmt(f),
            Problem::Directory => write!(f, "this is a directory: name the files in it, as in DIR/*.txt"),
            Problem::Zip(message) => f.write_str(message),
            Problem::PartOf(what) => write!(
                f,
                "--part can't share out {what}: it needs an uncompressed file with a record on each line, \
                 which `sudoku convert INPUT -o puzzles.txt` makes"
            ),
            Problem::Shrunk => write!(f, "the file shrank while it was read: use --no-mmap for a file that may change"),
        }
    }
}

impl std::error::Error for InputError {}
