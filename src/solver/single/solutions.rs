//! The two searches as one: the quick one for as long as it keeps finding solutions, and the exact cover where it is
//! trapped.

use super::cover::Cover;
use super::quick::{Quick, Stop};
use crate::board::Board;
use crate::cancel::{Cancel, Cancelled, to_the_end};
use crate::simd::Backend;

/// Dead ends in a row before the exact cover takes over. Fewer waste less time on a trap, but send more merely hard
/// puzzles to a search that is many times slower on them.
const PATIENCE: u32 = 1024;

/// A puzzle has more than one solution.
pub(crate) struct Several;

/// Every solution of a puzzle, each once, found as it is asked for. See [`Board::solutions`].
#[derive(Clone, Debug)]
pub struct Solutions {
    quick: Quick,
    /// The puzzle, until something is found. Up to then, the exact cover can take over the whole search.
    puzzle: Option<Board>,
    /// At work on what the quick search gave up.
    cover: Option<Box<Cover>>,
    /// The quick search is trapped, so its branches go to the exact cover until one of them has a solution.
    is_trapped: bool,
}

impl Solutions {
    #[inline]
    pub(crate) fn new(backend: Backend, puzzle: &Board) -> Self {
        Self { quick: Quick::new(backend, puzzle), puzzle: Some(*puzzle), cover: None, is_trapped: false }
    }

    /// [`Iterator::next`], unless it is cancelled.
    #[inline]
    pub(crate) fn try_next(&mut self, cancel: &Cancel) -> Result<Option<Board>, Cancelled> {
        self.next_piece(0, cancel)
    }

    /// The next board with at most `blanks` blanks. Each solution that is left completes exactly one such piece.
    #[inline]
    pub(crate) fn next_piece(&mut self, blanks: usize, cancel: &Cancel) -> Result<Option<Board>, Cancelled> {
        Ok(self.seek(blanks, cancel)?.then(|| self.cover.as_deref().map_or_else(|| self.quick.board(), Cover::board)))
    }

    /// The solution, or that there is none, as long as there aren't several.
    #[inline]
    pub(crate) fn only(&mut self, cancel: &Cancel) -> Result<Result<Option<Board>, Several>, Cancelled> {
        let first = self.try_next(cancel)?;
        Ok(if self.seek(0, cancel)? { Err(Several) } else { Ok(first) })
    }

    /// How many solutions are left, up to `limit`.
    pub(crate) fn try_count(&mut self, limit: u64, cancel: &Cancel) -> Result<u64, Cancelled> {
        let mut count = 0;
        while count < limit && self.seek(0, cancel)? {
            count += 1;
        }
        Ok(count)
    }

    /// [`try_count`](Self::try_count) where nothing can cancel it.
    pub(crate) fn count_up_to(&mut self, limit: u64) -> u64 {
        to_the_end(|cancel| self.try_count(limit, cancel))
    }

    /// Moves on to the next board with at most `blanks` blanks, if there is one. It is the cover's if there is a cover.
    fn seek(&mut self, blanks: usize, cancel: &Cancel) -> Result<bool, Cancelled> {
        loop {
            cancel.check()?;
            if let Some(cover) = &mut self.cover {
                if cover.seek(blanks, cancel)? {
                    self.is_trapped = false;
                    return Ok(true);
                }
                self.cover = None;
            }
            match self.quick.seek(blanks, if self.is_trapped { 0 } else { PATIENCE }) {
                Stop::Found => {
                    self.puzzle = None;
                    return Ok(true);
                }
                Stop::Exhausted => return Ok(false),
                Stop::Impatient => self.call_on_cover(),
            }
        }
    }

    #[cold]
    fn call_on_cover(&mut self) {
        let whole = self.puzzle.take().inspect(|_| self.quick.abandon());
        self.cover = whole.or_else(|| self.quick.take_branch()).map(|board| Box::new(Cover::new(&board)));
        self.is_trapped = true;
    }
}

impl Iterator for Solutions {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        to_the_end(|cancel| self.try_next(cancel))
    }
}

impl std::iter::FusedIterator for Solutions {}

/// The solution to pick for a puzzle that the lanes gave up on. Of several, it is the exact cover's first.
pub(crate) fn straggler_solution(
    backend: Backend,
    puzzle: &Board,
    cancel: &Cancel,
) -> Result<Option<Board>, Cancelled> {
    let (mut quick, mut first) = (Quick::new(backend, puzzle), None);
    loop {
        match quick.seek(0, PATIENCE) {
            Stop::Exhausted => return Ok(first),
            Stop::Found if first.is_none() => first = Some(quick.board()),
            Stop::Found | Stop::Impatient => break,
        }
    }
    let mut cover = Cover::new(puzzle);
    Ok(cover.seek(0, cancel)?.then(|| cover.board()))
}
