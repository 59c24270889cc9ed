//! The symmetries of Sudoku: changes to a board that leave it the same puzzle in disguise.

use super::cells::Board;
use crate::random::Random;

/// For each row, or each column, where its cells come from. Only as many as the side are used.
type Lines = [u16; 25];

/// A rearrangement of the cells of a board of any side, with a relabelling of the digits.
///
/// Classic 9×9 has 3,359,232 rearrangements and 362,880 relabellings. A rearrangement reorders the bands, the stacks,
/// the rows of each band and the columns of each stack, and may transpose the board. The methods that take a [`Board`]
/// are for side 9.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Transform {
    side: u8,
    /// Row `r` and column `c` of the result come from cell `rows[r] + columns[c]`.
    rows: Lines,
    columns: Lines,
    /// What each digit becomes. A blank stays blank; the length spares a bounds check.
    digits: [u8; 32],
}

impl Transform {
    /// Row `r` and column `c` of the result come from cell `rows[r] + columns[c]`, whose digit `d` becomes `digits[d]`.
    pub(crate) fn new(side: usize, rows: [usize; 25], columns: [usize; 25], digits: [u8; 32]) -> Self {
        let [rows, columns] = [rows, columns].map(|lines| lines.map(|line| line as u16));
        Self { side: side as u8, rows, columns, digits }
    }

    /// Draws each classic 9×9 transform with the same probability. Seeded output depends on the order of the draws.
    pub(crate) fn random(random: &mut Random) -> Self {
        let (row_step, column_step) = if random.below(2) == 0 { (9, 1) } else { (1, 9) };
        let rows = lines(random_lines(random), row_step);
        let columns = lines(random_lines(random), column_step);
        let mut digits = std::array::from_fn(|digit| if digit <= 9 { digit as u8 } else { 0 });
        random.shuffle(&mut digits[1..10]);
        Self { side: 9, rows, columns, digits }
    }

    pub(crate) fn apply(&self, board: &Board) -> Board {
        let mut result = Board::EMPTY;
        self.apply_at(9, &board.0, &mut result.0);
        result
    }

    /// Writes the changed `board`, which has the transform's side, to `result`.
    pub(crate) fn apply_to_cells(&self, board: &[u8], result: &mut [u8]) {
        match self.side {
            9 => result.copy_from_slice(&self.apply(Board::view(board)).0),
            side => self.apply_at(side.into(), board, result),
        }
    }

    #[inline(always)]
    fn apply_at(&self, side: usize, board: &[u8], result: &mut [u8]) {
        for (cells, row) in result.chunks_exact_mut(side).zip(&self.rows) {
            for (cell, column) in cells.iter_mut().zip(&self.columns) {
                *cell = self.digits[usize::from(board[usize::from(row + column)] & 31)];
            }
        }
    }

    /// The cell of the original that `cell` of the result comes from.
    pub(crate) fn original_cell(&self, cell: usize) -> usize {
        let side = usize::from(self.side);
        usize::from(self.rows[cell / side] + self.columns[cell % side])
    }

    /// The digit of the original that becomes `digit`.
    pub(crate) fn original_digit(&self, digit: u8) -> u8 {
        (1..=9).find(|&original| self.digits[usize::from(original)] == digit).unwrap_or(0)
    }

    /// Whether the rows of the result come from columns.
    pub(crate) fn transposes(&self) -> bool {
        self.rows[..9].iter().all(|&row| row < 9)
    }

    /// A transform that turns `board` into `disguise`, such as its minlex form, if there is one.
    ///
    /// It tries each order of the columns that gives each as many givens as it has in `disguise`.
    pub(crate) fn between(board: &Board, disguise: &Board) -> Option<Self> {
        let givens = |board: &Board, first: u8, step: u8| {
            (0..9).filter(|&place| board.0[usize::from(first + place * step)] != 0).count()
        };
        let wanted = [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|column| givens(disguise, column, 9));
        [(9, 1), (1, 9)].into_iter().find_map(|(row_step, column_step)| {
            let found = [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|column| givens(board, column * column_step, row_step));
            line_orders(|place, column| found[usize::from(column)] == wanted[place]).find_map(|order| {
                let start = Self { side: 9, rows: [0; 25], columns: lines(order, column_step), digits: [0; 32] };
                start.with_rows_from(0, row_step.into(), board, disguise)
            })
        })
    }

