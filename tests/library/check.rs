//! The checker, against the oracle.

use crate::oracle::{self, Dice};
use sudoku_batch::Board;

#[test]
fn it_agrees_with_the_oracle_on_grids_with_a_little_damage() {
    let (mut dice, mut verdicts) = (Dice(7), [0; 2]);
    for _ in 0..40 {
        let grid = oracle::grid(&mut dice);
        for _ in 0..300 {
            let (mut cells, mut givens) = (*grid.cells(), [0; 81]);
            let (one, other) = (dice.below(81), dice.below(81));
            givens[other] = cells[other];
            match dice.below(4) {
                0 => cells[one] = dice.below(10) as u8,
                1 => cells.swap(one, other),
                2 => (0..9).for_each(|column| cells.swap(one / 9 * 9 + column, other / 9 * 9 + column)),
                _ => (0..9).for_each(|row| cells.swap(9 * row + one % 9, 9 * row + other % 9)),
            }
            let (board, puzzle) = (oracle::board(cells), oracle::board(givens));
            assert_eq!(board.verify().is_ok(), oracle::is_solution(&Board::EMPTY, &board), "{board}");
            assert_eq!(board.verify_solution_of(&puzzle).is_ok(), oracle::is_solution(&puzzle, &board), "{board}");
            verdicts[usize::from(board.verify().is_ok())] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
}

#[test]
fn it_names_what_is_wrong() {
    let flaw = |damage: fn(&mut [u8; 81])| {
        let mut cells = std::array::from_fn(|cell| ((cell % 9 + 3 * (cell / 9) + cell / 27) % 9 + 1) as u8);
        damage(&mut cells);
        oracle::board(cells).verify().unwrap_err().to_string()
    };
    assert_eq!(flaw(|cells| cells[0] = 4), "row 1 has two 4s");
    assert_eq!(flaw(|cells| cells[72..].fill(6)), "row 9 has nine 6s");
    assert_eq!(flaw(|cells| cells.swap(7, 8)), "column 8 has two 9s");
    assert_eq!(flaw(|cells| cells[45..63].rotate_left(9)), "box 4 has two 3s");
    assert_eq!(flaw(|cells| cells[17] = 0), "row 2, column 9 is blank");
    assert_eq!(flaw(|cells| cells[79..].fill(0)), "2 cells are blank, the first in row 9, column 8");
}
