//! Encoded rows, on their way to the output.

use super::batch::Status;
use super::layout::Layout;
use super::pdf::Entry;
use crate::{Cancel, Cancelled};

/// What an encoder makes of one batch, or of several in a row.
#[derive(Debug, Default)]
pub(crate) struct Block {
    pub(crate) bytes: Vec<u8>,
    pub(crate) rows: u64,
    /// What parts the block's first row from an earlier one. Only the output knows whether there is one.
    pub(super) gap: Option<&'static [u8]>,
    /// For Parquet, what pages the bytes are.
    pub(super) pages: Vec<PageSize>,
    /// For a book, the rows. It has no bytes until its end.
    pub(super) entries: Vec<Entry>,
}

/// What Parquet's footer needs to know of a page. The lengths include its header.
#[derive(Clone, Copy, Debug)]
pub(super) struct PageSize {
    pub(super) leaf: usize,
    pub(super) len: usize,
    pub(super) plain_len: usize,
    pub(super) entries: usize,
}

impl Block {
    /// The bytes that it keeps in memory.
    pub(crate) fn weight(&self) -> usize {
        self.bytes.capacity() + self.entries.iter().map(Entry::weight).sum::<usize>()
    }

    pub(crate) fn clear(&mut self) {
        self.bytes.clear();
        self.pages.clear();
        self.entries.clear();
        (self.rows, self.gap) = (0, None);
    }

    /// For a book: finds the answers to the `rows` that were encoded last, and returns their statuses.
    pub(crate) fn solve_last(
        &mut self,
        rows: usize,
        layout: &Layout,
        cancel: &Cancel,
    ) -> Result<Vec<Status>, Cancelled> {
        let first = self.entries.len() - rows;
        Entry::solve(&mut self.entries[first..], layout.style.backend, cancel)
    }

    /// Call it before each row, or run of rows, that `gap` parts from the last.
    #[inline]
    pub(super) fn separate(&mut self, gap: &'static [u8]) {
        if self.gap.is_none() {
            self.gap = Some(gap);
        } else if !gap.is_empty() {
            self.bytes.extend_from_slice(gap);
        }
    }
}
