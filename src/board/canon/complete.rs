//! The start of the search for a board without blanks.
//!
//! Every one of the 23,328 layouts of such a board's first row reads 123456789, so the second row has to choose among
//! them. A digit's label is the place of its column in the first row: so each cell of the second row points to a
//! column, and is smallest if that column takes the first place still open to it.

use super::search::{Layout, Lines};

const UNPLACED: u8 = 15;

/// An order of the columns, in the making. Stacks fill from the left, and so do the columns of each.
#[derive(Clone, Copy)]
struct Order {
    column_at: [u8; 9],
    place_of: [u8; 9],
    /// For each stack of the board, where its next column goes.
    next_place: [u8; 3],
    /// Where the next stack starts.
    next_stack: u8,
}

impl Order {
    const EMPTY: Self =
        Self { column_at: [UNPLACED; 9], place_of: [UNPLACED; 9], next_place: [UNPLACED; 3], next_stack: 0 };

    /// The place of a column, which takes the first one open to it if it has none.
    fn place(&mut self, column: u8) -> u8 {
        if self.place_of[usize::from(column)] == UNPLACED {
            let next = &mut self.next_place[usize::from(column / 3)];
            if *next == UNPLACED {
                *next = self.next_stack;
                self.next_stack += 3;
            }
            self.place_of[usize::from(column)] = *next;
            self.column_at[usize::from(*next)] = column;
            *next += 1;
        }
        self.place_of[usize::from(column)]
    }
}

struct Search<'a> {
    lines: &'a Lines,
    first_line: usize,
    /// For each column, the one that has in the first line the digit that it has in the second.
    points_to: [u8; 9],
    /// The smallest second row yet, as nine hexadecimal digits.
    best: u64,
    layouts: &'a mut Vec<Layout>,
}

impl Search<'_> {
    /// Continues the second row, which is `row` so far, from `place`.
    fn extend(&mut self, mut order: Order, mut place: usize, mut row: u64) {
        while place < 9 && order.column_at[place] != UNPLACED {
            row = row << 4 | u64::from(order.place(self.points_to[usize::from(order.column_at[place])]));
            place += 1;
            if row > self.best >> (4 * (9 - place)) {
                return;
            }
        }
        if place == 9 {
            if row < self.best {
                self.best = row;
                self.layouts.clear();
            }
            let columns =
                std::array::from_fn(|stack| std::array::from_fn(|column| order.column_at[3 * stack + column]));
            self.layouts.push(Layout::with_full_row(self.lines, self.first_line, columns));
            return;
        }
        let stack_start = if place.is_multiple_of(3) { UNPLACED } else { place as u8 };
        for stack in (0..3).filter(|&stack| order.next_place[usize::from(stack)] == stack_start) {
            for column in (3 * stack..3 * stack + 3).filter(|&column| order.place_of[usize::from(column)] == UNPLACED) {
                let mut order = order;
                order.place(column);
                self.extend(order, place, row);
            }
        }
    }
}

/// Adds the layouts of the first row that can be followed by the smallest second row.
pub(super) fn best_first_rows(lines: &Lines, layouts: &mut Vec<Layout>) {
    let mut search = Search { lines, first_line: 0, points_to: [0; 9], best: u64::MAX, layouts };
    for (first, first_cells) in lines.iter().enumerate() {
        let mut column_of = [0; 10];
        for (column, &digit) in (0..9).zip(first_cells) {
            column_of[usize::from(digit)] = column;
        }
        for second in (first / 3 * 3..first / 3 * 3 + 3).filter(|&second| second != first) {
            search.first_line = first;
            search.points_to = std::array::from_fn(|column| column_of[usize::from(lines[second][column])]);
            search.extend(Order::EMPTY, 0, 0);
        }
    }
}
