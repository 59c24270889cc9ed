//! A puzzle on its way to being solved: the candidates that are left, and the solution.
//!
//! Knowing the solution changes nothing that a technique finds, but it makes many of the searches far shorter.

use super::geometry::{UNITS, bits, members, transposed, units_of};
use crate::board::{Board, Marks, Transform};
use crate::rate::cells::Cells;

/// For each unit, the mask of its members that are left. That of a settled unit is zero.
pub(super) type Units = [u16; UNITS];

#[derive(Clone)]
pub(super) struct Position {
    /// For each digit, the open cells that may hold it.
    pub(super) places: [Cells; 9],
    pub(super) open: Cells,
    /// Each cell's digit in the solution.
    pub(super) truth: [u8; 81],
    /// For each digit, its cells in the solution.
    pub(super) true_places: [Cells; 9],
    /// Each cell's candidates as of the last [`survey`](Self::survey), with room for that to write past the end.
    digits: [u16; 88],
    /// The cells with two candidates, and those with three, as of the last survey.
    pub(super) pairs: Cells,
    pub(super) triples: Cells,
}

impl Position {
    /// `solution` must be the only one of `puzzle`.
    pub(super) fn new(puzzle: &Board, solution: &Board) -> Self {
        let (mut givens, mut true_places) = (Cells::NONE, [Cells::NONE; 9]);
        let truth = solution.0.map(|digit| digit - 1);
        for band in 0..3 {
            for bit in 0..27 {
                *true_places[usize::from(truth[27 * band + bit])].band_mut(band) |= 1 << bit;
                *givens.band_mut(band) |= u32::from(puzzle.0[27 * band + bit] != 0) << bit;
            }
        }
        let (places, open, pairs, triples) = ([Cells::ALL; 9], Cells::ALL, Cells::NONE, Cells::NONE);
        let mut position = Self { places, open, truth, true_places, digits: [0; 88], pairs, triples };
        position.place(givens);
        position
    }

    /// The position that pencil marks show, less the candidates that their givens rule out.
    pub(super) fn of_marks(marks: &Marks, solution: &Board) -> Self {
        let mut position = Self::new(&marks.givens(), solution);
        for cell in position.open.iter() {
            position.remove(Cells::only(cell), Marks::ANY & !marks.masks()[cell]);
        }
        position
    }

    /// The same position in a disguise.
    pub(super) fn disguised(&self, transform: &Transform) -> Self {
        let solution = &Board(self.truth.map(|digit| digit + 1));
        let filled = Board(std::array::from_fn(|cell| if self.open.has(cell) { 0 } else { solution.0[cell] }));
        let mut position = Self::new(&transform.apply(&filled), &transform.apply(solution));
        for (digit, places) in (1..).zip(&mut position.places) {
            let original = self.places[usize::from(transform.original_digit(digit)) - 1];
            for cell in places.iter().filter(|&cell| !original.has(transform.original_cell(cell))) {
                *places &= !Cells::only(cell);
            }
        }
        position
    }

    /// Fills these cells with their digits of the solution.
    #[inline(always)]
    pub(super) fn place(&mut self, cells: Cells) {
        self.open &= !cells;
        for (places, &true_places) in self.places.iter_mut().zip(&self.true_places) {
            let placed = true_places & cells;
            *places &= !(cells | placed.rows() | placed.columns() | placed.boxes());
        }
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, cells: Cells, digits: u16) {
        for digit in bits(digits) {
            self.places[digit] &= !cells;
        }
    }

    /// Brings the view by cells up to date. Every round starts with it.
    #[inline(always)]
    pub(super) fn survey(&mut self) {
        for band in 0..3 {
            for byte in 0..4 {
                let mut bytes = [0; 9];
                for (bits, places) in bytes.iter_mut().zip(&self.places) {
                    *bits = (places.band(band) >> (8 * byte)) as u8;
                }
                self.digits[27 * band + 8 * byte..][..8].copy_from_slice(&transposed(bytes));
            }
        }
        let [_, two, three, four] = self.with_at_least();
        (self.pairs, self.triples) = (two & !three, three & !four);
    }

    /// The cells with at least one, two, three and four candidates.
    #[inline(always)]
    pub(super) fn with_at_least(&self) -> [Cells; 4] {
        let [mut one, mut two, mut three, mut four] = [Cells::NONE; 4];
        for &places in &self.places {
            (one, two, three, four) = (one | places, two | one & places, three | two & places, four | three & places);
        }
        [one, two, three, four]
    }

    /// A cell's candidates as of the last survey.
    #[inline(always)]
    pub(super) fn digits(&self, cell: usize) -> u16 {
        self.digits[cell]
    }

    /// The cells that may hold any of these digits.
    #[inline(always)]
    pub(super) fn holding(&self, digits: u16) -> Cells {
        bits(digits).fold(Cells::NONE, |cells, digit| cells | self.places[digit])
    }

    /// The columns of a row that may hold a digit.
    #[inline(always)]
    pub(super) fn columns(&self, digit: usize, row: usize) -> u16 {
        (self.places[digit].band(row / 3) >> (row % 3 * 9)) as u16 & 0o777
    }

    #[inline(always)]
    pub(super) fn is_true(&self, candidate: usize) -> bool {
        usize::from(self.truth[candidate / 9]) == candidate % 9
    }

    /// The view by units, as of the last survey.
    pub(super) fn units(&self) -> Units {
        let mut units = [0; UNITS];
        for cell in self.open.iter() {
            for candidate in members(cell, self.digits(cell)) {
                units_of(candidate).iter().for_each(|&(unit, bit)| units[usize::from(unit)] |= bit);
            }
        }
        units
    }
}
