//! A board, its symmetries, its canonical form and the checker. No I/O.

mod canon;
mod cells;
mod check;
mod clash;
mod flat;
mod marks;
mod transform;
mod view;

pub(crate) use canon::Minlex;
pub use cells::{Board, ParseBoardError};
pub use check::Flaw;
pub(crate) use check::Kind as FlawKind;
pub(crate) use flat::Cells;
pub use marks::Marks;
pub(crate) use transform::Transform;
pub use view::CellError;
