//! An explanation as the library hands it out.

use crate::rate::se::rating::SeRating;
use crate::rate::se::technique::Technique;
use std::fmt;

/// A digit in a cell. All three numbers count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// From the top.
    pub row: u8,
    /// From the left.
    pub column: u8,
    /// 1 to 9.
    pub digit: u8,
}

/// The cells of a puzzle in the order of solving, the givens first: for each its row, its column and its digit, counted
/// from 1, and the [number](Technique::number) of the technique that placed it, which is 0 for a given. Should no
/// technique finish the puzzle, the rest is zeros.
pub type Trace = [[u8; 4]; 81];

/// One use of a technique, which places a digit or removes candidates. It displays as its [`text`](Self::text).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) technique: Technique,
    pub(super) tenths: u8,
    pub(super) round: usize,
    pub(super) place: Option<Candidate>,
    pub(super) remove: Vec<Candidate>,
    pub(super) text: String,
}

impl Step {
    /// The technique that it uses.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// Its value on the Sudoku Explainer scale, in tenths.
    pub fn tenths(&self) -> u8 {
        self.tenths
    }

    /// Its value on the Sudoku Explainer scale.
    pub fn value(&self) -> f64 {
        f64::from(self.tenths) / 10.0
    }

    /// Its round, counted from 1. The steps of a round are found together, so each holds on the board as it was before
    /// the first of them.
    pub fn round(&self) -> usize {
        self.round
    }

    /// The digits that it places: today one or none. A digit that is placed also leaves the cells that see it, which
    /// [`remove`](Self::remove) doesn't list.
    pub fn place(&self) -> &[Candidate] {
        self.place.as_slice()
    }

    /// The candidates that it removes, in reading order. No earlier step has removed them.
    pub fn remove(&self) -> &[Candidate] {
        &self.remove
    }

    /// The step in words, on one line. A later release may word it better.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// The steps that solve a puzzle, of which the hardest has the puzzle's rating. It displays as numbered lines.
///
/// ```
/// use sudoku_batch::{Board, Candidate};
///
/// let puzzle: Board = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
/// let explanation = puzzle.explain()?;
/// let first = &explanation.steps()[0];
/// assert_eq!(first.text(), "Hidden Single (1.2): box 2 has one place left for 1, so r1c6 is 1.");
/// assert_eq!(first.place(), [Candidate { row: 1, column: 6, digit: 1 }]);
/// assert_eq!(explanation.rating(), puzzle.rate_se()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub(super) rating: SeRating,
    pub(super) steps: Vec<Step>,
}

impl Explanation {
    /// The puzzle's rating.
    pub fn rating(&self) -> SeRating {
        self.rating
    }

    /// The steps, in order. They end in the solution, unless the rating is 20.0.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The steps up to the first that places a digit.
    pub fn hint(&self) -> &[Step] {
        self.steps.split_inclusive(|step| step.place.is_some()).next().unwrap_or_default()
    }
}

/// Where the steps have no hardest that sets the rating, at 0.0 and 20.0, the rating is the last line.
impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, step) in self.steps.iter().enumerate() {
            write!(f, "{}{}. {step}", if index == 0 { "" } else { "\n" }, index + 1)?;
        }
        if self.rating.technique().is_none() {
            write!(f, "{}{}", if self.steps.is_empty() { "" } else { "\n" }, self.rating)?;
        }
        Ok(())
    }
}
