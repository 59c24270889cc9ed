//! Why a run ended early.

use std::{fmt, io};

/// The end of a run that did not finish.
#[derive(Debug)]
pub(crate) enum Error {
    /// The job can't be done. The text names the cause and, where there is one, the way out.
    Failed(String),
    /// Whoever read the output has left, as `head` does. That is no fault.
    Closed,
}

impl Error {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        let mut message = message.to_string();
        // The system's words for an error are enough without its number.
        if let Some(start) = message.rfind(" (os error ").filter(|_| message.ends_with(')')) {
            message.truncate(start);
        }
        Self::Failed(message)
    }

    /// A failure to read or write `name`.
    pub(crate) fn io(name: impl fmt::Display, error: &io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            return Self::Closed;
        }
        Self::new(format_args!("{name}: {error}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Failed(message) => f.write_str(message),
            Self::Closed => f.write_str("the output was closed"),
        }
    }
}

impl std::error::Error for Error {}
