//! The minlex form of a board with blanks, whose givens don't clash. Only blank columns can be tied here.

use super::lines::{COLUMNS, FIRST_OF_BAND, LineSet, Lines, ROWS, bits, lines_of, may_come_next, whole_bands};
use super::orders::{NEW, ORDERS, Triad, TriadSorter, sorting_orders};
use crate::board::cells::Board;
use crate::simd::Backend;

/// One way to have reached the smallest rows so far.
#[derive(Clone, Copy)]
struct Layout {
    /// For each digit, its label or [`NEW`]. A blank is 0.
    labels: [u8; 16],
    /// The place in a line that each column of the form is taken from, by stack.
    columns: [[u8; 3]; 3],
    /// The lines not yet taken.
    left: LineSet,
}

impl Layout {
    /// Before the first row, which will be `line`.
    fn start(line: usize) -> Self {
        let mut labels = [NEW; 16];
        labels[0] = 0;
        Self { labels, columns: [[0, 1, 2], [3, 4, 5], [6, 7, 8]], left: if line < 9 { ROWS } else { COLUMNS } }
    }

    /// The lines that may come next. Empty lines of a band are all alike, and so are empty bands: one stands for all.
    #[inline(always)]
    fn next_lines(&self, empty: LineSet) -> LineSet {
        let empty = empty & self.left;
        let empty_bands = whole_bands(empty);
        let repeats = (empty << 1 & !FIRST_OF_BAND | empty << 2 & FIRST_OF_BAND << 2) & empty
            | empty_bands & empty_bands.wrapping_sub(1);
        may_come_next(self.left) & !repeats
    }
}

/// What is still tied. That follows from the rows so far, so all layouts agree on it.
#[derive(Clone, Copy)]
struct Ties {
    /// The labels of all rows so far, ORed: 0 in a column that has been blank throughout.
    filled: u64,
    /// How many stacks at the left are blank.
    stacks: usize,
    sorters: [TriadSorter; 3],
}

impl Ties {
    #[inline(always)]
    fn new(filled: u64) -> Self {
        // Blanks sort first, so the tied columns of a stack are its leading zeros.
        let tied = |stack: u64| usize::from(stack < 0x100) + usize::from(stack < 0x10) + usize::from(stack == 0);
        let sorter = |shift: u32| TriadSorter::new(tied(filled >> shift & 0xfff));
        let stacks = usize::from(filled >> 24 == 0) + usize::from(filled >> 12 == 0) + usize::from(filled == 0);
        Self { filled, stacks, sorters: [sorter(24), sorter(12), sorter(0)] }
    }

    /// The smallest row that `line` can make, as nine hexadecimal digits, and its triads before stacks are sorted.
    #[inline(always)]
    fn smallest_row(&self, layout: &Layout, line: &[u8; 16]) -> (u64, [Triad; 3]) {
        let label = |column: u8| layout.labels[usize::from(line[usize::from(column & 15)] & 15)];
        let triad = |stack: usize| {
            let [a, b, c] = layout.columns[stack];
            self.sorters[stack].sort([label(a), label(b), label(c)])
        };
        let triads = [triad(0), triad(1), triad(2)];
        let [mut a, mut b, mut c] = triads.map(|triad| u64::from(triad.labels));
        if self.stacks >= 2 {
            (a, b) = (a.min(b), a.max(b));
            if self.stacks == 3 {
                (a, b, c) = (a.min(c), b.min(c).max(a), b.max(c));
            }
        }
        (a << 24 | b << 12 | c, triads)
    }
}

/// A layout and the line that gives it the smallest next row.
#[derive(Clone, Copy)]
struct Choice {
    layout: u32,
    line: u8,
    triads: [Triad; 3],
}

/// Working memory, which can be used again.
#[derive(Default)]
pub(super) struct Search {
    layouts: Vec<Layout>,
    next_layouts: Vec<Layout>,
    /// Only the first `chosen` count; the rest is room to write without a branch.
    choices: Vec<Choice>,
    chosen: usize,
}

