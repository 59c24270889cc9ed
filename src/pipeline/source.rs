//! What a run works through.

/// Something that can be cut into chunks: files, or a range of indices. Sizes are in a unit of its choice.
pub(crate) trait Source<E>: Send + 'static {
    type Chunk: Send + 'static;

    /// The next chunk, of about `size` units. When input is slow to come, `hurry` says whether to settle for less.
    fn next(&mut self, size: u64, hurry: &dyn Fn() -> bool) -> Result<Option<Self::Chunk>, E>;

    /// The units in `chunk`.
    fn size_of(chunk: &Self::Chunk) -> u64;

    /// The bytes that `chunk` keeps in memory.
    fn weight_of(chunk: &Self::Chunk) -> usize;

    /// The units still to come, where that is known.
    fn remaining(&self) -> Option<u64>;

    /// Whether [`Source::next`] returns at once. A source that waits or decodes gets a thread of its own.
    fn is_instant(&self) -> bool;

    /// Whether [`Source::next`] may wait for ever, as on a pipe. A run that ends early can't wait for it then.
    fn may_wait(&self) -> bool;
}
