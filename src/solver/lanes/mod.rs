//! Hundreds of depth-first searches at once: bit `l` of every word belongs to the puzzle in lane `l`.
//!
//! ```text
//!                      lane:  0 1 2 3 ... 255
//!   candidates[d][r][c]       1 0 1 1 ...  0     may digit d + 1 stand in row r, column c?
//!   settled[r][c]             0 1 0 0 ...  1     has that cell's digit been decided?
//! ```
//!
//! A round is two sweeps of inference (`sweep`). After it, a lane may be solved, stuck or at a dead end; the last
//! two wait for a step, which picks a cell (`choose`) and guesses or backtracks (`step`). `search` keeps track of
//! which lane needs what, `slots` moves boards in and out, and `tally` counts solutions.
//!
//! Lanes never read each other, and a waiting lane is frozen, so the path of a search depends on its puzzle alone.
//!
//! All of this folder must inline into `Word::enter`; see [`Word`]. Ranges are half-open, since `0..=8` halves
//! the speed, and arrays are nested with fixed sizes, so that no bounds check remains.
#![allow(clippy::needless_range_loop)]

mod choose;
mod search;
mod shortcuts;
mod slots;
mod step;
mod sweep;
mod tally;

use crate::simd::Word;
use choose::Race;
pub(crate) use search::{Effort, Search};
use step::Trail;
pub(crate) use tally::{MANY_SOLUTIONS, Tallies};

type Grid<T> = [[T; 9]; 9];

/// Calls a method in a function of its own with the word's CPU features, which keeps its registers to itself.
macro_rules! enter {
    ($state:expr, $method:ident $(::<$flag:tt>)? ($($argument:ident),*)) => {
        W::enter($state, #[inline(always)] move |state| state.$method $(::<$flag>)? ($($argument),*))
    };
}
pub(crate) use enter;

/// The boards of all lanes. With 256 lanes, what a sweep touches just fits a 32 KiB L1 cache.
#[repr(C)]
struct Lanes<W> {
    /// By digit. A sweep never changes a cell settled at an earlier level, so a step can undo the latest level by
    /// reopening its cells.
    candidates: [Grid<W>; 9],
    settled: Grid<W>,
    /// Not yet claimed by a digit during this sweep. All ones between sweeps.
    unclaimed: Grid<W>,
    /// Scratch for a sweep: in each band, the triads open to the digit in hand.
    triads: [[W; 9]; 3],
    race: Race<W>,
    trail: Trail<W>,
}

impl<W: Word> Lanes<W> {
    fn new() -> Box<Self> {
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
}

/// Sum and carry.
#[inline(always)]
fn add3<W: Word>(a: W, b: W, c: W) -> [W; 2] {
    [a ^ b ^ c, a & b | c & (a ^ b)]
}
