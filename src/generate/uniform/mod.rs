//! The uniform family: a number for each of the 6,670,903,752,021,072,936,960 grids, and a shuffle of the numbers.
//!
//! Forget, for each cell, which row of its band it is in. What is left of a box is a *partition* of the digits into
//! three columns, and what is left of a band is a *shape*: three partitions. Two facts make the grids countable:
//!
//! - The ways to deal a shape's digits into rows, its *fillings*, don't depend on the other bands. Up to relabelling
//!   the digits and reordering the boxes, there are only 44 *classes* of shapes ([`classes`]).
//! - Below a box, the middle band has 56 *choices* of columns, and the bottom band takes what is left
//!   ([`partitions`]). So the lower bands of a top band can be listed, as its *completions* ([`completions`]).
//!
//! A grid is then made by these decisions, and every grid by exactly one set of them:
//!
//! ```text
//! first   the digit in the first cell                                        9
//! core    the class of the top band's shape                                  44, of unequal weight
//!           which member of the class that shape is                          by class
//!           which filling the top band has                                   16 to 288, by class
//!           the completion: a choice for each stack                          28 x 56 x 56, of unequal weight
//!             which fillings the middle and bottom bands have                16 to 288 each
//! frame   the first box's partition                                          280
//!         the order of the rows in each band, and of each stack's columns    (2 x 6 x 6)^2
//!         whether the lower bands trade places                               2
//! ```
//!
//! The first digit's row goes to the top and its column to the left, which leaves two orders for the first band
//! and the first stack. Where the options of a decision weigh the same, it is a digit of a mixed-radix number. Where
//! they don't, it is a search in running totals. [`numbering`] takes a number apart, and [`paint`] writes the grid.
//!
//! Seeds are a promise: the order of every list in this folder decides which grid a number means, and is final.

mod classes;
mod completions;
#[cfg(test)]
mod inverse;
mod numbering;
mod paint;
mod partitions;

use super::permutation::Permutation;
use crate::simd::{Nine, NineTask};
use crate::{Backend, Board};
use numbering::{CORES, FRAMES, Numbering};

/// Keeps this use of a seed apart from all others.
const PURPOSE: u64 = u64::from_le_bytes(*b"boards\0\0");

/// How many grids go through each step together. One grid is a chain of cache misses and divisions, but those of
/// different grids overlap. More would push their decisions out of the L1 cache.
const BATCH: usize = 64;

/// All grids, or all with one first digit, in the order that a seed gives them.
pub(super) struct Shuffled {
    /// Shuffles pairs of (first digit and core, frame).
    permutation: Permutation,
    /// Where the range of the first of those begins.
    offset: u64,
}

impl Shuffled {
    pub(super) fn new(seed: u64, first: Option<u8>) -> Self {
        let key = [PURPOSE, seed, first.unwrap_or(0).into()];
        Self {
            permutation: Permutation::new(Self::cores(first), FRAMES, &key),
            offset: first.map_or(0, |digit| u64::from(digit - 1) * CORES),
        }
    }

    pub(super) fn total(first: Option<u8>) -> u128 {
        u128::from(Self::cores(first)) * u128::from(FRAMES)
    }

    fn cores(first: Option<u8>) -> u64 {
        if first.is_some() { CORES } else { 9 * CORES }
    }

    /// Overwrites `boards` with those from index `start` on.
    pub(super) fn fill(&self, backend: Backend, start: u128, boards: &mut [Board]) {
        backend.run_on_nines(Fill { shuffled: self, start, boards });
    }
}

struct Fill<'a> {
    shuffled: &'a Shuffled,
    start: u128,
    boards: &'a mut [Board],
}

impl NineTask for Fill<'_> {
    #[inline(always)]
    fn run<N: Nine>(self) {
        let numbering = Numbering::get();
        let (mut high, mut low) = ((self.start / u128::from(FRAMES)) as u64, (self.start % u128::from(FRAMES)) as u64);
        let mut numbers = [(0, 0); BATCH];
        let mut cores = Vec::with_capacity(BATCH.min(self.boards.len()));
        for boards in self.boards.chunks_mut(BATCH) {
            let numbers = &mut numbers[..boards.len()];
            for number in &mut *numbers {
                *number = (high, low);
                (high, low) = if low + 1 == FRAMES { (high + 1, 0) } else { (high, low + 1) };
            }
            self.shuffled.permutation.apply(numbers);
            for (high, _) in &mut *numbers {
                *high += self.shuffled.offset;
            }
            numbering.grids::<N>(numbers, &mut cores, boards);
        }
    }
}
