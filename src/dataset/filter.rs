//! Choosing puzzles by their solutions, clues and rating, or by lot.

use super::seeded::lot_of;
use crate::board::{Board, Minlex};
use crate::cancel::{Cancel, Cancelled, to_the_end};
use crate::rate::{BatchRater, Level, RateError, Rating, UniqueSolver};
use crate::simd::Backend;
use crate::spread::spread;
use std::ops::RangeInclusive;

/// Puzzles that a thread judges at a time. The lanes run empty after each piece, but threads finish together with
/// smaller ones.
const PIECE: usize = 4096;

/// Conditions that a puzzle must all meet. Every disguise of a puzzle gets the same verdict.
///
/// ```
/// use sudoku_batch::{Board, Filter, Level};
///
/// let puzzle: Board = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
/// let gentle = Filter::new().clues(30..=40).levels([Level::Simple, Level::Easy]);
/// assert_eq!(gentle.accepts_each(&[puzzle, Board::EMPTY]), [true, false]);
///
/// // Two sets that share no puzzle in any disguise.
/// let test = Filter::new().sample(0.1, 7);
/// let train = test.clone().invert();
/// assert_ne!(test.accepts(&puzzle), train.accepts(&puzzle));
/// # Ok::<(), sudoku_batch::ParseBoardError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Filter {
    unique: bool,
    solvable: bool,
    clues: Option<RangeInclusive<usize>>,
    levels: Option<Vec<Level>>,
    score: Option<RangeInclusive<f64>>,
    sample: Option<Sample>,
    invert: bool,
}

#[derive(Clone, Copy, Debug)]
struct Sample {
    /// The share, out of 2^64.
    threshold: u128,
    seed: u64,
}

impl Filter {
    /// A filter that accepts every board.
    pub fn new() -> Self {
        Self::default()
    }

    /// Wants exactly one solution.
    pub fn unique(self) -> Self {
        Self { unique: true, ..self }
    }

    /// Wants at least one solution.
    pub fn solvable(self) -> Self {
        Self { solvable: true, ..self }
    }

    /// Wants this many givens.
    pub fn clues(self, clues: RangeInclusive<usize>) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// Wants one of these levels, and so exactly one solution.
    pub fn levels(self, levels: impl IntoIterator<Item = Level>) -> Self {
        Self { levels: Some(levels.into_iter().collect()), ..self.unique() }
    }

    /// Wants a [score](crate::Rating::score) in this range, and so exactly one solution.
    pub fn score(self, score: RangeInclusive<f64>) -> Self {
        Self { score: Some(score), ..self.unique() }
    }

    /// Accepts each puzzle with probability `share`, by a hash of `seed` and its minlex form that is the same in every
    /// release. With one seed, a larger sample holds every smaller one.
    ///
    /// # Panics
    /// If `share` is not between 0 and 1.
    pub fn sample(self, share: f64, seed: u64) -> Self {
        assert!((0.0..=1.0).contains(&share), "a share is between 0 and 1, not {share}");
        Self { sample: Some(Sample { threshold: (share * (1u128 << 64) as f64) as u128, seed }), ..self }
    }

    /// Accepts exactly the boards that the conditions together reject.
    pub fn invert(self) -> Self {
        Self { invert: !self.invert, ..self }
    }

    /// Whether the filter keeps `puzzle`. For many puzzles, [`accepts_each`](Self::accepts_each) is far faster.
    pub fn accepts(&self, puzzle: &Board) -> bool {
        let mut verdict = [false];
        to_the_end(|cancel| Judge::new(Backend::default()).verdicts(self, &[*puzzle], &mut verdict, cancel));
        verdict[0]
    }

    /// Whether the filter keeps each puzzle, in order, on all threads of the current rayon pool.
    pub fn accepts_each(&self, puzzles: &[Board]) -> Vec<bool> {
        let mut verdicts = vec![false; puzzles.len()];
        to_the_end(|cancel| self.accepts_into(puzzles, &mut verdicts, cancel));
        verdicts
    }

    /// [`accepts_each`](Self::accepts_each) into the caller's buffer.
    ///
    /// ```
    /// use sudoku_batch::{Board, Cancel, Filter};
    ///
    /// let mut verdicts = [false];
    /// Filter::new().solvable().accepts_into(&[Board::EMPTY], &mut verdicts, &Cancel::new())?;
    /// assert_eq!(verdicts, [true]);
    /// # Ok::<(), sudoku_batch::Cancelled>(())
    /// ```
    ///
    /// # Panics
    /// If the two slices differ in length.
    pub fn accepts_into(&self, puzzles: &[Board], verdicts: &mut [bool], cancel: &Cancel) -> Result<(), Cancelled> {
        let judge = || Judge::new(Backend::default());
        spread(puzzles, verdicts, PIECE, cancel, judge, |judge, puzzles, verdicts| {
            judge.verdicts(self, puzzles, verdicts, cancel)
        })
    }

