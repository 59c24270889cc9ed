//! Why one record can't be read.

use std::fmt;

/// What is wrong with a record, as it follows `file:line: ` in a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Damage {
    /// This many cells, not 81.
    Length(u32),
    /// Only this many digits, the first of them no zero.
    LeadingZeros(u32),
    /// A number such as `4.3E+78`.
    Scientific,
    Character(char),
    /// This character stands for every blank.
    UnknownBlank(char),
    SpaceBlanks,
    PencilMarks,
    /// A grid of another size, with this many cells in a row.
    Size(u32),
    /// One of our words stands in the board's place.
    Word(&'static str),
    /// Nothing stands in the board's place.
    Missing,
    /// A line has another number of fields than the others, so its board may be another field's.
    Fields {
        found: u32,
        expected: u32,
    },
    /// A line of separate cells has this many fields, and nothing shows which 81 they are.
    CellsInDoubt(u32),
    /// A grid has this many rows.
    Rows(u32),
    /// This row of a grid, from 1, is not nine cells.
    Row(u32),
    /// A grid's rows are parted where they shouldn't be.
    Interrupted,
    LineAmongGrids,
    GridAmongLines,
    SavedCell,
    Json,
    JsonArray,
    SeveralPuzzles,
    Null,
    NullCell,
    /// A row of an array is all zeros.
    Zeros,
    /// This number stands in a cell's place.
    Cell(i64),
    Fraction,
    ListRows,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const AS_TEXT: &str = "import the column as text and export it again";
        match *self {
            Self::Length(cells @ (16 | 36 | 256 | 625)) => {
                write!(f, "{cells} cells, not 81: this may be a {0}×{0} puzzle, and only 9×9 is read", cells.isqrt())
            }
            Self::Length(729) => write!(f, "729 characters look like pencil marks: give the 81 cells instead"),
            Self::Length(1) => write!(f, "1 cell, not 81"),
            Self::Length(cells) => write!(f, "{cells} cells, not 81"),
            Self::LeadingZeros(cells) => {
                write!(f, "{cells} cells, not 81 (if a spreadsheet stripped leading zeros, {AS_TEXT})")
            }
            Self::Scientific => write!(f, "a spreadsheet has rounded the digits to scientific notation: {AS_TEXT}"),
            Self::Character(character) => write!(f, "{character:?} is neither a digit nor a blank"),
            Self::UnknownBlank(blank) => write!(f, "the blanks seem to be written as {blank:?}: write them as 0 or ."),
            Self::SpaceBlanks => {
                write!(f, "the blanks seem to be spaces, which can't be counted: write them as 0 or .")
            }
            Self::PencilMarks => write!(f, "a grid of pencil marks: give the puzzle's cells instead"),
            Self::Size(side) => write!(f, "this may be a {side}×{side} puzzle, and only 9×9 is read"),
            Self::Word(word) => write!(f, "the word `{word}` stands in place of a board"),
            Self::Missing => write!(f, "no board where one is expected"),
            Self::Fields { found, expected } => write!(f, "{found} fields, not {expected}"),
            Self::CellsInDoubt(fields) => {
                write!(f, "{fields} fields, not 81: if the others are no cells, give the first cell's with --column")
            }
            Self::Rows(1) => write!(f, "a grid of 1 row, not 9"),
            Self::Rows(rows) => write!(f, "a grid of {rows} rows, not 9"),
            Self::Row(row) => write!(f, "row {row} of the grid is not nine cells"),
            Self::Interrupted => write!(f, "the grid's rows are interrupted, or one is missing"),
            Self::LineAmongGrids => write!(f, "a one-line board among grids: give it in a file of its own"),
            Self::GridAmongLines => write!(f, "a grid's row among one-line boards: give grids in a file of their own"),
            Self::SavedCell => write!(f, "a cell of the saved game is not `value|note|editable|`"),
            Self::Json => write!(f, "the line is not valid JSON, or is nested too deeply"),
            Self::SeveralPuzzles => write!(f, "a list of puzzles among single ones: give each its own line"),
            Self::Null => write!(f, "the board is null"),
            Self::Zeros => write!(f, "the board is all zeros, which stands for a missing one"),
            Self::NullCell => write!(f, "a cell of the board is null: write a blank as 0"),
            Self::Cell(10) => {
                write!(
                    f,
                    "10 is neither a digit nor a blank: some datasets store each digit plus one, so subtract 1 first"
                )
            }
            Self::Cell(number) => write!(f, "{number} is neither a digit nor a blank"),
            Self::Fraction => write!(f, "a cell is not a whole number"),
            Self::ListRows => write!(f, "the list is neither 81 cells nor 9 rows of 9"),
            Self::JsonArray => write!(f, "the array is neither 81 cells nor 9 rows of 9"),
        }
    }
}
