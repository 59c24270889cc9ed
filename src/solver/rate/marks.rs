//! Pencil marks, and the techniques that define the levels.
//!
//! The rater knows the solution, and a sound technique never strikes out a right candidate, so only the wrong ones
//! are kept. Each pattern then has one place where it can occur: the only hidden single that a cell can hold is its
//! own digit, once that digit has no wrong candidate left in one of the cell's units.
//!
//! No technique is disabled by another's progress, so where they stall doesn't depend on the order of their use.

use super::Level;
use crate::board::Board;

/// A set of cells: bit `9 * row + column`.
pub(super) type Cells = u128;

const ALL_CELLS: Cells = (1 << 81) - 1;

/// The row, column and box of each cell.
static UNITS: [[Cells; 3]; 81] = {
    let mut units = [[0; 3]; 81];
    let mut cell = 0;
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        let corner = row / 3 * 27 + column / 3 * 3;
        units[cell] = [0o777 << (9 * row), (ALL_CELLS / 0o777) << column, 0o007_007_007 << corner];
        cell += 1;
    }
    units
};

/// The cells that share a unit with each cell, itself included.
static PEERS: [Cells; 81] = {
    let mut peers = [0; 81];
    let mut cell = 0;
    while cell < 81 {
        peers[cell] = UNITS[cell][0] | UNITS[cell][1] | UNITS[cell][2];
        cell += 1;
    }
    peers
};

/// Calls `visit` with each cell of a set.
#[inline(always)]
pub(super) fn for_each_cell(cells: Cells, mut visit: impl FnMut(usize)) {
    for (first, mut half) in [(0, cells as u64), (64, (cells >> 64) as u64)] {
        while half != 0 {
            visit(first + half.trailing_zeros() as usize);
            half &= half - 1;
        }
    }
}

/// A puzzle with one solution, part of the way there.
#[derive(Clone)]
pub(super) struct Marks {
    /// The right digit of each cell, from 0.
    digits: [u8; 81],
    /// For each digit, the cells where it is a candidate but not the answer.
    wrong: [Cells; 9],
    /// The cells not yet filled.
    open: Cells,
}

impl Marks {
    pub(super) fn new(puzzle: &Board, solution: &Board) -> Self {
        let digits = solution.0.map(|digit| digit - 1);
        let mut wrong = [ALL_CELLS; 9];
        let mut givens = 0;
        for (cell, (&given, digit)) in puzzle.0.iter().zip(digits).enumerate() {
            wrong[usize::from(digit)] &= !(1 << cell);
            givens |= Cells::from(given != 0) << cell;
        }
        let mut marks = Self { digits, wrong, open: ALL_CELLS };
        marks.fill(givens);
        marks
    }

    pub(super) fn open(&self) -> Cells {
        self.open
    }

    pub(super) fn wrong(&self) -> &[Cells; 9] {
        &self.wrong
    }

    pub(super) fn digit(&self, cell: usize) -> usize {
        usize::from(self.digits[cell])
    }

    pub(super) fn strike_out(&mut self, cell: usize, digit: usize) {
        self.wrong[digit] &= !(1 << cell);
    }

    /// Uses ever more techniques until the puzzle is finished or all of them stall.
    pub(super) fn work_through_levels(&mut self) -> Level {
        while self.fill(self.naked_singles()) {}
        if self.open == 0 {
            Level::Simple
        } else if self.finish_by_singles() {
            Level::Easy
        } else if self.finish_by_techniques() {
            Level::Intermediate
        } else {
            Level::Expert
        }
    }

    /// Uses every technique until the puzzle is finished (true) or they stall.
    pub(super) fn finish_by_techniques(&mut self) -> bool {
        loop {
            if self.finish_by_singles() {
                return true;
            }
            let before = self.wrong;
            self.locked_candidates();
            if self.wrong == before {
                self.pairs();
            }
            if self.wrong == before {
                return false;
            }
        }
    }

    fn finish_by_singles(&mut self) -> bool {
        while self.fill(self.naked_singles()) || self.fill(self.hidden_singles()) {}
        self.open == 0
    }

    /// Writes the right digits into `cells`. False if there are none.
    #[inline]
    fn fill(&mut self, cells: Cells) -> bool {
        for_each_cell(cells, |cell| self.wrong[self.digit(cell)] &= !PEERS[cell]);
        for wrong in &mut self.wrong {
            *wrong &= !cells;
        }
        self.open &= !cells;
        cells != 0
    }

    fn naked_singles(&self) -> Cells {
        self.wrong.iter().fold(self.open, |cells, wrong| cells & !wrong)
    }

    fn hidden_singles(&self) -> Cells {
        let mut singles = 0;
        for_each_cell(self.open, |cell| {
            let (wrong, [row, column, square]) = (self.wrong[self.digit(cell)], UNITS[cell]);
            singles |= Cells::from((wrong & row == 0) | (wrong & column == 0) | (wrong & square == 0)) << cell;
        });
        singles
    }

    /// Pointing and box-line reduction: a digit confined to where a line and a box cross leaves the rest of both.
    fn locked_candidates(&mut self) {
        for_each_cell(self.open, |cell| {
            let [row, column, square] = UNITS[cell];
            let wrong = &mut self.wrong[usize::from(self.digits[cell])];
            for line in [row, column] {
                let confined = (*wrong & square & !line == 0) | (*wrong & line & !square == 0);
                *wrong &= if confined { !(line ^ square) } else { ALL_CELLS };
            }
        });
    }

    /// In a pair of either kind, two cells of a unit each have the other's digit as a candidate.
    fn pairs(&mut self) {
        let (once, twice) = self.wrong.iter().fold((0, 0), |(once, twice), wrong| (once | wrong, twice | once & wrong));
        let two_candidates: Cells = once & !twice;
        for_each_cell(self.open, |a| {
            let digit_a = self.digit(a);
            for_each_cell(self.wrong[digit_a] & PEERS[a] & (ALL_CELLS << a), |b| {
                let digit_b = self.digit(b);
                if self.wrong[digit_b] >> a & 1 == 0 {
                    return;
                }
                let pair = 1 << a | 1 << b;
                if pair & !two_candidates == 0 {
                    let others = PEERS[a] & PEERS[b] & !pair;
                    self.wrong[digit_a] &= !others;
                    self.wrong[digit_b] &= !others;
                } else if UNITS[a].iter().any(|unit| (self.wrong[digit_a] | self.wrong[digit_b]) & unit == pair) {
                    for digit in (0..9).filter(|&digit| digit != digit_a && digit != digit_b) {
                        self.wrong[digit] &= !pair;
                    }
                }
            });
        });
    }
}
