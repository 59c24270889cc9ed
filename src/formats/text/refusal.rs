//! Why a whole input can't be read, and the way out.

use std::fmt;

use crate::formats::column::Column;
use crate::formats::damage::Damage;
use crate::formats::doubt::ElementName;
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
    /// XML without games, in which this element holds a board.
    NoGame(ElementName),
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
            Self::NoGame(name) => {
                write!(f, "the element <{name}> holds a board, but only OpenSudoku's <game data=\"…\"/> is read")
            }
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
            Foreign { .. } | NoGame(_) | NoRecordInHead | LongLine(_) | OtherSize(_) | LargeDocument => {
                ErrorKind::Unsupported
            }
            NoSuchColumn(..) | ColumnWithoutFields | HeadersDiffer => ErrorKind::Request,
        };
        Self::new(kind, refusal)
    }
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
        _ if head.get(257..262) == Some(b"ustar") && head[99] == 0 => {
            ("a tar archive", "pipe its files in with `tar -xOf FILE`")
        }
        _ if head.starts_with(b"SQLite format 3\0") => {
            ("an SQLite database", "pipe a table in with `sqlite3 -csv -header FILE 'select * from TABLE'`")
        }
        _ if head.starts_with(b"version https://git-lfs.") => {
            ("a Git LFS pointer", "download the file that it stands for")
        }
        _ => return None,
    };
    Some(Refusal::Foreign { kind, way_out })
}
