//! Choosing puzzles by their solutions, clues and rating, or by lot.

use super::seeded::{Purpose, random_for};
use crate::board::{Board, Minlex};
use crate::rate::{BatchRater, Level};
use crate::simd::Backend;
use crate::solver::Solver;
use rayon::prelude::*;
use std::ops::RangeInclusive;

/// Puzzles that a thread judges at a time: enough to keep the rater's lanes full.
const SHARE: usize = 2048;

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
        let count = self.count_limit().map(|limit| puzzle.count_solutions(limit));
        let rated = || puzzle.rate().is_ok_and(|rating| self.wants(rating.level(), Some(rating.score())));
        (self.passes_unrated(puzzle, count, &mut Minlex::default()) && (!self.needs_rating() || rated())) != self.invert
    }

    /// Whether the filter keeps each puzzle, in order, on all threads of the current rayon pool.
    pub fn accepts_each(&self, puzzles: &[Board]) -> Vec<bool> {
        let counts = self.count_limit().map_or_else(Vec::new, |limit| Solver::new().count(puzzles, limit));
        let shares = puzzles.par_chunks(SHARE).enumerate().map_init(Judge::default, |judge, (share, puzzles)| {
            let counts = counts.get(share * SHARE..).unwrap_or_default();
            judge.verdicts(self, Backend::default(), puzzles, counts, |_| true).to_vec()
        });
        shares.flatten_iter().collect()
    }

    /// How far solutions have to be counted, if at all.
    pub(crate) fn count_limit(&self) -> Option<u64> {
        if self.unique { Some(2) } else { self.solvable.then_some(1) }
    }

    /// `count` runs up to [`Self::count_limit`], so both conditions on solutions want it to be 1.
    fn passes_unrated(&self, puzzle: &Board, count: Option<u64>, minlex: &mut Minlex) -> bool {
        count.is_none_or(|count| count == 1)
            && self.clues.as_ref().is_none_or(|clues| clues.contains(&puzzle.clues()))
            && self.sample.is_none_or(|Sample { threshold, seed }| {
                u128::from(random_for(Purpose::Sample, seed, &minlex.of_any(puzzle)).next_u64()) < threshold
            })
    }

    fn needs_rating(&self) -> bool {
        self.levels.is_some() || self.score.is_some()
    }

    fn wants(&self, level: Level, score: Option<f64>) -> bool {
        self.levels.as_ref().is_none_or(|levels| levels.contains(&level))
            && self.score.as_ref().zip(score).is_none_or(|(range, score)| range.contains(&score))
    }
}

/// One thread's working memory for applying a [`Filter`] to batches.
#[derive(Default)]
pub(crate) struct Judge {
    minlex: Minlex,
    rater: Option<BatchRater>,
    /// The puzzles that have passed everything but their rating.
    to_rate: Vec<usize>,
    verdicts: Vec<bool>,
}

impl Judge {
    /// Whether `filter` keeps each puzzle. `counts` are their solutions up to [`Filter::count_limit`], if it has one.
    /// No time is spent on an index for which `matters` is false, and its verdict means nothing.
    pub(crate) fn verdicts(
        &mut self,
        filter: &Filter,
        backend: Backend,
        puzzles: &[Board],
        counts: &[u64],
        matters: impl Fn(usize) -> bool,
    ) -> &[bool] {
        let Self { minlex, rater, to_rate, verdicts } = self;
        verdicts.clear();
        verdicts.extend(puzzles.iter().enumerate().map(|(index, puzzle)| {
            matters(index) && filter.passes_unrated(puzzle, filter.count_limit().map(|_| counts[index]), minlex)
        }));
        if filter.needs_rating() {
            to_rate.clear();
            to_rate.extend((0..puzzles.len()).filter(|&index| verdicts[index]));
            let rater = rater.get_or_insert_with(|| BatchRater::new(backend));
            let unrated = to_rate.iter().map(|&index| puzzles[index]);
            if filter.score.is_some() {
                for (&index, rating) in to_rate.iter().zip(rater.ratings(unrated)) {
                    verdicts[index] = filter.wants(rating.level(), Some(rating.score()));
                }
            } else {
                for (&index, level) in to_rate.iter().zip(rater.levels(unrated)) {
                    verdicts[index] = filter.wants(level, None);
                }
            }
        }
        verdicts.iter_mut().for_each(|verdict| *verdict ^= filter.invert);
        verdicts
    }
}
