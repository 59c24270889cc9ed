//! The output formats.

use std::io::Write;

use super::characters::{character, encode};
use crate::{Backend, Board};

/// How results are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// 81 characters on a line
    #[default]
    Line,
    /// Nine rows of nine digits, with an empty line between boards
    Grid,
    /// A framed grid, for people
    Pretty,
    /// Named fields under a header
    Csv,
    /// A JSON object on each line
    Jsonl,
}

impl Format {
    /// Whether results are rows of named fields.
    pub(crate) fn has_fields(self) -> bool {
        matches!(self, Self::Csv | Self::Jsonl)
    }

    /// Whether an empty line stands between results.
    pub(crate) fn is_parted(self) -> bool {
        matches!(self, Self::Grid | Self::Pretty)
    }
}

/// One field of a result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value<'a> {
    Board(&'a Board),
    Number(u64),
    /// A finite number, and how many decimals it is written with.
    Decimal(f64, usize),
    /// One of the program's own words. It is not escaped, so it must never be a user's text.
    Word(&'a str),
    /// Empty in CSV, `null` in JSON.
    Missing,
}

/// The `status` field of a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Ok,
    /// There is a result, but a limit cut it short.
    Limit,
    Invalid,
    Unsolvable,
    Multiple,
}

impl Status {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Limit => "limit",
            Self::Invalid => "invalid",
            Self::Unsolvable => "unsolvable",
            Self::Multiple => "multiple",
        }
    }

    /// The word that stands in place of the result, if there is no result.
    pub(crate) fn word(self) -> Option<&'static str> {
        (!matches!(self, Self::Ok | Self::Limit)).then(|| self.name())
    }
}

/// Appends results to a buffer. Every method but [`Style::value`] writes whole lines.
///
/// The empty line between two calls' grids is the caller's to write ([`Style::separator`]), since only the caller
/// knows whether anything came before.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    format: Format,
    /// As the user chose it.
    pub(super) blank: Option<u8>,
    crlf: bool,
    backend: Backend,
}

impl Style {
    /// Without `blank`, a blank is `0` in a grid, the input's own in kept lines, and `.` elsewhere.
    pub(crate) fn new(format: Format, blank: Option<u8>, crlf: bool, backend: Backend) -> Self {
        Self { format, blank, crlf, backend }
    }

    pub(crate) fn format(&self) -> Format {
        self.format
    }

