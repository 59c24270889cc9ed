//! Which search a board gets.

use super::glance::Units;
use super::{clashing, grids, puzzles};
use crate::board::cells::Board;
use crate::cancel::{Cancel, Cancelled};
use crate::simd::Backend;

impl Board {
    /// The minlex form, or `None` if the givens clash.
    ///
    /// It is the smallest board, with blanks lowest, that can be made from this one by reordering bands, stacks, the
    /// rows of a band and the columns of a stack, by transposing, and by relabelling the digits. Two boards are the
    /// same puzzle in disguise exactly when their forms are equal. The board may have any number of solutions.
    ///
    /// ```
    /// use sudoku_batch::Board;
    ///
    /// let board: Board = format!("7{}", ".".repeat(80)).parse()?;
    /// assert_eq!(board.canonical(), Some(format!("{}1", ".".repeat(80)).parse()?));
    /// # Ok::<(), sudoku_batch::ParseBoardError>(())
    /// ```
    pub fn canonical(&self) -> Option<Board> {
        Minlex::default().of(self)
    }
}

/// Finds one minlex form after another in the same working memory.
#[derive(Default)]
pub(crate) struct Minlex {
    backend: Backend,
    puzzles: puzzles::Search,
    clashing: clashing::Search,
}

impl Minlex {
    pub(crate) fn new(backend: Backend) -> Self {
        Self { backend, ..Self::default() }
    }

    /// The minlex form of each board, or `None` where the givens clash.
    pub(crate) fn forms(
        &mut self,
        boards: &[Board],
        forms: &mut [Option<Board>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        assert_eq!(boards.len(), forms.len(), "there must be room for one result for each board");
        for (board, form) in boards.iter().zip(forms) {
            cancel.check()?;
            *form = self.of(board);
        }
        Ok(())
    }

    /// The minlex form, or `None` if the givens clash.
    pub(crate) fn of(&mut self, board: &Board) -> Option<Board> {
        if board.is_complete() {
            board.is_finished_grid().then(|| grids::minlex(board))
        } else {
            self.puzzles.minlex(self.backend, board, Units::LinesAndBoxes)
        }
    }

    /// The minlex form, also where the givens clash.
    pub(crate) fn of_any(&mut self, board: &Board) -> Board {
        (self.of(board).or_else(|| self.puzzles.minlex(self.backend, board, Units::Lines)))
            .unwrap_or_else(|| self.clashing.minlex(board))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::BoardFamily;
    use crate::board::canon::orders::ORDERS;
    use crate::random::Random;

    #[test]
    fn the_searches_agree_where_nothing_clashes() {
        let mut random = Random::keyed(&[1]);
        for (share, grid) in (0..120).cycle().zip(BoardFamily::uniform(1).iter().take(360)) {
            let board = Board(grid.0.map(|cell| if random.below(100) < share { cell } else { 0 }));
            let form = clashing::Search::default().minlex(&board);
            for backend in Backend::available() {
                assert_eq!(Minlex::new(backend).of(&board), Some(form), "{board} with {backend}");
            }
        }
    }

    #[test]
    fn the_classes_of_bands_lead_to_the_same_form_as_the_rows_do() {
        let mut by_rows = puzzles::Search::default();
        for grid in BoardFamily::uniform(2).iter().take(600).chain(BoardFamily::shift().iter().take(3)) {
            assert_eq!(grid.canonical(), by_rows.minlex(Backend::default(), &grid, Units::Lines), "{grid}");
        }
    }

    /// Tries all 3,359,232 rearrangements, labelling the digits in the order that they appear.
    fn brute_force(board: &Board) -> Board {
        let order = |n: usize, line: usize| {
            3 * ORDERS[n % 6][line / 3] + ORDERS[[n / 6 % 6, n / 36 % 6, n / 216][line / 3]][line % 3]
        };
        let orders: Vec<[usize; 9]> = (0..1296).map(|n| std::array::from_fn(|line| order(n, line))).collect();
        let mut best = Board([9; 81]);
        for (row_step, column_step) in [(9, 1), (1, 9)] {
            for (rows, columns) in orders.iter().flat_map(|rows| orders.iter().map(move |columns| (rows, columns))) {
                let (mut labels, mut labelled, mut is_smaller) = ([0; 10], 0, false);
                for (cell, best) in best.0.iter_mut().enumerate() {
                    let digit = usize::from(board.0[rows[cell / 9] * row_step + columns[cell % 9] * column_step]);
                    if digit != 0 && labels[digit] == 0 {
                        labelled += 1;
                        labels[digit] = labelled;
                    }
                    if !is_smaller && labels[digit] > *best {
                        break;
                    }
                    is_smaller |= labels[digit] < *best;
                    *best = labels[digit];
                }
            }
        }
        best
    }

    #[test]
    fn clashing_boards_match_brute_force() {
        let regular: [fn(usize, usize) -> usize; 5] = [
            |_, column| column + 1,
            |row, column| (row + column) % 9 + 1,
            |row, column| (row + column) % 9,
            |row, column| (row / 3 + column % 3) % 3,
            |row, column| if row % 3 == 0 { 1 } else { (row / 3 + column) % 9 + 1 },
        ];
        let mut boards = regular.map(|digit| Board(std::array::from_fn(|at| digit(at / 9, at % 9) as u8))).to_vec();
        let mut random = Random::keyed(&[2]);
        for (share, digits) in [(15, 2), (30, 9), (60, 3), (100, 2), (100, 9)] {
            let mut cell = |_| if random.below(100) < share { random.below(digits) as u8 + 1 } else { 0 };
            boards.push(Board(std::array::from_fn(&mut cell)));
        }
        for board in boards {
            let form = brute_force(&board);
            assert_eq!((board.canonical(), clashing::Search::default().minlex(&board)), (None, form), "{board}");
            for (backend, disguise) in Backend::available().zip(board.disguises(1)) {
                assert_eq!(Minlex::new(backend).of_any(&disguise), form, "{disguise} with {backend}");
            }
        }
    }
}
