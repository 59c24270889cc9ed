//! A worker's side of the output: it fills blocks, compresses them and sends them to the writer.

use super::compress::Packer;
use super::run::Shared;
use super::writer::Block;
use super::{Error, Tally};
use crossbeam_channel::Sender;
use std::mem;

/// Where [`Output::spill`] cuts. Larger blocks mean fewer writes; smaller ones are still in the cache when written.
const BLOCK_BYTES: usize = 256 << 10;

/// A chunk's right to its place in the output.
pub(crate) struct Ticket {
    pub(super) number: u64,
    pub(super) blocks: Sender<Block>,
}

/// What one chunk writes and reports.
pub(crate) struct Output<'a> {
    /// The text so far. Append to it.
    pub(crate) bytes: Vec<u8>,
    pub(crate) tally: Tally,
    ticket: Ticket,
    shared: &'a Shared,
    packer: Option<&'a mut Packer>,
    gap: Option<&'static [u8]>,
    has_items: bool,
    had_turn: bool,
    failure: Result<(), Error>,
}

impl<'a> Output<'a> {
    pub(super) fn new(ticket: Ticket, shared: &'a Shared, packer: Option<&'a mut Packer>) -> Self {
        let (bytes, tally) = (shared.window.buffer(), Tally::default());
        Self { bytes, tally, ticket, shared, packer, gap: None, has_items: false, had_turn: false, failure: Ok(()) }
    }

    /// Call it before each item that `gap` parts from the last, such as a grid. The run's first item gets none.
    #[inline]
    pub(crate) fn separate(&mut self, gap: &'static [u8]) {
        if self.has_items {
            self.bytes.extend_from_slice(gap);
        } else {
            // Only the writer knows whether an earlier chunk had an item.
            debug_assert!(gap.is_empty() || self.bytes.is_empty(), "the gap would land before this chunk's text");
            (self.has_items, self.gap) = (true, Some(gap));
        }
    }

    /// Passes a full block on, waiting if the writer is behind. A job that can write far more than it reads calls
    /// this between records, which keeps its memory bounded.
    #[inline]
    pub(crate) fn spill(&mut self) -> Result<(), Error> {
        if self.bytes.len() >= BLOCK_BYTES {
            self.send(None)?;
            self.bytes = self.shared.window.buffer();
        }
        Ok(())
    }

    /// [`Output::spill`] for a caller with a bounded amount left to write: a failure is kept for the chunk's end.
    pub(crate) fn spill_and_go_on(&mut self) {
        if self.failure.is_ok() {
            self.failure = self.spill();
        }
    }

    /// The ordered stage: runs `step` after every earlier chunk's and before any later one's. At most once a chunk.
    pub(crate) fn in_order<T>(&mut self, step: impl FnOnce() -> T) -> Result<T, Error> {
        assert!(!self.had_turn, "a chunk has one turn");
        if !self.shared.turns.wait(self.ticket.number) {
            return Err(Error::Closed);
        }
        let result = step();
        self.had_turn = true;
        self.shared.turns.pass(self.ticket.number);
        Ok(result)
    }

    /// Ends the chunk. A failure ends the run when the writer gets to it, after all that came before.
    pub(super) fn close(mut self, result: Result<(), Error>) -> Result<(), Error> {
        if !self.had_turn {
            self.shared.turns.pass(self.ticket.number);
        }
        let tally = mem::take(&mut self.tally);
        let result = mem::replace(&mut self.failure, Ok(())).and(result);
        self.send(Some(result.map(|()| tally)))
    }

    fn send(&mut self, end: Option<Result<Tally, Error>>) -> Result<(), Error> {
        let window = &self.shared.window;
        let mut bytes = mem::take(&mut self.bytes);
        if let Some(packer) = self.packer.as_mut().filter(|_| !bytes.is_empty()) {
            let mut packed = window.buffer();
            packer.pack(&bytes, &mut packed)?;
            window.recycle(mem::replace(&mut bytes, packed));
        }
        window.hold(bytes.capacity());
        // The writer hangs up only once the run has ended, and then nobody looks at this error.
        self.ticket.blocks.send(Block { bytes, gap: self.gap.take(), end }).map_err(|_| Error::Closed)?;
        self.shared.offer_to_write();
        Ok(())
    }
}
