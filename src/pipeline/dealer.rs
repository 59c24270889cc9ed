//! Cuts a source into chunks and gives each its place in the output.

use super::run::Shared;
use super::writer::{Block, Queued};
use super::{Error, Ticket};
use crossbeam_channel::Sender;

/// How many blocks a chunk may have waiting before its worker must wait too.
const BLOCKS_AHEAD: usize = 6;

/// What any chunk counts for in the window, beside its bytes: about the size of its channel.
const CHUNK_OVERHEAD: usize = 2 << 10;

/// Something that can be cut into chunks: files, or a range of indices. Sizes are in a unit of its choice.
pub(crate) trait Source: Send + 'static {
    type Chunk: Send + 'static;

    /// The next chunk, of about `size` units. When input is slow to come, `hurry` says whether to settle for less.
    fn next(&mut self, size: u64, hurry: &dyn Fn() -> bool) -> Result<Option<Self::Chunk>, Error>;

    /// The units in `chunk`.
    fn size_of(chunk: &Self::Chunk) -> u64;

    /// The bytes that `chunk` keeps in memory.
    fn weight_of(chunk: &Self::Chunk) -> usize;

    /// What the `progress` of all the chunks' tallies will add up to, where that is known.
    fn total(&self) -> Option<u64>;

    /// The units still to come, where that is known.
    fn remaining(&self) -> Option<u64>;

    /// Whether [`Source::next`] returns at once. A source that waits or decodes gets a thread of its own.
    fn is_instant(&self) -> bool;
}

/// A chunk, ready for a worker.
pub(crate) struct Task<C> {
    pub(crate) chunk: C,
    pub(crate) ticket: Ticket,
}

pub(super) struct Dealer<S> {
    source: S,
    /// Gone once the source has ended, which is how the writer learns of it.
    queue: Option<Sender<Queued>>,
    threads: u64,
    largest: u64,
    chunks: u64,
    dealt: u64,
}

impl<S: Source> Dealer<S> {
    pub(super) fn new(source: S, queue: Sender<Queued>, threads: usize, largest: u64) -> Self {
        Self { source, queue: Some(queue), threads: threads as u64, largest: largest.max(1), chunks: 0, dealt: 0 }
    }

    /// Whether a worker that holds `held` units has its share of what is left, so that more would keep others idle.
    pub(super) fn is_share(&self, held: u64) -> bool {
        self.source.remaining().is_some_and(|remaining| held.saturating_mul(self.threads - 1) > remaining)
    }

    /// Chunks grow from the start and shrink toward the end, so that even a short input of slow records keeps every
    /// thread busy, and the threads finish together.
    fn next_size(&self) -> u64 {
        if self.threads == 1 {
            return self.largest;
        }
        let nearest_end = self.source.remaining().map_or(self.dealt, |remaining| remaining.min(self.dealt));
        (nearest_end / (4 * self.threads)).clamp(1, self.largest)
    }

    /// The next chunk, or `None` for good. The caller has seen that the window has room.
    pub(super) fn deal(&mut self, shared: &Shared, hurry: &dyn Fn() -> bool) -> Option<Task<S::Chunk>> {
        let queue = self.queue.take()?;
        let next = self.source.next(self.next_size(), hurry).transpose()?;
        let (sender, blocks) = crossbeam_channel::bounded(BLOCKS_AHEAD);
        let weight = next.as_ref().map_or(0, S::weight_of) + CHUNK_OVERHEAD;
        shared.window.hold(weight);
        queue.send(Queued { blocks, weight }).ok()?;
        match next {
            Ok(chunk) => {
                let ticket = Ticket { number: self.chunks, blocks: sender };
                self.chunks += 1;
                self.dealt = self.dealt.saturating_add(S::size_of(&chunk));
                self.queue = Some(queue);
                Some(Task { chunk, ticket })
            }
            Err(error) => {
                // The failure takes its place in line, so that all that was read before it is still answered.
                let _ = sender.send(Block { bytes: Vec::new(), gap: None, end: Some(Err(error)) });
                None
            }
        }
    }
}
