//! Listing every solution of each puzzle in a slice.
//!
//! Most puzzles have one solution, which the lanes find and prove unique. The others are listed by the one-puzzle
//! search, when their turn in the output comes: so their order depends on the puzzle alone, and nothing piles up.

use super::batch::Batch;
use super::count::count;
use super::driver::{AnyDriver, Driven, Task, driver};
use super::single::Solutions;
use crate::board::Board;
use crate::cancel::{Cancel, Cancelled};
use crate::simd::Backend;

/// Puzzles that go through the lanes together. More keep the lanes fuller; fewer stay in the cache.
const SHARE: usize = 4096;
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
    #[inline]
    fn push(&mut self, solution: &Board, puzzle: usize, kind: Listed) {
        self.solutions.push(*solution);
        self.puzzles.push(puzzle);
        self.kinds.push(kind);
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
    driver: Box<dyn AnyDriver>,
    batch: Batch,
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
            driver: driver(backend, Task::SolveIfUnique),
            batch: Batch::default(),
            listing: Listing::default(),
        }
    }

    /// Hands `take` the solutions of `puzzles`, in order and a bounded number at a time. Stops at its first error.
    pub(crate) fn list<E: From<Cancelled>>(
        &mut self,
        puzzles: &[Board],
        cancel: &Cancel,
        mut take: impl FnMut(&Listing) -> Result<(), E>,
    ) -> Result<(), E> {
        self.listing.clear();
        for (start, share) in (0..).step_by(SHARE).zip(puzzles.chunks(SHARE)) {
            let mut stragglers = self.solve_unique(share, cancel)?.into_iter().peekable();
            for (i, puzzle) in share.iter().enumerate() {
                if self.listing.solutions.len() == ROWS {
                    self.hand_over(&mut take)?;
                }
                if stragglers.next_if_eq(&i).is_some() {
                    self.list_one(puzzle, start + i, cancel, &mut take)?;
                } else if let Some(solution) = self.batch.solution(i) {
                    let kind = if self.foresees_limit && self.limit == 1 { Listed::Limited } else { Listed::Solution };
                    self.listing.push(solution, start + i, kind);
                    self.listing.limited += usize::from(self.limit == 1);
                } else {
                    self.listing.push(&Board::EMPTY, start + i, Listed::Unsolvable);
                }
            }
        }
        if puzzles.is_empty() { Ok(()) } else { self.hand_over(&mut take) }
    }

    /// Leaves in `batch` what the lanes found. Returns, in order, the puzzles that they left undecided or ambiguous.
    fn solve_unique(&mut self, puzzles: &[Board], cancel: &Cancel) -> Result<Vec<usize>, Cancelled> {
        puzzles.clone_into(&mut self.batch.boards);
        self.driver.push(std::mem::take(&mut self.batch));
        let driven = self.driver.advance(false, cancel).inspect_err(|Cancelled| self.driver.clear())?;
        let Driven { batch, mut stragglers } = driven.expect("a batch was pushed");
        self.batch = batch;
        stragglers.sort_unstable();
        Ok(stragglers)
    }

    /// Adds the rows of one puzzle, to a listing that has room for the first.
    fn list_one<E: From<Cancelled>>(
        &mut self,
        puzzle: &Board,
        index: usize,
        cancel: &Cancel,
        take: &mut impl FnMut(&Listing) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut search = Solutions::new(self.backend, puzzle);
        let (mut found, mut kind) = (0, Listed::Solution);
        // Where its rows start, as long as they may yet have to be marked as limited.
        let mut unmarked = self.foresees_limit.then_some(self.listing.kinds.len());
        while found < self.limit
            && let Some(solution) = search.try_next(cancel)?
        {
            if self.listing.solutions.len() == ROWS {
                if let Some(first) = unmarked.take()
                    && count(self.backend, puzzle, self.limit, cancel)? == self.limit
                {
                    kind = Listed::Limited;
                    self.listing.kinds[first..].fill(kind);
                }
                self.hand_over(take)?;
            }
            self.listing.push(&solution, index, kind);
            found += 1;
        }
        if found == 0 {
            self.listing.push(&Board::EMPTY, index, Listed::Unsolvable);
        } else if found == self.limit {
            self.listing.limited += 1;
            if let Some(first) = unmarked {
                self.listing.kinds[first..].fill(Listed::Limited);
            }
        }
        Ok(())
    }

    fn hand_over<E>(&mut self, take: &mut impl FnMut(&Listing) -> Result<(), E>) -> Result<(), E> {
        take(&self.listing)?;
        self.listing.clear();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    /// Unique, ambiguous and unsolvable puzzles: more than a share of them, and one with endless solutions.
    fn puzzles() -> Vec<Board> {
        let (mut random, grid) = (Random::keyed(&[1]), Board::EMPTY.solve().unwrap());
        let thinned = |grid: Board| {
            let mut cells = grid.0.map(|digit| if random.below(100) < 52 { digit } else { 0 });
            cells[0] = if random.below(8) == 0 { 1 + random.below(9) as u8 } else { cells[0] };
            Board(cells)
        };
        let mut puzzles: Vec<Board> = grid.disguises(1).take(SHARE + 300).map(thinned).collect();
        (puzzles[7], puzzles[SHARE - 1]) = (Board([1; 81]), Board::EMPTY);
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
                let outcome = Lister::new(backend, limit as u64, foresees).list(&puzzles, &Cancel::new(), |listing| {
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
        assert_eq!(lister.list(&[Board::EMPTY], &cancel, |_| Err(Cancelled)), Err(Cancelled));
        let cancelling = |_: &Listing| {
            cancel.cancel();
            Ok(())
        };
        assert_eq!(lister.list(&[Board::EMPTY], &cancel, cancelling), Err(Cancelled));
        assert_eq!(lister.list(&[Board::EMPTY; 3], &cancel, cancelling), Err(Cancelled));

        let mut kinds = Vec::new();
        let outcome = lister.list(&[Board([1; 81])], &Cancel::new(), |listing| {
            kinds.extend_from_slice(&listing.kinds);
            Ok::<(), Cancelled>(())
        });
        assert_eq!((outcome, kinds), (Ok(()), vec![Listed::Unsolvable]));
    }
}
