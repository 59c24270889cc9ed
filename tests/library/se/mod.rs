//! The Sudoku Explainer scale, and its explanations.

mod chains;
mod checker;
mod explanations;
mod marks;
mod patterns;
mod ratings;
mod samples;
