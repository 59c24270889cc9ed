//! Text that has to be read in order: a pipe, a decoder's output, or a file that is not mapped.

use std::io::{self, Cursor, Read};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};

use super::chunk::Content;
use super::error::Problem;
use super::system::Pipe;
use super::{MAX_WINDOW, chunk_len};
use crate::formats::text::{Column, Form, Recognised, recognise};

/// How long a quiet pipe is waited for before asking again whether a worker is idle.
const PATIENCE: Duration = Duration::from_millis(1);

/// The least that is asked of the reader at a time, however small the chunks.
const MIN_READ: usize = 4 << 10;

/// How many spent buffers are kept for reuse.
const SPARE_BUFFERS: usize = 16;

/// A chunk's bytes, which go back to their stream when dropped.
pub(super) struct Buffer {
    pub(super) bytes: Vec<u8>,
    home: Sender<Vec<u8>>,
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // If the stream is gone or has enough, the bytes are simply freed.
        let _ = self.home.try_send(std::mem::take(&mut self.bytes));
    }
}

pub(super) struct Stream {
    reader: Box<dyn Read + Send>,
    /// What the reader reads from, if that can keep it waiting.
    pipe: Option<Pipe>,
    /// Only the first `filled` bytes are text. The rest stays initialised, so that a reused buffer needs no zeroing.
    bytes: Vec<u8>,
    filled: usize,
    /// How far into the input `bytes` starts.
    offset: u64,
    at_end: bool,
    /// The last chunk ended with a CR, so a LF that comes next is the rest of that line end.
    after_cr: bool,
    spares: (Sender<Vec<u8>>, Receiver<Vec<u8>>),
}

impl Stream {
    pub(super) fn new(reader: Box<dyn Read + Send>, pipe: Option<Pipe>) -> Self {
        let spares = crossbeam_channel::bounded(SPARE_BUFFERS);
        Self { reader, pipe, bytes: Vec::new(), filled: 0, offset: 0, at_end: false, after_cr: false, spares }
    }

    pub(super) fn starting_at(self, offset: u64) -> Self {
        Self { offset, ..self }
    }

    /// All of the text, from its start.
    pub(super) fn into_reader(mut self) -> Box<dyn Read + Send> {
        self.bytes.truncate(self.filled);
        // A terminal would wait for a second end of input.
        let rest = self.reader.take(if self.at_end { 0 } else { u64::MAX });
        Box::new(Cursor::new(self.bytes).chain(rest))
    }

    /// Reads until the form is known. Nothing is consumed.
    pub(super) fn recognise(&mut self, column: Option<&Column>) -> Result<Recognised, Problem> {
        loop {
            // Recognising starts over each time, so take much more text wherever that needs no waiting.
            let goal = (16 * self.filled).clamp(MIN_READ, MAX_WINDOW);
            self.read(goal)?;
            while self.filled < goal && !self.at_end && self.is_ready(Duration::ZERO) {
                self.read(goal)?;
            }
            match recognise(&self.bytes[..self.filled], self.at_end, column)? {
                Recognised::NeedMore => {}
                recognised => return Ok(recognised),
            }
        }
    }

    pub(super) fn next(
        &mut self,
        form: &Form,
        target: usize,
        hurry: &dyn Fn() -> bool,
    ) -> Result<Option<Content>, Problem> {
        let mut goal = target;
        loop {
            if self.at_end && self.filled == 0 {
                return Ok(None);
            }
            if self.filled < goal && !self.at_end {
                if self.filled == 0 || self.is_ready(Duration::ZERO) {
                    self.read(goal)?;
                    continue;
                } else if !hurry() {
                    self.is_ready(PATIENCE);
                    continue;
                }
            }
            match chunk_len(form, &self.bytes[..self.filled], self.offset, target, self.at_end)? {
                Some(len) => return Ok(Some(self.take(len))),
                None => {
                    goal = goal.max((2 * self.filled).min(MAX_WINDOW));
                    self.read(goal)?;
                }
            }
        }
    }

    fn is_ready(&self, patience: Duration) -> bool {
        self.pipe.as_ref().is_none_or(|pipe| pipe.is_ready(patience))
    }

    /// Reads once, towards having `goal` bytes.
    fn read(&mut self, goal: usize) -> io::Result<()> {
        let end = goal.max(self.filled + MIN_READ);
        if self.bytes.len() < end {
            self.bytes.resize(end, 0);
        }
        let mut len = loop {
            match self.reader.read(&mut self.bytes[self.filled..end]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.at_end = len == 0;
        if std::mem::take(&mut self.after_cr) && self.bytes[..len].starts_with(b"\n") {
            self.bytes.copy_within(1..len, 0);
            (len, self.offset) = (len - 1, self.offset + 1);
        }
        self.filled += len;
        Ok(())
    }

    /// Hands over the first `len` bytes, and moves the rest to another buffer.
    fn take(&mut self, len: usize) -> Content {
        let len = len + usize::from(self.bytes[len - 1..self.filled].starts_with(b"\r\n"));
        let rest = &self.bytes[len..self.filled];
        self.after_cr = rest.is_empty() && self.bytes[len - 1] == b'\r';
        let mut next = self.spares.1.try_recv().unwrap_or_default();
        if next.len() < rest.len() {
            next.resize(rest.len(), 0);
        }
        next[..rest.len()].copy_from_slice(rest);
        let offset = self.offset;
        (self.filled, self.offset) = (rest.len(), offset + len as u64);
        let buffer = Buffer { bytes: std::mem::replace(&mut self.bytes, next), home: self.spares.0.clone() };
        Content::Buffered { buffer, len, offset }
    }
}
