//! How to read an input.

use crate::formats::column::{Choice, Column};
use crate::formats::part::Part;
use crate::{Backend, Cancel};

/// How to read an input.
#[derive(Clone, Debug, Default)]
pub(crate) struct InputOptions {
    /// The field that holds the puzzle, where the guess is wrong.
    pub(crate) column: Option<Column>,
    /// The column holds the board to check, unless it is plainly the puzzle's. It is read as each record's solution.
    pub(crate) column_is_board: bool,
    /// Recognise nothing: each line is one record, an empty one too.
    pub(crate) each_line: bool,
    /// The side of the boards, where the user gave it.
    pub(crate) side: Option<usize>,
    /// The rules in the user's words, which [`Rules::parse`](crate::Rules::parse) reads once the side is known.
    pub(crate) rules: Option<String>,
    /// Read even a regular file, instead of mapping it.
    pub(crate) no_mmap: bool,
    pub(crate) part: Option<Part>,
    /// Also read the solution beside each puzzle, where there is one.
    pub(crate) solutions: bool,
    /// Also read the other fields, where a format would leave them out.
    pub(crate) fields: bool,
    pub(crate) backend: Backend,
    /// Ends the reading with an error, even while it waits for a pipe.
    pub(crate) cancel: Cancel,
}

impl InputOptions {
    pub(super) fn choice(&self) -> Choice {
        Choice { column: self.column.clone(), is_board: self.column_is_board && self.column.is_some() }
    }
}
