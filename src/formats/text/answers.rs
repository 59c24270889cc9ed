//! Finding a model's answer in its text, as the library offers it.

use super::json::answer_text;
use super::notation::{Notation, Spelling};
use super::plan::Access;
use crate::{LineStyle, Rules};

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
