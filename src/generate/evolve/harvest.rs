//! The one step of breeding that needs order: dropping repeats, capping the families, and counting.

use super::options::Evolved;
use super::pool::hash;
use crate::board::{Board, Minlex};
use crate::random::mix;

/// 64 MiB. With 100 million puzzles in them, they take one new puzzle in twelve for a repeat.
const WORDS: usize = 1 << 23;

/// What all disguises of a puzzle have in common.
pub(super) fn class_of(puzzle: &Board, minlex: &mut Minlex) -> u64 {
    hash(&minlex.of(puzzle).expect("the givens of a solvable puzzle don't clash"))
}

/// A puzzle that a climb has found, and that may yet prove a repeat.
#[derive(Clone, Copy, Debug)]
pub(super) struct Find {
    pub(super) evolved: Evolved,
    pub(super) class: u64,
}

/// Takes the finds of climb 0 in their order, then those of climb 1, and so on.
pub(super) struct Harvest {
    missing: u64,
    /// A Bloom filter of the classes seen, with four bits of one word for each. It never lets a repeat through, and it
    /// doesn't grow. To drop a new puzzle now and then is harmless.
    seen: Vec<u64>,
    /// How many more each starting puzzle may give; the climbs take these in turn. Empty where a family is one
    /// climb, which keeps to the cap itself.
    room: Vec<u64>,
}

impl Harvest {
    /// No puzzle of the classes `excluded` is taken.
    pub(super) fn new(count: u64, excluded: impl Iterator<Item = u64>, room: Vec<u64>) -> Self {
        let mut harvest = Self { missing: count, seen: vec![0; WORDS], room };
        for class in excluded {
            harvest.note(class);
        }
        harvest
    }

    /// Whether a find of this climb is one of the results.
    pub(super) fn admit(&mut self, climb: u64, find: &Find) -> bool {
        let is_admitted = !self.is_in() && self.has_room_for(climb) && self.note(find.class);
        if is_admitted {
            self.missing -= 1;
            self.start_of(climb).into_iter().for_each(|start| self.room[start] -= 1);
        }
        is_admitted
    }

    /// Whether the family of this climb may still give more.
    pub(super) fn has_room_for(&self, climb: u64) -> bool {
        self.start_of(climb).is_none_or(|start| self.room[start] > 0)
    }

    /// Whether all the results have been admitted.
    pub(super) fn is_in(&self) -> bool {
        self.missing == 0
    }

    fn start_of(&self, climb: u64) -> Option<usize> {
        climb.checked_rem(self.room.len() as u64).map(|start| start as usize)
    }

    /// Returns whether the class is new.
    fn note(&mut self, class: u64) -> bool {
        let bits = mix(class).to_le_bytes()[..4].iter().fold(0, |bits, byte| bits | (1 << (byte % 64)));
        let word = &mut self.seen[class as usize % WORDS];
        std::mem::replace(word, *word | bits) & bits != bits
    }
}
