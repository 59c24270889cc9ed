//! A *template* is one way to place a digit in all nine rows. This lists each digit's, for a board where they are few.

use super::candidates::{Candidates, FIELD_BITS, ONES};
use crate::simd::Quad;

/// The digits whose templates are listed. The ninth takes the cells that they leave.
pub(super) const LISTED: usize = 8;
/// The most templates of one digit: a set of them is a `u64`.
pub(super) const MAX_TEMPLATES: usize = 64;

/// With more candidates than this, a digit's templates are seldom few enough to be worth looking for.
const MAX_CANDIDATES: u32 = 33;
/// The most templates, whole or in part, that all digits together may have on the way.
const MAX_PARTIAL: usize = 1024;

/// A template, or its first rows.
///
/// ```text
///   bit   63 .. 28                  20 .. 18   17 .. 9                          8 .. 0
///        | each row's column, 4 bits | rank    | columns of this band's boxes | columns |
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Template(u64);

const NINE_COLUMNS: u64 = 0x1ff;
const RANK_SHIFT: usize = 18;
const PLACES_SHIFT: usize = 28;

/// What a template gains with the digit in each row and column.
static PLACES: [[u64; 16]; 9] = {
    let (mut places, mut cell) = ([[0; 16]; 9], 0);
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        places[row][column] = 1 << column | 7 << (9 + column / 3 * 3) | (column as u64) << (PLACES_SHIFT + 4 * row);
        cell += 1;
    }
    places
};

impl Template {
    /// Its digit's place in [`Templates::digits`].
    #[inline(always)]
    pub(super) fn rank(self) -> usize {
        (self.0 >> RANK_SHIFT) as usize % LISTED
    }

    #[inline(always)]
    pub(super) fn column(self, row: usize) -> usize {
        (self.0 >> (PLACES_SHIFT + 4 * row)) as usize % 16
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Templates {
    /// All nine digits, from the one with the fewest candidates to the one with the most.
    pub(super) digits: [u8; 9],
    /// Where each rank's templates start, and where the last one's end.
    pub(super) starts: [usize; LISTED + 1],
    list: Vec<Template>,
    scratch: Vec<Template>,
}

impl Templates {
    /// By rank.
    #[inline(always)]
    pub(super) fn all(&self) -> &[Template] {
        &self.list[..self.starts[LISTED]]
    }

    /// Lists the templates of a stuck board. Returns false if they are too many.
    #[inline(always)]
    pub(super) fn find(&mut self, board: &Candidates) -> bool {
        let (places, sizes) = places_by_digit(board);
        let mut order = [0; 9];
        for d in 0..9 {
            let mut rank = 0;
            for other in 0..9 {
                rank += usize::from(16 * sizes[other] + (other as u32) < 16 * sizes[d] + d as u32);
            }
            order[rank] = d;
        }
        if sizes[order[LISTED - 1]] > MAX_CANDIDATES {
            return false;
        }
        self.digits = order.map(|d| d as u8 + 1);
        self.list.resize(MAX_PARTIAL + 16, Template(0));
        self.scratch.resize(MAX_PARTIAL + 16, Template(0));
        for rank in 0..LISTED {
            self.list[rank] = Template((rank as u64) << RANK_SHIFT);
        }
        let mut len = LISTED;
        for row in 0..9 {
            let mut open = [0; LISTED];
            for rank in 0..LISTED {
                open[rank] = u64::from(places[order[rank]][row % 3].0[row / 3]);
            }
            let Some(longer) = extend(&self.list[..len], row, &open, &mut self.scratch) else { return false };
            std::mem::swap(&mut self.list, &mut self.scratch);
            len = longer;
        }
        let mut are_few = true;
        for rank in 0..LISTED {
            self.starts[rank + 1] = self.list[..len].partition_point(|template| template.rank() <= rank);
            are_few &= self.starts[rank + 1] - self.starts[rank] <= MAX_TEMPLATES;
        }
        are_few
    }
}

/// For each digit, the columns that are open to it in row `r` of each band; and how many candidates it has.
#[inline(always)]
fn places_by_digit(Candidates(cells): &Candidates) -> ([[Quad; 3]; 9], [u32; 9]) {
    let (mut x, mut places, mut sizes) = (*cells, [[Quad::ZERO; 3]; 9], [0; 9]);
    for d in 0..9 {
        let mut in_box = Quad::ZERO;
        for r in 0..3 {
            let mut triads = Quad::ZERO;
            for c in (0..3).rev() {
                (triads, in_box) = (triads + triads + (x[r][c] & ONES), in_box + (x[r][c] & ONES));
                x[r][c] = x[r][c].right::<1>();
            }
            places[d][r] = (triads | triads.right::<7>() | triads.right::<14>()) & Quad::splat(NINE_COLUMNS as u32);
        }
        sizes[d] = total(in_box);
    }
    (places, sizes)
}

/// The sum of all nine fields.
#[inline(always)]
pub(super) fn total(Quad(words): Quad) -> u32 {
    let sums = words[0] + words[1] + words[2];
    (sums + (sums >> FIELD_BITS) + (sums >> (2 * FIELD_BITS))) % (1 << FIELD_BITS)
}

/// Takes each partial template one row further in every way, given the columns that are `open` to each rank there.
/// Returns how many that makes, unless they are too many.
#[inline(always)]
fn extend(partial: &[Template], row: usize, open: &[u64; LISTED], longer: &mut [Template]) -> Option<usize> {
    let (mut len, kept) = (0, if row.is_multiple_of(3) { !(NINE_COLUMNS << 9) } else { !0 });
    for template in partial {
        let taken = template.0 & kept;
        let mut columns = open[template.rank()] & !(taken | taken >> 9);
        // Two at a time, and written whether they exist or not, so that the CPU has few branches to guess.
        loop {
            let room = &mut longer[len..len + 2];
            len += (columns.count_ones() as usize).min(2);
            for slot in room {
                *slot = Template(taken | PLACES[row][columns.trailing_zeros() as usize % 16]);
                columns &= columns.wrapping_sub(1);
            }
            if columns == 0 {
                break;
            }
        }
        if len > MAX_PARTIAL {
            return None;
        }
    }
    Some(len)
}
