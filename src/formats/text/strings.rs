//! Boards in strings, as the library offers them: one that is the whole string, and a model's answer inside a text.

use super::json::answer_text;
use super::notation::{Notation, Spelling};
use super::plan::Access;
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
pub struct LineStyle(Notation);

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

/// Finds the board that a language model gives as its answer, just as `sudoku verify` does.
///
/// The answer is the last whole board of the text, in any usual spelling. If there are `<answer>` tags, only the last
/// such block counts. Of a JSON list of chat messages, only the assistant's last does. The time is linear in the text.
///
/// ```
/// use sudoku_batch::{AnswerFinder, Rules};
///
/// let finder = AnswerFinder::new(&Rules::classic(4)?);
/// let text = "First I tried 1234123412341234. It is:\n| 1 2 | 3 4 |\n| 3 4 | 1 2 |\n| 2 1 | 4 3 |\n| 4 3 | 2 1 |";
/// assert_eq!(finder.find(text), Some(vec![1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]));
/// assert_eq!(finder.find("1234341221434321 <answer>I give up</answer>"), None);
/// # Ok::<(), sudoku_batch::RulesError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct AnswerFinder(Notation);

impl AnswerFinder {
    /// Looks for boards of the side of these rules. Above side 9, their cells are numbers, or the symbols `1-9A-P`.
    pub fn new(rules: &Rules) -> Self {
        Self(Notation::new(rules.side(), Spelling::Digits, b'.'))
    }

    /// Looks for answers to puzzles in this style: boards of their side, and in their symbols, such as `0-9A-F`.
    pub fn like(puzzles: &LineStyle) -> Self {
        Self(puzzles.0.of_solutions())
    }

    /// The cells of the answer, row by row, with 0 for a blank.
    pub fn find(&self, text: impl AsRef<[u8]>) -> Option<Vec<u8>> {
        let mut board = self.0.new_board();
        self.find_into(text.as_ref(), &mut board).then_some(board)
    }

    /// [`find`](Self::find) into the caller's buffer, which becomes blank if there is no answer. Panics unless it has
    /// room for exactly one board.
    pub fn find_into(&self, text: &[u8], board: &mut [u8]) -> bool {
        assert_eq!(board.len(), self.0.area(), "there must be room for one board");
        let is_found = Access::Answer.count(&answer_text(text), &self.0, board) == 1;
        if !is_found {
            board.fill(0);
        }
        is_found
    }
}
