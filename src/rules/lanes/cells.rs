//! The candidates of all lanes.

use crate::simd::Word;

/// An empty word for each digit of the largest side.
#[inline(always)]
pub(super) fn no_digits<W: Word>() -> [W; 25] {
    [W::ZERO; 25]
}

/// A view of the words of all cells. Where the compiler knows `side`, it unrolls every loop over the digits.
pub(super) struct Cells<'a, W> {
    pub(super) words: &'a mut [W],
    pub(super) side: usize,
}

pub(super) struct Cell<'a, W> {
    pub(super) digits: &'a mut [W],
    /// The lanes in which it has one digit left, or none. Inference never changes a settled cell.
    pub(super) settled: &'a mut W,
}

impl<W: Word> Cells<'_, W> {
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.side * self.side
    }

    #[inline(always)]
    pub(super) fn get(&mut self, index: impl Into<usize>) -> Cell<'_, W> {
        let start = index.into() * (self.side + 1);
        let (digits, settled) = self.words[start..start + self.side + 1].split_at_mut(self.side);
        Cell { digits, settled: &mut settled[0] }
    }
}
