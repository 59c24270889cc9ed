//! The 81 cells of a puzzle or a finished grid, and their one-line text.

use std::fmt;
use std::str::FromStr;

/// A 9×9 board: a puzzle, or a finished grid.
///
/// The cells run row by row, each a digit from 1 to 9 or 0 for a blank. The givens may clash.
///
/// ```
/// use sudoku_batch::Board;
///
/// let text = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
/// let board: Board = text.parse()?;
/// assert_eq!(board.clues(), 32);
/// assert_eq!(board.cells()[2], 3);
/// assert_eq!(board.to_string(), text);
/// # Ok::<(), sudoku_batch::ParseBoardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Board(pub(crate) [u8; 81]);

impl Board {
    /// The board without givens.
    pub const EMPTY: Self = Self([0; 81]);

    /// The board with these cells, or `None` if one of them is above 9.
    pub fn from_cells(cells: [u8; 81]) -> Option<Self> {
        (cells.iter().fold(0, |highest, &cell| cell.max(highest)) <= 9).then_some(Self(cells))
    }

    /// The cells, row by row, with 0 for a blank.
    pub const fn cells(&self) -> &[u8; 81] {
        &self.0
    }

    /// How many cells are filled.
    pub fn clues(&self) -> usize {
        usize::from(self.0.iter().map(|&cell| u8::from(cell != 0)).sum::<u8>())
    }

    /// Whether every cell is filled, rightly or not.
    pub fn is_complete(&self) -> bool {
        self.clues() == 81
    }
}

/// The cell that a character stands for: its digit, or 0 for any of the blanks `0 . _ * - x X`.
#[inline]
pub(crate) const fn cell_of(byte: u8) -> Option<u8> {
    match byte {
        b'0'..=b'9' => Some(byte - b'0'),
        b'.' | b'_' | b'*' | b'-' | b'x' | b'X' => Some(0),
        _ => None,
    }
}

/// The usual text. Without a branch for each cell, the compiler reads many at once.
fn from_digits_and_dots(text: &[u8; 81]) -> Option<Board> {
    Board::from_cells(text.map(|byte| if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') }))
}

/// Reads 81 cells, skipping white space. A blank is any of `0 . _ * - x`.
impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some(board) = text.as_bytes().try_into().ok().and_then(from_digits_and_dots) {
            return Ok(board);
        }
        let (mut board, mut count) = (Self::EMPTY, 0);
        for character in text.chars().filter(|character| !character.is_whitespace()) {
            let cell = u8::try_from(character).ok().and_then(cell_of).ok_or(ParseBoardError::Character(character))?;
            if let Some(place) = board.0.get_mut(count) {
                *place = cell;
            }
            count += 1;
        }
        if count == 81 { Ok(board) } else { Err(ParseBoardError::Length(count)) }
    }
}

/// Writes 81 characters, with `.` for a blank.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.0.map(|cell| if cell == 0 { b'.' } else { b'0' + cell });
        f.pad(std::str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

/// Why a text is not a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseBoardError {
    /// It has this many cells, not 81.
    Length(usize),
    /// This character is neither a digit, a blank nor white space.
    Character(char),
}

impl fmt::Display for ParseBoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length(count) => write!(f, "{count} cells, not 81"),
            Self::Character(character) => write!(f, "{character:?} is neither a digit nor a blank"),
        }
    }
}

impl std::error::Error for ParseBoardError {}
