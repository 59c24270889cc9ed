//! How an input is read, for those who ask.

use super::board_type::BoardType;
use super::column::Column;

/// What was found out about an input when it was opened.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Description {
    /// What was taken off, outermost first: `gzip`, `zstd`, `zip` or `UTF-16`.
    pub(crate) wrappers: Vec<&'static str>,
    /// A few words, such as `lines`, `grids` or `JSON Lines`.
    pub(crate) form: &'static str,
    pub(crate) boards: BoardType,
    /// The field that puzzles are read from, by name where it has one. `None` where records have no fields.
    pub(crate) puzzle: Option<Column>,
    pub(crate) solution: Option<Column>,
    /// The other fields that hold a board in the first few records.
    pub(crate) other_boards: Vec<Column>,
}
