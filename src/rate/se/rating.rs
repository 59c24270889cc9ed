//! A rating on the scale: a value, and the technique that sets it.

use super::technique::Technique;
use std::fmt;

/// How hard a puzzle is on the scale of Sudoku Explainer 1.2.1: the value of the hardest step that it needs.
///
/// Every disguise of a puzzle has the same rating. A later release may move a rating toward Sudoku Explainer's own.
/// Ratings compare by value first, and display as `VALUE TECHNIQUE`.
///
/// ```
/// use sudoku_batch::{Board, Technique};
///
/// let puzzle: Board = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
/// let rating = puzzle.rate_se()?;
/// assert_eq!((rating.value(), rating.technique()), (1.2, Some(Technique::HiddenSingle)));
/// assert_eq!(rating.to_string(), "1.2 hidden-single");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SeRating {
    tenths: u8,
    technique: Option<Technique>,
}

impl SeRating {
    /// The rating of a full board: `0.0 none`.
    pub(crate) const FULL: Self = Self { tenths: 0, technique: None };

    pub(super) const fn new(tenths: u8, technique: Technique) -> Self {
        Self { tenths, technique: Some(technique) }
    }

    /// The value in tenths: 72 for 7.2.
    pub const fn tenths(self) -> u8 {
        self.tenths
    }

    /// The value, from 1.0 to about 12. It is 0.0 for a full board.
    pub fn value(self) -> f64 {
        f64::from(self.tenths) / 10.0
    }

    /// The first technique to be used at that value. There is none for a full board.
    pub const fn technique(self) -> Option<Technique> {
        self.technique
    }

    /// The name of that technique, or `none`.
    pub(crate) fn technique_name(self) -> &'static str {
        self.technique.map_or("none", Technique::name)
    }
}

impl fmt::Display for SeRating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{} {}", self.tenths / 10, self.tenths % 10, self.technique_name())
    }
}

/// The three values that Sudoku Explainer's program `serate` gives a puzzle. They display as `ER/EP/ED`, and
/// `ed <= ep <= er`.
///
/// ```
/// use sudoku_batch::Board;
///
/// let puzzle: Board = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
/// let serate = puzzle.rate_serate()?;
/// assert_eq!((serate.er, serate.to_string().as_str()), (puzzle.rate_se()?, "1.2/1.2/1.2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Serate {
    /// The hardest step, which is the puzzle's rating.
    pub er: SeRating,
    /// The hardest step up to the first that places a digit. A puzzle is a *pearl* if that is its rating.
    pub ep: SeRating,
    /// The first step. A puzzle is a *diamond* if that is its rating.
    pub ed: SeRating,
}

impl fmt::Display for Serate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}/{:.1}/{:.1}", self.er.value(), self.ep.value(), self.ed.value())
    }
}
