//! The minlex forms of a slice of boards.

use crate::board::{Board, Minlex};
use crate::cancel::{Cancel, Cancelled};
use crate::solver::Solver;
use crate::spread::spread;

/// Boards that a thread takes at a time: enough to hide the lock, few enough that threads finish together.
const PIECE: usize = 512;

impl Solver {
    /// The [minlex form](Board::canonical) of each board, into the caller's buffer; `None` where the givens clash.
    ///
    /// ```
    /// use sudoku_batch::{Board, Cancel, Solver};
    ///
    /// let boards: [Board; 2] = [format!("{:.<81}", "7").parse()?, format!("{:.<81}", "77").parse()?];
    /// let mut forms = [None; 2];
    /// Solver::new().canonical_into(&boards, &mut forms, &Cancel::new())?;
    /// assert_eq!(forms, [Some(format!("{:.>81}", "1").parse()?), None]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// If the two slices differ in length.
    pub fn canonical_into(
        &self,
        boards: &[Board],
        forms: &mut [Option<Board>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let minlex = || Minlex::new(self.backend);
        spread(boards, forms, PIECE, cancel, minlex, |minlex, boards, forms| minlex.forms(boards, forms, cancel))
    }
}
