//! What can be asked of the generator, and what it answers.

use crate::board::Board;
use crate::cancel::Cancelled;
use crate::generate::removal::FEWEST_CLUES;
use crate::generate::se_range::tenths;
use crate::generate::symmetry::Symmetry;
use crate::random::Random;
use crate::rate::{Level, SeRating, Technique};
use std::fmt;
use std::ops::RangeInclusive;

/// How many puzzles a seed has. The grids from here on are the reserves.
pub(crate) const PUZZLES: u128 = 1 << 64;
/// Attempts at one puzzle before it counts as too rare to find: some seconds' worth.
pub(super) const MAX_ATTEMPTS: u32 = 1_000_000;
/// The same where every attempt must be rated to its end.
pub(super) const MAX_HARD_ATTEMPTS: u32 = 100_000;

/// What generated puzzles must be like. By default, any puzzle from which no clue can be removed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PuzzleOptions {
    pub(crate) clues: Option<RangeInclusive<usize>>,
    pub(crate) symmetry: Symmetry,
    pub(super) level: Option<Level>,
    /// In tenths.
    pub(super) se: Option<RangeInclusive<u8>>,
    pub(super) techniques: Option<Vec<Technique>>,
    pub(super) with_rating: bool,
    pub(crate) board_seed: Option<u64>,
}

impl PuzzleOptions {
    /// No conditions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops removing clues at a count within `clues`, so that the puzzle need not be minimal.
    #[must_use]
    pub fn clues(self, clues: RangeInclusive<usize>) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// Keeps the pattern of clues symmetric, by removing whole orbits.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Takes only puzzles of this level.
    #[must_use]
    pub fn level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }

    /// Takes only puzzles whose rating on the Sudoku Explainer scale is within `range`. Above about 9.2 they are too
    /// rare, and must be bred by an [`Evolver`](crate::Evolver).
    ///
    /// A later release may move a rating toward Sudoku Explainer's own, and so change what a seed gives here.
    ///
    /// ```
    /// use sudoku_batch::{PuzzleGenerator, PuzzleOptions};
    ///
    /// let made = PuzzleGenerator::new(1, &PuzzleOptions::new().se(2.5..=4.9))?.generate(0..1)?[0];
    /// assert!(made.se.is_some_and(|se| (2.5..=4.9).contains(&se.value())));
    /// # Ok::<(), sudoku_batch::PuzzleError>(())
    /// ```
    #[must_use]
    pub fn se(self, range: RangeInclusive<f64>) -> Self {
        Self { se: Some(tenths(&range)), ..self }
    }

    /// Takes only puzzles whose rating on that scale is set by one of these techniques.
    #[must_use]
    pub fn techniques(self, techniques: impl IntoIterator<Item = Technique>) -> Self {
        Self { techniques: Some(techniques.into_iter().collect()), ..self }
    }

    /// Fills in [`Generated::se`] even where no condition needs it. The puzzles stay the same.
    #[must_use]
    pub fn with_rating(self) -> Self {
        Self { with_rating: true, ..self }
    }

    /// Takes the solutions from [`BoardFamily::uniform`](crate::BoardFamily::uniform) with this seed, so that one grid
    /// can be had under several conditions. Without it, each set of conditions has its own shuffle of the grids.
    ///
    /// ```
    /// use sudoku_batch::{BoardFamily, Level, PuzzleGenerator, PuzzleOptions};
    ///
    /// let options = PuzzleOptions::new().level(Level::Easy).board_seed(5);
    /// let made = PuzzleGenerator::new(1, &options)?.generate(0..1)?[0];
    /// assert_eq!(Some(made.solution), BoardFamily::uniform(5).get(0));
    /// # Ok::<(), sudoku_batch::PuzzleError>(())
    /// ```
    #[must_use]
    pub fn board_seed(self, seed: u64) -> Self {
        Self { board_seed: Some(seed), ..self }
    }

    /// Whether they ask for a rating or a level, which only classic 9×9 puzzles have.
    pub(crate) fn need_rating(&self) -> bool {
        self.level.is_some() || self.se.is_some() || self.techniques.is_some() || self.with_rating
    }

    /// The seed of the boards that are the solutions of the puzzles of `seed`.
    pub(crate) fn seed_of_boards(&self, seed: u64) -> u64 {
        const PURPOSE: u64 = u64::from_le_bytes(*b"grids\0\0\0");
        self.board_seed.unwrap_or_else(|| match self.conditions().as_str() {
            "" => seed,
            conditions => Random::keyed_with_bytes(&[PURPOSE, seed], conditions.as_bytes()).next_u64(),
        })
    }

    /// The conditions in one spelling. It decides what a seed gives, so it must never change.
    fn conditions(&self) -> String {
        let mut words = Vec::new();
        words.extend(self.clues.as_ref().map(|clues| format!("clues={}-{}", clues.start(), clues.end())));
        words.extend((self.symmetry != Symmetry::None).then(|| format!("symmetry={}", self.symmetry.name())));
        words.extend(self.level.map(|level| format!("level={}", level.name())));
        words.extend(self.se.as_ref().map(|tenths| format!("se={}-{}", tenths.start(), tenths.end())));
        words.extend(self.techniques.iter().flatten().map(|technique| format!("technique={}", technique.name())));
        words.sort_unstable();
        words.dedup();
        words.join(" ")
    }
}