    #[inline(always)]
    pub(crate) fn line_end(&self) -> &'static [u8] {
        if self.crlf { b"\r\n" } else { b"\n" }
    }

    /// What stands between two results: an empty line between grids, otherwise nothing.
    pub(crate) fn separator(&self) -> &'static [u8] {
        if self.format.is_parted() { self.line_end() } else { b"" }
    }

    /// The header of `csv`; nothing in other formats.
    pub(crate) fn header(&self, names: &[&str], out: &mut Vec<u8>) {
        if self.format == Format::Csv {
            self.line(&names.join(","), out);
        }
    }

    /// A word in place of a board, or a remark under one.
    pub(crate) fn line(&self, text: &str, out: &mut Vec<u8>) {
        out.extend_from_slice(text.as_bytes());
        self.end_line(out);
    }

    /// One board as a grid, a framed grid or, in the other formats, a line.
    #[inline]
    pub(crate) fn board(&self, board: &Board, out: &mut Vec<u8>) {
        self.boards(std::slice::from_ref(board), out);
    }

    /// Boards as [`Style::board`] writes them, with the separator between them. This is the fast path.
    pub(crate) fn boards(&self, boards: &[Board], out: &mut Vec<u8>) {
        let blank = self.blank();
        self.backend.vectorised(
            #[inline(always)]
            || match (self.format, self.crlf) {
                (Format::Pretty, _) => self.framed(boards, out),
                (Format::Grid, false) => grids(boards, blank, *b"\n", out),
                (Format::Grid, true) => grids(boards, blank, *b"\r\n", out),
                (_, false) => lines(boards, blank, *b"\n", out),
                (_, true) => lines(boards, blank, *b"\r\n", out),
            },
        );
    }

    /// Each number on a line.
    pub(crate) fn numbers(&self, numbers: &[u64], out: &mut Vec<u8>) {
        for &number in numbers {
            match number {
                0..10 => out.push(b'0' + number as u8),
                _ => self.value(Value::Number(number), out),
            }
            self.end_line(out);
        }
    }

    /// One row of `jsonl` or, in every other format, of comma-separated values.
    pub(crate) fn row(&self, names: &[&str], values: &[Value<'_>], out: &mut Vec<u8>) {
        self.fields(names.iter().copied().zip(values.iter().copied()), out);
    }

    /// The whole result for one record, in any format. `names` are the fields from `puzzle` to `status`, and `values`
    /// those between the two; any that are left out are missing.
    pub(crate) fn result(
        &self,
        names: &[&str],
        puzzle: Option<&Board>,
        values: &[Value<'_>],
        status: Status,
        out: &mut Vec<u8>,
    ) {
        if self.format.has_fields() {
            let between = values.iter().copied().chain(std::iter::repeat(Value::Missing)).take(names.len() - 2);
            let all = [puzzle.map_or(Value::Missing, Value::Board)].into_iter().chain(between);
            return self.fields(names.iter().copied().zip(all.chain([Value::Word(status.name())])), out);
        }
        match (status.word(), values) {
            (Some(word), _) => self.line(word, out),
            (None, [Value::Board(board)]) => self.board(board, out),
            (None, _) => {
                for (index, &value) in values.iter().enumerate() {
                    out.extend((index > 0).then_some(b' '));
                    self.value(value, out);
                }
                self.end_line(out);
            }
        }
    }

    /// A value alone, unquoted and with no line end.
    #[inline]
    pub(crate) fn value(&self, value: Value<'_>, out: &mut Vec<u8>) {
        match value {
            Value::Board(board) => out.extend_from_slice(&encode(board, self.blank())),
            Value::Number(number) => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
            Value::Decimal(number, decimals) => write!(out, "{number:.decimals$}").expect("a Vec takes every write"),
            Value::Word(word) => out.extend_from_slice(word.as_bytes()),
            Value::Missing => {}
        }
    }

    pub(super) fn json_member(&self, name: &str, value: Value<'_>, out: &mut Vec<u8>) {
        out.push(b'"');
        out.extend_from_slice(name.as_bytes());
        out.extend_from_slice(b"\":");
        match value {
            Value::Board(_) | Value::Word(_) => {
                out.push(b'"');
                self.value(value, out);
                out.push(b'"');
            }
            Value::Number(_) | Value::Decimal(..) => self.value(value, out),
            Value::Missing => out.extend_from_slice(b"null"),
        }
    }

    #[inline]
    pub(super) fn end_line(&self, out: &mut Vec<u8>) {
        if self.crlf {
            out.push(b'\r');
        }
        out.push(b'\n');
    }

    #[inline]
    fn blank(&self) -> u8 {
        self.blank.unwrap_or(if self.format == Format::Grid { b'0' } else { b'.' })
    }

    fn fields<'a>(&self, fields: impl Iterator<Item = (&'a str, Value<'a>)>, out: &mut Vec<u8>) {
        let json = self.format == Format::Jsonl;
        out.extend(json.then_some(b'{'));
        fields.enumerate().for_each(|(index, (name, value))| {
            out.extend((index > 0).then_some(b','));
            if json { self.json_member(name, value, out) } else { self.value(value, out) }
        });
        out.extend(json.then_some(b'}'));
        self.end_line(out);
    }

    #[inline(never)]
    fn framed(&self, boards: &[Board], out: &mut Vec<u8>) {
        const RULE: &str = "+-------+-------+-------+";
        for (index, board) in boards.iter().enumerate() {
            if index > 0 {
                self.end_line(out);
            }
            self.line(RULE, out);
            for band in board.0.chunks_exact(27) {
                for row in band.chunks_exact(9) {
                    let mut text = *b"| . . . | . . . | . . . |";
                    for (column, &cell) in row.iter().enumerate() {
                        text[2 + 2 * (column + column / 3)] = character(cell, self.blank());
                    }
                    out.extend_from_slice(&text);
                    self.end_line(out);
                }
                self.line(RULE, out);
            }
        }
    }
}

#[inline(always)]
fn lines<const END: usize>(boards: &[Board], blank: u8, end: [u8; END], out: &mut Vec<u8>) {
    out.reserve(boards.len() * (81 + END));
    for board in boards {
        let mut line = [0; 83];
        line[..81].copy_from_slice(&encode(board, blank));
        line[81..81 + END].copy_from_slice(&end);
        out.extend_from_slice(&line[..81 + END]);
    }
}

/// Grids written at a time: few enough that the bytes just zeroed are still in the L1 cache.
const BLOCK: usize = 64;

#[inline(always)]
fn grids<const END: usize>(boards: &[Board], blank: u8, end: [u8; END], out: &mut Vec<u8>) {
    let (row_len, grid_len) = (17 + END, 9 * (17 + END) + END);
    out.reserve(boards.len() * grid_len);
    for block in boards.chunks(BLOCK) {
        let start = out.len();
        out.resize(start + block.len() * grid_len, 0);
        for (board, grid) in block.iter().zip(out[start..].chunks_exact_mut(grid_len)) {
            if END == 1 {
                // Every cell is followed by one byte, so the grid is the board widened to 16 bits.
                for start in [0, 16, 32, 48, 64] {
                    spaced::<16>(&board.0[start..], blank, &mut grid[2 * start..]);
                }
                grid[160] = character(board.0[80], blank);
            }
            for row in 0..9 {
                if END > 1 {
                    spaced::<8>(&board.0[9 * row..], blank, &mut grid[row * row_len..]);
                    grid[row * row_len + 16] = character(board.0[9 * row + 8], blank);
                }
                grid[row * row_len + 17..][..END].copy_from_slice(&end);
            }
            grid[9 * row_len..].copy_from_slice(&end);
        }
    }
    if !boards.is_empty() {
        out.truncate(out.len() - END);
    }
}

/// Writes `N` cells, each followed by a space.
#[inline(always)]
fn spaced<const N: usize>(cells: &[u8], blank: u8, text: &mut [u8]) {
    let mut pairs = [[0; 2]; N];
    for (pair, &cell) in pairs.iter_mut().zip(&cells[..N]) {
        *pair = (u16::from(character(cell, blank)) | u16::from(b' ') << 8).to_le_bytes();
    }
    text[..2 * N].copy_from_slice(pairs.as_flattened());
}
