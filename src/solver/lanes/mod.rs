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
//! which lane needs what, `slots` moves boards in and out, and `tally` counts solutions. `state` holds the words.
//! `allowed` keeps lanes to their pencil marks, and `split` hands a branch from one lane to another.
//!
//! Lanes never read each other, and a waiting lane is frozen, so the path of a search depends on its puzzle alone,
//! unless it is split.
//!
//! All of this folder must inline into `Word::enter`; see [`Word`]. Ranges are half-open, since `0..=8` halves
//! the speed, and arrays are nested with fixed sizes, so that no bounds check remains.
#![allow(clippy::needless_range_loop)]

mod allowed;
mod bits;
mod choose;
mod search;
mod shortcuts;
mod slots;
mod split;
mod state;
mod step;
mod sweep;
mod tally;

pub(crate) use crate::simd::enter;
pub(crate) use allowed::Allowed;
pub(crate) use search::{Effort, Search};
pub(crate) use tally::{MANY_SOLUTIONS, Tallies};
