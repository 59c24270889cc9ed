//! The library through its public interface, against a naive oracle.

mod boards;
mod check;
mod oracle;
mod puzzles;
mod solver;
mod uniformity;
