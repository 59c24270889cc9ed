//! The layout of a file with a record on each line.

use std::num::NonZeroUsize;
use std::ops::Range;

use super::fields::{content, contents, fields};
use super::header::Header;
use crate::Board;
use crate::formats::column::{Column, Role};
use crate::formats::damage::Damage;
use crate::formats::description::Description;
use crate::formats::text::cells::{self, single_cell};
use crate::formats::text::words::Titles;

/// What a table's header and first complete record say about all of it. Fields are counted from 0.
#[derive(Clone, Debug, Default)]
pub(in crate::formats::text) struct Table {
    /// `None` where the line is the board.
    pub(super) delimiter: Option<u8>,
    pub(super) spelling: Spelling,
    /// How many fields a line has.
    pub(super) width: usize,
    pub(super) puzzle: usize,
    pub(super) solution: Option<usize>,
    /// The other fields that hold a board.
    pub(super) others: Vec<usize>,
    /// The fields that hold a number, such as an id.
    pub(super) numbers: Vec<usize>,
    /// Whether the puzzle is read from its field and no other. If not, a line may have a layout of its own.
    pub(super) is_pinned: bool,
    pub(super) suspect: Suspect,
    /// A line longer than this may hold a puzzle too many. `None` where a header or the user has said which is meant.
    pub(super) longest: Option<usize>,
    /// Whether the first record has several puzzles, and nothing says which is meant.
    pub(in crate::formats::text) has_several_puzzles: bool,
    /// Whether the field after the puzzle lists struck-out candidates, as in HoDoKu's library.
    pub(super) has_struck_field: bool,
    /// Whether the first record starts with `#`.
    pub(super) has_hash_ids: bool,
    /// Whether lines end with a delimiter.
    pub(super) trailing: bool,
    pub(super) blank: Option<u8>,
    pub(in crate::formats::text) header: Option<Header>,
    pub(super) titles: Titles,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Spelling {
    /// 81 cells in a run.
    #[default]
    Packed,
    /// One field, with something between the cells or rows.
    Spread,
    /// A field for each cell.
    Separate,
    /// Packed or spread, and nothing is skipped: the user has said that each line is a record.
    EachLine,
}

/// Which boards in the puzzle's field may have come there from another field, when a line has lost or gained one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Suspect {
    #[default]
    None,
    /// Puzzles stand beside their solutions.
    Completed,
    /// Puzzles stand beside other puzzles.
    Any,
}

/// Where in its line a record's boards stand.
pub(super) struct Spans {
    pub(super) puzzle: Range<usize>,
    pub(super) solution: Option<Range<usize>>,
}

impl Table {
    /// The layout in which each line is one record, an empty one too.
    pub(in crate::formats::text) fn each_line() -> Self {
        Self { spelling: Spelling::EachLine, is_pinned: true, ..Self::default() }
    }

    pub(in crate::formats::text) fn is_each_line(&self) -> bool {
        self.spelling == Spelling::EachLine
    }

    pub(in crate::formats::text) fn has_solutions(&self) -> bool {
        self.solution.is_some()
    }

    /// Whether the header says that the boards are puzzles, whatever their cells.
    pub(in crate::formats::text) fn names_puzzle(&self) -> bool {
        self.role(self.puzzle) == Role::Puzzle
    }

    pub(in crate::formats::text) fn names(&self) -> &[String] {
        self.header.as_ref().map_or(&[], |header| &header.names)
    }

    pub(super) fn role(&self, field: usize) -> Role {
        self.names().get(field).map_or(Role::Unknown, |name| Role::of(name))
    }

    fn column(&self, field: usize) -> Column {
        match self.names().get(field) {
            Some(name) if !name.is_empty() => Column::Name(name.clone()),
            _ => Column::Number(NonZeroUsize::MIN.saturating_add(field)),
        }
    }

    /// The fields of a line that hold a readable board each.
    pub(in crate::formats::text) fn boards_in(&self, line: &[u8]) -> Vec<Column> {
        let fields = contents(line, self.delimiter).enumerate().filter(|_| self.delimiter.is_some());
        fields
            .filter(|(_, span)| self.board(&line[span.clone()]).is_ok())
            .map(|(field, _)| self.column(field))
            .collect()
    }

    pub(in crate::formats::text) fn description(&self) -> Description {
        let column = |field| self.column(field);
        Description {
            boards: Default::default(),
            form: if self.spelling == Spelling::Separate { "lines with a field for each cell" } else { "lines" },
            puzzle: (self.delimiter.is_some() || self.header.is_some()).then(|| column(self.puzzle)),
            solution: self.solution.map(column),
            other_boards: self.others.iter().copied().map(column).collect(),
            ..Description::default()
        }
    }

    pub(super) fn count_fields(&self, line: &[u8]) -> usize {
        fields(line, self.delimiter).count()
    }

    /// Where the layout puts the boards.
    pub(super) fn spans(&self, line: &[u8]) -> Spans {
        let span = |column| {
            let mut rest = fields(line, self.delimiter).skip(column);
            let first = rest.next()?;
            match self.spelling {
                Spelling::Separate => Some(first.start..rest.take(80).last().unwrap_or(first).end),
                _ => Some(content(line, first)),
            }
        };
        Spans { puzzle: span(self.puzzle).unwrap_or(0..0), solution: self.solution.and_then(span) }
    }

    /// Reads the text of one of the [spans](Self::spans).
    pub(super) fn board(&self, text: &[u8]) -> Result<Board, Damage> {
        match self.spelling {
            Spelling::Packed => cells::packed(text),
            Spelling::Spread => cells::spread(text),
            Spelling::EachLine => cells::packed(text).or_else(|_| cells::spread(text)),
            Spelling::Separate => {
                let (mut board, mut count) = (Board::EMPTY, 0);
                for (slot, field) in board.0.iter_mut().zip(contents(text, self.delimiter)) {
                    let field = &text[field];
                    *slot = single_cell(field).ok_or_else(|| cells::packed(field).err().unwrap_or(Damage::Missing))?;
                    count += 1;
                }
                if count == 81 { Ok(board) } else { Err(Damage::Length(count)) }
            }
        }
    }
}
