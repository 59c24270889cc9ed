//! The Sudoku Explainer scale, and its explanations.

mod chains;
mod checker;
mod explanations;
mod marks;
mod patterns;
mod positions;
mod ratings;
mod samples;

pub use samples::DEPTH_3;
