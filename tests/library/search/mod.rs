//! The searches that start from a puzzle, judged by the oracle.

mod minimize;
mod neighbors;
mod support;