    /// Chooses the rows from `depth` on, and what their digits become, so that `board` turns into `disguise`.
    fn with_rows_from(mut self, depth: usize, row_step: u16, board: &Board, disguise: &Board) -> Option<Self> {
        if depth == 9 {
            // Digits that the board lacks take the labels that are left.
            for digit in 1..=9 {
                if self.digits[digit] == 0 {
                    self.digits[digit] = (1..=9).find(|label| !self.digits.contains(label))?;
                }
            }
            return Some(self);
        }
        let is_left = |row: &u16| !self.rows[..depth].contains(&(row * row_step));
        let in_band = |row: &u16| depth.is_multiple_of(3) || row / 3 == self.rows[depth - 1] / row_step / 3;
        (0..9).filter(is_left).filter(in_band).find_map(|row| {
            let mut next = self;
            next.rows[depth] = row * row_step;
            for cell in 9 * depth..9 * depth + 9 {
                let (digit, label) = (usize::from(board.0[next.original_cell(cell)]), disguise.0[cell]);
                if digit != 0 && next.digits[digit] == 0 && !next.digits.contains(&label) {
                    next.digits[digit] = label;
                }
                if next.digits[digit] != label || (digit == 0) != (label == 0) {
                    return None;
                }
            }
            next.with_rows_from(depth + 1, row_step, board, disguise)
        })
    }
}

/// Nine rows, or columns, in this `order`, where the cells of one lie `step` after those of the one before.
fn lines(order: [u8; 9], step: u8) -> Lines {
    std::array::from_fn(|line| order.get(line).map_or(0, |&line| u16::from(line * step)))
}

/// The orders of nine rows, or columns, that keep each three together, and in which each `fits` its place.
fn line_orders(fits: impl Fn(usize, u8) -> bool + Copy) -> impl Iterator<Item = [u8; 9]> {
    const ORDERS: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let orders_of = move |three: u8, place: usize| {
        let orders = ORDERS.into_iter().map(move |order| order.map(|line| 3 * three + line));
        orders.filter(move |lines| (place..).zip(lines).all(|(place, &line)| fits(place, line)))
    };
    ORDERS.into_iter().flat_map(move |[first, second, third]| {
        orders_of(first, 0).flat_map(move |[a, b, c]| {
            orders_of(second, 3)
                .flat_map(move |[d, e, f]| orders_of(third, 6).map(move |[g, h, i]| [a, b, c, d, e, f, g, h, i]))
        })
    })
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
    fn the_way_to_a_disguise_is_found_and_can_be_gone_back() {
        let mut random = Random::keyed(&[3]);
        for (share, grid) in (0..=100).zip(crate::BoardFamily::uniform(1).iter()) {
            let board = Board(grid.0.map(|cell| if random.below(100) < share { cell } else { 0 }));
            let disguise = Transform::random(&mut random).apply(&board);
            let found = Transform::between(&board, &disguise).unwrap();
            assert_eq!(found.apply(&board), disguise);
            assert_eq!(found.transposes(), found.original_cell(0) % 9 == found.original_cell(1) % 9);
            for (cell, &digit) in found.apply(&grid).0.iter().enumerate() {
                assert_eq!(found.original_digit(digit), grid.0[found.original_cell(cell)]);
            }
            assert_eq!(Transform::between(&board, &grid).is_some(), board == grid);
        }
    }

    #[test]
    fn every_order_of_lines_is_drawn() {
        let mut random = Random::keyed(&[2]);
        let orders: HashSet<_> = (0..100_000).map(|_| Transform::random(&mut random).rows).collect();
        assert_eq!(orders.len(), 2 * 1296);
    }
}
