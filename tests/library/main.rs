//! The library through its public interface, against a naive oracle.

mod oracle;
mod puzzles;
mod solver;
