//! One row of a grid, as it was written.

use crate::formats::damage::Damage;

/// The widest row that can be part of a grid: nine cells, with numbers or empty columns on either side.
pub(super) const MAX_WIDTH: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Cell(u8),
    /// An empty field of a spreadsheet.
    Empty,
    /// By its place in the alphabet, from 1.
    Letter(u8),
    Foreign,
}

/// The tokens of a row. Which nine are its cells shows only beside the grid's other rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Row {
    pub(super) tokens: [Token; MAX_WIDTH],
    /// May exceed `MAX_WIDTH`.
    pub(super) len: usize,
    /// The character of its first blank.
    pub(super) blank: Option<u8>,
    /// What it is, if it is the row of something that we don't read.
    pub(super) flaw: Option<Damage>,
}

impl Row {
    pub(super) const NONE: Self = Self { tokens: [Token::Empty; MAX_WIDTH], len: 0, blank: None, flaw: None };

    pub(super) fn tokens(&self) -> &[Token] {
        &self.tokens[..self.len.min(MAX_WIDTH)]
    }

    /// How many of its tokens are cells, empty ones included.
    pub(super) fn cells(&self) -> usize {
        self.tokens().iter().filter(|token| matches!(token, Token::Cell(_) | Token::Empty)).count()
    }

    /// Nine cells and nothing else.
    pub(super) fn is_exact(&self) -> bool {
        self.len == 9 && self.cells() == 9
    }

    /// A spreadsheet's empty row: nine blanks, or the space between two grids.
    pub(super) fn is_void(&self) -> bool {
        self.len > 0 && self.tokens().iter().all(|&token| token == Token::Empty)
    }

    pub(super) fn has_blanks(&self) -> bool {
        self.blank.is_some() || self.tokens().contains(&Token::Empty)
    }

    /// Whether this may be the numbers of the columns.
    pub(super) fn is_ruler(&self) -> bool {
        let solid = || self.tokens().iter().copied().filter(|&token| token != Token::Empty);
        solid().eq((0..9).map(Token::Cell)) || solid().eq((1..10).map(Token::Cell))
    }

    /// Whether this may be a label with numbers in it, if no grid wants it. A row that is cut short may not.
    /// `blank` is the file's.
    pub(super) fn may_be_label(&self, blank: Option<u8>) -> bool {
        let is_cells = self.cells() == self.len && self.len <= 10 && self.flaw.is_none();
        let has_files_blank = self.blank.is_none_or(|it| it == b'.' || it == b'0' || Some(it) == blank);
        let is_lettered = self.len == 10 && self.cells() == 9 && matches!(self.tokens[0], Token::Letter(..=10));
        let is_row =
            self.is_exact() || is_lettered || (is_cells && has_files_blank) || self.flaw == Some(Damage::Missing);
        !is_row || self.is_ruler() || self.is_void()
    }

    pub(super) fn push(&mut self, token: Token) {
        match self.tokens.get_mut(self.len) {
            Some(slot) => *slot = token,
            // A wide title leaves empty columns on the right of a spreadsheet.
            None if token == Token::Empty => return,
            None => {}
        }
        self.len += 1;
    }
}
