//! A file that several threads read at once, each at its own place.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;

/// A regular file. Clones share its descriptor.
#[derive(Clone, Debug)]
pub(super) struct SharedFile {
    file: Arc<File>,
    len: u64,
}

impl SharedFile {
    pub(super) fn new(file: File) -> io::Result<Self> {
        Ok(Self { len: file.metadata()?.len(), file: Arc::new(file) })
    }

    /// Its size when it was opened.
    pub(super) fn len(&self) -> u64 {
        self.len
    }

    /// Reads on from a byte of the file.
    pub(super) fn at(&self, offset: u64) -> Reader {
        Reader { file: Arc::clone(&self.file), offset }
    }

    /// Fills `bytes` from a place that was inside the file when it was opened.
    pub(super) fn fill(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
        self.at(offset).read_exact(bytes).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => io::Error::new(error.kind(), "the file shrank while it was being read"),
            _ => error,
        })
    }
}

/// Reads a [`SharedFile`] without disturbing its other readers.
pub(super) struct Reader {
    file: Arc<File>,
    offset: u64,
}

impl Read for Reader {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let len = std::os::unix::fs::FileExt::read_at(&*self.file, bytes, self.offset)?;
        #[cfg(windows)]
        let len = std::os::windows::fs::FileExt::seek_read(&*self.file, bytes, self.offset)?;
        self.offset += len as u64;
        Ok(len)
    }
}
