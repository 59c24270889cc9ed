//! Minlex forms against brute force.

use crate::oracle::{self, Dice};
use sudoku_batch::{Board, BoardFamily};

/// The 1,296 orders of nine rows or columns that keep each three together.
fn line_orders() -> Vec<[usize; 9]> {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |n: usize| {
        let within = [orders[n / 6 % 6], orders[n / 36 % 6], orders[n / 216]];
        std::array::from_fn(|line| 3 * orders[n % 6][line / 3] + within[line / 3][line % 3])
    };
    (0..1296).map(order).collect()
}

/// Tries all 3,359,232 rearrangements, labelling the digits in the order that they appear.
fn brute_force(board: &Board) -> Board {
    let (orders, cells, mut best) = (line_orders(), board.cells(), [9; 81]);
    for (row_step, column_step) in [(9, 1), (1, 9)] {
        for rows in &orders {
            'columns: for columns in &orders {
                let (mut labels, mut labelled, mut smaller) = ([0; 10], 0, false);
                for (cell, best) in best.iter_mut().enumerate() {
                    let digit = usize::from(cells[rows[cell / 9] * row_step + columns[cell % 9] * column_step]);
                    if digit != 0 && labels[digit] == 0 {
                        labelled += 1;
                        labels[digit] = labelled;
                    }
                    smaller |= labels[digit] < *best;
                    if smaller {
                        *best = labels[digit];
                    } else if labels[digit] > *best {
                        continue 'columns;
                    }
                }
            }
        }
    }
    oracle::board(best)
}

fn keeping(grid: &Board, keep: impl Fn(usize, usize, u8) -> bool) -> Board {
    let cells = grid.cells();
    oracle::board(std::array::from_fn(|cell| if keep(cell / 9, cell % 9, cells[cell]) { cells[cell] } else { 0 }))
}

/// Boards in which many rearrangements tie.
fn regular_boards(grid: &Board) -> Vec<Board> {
    let patterns: [fn(usize, usize, u8) -> bool; 8] = [
        |_, _, _| true,
        |row, _, _| row == 4,
        |row, column, _| row == 0 || column == 0,
        |row, column, _| row / 3 == column / 3,
        |row, column, _| row == column,
        |row, column, _| (row % 3, column % 3) == (column / 3, row / 3),
        |_, _, digit| digit <= 2,
        |_, _, digit| digit != 9,
    ];
    patterns.iter().map(|keep| keeping(grid, keep)).collect()
}

#[test]
fn random_boards_match_brute_force() {
    let mut dice = Dice(1);
    for clues in [3, 9, 14, 17, 22, 26, 30, 40, 60, 75, 80, 81, 81] {
        let board = oracle::thinned(&mut dice, clues);
        assert_eq!(board.canonical(), Some(brute_force(&board)), "{board}");
    }
}

#[test]
fn regular_boards_match_brute_force() {
    let shifted = BoardFamily::shift().iter().next().unwrap();
    for board in regular_boards(&shifted) {
        assert_eq!(board.canonical(), Some(brute_force(&board)), "{board}");
    }
    assert_eq!(Board::EMPTY.canonical(), Some(Board::EMPTY));
}

#[test]
fn every_disguise_has_the_same_form_and_none_is_smaller() {
    let mut dice = Dice(2);
    let mut boards = regular_boards(&oracle::grid(&mut dice));
    boards.extend((0..820).map(|index| oracle::thinned(&mut dice, index % 82)));
    for board in boards {
        let form = board.canonical().unwrap();
        assert_eq!((form.canonical(), form.clues()), (Some(form), board.clues()), "{board}");
        for disguise in board.disguises(1).take(8) {
            assert!(disguise.canonical() == Some(form) && form <= disguise, "{board} as {disguise}");
        }
    }
}

#[test]
fn only_clashing_givens_have_no_form() {
    for (a, b) in (0..81).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let mut cells = [0; 81];
        (cells[a], cells[b]) = ((a % 9 + 1) as u8, (a % 9 + 1) as u8);
        assert_eq!(oracle::board(cells).canonical().is_none(), oracle::clashes(&cells), "cells {a} and {b}");
    }
}