/// A generated puzzle and its only solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Generated {
    /// The clues.
    pub puzzle: Board,
    /// The finished grid.
    pub solution: Board,
    /// Its rating on the Sudoku Explainer scale, if the options have [`se`](PuzzleOptions::se),
    /// [`techniques`](PuzzleOptions::techniques) or [`with_rating`](PuzzleOptions::with_rating).
    pub se: Option<SeRating>,
}

/// Why puzzles could not be generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The range of clues holds no count from 17 to 81.
    ImpossibleClues,
    /// No pattern with that symmetry has such a count of clues.
    ImpossibleSymmetry,
    /// A million attempts at one puzzle all failed.
    TooRare {
        /// The puzzle's index.
        index: u128,
    },
    /// An index is 2^64 or more.
    OutOfRange,
    /// No known puzzle has such a rating on the Sudoku Explainer scale, or none that meets the other conditions.
    ImpossibleRating,
    /// Ratings above 7.5 were asked for, and 100,000 attempts at one puzzle all failed.
    TooHard {
        /// The puzzle's index.
        index: u128,
    },
    /// The work was stopped by its [`Cancel`](crate::Cancel).
    Cancelled,
    /// No finished board obeys the rules.
    NoBoard,
    /// The search for a finished board under the rules gave up.
    BoardNotFound {
        /// How many dead ends it met.
        dead_ends: u32,
    },
    /// A board was asked for that lies past the last.
    PastLastBoard {
        /// How many boards there are.
        total: u128,
    },
    /// A level, rating or technique was asked for under rules other than classic 9×9.
    OnlyClassic,
    /// Under other rules than classic 9×9, the range of clues holds no count that a puzzle can have.
    CluesOutOfReach {
        /// No puzzle with fewer has just one solution. Often it takes more.
        fewest: usize,
        /// The number of cells.
        most: usize,
        /// The symmetry allows only multiples of this, and one more if the board has a centre.
        step: usize,
    },
    /// Under other rules than classic 9×9, all attempts at one puzzle left too many clues.
    CluesNotReached {
        /// The puzzle's index.
        index: u128,
        /// How many attempts were made.
        attempts: u32,
    },
}

impl From<Cancelled> for PuzzleError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl fmt::Display for PuzzleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ImpossibleClues => write!(f, "a puzzle with one solution has {FEWEST_CLUES} to 81 clues"),
            Self::ImpossibleSymmetry => {
                write!(f, "under rotate90 the clues number a multiple of four, or one more, such as 24, 25, 28 or 29")
            }
            Self::TooRare { index } => write!(
                f,
                "puzzle {index} was not found in {MAX_ATTEMPTS} attempts: such puzzles are too rare; \
                 allow a wider range of clues, or drop the level or the symmetry, or widen the ratings; \
                 `sudoku evolve` breeds puzzles with very few clues"
            ),
            Self::TooHard { index } => write!(
                f,
                "puzzle {index} was not found in {MAX_HARD_ATTEMPTS} attempts: such puzzles are too rare; \
                 `sudoku evolve` breeds very hard ones"
            ),
            Self::ImpossibleRating => write!(
                f,
                "no known puzzle has such a rating with the technique, level and clues asked for: \
                 ratings run from 1.0 (with 54 clues or more) to 11.9, and each technique has its own"
            ),
            Self::OutOfRange => write!(f, "a seed has {PUZZLES} puzzles, and the index is past them"),
            Self::Cancelled => Cancelled.fmt(f),
            Self::NoBoard => write!(f, "no finished board of this size obeys these rules"),
            Self::BoardNotFound { dead_ends } => write!(
                f,
                "no finished board that obeys these rules was found in {dead_ends} dead ends: there may be none; \
                 drop a rule, or try other regions"
            ),
            Self::PastLastBoard { total } => write!(f, "there are {total} boards, and the index is past them"),
            Self::OnlyClassic => write!(f, "levels, ratings and techniques are only for classic 9x9 puzzles"),
            Self::CluesOutOfReach { fewest, most, step } => {
                write!(f, "such a puzzle with one solution has {fewest} to {most} clues")?;
                match (step, most % 2) {
                    (1, _) => Ok(()),
                    (_, 0) => write!(f, ", and under that symmetry a multiple of {step}"),
                    _ => write!(f, ", and under that symmetry a multiple of {step} or one more"),
                }
            }
            Self::CluesNotReached { index, attempts } => write!(
                f,
                "puzzle {index} was not found in {attempts} attempts: puzzles with so few clues are too rare; \
                 allow more clues, or drop the symmetry"
            ),
        }
    }
}

impl std::error::Error for PuzzleError {}
