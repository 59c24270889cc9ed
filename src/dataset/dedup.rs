//! Recognising a board that has been seen before.

use super::error::DatasetError;
use super::fingerprints::{Fingerprint, FingerprintSet};
use super::likeness::{Compared, Fingerprinter};
use super::pieces::{PIECE, map_pieces};
use crate::board::{Board, Minlex};
use crate::cancel::{Cancel, Cancelled, to_the_end};
use crate::rate::RateError;
use crate::rules::Grids;
use crate::simd::Backend;
use std::{fmt, slice};

/// Pieces for each thread between two rounds of look-ups. More would leave threads idle less often, in more memory.
const PIECES_IN_A_ROUND: usize = 8;

/// When a board counts as the same as an earlier one, or as one of an excluded set.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Likeness {
    /// Only the same cells do, and no other disguise.
    pub(crate) exact: bool,
    /// The puzzle or the solution, if the caller chose one.
    pub(crate) by: Option<Compared>,
}

/// What can be told of a board before it is looked up among the earlier ones.
#[derive(Clone, Copy)]
pub(crate) enum Standing {
    Excluded,
    /// It has not exactly one solution, where solutions are compared. As it can't be shown to be new, it must be
    /// dropped, and the user told.
    NotCompared(RateError),
    ToLookUp(Fingerprint),
}

impl Standing {
    pub(crate) fn fingerprint(self) -> Option<Fingerprint> {
        if let Self::ToLookUp(fingerprint) = self { Some(fingerprint) } else { None }
    }
}

impl Likeness {
    fn fingerprinter(self) -> Fingerprinter {
        Fingerprinter::new(self.exact, Backend::default())
    }

    /// The fingerprints by which these puzzles keep others out. By default they are those of their solutions, since a
    /// shared solution is a leak between two sets, though it is no repeat within one.
    pub(crate) fn to_exclude(
        self,
        fingerprinter: &mut Fingerprinter,
        puzzles: Grids<'_>,
        cancel: &Cancel,
    ) -> Result<Vec<Fingerprint>, Cancelled> {
        fingerprinter.of_every_puzzle(self.by.map_or(self.exact, |by| by == Compared::Puzzle), puzzles, cancel)
    }

    pub(crate) fn standings(
        self,
        fingerprinter: &mut Fingerprinter,
        excluded: Option<&FingerprintSet>,
        puzzles: Grids<'_>,
        cancel: &Cancel,
    ) -> Result<Vec<Standing>, Cancelled> {
        let own = fingerprinter.fingerprints(self.by.unwrap_or(Compared::Puzzle), puzzles, cancel)?;
        let is_excluded_by_other = excluded.is_some() && self.by.is_none() && !self.exact;
        let other = if is_excluded_by_other { self.to_exclude(fingerprinter, puzzles, cancel)? } else { Vec::new() };
        let standing = |(index, own): (usize, Result<Fingerprint, RateError>)| match own {
            Err(why) => Standing::NotCompared(why),
            Ok(own) if excluded.is_some_and(|set| set.contains(*other.get(index).unwrap_or(&own))) => {
                Standing::Excluded
            }
            Ok(own) => Standing::ToLookUp(own.under(puzzles.rules(index))),
        };
        Ok(own.into_iter().enumerate().map(standing).collect())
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
    excluded: Option<FingerprintSet>,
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
        Self { likeness: Likeness { exact: true, by: None }, ..Self::default() }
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
        Self { likeness: Likeness { by: Some(Compared::Solution), ..self.likeness }, ..Self::default() }
    }

    /// An empty set that compares the puzzles themselves also with those that are [excluded](Self::exclude). Whatever
    /// was added before is forgotten.
    #[must_use]
    pub fn by_puzzle(self) -> Self {
        Self { likeness: Likeness { by: Some(Compared::Puzzle), ..self.likeness }, ..Self::default() }
    }

