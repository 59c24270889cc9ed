//! The minlex form of a board whose givens clash, so that such boards can be told apart and sampled like any other.
//!
//! The usual search needs the digits of a row to differ. This one tries every order of the columns, which is hundreds
//! of times slower.

use super::orders::ORDERS;
use crate::board::Board;

type Rows = [[u8; 9]; 9];

/// Above every row.
const UNSET: [u8; 9] = [u8::MAX; 9];

pub(super) fn minlex(board: &Board) -> Board {
    let mut best = [UNSET; 9];
    for (row_step, column_step) in [(9, 1), (1, 9)] {
        for order in 0..6 * 6 * 6 * 6 {
            let (stacks, within) = (ORDERS[order % 6], [order / 6 % 6, order / 36 % 6, order / 216]);
            let columns: [usize; 9] = std::array::from_fn(|at| 3 * stacks[at / 3] + ORDERS[within[at / 3]][at % 3]);
            let rows = std::array::from_fn(|row| columns.map(|column| board.0[row * row_step + column * column_step]));
            extend(&rows, 0, 0, [0; 10], &mut best);
        }
    }
    Board(std::array::from_fn(|cell| best[cell / 9][cell % 9]))
}

/// Tries each row that may follow those `taken`, which match the top of `best`. `last` is the latest of them.
fn extend(rows: &Rows, taken: u16, last: usize, labels: [u8; 10], best: &mut Rows) {
    let depth = taken.count_ones() as usize;
    let is_left = |row: usize| taken >> row & 1 == 0;
    let choices = if depth.is_multiple_of(3) { 0..9 } else { last / 3 * 3..last / 3 * 3 + 3 };
    for row in choices.filter(|&row| is_left(row)) {
        // Of equal rows in a band, and of equal bands, the first stands for all.
        let (first, band) = (row / 3 * 3, |first: usize| &rows[first..first + 3]);
        if (first..row).any(|twin| is_left(twin) && rows[twin] == rows[row])
            || depth.is_multiple_of(3) && (0..first).step_by(3).any(|twin| is_left(twin) && band(twin) == band(first))
        {
            continue;
        }
        let (mut labels, mut labelled) = (labels, labels.into_iter().max().unwrap_or(0));
        let cells = rows[row].map(|digit| {
            let label = &mut labels[usize::from(digit)];
            if digit != 0 && *label == 0 {
                labelled += 1;
                *label = labelled;
            }
            *label
        });
        if cells < best[depth] {
            best[depth] = cells;
            best[depth + 1..].fill(UNSET);
        }
        if cells == best[depth] {
            extend(rows, taken | 1 << row, row, labels, best);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::random::Random;
    use crate::{Board, BoardFamily};

    #[test]
    fn both_searches_agree_where_nothing_clashes() {
        let mut random = Random::keyed(&[1]);
        for (share, grid) in (2..=100).zip(BoardFamily::uniform(1).iter()) {
            let board = Board(grid.0.map(|cell| if random.below(100) < share { cell } else { 0 }));
            assert_eq!(board.canonical(), Some(super::minlex(&board)), "{board}");
        }
    }
}
