//! A regular file, mapped a stretch at a time.
//!
//! A stretch is unmapped when its last chunk is dropped, so neither address space nor resident memory grows with the file.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use memmap2::Mmap;

use super::cut::{MAX_REACH, chunk_len};
use super::system;
use crate::formats::error::{Error, ErrorKind};
use crate::formats::text::form::Form;

/// Larger mappings take fewer calls to the system, and keep more pages resident.
const MAPPING_BYTES: u64 = 8 << 20;

struct Mapping {
    map: Mmap,
    /// Where in the file it starts.
    start: u64,
}

impl Mapping {
    fn new(file: &File, rest: Range<u64>) -> io::Result<Arc<Self>> {
        let len = (rest.end - rest.start).min(MAPPING_BYTES) as usize;
        Ok(Arc::new(Self { map: system::map(file, rest.start, len)?, start: rest.start }))
    }

    fn bytes(&self) -> &[u8] {
        &self.map
    }

    fn end(&self) -> u64 {
        self.start + self.map.len() as u64
    }
}

/// A chunk's bytes, which keep their mapping alive.
pub(super) struct MappedText {
    mapping: Arc<Mapping>,
    span: Range<usize>,
    offset: u64,
}

impl MappedText {
    /// The text, and how far into the input it starts.
    pub(super) fn get(&self) -> (&[u8], u64) {
        (&self.mapping.bytes()[self.span.clone()], self.offset)
    }
}

pub(super) struct Mapped {
    file: File,
    mapping: Arc<Mapping>,
    /// What is still to be cut.
    rest: Range<u64>,
}

impl Mapped {
    pub(super) fn new(file: File, share: Range<u64>) -> io::Result<Self> {
        Ok(Self { mapping: Mapping::new(&file, share.clone())?, file, rest: share })
    }

    pub(super) fn position(&self) -> u64 {
        self.rest.start
    }

    pub(super) fn next(&mut self, form: &Form, target: usize) -> Result<Option<MappedText>, Error> {
        let offset = self.rest.start;
        if self.rest.is_empty() {
            return Ok(None);
        }
        // One byte more than a chunk can take shows whether a LF follows its last CR.
        if self.mapping.end() < self.rest.end.min(offset + MAX_REACH as u64 + 1) {
            if self.file.metadata()?.len() < self.rest.end {
                let cause = "the file shrank while it was read: use --no-mmap for a file that may change";
                return Err(Error::new(ErrorKind::Io, cause));
            }
            self.mapping = Mapping::new(&self.file, self.rest.clone())?;
        }
        let start = (offset - self.mapping.start) as usize;
        let text = &self.mapping.bytes()[start..];
        let len = chunk_len(form, text, offset, target, self.mapping.end() == self.rest.end)?.unwrap_or(text.len());
        let len = len + usize::from(text[len - 1..].starts_with(b"\r\n"));
        self.rest.start += len as u64;
        Ok(Some(MappedText { mapping: Arc::clone(&self.mapping), span: start..start + len, offset }))
    }
}
