//! From the rows that belong together to a board.

use super::layout::Placed;
use super::row::{MAX_WIDTH, Row, Token};
use crate::Board;
use crate::formats::damage::Damage;

/// A block of more than nine rows, without those that are plainly none of its grid's.
pub(super) fn without_extras(mut rows: &[Placed]) -> Vec<Placed> {
    // Where dashes are blanks, only their places tell rules from rows.
    let is_dashes = |it: &Placed| it.row.blank == Some(b'-') && it.row.tokens().iter().all(|&it| it == Token::Cell(0));
    if rows.len() == 11 && is_dashes(&rows[3]) && is_dashes(&rows[7]) {
        return [&rows[..3], &rows[4..7], &rows[8..]].concat();
    }
    let (usual, has_blanks) = (rows[rows.len() / 2].row, rows.iter().skip(1).any(|it| it.row.has_blanks()));
    let is_odd = |row: &Row| {
        let is_unlike = row.len != usual.len || (!row.is_exact() && usual.is_exact());
        is_unlike && (!row.is_exact() || row.is_ruler() || row.is_void()) && row.flaw != Some(Damage::Missing)
    };
    while rows.len() > 9 {
        match rows {
            [first, rest @ ..] if is_odd(&first.row) => rows = rest,
            [first, rest @ ..] if first.row.is_ruler() && (has_blanks || first.row.has_blanks()) => rows = rest,
            [rest @ .., last] if is_odd(&last.row) => rows = rest,
            _ => break,
        }
    }
    rows.to_vec()
}

/// The board in these rows, if they are nine.
pub(super) fn board(rows: &[Placed]) -> Result<Board, Damage> {
    let nine = <&[Placed; 9]>::try_from(rows).map_err(|_| Damage::Rows(rows.len() as u32));
    nine.and_then(|rows| cells(&rows.map(|it| it.row))).map_err(|cause| flaw(rows).unwrap_or(cause))
}

/// What these rows are, if several of them say that they are something that we don't read.
pub(super) fn flaw(rows: &[Placed]) -> Option<Damage> {
    let flaw = rows.iter().find_map(|it| it.row.flaw)?;
    (rows.iter().filter(|it| it.row.flaw == Some(flaw)).count() >= rows.len().min(3)).then_some(flaw)
}

/// How many cells are in a row, if these are the rows of a grid of another size.
pub(super) fn size(rows: &[Placed]) -> Option<u32> {
    let is_square = match rows.len() {
        side @ (4 | 6) => rows.iter().all(|it| it.row.len == side),
        16 => rows.iter().all(|it| it.row.len >= 16),
        _ => false,
    };
    is_square.then_some(rows.len() as u32)
}

fn cells(rows: &[Row; 9]) -> Result<Board, Damage> {
    let mut widths = rows.map(|row| row.len);
    widths.sort_unstable();
    let width = widths[4];
    // With no cell left empty, a trailing delimiter more or less shifts nothing.
    let is_full = |row: &Row| {
        (9..=MAX_WIDTH).contains(&row.len)
            && row.tokens.iter().enumerate().all(|(at, &it)| (it == Token::Empty) == (at >= 9))
    };
    let culprit = |index: usize| Damage::Row(index as u32 + 1);
    if let Some(index) =
        rows.iter().position(|row| !is_full(row) && (row.len != width || !(9..=MAX_WIDTH).contains(&width)))
    {
        return Err(culprit(index));
    }

    // Strip the rows' numbers and the empty columns.
    let column = |index: usize| rows.iter().map(move |row| row.tokens[index]);
    let is_numbers = |index| {
        column(index).eq((0..9).map(Token::Cell))
            || column(index).eq((1..10).map(Token::Cell))
            || column(index).eq((1..10).map(Token::Letter))
            || column(index).eq([1, 2, 3, 4, 5, 6, 7, 8, 10].map(Token::Letter))
    };
    let is_empty = |index| column(index).all(|token| token == Token::Empty);
    let mut columns = 0..width.max(9);
    if columns.len() > 9 && is_numbers(0) {
        columns.start = 1;
    }
    while columns.len() > 9 {
        let (first, last) = (columns.start, columns.end - 1);
        // Empty columns on both sides of fewer than nine leave the grid's place in doubt.
        let is_in_doubt =
            first == 0 && is_empty(first) && columns.clone().filter(|&index| !is_empty(index)).count() < 9;
        match () {
            () if (is_empty(last) && !is_in_doubt) || (first == 1 && is_numbers(last)) => columns.end -= 1,
            () if is_empty(first) && !(is_empty(last) && is_in_doubt) => columns.start += 1,
            () => return Err(culprit(0)),
        }
    }

    let mut board = Board::EMPTY;
    for (index, (cells, row)) in board.0.chunks_exact_mut(9).zip(rows).enumerate() {
        if row.len < columns.end {
            return Err(culprit(index));
        }
        for (cell, token) in cells.iter_mut().zip(&row.tokens[columns.clone()]) {
            *cell = match *token {
                Token::Cell(cell) => cell,
                Token::Empty => 0,
                Token::Letter(_) | Token::Foreign => return Err(culprit(index)),
            };
        }
    }
    Ok(board)
}
