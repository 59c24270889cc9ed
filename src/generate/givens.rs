//! A puzzle that loses and regains clues, and knows at a glance whether the others force one.

use super::questions::Clue;
use crate::board::Board;

const NINE: u16 = 0o777;

/// For each cell, its row, column and box, and then its place in each of them.
static PLACES: [[[u8; 3]; 2]; 81] = {
    let (mut places, mut cell) = ([[[0; 3]; 2]; 81], 0);
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        places[cell as usize] = [[row, column, row / 3 * 3 + column / 3], [column, row, row % 3 * 3 + column % 3]];
        cell += 1;
    }
    places
};

/// Three bits, each made three bits wide.
const TRIPLED: [u16; 8] = [0o000, 0o007, 0o070, 0o077, 0o700, 0o707, 0o770, 0o777];

/// Clues that don't clash. Each table is by rows, columns and boxes, and each entry is a set of nine bits.
#[derive(Clone)]
pub(super) struct Givens {
    board: Board,
    /// The digits given in each house.
    digits: [[u16; 9]; 3],
    /// The places filled in each house.
    filled: [[u16; 9]; 3],
    /// For each digit, the houses in which it is given.
    houses: [[u16; 3]; 9],
}

impl Givens {
    pub(super) fn new(board: &Board) -> Self {
        if board.is_complete() {
            return Self { board: *board, digits: [[NINE; 9]; 3], filled: [[NINE; 9]; 3], houses: [[NINE; 3]; 9] };
        }
        let mut givens = Self { board: Board::EMPTY, digits: [[0; 9]; 3], filled: [[0; 9]; 3], houses: [[0; 3]; 9] };
        clues_of(board).for_each(|clue| givens.toggle(clue));
        givens
    }

    pub(super) fn board(&self) -> &Board {
        &self.board
    }

    /// Removes `clue` if it is there, and else adds it.
    #[inline]
    pub(super) fn toggle(&mut self, Clue { cell, digit }: Clue) {
        self.board.0[usize::from(cell)] ^= digit;
        let [houses, places] = PLACES[usize::from(cell)];
        for kind in 0..3 {
            self.digits[kind][usize::from(houses[kind])] ^= 1 << (digit - 1);
            self.filled[kind][usize::from(houses[kind])] ^= 1 << places[kind];
            self.houses[usize::from(digit - 1)][kind] ^= 1 << houses[kind];
        }
    }

    /// The digits that are not given in the row, column or box of `cell`, with 1 as the lowest bit.
    #[inline]
    pub(super) fn candidates(&self, cell: usize) -> u16 {
        let [row, column, square] = PLACES[cell][0].map(usize::from);
        NINE & !(self.digits[0][row] | self.digits[1][column] | self.digits[2][square])
    }

    /// Whether a clue that was just removed is a naked or a hidden single.
    #[inline]
    pub(super) fn force(&self, Clue { cell, digit }: Clue) -> bool {
        let [houses, places] = PLACES[usize::from(cell)];
        let (band, stack) = (houses[0] / 3, houses[1] / 3);
        let [rows, columns, boxes] = self.houses[usize::from(digit - 1)];
        let third = |set: u16, which: u8| (set >> (3 * which)) & 7;
        // The places in the cell's row, column and box that the digit's other clues rule out.
        let ruled_out = [
            columns | TRIPLED[usize::from(third(boxes, band))],
            rows | (((boxes >> stack) & 0o111) * 7),
            TRIPLED[usize::from(third(rows, band))] | (third(columns, stack) * 0o111),
        ];
        let mut is_single = self.candidates(cell.into()) == 1 << (digit - 1);
        for kind in 0..3 {
            is_single |= ruled_out[kind] | self.filled[kind][usize::from(houses[kind])] | (1 << places[kind]) == NINE;
        }
        is_single
    }
}

/// The clues of `board`, in reading order.
pub(super) fn clues_of(board: &Board) -> impl Iterator<Item = Clue> {
    (0..).zip(&board.0).filter(|&(_, &digit)| digit != 0).map(|(cell, &digit)| Clue { cell, digit })
}

/// `board` with `clue` written in. A digit of 0 blanks the cell.
pub(super) fn with(mut board: Board, Clue { cell, digit }: Clue) -> Board {
    board.0[usize::from(cell)] = digit;
    board
}
