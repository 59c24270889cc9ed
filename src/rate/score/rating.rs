//! The score: where trials by singles finish a puzzle, its definition is a promise for good.

use super::trials::{MAX_STEPS, Trials, Wave};
use crate::board::Board;
use crate::cancel::{Cancel, Cancelled};
use crate::rate::level::Level;
use crate::rate::progress::Progress;
use crate::rate::se::{Finisher, Stall};
use crate::rate::te::{depth_of, survivors};
use crate::simd::Backend;
use std::fmt;

/// What an expert puzzle's whole score exceeds its steps by. No trial fails in one step, so these scores start at 4.
const EXPERT_OFFSET: u32 = 2;
/// The lowest score of an expert puzzle, in hundredths.
const LOWEST_EXPERT: u32 = 400;
/// What each depth of trial and error beyond the first adds to a score, in hundredths.
const DEPTH_WORTH: u32 = 100 * (EXPERT_OFFSET + MAX_STEPS + 1);
/// The highest Sudoku Explainer rating, in tenths, that stands in for a score. Dynamic chains start above it.
const HIGHEST_STAND_IN: u8 = 84;

/// How hard a puzzle is. Every disguise of a puzzle has the same rating. The level is the same in every release, and so
/// is the score of a puzzle that trials by singles finish.
///
/// Ratings compare by score, and display as `LEVEL SCORE`.
///
/// ```
/// use sudoku_batch::{Board, Level};
///
/// let puzzle: Board = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
/// let rating = puzzle.rate()?;
/// assert_eq!((rating.level(), rating.score()), (Level::Simple, 1.6));
/// assert_eq!(rating.to_string(), "simple 1.60");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating {
    hundredths: u32,
}

impl Rating {
    /// The weakest set of techniques that finishes the puzzle.
    pub fn level(self) -> Level {
        Level::ALL[(self.hundredths as usize / 100).min(Level::ALL.len()) - 1]
    }

    /// A number with two decimals that grows with the difficulty.
    ///
    /// | score | puzzle | the rest of the number |
    /// |---|---|---|
    /// | 1, 2, 3 | simple, easy, intermediate | the share of the cells that the level below leaves blank |
    /// | 4 to 49 | needs trials, by singles, of 2 to 47 steps | the share of the trials that last longer |
    /// | 50 to 99 | needs trials within trials | a twentieth for each wrong candidate that trials by singles leave, and for each that stronger ones do |
    /// | 100 and up | needs a third depth of trials, or more | the same |
    ///
    /// A puzzle that defeats trials by singles, but rates below 8.5 on the Sudoku Explainer scale, has that rating as its
    /// score, and at least 4.
    pub fn score(self) -> f64 {
        f64::from(self.hundredths) / 100.0
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}.{:02}", self.level(), self.hundredths / 100, self.hundredths % 100)
    }
}

/// The level of a puzzle whose only solution is `solution`.
pub(crate) fn level_of(puzzle: &Board, solution: &Board) -> Level {
    Progress::new(puzzle, solution).work_through_levels().0
}

/// Rates one puzzle after another in the same working memory.
pub(super) struct Rater {
    backend: Backend,
    trials: Trials,
    /// Made when a puzzle first defeats the trials.
    finisher: Option<Box<Finisher>>,
}

impl Rater {
    pub(super) fn new(backend: Backend) -> Self {
        Self { backend, trials: Trials::default(), finisher: None }
    }

    /// The rating of a puzzle whose only solution is `solution`.
    pub(super) fn rate(&mut self, puzzle: &Board, solution: &Board, cancel: &Cancel) -> Result<Rating, Cancelled> {
        let mut progress = Progress::new(puzzle, solution);
        let hundredths = match progress.work_through_levels() {
            (Level::Expert, _) => match self.expert_score(progress) {
                Ok(score) => score,
                Err(left) => self.deep_score(puzzle, solution, left, cancel)?,
            },
            (level, blanks) => 100 * (level as u32 + 1) + 100 * blanks.count() / 81,
        };
        Ok(Rating { hundredths })
    }

    /// Alternates waves of trials with the techniques, and scores the hardest wave. If no trial of a wave
    /// fails, the error is how many wrong candidates are left.
    fn expert_score(&mut self, mut progress: Progress) -> Result<u32, u32> {
        let (mut score, mut min_steps) = (0, 2);
        loop {
            let Wave { steps, tried, failed } = self.trials.wave(&mut progress, min_steps);
            if failed == 0 {
                return Err(tried);
            }
            score = score.max(100 * (EXPERT_OFFSET + steps) + 100 * (tried - failed) / tried);
            if progress.finish_by_techniques() {
                return Ok(score);
            }
            min_steps = steps;
        }
    }

    /// The score of a puzzle that defeats the trials with so many wrong candidates `left`. Some such puzzles need no
    /// more than one pattern, such as a triple.
    fn deep_score(&mut self, puzzle: &Board, solution: &Board, left: u32, cancel: &Cancel) -> Result<u32, Cancelled> {
        let finisher = self.finisher.get_or_insert_with(|| Box::new(Finisher::new(self.backend)));
        Ok(match finisher.rate_or_stall(puzzle, solution, HIGHEST_STAND_IN, cancel)? {
            Ok(rating) => LOWEST_EXPERT.max(10 * u32::from(rating.tenths())),
            Err(Stall { wrong, right }) => {
                // Trials that need more than the most steps count as depth 2.
                let depth = depth_of(self.backend, puzzle, solution, cancel)?.max(2);
                let both = left + survivors(self.backend, &wrong, &right);
                DEPTH_WORTH * u32::from(depth - 1) + (5 * both).min(DEPTH_WORTH - 1)
            }
        })
    }
}
