//! The minlex form: the smallest string among all the disguises of a board, with blanks lowest.
//!
//! The form is built from the top, a row at a time, keeping every *layout* (a choice of rows, an order of columns and
//! labels for the digits met so far) that gives the smallest rows yet. Columns that have been alike so far stay *tied*
//! within their stack until a row tells them apart, so a handful of layouts stand for all 3,359,232 rearrangements.
//! `puzzles` does that quickly where no row or column holds a digit twice, and `clashing` does it for any board.
//!
//! In a finished grid every row looks the same, so `grids` starts from whole bands instead, which `bands` looks up.

mod bands;
mod clashing;
mod glance;
mod grids;
mod lines;
mod minlex;
mod orders;
mod puzzles;

pub(crate) use minlex::Minlex;
