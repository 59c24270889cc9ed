//! Which search a board gets.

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
            self.puzzles.minlex(self.backend, board)
        }
    }

    /// The minlex form, also where the givens clash.
    pub(crate) fn of_any(&mut self, board: &Board) -> Board {
        self.of(board).unwrap_or_else(|| self.clashing.minlex(board))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::BoardFamily;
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
}
