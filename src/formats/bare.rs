//! Writing the formats that have no named fields: `line`, `grid` and `pretty`. Lines and grids of side 9 are vectorised.

use super::batch::{Batch, Lineage, Present, Status, Value, Values};
use super::block::Block;
use super::characters::{character, encode};
use super::format::Format;
use super::layout::Layout;
use super::steps;
use super::style::Style;
use crate::{Board, Rules};

/// Writes the rows of one chunk.
pub(super) struct Bare<'a> {
    style: &'a Style,
    answers: &'a [usize],
    /// The rules of the rows that name none.
    rules: &'a Rules,
    has_lists: bool,
    /// The record that the last row was from.
    record: Option<usize>,
}

impl<'a> Bare<'a> {
    /// `answers` are the layout's [shown](Layout::shown) fields.
    pub(super) fn new(layout: &'a Layout, answers: &'a [usize]) -> Self {
        Self { style: &layout.style, answers, rules: &layout.boards.rules, has_lists: layout.has_lists, record: None }
    }

    pub(super) fn encode(&mut self, batch: &Batch<'_>, lineage: Lineage<'_>, block: &mut Block) {
        let (style, mut row) = (self.style, 0);
        let only_answer = match *self.answers {
            [field] if !matches!(batch.columns[field].1, Present::Where(_)) => Some(batch.columns[field].0),
            _ => None,
        };
        let is_plain_line = style.format == Format::Line && batch.side == 9 && style.has_digits() && !style.crlf;
        while row < batch.len() {
            let record = lineage.record(row);
            let starts_list = self.has_lists && self.record.replace(record) != Some(record);
            block.separate(style.empty_lines(usize::from(style.format.is_parted()) + usize::from(starts_list)));
            let out = &mut block.bytes;
            if let Some(word) = batch.statuses[row].word() {
                style.line(word, out);
                row += 1;
                continue;
            }
            let rows = match only_answer {
                // Each list has one row, as it has where all solutions are listed of puzzles that have only one.
                Some(Values::Cells(all)) if self.has_lists && is_plain_line && matches!(lineage, Lineage::From(_)) => {
                    let rows = answered(&batch.statuses[row..]);
                    let boards = Board::view_all(&all[81 * row..][..81 * rows]);
                    style.backend.vectorised(
                        #[inline(always)]
                        || lines(boards, style.blank_character(), *b"\n\n", out),
                    );
                    out.pop();
                    self.record = Some(lineage.record(row + rows - 1));
                    rows
                }
                Some(Values::Cells(all)) if style.format != Format::Pretty => {
                    let (rows, area) = (self.run_from(row, batch, lineage), batch.side * batch.side);
                    write_boards(style, &all[row * area..][..rows * area], self.rules, out);
                    rows
                }
                Some(Values::Numbers(all)) if !style.format.is_parted() => {
                    let rows = self.run_from(row, batch, lineage);
                    write_numbers(style, &all[row..][..rows], out);
                    rows
                }
                Some(Values::Steps(all)) => {
                    steps::sentences(&all[row], style.format == Format::Pretty, |line| style.line(line, out));
                    1
                }
                _ => {
                    self.write_answers(batch, row, out);
                    1
                }
            };
            row += rows;
        }
    }

    /// How many rows from `first` on have an answer and belong to one list. They can be written in one go.
    fn run_from(&self, first: usize, batch: &Batch<'_>, lineage: Lineage<'_>) -> usize {
        let statuses = &batch.statuses[first..];
        if self.has_lists {
            let record = lineage.record(first);
            let is_in_list =
                |&(row, status): &(usize, &Status)| status.word().is_none() && lineage.record(row) == record;
            return (first..).zip(statuses).take_while(is_in_list).count();
        }
        answered(statuses)
    }

    /// Answers share a line, joined by commas if one is a board, and by slashes if all are decimals, as in
    /// `11.9/11.9/11.8`. A grid has its rules as a label above it, and the
    /// other answers as a comment below. Both read back.
    fn write_answers(&self, batch: &Batch<'_>, row: usize, out: &mut Vec<u8>) {
        let style = self.style;
        let values = self.answers.iter().map(|&field| batch.value(field, row)).filter(|value| *value != Value::Missing);
        let is_board = |value: &Value<'_>| matches!(value, Value::Board(_) | Value::Marks(_));
        let is_rules = |value: &Value<'_>| matches!(value, Value::Rules(_));
        let has_board = values.clone().any(|value| is_board(&value));
        if !(has_board && style.format.is_parted()) {
            let are_decimals = values.clone().all(|value| matches!(value, Value::Decimal(..)));
            let gap = if are_decimals { b'/' } else { b' ' };
            style.joined(values, if has_board { b',' } else { gap }, out);
            return style.end_line(out);
        }
        let mut gap: &[u8] = b"";
        for board in values.clone().filter(is_board) {
            out.extend_from_slice(std::mem::replace(&mut gap, style.separator()));
            if let Some(rules) = values.clone().find(is_rules) {
                out.extend_from_slice(b"rules: ");
                style.value(rules, out);
                style.end_line(out);
            }
            if let Value::Board(cells) = board {
                write_boards(style, cells, batch.rules(row).unwrap_or(self.rules), out);
            } else {
                style.value(board, out);
                style.end_line(out);
            }
        }
        let mut others = values.filter(|value| !is_board(value) && !is_rules(value)).peekable();
        if others.peek().is_some() {
            out.extend_from_slice(b"# ");
            style.joined(others, b' ', out);
            style.end_line(out);
        }
    }
}

