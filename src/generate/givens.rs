//! A puzzle that loses and regains clues, and knows at a glance whether the others force one.

use super::questions::Clue;
use crate::board::Board;

const NINE: u32 = 0o777;

/// Where a cell lies. Houses are numbered from 0 to 26: the rows, the columns, the boxes.
#[derive(Clone, Copy)]
struct Site {
    houses: [u8; 3],
    /// Its place in each of them, as a bit.
    places: [u16; 3],
    /// Its houses, as bits.
    house_set: u32,
    band: u8,
    stack: u8,
}

static SITES: [Site; 81] = {
    let (mut sites, mut cell) = ([Site { houses: [0; 3], places: [0; 3], house_set: 0, band: 0, stack: 0 }; 81], 0);
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        let houses = [row, 9 + column, 18 + row / 3 * 3 + column / 3];
        sites[cell as usize] = Site {
            houses,
            places: [1 << column, 1 << row, 1 << (row % 3 * 3 + column % 3)],
            house_set: (1 << houses[0]) | (1 << houses[1]) | (1 << houses[2]),
            band: row / 3,
            stack: column / 3,
        };
        cell += 1;
    }
    sites
};

/// Clues that don't clash. The tables are padded to a power of two, so that a masked index needs no bounds check.
#[derive(Clone)]
pub(super) struct Givens {
    board: Board,
    /// For each house, its filled places in the low half and its digits in the high half, with 1 as the lowest bit.
    contents: [u32; 32],
    /// For each digit, the houses in which it is given.
    houses: [u32; 16],
}

impl Givens {
    pub(super) fn new(board: &Board) -> Self {
        if board.is_complete() {
            return Self { board: *board, contents: [(NINE << 16) | NINE; 32], houses: [(1 << 27) - 1; 16] };
        }
        let mut givens = Self { board: Board::EMPTY, contents: [0; 32], houses: [0; 16] };
        clues_of(board).for_each(|clue| givens.toggle(clue));
        givens
    }

    #[inline(always)]
    pub(super) fn board(&self) -> &Board {
        &self.board
    }

    /// Removes `clue` if it is there, and else adds it.
    #[inline(always)]
    pub(super) fn toggle(&mut self, Clue { cell, digit }: Clue) {
        let site = &SITES[usize::from(cell)];
        self.board.0[usize::from(cell)] ^= digit;
        self.houses[usize::from(digit & 15)] ^= site.house_set;
        for kind in 0..3 {
            self.contents[usize::from(site.houses[kind] & 31)] ^= (1 << (15 + digit)) | u32::from(site.places[kind]);
        }
    }

    /// The filled places of a house.
    #[inline(always)]
    pub(super) fn filled(&self, house: usize) -> u32 {
        self.contents[house & 31] & NINE
    }

    /// The rows in which `digit` is given.
    #[inline(always)]
    pub(super) fn rows_with(&self, digit: u8) -> u32 {
        self.houses[usize::from(digit & 15)] & NINE
    }

    /// The digits that are not given in the row, column or box of `cell`, with 1 as the lowest bit.
    #[inline(always)]
    pub(super) fn candidates(&self, cell: usize) -> u16 {
        let contents = |kind: usize| self.contents[usize::from(SITES[cell].houses[kind] & 31)];
        (NINE & !((contents(0) | contents(1) | contents(2)) >> 16)) as u16
    }

    /// Whether last cells and hidden singles in boxes are enough to reach `solution`, the only one. If not, they are
    /// not enough for any puzzle with fewer of these clues either.
    pub(super) fn fall_to_box_singles(mut self, solution: &Board) -> bool {
        let (mut open, mut len) = ([0; 81], 0);
        for cell in 0..81 {
            open[len] = cell;
            len += usize::from(self.board.0[usize::from(cell)] == 0);
        }
        loop {
            let before = std::mem::take(&mut len);
            for place in 0..before {
                let clue = Clue { cell: open[place], digit: solution.0[usize::from(open[place])] };
                let site = &SITES[usize::from(clue.cell)];
                let is_last = |kind| self.is_hidden(site, kind, 0);
                if self.is_hidden_in_box(clue) | is_last(0) | is_last(1) {
                    self.toggle(clue);
                } else {
                    open[len] = clue.cell;
                    len += 1;
                }
            }
            if len == 0 || len == before {
                return len == 0;
            }
        }
    }

    /// Whether a clue that was just removed is the only candidate of its cell.
    #[inline(always)]
    pub(super) fn is_naked_single(&self, Clue { cell, digit }: Clue) -> bool {
        self.candidates(cell.into()) == 1 << (digit - 1)
    }

    /// Whether a clue that was just removed is a naked or a hidden single.
    #[inline(always)]
    pub(super) fn force(&self, clue: Clue) -> bool {
        let site = &SITES[usize::from(clue.cell)];
        let rows = self.houses[usize::from(clue.digit & 15)];
        let (columns, boxes) = (rows >> 9, rows >> 18);
        self.is_naked_single(clue)
            | self.is_hidden(site, 0, columns | tripled(third(boxes, site.band)))
            | self.is_hidden(site, 1, rows | (((boxes >> site.stack) & 0o111) * 7))
            | self.is_hidden_in_box(clue)
    }

    #[inline(always)]
    fn is_hidden_in_box(&self, Clue { cell, digit }: Clue) -> bool {
        let (site, rows) = (&SITES[usize::from(cell)], self.houses[usize::from(digit & 15)]);
        self.is_hidden(site, 2, tripled(third(rows, site.band)) | (third(rows >> 9, site.stack) * 0o111))
    }

    /// Whether the other blanks of a cell's row (0), column (1) or box (2) are all among the places `ruled_out`.
    #[inline(always)]
    fn is_hidden(&self, site: &Site, kind: usize, ruled_out: u32) -> bool {
        (ruled_out | self.filled(site.houses[kind].into()) | u32::from(site.places[kind])) & NINE == NINE
    }
}

#[inline(always)]
fn third(set: u32, which: u8) -> u32 {
    (set >> (3 * which)) & 7
}

/// Three bits, each made three bits wide.
#[inline(always)]
fn tripled(bits: u32) -> u32 {
    static TRIPLED: [u16; 8] = [0o000, 0o007, 0o070, 0o077, 0o700, 0o707, 0o770, 0o777];
    TRIPLED[bits as usize].into()
}

/// The clues of `board`, in reading order.
pub(super) fn clues_of(board: &Board) -> impl Iterator<Item = Clue> {
    // Gathered without a branch for each cell, which the CPU could not predict.
    let (mut cells, mut len) = ([0; 81], 0);
    for (cell, &digit) in (0..).zip(&board.0) {
        cells[len] = cell;
        len += usize::from(digit != 0);
    }
    cells.into_iter().take(len).map(|cell| Clue { cell, digit: board.0[usize::from(cell)] })
}

/// `board` with `clue` written in. A digit of 0 blanks the cell.
pub(super) fn with(mut board: Board, Clue { cell, digit }: Clue) -> Board {
    board.0[usize::from(cell)] = digit;
    board
}
