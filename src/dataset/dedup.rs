//! Recognising a board that has been seen before.

use super::{Fingerprint, FingerprintSet};
use crate::board::{Board, Minlex};
use std::fmt;

/// When two boards count as the same.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Likeness {
    #[default]
    AnyDisguise,
    SameCells,
}

impl Likeness {
    pub(crate) fn fingerprint(self, board: &Board, minlex: &mut Minlex) -> Fingerprint {
        match self {
            Self::AnyDisguise => Fingerprint::of(&minlex.of_any(board)),
            Self::SameCells => Fingerprint::of(board),
        }
    }
}

/// A set of boards in which every disguise of a board counts as that board.
///
/// It keeps a 128-bit fingerprint of each, in at most 32 bytes. Among 10¹² boards, the odds that it confuses any two
/// are below 1 in 10¹⁴.
///
/// ```
/// use sudoku_batch::{Board, Dedup};
///
/// let puzzle: Board = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
/// let mut puzzles: Vec<Board> = puzzle.disguises(1).take(10).collect();
///
/// let mut seen = Dedup::new();
/// puzzles.retain(|puzzle| seen.insert(puzzle));
/// assert_eq!(puzzles.len(), 1);
/// assert!(seen.contains(&puzzle));
/// # Ok::<(), sudoku_batch::ParseBoardError>(())
/// ```
#[derive(Default)]
pub struct Dedup {
    likeness: Likeness,
    seen: FingerprintSet,
    minlex: Minlex,
}

impl Dedup {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty set in which only identical cells count as the same board.
    ///
    /// ```
    /// # use sudoku_batch::{Board, Dedup};
    /// let mut seen = Dedup::exact();
    /// assert!(seen.insert(&Board::EMPTY) && !seen.insert(&Board::EMPTY));
    /// ```
    pub fn exact() -> Self {
        Self { likeness: Likeness::SameCells, ..Self::default() }
    }

    /// Adds `board`, and says whether it is new.
    pub fn insert(&mut self, board: &Board) -> bool {
        self.seen.insert(self.likeness.fingerprint(board, &mut self.minlex))
    }

    /// Whether `board` has been added.
    pub fn contains(&self, board: &Board) -> bool {
        self.seen.contains(self.likeness.fingerprint(board, &mut Minlex::default()))
    }
}

impl fmt::Debug for Dedup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dedup").field("likeness", &self.likeness).finish_non_exhaustive()
    }
}
