//! Second solutions that can be seen without a search. They show over half of a minimal puzzle's clues to be needed.
//!
//! ```text
//!   1 . . | 2 . .      Two digits swap. Once a 1 becomes a 2, the 2s of its row, column and box must become 1s,
//!   2 . . | 1 . .      and so on.
//!
//!   1 . . | 2 . . | 3      Two rows of a band swap some columns. Once the 2 comes up, the upper row's own 2 must go
//!   2 . . | 3 . . | 1      down, and so on. Likewise two columns of a stack.
//! ```
//!
//! Each such chain closes. If it has touched no clue by then, it turns the solution into another.
//!
//! Following chains one at a time costs as much in mispredicted branches as the searches that it spares. So all chains
//! of a grid are worked out at once, in loops that the compiler vectorises.
#![allow(clippy::needless_range_loop)]

use super::givens::Givens;
use super::questions::Clue;
use crate::board::Board;

/// The things that can swap are numbered: 36 pairs of digits, 9 of rows and 9 of columns. Two spare numbers make whole
/// vectors of them. Counted from 0 and round in a circle, digit `d` makes pairs `4 * d..` with the four that follow it,
/// and line `l` makes its pair with the next one of its band or stack.
const PAIRS: usize = 56;
const ROW_PAIRS: usize = 36;
const COLUMN_PAIRS: usize = 45;

const NEXT_LINE: [usize; 9] = [1, 2, 0, 4, 5, 3, 7, 8, 6];

/// For each digit counted from 0, the eight others, counted from 1, and the pair that it makes with each.
const PARTNERS: [[(u8, u8); 8]; 9] = {
    let (mut partners, mut pair) = ([[(0, 0); 8]; 9], 0);
    while pair < ROW_PAIRS {
        let (digit, other) = (pair / 4, (pair / 4 + 1 + pair % 4) % 9);
        partners[digit][pair % 4] = (other as u8 + 1, pair as u8);
        partners[other][4 + pair % 4] = (digit as u8 + 1, pair as u8);
        pair += 1;
    }
    partners
};

/// A finished grid and its chains.
#[derive(Clone)]
pub(super) struct Swaps {
    grid: Board,
    /// By step and pair, the set of steps that are in one chain with it. A step of two lines is a place along them. Two
    /// digits swap in both their cells of a row or in neither, so their steps are the rows.
    chains: [[u16; PAIRS]; 9],
}

impl Swaps {
    pub(super) fn new(grid: &Board) -> Self {
        let mut chains = first_steps(grid);
        // Warshall's closure.
        for via in 0..9 {
            let onward = chains[via];
            for chain in &mut chains {
                for pair in 0..PAIRS {
                    chain[pair] |= if chain[pair] & (1 << via) != 0 { onward[pair] } else { 0 };
                }
            }
        }
        Self { grid: *grid, chains }
    }

    pub(super) fn grid(&self) -> &Board {
        &self.grid
    }

    /// Whether some swap changes the cell of `clue`, which was just removed, and none of the `givens`.
    #[inline]
    pub(super) fn can_change(&self, clue: Clue, givens: &Givens) -> bool {
        let (row, column) = (usize::from(clue.cell / 9), usize::from(clue.cell % 9));
        let is_free = |step: usize, pair: usize, fixed: u32| u32::from(self.chains[step][pair]) & fixed == 0;
        let mut can_change = false;
        for (other, pair) in PARTNERS[usize::from(clue.digit - 1)] {
            can_change |= is_free(row, pair.into(), givens.rows_with(clue.digit) | givens.rows_with(other));
        }
        for (line, step, pairs, houses) in [(row, column, ROW_PAIRS, 0), (column, row, COLUMN_PAIRS, 9)] {
            let (next, last, fixed) = (NEXT_LINE[line], NEXT_LINE[NEXT_LINE[line]], givens.filled(houses + line));
            can_change |= is_free(step, pairs + line, fixed | givens.filled(houses + next));
            can_change |= is_free(step, pairs + last, fixed | givens.filled(houses + last));
        }
        can_change
    }
}

/// By step and pair, the steps that it forces directly.
fn first_steps(grid: &Board) -> [[u16; PAIRS]; 9] {
    let digit_at = |row: usize, column: usize| usize::from((grid.0[9 * row + column] - 1) & 15);
    // By house and digit, as a bit: its column in a row, and its row in a column or a box.
    let [mut in_row, mut in_column, mut in_box] = [[[0u16; 20]; 9]; 3];
    for row in 0..9 {
        for column in 0..9 {
            let digit = digit_at(row, column);
            in_row[row][digit] = 1 << column;
            in_column[column][digit] = 1 << row;
            in_box[row / 3 * 3 + column / 3][digit] = 1 << row;
        }
    }
    // The digits go round in a circle.
    for rows in in_column.iter_mut().chain(&mut in_box) {
        rows.copy_within(..4, 9);
    }
    let mut steps = [[0; PAIRS]; 9];
    for row in 0..9 {
        for column in 0..9 {
            let (digit, square) = (digit_at(row, column).min(8), row / 3 * 3 + column / 3);
            for ahead in 0..4 {
                let other = digit + 1 + ahead;
                steps[row][4 * digit + ahead] = in_column[column][other] | in_box[square][other];
            }
            steps[column][ROW_PAIRS + row] = in_row[NEXT_LINE[row]][digit];
            steps[row][COLUMN_PAIRS + column] = in_column[NEXT_LINE[column]][digit];
        }
    }
    steps
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::givens::{clues_of, with};
    use crate::{PuzzleGenerator, PuzzleOptions};

    #[test]
    fn a_swap_or_a_single_is_only_ever_claimed_where_the_solver_agrees() {
        let (mut swapped, mut forced, mut all) = (0, 0, 0);
        for made in PuzzleGenerator::new(1, &PuzzleOptions::new().clues(24..=36)).unwrap().generate(0..100).unwrap() {
            for clue in clues_of(&made.puzzle) {
                let rest = with(made.puzzle, Clue { digit: 0, ..clue });
                let (givens, is_needed) = (Givens::new(&rest), rest.count_solutions(2) == 2);
                let (can_change, is_forced) =
                    (Swaps::new(&made.solution).can_change(clue, &givens), givens.force(clue));
                assert!(if is_needed { !is_forced } else { !can_change }, "{clue:?} of {}", made.puzzle);
                (swapped, forced, all) = (swapped + u32::from(can_change), forced + u32::from(is_forced), all + 1);
            }
        }
        assert!(swapped > all / 10 && forced > all / 20, "{swapped} and {forced} of {all}");
    }
}
