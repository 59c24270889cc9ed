//! Why a whole input can't be read, and the way out.

use super::lines::{DELIMITERS, says_none};
use super::plan::Plan;
use super::vote::Head;
use crate::RulesError;
use crate::formats::column::Column;
use crate::formats::damage::Damage;
use crate::formats::error::{Error, ErrorKind};
use crate::formats::records::{Records, Skip};
use std::fmt;

/// An input in no form that can be read, or in one that can be read in two ways.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// Another kind of file, and what to do with it.
    Foreign {
        kind: &'static str,
        way_out: &'static str,
    },
    NoRecord,
    NoRecordInHead,
    /// The rows of a Parquet file hold no board, so the forms of text are no help.
    NoRecordInColumns,
    /// This line, from 1, shows what is wrong with the whole file.
    Damaged {
        line: u64,
        cause: Damage,
    },
    OtherNumbers,
    /// Boards of this side, in which 0 seems to be a digit.
    DigitsFromZero(usize),
    /// A jigsaw's regions start on this line, and not where a puzzle's may.
    LoneRegions(u64),
    /// The user's rules don't fit the file's side.
    Rules(RulesError),
    /// A record that starts at or after this byte is too long.
    LongRecord(u64),
    /// The user's column, and the names that there are.
    NoSuchColumn(Column, Vec<String>),
    NoPuzzleInColumn(Column),
    ColumnWithoutFields,
    SeveralPuzzles(Vec<Column>),
    SeveralPuzzlesToCheck(Vec<Column>),
    SeveralAnswers(Vec<Column>),
    /// Each text in this column has several puzzles in it.
    PuzzlesInText(Column),
    /// The texts in this column may state their puzzles in a way that can't be read.
    UnreadPrompt(Column),
    AmbiguousEmptyRows,
    /// A line has this many fields, and nothing shows which of them are the cells.
    CellsInDoubt(usize),
    CellsOutOfOrder,
    /// An XML element of this name holds a board.
    UnknownElement(String),
    /// What a parser said of a document.
    Malformed {
        kind: &'static str,
        detail: String,
    },
    LargeDocument,
    HeadersDiffer,
}

const EXPECTED: &str = "expected a board on each line, grids with a line for each row, JSON or OpenSudoku XML";

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list =
            |columns: &[Column]| columns.iter().take(8).map(|it| format!("`{it}`")).collect::<Vec<_>>().join(", ");
        match self {
            Self::Foreign { kind, way_out } => write!(f, "this is {kind}, which can't be read: {way_out}"),
            Self::NoRecord => write!(f, "no puzzle found: {EXPECTED}"),
            Self::NoRecordInHead => write!(f, "no puzzle in the first MiB: {EXPECTED}"),
            Self::NoRecordInColumns => write!(
                f,
                "no puzzle found: a board is a string, or a list of its cells or of its rows; \
                 with a column for each cell, save the table as CSV"
            ),
            Self::Damaged { line, cause } => write!(f, "no record is read, because of line {line}: {cause}"),
            Self::OtherNumbers => write!(
                f,
                "this looks like a table of other numbers, in which few lines or none make a Sudoku: \
                 if they are boards, give their side with --size"
            ),
            Self::DigitsFromZero(side) => write!(
                f,
                "the digits seem to run from 0 to {}, since the boards have both 0 and another blank, and no {side}: \
                 add 1 to each digit, or write all blanks alike",
                side - 1
            ),
            Self::LoneRegions(line) => write!(
                f,
                "line {line} looks like a jigsaw's regions: put them in a field beside each puzzle or in a grid below \
                 it, or take them out and give them with --rules jigsaw=REGIONS"
            ),
            Self::Rules(error) => write!(f, "--rules: {error}"),
            Self::LongRecord(offset) => write!(
                f,
                "a record is over 1 MiB long, near byte {offset}: put each on a line of its own, and close every quote"
            ),
            Self::NoSuchColumn(column, names) => {
                write!(f, "--column {column} is no field: ")?;
                match names.as_slice() {
                    [] => write!(f, "there is no header, so give the number of a field, counted from 1"),
                    names => write!(f, "the fields are {names:?}"),
                }
            }
            Self::NoPuzzleInColumn(column) => write!(f, "--column {column} is no field with a puzzle"),
            Self::ColumnWithoutFields => write!(f, "the records have no fields to choose from: leave out --column"),
            Self::SeveralPuzzles(columns) => write!(
                f,
                "each record holds several puzzles, in the columns {}: choose one with --column, \
                 or give each a line of its own",
                list(columns)
            ),
            Self::SeveralPuzzlesToCheck(columns) => write!(
                f,
                "the columns {} each hold a puzzle: write out the right one with `sudoku convert FILE --column NAME`, \
                 and give that file with --puzzles",
                list(columns)
            ),
            Self::SeveralAnswers(columns) => {
                write!(f, "any of the columns {} may be the one to check: choose it with --column", list(columns))
            }
            Self::PuzzlesInText(column) => write!(
                f,
                "the text in column `{column}` holds several puzzles, such as examples: put the one that is meant in a \
                 field of its own or, for `verify`, in a file given with --puzzles"
            ),
            Self::UnreadPrompt(column) => write!(
                f,
                "the text in column `{column}` may state a puzzle, but not as a whole board: give the puzzles with \
                 --puzzles or, to check the rules alone, first write out the boards with `sudoku convert`"
            ),
            Self::AmbiguousEmptyRows => {
                write!(f, "can't tell which empty rows belong to the grid: write its blanks as 0")
            }
            Self::CellsInDoubt(fields) => {
                write!(f, "can't tell which of the {fields} fields are the cells: give the first cell's with --column")
            }
            Self::CellsOutOfOrder => {
                write!(f, "the header numbers the cells out of order: put the columns in order, row by row")
            }
            Self::UnknownElement(name) => write!(
                f,
                "the element <{name}> holds a board, but only OpenSudoku's <game data=\"…\"/> is read: \
                 rename it if it is a puzzle, and else take it out"
            ),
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
            Damaged { cause: Damage::Variant(_), .. } => ErrorKind::Unsupported,
            Damaged { cause: Damage::OtherRules(_), .. } => ErrorKind::Request,
            NoRecord | NoRecordInColumns | Damaged { .. } | OtherNumbers | DigitsFromZero(_) | LoneRegions(_) => {
                ErrorKind::Damaged
            }
            AmbiguousEmptyRows | CellsOutOfOrder | Malformed { .. } | PuzzlesInText(_) | UnreadPrompt(_) => {
                ErrorKind::Damaged
            }
            Foreign { .. } | UnknownElement(_) | NoRecordInHead | LongRecord(_) | LargeDocument => {
                ErrorKind::Unsupported
            }
            Rules(_) | NoSuchColumn(..) | NoPuzzleInColumn(_) | ColumnWithoutFields | HeadersDiffer => {
                ErrorKind::Request
            }
            SeveralPuzzles(_) | SeveralPuzzlesToCheck(_) | SeveralAnswers(_) | CellsInDoubt(_) => ErrorKind::Request,
        };
        Self::new(kind, refusal)
    }
}

