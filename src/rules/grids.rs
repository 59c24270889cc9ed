//! Many boards of one side, with their rules.

use super::Rules;
use crate::board::Board;
use std::fmt;
use std::ops::Range;

/// A view of boards of any side, with the rules that they are under. It is to other sides and rules what `&[Board]` is
/// to classic 9×9.
///
/// The cells are a byte each, row by row and board after board: a digit from 1 to the side, or 0 for a blank.
///
/// ```
/// use sudoku_batch::{Grids, Rules};
///
/// let rules = Rules::parse("diagonal", 4)?;
/// let cells = [0; 48];
/// assert_eq!(Grids::new(&rules, &cells)?.len(), 3);
/// assert!(Grids::new(&rules, &[5; 16]).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Grids<'a> {
    /// One for all, or one for each. Never empty.
    rules: &'a [Rules],
    cells: &'a [u8],
}

impl<'a> Grids<'a> {
    /// Boards that are all under the same rules.
    pub fn new(rules: &'a Rules, cells: &'a [u8]) -> Result<Self, GridsError> {
        Self::with_rules(std::slice::from_ref(rules), cells)
    }

    /// Boards with one set of rules for all, or one for each, such as jigsaws that have their own regions.
    pub fn with_rules(rules: &'a [Rules], cells: &'a [u8]) -> Result<Self, GridsError> {
        let grids = Self::trusted(rules, cells);
        let side = grids.side();
        if let Some(board) = rules.iter().position(|rules| rules.side() != side) {
            return Err(GridsError::Sides { board });
        } else if !cells.len().is_multiple_of(side * side) {
            return Err(GridsError::Length { cells: cells.len(), side });
        } else if rules.len() != 1 && rules.len() != grids.len() {
            return Err(GridsError::Rules { rules: rules.len(), boards: grids.len() });
        }
        // Without an early exit, the compiler compares many cells at once.
        let highest = cells.iter().fold(0, |highest, &cell| highest.max(cell));
        let is_too_high = |cell: &u8| usize::from(*cell) > side;
        match is_too_high(&highest).then(|| cells.iter().position(is_too_high)).flatten() {
            Some(at) => Err(GridsError::Digit { board: at / (side * side), cell: at % (side * side), side }),
            None => Ok(grids),
        }
    }

    /// [`with_rules`](Self::with_rules) for what is known to pass its checks.
    pub(crate) fn trusted(rules: &'a [Rules], cells: &'a [u8]) -> Self {
        static CLASSIC: [Rules; 1] = [Rules::CLASSIC];
        Self { rules: if rules.is_empty() { &CLASSIC } else { rules }, cells }
    }

    /// The side of every board.
    pub fn side(&self) -> usize {
        self.rules[0].side()
    }

    /// The number of boards.
    pub fn len(&self) -> usize {
        self.cells.len() / self.rules[0].cells()
    }

    /// Whether there are no boards.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// The cells of all the boards.
    pub fn cells(&self) -> &'a [u8] {
        self.cells
    }

    /// The cells of one board. Panics if there are not so many.
    pub fn get(&self, board: usize) -> &'a [u8] {
        self.slice(board..board + 1).cells
    }

    /// The rules of one board.
    pub fn rules(&self, board: usize) -> &'a Rules {
        &self.rules[if self.rules.len() == 1 { 0 } else { board }]
    }

    /// Some of the boards. Panics if there are not so many.
    pub fn slice(&self, boards: Range<usize>) -> Self {
        let area = self.rules[0].cells();
        let cells = &self.cells[boards.start * area..boards.end * area];
        let is_shared = self.rules.len() == 1 || boards.is_empty();
        Self { rules: &self.rules[if is_shared { 0..1 } else { boards }], cells }
    }

    /// One for all, or one for each.
    pub(crate) fn all_rules(&self) -> &'a [Rules] {
        self.rules
    }

    /// The same memory as [`Board`]s, if all are classic 9×9.
    pub(crate) fn classic(&self) -> Option<&'a [Board]> {
        self.rules.iter().all(Rules::is_classic_9x9).then(|| Board::view_all(self.cells))
    }
}

impl<'a> From<&'a [Board]> for Grids<'a> {
    fn from(boards: &'a [Board]) -> Self {
        Self::trusted(&[], Board::slice_as_cells(boards).as_flattened())
    }
}

/// Why cells and rules don't make [`Grids`]. Boards and cells count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are named as in the variants' comments")]
pub enum GridsError {
    /// So many `cells` are no whole number of boards of that `side`.
    Length { cells: usize, side: usize },
    /// A `cell` of a `board` holds more than the `side`.
    Digit { board: usize, cell: usize, side: usize },
    /// The number of `rules` is neither 1 nor that of the `boards`.
    Rules { rules: usize, boards: usize },
    /// The rules of a `board` are for another side than those of the first.
    Sides { board: usize },
}

impl fmt::Display for GridsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Length { cells, side } => write!(f, "{cells} cells are no whole number of {side}x{side} boards"),
            Self::Digit { board, cell, side } => write!(f, "cell {cell} of board {board} is not from 0 to {side}"),
            Self::Rules { rules, boards } => {
                write!(f, "there are {rules} sets of rules for {boards} boards: give one for all, or one for each")
            }
            Self::Sides { board } => write!(f, "the rules of board {board} are for another side than the first"),
        }
    }
}

impl std::error::Error for GridsError {}
