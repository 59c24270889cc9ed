//! The calls to the system that reading needs, each with a fallback.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::time::Duration;

use memmap2::{Mmap, MmapOptions};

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