/// Says what a head is in which the vote has found no board. `records` are its lines, as `plan` reads them.
///
/// There is nothing to say of an empty table, or of one whose boards are each missing or damaged in their own way.
pub(super) fn diagnose(
    head: Head<'_>,
    plan: &Plan,
    records: &Records,
    flaw_of_grids: impl FnOnce() -> Option<Refusal>,
) -> Option<Refusal> {
    let (text, notation) = (head.text, &plan.notation);
    let nuls = text.iter().filter(|&&byte| byte == 0).count();
    if 3 * nuls > text.len() && text.iter().all(u8::is_ascii) && !text.windows(3).any(|three| three == [0; 3]) {
        let way_out = match text[0] {
            0 => "pipe it in through `iconv -f UTF-16BE -t UTF-8`",
            _ => "pipe it in through `iconv -f UTF-16LE -t UTF-8`",
        };
        return Some(Refusal::Foreign { kind: "UTF-16 text without a byte-order mark", way_out });
    } else if nuls > 0 {
        return Some(Refusal::Foreign { kind: "binary data", way_out: "give a text file of puzzles" });
    }
    let line = |record: usize| &text[records.span(record)];
    let board_on = |record| {
        let fields = line(record).split(|byte| DELIMITERS[..4].contains(byte) || *byte == b'"');
        fields.chain([line(record)]).find(|field| notation.looks_like_board(field))
    };
    let causes = (0..records.len()).take(100).filter_map(|record| Some((record, notation.damage(board_on(record)?))));
    // One short line may be a slip of the hand. Several are a spreadsheet's work.
    let is_common = |&(_, cause): &(usize, Damage)| match cause {
        Damage::LeadingZeros { .. } => records.len() > 1,
        _ => matches!(cause, Damage::Scientific | Damage::SpaceBlanks | Damage::Side { .. } | Damage::PencilMarks),
    };
    if let Some((record, cause)) = causes.into_iter().find(is_common) {
        return Some(Refusal::Damaged { line: records.line(record) + 1, cause });
    }
    let has_title = records.skipped.iter().any(|(reason, _)| reason == Skip::Title);
    let was_meant = |record| board_on(record).is_some() || says_none(line(record));
    let is_table = match records.len() {
        _ if !plan.names().is_empty() => true,
        0 => !has_title && head.at_end,
        count => 2 * (0..count).filter(|&record| was_meant(record)).count() > count,
    };
    let no_record = if head.at_end { Refusal::NoRecord } else { Refusal::NoRecordInHead };
    (!is_table).then(|| flaw_of_grids().unwrap_or(no_record))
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
