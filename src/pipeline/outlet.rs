//! A worker's side of the output: the blocks of one chunk, and its turn at the ordered stage.

use super::dealer::Ticket;
use super::flow::Flow;
use super::halt::Halt;
use super::window::Block;
use super::writer::Parcel;
use std::mem;

/// Where one chunk's blocks go.
pub(crate) struct Outlet<'a, B, E> {
    /// The block being filled.
    pub(crate) block: B,
    ticket: Ticket<B, E>,
    flow: &'a Flow<B>,
    offer_to_write: &'a (dyn Fn() + Sync),
    had_turn: bool,
}

impl<'a, B: Block, E> Outlet<'a, B, E> {
    pub(super) fn new(ticket: Ticket<B, E>, flow: &'a Flow<B>, offer_to_write: &'a (dyn Fn() + Sync)) -> Self {
        Self { block: flow.window.block(), ticket, flow, offer_to_write, had_turn: false }
    }

    /// Passes the block on, waiting if the writer is behind, and starts another.
    pub(crate) fn send(&mut self) -> Result<(), Halt> {
        self.pass_on(None)?;
        self.block = self.flow.window.block();
        Ok(())
    }

    /// Whether none of the chunk's blocks is waiting for the writer.
    pub(crate) fn is_clear(&self) -> bool {
        self.ticket.parcels.is_empty()
    }

    /// The ordered stage: runs `step` after every earlier chunk's and before any later one's. At most once a chunk.
    pub(crate) fn in_order<T>(&mut self, step: impl FnOnce() -> T) -> Result<T, Halt> {
        assert!(!self.had_turn, "a chunk has one turn");
        if !self.flow.turns.wait(self.ticket.number) {
            return Err(Halt::Stopped);
        }
        let result = step();
        self.had_turn = true;
        self.flow.turns.pass(self.ticket.number);
        Ok(result)
    }

    /// Sends the chunk's last block. A failure ends the run when the writer gets to it, after all that came before.
    pub(crate) fn close(mut self, result: Result<(), E>) -> Result<(), Halt> {
        if !self.had_turn {
            self.flow.turns.pass(self.ticket.number);
        }
        self.pass_on(Some(result))
    }

    fn pass_on(&mut self, end: Option<Result<(), E>>) -> Result<(), Halt> {
        let block = mem::take(&mut self.block);
        self.flow.window.hold(block.weight());
        self.flow.send(&self.ticket.parcels, Parcel { block, end })?;
        (self.offer_to_write)();
        Ok(())
    }
}
