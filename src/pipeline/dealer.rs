//! Cuts a source into chunks and gives each its place in the output.

use super::source::Source;
use super::window::{Block, Window};
use super::writer::{Parcel, Queued};
use crossbeam_channel::Sender;
use std::ops::RangeInclusive;
use std::time::Instant;

/// How many blocks a chunk may have waiting before its worker must wait too.
const BLOCKS_AHEAD: usize = 6;

/// What any chunk counts for in the window, beside its bytes: about the size of its channel.
const CHUNK_OVERHEAD: usize = 2 << 10;

/// The seconds that a chunk should take at most. Longer ones hold results and progress back; shorter ones are smaller.
const CHUNK_SECONDS: f64 = 0.5;

/// A chunk's right to its place in the output.
pub(crate) struct Ticket<B, E> {
    pub(super) number: u64,
    pub(super) parcels: Sender<Parcel<B, E>>,
}

/// A chunk, ready for a worker.
pub(crate) struct Task<C, B, E> {
    pub(crate) chunk: C,
    pub(crate) ticket: Ticket<B, E>,
}

pub(super) struct Dealer<S, B, E> {
    source: S,
    /// Gone once the source has ended.
    queue: Option<Sender<Option<Queued<B, E>>>>,
    threads: u64,
    sizes: RangeInclusive<u64>,
    started: Instant,
    chunks: u64,
    dealt: u64,
}

impl<S: Source<E>, B: Block, E> Dealer<S, B, E> {
    pub(super) fn new(
        source: S,
        queue: Sender<Option<Queued<B, E>>>,
        threads: usize,
        sizes: RangeInclusive<u64>,
    ) -> Self {
        Self {
            source,
            queue: Some(queue),
            threads: threads as u64,
            sizes,
            started: Instant::now(),
            chunks: 0,
            dealt: 0,
        }
    }

    /// Whether a worker that holds `held` units has its share of what is left, so that more would keep others idle.
    pub(super) fn is_share(&self, held: u64) -> bool {
        self.source.remaining().is_some_and(|remaining| held.saturating_mul(self.threads - 1) > remaining)
    }

    /// Chunks grow from the start and shrink toward the end, so that even a short input of slow records keeps every
    /// thread busy, and the threads finish together. They also stay small while the records prove slow.
    fn next_size(&self) -> u64 {
        let ramp = match self.source.remaining() {
            // Nobody else needs work, and each size on the way costs new buffers.
            _ if self.threads == 1 => self.dealt.saturating_mul(15),
            Some(remaining) => remaining.min(self.dealt) / 4,
            None => self.dealt / 4,
        };
        let pace = (self.dealt as f64 * CHUNK_SECONDS / self.started.elapsed().as_secs_f64()) as u64;
        (ramp.min(pace) / self.threads).min(*self.sizes.end()).max(*self.sizes.start()).max(1)
    }

    /// The next chunk, or `None` for good. The caller has seen that the window has room.
    pub(super) fn deal(&mut self, window: &Window<B>, hurry: &dyn Fn() -> bool) -> Option<Task<S::Chunk, B, E>> {
        let queue = self.queue.take()?;
        let Some(next) = self.source.next(self.next_size(), hurry).transpose() else {
            window.shut();
            return queue.send(None).ok().and(None);
        };
        let (sender, parcels) = crossbeam_channel::bounded(BLOCKS_AHEAD);
        let weight = next.as_ref().map_or(0, S::weight_of) + CHUNK_OVERHEAD;
        window.hold(weight);
        queue.send(Some(Queued { parcels, weight })).ok()?;
        match next {
            Ok(chunk) => {
                let ticket = Ticket { number: self.chunks, parcels: sender };
                self.chunks += 1;
                self.dealt = self.dealt.saturating_add(S::size_of(&chunk));
                self.queue = Some(queue);
                Some(Task { chunk, ticket })
            }
            Err(error) => {
                // The failure takes its place in line, so that all that was read before it is still answered.
                window.shut();
                sender.send(Parcel { block: B::default(), end: Some(Err(error)) }).ok().and(None)
            }
        }
    }
}
