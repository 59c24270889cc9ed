//! The two families of finished boards, as the library offers them.

use super::shift;
use super::uniform::Shuffled;
use crate::{Backend, Board};
use std::iter::FusedIterator;

/// A numbered sequence of distinct finished boards. Board `i` is the same on every platform and in every release.
///
/// ```
/// use sudoku_batch::BoardFamily;
///
/// let family = BoardFamily::uniform(42);
/// let boards: Vec<_> = family.iter().take(1000).collect();
/// assert!(boards.iter().all(|board| board.verify().is_ok()));
/// assert_eq!(family.get(999), Some(boards[999]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct BoardFamily {
    kind: Kind,
    backend: Backend,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Uniform { seed: u64, first: Option<u8> },
    Shift { first: u8 },
}

impl BoardFamily {
    /// Every finished grid there is, once each, in an order shuffled by `seed`.
    ///
    /// The first board that a process asks for builds 14 MB of tables, in some tens of milliseconds.
    ///
    /// ```
    /// assert_eq!(sudoku_batch::BoardFamily::uniform(1).total(), 6_670_903_752_021_072_936_960);
    /// ```
    pub fn uniform(seed: u64) -> Self {
        Self { kind: Kind::Uniform { seed, first: None }, backend: Backend::default() }
    }

    /// The boards whose rows are rotations of their first row, with a 4 in the first cell.
    ///
    /// They cost next to nothing, but all are one grid in disguise.
    ///
    /// ```
    /// let board = sudoku_batch::BoardFamily::shift().get(0).unwrap();
    /// assert!(board.to_string().starts_with("456789123123456789"));
    /// ```
    pub fn shift() -> Self {
        Self { kind: Kind::Shift { first: shift::DEFAULT_FIRST }, backend: Backend::default() }
    }

    /// The family with `digit` in every first cell, or `None` unless that is from 1 to 9.
    ///
    /// ```
    /// let sevens = sudoku_batch::BoardFamily::uniform(1).with_first(7).unwrap();
    /// assert!(sevens.iter().take(100).all(|board| board.cells()[0] == 7));
    /// ```
    pub fn with_first(self, digit: u8) -> Option<Self> {
        let kind = match self.kind {
            Kind::Uniform { seed, .. } => Kind::Uniform { seed, first: Some(digit) },
            Kind::Shift { .. } => Kind::Shift { first: digit },
        };
        (1..=9).contains(&digit).then_some(Self { kind, ..self })
    }

    /// The same boards, made with these instructions instead of the fastest.
    ///
    /// ```
    /// use sudoku_batch::{Backend, BoardFamily};
    ///
    /// let family = BoardFamily::uniform(1);
    /// assert_eq!(family.with_backend(Backend::PORTABLE).get(5), family.get(5));
    /// ```
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// How many boards the family holds.
    ///
    /// ```
    /// assert_eq!(sudoku_batch::BoardFamily::shift().total(), 2_903_040);
    /// ```
    pub fn total(&self) -> u128 {
        match self.kind {
            Kind::Uniform { first, .. } => Shuffled::total(first),
            Kind::Shift { .. } => shift::TOTAL.into(),
        }
    }

    /// Board `index`, counted from 0, or `None` past the last. Every index costs the same.
    ///
    /// ```
    /// let family = sudoku_batch::BoardFamily::uniform(1);
    /// assert!(family.get(family.total() - 1).is_some());
    /// assert!(family.get(family.total()).is_none());
    /// ```
    pub fn get(&self, index: u128) -> Option<Board> {
        (index < self.total()).then(|| {
            let mut board = [Board::EMPTY];
            self.fill(index, &mut board);
            board[0]
        })
    }

    /// All the boards, in order. This is several times faster than [`get`](Self::get) for each.
    ///
    /// ```
    /// assert_eq!(sudoku_batch::BoardFamily::shift().iter().count(), 2_903_040);
    /// ```
    pub fn iter(&self) -> Boards {
        self.iter_from(0)
    }

    /// The boards from index `start` on.
    ///
    /// ```
    /// let family = sudoku_batch::BoardFamily::uniform(1);
    /// assert_eq!(family.iter_from(1 << 70).next(), family.get(1 << 70));
    /// ```
    pub fn iter_from(&self, start: u128) -> Boards {
        Boards { family: *self, next: start.min(self.total()), ready: Vec::new().into_iter() }
    }

    /// Overwrites `boards` with those from index `start` on, which must all exist.
    pub(crate) fn fill(&self, start: u128, boards: &mut [Board]) {
        assert!(start.saturating_add(boards.len() as u128) <= self.total(), "the family has no such boards");
        match self.kind {
            Kind::Uniform { seed, first } => Shuffled::new(seed, first).fill(self.backend, start, boards),
            Kind::Shift { first } => shift::fill(first, start as u32, boards),
        }
    }
}

impl IntoIterator for BoardFamily {
    type Item = Board;
    type IntoIter = Boards;

    fn into_iter(self) -> Boards {
        self.iter()
    }
}

/// An iterator over a [`BoardFamily`]. It skips any number of boards at no cost.
///
/// ```
/// let family = sudoku_batch::BoardFamily::uniform(1);
/// assert_eq!(family.iter().nth(1_000_000_000), family.get(1_000_000_000));
/// ```
#[derive(Clone, Debug)]
pub struct Boards {
    family: BoardFamily,
    /// The index of the first board after `ready`.
    next: u128,
    ready: std::vec::IntoIter<Board>,
}

impl Boards {
    /// More at a time spreads the set-up of a batch, and wastes more where the caller stops or skips.
    const BATCH: u128 = 256;

    fn refill(&mut self) {
        let count = Self::BATCH.min(self.family.total() - self.next);
        let mut boards = vec![Board::EMPTY; count as usize];
        self.family.fill(self.next, &mut boards);
        self.next += count;
        self.ready = boards.into_iter();
    }
}

impl Iterator for Boards {
    type Item = Board;

    #[inline]
    fn next(&mut self) -> Option<Board> {
        if self.ready.as_slice().is_empty() {
            self.refill();
        }
        self.ready.next()
    }

    fn nth(&mut self, skipped: usize) -> Option<Board> {
        let Some(beyond) = skipped.checked_sub(self.ready.len()) else { return self.ready.nth(skipped) };
        *self = self.family.iter_from(self.next + beyond as u128);
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = usize::try_from(self.family.total() - self.next + self.ready.len() as u128).ok();
        (left.unwrap_or(usize::MAX), left)
    }
}

impl FusedIterator for Boards {}
