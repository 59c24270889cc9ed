//! Working out a table's layout from its first complete record and the titles above it.

use std::ops::Range;

use super::fields::{DELIMITERS, contents};
use super::{Header, Spelling, Table, single_cell};
use crate::formats::column::{self, Candidate, Role, index_of};
use crate::formats::text::Column;
use crate::formats::text::cells::count_blanks;
use crate::formats::text::cells::{self, is_board_like, is_spread_like};
use crate::formats::text::lines::{is_comment, our_word, trim};

/// How many titles are remembered, and how far above the first record a header may stand.
const MAX_TITLES: usize = 8;

/// What a line says about the layout of its file.
pub(in crate::formats::text) enum Verdict {
    Complete(Table),
    /// It has a board, but not in the field that the user named. These are the header's names.
    WrongColumn(Vec<String>),
    CellsOutOfOrder,
    Incomplete,
}

impl Table {
    /// The layout that `line` would fix as a first record. `titles` are the lines above it that are no records.
    pub(in crate::formats::text) fn recognise(line: &[u8], titles: &[&[u8]], column: Option<&Column>) -> Verdict {
        let titles = &titles[titles.len().saturating_sub(MAX_TITLES)..];
        let found = [Spelling::Packed, Spelling::Spread].into_iter().find_map(|spelling| {
            let table = |delimiter| Self { delimiter, spelling, ..Self::default() };
            let boards = |table: &Self| {
                contents(line, table.delimiter).filter(|it| table.board(&line[it.clone()]).is_ok()).count()
            };
            // `max_by_key` takes the last of equals, so the preferred delimiter goes last.
            let best = DELIMITERS.into_iter().rev().map(Some).chain([None]).map(table).max_by_key(boards);
            best.filter(|table| boards(table) > 0)
        });
        // 81 cells parted by commas are 81 fields rather than one, even where they are damaged.
        let found = found.filter(|table| {
            table.spelling == Spelling::Packed
                || line.iter().filter(|&&byte| byte == b',').count() < 80
                || line.contains(&b'[')
                || line.contains(&b'"')
        });
        let separate = || b",;\t|".iter().find_map(|&delimiter| Self::separate(line, delimiter, titles, column));
        let verdict = match found {
            Some(table) if table.spelling == Spelling::Packed => table.with_columns(line, titles, column),
            found => match (separate(), found) {
                (Some(table), _) if table.has_cells_out_of_order() => Verdict::CellsOutOfOrder,
                (Some(table), _) => Verdict::Complete(table),
                (None, Some(table)) => table.with_columns(line, titles, column),
                (None, None) => Verdict::Incomplete,
            },
        };
        let Verdict::Complete(mut table) = verdict else { return verdict };
        // Until a blank is known, a line of dashes is a rule.
        if table.is_filler(line, false) {
            return Verdict::Incomplete;
        }
        let last = table.header.as_ref().map_or(line, |header| &header.text);
        table.trailing = table.delimiter.is_some_and(|delimiter| last.last() == Some(&delimiter))
            && (table.header.is_some() || !matches!(table.spelling, Spelling::Separate { width: 81 | 162 }));
        table.blank = cells::blank_in(&line[table.spans(line).puzzle]);
        table.titles = titles.iter().map(|title| without_digits(title)).collect();
        table.titles.retain(|title| title.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()));
        Verdict::Complete(table)
    }

    /// The layout of an input that has no complete record.
    pub(in crate::formats::text) fn without_records(titles: &[&[u8]]) -> Self {
        let Some(title) = titles.iter().rfind(|title| is_header(title)) else { return Self::default() };
        let delimiter = DELIMITERS[..4].iter().copied().find(|delimiter| title.contains(delimiter));
        let header = Header::new(title, delimiter);
        let column = |role| header.names.iter().position(|name| Role::of(name) == role);
        let puzzle = column(Role::Puzzle).unwrap_or(0);
        let solution = column(Role::Solution).filter(|&solution| solution != puzzle);
        let trailing = header.text.last().copied() == delimiter;
        Self { delimiter, puzzle, solution, trailing, header: Some(header), ..Self::default() }
    }

    /// Finds the header and the fields of the puzzle and the solution.
    fn with_columns(mut self, line: &[u8], titles: &[&[u8]], column: Option<&Column>) -> Verdict {
        if self.delimiter.is_none() && self.spelling == Spelling::Packed {
            // The first row may be short of the header's fields.
            let named = |title: &&[u8], delimiter| {
                let names = Header::new(title, Some(delimiter)).names;
                names.len() > 1 && Role::of(&names[0]) == Role::Puzzle && is_header(title)
            };
            self.delimiter =
                DELIMITERS[..3].iter().copied().find(|&it| titles.last().is_some_and(|title| named(title, it)));
        }
        let fields: Vec<&[u8]> = contents(line, self.delimiter).map(|span| &line[span]).collect();
        let holds_board = |field: &[u8]| {
            (is_board_like(field) && !is_pencil_marks(field))
                || self.board(field).is_ok()
                || (self.spelling == Spelling::Spread && is_spread_like(field))
        };
        let mut boards: Vec<usize> = (0..fields.len()).filter(|&index| holds_board(fields[index])).collect();
        self.header = find_header(titles, self.delimiter, fields.len(), &boards, column);
        let names = self.header.as_ref().map_or(&[][..], |header| &header.names);
        let role = |index: usize| names.get(index).map_or(Role::Unknown, |name| Role::of(name));
        let candidate = |&index: &usize| Candidate { role: role(index), blanks: count_blanks(fields[index]) };

        // A field named `puzzle` that holds no board is a lost puzzle, unless another field has one: then it is an id.
        if !boards.iter().map(candidate).any(Candidate::is_open) {
            boards.extend((0..fields.len()).find(|&index| role(index) == Role::Puzzle && !boards.contains(&index)));
        }
        let chosen = match column {
            None => column::puzzle(boards.iter().map(candidate)),
            Some(column) => index_of(column, names).and_then(|index| boards.iter().position(|&board| board == index)),
        };
        let Some(chosen) = chosen else { return Verdict::WrongColumn(names.to_vec()) };
        self.puzzle = boards[chosen];
        if self.board(fields[self.puzzle]).is_err() {
            return Verdict::Incomplete;
        }
        // Where the first solution is missing, its field's name or our word for none still tells its place.
        let is_vacant = |index: usize| match fields.get(index) {
            Some(field) if role(index) == Role::Solution => field.is_empty() || !field.iter().all(u8::is_ascii_digit),
            // A rating has empty fields after its word.
            Some(field) => {
                names.is_empty()
                    && our_word(field) == Some("unsolvable")
                    && fields.get(index + 1).is_none_or(|next| !next.is_empty())
            }
            None => role(index) == Role::Solution,
        };
        let vacant = || (0..fields.len().max(names.len())).find(|&index| index != self.puzzle && is_vacant(index));
        self.solution =
            column::solution(boards.iter().map(candidate), chosen).map(|index| boards[index]).or_else(vacant);
        self.boards = boards.len().max(1 + usize::from(self.solution.is_some()));
        self.chosen = column.is_some();
        self.tentative =
            !self.chosen && self.boards == 1 && role(self.puzzle) != Role::Puzzle && !candidate(&self.puzzle).is_open();
        Verdict::Complete(self)
    }

    /// Whether the header numbers the cells in another order than the fields have, as sorting by name does.
    fn has_cells_out_of_order(&self) -> bool {
        let Some(names) = self.header.as_ref().map(|header| &header.names[self.puzzle..][..81]) else { return false };
        let numbers = |name: &String| {
            name.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect::<Vec<u32>>()
        };
        let are_alike = names.iter().all(|name| without_digits(name.as_bytes()) == without_digits(names[0].as_bytes()));
        are_alike && !names.iter().map(numbers).is_sorted()
    }

    /// The layout of a line with a field for each cell.
    fn separate(line: &[u8], delimiter: u8, titles: &[&[u8]], column: Option<&Column>) -> Option<Self> {
        let delimiter = Some(delimiter);
        let fields: Vec<&[u8]> = contents(line, delimiter).map(|span| &line[span]).collect();
        let width = Some(fields.len()).filter(|&width| width >= 81)?;
        let names_cells = |header: &Header| header.names.iter().filter(|name| names_cell(name)).count() >= 81;
        let header = titles.iter().rev().map(|title| Header::new(title, delimiter)).find(names_cells);
        let names = header.as_ref().map_or(&[][..], |header| &header.names);
        // A header of another width shows that this line has lost or gained a field.
        if !names.is_empty() && names.len() != width {
            return None;
        }
        let is_cell =
            |index: usize| single_cell(fields[index]).is_some() && names.get(index).is_none_or(|name| names_cell(name));
        let start = match column {
            Some(column) => index_of(column, names)?,
            None => (0..width).find(|&index| is_cell(index))?,
        };
        let mut run: Range<usize> = start..(start..width).find(|&index| !is_cell(index)).unwrap_or(width);
        // With empty fields for blanks, a trailing delimiter can't be told from a field too many.
        if run.end == width
            && run.len() % 81 == 1
            && fields[run.clone()].iter().position(|it| it.is_empty()) == Some(run.len() - 1)
        {
            run.end -= 1;
        }
        if run.len() != 81 && run.len() != 162 && (column.is_none() || run.len() < 81) {
            return None;
        }
        let solution = (run.len() == 162).then_some(start + 81);
        let spelling = Spelling::Separate { width };
        Some(Self { delimiter, spelling, puzzle: start, solution, header, ..Self::default() })
    }
}

