//! Where an input's bytes come from, beneath every wrapper.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::system::Pipe;
use crate::Cancel;
use crate::formats::error::Error;

pub(super) type Reader = Box<dyn Read + Send>;

/// How long a quiet pipe is waited for at a time. A shorter wait notices cancelling sooner, and wakes more often.
const WAIT: Duration = Duration::from_millis(20);

/// What the readers of one input's stored bytes share.
#[derive(Clone)]
pub(super) struct Origin {
    taken: Arc<AtomicU64>,
    pipe: Option<Arc<Pipe>>,
    cancel: Cancel,
}

impl Origin {
    pub(super) fn new(pipe: Option<Pipe>, cancel: &Cancel) -> Self {
        Self { taken: Arc::default(), pipe: pipe.map(Arc::new), cancel: cancel.clone() }
    }

    /// Reads through `reader`, counting its bytes and waiting for them where it doesn't. Its failures carry an
    /// [`Error`], so that no decoder above it is blamed for them.
    pub(super) fn watch(&self, reader: impl Read + Send + 'static) -> Reader {
        Box::new(Watched { origin: self.clone(), reader })
    }

    /// How many bytes have been read.
    pub(super) fn taken(&self) -> u64 {
        self.taken.load(Ordering::Relaxed)
    }

    /// Whether it can keep a reader waiting.
    pub(super) fn is_pipe(&self) -> bool {
        self.pipe.is_some()
    }

    /// Whether somebody types it.
    pub(super) fn is_terminal(&self) -> bool {
        self.pipe.as_ref().is_some_and(|pipe| pipe.is_terminal())
    }

    /// Whether a read would return at once, or comes to within `patience`.
    pub(super) fn is_ready(&self, patience: Duration) -> bool {
        self.pipe.as_ref().is_none_or(|pipe| pipe.is_ready(patience))
    }

    pub(super) fn check_cancel(&self) -> Result<(), Error> {
        Ok(self.cancel.check()?)
    }
}

struct Watched<R> {
    origin: Origin,
    reader: R,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            self.origin.check_cancel().map_err(io::Error::other)?;
            if Pipe::CAN_BE_ASKED && !self.origin.is_ready(WAIT) {
                continue;
            }
            match self.reader.read(buffer) {
                Ok(len) => {
                    self.origin.taken.fetch_add(len as u64, Ordering::Relaxed);
                    return Ok(len);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                // Another program may have left our standard input non-blocking.
                Err(error) if error.kind() == io::ErrorKind::WouldBlock && self.origin.is_pipe() => {
                    std::thread::sleep(Duration::from_millis(1));
                }
                Err(error) => return Err(io::Error::other(Error::from(error))),
            }
        }
    }
}
