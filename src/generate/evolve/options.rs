//! What can be asked of the breeder, and what it answers.

use crate::board::Board;
use crate::cancel::Cancelled;
use crate::generate::removal::FEWEST_CLUES;
use crate::generate::se_range::{HARDEST_KNOWN, tenths};
use crate::rate::{SeRating, Technique};
use std::fmt;
use std::ops::RangeInclusive;

/// The most clues of any known minimal puzzle.
const MOST_CLUES: u8 = 40;
/// The lowest rating of a minimal puzzle, in tenths. It has too many blanks to be solved by last cells alone.
const EASIEST: u8 = 12;
/// The most puzzles of one run. Past this, the memory of what has been written would fill up.
pub(super) const MOST_PUZZLES: u64 = 100_000_000;

/// What bred puzzles are measured by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    /// In tenths.
    Se,
    Clues,
}

/// The values that are wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Aim {
    pub(super) measure: Measure,
    pub(super) range: RangeInclusive<u8>,
}

impl Aim {
    fn check(&self) -> Result<(), EvolveError> {
        let mut values = self.range.clone();
        match self.measure {
            Measure::Se => {
                let is_set = |value| Technique::ALL.iter().any(|technique| technique.can_set(value));
                let is_possible = values.any(|value| (EASIEST..=HARDEST_KNOWN).contains(&value) && is_set(value));
                is_possible.then_some(()).ok_or(EvolveError::ImpossibleRating)
            }
            Measure::Clues => {
                let is_possible = values.any(|clues| (FEWEST_CLUES as u8..=MOST_CLUES).contains(&clues));
                is_possible.then_some(()).ok_or(EvolveError::ImpossibleClues)
            }
        }
    }

    /// How far `value` lies outside the range.
    pub(super) fn distance(&self, value: u8) -> u8 {
        self.range.start().saturating_sub(value).max(value.saturating_sub(*self.range.end()))
    }
}

/// What an [`Evolver`](crate::Evolver) breeds, and from what.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EvolveOptions {
    pub(super) aim: Aim,
    pub(super) starts: Option<Vec<Board>>,
    pub(super) per_family: Option<u64>,
}

impl EvolveOptions {
    /// Puzzles whose rating on the Sudoku Explainer scale is within `range`, such as `9.5..=f64::INFINITY`.
    pub fn se(range: RangeInclusive<f64>) -> Self {
        Self { aim: Aim { measure: Measure::Se, range: tenths(&range) }, starts: None, per_family: None }
    }

    /// Puzzles whose number of clues is within `range`.
    pub fn clues(range: RangeInclusive<usize>) -> Self {
        let [fewest, most] = [range.start(), range.end()].map(|&clues| u8::try_from(clues).unwrap_or(u8::MAX));
        Self { aim: Aim { measure: Measure::Clues, range: fewest..=most }, starts: None, per_family: None }
    }

    /// Climbs from these puzzles in turn, instead of from random ones. A family's number is then the index of its
    /// puzzle. Those without exactly one solution are passed over, and so are disguises of an earlier one.
    #[must_use]
    pub fn starting_from(self, puzzles: Vec<Board>) -> Self {
        Self { starts: Some(puzzles), ..self }
    }

    /// Takes at most so many puzzles from each family. Without it, a family from random puzzles has at most a tenth
    /// of the count, and at least one. With it, a smaller count gives the start of a larger run.
    #[must_use]
    pub fn per_family(self, puzzles: u64) -> Self {
        Self { per_family: Some(puzzles), ..self }
    }

    /// Refuses what is impossible from any starting puzzles.
    pub(crate) fn check(&self, count: u64) -> Result<(), EvolveError> {
        self.aim.check()?;
        if count > MOST_PUZZLES { Err(EvolveError::TooMany { most: MOST_PUZZLES }) } else { Ok(()) }
    }
}

/// A bred puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Evolved {
    /// It has exactly one solution, and no clue can be removed.
    pub puzzle: Board,
    /// Its rating on the Sudoku Explainer scale.
    pub se: SeRating,
    /// The puzzles of a family share an ancestor, and may be near copies of each other. Split a dataset by this.
    pub family: u64,
}

/// Why puzzles could not be bred.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EvolveError {
    /// The range holds no count from 17 to 40.
    ImpossibleClues,
    /// The range holds no rating that a minimal puzzle is known to have.
    ImpossibleRating,
    /// No starting puzzle has exactly one solution.
    NoStart,
    /// More puzzles were asked for than the families may give, or than 100 million.
    TooMany {
        /// The most that can be asked for.
        most: u64,
    },
    /// The work was stopped by its [`Cancel`](crate::Cancel).
    Cancelled,
}

impl fmt::Display for EvolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ImpossibleClues => {
                write!(
                    f,
                    "a minimal puzzle has at least {FEWEST_CLUES} clues, and none is known with over {MOST_CLUES}"
                )
            }
            Self::ImpossibleRating => write!(
                f,
                "no known minimal puzzle has such a rating: they run from 1.2 to 11.9, and skip some values below 6.5"
            ),
            Self::NoStart => write!(f, "there is no puzzle with exactly one solution to start from"),
            Self::TooMany { most: MOST_PUZZLES } => write!(f, "one run can breed at most 100 million puzzles"),
            Self::TooMany { most } => {
                write!(
                    f,
                    "the families may give only {most} puzzles in all; allow more for each, or start from more puzzles"
                )
            }
            Self::Cancelled => Cancelled.fmt(f),
        }
    }
}

impl std::error::Error for EvolveError {}
