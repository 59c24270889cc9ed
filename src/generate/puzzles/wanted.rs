//! The ratings on the Sudoku Explainer scale that a generator is to keep.

use super::options::{PuzzleError, PuzzleOptions};
use crate::generate::se_range::HARDEST_KNOWN;
use crate::rate::{Level, SeRating, Technique};
use std::ops::RangeInclusive;

/// Each last cell completes a house, so a puzzle that needs nothing else has at most 27 blanks.
const CLUES_FOR_LAST_CELLS: usize = 81 - 27;

#[derive(Clone, Debug)]
pub(super) struct WantedRatings {
    /// In tenths, narrowed to what the other options leave possible.
    range: RangeInclusive<u8>,
    techniques: Option<Vec<Technique>>,
}

impl WantedRatings {
    /// `None` if the options need no rating.
    pub(super) fn new(options: &PuzzleOptions) -> Result<Option<Self>, PuzzleError> {
        let techniques = options.techniques.clone();
        if options.se.is_none() && techniques.is_none() {
            return Ok(options.with_rating.then_some(Self { range: 0..=u8::MAX, techniques }));
        }
        let most_clues = options.clues.as_ref().map_or(0, |clues| *clues.end());
        let is_possible = |&tenths: &u8| {
            let mut setters = techniques.as_deref().unwrap_or(Technique::ALL).iter();
            let occurs = match tenths {
                0 => most_clues >= 81 && techniques.is_none(),
                10 if most_clues < CLUES_FOR_LAST_CELLS => false,
                _ => setters.any(|technique| technique.can_set(tenths)),
            };
            occurs && options.level.is_none_or(|level| ratings_of(level).contains(&tenths))
        };
        let mut possible = options.se.clone().unwrap_or(0..=u8::MAX).filter(is_possible);
        let lowest = possible.next().filter(|&lowest| lowest <= HARDEST_KNOWN).ok_or(PuzzleError::ImpossibleRating)?;
        Ok(Some(Self { range: lowest..=possible.next_back().unwrap_or(lowest), techniques }))
    }

    /// Rating may stop above this.
    pub(super) fn highest(&self) -> u8 {
        *self.range.end()
    }

    pub(super) fn contains(&self, rating: SeRating) -> bool {
        let is_listed = |techniques: &Vec<Technique>| rating.technique().is_some_and(|it| techniques.contains(&it));
        self.range.contains(&rating.tenths()) && self.techniques.as_ref().is_none_or(is_listed)
    }

    /// Whether a hidden single in a line is already too hard. Not one minimal puzzle in a hundred is so easy.
    pub(super) fn allow_only_box_singles(&self) -> bool {
        self.highest() < 15
    }

    /// Whether only puzzles that need the long chains will do. Each attempt is then rated to its end, at many times
    /// the cost of making it.
    pub(super) fn are_very_hard(&self) -> bool {
        *self.range.start() > 75
    }

    /// Roughly, one minimal puzzle in how many has such a rating.
    pub(super) fn rarity(&self) -> u64 {
        match (*self.range.start(), self.range.len()) {
            (91.., _) => 8000,
            (86.., _) => 300,
            (76.., _) | (_, ..5) => 50,
            (_, ..100) => 8,
            _ => 2,
        }
    }
}

/// The ratings that the techniques of a level, and the failure of those below it, allow.
fn ratings_of(level: Level) -> RangeInclusive<u8> {
    match level {
        Level::Simple | Level::Easy => 0..=23,
        Level::Intermediate => 17..=34,
        Level::Expert => 25..=u8::MAX,
    }
}
