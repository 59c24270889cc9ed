//! The Sudoku Explainer scale, and its explanations.
