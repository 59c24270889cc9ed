//! Why a file can't be read or written.

use crate::cancel::Cancelled;
use std::{fmt, io};

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file does not exist.
    NotFound,
    /// The system would not open, read or write the file.
    Io,
    /// The file is in a format that we read, but it is cut short or corrupt, or none of its records can be read.
    Damaged,
    /// The file is in a format that we don't read, or is past a limit.
    Unsupported,
    /// What was asked doesn't fit the file, such as a column that it doesn't have.
    Request,
    /// Whoever read the output has left, as `head` does.
    Closed,
    /// The work was stopped by its [`Cancel`](crate::Cancel).
    Cancelled,
}

/// Why a whole file can't be read or written. A single unreadable record is no error.
///
/// It displays as the file's name, the cause and, where there is one, the way out.
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    file: Option<Box<str>>,
    cause: Box<str>,
    /// What the system said, if it was the one to fail.
    system: Option<io::Error>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        Self { kind, file: None, cause: cause.to_string().into(), system: None }
    }

    /// Names the file, unless one is named already.
    pub(crate) fn in_file(mut self, name: impl fmt::Display) -> Self {
        self.file.get_or_insert_with(|| name.to_string().into());
        self
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The system's own error, where it was the one to fail.
    pub fn io_error(&self) -> Option<&io::Error> {
        self.system.as_ref()
    }
}

/// A decoder reports damage as invalid data, or as an early end. One of our errors may also travel inside.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let error = match error.downcast::<Self>() {
            Ok(ours) => return ours,
            Err(error) => error,
        };
        let kind = match error.kind() {
            io::ErrorKind::NotFound => ErrorKind::NotFound,
            io::ErrorKind::BrokenPipe => ErrorKind::Closed,
            io::ErrorKind::InvalidData | io::ErrorKind::UnexpectedEof => ErrorKind::Damaged,
            _ => ErrorKind::Io,
        };
        // The system's words for an error are enough without its number.
        let number = error.raw_os_error().map(|number| format!(" (os error {number})")).unwrap_or_default();
        let words = error.to_string();
        Self { system: Some(error), ..Self::new(kind, words.strip_suffix(&number).unwrap_or(&words)) }
    }
}

impl From<Cancelled> for Error {
    fn from(cancelled: Cancelled) -> Self {
        Self::new(ErrorKind::Cancelled, cancelled)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "{file}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Error {}
