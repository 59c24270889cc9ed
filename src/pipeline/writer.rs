//! The one writer, which takes the chunks' blocks in input order.
//!
//! Each chunk has a small channel of blocks, and the receivers of those wait, in order, on another channel.

use super::flow::Flow;
use super::halt::Halt;
use super::window::Block;
use crossbeam_channel::{Receiver, TryRecvError};
use std::ops::ControlFlow;

/// A block on its way to the writer.
pub(super) struct Parcel<B, E> {
    pub(super) block: B,
    /// For a chunk's last block: how the chunk ended.
    pub(super) end: Option<Result<(), E>>,
}

/// A chunk's place in the writer's queue.
pub(super) struct Queued<B, E> {
    pub(super) parcels: Receiver<Parcel<B, E>>,
    /// What the chunk holds of the window.
    pub(super) weight: usize,
}

/// The queue ends with `None`. If it only breaks off, a thread has died, and the output is not whole.
pub(super) type Queue<B, E> = Receiver<Option<Queued<B, E>>>;

/// What the job does with each block. It may say that it wants no more.
pub(super) type Write<'a, B, E> = &'a mut (dyn FnMut(&mut B) -> Result<ControlFlow<()>, E> + Send);

pub(super) struct Writer<'a, B, E> {
    queue: Queue<B, E>,
    current: Option<Queued<B, E>>,
    write: Write<'a, B, E>,
}

impl<'a, B: Block, E: From<Halt>> Writer<'a, B, E> {
    pub(super) fn new(queue: Queue<B, E>, write: Write<'a, B, E>) -> Self {
        Self { queue, current: None, write }
    }

    /// Writes what is ready, and with `wait` all that is still to come. Says whether the output is whole.
    pub(super) fn drain(&mut self, flow: &Flow<B>, wait: bool) -> Result<bool, E> {
        loop {
            let chunk = match self.current.take() {
                Some(chunk) => chunk,
                None => match receive(&self.queue, flow, wait)? {
                    Some(Some(chunk)) => chunk,
                    Some(None) => return Ok(true),
                    None => return Ok(false),
                },
            };
            let Some(Parcel { mut block, end }) = receive(&chunk.parcels, flow, wait)? else {
                self.current = Some(chunk);
                return Ok(false);
            };
            let mut weight = block.weight();
            if (self.write)(&mut block)?.is_break() {
                return Ok(true);
            }
            match end.transpose()? {
                Some(()) => weight += chunk.weight,
                None => self.current = Some(chunk),
            }
            flow.window.release(weight, block);
        }
    }
}

/// The next item, or `None` if that would take waiting and `wait` is false.
fn receive<T, B: Block>(channel: &Receiver<T>, flow: &Flow<B>, wait: bool) -> Result<Option<T>, Halt> {
    let item = if wait { flow.receive(channel).ok_or(TryRecvError::Disconnected) } else { channel.try_recv() };
    match item {
        _ if flow.cancel.is_cancelled() => Err(Halt::Stopped),
        Ok(item) => Ok(Some(item)),
        Err(TryRecvError::Empty) => Ok(None),
        Err(TryRecvError::Disconnected) => Err(Halt::Panicked),
    }
}
