//! The shift family: every row is a rotation of the first.
//!
//! The index counts through the orders of rows 7-9 fastest, then of rows 4-6, of rows 2-3, and of the first row's
//! last eight cells, each lexicographically by position.

use super::ORDERS;
use crate::Board;

pub(crate) const DEFAULT_FIRST: u8 = 4;

/// How far each row is rotated to the right, before the rows of a band are reordered.
const ROTATIONS: [[usize; 3]; 3] = [[0, 3, 6], [1, 4, 7], [2, 5, 8]];
/// The first row stays on top, so its band has two orders; the others have six.
pub(crate) const ROW_ORDERS: u32 = 2 * 6 * 6;
const FIRST_ROWS: u32 = 8 * 7 * 6 * 5 * 4 * 3 * 2;
pub(crate) const TOTAL: u32 = FIRST_ROWS * ROW_ORDERS;

/// Overwrites `boards` with those from index `start` on that begin with the digit `first`.
pub(crate) fn fill(first: u8, start: u32, mut boards: &mut [Board]) {
    let (mut row_index, mut order) = (start / ROW_ORDERS, (start % ROW_ORDERS) as usize);
    while !boards.is_empty() {
        let [top, middle, bottom] = bands(first_row(first, row_index));
        let (run, rest) = boards.split_at_mut(boards.len().min(ROW_ORDERS as usize - order));
        for (board, order) in run.iter_mut().zip(order..) {
            board.0[..27].copy_from_slice(top[order / 36].as_flattened());
            board.0[27..54].copy_from_slice(middle[order / 6 % 6].as_flattened());
            board.0[54..].copy_from_slice(bottom[order % 6].as_flattened());
        }
        (boards, row_index, order) = (rest, row_index + 1, 0);
    }
}

/// Row 0 counts up from `first`, wrapping after 9; the others reorder its last eight cells.
pub(crate) fn first_row(first: u8, mut index: u32) -> [u8; 9] {
    let mut row: [u8; 9] = std::array::from_fn(|cell| (first - 1 + cell as u8) % 9 + 1);
    // The digits still to be placed are the bytes of a word, so that taking one out needs no loop.
    let (mut rest, mut orders_of_rest) = (u64::from_le_bytes(std::array::from_fn(|at| row[at + 1])), FIRST_ROWS);
    for (cell, choices) in row[1..].iter_mut().zip((1..9).rev()) {
        orders_of_rest /= choices;
        let shift = 8 * (index / orders_of_rest);
        let earlier = (1 << shift) - 1;
        (*cell, rest) = ((rest >> shift) as u8, rest & earlier | rest >> 8 & !earlier);
        index %= orders_of_rest;
    }
    row
}

/// Each band, in each order of its rows.
fn bands(first_row: [u8; 9]) -> [[[[u8; 9]; 3]; 6]; 3] {
    let twice = [first_row; 2];
    let mut bands = [[[[0; 9]; 3]; 6]; 3];
    for (band, rotations) in bands.iter_mut().zip(ROTATIONS) {
        for (rows, order) in band.iter_mut().zip(ORDERS) {
            for (row, which) in rows.iter_mut().zip(order) {
                row.copy_from_slice(&twice.as_flattened()[9 - rotations[usize::from(which)]..][..9]);
            }
        }
    }
    bands
}
