//! Pencil marks: the digits that each cell of a 9×9 board may still take.

use super::cells::Board;
use std::fmt;

/// A classic 9×9 puzzle that is given as the candidates of each cell.
///
/// A cell with one candidate counts as a given.
///
/// ```
/// use sudoku_batch::{Board, Marks};
///
/// let mut masks = [Marks::ANY; 81];
/// masks[0] = 1 << 4;
/// let marks = Marks::from_masks(masks).expect("no mask has more than nine bits");
/// assert_eq!(marks.givens().cells()[0], 5);
/// assert_eq!(Marks::from(marks.givens()), marks);
/// assert!(marks.to_string().starts_with("....5....123456789"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Marks(pub(crate) [u16; 81]);

impl Marks {
    /// The mask of a cell that may take any digit.
    pub const ANY: u16 = 0x1FF;

    /// The marks in which bit `d - 1` of a cell's mask allows the digit `d`, or `None` if a higher bit is set.
    pub fn from_masks(masks: [u16; 81]) -> Option<Self> {
        masks.iter().all(|&mask| mask <= Self::ANY).then_some(Self(masks))
    }

    /// Each cell's mask, row by row.
    pub const fn masks(&self) -> &[u16; 81] {
        &self.0
    }

    /// The board of the cells that have exactly one candidate.
    pub fn givens(&self) -> Board {
        Board(self.0.map(|mask| if mask.is_power_of_two() { mask.trailing_zeros() as u8 + 1 } else { 0 }))
    }

    /// Nine characters for each cell: each digit that it may take, and `blank` for the others.
    pub(crate) fn characters(&self, blank: u8) -> [u8; 729] {
        std::array::from_fn(|at| if self.0[at / 9] >> (at % 9) & 1 == 1 { b'1' + (at % 9) as u8 } else { blank })
    }
}

/// A given allows its digit alone, and a blank allows all nine.
impl From<Board> for Marks {
    fn from(board: Board) -> Self {
        Self(board.0.map(|cell| if cell == 0 { Self::ANY } else { 1 << (cell - 1) }))
    }
}

/// Writes 729 characters, each its digit or a dot.
impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(std::str::from_utf8(&self.characters(b'.')).map_err(|_| fmt::Error)?)
    }
}
