//! Boards as lines, grids and framed grids. Lines and grids of side 9 are vectorised.

use crate::formats::batch::Value;
use crate::formats::characters::{character, encode};
use crate::formats::format::Format;
use crate::formats::style::Style;
use crate::{Board, Rules};

/// Appends boards in the style's format, with its separator between them. The rules say where a frame's lines go.
pub(crate) fn write(style: &Style, cells: &[u8], rules: &Rules, out: &mut Vec<u8>) {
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
