//! A naive solver and checker that share nothing with the product, and seeded puzzles made with them.

use sudoku_batch::Board;

/// Xorshift.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 32) as usize % bound
    }

    pub fn order(&mut self, len: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..len).collect();
        for i in 1..len {
            order.swap(i, self.below(i + 1));
        }
        order
    }
}

/// Bit `d` is set if no other cell in the row, column or box of `cell` holds `d`.
fn allowed(cells: &[u8; 81], cell: usize) -> u32 {
    let (row, column) = (cell / 9, cell % 9);
    let mut allowed = 0b11_1111_1110;
    for i in 0..9 {
        for peer in [9 * row + i, 9 * i + column, 9 * (row / 3 * 3 + i / 3) + column / 3 * 3 + i % 3] {
            if peer != cell {
                allowed &= !(1 << cells[peer]);
            }
        }
    }
    allowed
}

pub fn clashes(cells: &[u8; 81]) -> bool {
    (0..81).any(|cell| cells[cell] != 0 && allowed(cells, cell) & (1 << cells[cell]) == 0)
}

pub fn is_solution(puzzle: &Board, solution: &Board) -> bool {
    let kept = |(&given, &digit): (&u8, &u8)| digit != 0 && (given == 0 || given == digit);
    puzzle.cells().iter().zip(solution.cells()).all(kept) && !clashes(solution.cells())
}

/// Up to `limit` solutions, by trying digits in the cell that has the fewest.
pub fn solutions(puzzle: &Board, limit: usize) -> Vec<Board> {
    fn search(cells: &mut [u8; 81], limit: usize, found: &mut Vec<Board>) {
        let blanks = (0..81).filter(|&cell| cells[cell] == 0);
        let Some(cell) = blanks.min_by_key(|&cell| allowed(cells, cell).count_ones()) else {
            return found.push(board(*cells));
        };
        let digits = allowed(cells, cell);
        for digit in (1..=9).filter(|digit| digits & (1 << digit) != 0) {
            if found.len() < limit {
                cells[cell] = digit;
                search(cells, limit, found);
            }
        }
        cells[cell] = 0;
    }
    let mut found = Vec::new();
    if !clashes(puzzle.cells()) {
        search(&mut puzzle.cells().clone(), limit, &mut found);
    }
    found
}

pub fn board(cells: [u8; 81]) -> Board {
    Board::from_cells(cells).unwrap()
}

/// A finished grid grown from three random boxes on the diagonal.
pub fn grid(dice: &mut Dice) -> Board {
    let mut cells = [0; 81];
    for corner in [0, 30, 60] {
        for (i, digit) in dice.order(9).into_iter().enumerate() {
            cells[corner + i / 3 * 9 + i % 3] = digit as u8 + 1;
        }
    }
    solutions(&board(cells), 1)[0]
}

/// `clues` random cells of a random grid: solvable, often in several ways.
pub fn thinned(dice: &mut Dice, clues: usize) -> Board {
    let mut cells = *grid(dice).cells();
    for cell in dice.order(81).into_iter().skip(clues) {
        cells[cell] = 0;
    }
    board(cells)
}

/// A puzzle with one solution, from which no clue can go.
pub fn minimal(dice: &mut Dice) -> Board {
    let mut cells = *grid(dice).cells();
    for cell in dice.order(81) {
        let digit = std::mem::take(&mut cells[cell]);
        if solutions(&board(cells), 2).len() > 1 {
            cells[cell] = digit;
        }
    }
    board(cells)
}

/// `puzzle` with one more given that clashes with none, but may leave no solution.
pub fn with_random_given(dice: &mut Dice, puzzle: &Board) -> Board {
    loop {
        let (mut cells, cell) = (*puzzle.cells(), dice.below(81));
        if std::mem::replace(&mut cells[cell], dice.below(9) as u8 + 1) == 0 && !clashes(&cells) {
            return board(cells);
        }
    }
}
