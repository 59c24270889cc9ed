//! A board, its symmetries, its canonical form and the checker. No I/O.

mod cells;
mod clash;
mod transform;

pub(crate) use cells::cell_of;
pub use cells::{Board, ParseBoardError};
pub(crate) use clash::Clash;
pub(crate) use transform::Transform;
