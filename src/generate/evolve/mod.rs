//! Breeding the puzzles that plain generation almost never meets.
//!
//! ```text
//!   climb 0 --finds--+
//!   climb 1 --finds--+--> queue: in order --> harvest: without repeats, up to N
//!   climb 2 --finds--+
//! ```
//!
//! A climb is a pure function of the request and its number, and comes to an end, so threads just take the next one. It
//! keeps a pool of the best puzzles so far, and breeds from them a generation at a time.

mod breed;
mod climb;
mod course;
mod evolver;
mod harvest;
mod judge;
mod options;
mod pool;
mod queue;

pub(crate) use course::Best;
pub use evolver::Evolver;
pub use options::{EvolveError, EvolveOptions, Evolved};
