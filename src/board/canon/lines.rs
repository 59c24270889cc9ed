//! A board as its rows and its columns, of which the searches take the form's rows.

use crate::board::cells::Board;
use crate::simd::Sixteen;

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

/// 255 in a line's nine cells, and 0 in its padding.
pub(super) const NINE_CELLS: Line = [255, 255, 255, 255, 255, 255, 255, 255, 255, 0, 0, 0, 0, 0, 0, 0];

/// The starts of six pieces of 16 cells that cover a board.
const PIECES: [usize; 6] = [0, 16, 32, 48, 64, 65];

/// For each column and piece, the shuffle that puts the piece's cells of that column in their places.
static COLUMN_SHUFFLES: [[Line; 6]; 9] = {
    let (mut shuffles, mut cell) = ([[[255; 16]; 6]; 9], 0);
    while cell < 81 {
        shuffles[cell % 9][cell / 16][cell / 9] = (cell - PIECES[cell / 16]) as u8;
        cell += 1;
    }
    shuffles
};

/// Each line is stored whole. Loading one that was stored cell by cell would stall the CPU.
#[inline(always)]
pub(super) fn lines_of<S: Sixteen>(board: &Board) -> Lines {
    let mut lines = [[0; 16]; 18];
    for (row, line) in lines[..8].iter_mut().enumerate() {
        *line = piece::<S>(board, 9 * row).and(S::new(NINE_CELLS)).bytes();
    }
    let last_nine = S::new([7, 8, 9, 10, 11, 12, 13, 14, 15, 255, 255, 255, 255, 255, 255, 255]);
    lines[8] = piece::<S>(board, 65).at(last_nine).bytes();
    for (line, shuffles) in lines[9..].iter_mut().zip(&COLUMN_SHUFFLES) {
        let mut column = S::splat(0);
        for (&start, &shuffle) in PIECES.iter().zip(shuffles) {
            column = column.or(piece::<S>(board, start).at(S::new(shuffle)));
        }
        *line = column.bytes();
    }
    lines
}

#[inline(always)]
fn piece<S: Sixteen>(board: &Board, start: usize) -> S {
    S::new(*board.0[start..].first_chunk().expect("a piece lies within the board"))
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