impl Search {
    /// The minlex form, or `None` if the givens clash.
    pub(super) fn minlex(&mut self, _backend: Backend, board: &Board) -> Option<Board> {
        if has_clash(board) {
            return None;
        }
        let lines = lines_of(board);
        let (sparsest, empty) = sparsest_lines(&lines);
        let mut form = Board::EMPTY;
        let (mut ties, mut labelled) = (Ties::new(0), 0);
        self.layouts.clear();
        self.layouts.extend([Layout::start(0), Layout::start(9)]);
        for (index, cells) in form.0.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            let row = self.choose(&lines, &ties, empty, if index == 0 { sparsest } else { ROWS | COLUMNS });
            for (column, cell) in cells.iter_mut().enumerate() {
                let label = (row >> (32 - 4 * column)) as u8 & 15;
                labelled += u8::from(label == NEW);
                *cell = if label == NEW { labelled } else { label };
            }
            if index < 8 {
                self.advance(&lines, &ties, cells);
                ties = Ties::new(ties.filled | row);
            }
        }
        Some(form)
    }

    /// Returns the smallest next row, and lists the choices that give it.
    #[inline(always)]
    fn choose(&mut self, lines: &Lines, ties: &Ties, empty: LineSet, allowed: LineSet) -> u64 {
        let (mut best, mut count) = (u64::MAX, 0);
        let unused = Choice { layout: 0, line: 0, triads: [Triad { labels: 0, orders: 0 }; 3] };
        for (index, layout) in self.layouts.iter().enumerate() {
            if self.choices.len() < count + 9 {
                self.choices.resize(2 * (count + 9), unused);
            }
            for line in bits(layout.next_lines(empty) & allowed) {
                let (row, triads) = ties.smallest_row(layout, &lines[line]);
                // Which row wins is a toss-up, so no branch depends on it.
                count = if row < best { 0 } else { count };
                best = best.min(row);
                self.choices[count] = Choice { layout: index as u32, line: line as u8, triads };
                count += usize::from(row == best);
            }
        }
        self.chosen = count;
        best
    }

    /// Replaces the layouts by those that follow from the choices, whose row is `cells`.
    #[inline(always)]
    fn advance(&mut self, lines: &Lines, ties: &Ties, cells: &[u8; 9]) {
        self.next_layouts.clear();
        for choice in &self.choices[..self.chosen] {
            let (layout, line) = (&self.layouts[choice.layout as usize], &lines[usize::from(choice.line)]);
            let reorder = |stack: usize, order: usize| ORDERS[order].map(|place| layout.columns[stack][place]);
            let orders = |stack: usize| bits(choice.triads[stack].orders.into());
            // Several orders give the same row only where new digits can trade places.
            for stacks in bits(sorting_orders(choice.triads.map(|triad| triad.labels.into()), ties.stacks).into()) {
                let [a, b, c] = ORDERS[stacks];
                for order_a in orders(a) {
                    for order_b in orders(b) {
                        for order_c in orders(c) {
                            let columns = [reorder(a, order_a), reorder(b, order_b), reorder(c, order_c)];
                            let left = layout.left & !(1 << choice.line);
                            self.next_layouts.push(Layout { labels: layout.labels, columns, left });
                            let Some(next) = self.next_layouts.last_mut() else { continue };
                            for (&column, &label) in columns.as_flattened().iter().zip(cells) {
                                next.labels[usize::from(line[usize::from(column & 15)] & 15)] = label;
                            }
                        }
                    }
                }
            }
        }
        std::mem::swap(&mut self.layouts, &mut self.next_layouts);
    }
}

/// The lines that give the smallest first row, which depends only on how many givens each triad has; and the empty lines.
fn sparsest_lines(lines: &Lines) -> (LineSet, LineSet) {
    let mut keys = [0u8; 18];
    for (key, line) in keys.iter_mut().zip(lines) {
        let givens = |first: usize| line[first..first + 3].iter().map(|&cell| u8::from(cell != 0)).sum::<u8>();
        // Weighing a sparser triad above any three fuller ones compares the sorted counts without sorting them.
        let weight = |first: usize| 64 >> (2 * givens(first));
        *key = weight(0) + weight(3) + weight(6);
    }
    let best = keys.iter().copied().max().unwrap_or(0);
    let sparsest = keys.iter().rev().fold(0, |set, &key| set << 1 | LineSet::from(key == best));
    (sparsest, if best == 3 * 64 { sparsest } else { 0 })
}

/// Whether the givens clash, without a branch: adding a unit's digits as bits equals ORing them unless one repeats.
fn has_clash(board: &Board) -> bool {
    let (mut sum, mut ored, mut columns) = (0, 0, [0u32; 9]);
    for band in board.0.chunks_exact(27) {
        let mut boxes = [0; 3];
        for cells in band.chunks_exact(9) {
            let mut row = 0;
            for (column, &cell) in cells.iter().enumerate() {
                let bit = 1 << cell >> 1;
                sum += bit;
                row |= bit;
                columns[column] |= bit;
                boxes[column / 3] |= bit;
            }
            ored += row;
        }
        ored += boxes.iter().sum::<u32>();
    }
    ored + columns.iter().sum::<u32>() != 3 * sum
}
