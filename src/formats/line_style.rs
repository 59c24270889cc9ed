//! One board of any side as a string, read as the lines of a file are.

use super::text::{Notation, Spelling};
use crate::Rules;
use std::fmt;

/// How boards are written in strings: their side, their symbols, and whether they are pencil marks.
///
/// ```
/// use sudoku_batch::LineStyle;
///
/// let text = "1,2,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,4";
/// let style = LineStyle::of([text]).expect("it is a board");
/// let mut cells = vec![0; style.width()];
/// assert!(style.read(text, &mut cells).is_ok());
/// assert_eq!((style.side(), style.write(&cells).as_str()), (4, "12.............4"));
/// ```
#[derive(Clone, Debug)]
pub struct LineStyle(pub(super) Notation);

impl LineStyle {
    /// Boards of the side of `rules`, in the symbols `1-9A-P`.
    pub fn new(rules: &Rules) -> Self {
        Self(Notation::new(rules.side(), Spelling::Digits, b'.'))
    }

    /// The style that most of these texts have, or `None` if none is a board.
    pub fn of<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> Option<Self> {
        let all: Vec<_> = texts.into_iter().filter_map(|text| Notation::of_board(text.as_ref().as_bytes())).collect();
        let votes =
            |it: &&Notation| all.iter().filter(|other| (other.side, other.spelling) == (it.side, it.spelling)).count();
        all.iter().rev().max_by_key(votes).cloned().map(Self)
    }

    /// The boards' side.
    pub fn side(&self) -> usize {
        self.0.side
    }

    /// The bytes that a board is read into: one for each cell. Pencil marks have nine, each its digit or 0.
    pub fn width(&self) -> usize {
        self.0.area() * if self.0.spelling == Spelling::Marks { 9 } else { 1 }
    }

    /// Reads a board, or says why the text is none. Panics unless `cells` has the [`width`](Self::width).
    pub fn read(&self, text: &str, cells: &mut [u8]) -> Result<(), impl fmt::Display + use<>> {
        assert_eq!(cells.len(), self.width(), "there must be room for one board");
        self.0.read(text.as_bytes(), cells)
    }

    /// A character for each cell, with `.` for a blank. Numbers become `1-9A-P`. Panics on a cell above 25.
    pub fn write(&self, cells: &[u8]) -> String {
        cells.iter().map(|&cell| char::from(self.0.spelling.symbols().character(cell, b'.'))).collect()
    }
}
