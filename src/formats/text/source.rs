//! Where an input's bytes come from, beneath every wrapper, and the calls to the system that reading them needs.
#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use memmap2::{Mmap, MmapOptions};

use crate::Cancel;
use crate::formats::error::Error;

pub(super) type Reader = Box<dyn Read + Send>;

/// How long a quiet pipe is waited for at a time. A shorter wait notices cancelling sooner, and wakes more often.
const WAIT: Duration = Duration::from_millis(20);

/// What the readers of one input's stored bytes share.
#[derive(Clone)]
pub(super) struct ByteSource {
    taken: Arc<AtomicU64>,
    pipe: Option<Arc<Pipe>>,
    cancel: Cancel,
}

impl ByteSource {
    pub(super) fn new(pipe: Option<Pipe>, cancel: &Cancel) -> Self {
        Self { taken: Arc::default(), pipe: pipe.map(Arc::new), cancel: cancel.clone() }
    }

    /// Reads through `reader`, counting its bytes and waiting for them where it doesn't. Its failures carry an
    /// [`Error`], so that no decoder above it is blamed for them.
    pub(super) fn watch(&self, reader: impl Read + Send + 'static) -> Reader {
        Box::new(Watched { source: self.clone(), reader })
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
    source: ByteSource,
    reader: R,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            self.source.check_cancel().map_err(io::Error::other)?;
            if Pipe::CAN_BE_ASKED && !self.source.is_ready(WAIT) {
                continue;
            }
            match self.reader.read(buffer) {
                Ok(len) => {
                    self.source.taken.fetch_add(len as u64, Ordering::Relaxed);
                    return Ok(len);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                // Another program may have left our standard input non-blocking.
                Err(error) if error.kind() == io::ErrorKind::WouldBlock && self.source.is_pipe() => {
                    std::thread::sleep(Duration::from_millis(1));
                }
                Err(error) => return Err(io::Error::other(Error::from(error))),
            }
        }
    }
}

/// Standard input as a file of our own, without the standard library's buffer in front of it.
pub(crate) fn stdin() -> io::Result<File> {
    #[cfg(unix)]
    return Ok(std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?.into());
    #[cfg(windows)]
    return Ok(std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned()?.into());
    #[cfg(not(any(unix, windows)))]
    Err(io::ErrorKind::Unsupported.into())
}

/// The size of a file on a disk. `None` for anything else, such as a pipe or a terminal, which must be read in order.
pub(crate) fn disk_file_size(file: &File) -> Option<u64> {
    // Windows may report a pipe as a file with a size, and let a seek on it seem to succeed.
    #[cfg(windows)]
    winapi_util::file::typ(file).ok().filter(winapi_util::file::Type::is_disk)?;
    file.metadata().ok().filter(std::fs::Metadata::is_file).map(|metadata| metadata.len())
}

pub(super) fn map(file: &File, offset: u64, len: usize) -> io::Result<Mmap> {
    // SAFETY: the map is only read, as plain bytes. It is sound as long as no other process changes the file meanwhile,
    // which no program can enforce: the manual says so, and offers `--no-mmap`.
    unsafe { MmapOptions::new().offset(offset).len(len).map(file) }
}

/// A pipe, socket or terminal: something that can keep a reader waiting.
pub(super) struct Pipe(File);

impl Pipe {
    /// Whether [`Pipe::is_ready`] ever says yes on this system.
    pub(super) const CAN_BE_ASKED: bool = cfg!(unix);

    pub(super) fn new(file: File) -> Self {
        // A larger pipe lets its writer run ahead of us by a whole chunk. Where that is refused, the old size will do.
        #[cfg(target_os = "linux")]
        // SAFETY: the descriptor is open, and this command takes an integer and touches no memory.
        unsafe {
            libc::fcntl(std::os::fd::AsRawFd::as_raw_fd(&file), libc::F_SETPIPE_SZ, 1 << 20);
        }
        Self(file)
    }

    pub(super) fn is_terminal(&self) -> bool {
        io::IsTerminal::is_terminal(&self.0)
    }

    /// Whether a read would return at once, or comes to within `patience`.
    #[cfg(unix)]
    pub(super) fn is_ready(&self, patience: Duration) -> bool {
        let mut entry = libc::pollfd { fd: std::os::fd::AsRawFd::as_raw_fd(&self.0), events: libc::POLLIN, revents: 0 };
        // SAFETY: the pointer is to one live entry, as the count says.
        unsafe { libc::poll(&raw mut entry, 1, patience.as_millis() as libc::c_int) > 0 }
    }

    /// Without a way to ask, assume not: chunks get smaller, but no answer is held back.
    #[cfg(not(unix))]
    pub(super) fn is_ready(&self, patience: Duration) -> bool {
        std::thread::sleep(patience);
        false
    }
}
