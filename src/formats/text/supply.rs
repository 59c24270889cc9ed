//! Where chunks come from: a regular file, mapped a stretch at a time, or a text that has to be read in order.
//!
//! A stretch is unmapped when its last chunk is dropped, so neither address space nor resident memory grows with a file.

use super::lines::MAX_RECORD;
use super::plan::Plan;
use super::refusal::Refusal;
use super::source::{self, ByteSource, Reader};
use super::vote::{HEAD_LENGTHS, Outcome, vote, vote_early};
use crate::formats::error::{Error, ErrorKind};
use crate::formats::input::InputOptions;
use crossbeam_channel::{Receiver, Sender};
use memmap2::Mmap;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

/// The most text that is looked at for the end of one record: the longest record, and its line end.
const MAX_REACH: usize = MAX_RECORD + 1;

/// Where a chunk of about `target` bytes ends in `text`, which starts `offset` bytes into the input and, if `at_end`,
/// runs to its end. `None` if that takes more text.
fn chunk_len(plan: &Plan, text: &[u8], offset: u64, target: usize, at_end: bool) -> Result<Option<usize>, Error> {
    let mut reach = target;
    loop {
        if at_end && text.len() <= reach.min(MAX_RECORD) {
            return Ok(Some(text.len()));
        }
        match plan.cut(&text[..reach.min(text.len())], offset) {
            0 if reach > text.len() => return Ok(None),
            0 if reach == MAX_REACH => return Err(Refusal::LongRecord(offset).into()),
            0 => reach = (reach + reach.div_ceil(2)).min(MAX_REACH),
            len => return Ok(Some(len)),
        }
        if at_end && text.len() < reach {
            return Ok(Some(text.len()));
        }
    }
}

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
        Ok(Arc::new(Self { map: source::map(file, rest.start, len)?, start: rest.start }))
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

    pub(super) fn next(&mut self, plan: &Plan, target: usize) -> Result<Option<MappedText>, Error> {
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
        let len = chunk_len(plan, text, offset, target, self.mapping.end() == self.rest.end)?.unwrap_or(text.len());
        let len = len + usize::from(text[len - 1..].starts_with(b"\r\n"));
        self.rest.start += len as u64;
        Ok(Some(MappedText { mapping: Arc::clone(&self.mapping), span: start..start + len, offset }))
    }
}

/// How long a quiet pipe is waited for before asking again whether a worker is idle.
const PATIENCE: Duration = Duration::from_millis(1);

/// A pipe that is quiet for this long may be waiting for its answer, before its head is complete.
const SILENCE: Duration = Duration::from_millis(20);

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

/// A pipe, a decoder's output, or a file that is not mapped.
pub(super) struct Sequential {
    reader: Reader,
    source: ByteSource,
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
    pub(super) fn new(reader: Reader, source: ByteSource, is_decoded: bool) -> Self {
        let spares = crossbeam_channel::bounded(SPARE_BUFFERS);
        Self {
            reader,
            source,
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

    /// All of the text, from its start.
    pub(super) fn into_reader(mut self) -> Reader {
        self.bytes.truncate(self.filled);
        // A terminal would wait for a second end of input.
        let rest = self.reader.take(if self.at_end { 0 } else { u64::MAX });
        Box::new(Cursor::new(self.bytes).chain(rest))
    }

    /// Reads until the plan is chosen. Nothing is consumed.
    pub(super) fn vote(&mut self, options: &InputOptions) -> Result<Outcome, Error> {
        for len in HEAD_LENGTHS {
            while self.filled < len && !self.at_end {
                if self.filled > 0
                    && !self.source.is_ready(SILENCE)
                    && let Some(plan) = vote_early(&self.bytes[..self.filled], self.source.is_terminal(), options)
                {
                    return Ok(Outcome::Plan(Box::new(plan)));
                }
                self.read(len)?;
            }
            match vote(&self.bytes[..self.filled.min(len)], self.filled < len, options)? {
                Outcome::NeedMore => {}
                outcome => return Ok(outcome),
            }
        }
        Ok(Outcome::NeedMore)
    }

    pub(super) fn next(
        &mut self,
        plan: &Plan,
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
                let may_wait = self.is_decoded && self.source.is_pipe();
                if self.filled == 0 || (!may_wait && self.source.is_ready(Duration::ZERO)) {
                    self.read(goal)?;
                    continue;
                } else if !may_wait && !hurry() {
                    self.source.check_cancel()?;
                    self.source.is_ready(PATIENCE);
                    continue;
                }
            }
            let text = &self.bytes[..self.filled];
            match chunk_len(plan, text, self.offset, target, self.at_end)? {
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
