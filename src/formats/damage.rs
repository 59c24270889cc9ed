//! Why one record can't be read.

use std::fmt;

/// What is wrong with a record, as it follows `file:line: ` in a message. A `side` is the file's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Damage {
    /// Another number of cells than a board has.
    Length {
        found: u32,
        side: u8,
    },
    /// Too few digits, the first of them no zero.
    LeadingZeros {
        found: u32,
        side: u8,
    },
    /// A whole board of another side.
    Side {
        found: u8,
        side: u8,
    },
    /// A number such as `4.3E+78`.
    Scientific,
    Character(char),
    SpaceBlanks,
    /// The right number of cells, in groups or rows of different sizes.
    UnevenRows,
    /// Pencil marks among boards, and the other way round.
    PencilMarks,
    NoPencilMarks,
    /// One of our words stands in the board's place.
    Word(&'static str),
    /// Nothing stands in the board's place.
    Missing,
    NoBoardInText,
    /// A line has another number of fields than the others.
    Fields {
        found: u32,
        expected: u32,
    },
    SeveralPuzzles,
    StruckCandidates,
    /// A grid has this many rows.
    Rows {
        found: u32,
        side: u8,
    },
    /// This row of a grid, from 1, has too many cells or too few.
    Row(u32),
    /// A grid's rows are parted where they shouldn't be.
    Interrupted,
    LineAmongGrids,
    Json,
    /// It is marked as this variant, which has no rules here.
    Variant(Name),
    UnknownRules(Name),
    /// Its own rules, which are not those that the user gave.
    OtherRules(Name),
    /// It names rules, in a file whose head has none.
    LateRules,
    Regions,
    Null,
    NullCell,
    /// A row of an array is all zeros.
    Zeros,
    /// This number stands in a cell's place.
    Cell(i64),
    Fraction,
    ListRows,
}

impl Damage {
    /// Whether the board itself may be intact.
    pub(super) fn is_about_rules(self) -> bool {
        matches!(self, Self::Variant(_) | Self::UnknownRules(_) | Self::OtherRules(_) | Self::LateRules | Self::Regions)
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const AS_TEXT: &str = "import the column as text and export it again";
        const KNOWN: &str = "the rules are classic, diagonal, windoku, anti-knight, anti-king, other boxes and jigsaw";
        let area = |side: u8| u32::from(side).pow(2);
        match *self {
            Self::Length { found: 1, side } => write!(f, "1 cell, not {}", area(side)),
            Self::Length { found, side } => write!(f, "{found} cells, not {}", area(side)),
            Self::LeadingZeros { found, side } => {
                write!(f, "{found} cells, not {} (if a spreadsheet stripped leading zeros, {AS_TEXT})", area(side))
            }
            Self::Side { found, side } => {
                let (cells, wanted) = (area(found), area(side));
                write!(
                    f,
                    "{cells} cells, not {wanted}: this may be a {found}×{found} board, and the file's are {side}×{side}"
                )
            }
            Self::Scientific => write!(f, "a spreadsheet has rounded the digits to scientific notation: {AS_TEXT}"),
            Self::Character(character) => write!(f, "{character:?} is neither a digit nor a blank"),
            Self::SpaceBlanks => {
                write!(f, "the blanks seem to be spaces, which can't be counted: write them as 0 or .")
            }
            Self::UnevenRows => write!(f, "the cells are not in rows or groups of one size"),
            Self::PencilMarks => write!(f, "pencil marks among boards: give them in a file of their own"),
            Self::NoPencilMarks => write!(f, "not the pencil marks of 81 cells, as the file's other records are"),
            Self::Word(word) => write!(f, "the word `{word}` stands in place of a board"),
            Self::Missing => write!(f, "no board where one is expected"),
            Self::NoBoardInText => write!(f, "the text has no whole board in it"),
            Self::Fields { found, expected } => write!(f, "{found} fields, not {expected}"),
            Self::SeveralPuzzles => write!(f, "several puzzles in one record: give each a line of its own"),
            Self::StruckCandidates => write!(
                f,
                "struck-out candidates follow the puzzle: to read its givens alone, choose their field with --column"
            ),
            Self::Rows { found: 1, side } => write!(f, "a grid of 1 row, not {side}"),
            Self::Rows { found, side } => write!(f, "a grid of {found} rows, not {side}"),
            Self::Row(row) => write!(f, "row {row} of the grid has too many cells or too few"),
            Self::Interrupted => write!(f, "the grid's rows are interrupted, or one is missing"),
            Self::LineAmongGrids => write!(f, "a one-line board among grids: give it in a file of its own"),
            Self::Json => write!(f, "the line is not valid JSON, or is nested too deeply"),
            Self::Variant(name) => write!(f, "`{name}` marks a variant that is not supported: {KNOWN}"),
            Self::UnknownRules(name) => {
                write!(f, "the rules `{name}` are not known: {KNOWN}; if they are among these, say which with --rules")
            }
            Self::OtherRules(name) => write!(f, "its rules are `{name}`, which --rules contradicts: leave that out"),
            Self::LateRules => {
                write!(f, "it names rules, and the file's first records name none: give it in a file of its own")
            }
            Self::Regions => write!(f, "the jigsaw's regions are missing, damaged or of unequal size"),
            Self::Null => write!(f, "the board is null"),
            Self::NullCell => write!(f, "a cell of the board is null: write a blank as 0"),
            Self::Zeros => write!(f, "the board is all zeros, which stands for a missing one"),
            Self::Cell(10) => write!(
                f,
                "10 is neither a digit nor a blank: some datasets store each digit plus one, so subtract 1 first"
            ),
            Self::Cell(number) => write!(f, "{number} is neither a digit nor a blank"),
            Self::Fraction => write!(f, "a cell is not a whole number"),
            Self::ListRows => write!(f, "the list has not as many rows as each row has cells"),
        }
    }
}

/// The start of a word from the input, held in place so that damage can be copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Name {
    bytes: [u8; 21],
    len: u8,
}

impl Name {
    pub(super) fn new(word: &[u8]) -> Self {
        let mut bytes = [0; 21];
        let len = word.len().min(bytes.len());
        bytes[..len].copy_from_slice(&word[..len]);
        Self { bytes, len: word.len().min(bytes.len() + 1) as u8 }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (start, rest) = self.bytes.get(..self.len.into()).map_or((&self.bytes[..], "…"), |all| (all, ""));
        write!(f, "{}{rest}", String::from_utf8_lossy(start).escape_debug())
    }
}
