//! Which of the lines above a table's first record is its header.

use super::fields::contents;
use crate::formats::column::{Column, Role, index_of};
use crate::formats::text::lines::{DELIMITERS, Line, trim};
use crate::formats::text::words::{is_comment, is_placeholder};

/// The line that names a table's fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::formats::text) struct Header {
    /// The line, trimmed.
    pub(in crate::formats::text) text: Vec<u8>,
    pub(in crate::formats::text) names: Vec<String>,
    /// Where in the input it starts, and where the next line does.
    pub(in crate::formats::text) start: usize,
    pub(in crate::formats::text) next: usize,
    /// Whether it is surely a header, so that every row under it is a record. If not, it may be a title with commas.
    pub(in crate::formats::text) binds: bool,
}

impl Header {
    pub(super) fn new(line: &Line<'_>, delimiter: Option<u8>) -> Self {
        // A tab at either end is a field, not padding.
        let text = if delimiter == Some(b'\t') { line.text } else { trim(line.text) };
        Self {
            text: text.to_vec(),
            names: names(line.text, delimiter),
            start: line.start,
            next: line.next,
            binds: true,
        }
    }

    /// The header of a record with these `fields`, of which those at `boards` hold a board and those at `numbers` a
    /// number. It is the nearest title that names a board's field, else the nearest that has the record's shape.
    pub(super) fn find(
        titles: &[Line<'_>],
        delimiter: Option<u8>,
        (width, boards, numbers): (usize, &[usize], &[usize]),
        column: Option<&Column>,
    ) -> Option<Self> {
        // `#,puzzle` is a header, though it looks like a comment.
        let is_eligible = |title: &&Line<'_>| {
            !is_comment(title.text) || (title.text.get(1).copied() == delimiter && delimiter != Some(b' '))
        };
        let headers = || titles.iter().rev().filter(is_eligible).map(|title| Self::new(title, delimiter));
        // Titles have spaces and colons in them too.
        let is_weak = matches!(delimiter, Some(b' ' | b':'));
        let names_board = |header: &Self| match column {
            Some(column @ Column::Name(_)) => index_of(column, &header.names).is_some(),
            _ if is_weak && header.names.len() != width => false,
            _ => {
                boards.iter().filter_map(|&field| header.names.get(field)).any(|name| is_known(name))
                    || (!is_weak && !header.is_prose() && header.is_full() && header.puzzle(None).is_some())
            }
        };
        let fits = |header: &Self| match delimiter {
            None => is_header(&header.text),
            Some(_) if is_weak => header.names.len() == width && is_header(&header.text),
            Some(_) => {
                let is_name = |name: &str| name.chars().any(char::is_alphabetic) && !is_placeholder(name.as_bytes());
                header.names.len() >= width
                    && boards.iter().all(|&field| is_name(&header.names[field]))
                    && !numbers.iter().any(|&field| is_number(header.names[field].as_bytes()))
            }
        };
        let fitting = || {
            let header = headers().find(fits)?;
            Some(Self { binds: width > 1 && header.names.len() == width && !header.is_prose(), ..header })
        };
        let named = headers().find(|header| names_board(header) && (header.is_full() || width == 1));
        let mut header =
            named.or_else(|| fitting().filter(|it| !names_board(it))).or_else(|| headers().find(names_board))?;
        // A lone `Sudoku` or `Puzzles` is as likely to be a title.
        header.binds &=
            !matches!(&header.names[..], [name] if name.eq_ignore_ascii_case("sudoku") || name == "Puzzles");
        Some(header)
    }

    /// The nearest title that plainly names the puzzle's field among others, and its delimiter.
    pub(super) fn naming_puzzle(titles: &[Line<'_>], column: Option<&Column>) -> Option<(Self, u8)> {
        titles.iter().rev().filter(|title| !is_comment(title.text)).find_map(|title| {
            DELIMITERS[..4].iter().find_map(|&delimiter| {
                let header = Self::new(title, Some(delimiter));
                (header.is_full() && header.puzzle(column).is_some()).then_some((header, delimiter))
            })
        })
    }

    /// The field that is named as the puzzle's, by the user or by one of the usual words.
    pub(super) fn puzzle(&self, column: Option<&Column>) -> Option<usize> {
        match column {
            Some(column @ Column::Name(_)) => index_of(column, &self.names),
            _ => self.names.iter().position(|name| Role::of(name) == Role::Puzzle),
        }
    }

    /// Whether it has several names. A spreadsheet's title has one, and then empty fields.
    fn is_full(&self) -> bool {
        self.names.iter().filter(|name| !name.is_empty()).count() > 1
    }

    /// Whether its commas may be those of a sentence.
    pub(super) fn is_prose(&self) -> bool {
        self.text.windows(2).any(|pair| pair == b", " || pair == b"; ")
    }

    /// Whether a line is this header, as it stands or with other quotes.
    pub(super) fn is(&self, line: &[u8], delimiter: Option<u8>) -> bool {
        trim(line) == self.text
            || contents(line, delimiter).map(|name| &line[name]).eq(self.names.iter().map(String::as_bytes))
    }
}

fn names(line: &[u8], delimiter: Option<u8>) -> Vec<String> {
    contents(line, delimiter).map(|span| String::from_utf8_lossy(&line[span]).replace("\"\"", "\"")).collect()
}

/// Whether a name is one that boards usually have.
fn is_known(name: &str) -> bool {
    Role::of(name) != Role::Unknown || ["board", "grid", "sudoku"].iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Whether a field is a number, such as an id or a rating.
pub(super) fn is_number(field: &[u8]) -> bool {
    matches!(field, [b'0'..=b'9', ..]) && field.len() < 16 && field.iter().all(|&it| it.is_ascii_digit() || it == b'.')
}

/// Whether a line is plainly a header, with no record under it to compare with.
pub(in crate::formats::text) fn is_header(line: &[u8]) -> bool {
    let is_identifier = |name: &String| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    let is_word =
        |name: &String| name.starts_with(char::is_alphabetic) && name.len() < 30 && !is_placeholder(name.as_bytes());
    !is_comment(line)
        && DELIMITERS.into_iter().any(|delimiter| {
            let names = names(line, Some(delimiter));
            let has_known = names.iter().any(|name| is_known(name));
            match delimiter {
                b' ' => has_known && names.iter().all(|name| is_known(name)),
                b':' => has_known && names.iter().all(is_identifier),
                _ => has_known || (names.len() > 1 && !line.contains(&b' ') && names.iter().all(is_word)),
            }
        })
}
