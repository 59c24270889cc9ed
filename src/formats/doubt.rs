//! Where a file could be read in two ways.

use std::fmt;

/// Another reading than ours that a file allows. It displays as a warning with its way out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// No header says which of a line's puzzles is meant.
    SeveralPuzzles,
    /// Completed boards stand among puzzles.
    CompletedBoards,
    /// A sheet's empty rows fit more than one spacing of its grids.
    EmptyRows,
    /// Candidates that the author struck out are ignored.
    StruckCandidates,
    /// An XML element of this name holds a board.
    UnknownElement(ElementName),
}

impl Doubt {
    /// Whether one warning will do for both.
    pub(crate) fn is_same_kind(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SeveralPuzzles => f.write_str(
                "a line holds several puzzles, and only one is read: \
                 choose it with --column, or give each a line of its own",
            ),
            Self::CompletedBoards => f.write_str(
                "completed boards stand among the puzzles, and each is read as a record of its own: \
                 if they are solutions, put each beside its puzzle, as in `puzzle,solution`",
            ),
            Self::EmptyRows => f.write_str(
                "the empty rows fit more than one spacing of the grids, so rows may be misplaced: \
                 write the blanks as 0",
            ),
            Self::StruckCandidates => f.write_str(
                "struck-out candidates follow the puzzle, and are ignored: \
                 to solve from the givens alone and silence this, choose their field with --column",
            ),
            Self::UnknownElement(name) => {
                write!(f, "the element <{name}> holds a board, but only <game> is read: rename it if it is a puzzle")
            }
        }
    }
}

/// The start of an XML element's name, held in place so that a doubt can be copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ElementName {
    bytes: [u8; 22],
    len: u8,
}

impl ElementName {
    pub(super) fn new(name: &[u8]) -> Self {
        let mut bytes = [0; 22];
        let len = name.len().min(bytes.len());
        bytes[..len].copy_from_slice(&name[..len]);
        Self { bytes, len: len as u8 }
    }
}

impl fmt::Display for ElementName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        String::from_utf8_lossy(&self.bytes[..self.len.into()]).escape_debug().fmt(f)
    }
}
