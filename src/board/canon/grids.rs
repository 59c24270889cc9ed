//! The minlex form of a finished grid.
//!
//! Its top band is the smallest band of the smallest class among the grid's three bands and three stacks. Each
//! arrangement that gives it settles the columns and the labels, which leaves only the other six rows to sort.

use super::bands::{Arrangement, Band, Classes, Normalised};
use crate::board::cells::Board;

pub(super) fn minlex(grid: &Board) -> Board {
    let mut sides = [[[[0; 9]; 3]; 3]; 2];
    sides[0].as_flattened_mut().as_flattened_mut().copy_from_slice(&grid.0);
    for (column, cells) in sides[1].as_flattened_mut().iter_mut().enumerate() {
        (0..9).for_each(|row| cells[row] = grid.0[9 * row + column]);
    }
    let classes = Classes::get();
    let bands: [_; 6] = std::array::from_fn(|index| Normalised::new(&sides[index / 3][index % 3]));
    let class = bands.each_ref().map(|band| classes.of(band));
    let smallest = class.into_iter().min();

    let mut best = Board([9; 81]);
    for index in (0..6).filter(|&index| Some(class[index]) == smallest) {
        for arrangement in classes.arrangements(&bands[index]) {
            improve(&mut best, &sides[index / 3], index % 3, &arrangement);
        }
    }
    best
}

/// Replaces `best` by the smallest grid that has the band `top` above the others in this arrangement, if it is smaller.
#[inline(always)]
fn improve(best: &mut Board, bands: &[Band; 3], top: usize, arrangement: &Arrangement) {
    let columns = arrangement.columns.map(|column| usize::from(column.min(8)));
    let top_rows = arrangement.rows.map(|row| &bands[top][usize::from(row)]);
    let mut labels = [0; 16];
    (1..).zip(columns).for_each(|(label, column)| labels[usize::from(top_rows[0][column] & 15)] = label);
    let label = |row: &[u8; 9], place: usize| labels[usize::from(row[columns[place]] & 15)];

    // The rows differ in their first cells, which are sorted with each row's number in the low four bits.
    let rows = bands.as_flattened();
    let [one, other] = [(top + 1) % 3, (top + 2) % 3].map(|band| {
        let [a, b, c] = [0, 1, 2].map(|row| label(&bands[band][row], 0) << 4 | (3 * band + row) as u8);
        [a.min(b).min(c), a.min(b).max(a.max(b).min(c)), a.max(b).max(c)]
    });
    let lower = if one[0] < other[0] { [one, other] } else { [other, one] };
    let lower = lower.as_flattened().iter().map(|key| &rows[usize::from(key & 15)]);

    let best = best.0.as_chunks_mut::<9>().0;
    let mut is_smaller = false;
    for (cells, row) in best[3..].iter_mut().zip(lower) {
        for (place, cell) in cells.iter_mut().enumerate() {
            let label = label(row, place);
            if !is_smaller && label > *cell {
                return;
            }
            is_smaller |= label < *cell;
            *cell = label;
        }
    }
    for (cells, row) in best.iter_mut().zip(top_rows) {
        (0..9).for_each(|place| cells[place] = label(row, place));
    }
}
