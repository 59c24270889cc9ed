//! An explanation as the library hands it out, and as people read it.

use super::drawing::{Grid, LEGEND};
use super::step::Step;
use crate::rate::se::rating::SeRating;
use crate::rate::se::technique::Technique::{HiddenSingle, LastCell, NakedSingle};
use std::fmt;

/// The steps that solve a puzzle, of which the hardest has the puzzle's rating. It displays as numbered lines.
/// With `{:#}`, the grid of candidates is drawn before each step that is no single.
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
    /// The board before the first step.
    pub(super) start: Grid,
    pub(super) steps: Vec<Step>,
    pub(super) hint: Vec<Step>,
}

impl Explanation {
    /// The puzzle's rating.
    pub fn rating(&self) -> SeRating {
        self.rating
    }

    /// The steps, in order. They end in the solution.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// A digit that can be placed next, after only those steps that it rests on. They hold on the puzzle by themselves.
    pub fn hint(&self) -> &[Step] {
        &self.hint
    }
}

/// A full board has no steps, and displays as its rating.
impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The board before each step so far.
        let (mut grids, mut legend) = (vec![self.start.clone()], Some(LEGEND));
        for (index, step) in self.steps.iter().enumerate() {
            let line_break = if index == 0 { "" } else { "\n" };
            f.write_str(line_break)?;
            if f.alternate() {
                if !matches!(step.technique, LastCell | HiddenSingle | NakedSingle) {
                    f.write_str(line_break)?;
                    legend.take().map_or(Ok(()), |legend| writeln!(f, "{legend}"))?;
                    grids[step.looks_back_to.unwrap_or(index)].draw(step, f)?;
                }
                grids.push(grids[index].after(step));
            }
            write!(f, "{}. {step}", index + 1)?;
        }
        if self.steps.is_empty() { write!(f, "{}", self.rating) } else { Ok(()) }
    }
}