    /// How far solutions have to be counted, unless a later test finds out anyway whether there is exactly one.
    fn count_limit(&self) -> Option<u64> {
        let is_tested_later = self.levels.is_some() || self.score.is_some();
        if self.unique { Some(2) } else { self.solvable.then_some(1) }.filter(|_| !is_tested_later)
    }

    fn wants_level(&self, level: Level) -> bool {
        self.levels.as_ref().is_none_or(|levels| levels.contains(&level))
    }
}

/// One thread's working memory for applying a [`Filter`] to batches.
pub(crate) struct Judge {
    minlex: Minlex,
    solver: UniqueSolver,
    rater: BatchRater,
    left: Survivors,
}

impl Judge {
    pub(crate) fn new(backend: Backend) -> Self {
        Self {
            minlex: Minlex::new(backend),
            solver: UniqueSolver::new(backend),
            rater: BatchRater::new(backend),
            left: Survivors::default(),
        }
    }

    /// Whether `filter` keeps each puzzle. The cheap conditions come first, and each sees only what has passed so far.
    pub(crate) fn verdicts(
        &mut self,
        filter: &Filter,
        puzzles: &[Board],
        verdicts: &mut [bool],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        assert_eq!(puzzles.len(), verdicts.len(), "there must be room for one result for each board");
        let Self { minlex, solver, rater, left } = self;
        left.start(puzzles, |puzzle| filter.clues.as_ref().is_none_or(|clues| clues.contains(&puzzle.clues())));
        if let Some(limit) = filter.count_limit() {
            // Under a limit of 1 this asks for a solution, and under a limit of 2 for exactly one.
            left.keep(solver.count(&left.puzzles, limit, cancel)?.iter().map(|&count| count == 1));
        }
        if let Some(Sample { threshold, seed }) = filter.sample {
            let lot = |puzzle| cancel.check().map(|()| lot_of(puzzle, seed, minlex));
            let lots: Vec<u64> = left.puzzles.iter().map(lot).collect::<Result<_, _>>()?;
            left.keep(lots.into_iter().map(|lot| u128::from(lot) < threshold));
        }
        if let Some(score) = &filter.score {
            let mut ratings = vec![Err(RateError::Unsolvable); left.puzzles.len()];
            rater.rate(&left.puzzles, &mut ratings, cancel)?;
            let is_wanted = |rating: Rating| filter.wants_level(rating.level()) && score.contains(&rating.score());
            left.keep(ratings.into_iter().map(|rating| rating.is_ok_and(is_wanted)));
        } else if filter.levels.is_some() {
            let mut levels = vec![Err(RateError::Unsolvable); left.puzzles.len()];
            rater.levels(&left.puzzles, &mut levels, cancel)?;
            left.keep(levels.into_iter().map(|level| level.is_ok_and(|level| filter.wants_level(level))));
        }
        verdicts.fill(filter.invert);
        left.indices.iter().for_each(|&index| verdicts[index] = !filter.invert);
        Ok(())
    }

    /// The lot of each puzzle that is `wanted`: the hash that [`Filter::sample`] goes by. The others' stay as they are.
    pub(crate) fn lots(
        &mut self,
        seed: u64,
        puzzles: &[Board],
        wanted: &[bool],
        lots: &mut [u64],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        assert_eq!([wanted.len(), lots.len()], [puzzles.len(); 2], "there must be room for one result for each board");
        for index in (0..puzzles.len()).filter(|&index| wanted[index]) {
            cancel.check()?;
            lots[index] = lot_of(&puzzles[index], seed, &mut self.minlex);
        }
        Ok(())
    }
}

/// The puzzles of a batch that have met every condition so far, each with its index in the batch.
#[derive(Default)]
struct Survivors {
    puzzles: Vec<Board>,
    indices: Vec<usize>,
}

impl Survivors {
    fn start(&mut self, puzzles: &[Board], passes: impl Fn(&Board) -> bool) {
        self.indices.clear();
        self.indices.extend((0..puzzles.len()).filter(|&index| passes(&puzzles[index])));
        self.puzzles.clear();
        self.puzzles.extend(self.indices.iter().map(|&index| puzzles[index]));
    }

    /// `passed` has a verdict for each survivor.
    fn keep(&mut self, passed: impl Iterator<Item = bool>) {
        let mut kept = 0;
        for (at, _) in passed.enumerate().filter(|&(_, passed)| passed) {
            (self.puzzles[kept], self.indices[kept]) = (self.puzzles[at], self.indices[at]);
            kept += 1;
        }
        self.puzzles.truncate(kept);
        self.indices.truncate(kept);
    }
}
