//! Why a whole input can't be read, and the way out.

use std::{fmt, io};

use super::cells::{self, groups};
use super::lines::{is_comment, lines, trim};
use super::{Column, Damage};
use crate::formats::error::{Error, ErrorKind};

/// An input in no form that can be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// Another kind of file, and what to do with it.
    Foreign {
        kind: &'static str,
        way_out: &'static str,
    },
    NoRecord,
    NoRecordInHead,
    /// A line that starts at or after this byte is too long.
    LongLine(u64),
    /// No record is complete, and this line shows why.
    Damaged {
        line: u64,
        cause: Damage,
    },
    /// Puzzles with this many cells in a row.
    OtherSize(usize),
    /// The field that the user chose holds no puzzle. These are the fields' names.
    NoSuchColumn(Column, Vec<String>),
    ColumnWithoutFields,
    AmbiguousEmptyRows,
    CellsOutOfOrder,
    /// What a parser said of a document.
    Malformed {
        kind: &'static str,
        detail: String,
    },
    LargeDocument,
    HeadersDiffer,
}

const EXPECTED: &str = "expected 81 cells on a line, nine rows of nine, JSON or OpenSudoku XML";

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Foreign { kind, way_out } => write!(f, "this is {kind}, which can't be read: {way_out}"),
            Self::NoRecord => write!(f, "no puzzle found: {EXPECTED}"),
            Self::NoRecordInHead => write!(f, "no puzzle in the first MiB: {EXPECTED}"),
            Self::LongLine(offset) => {
                write!(f, "a line is over 1 MiB long, near byte {offset}: put each record on a line of its own")
            }
            Self::Damaged { line, cause } => write!(f, "no record can be read; line {line}: {cause}"),
            Self::OtherSize(side) => {
                write!(f, "these look like {side}×{side} puzzles, and only 9×9 is read: use a solver for that size")
            }
            Self::NoSuchColumn(column, names) => {
                write!(f, "--column {column} is no field with a puzzle: ")?;
                match names.as_slice() {
                    [] => write!(f, "there is no header, so give the field's number, counted from 1"),
                    names => write!(f, "the fields are {names:?}"),
                }
            }
            Self::ColumnWithoutFields => write!(f, "the records have no fields to choose from: leave out --column"),
            Self::CellsOutOfOrder => {
                write!(f, "the header numbers the cells out of order: put the columns in order, row by row")
            }
            Self::AmbiguousEmptyRows => {
                write!(f, "can't tell which empty rows belong to the grid: write its blanks as 0")
            }
            Self::Malformed { kind, detail } => {
                write!(f, "not valid {kind}: {detail}; mend it, or fetch it again if it was cut short")
            }
            Self::LargeDocument => {
                write!(f, "a document may have 64 MiB at most: write a record on each line, as `jq -c '.[]'` does")
            }
            Self::HeadersDiffer => write!(
                f,
                "its header or form differs from the first input's, so their lines can't be kept together: \
                 run them one by one, or choose a --format"
            ),
        }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        use Refusal::*;
        let kind = match refusal {
            NoRecord | Damaged { .. } | AmbiguousEmptyRows | CellsOutOfOrder | Malformed { .. } => ErrorKind::Damaged,
            Foreign { .. } | NoRecordInHead | LongLine(_) | OtherSize(_) | LargeDocument => ErrorKind::Unsupported,
            NoSuchColumn(..) | ColumnWithoutFields | HeadersDiffer => ErrorKind::Request,
        };
        Self::new(kind, refusal)
    }
}

/// The error that a failed read carries. Our readers wrap theirs, since `Read` can return only the system's type.
pub(super) fn read_error(error: io::Error) -> Error {
    error.downcast().unwrap_or_else(Error::from)
}

impl Refusal {
    pub(crate) const SPREADSHEET: Self = Self::Foreign {
        kind: "a spreadsheet or office document (.xlsx, .xls, .ods)",
        way_out: "save it as CSV, with the puzzles' column formatted as text",
    };
    pub(crate) const NUMPY: Self = Self::Foreign {
        kind: "an archive of NumPy arrays (.npz)",
        way_out: "unzip it, and give the .npy file that holds the puzzles",
    };
}

