//! Grids: nine rows of nine cells.
//!
//! ```text
//! . . 3 | . 2 . | 6 . .   \          \
//! 9 . . | 3 . 5 | . . 1    > a piece  |
//! . . 1 | 8 . 6 | 4 . .   /           |
//! ------+-------+------   a gap        > a block
//! . . 8 | 1 . 2 | 9 . .               |
//! ...                                /
//!                         a gap that parts
//! ```
//!
//! Intact grids teach which gaps stand inside a grid and which part two. A block of nine rows is a board, and any other
//! block is damage, so damage stops at the next gap that parts. Where none does, rows can only be counted off.

mod assemble;
mod classify;
mod counted;
mod fast;
mod gap;
mod layout;
mod learn;
mod parted;
mod read;
mod row;
mod sheet;

pub(super) use classify::{common_flaw, is_row};
pub(super) use layout::Grids;
