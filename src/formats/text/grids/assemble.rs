//! From the rows that belong together to a board.

use super::row::{MAX_WIDTH, Row, Token};
use crate::Board;
use crate::formats::text::Damage;

/// The lines between two rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Gap {
    pub(super) empties: u32,
    pub(super) rules: u32,
    pub(super) labels: u32,
}

/// The board in these rows, each with the gap above it.
pub(super) fn board(rows: &[(Gap, Row)]) -> Result<Board, Damage> {
    let is_dashes = |row: &Row| row.blank == Some(b'-') && row.tokens().iter().all(|&token| token == Token::Cell(0));
    let without_rules: Vec<_>;
    let rows = match rows {
        // Where dashes are blanks, only their places tell rules from rows.
        [_, _, _, (_, upper), _, _, _, (_, lower), _, _, _] if is_dashes(upper) && is_dashes(lower) => {
            without_rules = [&rows[..3], &rows[4..7], &rows[8..]].concat();
            &without_rules
        }
        [(_, first), rest @ ..] if rest.len() == 9 && is_apart(first, rest, true) => rest,
        [rest @ .., (_, last)] if rest.len() == 9 && is_apart(last, rest, false) => rest,
        _ => rows,
    };
    if rows.iter().skip(1).any(|(gap, _)| gap.labels > 0) {
        return Err(Damage::Interrupted);
    }
    let rows: &[_; 9] = rows.try_into().map_err(|_| Damage::Rows(rows.len() as u32))?;
    cells(&rows.map(|(_, row)| row))
}

/// Whether a tenth row, above or below the others, is plainly not one of them.
fn is_apart(row: &Row, others: &[(Gap, Row)], is_above: bool) -> bool {
    let has_blanks = others.iter().any(|(_, row)| row.blank.is_some() || row.tokens().contains(&Token::Empty));
    let is_odd = row.len != others[0].1.len || (!row.is_exact() && others[0].1.is_exact());
    is_odd || (is_above && row.is_ruler() && (has_blanks || row.tokens[0] == Token::Cell(0)))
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
