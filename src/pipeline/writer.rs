//! The one writer, which takes the chunks' blocks in input order.
//!
//! Each chunk has a small channel of blocks, and the receivers of those wait, in order, on another channel.

use super::sink::Stream;
use super::tally::Ledger;
use super::window::Window;
use super::{Compression, Error, Tally, Totals};
use crossbeam_channel::{Receiver, TryRecvError};

/// A piece of a chunk's output.
pub(super) struct Block {
    pub(super) bytes: Vec<u8>,
    /// For the block that holds a chunk's first item: what parts that from an earlier item, if there is one.
    pub(super) gap: Option<&'static [u8]>,
    /// For a chunk's last block: how the chunk ended.
    pub(super) end: Option<Result<Tally, Error>>,
}

/// A chunk's place in the writer's queue.
pub(super) struct Queued {
    pub(super) blocks: Receiver<Block>,
    /// What the chunk holds of the window.
    pub(super) weight: usize,
}

pub(super) struct Writer {
    queue: Receiver<Queued>,
    current: Option<Queued>,
    stream: Option<Stream>,
    compression: Option<Compression>,
    ledger: Ledger,
    has_items: bool,
    has_bytes: bool,
}

impl Writer {
    pub(super) fn new(
        queue: Receiver<Queued>,
        stream: Option<Stream>,
        compression: Option<Compression>,
        ledger: Ledger,
        has_items: bool,
    ) -> Self {
        Self { queue, current: None, stream, compression, ledger, has_items, has_bytes: false }
    }

    /// Writes what is ready, and with `wait` all that is still to come. Gives the totals once the output is whole.
    pub(super) fn drain(&mut self, window: &Window, wait: bool) -> Result<Option<Totals>, Error> {
        loop {
            let chunk = match self.current.take().map_or_else(|| receive(&self.queue, wait), Ok) {
                Ok(chunk) => chunk,
                Err(TryRecvError::Empty) => return Ok(None),
                Err(TryRecvError::Disconnected) => return self.finish().map(Some),
            };
            let block = match receive(&chunk.blocks, wait) {
                Ok(block) => block,
                Err(TryRecvError::Empty) => {
                    self.current = Some(chunk);
                    return Ok(None);
                }
                Err(TryRecvError::Disconnected) => return Err(Error::new("a worker failed: this is a bug")),
            };
            self.write(block.gap, &block.bytes)?;
            match block.end {
                Some(end) => {
                    self.ledger.enter(&end?);
                    window.release(chunk.weight, block.bytes);
                }
                None => {
                    window.release(0, block.bytes);
                    self.current = Some(chunk);
                }
            }
        }
    }

    fn write(&mut self, gap: Option<&[u8]>, bytes: &[u8]) -> Result<(), Error> {
        let Some(stream) = &self.stream else { return Ok(()) };
        let had_items = self.has_items;
        self.has_items |= gap.is_some();
        self.has_bytes |= !bytes.is_empty();
        match (gap.filter(|gap| had_items && !gap.is_empty()), self.compression) {
            (Some(gap), Some(compression)) => stream.write(&compression.pack_once(gap)?, bytes),
            (gap, _) => stream.write(gap.unwrap_or_default(), bytes),
        }
    }

    fn finish(&mut self) -> Result<Totals, Error> {
        // A file of no bytes is not a valid archive.
        if let Some(compression) = self.compression.filter(|_| !self.has_bytes) {
            self.write(None, &compression.pack_once(&[])?)?;
        }
        Ok(self.ledger.totals)
    }
}

fn receive<T>(channel: &Receiver<T>, wait: bool) -> Result<T, TryRecvError> {
    if wait { channel.recv().map_err(|_| TryRecvError::Disconnected) } else { channel.try_recv() }
}
