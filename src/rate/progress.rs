//! The candidates of a puzzle, and the techniques that define the levels.
//!
//! The rater knows the solution, and a sound technique never strikes out a right candidate, so only the wrong ones
//! are kept. Each pattern then has one place where it can occur: the only hidden single that a cell can hold is its
//! own digit, once that digit has no wrong candidate left in one of the cell's units.
//!
//! No technique is disabled by another's progress, so where they stall doesn't depend on the order of their use.

use super::level::Level;
use crate::board::Board;
use crate::rate::cells::Cells;

/// A puzzle with one solution, part of the way there.
pub(super) struct Progress {
    /// The right digit of each cell, from 0.
    digits: [u8; 81],
    /// For each digit, the cells where it is the answer.
    right: [Cells; 9],
    /// For each digit, the cells where it is a candidate but not the answer.
    wrong: [Cells; 9],
    /// The cells not yet filled.
    open: Cells,
}

impl Progress {
    pub(super) fn new(puzzle: &Board, solution: &Board) -> Self {
        let digits = solution.0.map(|digit| digit - 1);
        // Blanks and givens apart, and no branch between them.
        let mut cells = [[Cells::NONE; 9]; 2];
        for (cell, (&given, digit)) in puzzle.0.iter().zip(digits).enumerate() {
            let cells = &mut cells[usize::from(given != 0)][usize::from(digit)];
            *cells |= Cells::only(cell);
        }
        let [blanks, givens] = cells;
        let open = blanks.iter().fold(Cells::NONE, |open, &cells| open | cells);
        let mut progress = Self { digits, right: blanks, wrong: blanks, open };
        for (wrong, givens) in progress.wrong.iter_mut().zip(givens) {
            *wrong = open & !(*wrong | givens.rows() | givens.columns() | givens.boxes());
        }
        progress
    }

    pub(super) fn open(&self) -> Cells {
        self.open
    }

    pub(super) fn wrong(&self) -> &[Cells; 9] {
        &self.wrong
    }

    /// For each digit, the open cells where it is the answer.
    pub(super) fn open_right(&self) -> [Cells; 9] {
        self.right.map(|cells| cells & self.open)
    }

    pub(super) fn digit(&self, cell: usize) -> usize {
        usize::from(self.digits[cell])
    }

    pub(super) fn strike_out(&mut self, cells: Cells, digit: usize) {
        self.wrong[digit] &= !cells;
    }

    /// Uses ever more techniques until the puzzle is finished or all of them stall. Returns the level, and the cells
    /// that the level below left blank.
    pub(super) fn work_through_levels(&mut self) -> (Level, Cells) {
        let blanks = self.open;
        while self.fill(self.naked_singles()) {}
        if self.open.is_empty() {
            return (Level::Simple, blanks);
        }
        let blanks = self.open;
        if self.finish_by_singles() {
            return (Level::Easy, blanks);
        }
        let blanks = self.open;
        while self.locked_candidates() || self.pairs() {
            if self.finish_by_singles() {
                return (Level::Intermediate, blanks);
            }
        }
        (Level::Expert, self.open)
    }

    /// Uses every technique until the puzzle is finished (true) or they stall.
    pub(super) fn finish_by_techniques(&mut self) -> bool {
        while !self.finish_by_singles() {
            if !(self.locked_candidates() || self.pairs()) {
                return false;
            }
        }
        true
    }

    pub(super) fn finish_by_singles(&mut self) -> bool {
        while self.fill(self.naked_singles() | self.hidden_singles()) && !self.open.is_empty() {}
        self.open.is_empty()
    }

    /// Writes the right digits into `cells`. False if there are none.
    #[inline(always)]
    fn fill(&mut self, cells: Cells) -> bool {
        if cells.is_empty() {
            return false;
        }
        cells.for_each(|cell| self.strike_out(Cells::peers(cell), self.digit(cell)));
        for digit in 0..9 {
            self.strike_out(cells, digit);
        }
        self.open &= !cells;
        true
    }

    #[inline(always)]
    fn naked_singles(&self) -> Cells {
        self.wrong.iter().fold(self.open, |cells, &wrong| cells & !wrong)
    }

    #[inline(always)]
    fn hidden_singles(&self) -> Cells {
        let mut singles = Cells::NONE;
        for (&wrong, &right) in self.wrong.iter().zip(&self.right) {
            singles |= right & !(wrong.rows() & wrong.columns() & wrong.boxes());
        }
        singles & self.open
    }

    /// Pointing and box-line reduction: a digit confined to where a line and a box cross leaves the rest of both.
    /// False if that strikes out nothing.
    fn locked_candidates(&mut self) -> bool {
        let mut struck = Cells::NONE;
        for (wrong, right) in self.wrong.iter_mut().zip(&self.right) {
            let (across, down) = (right.row_triads(), right.column_triads());
            let (beside, above) = (*wrong & !across, *wrong & !down);
            let locked_across = across & !(beside.rows() & beside.boxes());
            let locked_down = down & !(above.columns() & above.boxes());
            let excluded = beside & (locked_across.rows() | locked_across.boxes())
                | above & (locked_down.columns() | locked_down.boxes());
            *wrong &= !excluded;
            struck |= excluded;
        }
        !struck.is_empty()
    }

    /// Naked and hidden pairs. False if they strike out nothing.
    fn pairs(&mut self) -> bool {
        let before = self.wrong;
        let (mut two_or_more, mut three_or_more) = (Cells::NONE, Cells::NONE);
        for wrong in before {
            (two_or_more, three_or_more) = (two_or_more | wrong, three_or_more | two_or_more & wrong);
        }
        let (mut unfinished, mut count) = ([0; 9], 0);
        for (digit, wrong) in before.iter().enumerate() {
            unfinished[count] = digit;
            count += usize::from(!wrong.is_empty());
        }
        for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (unfinished[a], unfinished[b]))) {
            // A pair is the cells of a and of b in one unit, where each has the other's digit as a candidate.
            let (a_or_b, b_or_a) = (self.right[a] & before[b], self.right[b] & before[a]);
            let either = a_or_b | b_or_a;
            let elsewhere = (before[a] | before[b]) & !either;
            let find = |units: fn(Cells) -> Cells| {
                let paired = units(a_or_b) & units(b_or_a);
                (paired & !units(either & three_or_more), paired & !units(elsewhere))
            };
            let (rows, columns, boxes) = (find(Cells::rows), find(Cells::columns), find(Cells::boxes));
            let beside_naked = (rows.0 | columns.0 | boxes.0) & elsewhere;
            let hidden = (rows.1 | columns.1 | boxes.1) & either & three_or_more;
            if !(beside_naked | hidden).is_empty() {
                for digit in 0..9 {
                    self.strike_out(if digit == a || digit == b { beside_naked } else { hidden }, digit);
                }
            }
        }
        self.wrong != before
    }
}
