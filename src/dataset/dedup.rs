//! Recognising a board that has been seen before.

use super::fingerprints::{Fingerprint, FingerprintSet};
use super::likeness::{Fingerprinter, Likeness};
use crate::board::{Board, Minlex};
use crate::cancel::{Cancel, Cancelled};
use crate::rate::RateError;
use crate::simd::Backend;
use crate::spread::spread;
use std::fmt;

/// Boards that a thread takes at a time. Where solutions are compared, the lanes run empty after each piece.
const PIECE: usize = 4096;
/// Pieces for each thread between two rounds of look-ups. More would leave threads idle less often, in more memory.
const PIECES_IN_A_ROUND: usize = 8;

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
        Self { likeness: Likeness { exact: true, by_solution: false }, ..Self::default() }
    }

    /// An empty set that compares the puzzles' solutions: in any disguise or, after [`exact`](Self::exact), by their
    /// cells. Whatever was added before is forgotten.
    ///
    /// A puzzle with no solution or with several can't be shown to be new, and keeping it might leak a solution. So it
    /// always counts as seen already. The methods for slices list such puzzles, so that none is dropped unnoticed.
    ///
    /// ```
    /// # use sudoku_batch::{Board, Cancel, Dedup, RateError};
    /// let puzzle: Board = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
    /// let boards = [puzzle, puzzle.solve().expect("it has one"), Board::EMPTY];
    /// let mut is_new = [false; 3];
    /// let not_compared = Dedup::new().by_solution().insert_each(&boards, &mut is_new, &Cancel::new())?;
    /// assert_eq!(is_new, [true, false, false]);
    /// assert_eq!(not_compared, [(2, RateError::Multiple)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn by_solution(self) -> Self {
        Self { likeness: Likeness { by_solution: true, ..self.likeness }, ..Self::default() }
    }

    /// Adds `board`, and says whether it is new.
    pub fn insert(&mut self, board: &Board) -> bool {
        self.likeness.fingerprint(board, &mut self.minlex).is_ok_and(|fingerprint| self.seen.insert(fingerprint))
    }

    /// Whether `board` has been added.
    pub fn contains(&self, board: &Board) -> bool {
        let fingerprint = self.likeness.fingerprint(board, &mut Minlex::default());
        fingerprint.ok().is_none_or(|fingerprint| self.seen.contains(fingerprint))
    }

    /// [`insert`](Self::insert) for each board in order, with most of the work on all threads of the current rayon
    /// pool. If it is cancelled, only some of the boards have been added.
    ///
    /// It returns the index of each puzzle that couldn't be compared [by its solution](Self::by_solution), and why.
    ///
    /// ```
    /// # use sudoku_batch::{Board, Cancel, Dedup};
    /// let mut is_new = [false; 2];
    /// Dedup::new().insert_each(&[Board::EMPTY; 2], &mut is_new, &Cancel::new())?;
    /// assert_eq!(is_new, [true, false]);
    /// # Ok::<(), sudoku_batch::Cancelled>(())
    /// ```
    ///
    /// # Panics
    /// If the two slices differ in length.
    pub fn insert_each(
        &mut self,
        boards: &[Board],
        is_new: &mut [bool],
        cancel: &Cancel,
    ) -> Result<Vec<(usize, RateError)>, Cancelled> {
        look_up(self.likeness, boards, is_new, cancel, |found| found.is_some_and(|it| self.seen.insert(it)))
    }

    /// [`contains`](Self::contains) for each board, in the manner of [`insert_each`](Self::insert_each).
    ///
    /// ```
    /// # use sudoku_batch::{Board, Cancel, Dedup};
    /// let puzzle: Board = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
    /// let (mut train, mut leaked) = (Dedup::new(), [false; 2]);
    /// train.insert(&puzzle);
    /// train.contains_each(&[Board::EMPTY, puzzle], &mut leaked, &Cancel::new())?;
    /// assert_eq!(leaked, [false, true]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// If the two slices differ in length.
    pub fn contains_each(
        &self,
        boards: &[Board],
        is_seen: &mut [bool],
        cancel: &Cancel,
    ) -> Result<Vec<(usize, RateError)>, Cancelled> {
        look_up(self.likeness, boards, is_seen, cancel, |found| found.is_none_or(|it| self.seen.contains(it)))
    }
}

/// Finds the fingerprints in parallel, and has `answer` look them up in order. Returns the boards that have none.
fn look_up(
    likeness: Likeness,
    boards: &[Board],
    answers: &mut [bool],
    cancel: &Cancel,
    mut answer: impl FnMut(Option<Fingerprint>) -> bool,
) -> Result<Vec<(usize, RateError)>, Cancelled> {
    assert_eq!(boards.len(), answers.len(), "there must be room for one result for each board");
    let round = PIECE * PIECES_IN_A_ROUND * rayon::current_num_threads();
    let (mut fingerprints, mut not_compared) = (Vec::new(), Vec::new());
    let fingerprinter = || Fingerprinter::new(likeness, Backend::default());
    for (first, boards) in (0..).step_by(round).zip(boards.chunks(round)) {
        fingerprints.resize(boards.len(), Err(RateError::Unsolvable));
        spread(boards, &mut fingerprints, PIECE, cancel, fingerprinter, |fingerprinter, boards, fingerprints| {
            fingerprinter.fingerprints(boards, fingerprints, cancel)
        })?;
        for (index, fingerprint) in (first..).zip(&fingerprints) {
            cancel.check()?;
            answers[index] = answer(fingerprint.ok());
            not_compared.extend(fingerprint.err().map(|why| (index, why)));
        }
    }
    Ok(not_compared)
}

impl fmt::Debug for Dedup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dedup").field("likeness", &self.likeness).finish_non_exhaustive()
    }
}