/// Pencil marks beside a puzzle are just another field.
fn is_pencil_marks(field: &[u8]) -> bool {
    field.len() == 729
}

/// Cells are named by their number, or by row and column; an index or a rating is not.
fn names_cell(name: &str) -> bool {
    name.bytes().any(|byte| byte.is_ascii_digit()) && !name.starts_with("Unnamed")
}

/// The title that names a board's field, else the nearest one that has the record's shape.
fn find_header(
    titles: &[&[u8]],
    delimiter: Option<u8>,
    width: usize,
    boards: &[usize],
    column: Option<&Column>,
) -> Option<Header> {
    // `#,puzzle` is a header, though it looks like a comment.
    let eligible =
        |title: &&&[u8]| !is_comment(title) || (title.get(1).copied() == delimiter && delimiter != Some(b' '));
    let headers = || titles.iter().rev().filter(eligible).map(|title| Header::new(title, delimiter));
    let names_board = |header: &Header| match column {
        Some(column @ Column::Name(_)) => index_of(column, &header.names).is_some(),
        _ => {
            (delimiter != Some(b' ') || header.names.len() == width)
                && boards
                    .iter()
                    .filter_map(|&index| header.names.get(index))
                    .any(|name| Role::of(name) != Role::Unknown)
        }
    };
    let fits = |header: &Header| match delimiter {
        None => is_header(&header.text),
        Some(b' ' | b':') => header.names.len() == width && is_header(&header.text),
        Some(_) => {
            header.names.len() >= width
                && boards.iter().all(|&index| header.names[index].chars().any(char::is_alphabetic))
        }
    };
    headers().find(names_board).or_else(|| headers().find(fits))
}

