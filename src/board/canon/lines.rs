//! A board as its rows and its columns, of which the searches take the form's rows.

use crate::board::cells::Board;

/// Nine cells, padded with blanks to 16: that fills a vector, and a masked index needs no bounds check.
pub(super) type Line = [u8; 16];

/// The nine rows and then the nine columns. Transposing is taking the form's rows from the second half.
pub(super) type Lines = [Line; 18];

/// A set of [`Lines`], a bit each.
pub(super) type LineSet = u32;

/// The shuffle that leaves a line as it is.
pub(super) const IN_ORDER: Line = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

pub(super) const ROWS: LineSet = 0o777;
pub(super) const COLUMNS: LineSet = ROWS << 9;
pub(super) const FIRST_OF_BAND: LineSet = 0o111_111;

#[inline(always)]
pub(super) fn lines_of(board: &Board) -> Lines {
    let mut lines = [[0; 16]; 18];
    for (row, cells) in board.0.chunks_exact(9).enumerate() {
        lines[row][..9].copy_from_slice(cells);
        for (column, &cell) in cells.iter().enumerate() {
            lines[9 + column][row] = cell;
        }
    }
    lines
}

/// The first line of each band that lies wholly in `set`.
#[inline(always)]
pub(super) fn whole_bands(set: LineSet) -> LineSet {
    set & set >> 1 & set >> 2 & FIRST_OF_BAND
}

/// Those of the lines `left` that may come next: the rest of a band that has been begun, or else any.
#[inline(always)]
pub(super) fn may_come_next(left: LineSet) -> LineSet {
    let begun = left & !(whole_bands(left) * 7);
    if begun == 0 { left } else { begun }
}

/// The numbers of the set bits.
#[inline(always)]
pub(super) fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        bit
    })
}
