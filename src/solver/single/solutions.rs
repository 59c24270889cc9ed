//! The three searches as one: the quick one cuts the puzzle into branches, the overlay lists those that it can take,
//! and the exact cover steps in where they are trapped.

use super::abreast::count_abreast;
use super::cover::Cover;
use super::overlay::Overlay;
use super::quick::{Quick, Stop};
use crate::board::{Board, Marks};
use crate::cancel::{Cancel, Cancelled, to_the_end};
use crate::simd::{Backend, enter_on};

/// Up to this limit, a count ends before the overlay could pay for itself.
const SMALL_LIMIT: u64 = 8;

/// A puzzle has more than one solution.
pub(crate) struct Several;

/// Every solution of a puzzle, each once, found as it is asked for. See [`Board::solutions`].
#[derive(Clone, Debug)]
pub struct Solutions {
    search: Search,
    overlay: Overlay,
    /// The latest solutions found, and how many of them have been handed out.
    found: Vec<Board>,
    taken: usize,
}

impl Solutions {
    pub(crate) fn new(backend: Backend, puzzle: &Board) -> Self {
        Self { search: Search::new(backend, puzzle), overlay: Overlay::default(), found: Vec::new(), taken: 0 }
    }

    /// Turns to another puzzle, and keeps its memory.
    pub(crate) fn restart(&mut self, puzzle: &Board) {
        self.search = Search::new(self.search.backend, puzzle);
        self.overlay.clear();
        self.taken = self.found.len();
    }

    /// Turns to pencil marks. It hands out their `few` solutions if those are known, and else the exact cover's.
    pub(crate) fn restart_with_marks(&mut self, marks: &Marks, few: Option<&[Board]>) {
        self.restart(&Board::EMPTY);
        self.search.quick.abandon();
        self.search.cover = few.is_none().then(|| Box::new(Cover::of_marks(marks)));
        self.found.extend_from_slice(few.unwrap_or_default());
    }

    /// The next few solutions, at most `limit`. They are none only after the last, or if that is 0.
    pub(crate) fn next_few(&mut self, limit: usize, cancel: &Cancel) -> Result<&[Board], Cancelled> {
        if self.taken == self.found.len() && limit > 0 {
            self.find_more(cancel)?;
        }
        let first = self.taken;
        self.taken += limit.min(self.found.len() - first);
        Ok(&self.found[first..self.taken])
    }

    fn find_more(&mut self, cancel: &Cancel) -> Result<(), Cancelled> {
        let Self { search, overlay, found, taken } = self;
        *taken = 0;
        found.clear();
        cancel.check()?;
        while !overlay.list_on(search.backend, found) {
            match search.seek(Some(overlay), cancel)? {
                Next::Branch => continue,
                Next::Solution => found.push(search.board()),
                Next::End => return Ok(()),
            }
            break;
        }
        search.note_solution();
        Ok(())
    }

    /// How many solutions a search that has just started would list, or `limit` if that is smaller. It must be
    /// restarted before it lists any.
    pub(crate) fn try_count(&mut self, limit: u64, cancel: &Cancel) -> Result<u64, Cancelled> {
        let mut count = (self.found.len() - self.taken) as u64;
        let Self { search, overlay, .. } = self;
        while count < limit {
            cancel.check()?;
            let more = match enter_on!(search.backend, overlay, count()) {
                Some(more) => more,
                None => match search.seek((limit > SMALL_LIMIT).then_some(overlay), cancel)? {
                    Next::Branch => continue,
                    Next::Solution => 1,
                    Next::End => break,
                },
            };
            search.note_solution();
            count = more.saturating_add(count);
        }
        Ok(count.min(limit))
    }
}

impl Iterator for Solutions {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        to_the_end(|cancel| Ok(self.next_few(1, cancel)?.first().copied()))
    }
}

impl std::iter::FusedIterator for Solutions {}

