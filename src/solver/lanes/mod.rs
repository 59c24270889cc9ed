//! Hundreds of depth-first searches at once: bit `l` of every word belongs to the puzzle in lane `l`.
//!
//! ```text
//!                      lane:  0 1 2 3 ... 255
//!   candidates[d][r][c]       1 0 1 1 ...  0     may digit d + 1 stand in row r, column c?
//!   settled[r][c]             0 1 0 0 ...  1     has that cell one digit left?
//! ```
//!
//! A round is two sweeps of inference, then one step that guesses or backtracks wherever a lane needs it.
//! Lanes never read each other, and puzzles enter only between rounds, so what happens to a puzzle depends on
//! that puzzle alone.
//!
//! All of this folder must inline into `Word::enter`; see [`Word`]. Ranges are half-open, since `0..=8` halves
//! the speed, and arrays are nested with fixed sizes, so that no bounds check remains.
#![allow(clippy::needless_range_loop)]

mod choose;
mod slots;
mod step;
mod sweep;

use crate::simd::Word;
use choose::Race;
pub(crate) use slots::Slots;
use step::Trail;

/// Two is the best trade between guessing late and paying for steps that few lanes need.
pub(crate) const SWEEPS_A_ROUND: usize = 2;

type Grid<T> = [[T; 9]; 9];

/// Calls a method in a function of its own with the word's CPU features, which keeps its registers to itself.
macro_rules! enter {
    ($state:expr, $method:ident($($argument:ident),*)) => {
        W::enter($state, #[inline(always)] move |state| state.$method($($argument),*))
    };
}
pub(crate) use enter;

/// The boards of all lanes, and the searches on them.
#[repr(C)]
pub(crate) struct Lanes<W> {
    /// By digit. A sweep never changes a settled cell, so that a step can undo a level by reopening its cells.
    candidates: [Grid<W>; 9],
    settled: Grid<W>,
    /// Not yet taken as a hidden single during this sweep.
    unclaimed: Grid<W>,
    /// Scratch for a sweep: in each band, the columns open to the digit in hand.
    triads: [[W; 9]; 3],
    race: Race<W>,
    trail: Trail<W>,
}

/// The lanes whose search has reached a leaf, or must leave. They keep their boards until the next step.
pub(crate) struct Leaves<W> {
    pub(crate) solved: W,
    /// Reached a contradiction.
    pub(crate) failed: W,
    /// Inference has stopped short of a solution.
    pub(crate) stuck: W,
}

impl<W: Word> Lanes<W> {
    pub(crate) fn new() -> Box<Self> {
        let grid = [[W::ZERO; 9]; 9];
        Box::new(Self {
            candidates: [grid; 9],
            settled: grid,
            unclaimed: [[!W::ZERO; 9]; 9],
            triads: [[W::ZERO; 9]; 3],
            race: Race::new(),
            trail: Trail::new(),
        })
    }

    /// Takes `digit` from the candidates of one lane's unsettled `cell`.
    #[inline(always)]
    pub(crate) fn strike_out(&mut self, lane: usize, cell: usize, digit: u8) {
        self.candidates[usize::from(digit - 1)].as_flattened_mut()[cell].clear(lane);
    }

    /// A round's inference, and where it leaves the lanes of `active`.
    #[inline(always)]
    pub(crate) fn infer(&mut self, active: W) -> Leaves<W> {
        let consistent = enter!(self, sweep_up());
        let mut outcome = enter!(self, sweep_down());
        outcome.consistent &= consistent;
        // A full board is a solution only once a whole sweep has found no fault in it.
        let still = active & outcome.consistent & !outcome.progress;
        Leaves { solved: still & !outcome.open, failed: active & !outcome.consistent, stuck: still & outcome.open }
    }
}

/// Sum and carry.
#[inline(always)]
fn add3<W: Word>(a: W, b: W, c: W) -> [W; 2] {
    [a ^ b ^ c, a & b | c & (a ^ b)]
}
