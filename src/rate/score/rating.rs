//! The score: its definition is a promise for good, so it depends on nothing in the solver.

use super::level::Level;
use super::marks::Marks;
use super::trials::{MAX_STEPS, Trials, Wave};
use crate::board::Board;
use std::fmt;

/// What an expert puzzle's whole score exceeds its steps by. No trial fails in one step, so these scores start at 4.
const EXPERT_OFFSET: u32 = 2;

/// How hard a puzzle is. Every disguise of a puzzle has the same rating, in every release.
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
    /// | 50 and up | such trials don't finish it | a tenth for each wrong candidate that they leave |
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
    Marks::new(puzzle, solution).work_through_levels().0
}

/// Rates one puzzle after another in the same working memory.
#[derive(Default)]
pub(super) struct Rater {
    trials: Trials,
}

impl Rater {
    /// The rating of a puzzle whose only solution is `solution`.
    pub(super) fn rate(&mut self, puzzle: &Board, solution: &Board) -> Rating {
        let mut marks = Marks::new(puzzle, solution);
        let hundredths = match marks.work_through_levels() {
            (Level::Expert, _) => self.expert_score(marks),
            (level, blanks) => 100 * (level as u32 + 1) + 100 * blanks.count() / 81,
        };
        Rating { hundredths }
    }

    /// Alternates waves of trials with the techniques, and scores the hardest wave.
    fn expert_score(&mut self, mut marks: Marks) -> u32 {
        let (mut score, mut min_steps) = (0, 2);
        loop {
            let Wave { steps, tried, failed } = self.trials.wave(&mut marks, min_steps);
            if failed == 0 {
                return 100 * (EXPERT_OFFSET + MAX_STEPS + 1) + 10 * tried;
            }
            score = score.max(100 * (EXPERT_OFFSET + steps) + 100 * (tried - failed) / tried);
            if marks.finish_by_techniques() {
                return score;
            }
            min_steps = steps;
        }
    }
}
