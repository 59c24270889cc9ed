//! Listing every solution of each puzzle in a slice.
//!
//! Most puzzles have one solution, which the lanes have found and proved unique. The others are listed by the one-puzzle
//! search, when their turn in the output comes: so their order depends on the puzzle alone, and nothing piles up.

use super::batch::{Batch, UNDECIDED};
use super::marks::MarksEngine;
use super::single::Solutions;
use crate::board::Board;
use crate::cancel::{Cancel, Cancelled};
use crate::simd::Backend;
use std::iter::{once, repeat_n};

/// Rows in a [`Listing`]. More hand over less often, and spare a second search for the limit more often; fewer stay
/// in the cache.
const ROWS: usize = 2048;

/// What a row of a [`Listing`] says about its puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Listed {
    /// It has no solution. This is its only row, and the board is empty.
    Unsolvable,
    /// The board is one of its solutions.
    Solution,
    /// The board is one of its solutions, and it has as many as the limit or more. Only a lister that
    /// [foresees the limit](Lister::new) says this.
    Limited,
}

/// Some rows of the list, as columns of equal length. Each puzzle has at least one row. Its rows follow each other,
/// but may go on in the next listing.
#[derive(Debug, Default)]
pub(crate) struct Listing {
    pub(crate) solutions: Vec<Board>,
    /// The index of each row's puzzle.
    pub(crate) puzzles: Vec<usize>,
    pub(crate) kinds: Vec<Listed>,
    /// How many puzzles reach the limit with one of these rows.
    pub(crate) limited: usize,
}

impl Listing {
    fn room(&self) -> usize {
        ROWS - self.kinds.len()
    }

    /// `puzzles` has an index for each of `solutions`.
    fn extend(&mut self, solutions: &[Board], puzzles: impl Iterator<Item = usize>, kind: Listed) {
        self.solutions.extend_from_slice(solutions);
        self.puzzles.extend(puzzles);
        self.kinds.resize(self.solutions.len(), kind);
    }

    fn hand_over<E>(&mut self, take: &mut impl FnMut(&Self) -> Result<(), E>) -> Result<(), E> {
        take(self)?;
        self.clear();
        Ok(())
    }

    fn clear(&mut self) {
        self.solutions.clear();
        self.puzzles.clear();
        self.kinds.clear();
        self.limited = 0;
    }
}

/// One thread's working memory for listing solutions.
pub(crate) struct Lister {
    backend: Backend,
    limit: u64,
    foresees_limit: bool,
    search: Solutions,
    listing: Listing,
}

impl Lister {
    /// Lists up to `limit` solutions of each puzzle; that must not be 0. With `foresees_limit`, every row of a puzzle
    /// that reaches the limit is [`Listed::Limited`], which can take a count before the first is handed over.
    pub(crate) fn new(backend: Backend, limit: u64, foresees_limit: bool) -> Self {
        assert!(limit > 0, "each puzzle has a row");
        Self {
            backend,
            limit,
            // Nobody could wait for that count, or for the last row.
            foresees_limit: foresees_limit && limit < u64::MAX,
            search: Solutions::new(backend, &Board::EMPTY),
            listing: Listing::default(),
        }
    }

    /// Hands `take` the solutions of `puzzles`, in order and a bounded number at a time. Stops at its first error.
    /// `searched` is what [`Goal::SolveIfUnique`](super::Goal::SolveIfUnique) made of them.
    pub(crate) fn list<E: From<Cancelled>>(
        &mut self,
        puzzles: &[Board],
        searched: &Batch,
        cancel: &Cancel,
        mut take: impl FnMut(&Listing) -> Result<(), E>,
    ) -> Result<(), E> {
        self.listing.clear();
        let undecided = searched.marks.iter().zip(&searched.counts).filter(|&(_, &count)| count == UNDECIDED);
        let marks: Vec<_> = undecided.map(|(marks, _)| *marks).collect();
        let few = if marks.is_empty() { Vec::new() } else { MarksEngine::new(self.backend).few(&marks, cancel)? };
        let (mut marks, mut next) = (marks.iter().zip(&few), 0);
        while next < puzzles.len() {
            if self.listing.room() == 0 {
                self.listing.hand_over(&mut take)?;
            }
            let unique = searched.counts[next..].iter().take(self.listing.room()).take_while(|&&count| count == 1);
            let run = next..next + unique.count();
            match searched.counts[next] {
                0 => self.listing.extend(&[Board::EMPTY], once(next), Listed::Unsolvable),
                UNDECIDED => {
                    let marks = marks.next();
                    let start = |search: &mut Solutions| match marks {
                        Some((marks, few)) => search.restart_with_marks(marks, few.as_deref()),
                        None => search.restart(&puzzles[next]),
                    };
                    self.list_one(start, next, cancel, &mut take)?;
                }
                _ => {
                    let kind = if self.foresees_limit && self.limit == 1 { Listed::Limited } else { Listed::Solution };
                    self.listing.limited += if self.limit == 1 { run.len() } else { 0 };
                    self.listing.extend(&searched.boards[run.clone()], run.clone(), kind);
                }
            }
            next += run.len().max(1);
        }
        if puzzles.is_empty() { Ok(()) } else { self.listing.hand_over(&mut take) }
    }

