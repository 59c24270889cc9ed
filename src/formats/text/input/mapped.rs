//! A regular file, mapped a window at a time.
//!
//! A window is unmapped when its last chunk is dropped, so neither address space nor resident memory grows with the file.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use memmap2::Mmap;

use super::chunk::Content;
use super::error::Problem;
use super::{MAX_WINDOW, chunk_len, system};
use crate::formats::text::Form;

/// Larger windows take fewer calls to the system, and keep more pages resident.
const WINDOW_BYTES: u64 = 8 << 20;

pub(super) struct Window {
    map: Mmap,
    /// Where in the file it starts.
    start: u64,
}

impl Window {
    fn new(file: &File, rest: Range<u64>) -> io::Result<Arc<Self>> {
        let len = (rest.end - rest.start).min(WINDOW_BYTES) as usize;
        Ok(Arc::new(Self { map: system::map(file, rest.start, len)?, start: rest.start }))
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.map
    }

    fn end(&self) -> u64 {
        self.start + self.map.len() as u64
    }
}

pub(super) struct Mapped {
    file: File,
    window: Arc<Window>,
    /// What is still to be cut.
    rest: Range<u64>,
}

impl Mapped {
    pub(super) fn new(file: File, share: Range<u64>) -> io::Result<Self> {
        Ok(Self { window: Window::new(&file, share.clone())?, file, rest: share })
    }

    pub(super) fn position(&self) -> u64 {
        self.rest.start
    }

    pub(super) fn next(&mut self, form: &Form, target: usize) -> Result<Option<Content>, Problem> {
        let offset = self.rest.start;
        if self.rest.is_empty() {
            return Ok(None);
        }
        // One byte more than a chunk can take shows whether a LF follows its last CR.
        if self.window.end() < self.rest.end.min(offset + MAX_WINDOW as u64 + 1) {
            if self.file.metadata()?.len() < self.rest.end {
                return Err(Problem::Shrunk);
            }
            self.window = Window::new(&self.file, self.rest.clone())?;
        }
        let start = (offset - self.window.start) as usize;
        let text = &self.window.bytes()[start..];
        let len = chunk_len(form, text, offset, target, self.window.end() == self.rest.end)?.unwrap_or(text.len());
        let len = len + usize::from(text[len - 1..].starts_with(b"\r\n"));
        self.rest.start += len as u64;
        Ok(Some(Content::Mapped { window: Arc::clone(&self.window), span: start..start + len, offset }))
    }
}
