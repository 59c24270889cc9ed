//! The searches that start from a puzzle, judged by the oracle.

mod evolve;
mod minimize;
mod neighbors;
mod support;
