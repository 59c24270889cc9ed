//! What takes the place of the boards in a kept line.

use crate::Board;
use crate::board::Transform;

/// The boards that a record is written with.
#[derive(Clone, Copy)]
pub(crate) struct Rewrite<'a> {
    pub(crate) puzzle: &'a Board,
    pub(crate) solution: Option<&'a Board>,
    /// What made them from the record's own, unless they are its own.
    pub(crate) transform: Option<&'a Transform>,
}

impl Rewrite<'_> {
    /// What a further board of the record becomes, unless it stays. It goes with the old puzzle where one of the two
    /// solves the other, as `solution_2` does, and the solution of a file whose first record has none.
    pub(in crate::formats) fn further(&self, old_puzzle: &Board, board: &Board) -> Option<Board> {
        let belongs = || board.verify_solution_of(old_puzzle).is_ok() || old_puzzle.verify_solution_of(board).is_ok();
        self.transform.filter(|_| belongs()).map(|transform| transform.apply(board))
    }

    /// Whether a line that has `len` bytes beside its puzzle and solution may hold a further board to change.
    pub(super) fn may_reach(&self, len: usize) -> bool {
        self.transform.is_some() && len > 81
    }
}
