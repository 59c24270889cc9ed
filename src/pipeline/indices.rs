//! A generator's source: a range of indices.

use super::source::Source;
use std::ops::Range;

/// Deals out a range, in units of one index.
pub(crate) struct Indices(pub(crate) Range<u128>);

fn len(range: &Range<u128>) -> u64 {
    u64::try_from(range.end - range.start).unwrap_or(u64::MAX)
}

impl<E> Source<E> for Indices {
    type Chunk = Range<u128>;

    fn next(&mut self, size: u64, _: &dyn Fn() -> bool) -> Result<Option<Self::Chunk>, E> {
        let chunk = self.0.start..self.0.end.min(self.0.start.saturating_add(size.into()));
        self.0.start = chunk.end;
        Ok(Some(chunk).filter(|chunk| !chunk.is_empty()))
    }

    fn size_of(chunk: &Self::Chunk) -> u64 {
        len(chunk)
    }

    fn weight_of(_: &Self::Chunk) -> usize {
        0
    }

    fn remaining(&self) -> Option<u64> {
        Some(len(&self.0))
    }

    fn is_instant(&self) -> bool {
        true
    }

    fn may_wait(&self) -> bool {
        false
    }
}
