//! The minlex form of any board, so that those whose givens clash can be told apart and sampled like the others.
//!
//! Where a row may hold a digit twice, columns can stay tied without being blank, and a triad's labels depend on the
//! triads to its left. So this search builds each row a triad at a time, and tries every triad that the ties allow.
//!
//! A layout stands for all that differ from it by swapping tied columns or stacks, and of equal lines only the first is
//! tried. That keeps the layouts few however regular the board is.

use super::lines::{COLUMNS, Line, LineSet, Lines, ROWS, bits, lines_of, may_come_next};
use super::orders::ORDERS;
use crate::board::cells::Board;
use crate::simd::Plain;

/// One way to have reached the smallest rows so far.
#[derive(Clone, Copy)]
struct Layout {
    /// Each digit's label, in four bits, or 0 if it has none yet.
    labels: u64,
    /// The lines not yet taken.
    left: LineSet,
    /// The place in a line that each column of the form is taken from, by stack.
    columns: [[u8; 3]; 3],
    /// How many digits have a label.
    labelled: u8,
}

impl Layout {
    /// The label of `digit`, which gets the next one if it has none.
    #[inline(always)]
    fn label(&mut self, digit: u8) -> u64 {
        let is_new = (digit != 0) & (self.labels >> (4 * digit) & 15 == 0);
        self.labelled += u8::from(is_new);
        self.labels |= u64::from(self.labelled * u8::from(is_new)) << (4 * digit);
        self.labels >> (4 * digit) & 15
    }
}

/// Working memory, which can be used again.
#[derive(Default)]
pub(super) struct Search {
    layouts: Vec<Layout>,
    row: RowSearch,
}

impl Search {
    pub(super) fn minlex(&mut self, board: &Board) -> Board {
        let lines = lines_of::<Plain>(board);
        let twins = earlier_twins(&lines);
        let start = |left| Layout { labels: 0, left, columns: [[0, 1, 2], [3, 4, 5], [6, 7, 8]], labelled: 0 };
        self.layouts.clear();
        self.layouts.extend([ROWS, COLUMNS].map(start));
        // The form so far, each column as hexadecimal digits.
        let mut columns = [[0; 3]; 3];
        let mut form = Board::EMPTY;
        for cells in form.0.chunks_exact_mut(9) {
            self.row.start(&columns);
            for layout in &self.layouts {
                let next = may_come_next(layout.left);
                for line in bits(next).filter(|&line| twins[line] & next == 0) {
                    let taken = Layout { left: layout.left & !(1 << line), ..*layout };
                    self.row.extend(&lines[line], &layout.columns, &taken, 0, 0);
                }
            }
            for (place, (cell, column)) in cells.iter_mut().zip(columns.as_flattened_mut()).enumerate() {
                *cell = (self.row.best[place / 3] >> (8 - 4 * (place % 3))) as u8 & 15;
                *column = *column << 4 | u64::from(*cell);
            }
            std::mem::swap(&mut self.layouts, &mut self.row.layouts);
        }
        form
    }
}

/// For each line, the earlier ones that can stand for it: those with the same cells, in its own band or in one that
/// holds the same three lines.
fn earlier_twins(lines: &Lines) -> [LineSet; 18] {
    let bands: [_; 6] = std::array::from_fn(|band| {
        let mut band = [lines[3 * band], lines[3 * band + 1], lines[3 * band + 2]];
        band.sort_unstable();
        band
    });
    std::array::from_fn(|line| {
        let is_twin = |&other: &usize| lines[other] == lines[line] && bands[other / 3] == bands[line / 3];
        (line / 9 * 9..line).filter(is_twin).fold(0, |twins, twin| twins | 1 << twin)
    })
}

/// The search for the smallest next row.
#[derive(Default)]
struct RowSearch {
    /// For each stack of the form: the stacks that can go there, and in which orders, without changing the rows so far.
    moves: [Vec<(usize, [usize; 3])>; 3],
    /// The triads of the smallest row yet, each as three hexadecimal digits.
    best: [u64; 3],
    /// The layouts that give it.
    layouts: Vec<Layout>,
}

impl RowSearch {
    /// Starts on the row below these `columns`.
    fn start(&mut self, columns: &[[u64; 3]; 3]) {
        for (moves, wanted) in self.moves.iter_mut().zip(columns) {
            let all = (0..3).flat_map(|stack| ORDERS.map(|order| (stack, order)));
            moves.clear();
            moves.extend(all.filter(|&(stack, order)| order.map(|place| columns[stack][place]) == *wanted));
        }
        self.best = [u64::MAX; 3];
    }

    /// Tries each triad of `line` as the row's triad number `place`. Those before it match `best`, and came from the
    /// stacks `used` of the columns `from`.
    fn extend(&mut self, line: &Line, from: &[[u8; 3]; 3], layout: &Layout, place: usize, used: u8) {
        // Two moves that bring the same digits stay tied, so the first stands for both.
        let (mut tried, mut count) = ([0; 18], 0);
        for index in 0..self.moves[place].len() {
            let (stack, [a, b, c]) = self.moves[place][index];
            if used >> stack & 1 != 0 {
                continue;
            }
            let columns = [from[stack][a], from[stack][b], from[stack][c]];
            let digit = |at: usize| line[usize::from(columns[at] & 15)];
            let digits = u32::from_le_bytes([digit(0), digit(1), digit(2), 0]);
            if tried[..count].contains(&digits) {
                continue;
            }
            tried[count] = digits;
            count += 1;

            let mut next = *layout;
            let triad = next.label(digit(0)) << 8 | next.label(digit(1)) << 4 | next.label(digit(2));
            if triad > self.best[place] {
                continue;
            }
            if triad < self.best[place] {
                self.best[place..].fill(u64::MAX);
                self.best[place] = triad;
                self.layouts.clear();
            }
            next.columns[place] = columns;
            if place == 2 {
                self.layouts.push(next);
            } else {
                self.extend(line, from, &next, place + 1, used | 1 << stack);
            }
        }
    }
}
