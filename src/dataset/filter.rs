//! The conditions by which puzzles are chosen: their solutions, clues and rating, or their lot.

use crate::rate::{Level, SeRating, Technique};
use std::ops::RangeInclusive;

/// Conditions that a puzzle must all meet. Every disguise of a puzzle gets the same verdict.
///
/// ```
/// use sudoku_batch::{Board, Filter, Level};
///
/// let puzzle: Board = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
/// let gentle = Filter::new().clues(30..=40).levels([Level::Simple, Level::Easy]);
/// assert_eq!(gentle.accepts_each(&[puzzle, Board::EMPTY]), [true, false]);
/// # Ok::<(), sudoku_batch::ParseBoardError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Filter {
    unique: bool,
    solvable: bool,
    pub(super) minimal: bool,
    pub(super) clues: Option<RangeInclusive<usize>>,
    pub(super) levels: Option<Vec<Level>>,
    pub(super) score: Option<RangeInclusive<f64>>,
    se: Option<RangeInclusive<f64>>,
    techniques: Option<Vec<Technique>>,
    pub(super) te: Option<RangeInclusive<u8>>,
    pub(super) sample: Option<Sample>,
    pub(super) invert: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    /// The share, out of 2^64.
    pub(super) threshold: u128,
    pub(super) seed: u64,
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

    /// Wants exactly one solution, and several without any one of the clues.
    ///
    /// ```
    /// # use sudoku_batch::{Board, Filter};
    /// let spare: Board = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
    /// let minimal: Board = ".......1.4.........2...........5.4.7..8...3....1.9....3..4..2...5.1........8.6...".parse()?;
    /// assert_eq!(Filter::new().minimal().accepts_each(&[spare, minimal]), [false, true]);
    /// # Ok::<(), sudoku_batch::ParseBoardError>(())
    /// ```
    pub fn minimal(self) -> Self {
        Self { minimal: true, ..self.unique() }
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

    /// Wants a [Sudoku Explainer rating](SeRating::value) in this range, and so exactly one solution. Rating stops once
    /// a puzzle has passed the top of the range, so a low top saves time. A puzzle that proves
    /// [unrated](crate::RateError::Unrated) is not accepted, even by the [inverse](Self::invert).
    ///
    /// ```
    /// # use sudoku_batch::{Board, Filter, Technique};
    /// let puzzle: Board = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
    /// assert!(Filter::new().se(1.0..=1.5).accepts(&puzzle));
    /// assert!(!Filter::new().techniques([Technique::XWing, Technique::Swordfish]).accepts(&puzzle));
    /// # Ok::<(), sudoku_batch::ParseBoardError>(())
    /// ```
    pub fn se(self, se: RangeInclusive<f64>) -> Self {
        Self { se: Some(se), ..self.unique() }
    }

    /// Wants one of these to be [the technique that sets the rating](SeRating::technique), and so exactly one solution.
    pub fn techniques(self, techniques: impl IntoIterator<Item = Technique>) -> Self {
        Self { techniques: Some(techniques.into_iter().collect()), ..self.unique() }
    }

    /// Wants a [depth of trial and error](crate::Board::rate_te) in this range, and so exactly one solution.
    pub fn te(self, depths: RangeInclusive<u8>) -> Self {
        Self { te: Some(depths), ..self.unique() }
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

    /// Accepts exactly the boards that the conditions together reject. A sample and its inverse share solutions and
    /// near copies: for a training set and a test set, use [`Split`](crate::Split).
    pub fn invert(self) -> Self {
        Self { invert: !self.invert, ..self }
    }

    /// Also turns away, before anything is rated, every puzzle whose lot under `seed` is above `highest`. A sample must
    /// have the same seed, and the filter must not be inverted.
    pub(crate) fn with_lots_up_to(&self, highest: u64, seed: u64) -> Self {
        let threshold = self.sample.map_or(u128::MAX, |sample| sample.threshold).min(u128::from(highest) + 1);
        Self { sample: Some(Sample { threshold, seed }), ..self.clone() }
    }

    /// Whether it asks for a rating or a lot, which only classic 9×9 puzzles have.
    pub(crate) fn is_only_classic(&self) -> bool {
        self.levels.is_some() || self.score.is_some() || self.te.is_some() || self.needs_se() || self.sample.is_some()
    }

    /// The highest SE rating, in tenths, that a wanted puzzle can have. `None` if no rating will do.
    pub(crate) fn highest_se(&self) -> Option<u8> {
        let may_be_set = |tenths| self.techniques.as_ref().is_none_or(|all| all.iter().any(|it| it.can_set(tenths)));
        (0..=u8::MAX).rfind(|&tenths| self.wants_se(f64::from(tenths) / 10.0) && may_be_set(tenths))
    }

    /// How far solutions have to be counted, unless a later test finds out anyway whether there is exactly one.
    pub(super) fn count_limit(&self) -> Option<u64> {
        let is_tested_later = self.minimal || self.levels.is_some() || self.score.is_some() || self.te.is_some();
        if self.unique { Some(2) } else { self.solvable.then_some(1) }.filter(|_| !is_tested_later)
    }

    pub(super) fn wants_level(&self, level: Level) -> bool {
        self.levels.as_ref().is_none_or(|levels| levels.contains(&level))
    }

    pub(super) fn needs_se(&self) -> bool {
        self.se.is_some() || self.techniques.is_some()
    }

    fn wants_se(&self, value: f64) -> bool {
        self.se.as_ref().is_none_or(|se| se.contains(&value))
    }

    pub(super) fn wants_se_rating(&self, rating: SeRating) -> bool {
        let is_listed = |techniques: &Vec<Technique>| rating.technique().is_some_and(|it| techniques.contains(&it));
        self.wants_se(rating.value()) && self.techniques.as_ref().is_none_or(is_listed)
    }
}
