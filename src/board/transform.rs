//! The symmetries of Sudoku: changes to a board that leave it the same puzzle in disguise.

use super::Board;
use crate::random::Random;

/// One of the 3,359,232 rearrangements of the cells, with one of the 362,880 relabellings of the digits.
///
/// A rearrangement reorders the bands, the stacks, the rows of each band and the columns of each stack, and may
/// transpose the board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Transform {
    /// Row `r` and column `c` of the result come from cell `rows[r] + columns[c]`.
    rows: [u8; 9],
    columns: [u8; 9],
    /// What each digit becomes. A blank stays blank; the length spares a bounds check.
    digits: [u8; 16],
}

impl Transform {
    /// Draws each transform with the same probability. Seeded output depends on the order of the draws.
    pub(crate) fn random(random: &mut Random) -> Self {
        let (row_step, column_step) = if random.below(2) == 0 { (9, 1) } else { (1, 9) };
        let rows = random_lines(random).map(|row| row * row_step);
        let columns = random_lines(random).map(|column| column * column_step);
        let mut digits = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 0, 0];
        random.shuffle(&mut digits[1..10]);
        Self { rows, columns, digits }
    }

    pub(crate) fn apply(&self, board: &Board) -> Board {
        let mut result = Board::EMPTY;
        for (cells, row) in result.0.chunks_exact_mut(9).zip(self.rows) {
            for (cell, column) in cells.iter_mut().zip(self.columns) {
                *cell = self.digits[usize::from(board.0[usize::from(row + column)] & 15)];
            }
        }
        result
    }
}

/// An order of nine rows, or columns, that keeps each three together.
fn random_lines(random: &mut Random) -> [u8; 9] {
    let mut threes = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    random.shuffle(&mut threes);
    for three in &mut threes {
        random.shuffle(three);
    }
    std::array::from_fn(|line| threes[line / 3][line % 3])
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn a_grid_stays_a_grid() {
        let grid = Board(std::array::from_fn(|cell| ((cell / 9 * 3 + cell / 27 + cell) % 9 + 1) as u8));
        let mut random = Random::keyed(&[1]);
        for _ in 0..1000 {
            let disguised = Transform::random(&mut random).apply(&grid);
            assert!(disguised.is_complete() && disguised.clash().is_none(), "{disguised}");
        }
    }

    #[test]
    fn every_order_of_lines_is_drawn() {
        let mut random = Random::keyed(&[2]);
        let orders: HashSet<_> = (0..100_000).map(|_| Transform::random(&mut random).rows).collect();
        assert_eq!(orders.len(), 2 * 1296);
    }
}
