//! Text that has to be read in order: a pipe, a decoder's output, or a file that is not mapped.

use std::io::{Cursor, Read};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};

use super::cut::{MAX_REACH, chunk_len};
use super::origin::{Origin, Reader};
use crate::formats::column::Choice;
use crate::formats::error::Error;
use crate::formats::text::form::Form;
use crate::formats::text::recognise::{Recognised, recognise, recognise_typed};

/// How long a quiet pipe is waited for before asking again whether a worker is idle.
const PATIENCE: Duration = Duration::from_millis(1);

/// The least that is asked of the reader at a time, however small the chunks.
const MIN_READ: usize = 4 << 10;

/// How many spent buffers are kept for reuse.
const SPARE_BUFFERS: usize = 16;

/// A chunk's bytes, which go back to their input when dropped.
pub(super) struct BufferedText {
    bytes: Vec<u8>,
    len: usize,
    offset: u64,
    home: Sender<Vec<u8>>,
}

impl BufferedText {
    /// The text, and how far into the input it starts.
    pub(super) fn get(&self) -> (&[u8], u64) {
        (&self.bytes[..self.len], self.offset)
    }
}

impl Drop for BufferedText {
    fn drop(&mut self) {
        // If the input is gone or has enough, the bytes are simply freed.
        let _ = self.home.try_send(std::mem::take(&mut self.bytes));
    }
}

pub(super) struct Sequential {
    reader: Reader,
    origin: Origin,
    /// Whether a decoder stands between the origin and the reader.
    is_decoded: bool,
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

impl Sequential {
    pub(super) fn new(reader: Reader, origin: Origin, is_decoded: bool) -> Self {
        let spares = crossbeam_channel::bounded(SPARE_BUFFERS);
        Self {
            reader,
            origin,
            is_decoded,
            bytes: Vec::new(),
            filled: 0,
            offset: 0,
            at_end: false,
            after_cr: false,
            spares,
        }
    }

    pub(super) fn starting_at(self, offset: u64) -> Self {
        Self { offset, ..self }
    }

    /// The text that has been read, and not yet handed over.
    pub(super) fn head(&self) -> &[u8] {
        &self.bytes[..self.filled]
    }

    /// All of the text, from its start.
    pub(super) fn into_reader(mut self) -> Reader {
        self.bytes.truncate(self.filled);
        // A terminal would wait for a second end of input.
        let rest = self.reader.take(if self.at_end { 0 } else { u64::MAX });
        Box::new(Cursor::new(self.bytes).chain(rest))
    }

    /// Reads until the form is known. Nothing is consumed.
    pub(super) fn recognise(&mut self, choice: &Choice) -> Result<Recognised, Error> {
        loop {
            // Recognising starts over each time, so take much more text wherever that needs no waiting.
            let goal = (16 * self.filled).clamp(MIN_READ, MAX_REACH);
            self.read(goal)?;
            while self.filled < goal && !self.at_end && self.origin.is_ready(Duration::ZERO) {
                self.read(goal)?;
            }
            let head = &self.bytes[..self.filled];
            match recognise(head, self.at_end, choice)? {
                Recognised::NeedMore if self.origin.is_terminal() => match recognise_typed(head, choice) {
                    Some(form) => return Ok(Recognised::Text(form)),
                    None => continue,
                },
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
    ) -> Result<Option<BufferedText>, Error> {
        let mut goal = target;
        loop {
            if self.at_end && self.filled == 0 {
                return Ok(None);
            }
            if self.filled < goal && !self.at_end {
                // A decoder may have to wait for the rest of a block, though its pipe has some of it ready.
                let may_wait = self.is_decoded && self.origin.is_pipe();
                if self.filled == 0 || (!may_wait && self.origin.is_ready(Duration::ZERO)) {
                    self.read(goal)?;
                    continue;
                } else if !may_wait && !hurry() {
                    self.origin.check_cancel()?;
                    self.origin.is_ready(PATIENCE);
                    continue;
                }
            }
            let text = &self.bytes[..self.filled];
            match chunk_len(form, text, self.offset, target, self.at_end)? {
                None if self.origin.is_terminal() && form.ends_in_whole_grid(text, self.offset) => {
                    return Ok(Some(self.take(self.filled)));
                }
                Some(len) => return Ok(Some(self.take(len))),
                None => {
                    goal = goal.max((2 * self.filled).min(MAX_REACH));
                    self.read(goal)?;
                }
            }
        }
    }

    /// Reads once, towards having `goal` bytes.
    fn read(&mut self, goal: usize) -> Result<(), Error> {
        let end = goal.max(self.filled + MIN_READ);
        if self.bytes.len() < end {
            self.bytes.resize(end, 0);
        }
        let mut len = self.reader.read(&mut self.bytes[self.filled..end])?;
        self.at_end = len == 0;
        if std::mem::take(&mut self.after_cr) && self.bytes[..len].starts_with(b"\n") {
            self.bytes.copy_within(1..len, 0);
            (len, self.offset) = (len - 1, self.offset + 1);
        }
        self.filled += len;
        Ok(())
    }

    /// Hands over the first `len` bytes, and moves the rest to another buffer.
    fn take(&mut self, len: usize) -> BufferedText {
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
        BufferedText { bytes: std::mem::replace(&mut self.bytes, next), len, offset, home: self.spares.0.clone() }
    }
}
