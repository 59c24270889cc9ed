//! What the boards of an input or output are: their side, their rules and how their cells are spelt.

use crate::Rules;
use std::fmt;

/// What is known of all the boards of a file before its first record is dealt with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BoardType {
    /// These give the side. Where records have their own rules, they are the first that aren't the default.
    pub(crate) rules: Rules,
    /// Whether each record names its rules on its own line or row, so that a kept record has them already.
    pub(crate) has_rules_field: bool,
    pub(crate) symbols: Symbols,
    /// Whether the puzzles are pencil marks.
    pub(crate) has_marks: bool,
}

impl Default for BoardType {
    fn default() -> Self {
        Self::of(Rules::default())
    }
}

impl BoardType {
    /// Boards that all have these rules, in the usual symbols.
    pub(crate) fn of(rules: Rules) -> Self {
        Self { rules, has_rules_field: false, symbols: Symbols::FROM_ONE, has_marks: false }
    }

    pub(crate) fn side(&self) -> usize {
        self.rules.side()
    }

    /// Whether any record may have other rules than the default ones.
    pub(crate) fn has_rules(&self) -> bool {
        self.has_rules_field || !self.rules.is_default()
    }
}

/// Names the boards in a message, as in `6×6 puzzles under the rules diagonal`.
impl fmt::Display for BoardType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (side, rules) = (self.side(), self.rules.to_string());
        match self.rules.is_default() {
            _ if self.has_marks => write!(f, "pencil marks"),
            true => write!(f, "classic {side}×{side} puzzles"),
            // A jigsaw's regions would fill the line.
            false => write!(
                f,
                "{side}×{side} puzzles under the rules `{}`",
                rules.split_once("jigsaw=").map_or(rules.clone(), |it| format!("{}jigsaw", it.0))
            ),
        }
    }
}

/// The characters for the numbers from 1 up, where a board is written with a character for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symbols(pub(crate) &'static [u8; 25]);

impl Symbols {
    pub(crate) const FROM_ONE: Self = Self(b"123456789ABCDEFGHIJKLMNOP");

    #[inline]
    pub(crate) fn character(self, cell: u8, blank: u8) -> u8 {
        if cell == 0 { blank } else { self.0[usize::from(cell) - 1] }
    }
}
