//! The searches that start from a puzzle.
