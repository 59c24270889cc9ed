//! Checks that each spare a round or more. A sweep ends on the columns and boxes, so those are known.

use super::state::Lanes;
use crate::simd::Word;

impl<W: Word> Lanes<W> {
    /// The lanes in which every row has every digit.
    ///
    /// After a consistent sweep that leaves one candidate in each cell, each digit is once in every column and box.
    /// So this makes the board a solution, without a further round to find no fault in it.
    #[inline(always)]
    pub(super) fn rows_are_whole(&mut self) -> W {
        let mut whole = W::ONES;
        for row in self.candidates.as_flattened() {
            let mut any = W::ZERO;
            for &x in row {
                any |= x;
            }
            whole &= any;
        }
        whole
    }

    /// The lanes in which every digit has an even number of open cells in every row.
    ///
    /// If a stuck lane has two candidates in each open cell, each missing digit has two places in every column and
    /// box. If that holds for the rows too, then taking the other candidate in every cell turns a solution into a
    /// solution. So both digits of any cell lead to equally many, and only one needs to be searched.
    #[inline(always)]
    pub(super) fn rows_are_even(&mut self) -> W {
        let mut odd = W::ZERO;
        // The totals of each band and row are even, so a band's last row and the last digit follow from the others.
        for r in [0, 1, 3, 4, 6, 7] {
            let settled = self.settled[r];
            for x in &self.candidates[..8] {
                let mut parity = W::ZERO;
                for c in 0..9 {
                    parity ^= x[r][c] & !settled[c];
                }
                odd |= parity;
            }
        }
        !odd
    }
}