    /// From now on, a board counts as seen if it is one of `others` or shares its solution with one, as under
    /// `sudoku dedup --against`. A puzzle without exactly one solution is compared as a puzzle. So is every puzzle after
    /// [`by_puzzle`](Self::by_puzzle), and after [`exact`](Self::exact) without [`by_solution`](Self::by_solution).
    ///
    /// ```
    /// # use sudoku_batch::{Board, Cancel, Dedup};
    /// let puzzle: Board = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
    /// let mut seen = Dedup::new();
    /// seen.exclude(&[puzzle.solve().expect("it has one")][..], &Cancel::new())?;
    /// assert!(!seen.insert(&puzzle));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `others` are not classic 9×9, and the set is not exact.
    pub fn exclude<'a>(&mut self, others: impl Into<Grids<'a>>, cancel: &Cancel) -> Result<(), DatasetError> {
        let (likeness, others) = (self.likeness, self.checked(others.into())?);
        for round in rounds(others) {
            let found =
                map_pieces(round, |_, piece| likeness.to_exclude(&mut likeness.fingerprinter(), piece, cancel))?;
            self.excluded.get_or_insert_default().extend(found);
        }
        Ok(())
    }

    /// Adds `board`, and says whether it is new.
    pub fn insert(&mut self, board: &Board) -> bool {
        fingerprint_of(self.likeness, self.excluded.as_ref(), board, &mut self.minlex)
            .is_some_and(|it| self.seen.insert(it))
    }

    /// Whether `board` has been added.
    pub fn contains(&self, board: &Board) -> bool {
        let fingerprint = fingerprint_of(self.likeness, self.excluded.as_ref(), board, &mut Minlex::default());
        fingerprint.is_none_or(|fingerprint| self.seen.contains(fingerprint))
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
        self.insert_checked(boards.into(), is_new, cancel)
    }

    /// [`insert_each`](Self::insert_each) for any side and rules. The same cells under other rules are another board.
    ///
    /// # Errors
    /// If the boards are not classic 9×9, and the set is not [exact](Self::exact).
    pub fn insert_grids(
        &mut self,
        boards: Grids<'_>,
        is_new: &mut [bool],
        cancel: &Cancel,
    ) -> Result<Vec<(usize, RateError)>, DatasetError> {
        Ok(self.insert_checked(self.checked(boards)?, is_new, cancel)?)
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
        let is_seen_one = |found: Option<_>| found.is_none_or(|it| self.seen.contains(it));
        look_up(self.likeness, self.excluded.as_ref(), boards.into(), is_seen, cancel, is_seen_one)
    }

    fn checked<'a>(&self, boards: Grids<'a>) -> Result<Grids<'a>, DatasetError> {
        if self.likeness.exact || boards.classic().is_some() { Ok(boards) } else { Err(DatasetError::NeedsExact) }
    }

    fn insert_checked(
        &mut self,
        boards: Grids<'_>,
        is_new: &mut [bool],
        cancel: &Cancel,
    ) -> Result<Vec<(usize, RateError)>, Cancelled> {
        let is_new_one = |found: Option<_>| found.is_some_and(|it| self.seen.insert(it));
        look_up(self.likeness, self.excluded.as_ref(), boards, is_new, cancel, is_new_one)
    }
}

/// What one board is to be looked up by, unless it counts as seen in any case.
fn fingerprint_of(
    likeness: Likeness,
    excluded: Option<&FingerprintSet>,
    board: &Board,
    minlex: &mut Minlex,
) -> Option<Fingerprint> {
    if excluded.is_none() && likeness.by != Some(Compared::Solution) {
        // This needs no solver, and setting up a batch would take longer than the work.
        return Some(Fingerprint::of(&if likeness.exact { *board } else { minlex.of_any(board) }));
    }
    let board = slice::from_ref(board).into();
    to_the_end(|cancel| likeness.standings(&mut likeness.fingerprinter(), excluded, board, cancel))[0].fingerprint()
}

fn rounds(boards: Grids<'_>) -> impl Iterator<Item = Grids<'_>> {
    let size = PIECE * PIECES_IN_A_ROUND * rayon::current_num_threads();
    (0..boards.len()).step_by(size).map(move |first| boards.slice(first..boards.len().min(first + size)))
}

/// Finds the fingerprints in parallel, and has `answer` look them up in order. Returns the boards that have none.
fn look_up(
    likeness: Likeness,
    excluded: Option<&FingerprintSet>,
    boards: Grids<'_>,
    answers: &mut [bool],
    cancel: &Cancel,
    mut answer: impl FnMut(Option<Fingerprint>) -> bool,
) -> Result<Vec<(usize, RateError)>, Cancelled> {
    assert_eq!(boards.len(), answers.len(), "there must be room for one result for each board");
    let (mut places, mut not_compared) = (answers.iter_mut().enumerate(), Vec::new());
    for round in rounds(boards) {
        let found =
            map_pieces(round, |_, piece| likeness.standings(&mut likeness.fingerprinter(), excluded, piece, cancel))?;
        for (standing, (index, place)) in found.into_iter().zip(&mut places) {
            cancel.check()?;
            *place = answer(standing.fingerprint());
            if let Standing::NotCompared(why) = standing {
                not_compared.push((index, why));
            }
        }
    }
    Ok(not_compared)
}

impl fmt::Debug for Dedup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dedup").field("likeness", &self.likeness).finish_non_exhaustive()
    }
}