/// Recognises, by its first bytes, a kind of file that users bring and we don't read.
pub(crate) fn foreign_format(head: &[u8]) -> Option<Refusal> {
    const TO_CSV: &str = "export it as CSV, for instance with pandas or DuckDB";
    const TO_PLAIN_FILE: &str = "it needs a plain file that can seek, so save or unpack it and give its path";
    let (kind, way_out) = match head {
        [0xD0, 0xCF, 0x11, 0xE0, ..] => return Some(Refusal::SPREADSHEET),
        [b'P', b'A', b'R', b'1', ..] => ("Parquet on a pipe or in an archive", TO_PLAIN_FILE),
        [b'A', b'R', b'R', b'O', b'W', b'1', ..] => ("an Arrow file", TO_CSV),
        [0xFD, b'7', b'z', b'X', ..] => ("xz data", "pipe it in through `xz -dc`"),
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => ("bzip2 data", "pipe it in through `bzip2 -dc`"),
        [b'7', b'z', 0xBC, 0xAF, ..] | [b'R', b'a', b'r', b'!', ..] => ("a 7z or RAR archive", "unpack it first"),
        [b'%', b'P', b'D', b'F', ..] | [0x89, b'P', b'N', b'G', ..] | [0xFF, 0xD8, 0xFF, ..] => {
            ("a PDF or a picture", "type the puzzle as nine rows of nine, with 0 for a blank")
        }
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => ("UTF-32 text", "save it as UTF-8"),
        _ if head.get(257..262) == Some(b"ustar") && head[99] == 0 => ("a tar archive", "pipe it in through `tar -xO`"),
        _ => return None,
    };
    Some(Refusal::Foreign { kind, way_out })
}

/// Looks in text that has no complete record for a cause that is common to all of it.
pub(super) fn diagnose(text: &[u8]) -> Option<Refusal> {
    // The evidence is in the first lines if it is anywhere.
    let sample =
        || (1..).zip(lines(text, 0)).filter(|(_, it)| !is_comment(it.text) && !trim(it.text).is_empty()).take(200);
    let mut stripped = Vec::new();
    for (line, text) in sample().map(|(number, line)| (number, line.text)) {
        for field in text.split(|byte| b",;\t|: \"".contains(byte)) {
            let is_wide = |side: usize| {
                field.len() == side * side && field.iter().all(|&it| it == b'.' || it.is_ascii_alphanumeric())
            };
            match cells::packed(field) {
                Err(cause @ (Damage::Scientific | Damage::Length(729))) => {
                    return Some(Refusal::Damaged { line, cause });
                }
                Err(Damage::Length(16)) if field.iter().all(|&byte| byte <= b'4') => {
                    return Some(Refusal::OtherSize(4));
                }
                Err(Damage::Length(36)) if field.iter().all(|&byte| byte <= b'6') => {
                    return Some(Refusal::OtherSize(6));
                }
                Err(cause @ Damage::LeadingZeros(_)) => stripped.push(Refusal::Damaged { line, cause }),
                _ if is_wide(16) => return Some(Refusal::OtherSize(16)),
                _ if is_wide(25) => return Some(Refusal::OtherSize(25)),
                _ => {}
            }
        }
    }
    // One short line may be a slip of the hand; several are a spreadsheet's work.
    if stripped.len() > 1 {
        return stripped.into_iter().next();
    }
    let is_row_of = |side: usize, line: &[u8]| {
        let tokens = || line.split(|byte| b",;\t|[] ".contains(byte)).filter(|token| !token.is_empty());
        let is_symbol = |byte: &u8| byte.is_ascii_hexdigit() || b"gG._".contains(byte);
        (tokens().count() == side && tokens().all(|token| token.len() <= 2 && token.iter().all(is_symbol)))
            || (tokens().map(<[u8]>::len).sum::<usize>() == side
                && tokens().flatten().all(is_symbol)
                && groups(line).count() > 0)
    };
    let is_grid_of = |&side: &usize| sample().filter(|(_, line)| is_row_of(side, line.text)).count() >= side;
    // A spreadsheet's row with five empty cells has four others, too.
    let is_nine_wide = sample().any(|(_, line)| super::grids::is_row(line.text));
    [4, 6, 16].into_iter().filter(|_| !is_nine_wide).find(is_grid_of).map(Refusal::OtherSize)
}
