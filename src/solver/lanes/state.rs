//! The words that the kernel works on.

use super::bits::Grid;
use super::choose::Race;
use super::step::{Moves, Trail};
use crate::simd::Word;

/// The boards of all lanes. With 256 lanes, what a sweep touches just fits a 32 KiB L1 cache.
#[repr(C)]
pub(super) struct Lanes<W> {
    /// By digit. A sweep changes no cell settled at an earlier level, unless that level has no solution. So a step can
    /// undo the latest level by reopening its cells.
    pub(super) candidates: [Grid<W>; 9],
    pub(super) settled: Grid<W>,
    /// Not yet claimed by a digit during this sweep. All ones between sweeps.
    pub(super) unclaimed: Grid<W>,
    /// Scratch for a sweep: in each band, the triads open to the digit in hand.
    pub(super) triads: [[W; 9]; 3],
    pub(super) race: Race<W>,
    pub(super) trail: Trail<W>,
}

impl<W: Word> Lanes<W> {
    pub(super) fn new() -> Box<Self> {
        let grid = [[W::ZERO; 9]; 9];
        Box::new(Self {
            candidates: [grid; 9],
            settled: grid,
            unclaimed: [[W::ONES; 9]; 9],
            triads: [[W::ZERO; 9]; 3],
            race: Race::new(),
            trail: Trail::new(),
        })
    }

    #[inline(always)]
    pub(super) fn choose(&mut self, guess: W) {
        self.race.choose(&self.settled, guess);
    }

    #[inline(always)]
    pub(super) fn step(&mut self, moves: Moves<W>, allowed: impl Fn(usize, usize) -> W) {
        self.trail.step(&mut self.candidates, &mut self.settled, &self.race, moves, allowed);
    }
}