/// The solution, or that there is none, as long as there aren't several.
#[inline]
pub(crate) fn only_solution(
    backend: Backend,
    puzzle: &Board,
    cancel: &Cancel,
) -> Result<Result<Option<Board>, Several>, Cancelled> {
    cancel.check()?;
    let mut solution = Board::EMPTY;
    match count_abreast(backend, puzzle, &mut solution) {
        Some(0) => Ok(Ok(None)),
        Some(1) => Ok(Ok(Some(solution))),
        Some(_) => Ok(Err(Several)),
        None => only_solution_of_trap(backend, puzzle, cancel),
    }
}

#[cold]
fn only_solution_of_trap(
    backend: Backend,
    puzzle: &Board,
    cancel: &Cancel,
) -> Result<Result<Option<Board>, Several>, Cancelled> {
    let mut search = Search::new(backend, puzzle);
    if search.seek(None, cancel)? == Next::End {
        return Ok(Ok(None));
    }
    let first = search.board();
    search.note_solution();
    Ok(if search.seek(None, cancel)? == Next::End { Ok(Some(first)) } else { Err(Several) })
}

/// The solution to pick for a puzzle that the lanes gave up on. Of several, it is the exact cover's first.
pub(crate) fn straggler_solution(
    backend: Backend,
    puzzle: &Board,
    cancel: &Cancel,
) -> Result<Option<Board>, Cancelled> {
    let (mut quick, mut first) = (Quick::new(puzzle), None);
    loop {
        match quick.seek(backend, None) {
            Stop::Exhausted => return Ok(first),
            Stop::Solved if first.is_none() => first = Some(quick.board()),
            _ => break,
        }
        quick.renew_patience();
    }
    let mut cover = Cover::new(puzzle);
    Ok(cover.seek(cancel)?.then(|| cover.board()))
}

/// What a [`Search`] came to.
#[derive(PartialEq, Eq)]
enum Next {
    Solution,
    /// The overlay has taken over a branch, which may have no solution.
    Branch,
    End,
}

/// The quick search for as long as solutions keep coming, and the exact cover where it is trapped.
#[derive(Clone, Debug)]
struct Search {
    backend: Backend,
    quick: Quick,
    /// The puzzle, until a solution is found. Up to then, the exact cover can take over the whole search.
    puzzle: Option<Board>,
    /// At work on what the quick search gave up. Its branches come here until one of them has a solution.
    cover: Option<Box<Cover>>,
}

impl Search {
    #[inline]
    fn new(backend: Backend, puzzle: &Board) -> Self {
        Self { backend, quick: Quick::new(puzzle), puzzle: Some(*puzzle), cover: None }
    }

    /// The caller must [note](Self::note_solution) each solution before it seeks on, be it the overlay's.
    fn seek(&mut self, mut overlay: Option<&mut Overlay>, cancel: &Cancel) -> Result<Next, Cancelled> {
        loop {
            cancel.check()?;
            if let Some(cover) = &mut self.cover {
                if cover.seek(cancel)? {
                    return Ok(Next::Solution);
                }
                self.cover = None;
            }
            match self.quick.seek(self.backend, overlay.as_deref_mut()) {
                Stop::Solved => return Ok(Next::Solution),
                Stop::Overlaid => return Ok(Next::Branch),
                Stop::Exhausted => return Ok(Next::End),
                Stop::Impatient => self.call_on_cover(),
            }
        }
    }

    #[inline]
    fn note_solution(&mut self) {
        self.puzzle = None;
        self.quick.renew_patience();
    }

    /// The latest [`Next::Solution`].
    #[inline]
    fn board(&self) -> Board {
        self.cover.as_deref().map_or_else(|| self.quick.board(), Cover::board)
    }

    #[cold]
    fn call_on_cover(&mut self) {
        let whole = self.puzzle.take().inspect(|_| self.quick.abandon());
        self.cover = whole.or_else(|| self.quick.take_branch()).map(|board| Box::new(Cover::new(&board)));
    }
}
