//! The minlex form: the smallest string among all the disguises of a board, with blanks lowest.
//!
//! The form is built from the top, a row at a time, keeping every *layout* (a choice of rows, an order of columns and
//! labels for the digits met so far) that gives the smallest rows yet. Columns that have been blank so far stay tied
//! within their stack, and blank stacks among themselves, until a row tells them apart: so a handful of layouts stand
//! for all 3,359,232 rearrangements.

mod clashing;
mod complete;
mod orders;
mod search;

pub(crate) use search::Minlex;

use super::Board;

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
