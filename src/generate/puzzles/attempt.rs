//! The attempts at a puzzle: which grid each works on, in what order its clues leave, and whether the result counts.
//!
//! With [`Removal`], this file defines what a seed gives.

use super::options::{MAX_ATTEMPTS, MAX_HARD_ATTEMPTS, PUZZLES, PuzzleError, PuzzleOptions};
use super::wanted::WantedRatings;
use crate::board::Board;
use crate::generate::removal::{FEWEST_CLUES, Removal};
use crate::generate::symmetry::{Orbits, Symmetry};
use crate::random::Random;
use crate::rate::{Level, level_of};

/// Keeps this use of a seed apart from all others.
const PURPOSE: u64 = u64::from_le_bytes(*b"puzzles\0");

/// A quarter turn leaves so few patterns that many grids have no puzzle at all with 24 or 25 clues. So there, after
/// every so many attempts, puzzle `i` moves on to a reserve grid: `i + PUZZLES`, `i + 2 * PUZZLES`, and so on.
const ATTEMPTS_A_GRID: u32 = 4096;

/// Options that were found possible, in the form that attempts need.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    seed: u64,
    pub(super) orbits: Orbits,
    /// The clue counts to aim at, ascending. Empty: remove all that can go.
    targets: Vec<usize>,
    level: Option<Level>,
    pub(super) ratings: Option<WantedRatings>,
    has_reserves: bool,
}

impl Plan {
    pub(super) fn new(seed: u64, options: &PuzzleOptions) -> Result<Self, PuzzleError> {
        let mut targets = Vec::new();
        if let Some(clues) = &options.clues {
            targets.extend((FEWEST_CLUES..=81).filter(|count| clues.contains(count)));
            if targets.is_empty() {
                return Err(PuzzleError::ImpossibleClues);
            }
            targets.retain(|&count| options.symmetry.allows(count));
            if targets.is_empty() {
                return Err(PuzzleError::ImpossibleSymmetry);
            }
        }
        let has_reserves = options.symmetry == Symmetry::Rotate90;
        Ok(Self {
            seed,
            orbits: options.symmetry.orbits(),
            targets,
            level: options.level,
            ratings: WantedRatings::new(options)?,
            has_reserves,
        })
    }

    fn most_clues(&self) -> usize {
        self.targets.last().copied().unwrap_or(81)
    }

    /// Whether an attempt may well fail.
    pub(super) fn is_choosy(&self) -> bool {
        self.most_clues() < 32 || self.level.is_some() || self.ratings.is_some()
    }

    /// Roughly how many attempts a puzzle takes. It only decides how the work is shared out.
    pub(super) fn usual_attempts(&self) -> u64 {
        let is_symmetric = self.orbits.len() < 81;
        // Symmetric puzzles have about three clues more.
        let for_clues = match self.most_clues() - if is_symmetric { 3 } else { 0 } {
            ..=20 => 20_000,
            21 => 400,
            22 => 30,
            23 => 5,
            24 => 2,
            _ => 1,
        };
        for_clues * if self.level.is_some() { 4 } else { 1 } * self.ratings.as_ref().map_or(1, WantedRatings::rarity)
    }

    pub(super) fn max_attempts(&self) -> u32 {
        if self.is_very_hard() { MAX_HARD_ATTEMPTS } else { MAX_ATTEMPTS }
    }

    /// The error once all those attempts at puzzle `index` have failed.
    pub(super) fn not_found(&self, index: u128) -> PuzzleError {
        if self.is_very_hard() { PuzzleError::TooHard { index } } else { PuzzleError::TooRare { index } }
    }

    /// Where a range of clues is asked for too, most attempts may fail before they are rated, and cost little.
    fn is_very_hard(&self) -> bool {
        self.most_clues() >= 24 && self.ratings.as_ref().is_some_and(WantedRatings::are_very_hard)
    }

    /// The index of the grid that attempt `number` at puzzle `index` works on, if it is not `index` itself.
    pub(super) fn reserve_grid(&self, index: u128, number: u32) -> Option<u128> {
        (self.has_reserves && number >= ATTEMPTS_A_GRID).then(|| index + u128::from(number / ATTEMPTS_A_GRID) * PUZZLES)
    }

    /// Attempt `number` at puzzle `index`.
    pub(super) fn attempt(&self, index: u128, number: u32, solution: &Board) -> Removal {
        let mut random = Random::keyed(&[PURPOSE, self.seed, index as u64, number.into()]);
        let mut removal = Removal::new(solution, solution, &self.orbits);
        removal.shuffle(&mut random);
        removal.stop_at(self.targets.get(random.below(self.targets.len())).copied().unwrap_or(0));
        removal
    }

    /// Whether an attempt between two turns is already too hard. Removing more clues would only make it harder.
    pub(super) fn is_hopeless(&self, attempt: &Removal) -> bool {
        self.ratings.as_ref().is_some_and(WantedRatings::allow_only_box_singles) && !attempt.falls_to_box_singles()
    }

    /// Whether a finished attempt has the clues and the level asked for.
    pub(super) fn accepts(&self, attempt: &Removal) -> bool {
        attempt.clues() <= self.most_clues()
            && self.level.is_none_or(|level| level_of(attempt.puzzle(), attempt.solution()) == level)
    }
}