/// How many of the first rows have an answer.
fn answered(statuses: &[Status]) -> usize {
    // A whole group is looked at with no early way out, which the compiler can vectorise.
    let is_ok = |group: &&[Status; 32]| group.iter().fold(true, |all, &status| all & (status == Status::Ok));
    let known = 32 * statuses.as_chunks().0.iter().take_while(is_ok).count();
    known + statuses[known..].iter().take_while(|status| status.word().is_none()).count()
}

/// Appends a line for each number.
fn write_numbers(style: &Style, numbers: &[u64], out: &mut Vec<u8>) {
    // Counts are single digits as a rule, and the compiler can vectorise writing those.
    if !style.crlf && numbers.iter().fold(0, |bits, number| bits | number) < 10 {
        return out.extend(numbers.iter().flat_map(|&digit| [b'0' + digit as u8, b'\n']));
    }
    for &number in numbers {
        style.value(Value::Number(number), out);
        style.end_line(out);
    }
}

/// Appends boards in the style's format, with its separator between them. The rules say where a frame's lines go.
pub(crate) fn write_boards(style: &Style, cells: &[u8], rules: &Rules, out: &mut Vec<u8>) {
    if rules.side() != 9 || !style.has_digits() || style.format == Format::Pretty {
        return one_by_one(style, cells, rules, out);
    }
    let (boards, blank) = (Board::view_all(cells), style.blank_character());
    style.backend.vectorised(
        #[inline(always)]
        || match (style.format, style.crlf) {
            (Format::Grid, false) => grids(boards, blank, *b"\n", out),
            (Format::Grid, true) => grids(boards, blank, *b"\r\n", out),
            (_, false) => lines(boards, blank, *b"\n", out),
            (_, true) => lines(boards, blank, *b"\r\n", out),
        },
    );
}

fn one_by_one(style: &Style, cells: &[u8], rules: &Rules, out: &mut Vec<u8>) {
    let side = rules.side();
    for (index, board) in cells.chunks_exact(side * side).enumerate() {
        if index > 0 {
            out.extend_from_slice(style.separator());
        }
        match style.format {
            Format::Pretty => framed(style, board, rules, out),
            Format::Grid => {
                for row in board.chunks_exact(side) {
                    for &cell in row {
                        number(cell, style.blank_character(), 1, out);
                    }
                    out.pop();
                    style.end_line(out);
                }
            }
            _ => {
                style.value(Value::Board(board), out);
                style.end_line(out);
            }
        }
    }
}

/// A jigsaw has no boxes, so it gets only the outer frame.
fn framed(style: &Style, board: &[u8], rules: &Rules, out: &mut Vec<u8>) {
    let (side, digits) = (rules.side(), if rules.side() > 9 { 2 } else { 1 });
    let (height, width) = rules.box_shape().unwrap_or((side, side));
    let rule = format!("+{}", "-".repeat(width * (digits + 1) + 1)).repeat(side / width) + "+";
    style.line(&rule, out);
    for band in board.chunks_exact(height * side) {
        for row in band.chunks_exact(side) {
            for part in row.chunks_exact(width) {
                out.extend_from_slice(b"| ");
                part.iter().for_each(|&cell| number(cell, style.blank_character(), digits, out));
            }
            style.line("|", out);
        }
        style.line(&rule, out);
    }
}

/// Writes a cell's number in at least so many characters, and a space.
fn number(cell: u8, blank: u8, digits: usize, out: &mut Vec<u8>) {
    if cell > 9 {
        out.extend([b'0' + cell / 10, b'0' + cell % 10, b' ']);
    } else {
        out.extend_from_slice(&[b' ', character(cell, blank), b' '][2 - digits..]);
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
const GRIDS_AT_ONCE: usize = 64;

#[inline(always)]
fn grids<const END: usize>(boards: &[Board], blank: u8, end: [u8; END], out: &mut Vec<u8>) {
    let (row_len, grid_len) = (17 + END, 9 * (17 + END) + END);
    out.reserve(boards.len() * grid_len);
    for some in boards.chunks(GRIDS_AT_ONCE) {
        let start = out.len();
        out.resize(start + some.len() * grid_len, 0);
        for (board, grid) in some.iter().zip(out[start..].chunks_exact_mut(grid_len)) {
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
