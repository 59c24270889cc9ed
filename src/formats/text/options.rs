//! How to read an input.

use crate::formats::column::Column;
use crate::formats::error::{Error, ErrorKind};
use crate::formats::part::Part;
use crate::{Backend, Cancel};

/// How to read an input. Each of the user's choices fixes a part of the plan.
#[derive(Clone, Debug, Default)]
pub(crate) struct InputOptions {
    /// The field that holds the puzzle or, where answers are checked, the answer.
    pub(crate) column: Option<Column>,
    /// Each record has an answer to check, which may stand in prose. Beside a puzzle, it is read as the solution.
    pub(crate) checks_answers: bool,
    /// Their puzzles are in another file, so each line of a file of lines is an answer.
    pub(crate) answers_have_puzzles: bool,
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
    /// Results will be added to each record, so a row with more fields than its header is unreadable.
    pub(crate) appends: bool,
    pub(crate) backend: Backend,
    /// Ends the reading with an error, even while it waits for a pipe.
    pub(crate) cancel: Cancel,
}

impl InputOptions {
    /// Fails if they ask for a share of `what`, which is no plain file of lines.
    pub(super) fn refuse_part(&self, what: &str) -> Result<(), Error> {
        let way_out = "it needs an uncompressed file with a record on each line, which `sudoku convert INPUT -o puzzles.txt` makes";
        let error = || Error::new(ErrorKind::Request, format_args!("--part can't share out {what}: {way_out}"));
        self.part.map_or(Ok(()), |_| Err(error()))
    }
}