    /// Adds the rows of the puzzle that `start` turns a search to. The listing must have room for the first.
    fn list_one<E: From<Cancelled>>(
        &mut self,
        start: impl Fn(&mut Solutions),
        index: usize,
        cancel: &Cancel,
        take: &mut impl FnMut(&Listing) -> Result<(), E>,
    ) -> Result<(), E> {
        start(&mut self.search);
        let (mut found, mut kind) = (0, Listed::Solution);
        // Where its rows start, as long as they may yet have to be marked as limited.
        let mut unmarked = self.foresees_limit.then_some(self.listing.kinds.len());
        loop {
            // A full listing is handed over only once there is a row for the next.
            let wanted = (self.limit - found).min(self.listing.room().max(1) as u64);
            let few = self.search.next_few(wanted as usize, cancel)?;
            if few.is_empty() {
                break;
            }
            if self.listing.room() == 0 {
                if let Some(first) = unmarked.take() {
                    let mut counter = Solutions::new(self.backend, &Board::EMPTY);
                    start(&mut counter);
                    if counter.try_count(self.limit, cancel)? == self.limit {
                        kind = Listed::Limited;
                        self.listing.kinds[first..].fill(kind);
                    }
                }
                self.listing.hand_over(take)?;
            }
            self.listing.extend(few, repeat_n(index, few.len()), kind);
            found += few.len() as u64;
        }
        if found == 0 {
            self.listing.extend(&[Board::EMPTY], once(index), Listed::Unsolvable);
        } else if found == self.limit {
            self.listing.limited += 1;
            if let Some(first) = unmarked {
                self.listing.kinds[first..].fill(Listed::Limited);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::solver::{Engine, Goal};

    fn list(
        lister: &mut Lister,
        puzzles: &[Board],
        cancel: &Cancel,
        take: impl FnMut(&Listing) -> Result<(), Cancelled>,
    ) -> Result<(), Cancelled> {
        lister.list(puzzles, Engine::new(lister.backend, Goal::SolveIfUnique).run(puzzles), cancel, take)
    }

    /// Unique, ambiguous and unsolvable puzzles: several listings of them, and one with endless solutions.
    fn puzzles() -> Vec<Board> {
        let (mut random, grid) = (Random::keyed(&[1]), Board::EMPTY.solve().unwrap());
        let thinned = |grid: Board| {
            let mut cells = grid.0.map(|digit| if random.below(100) < 52 { digit } else { 0 });
            cells[0] = if random.below(8) == 0 { 1 + random.below(9) as u8 } else { cells[0] };
            Board(cells)
        };
        let mut puzzles: Vec<Board> = grid.disguises(1).take(2 * ROWS).map(thinned).collect();
        (puzzles[7], puzzles[ROWS - 1]) = (Board([1; 81]), Board::EMPTY);
        puzzles
    }

    #[test]
    fn rows_are_those_of_one_puzzle_at_a_time() {
        let puzzles = puzzles();
        for (limit, foresees) in [(1, true), (2, true), (3, false), (2 * ROWS + 5, true), (ROWS + 1, false)] {
            let (mut expected, mut expected_limited) = (Vec::new(), 0);
            for (index, puzzle) in puzzles.iter().enumerate() {
                let solutions: Vec<Board> = puzzle.solutions().take(limit).collect();
                let kind = if foresees && solutions.len() == limit { Listed::Limited } else { Listed::Solution };
                expected_limited += usize::from(solutions.len() == limit);
                expected.extend(solutions.is_empty().then_some((Board::EMPTY, index, Listed::Unsolvable)));
                expected.extend(solutions.into_iter().map(|solution| (solution, index, kind)));
            }
            for backend in Backend::available() {
                let (mut rows, mut limited) = (Vec::new(), 0);
                let outcome =
                    list(&mut Lister::new(backend, limit as u64, foresees), &puzzles, &Cancel::new(), |listing| {
                        assert!((1..=ROWS).contains(&listing.kinds.len()));
                        let row = |i| (listing.solutions[i], listing.puzzles[i], listing.kinds[i]);
                        rows.extend((0..listing.kinds.len()).map(row));
                        limited += listing.limited;
                        Ok::<(), Cancelled>(())
                    });
                assert_eq!((outcome, limited), (Ok(()), expected_limited), "{backend}, limit {limit}");
                assert!(rows == expected, "{backend}, limit {limit}");
            }
        }
    }

    #[test]
    fn an_endless_list_stops_on_an_error_or_a_cancel_and_the_lister_works_again() {
        let (mut lister, cancel) = (Lister::new(Backend::default(), u64::MAX, true), Cancel::new());
        assert_eq!(list(&mut lister, &[Board::EMPTY], &cancel, |_| Err(Cancelled)), Err(Cancelled));
        let cancelling = |_: &Listing| {
            cancel.cancel();
            Ok(())
        };
        assert_eq!(list(&mut lister, &[Board::EMPTY], &cancel, cancelling), Err(Cancelled));
        assert_eq!(list(&mut lister, &[Board::EMPTY; 3], &cancel, cancelling), Err(Cancelled));

        let mut kinds = Vec::new();
        let outcome = list(&mut lister, &[Board([1; 81])], &Cancel::new(), |listing| {
            kinds.extend_from_slice(&listing.kinds);
            Ok::<(), Cancelled>(())
        });
        assert_eq!((outcome, kinds), (Ok(()), vec![Listed::Unsolvable]));
    }
}
