//! A generator's source: a range of indices.

use super::{Error, Source};
use std::ops::Range;

/// Deals out a range, in units of one index.
pub(crate) struct Indices(pub(crate) Range<u128>);

impl Source for Indices {
    type Chunk = Range<u128>;

    fn next(&mut self, size: u64, _: &dyn Fn() -> bool) -> Result<Option<Self::Chunk>, Error> {
        let chunk = self.0.start..self.0.end.min(self.0.start.saturating_add(size.into()));
        self.0.start = chunk.end;
        Ok(Some(chunk).filter(|chunk| !chunk.is_empty()))
    }

    fn size_of(chunk: &Self::Chunk) -> u64 {
        u64::try_from(chunk.end - chunk.start).unwrap_or(u64::MAX)
    }

    fn weight_of(_: &Self::Chunk) -> usize {
        0
    }

    fn total(&self) -> Option<u64> {
        u64::try_from(self.0.end - self.0.start).ok()
    }

    fn remaining(&self) -> Option<u64> {
        Some(Self::size_of(&self.0))
    }

    fn is_instant(&self) -> bool {
        true
    }
}
