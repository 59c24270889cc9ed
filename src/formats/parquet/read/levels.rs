//! Where rows start in a page of lists.

use crate::formats::parquet::varint;

/// How the entries of a page fall into rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct RowStarts {
    /// How many rows start in the page.
    pub(super) count: u64,
    /// How many entries come before the first of them. They belong to a row of an earlier page.
    pub(super) leading: u64,
    /// How many entries the page has of its last row, and of its longest.
    pub(super) last: u64,
    pub(super) longest: u64,
}

impl RowStarts {
    /// Those of a page without lists, where each entry is a row.
    pub(super) fn flat(entries: u64) -> Self {
        Self { count: entries, leading: 0, last: 1, longest: 1 }
    }

    /// Counts the zeros among a page's repetition levels, unless there are too few levels.
    ///
    /// The levels come in runs, each after a number. An even number `2n` is followed by one level that stands for `n`.
    /// An odd number `2n + 1` is followed by `n` groups of eight levels, packed as tightly as `highest` allows.
    pub(super) fn count(mut runs: &[u8], highest: i16, mut entries: u64) -> Option<Self> {
        let width = (highest.ilog2() + 1) as usize;
        let mut starts = Self::default();
        while entries > 0 {
            let head = varint::take(&mut runs)?;
            if head % 2 == 0 {
                let len = entries.min(head / 2);
                starts.add(*runs.split_off_first()? == 0, len);
                entries -= len;
                continue;
            }
            for _ in 0..(head / 2).min(entries.div_ceil(8)) {
                // Some writers leave out the bytes that the last group has no use for.
                let len = entries.min(8);
                let group = runs.split_off(..(len as usize * width).div_ceil(8))?;
                let levels = group.iter().rev().fold(0, |levels, &byte| levels << 8 | u64::from(byte));
                (0..len).for_each(|index| starts.add(levels >> (index * width as u64) & ((1 << width) - 1) == 0, 1));
                entries -= len;
            }
        }
        starts.add_length();
        Some(starts)
    }

    #[inline]
    fn add(&mut self, are_zeros: bool, len: u64) {
        if are_zeros && len > 0 {
            self.add_length();
            self.count += len;
            self.last = 1;
        } else {
            self.last += len;
        }
    }

    /// Notes the length of the row that ends here.
    #[inline]
    fn add_length(&mut self) {
        self.longest = self.longest.max(self.last);
        if self.count == 0 {
            self.leading = self.last;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_kinds_of_run_are_counted() {
        // 1 1 1, then 0 1 0 0 1 1 1 1, then 1 1, then 0 0.
        let runs = [6, 1, 3, 0b1111_0010, 4, 1, 4, 0];
        assert_eq!(RowStarts::count(&runs, 1, 15), Some(RowStarts { count: 5, leading: 3, last: 1, longest: 7 }));
        assert_eq!(RowStarts::count(&runs, 1, 5), Some(RowStarts { count: 1, leading: 3, last: 2, longest: 3 }));
        assert_eq!(RowStarts::count(&runs, 1, 2), Some(RowStarts { count: 0, leading: 2, last: 2, longest: 2 }));
        assert_eq!(RowStarts::count(&runs, 1, 16), None);
    }
}