impl Header {
    fn new(line: &[u8], delimiter: Option<u8>) -> Self {
        let name = |span| String::from_utf8_lossy(&line[span]).replace("\"\"", "\"");
        // A tab at either end is a field, not padding.
        let text = if delimiter == Some(b'\t') { line } else { trim(line) };
        Self { text: text.to_vec(), names: contents(line, delimiter).map(name).collect() }
    }
}

/// Whether a line is plainly a header, with no record under it to compare with.
pub(in crate::formats::text) fn is_header(line: &[u8]) -> bool {
    let is_known = |name: &String| {
        Role::of(name) != Role::Unknown
            || ["board", "grid", "sudoku"].iter().any(|known| known.eq_ignore_ascii_case(name))
    };
    let is_identifier = |name: &String| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    !is_comment(line)
        && DELIMITERS.into_iter().any(|delimiter| {
            let names = Header::new(line, Some(delimiter)).names;
            match delimiter {
                b' ' => names.iter().all(is_known) && !names.is_empty(),
                b':' => names.iter().all(is_identifier) && names.iter().any(is_known),
                _ => {
                    let is_word = |name: &String| name.starts_with(char::is_alphabetic) && name.len() < 30;
                    names.iter().any(is_known)
                        || (names.len() > 1 && !line.contains(&b' ') && names.iter().all(is_word))
                }
            }
        })
}

pub(super) fn without_digits(line: &[u8]) -> Vec<u8> {
    trim(line).iter().copied().filter(|byte| !byte.is_ascii_digit()).collect()
}
