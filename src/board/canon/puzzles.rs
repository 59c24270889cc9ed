//! The minlex form of a board in which no row or column holds a digit twice. Only blank columns are tied here.
//!
//! A row of the form is one vector, and two shuffles make it from a line. Each byte has a label in its high half and
//! the column that it came from in its low half, so sorting the tied bytes also gives the new order of the columns:
//!
//! ```text
//!   line      7  .  4  |  .  9  .  | ...      7 has the label 2, and 9 has 1; 4 has none yet (A)
//!   labelled  20 01 A2 |  03 14 05 | ...      the first three columns are tied, and the others are not
//!   sorted    01 20 A2 |  03 14 05 | ...
//! ```

use super::glance::{Units, has_clash, sparsest_lines};
use super::lines::{COLUMNS, FIRST_OF_BAND, IN_ORDER, Line, LineSet, Lines, ROWS};
use super::lines::{bits, lines_of, may_come_next, whole_bands};
use super::orders::{STACK_ORDERS, orders_by_swapping};
use crate::board::cells::Board;
use crate::simd::{Backend, Sixteen, SixteenTask};

/// The label of a digit that has none yet. It will get the next one, so it sorts after all the others; and as a row
/// holds no digit twice, rows compare with this mark just as they will with their labels.
const NEW: u8 = 0xa0;

/// The labels before the first row. A blank stays 0.
const UNLABELLED: Line = [0, NEW, NEW, NEW, NEW, NEW, NEW, NEW, NEW, NEW, 0, 0, 0, 0, 0, 0];

/// Each digit in its own place. No digit or blank matches the other places.
const DIGITS: Line = [255, 1, 2, 3, 4, 5, 6, 7, 8, 9, 255, 255, 255, 255, 255, 255];

/// So many new digits of a row are labelled without asking whether there are any. Few rows of a puzzle have more.
const USUAL_NEW_DIGITS: usize = 4;

/// One way to have reached the smallest rows so far. The new digits of its last row have no labels yet.
#[derive(Clone, Copy, Default)]
struct Layout {
    /// For each digit, its label or [`NEW`], in the high half of a byte.
    labels: Line,
    /// The last row, each label with its column.
    row: Line,
    /// The line that it was made from.
    line: u32,
    /// The lines that were left before it.
    left: LineSet,
}

/// The lines that may come next. Empty lines of a band are all alike, and so are empty bands: one stands for all.
#[inline(always)]
fn next_lines(left: LineSet, empty: LineSet) -> LineSet {
    if empty == 0 {
        return may_come_next(left);
    }
    let empty = empty & left;
    let empty_bands = whole_bands(empty);
    let repeats = (empty << 1 & !FIRST_OF_BAND | empty << 2 & FIRST_OF_BAND << 2) & empty
        | empty_bands & empty_bands.wrapping_sub(1);
    may_come_next(left) & !repeats
}

/// The columns that are still tied. That follows from the rows so far, so all layouts agree on it.
#[derive(Clone, Copy)]
struct Ties<S> {
    /// 255 in each column that has been blank throughout. Blanks sort first, so these lead their stacks.
    blank: S,
    /// For the first two columns of each stack, and for the last two: the shuffles that fetch a tied neighbour from
    /// the right and from the left. A column without one fetches itself from the right, and 0 from the left.
    neighbours: [(S, S); 2],
    /// Whether any two columns are tied. In the later rows of most puzzles, none are.
    any: bool,
}

impl<S: Sixteen> Ties<S> {
    #[inline(always)]
    fn new(blank: S) -> Self {
        const SECOND: Line = [0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0];
        const THIRD: Line = [0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0];
        Self {
            blank,
            neighbours: [Self::fetching(blank.and(S::new(SECOND))), Self::fetching(blank.and(S::new(THIRD)))],
            any: blank.and(S::new(SECOND)).top_bits() != 0,
        }
    }

    /// `tied_to_left` is 255, which is -1, in the right column of each pair.
    #[inline(always)]
    fn fetching(tied_to_left: S) -> (S, S) {
        let next = S::new([1, 2, 3, 4, 5, 6, 7, 8, 15, 15, 15, 15, 15, 15, 15, 15]);
        let untied = tied_to_left.equals(S::splat(0));
        (S::new(IN_ORDER).minus(tied_to_left.at(next)), S::new(IN_ORDER).plus(tied_to_left).or(untied))
    }

    /// The smallest row that `line` can make, each label with its column.
    #[inline(always)]
    fn smallest_row(&self, labels: S, columns: S, line: Line) -> S {
        let mut row = labels.at(S::new(line).at(columns)).or(columns);
        if self.any {
            for (right, left) in [self.neighbours[0], self.neighbours[1], self.neighbours[0]] {
                row = row.min(row.at(right)).max(row.at(left));
            }
        }
        row
    }
}

/// The places of a row that hold new digits, which get the next labels from left to right.
struct NewDigits<S> {
    /// The first few, each as its place and its label's distance from [`NEW`], in every byte.
    usual: [(S, S); USUAL_NEW_DIGITS],
    /// The places after those, a bit each, and the label of the first.
    further: (u32, u8),
}

impl<S: Sixteen> NewDigits<S> {
    #[inline(always)]
    fn new(places: u32, first_label: u8) -> Self {
        let mut new = Self { usual: [(S::splat(0), S::splat(0)); USUAL_NEW_DIGITS], further: (places, first_label) };
        for usual in &mut new.usual {
            *usual = Self::take(&mut new.further);
        }
        new
    }

    /// With no place left, this gives one in the padding, whose blank gets no label.
    #[inline(always)]
    fn take((places, label): &mut (u32, u8)) -> (S, S) {
        let taken = (S::splat((*places | 1 << 15).trailing_zeros() as u8), S::splat(NEW.wrapping_sub(*label << 4)));
        (*places, *label) = (*places & places.wrapping_sub(1), *label + 1);
        taken
    }

    /// `labels`, with those that the new ones among a row's `digits` get.
    #[inline(always)]
    fn labelled(&self, mut labels: S, digits: S) -> S {
        for (place, distance) in self.usual {
            labels = labels.minus(digits.at(place).equals(S::new(DIGITS)).and(distance));
        }
        let mut further = self.further;
        while further.0 != 0 {
            let (place, distance) = Self::take(&mut further);
            labels = labels.minus(digits.at(place).equals(S::new(DIGITS)).and(distance));
        }
        labels
    }
}

/// Collects the layouts that give the smallest next row.
struct Best<'a> {
    /// That row's labels, as a number that sorts as they do.
    key: u64,
    count: usize,
    layouts: &'a mut [Layout],
}

impl<'a> Best<'a> {
    /// Makes room in `layouts` for so many `offers`.
    #[inline(always)]
    fn new(layouts: &'a mut Vec<Layout>, offers: usize) -> Self {
        if layouts.len() < offers {
            layouts.resize(offers, Layout::default());
        }
        Self { key: u64::MAX, count: 0, layouts }
    }

    /// Which row wins is a toss-up, so no branch depends on it: each is written, and only a winner is counted.
    #[inline(always)]
    fn offer<S: Sixteen>(&mut self, labels: S, row: S, line: usize, left: LineSet) {
        let cells = u128::from_le_bytes(row.and(S::splat(0xf0)).bytes());
        let key = (cells as u64).swap_bytes() | (cells >> 68) as u64;
        self.count &= usize::from(key < self.key).wrapping_sub(1);
        self.key = self.key.min(key);
        self.layouts[self.count] = Layout { labels: labels.bytes(), row: row.bytes(), line: line as u32, left };
        self.count += usize::from(key == self.key);
    }
}

/// Working memory, which can be used again. The lists only grow, and the search counts how much of each is in use.
#[derive(Default)]
pub(super) struct Search {
    layouts: Vec<Layout>,
    next_layouts: Vec<Layout>,
}

impl SixteenTask for (&mut Search, &Board, Units) {
    type Output = Option<Board>;

    #[inline(always)]
    fn run<S: Sixteen>(self) -> Option<Board> {
        let (search, board, units) = self;
        let lines = lines_of::<S>(board);
        if has_clash::<S>(&lines, units) { None } else { Some(search.search::<S>(&lines)) }
    }
}

impl Search {
    /// The minlex form, or `None` if givens clash in these `units`.
    pub(super) fn minlex(&mut self, backend: Backend, board: &Board, units: Units) -> Option<Board> {
        backend.run_on_sixteens((self, board, units))
    }

    #[inline(always)]
    fn search<S: Sixteen>(&mut self, lines: &Lines) -> Board {
        let (sparsest, empty) = sparsest_lines::<S>(lines);
        let (mut ties, mut next_label) = (Ties::new(S::splat(255)), 1);
        let mut count = self.first_row(lines, &ties, sparsest & (next_lines(ROWS, empty) | next_lines(COLUMNS, empty)));
        // Each row is written with its padding, which the next one overwrites.
        let mut form = [0; 72 + 16];
        for start in (0..81).step_by(9) {
            let first = &self.layouts[0];
            let row = S::new(first.row).and(S::splat(0xf0));
            let places = row.equals(S::splat(NEW)).top_bits();
            let new = NewDigits::new(places, next_label);
            let digits = S::new(lines[first.line as usize]).at(S::new(first.row).and(S::splat(15)));
            form[start..start + 16].copy_from_slice(&new.labelled(S::new(first.labels), digits).at(digits).bytes());
            if start < 72 {
                // Tied columns that both got a new digit give the same row in either order, but not the same labels.
                let orders = orders_by_swapping(places & places << 1 & ties.blank.top_bits());
                ties = Ties::new(ties.blank.and(row.equals(S::splat(0))));
                next_label += places.count_ones() as u8;
                count = self.next_row(count, orders, &new, lines, &ties, empty);
            }
        }
        Board(std::array::from_fn(|cell| form[cell] >> 4))
    }

    /// Tries each of the `candidates` in each order of the stacks. Returns how many layouts give the smallest row.
    #[inline(always)]
    fn first_row<S: Sixteen>(&mut self, lines: &Lines, ties: &Ties<S>, candidates: LineSet) -> usize {
        let (mut best, labels) =
            (Best::new(&mut self.layouts, 6 * candidates.count_ones() as usize), S::new(UNLABELLED));
        for line in bits(candidates) {
            for columns in STACK_ORDERS {
                let row = ties.smallest_row(labels, S::new(columns), lines[line]);
                best.offer(labels, row, line, if line < 9 { ROWS } else { COLUMNS });
            }
        }
        best.count
    }

    /// Replaces the `count` layouts by those that give the smallest next row, and returns their number. Each old one is
    /// tried in all `orders`.
    #[inline(always)]
    fn next_row<S: Sixteen>(
        &mut self,
        count: usize,
        orders: &[Line],
        new: &NewDigits<S>,
        lines: &Lines,
        ties: &Ties<S>,
        empty: LineSet,
    ) -> usize {
        let Layout { left, line, .. } = self.layouts[0];
        let most_lines = may_come_next(left & !(1 << line)).count_ones() as usize;
        let mut best = Best::new(&mut self.next_layouts, count * orders.len() * most_lines);
        for layout in &self.layouts[..count] {
            let (last, left) = (S::new(lines[layout.line as usize]), layout.left & !(1 << layout.line));
            let candidates = next_lines(left, empty);
            for &order in orders {
                let columns = S::new(layout.row).and(S::splat(15)).at(S::new(order));
                let labels = new.labelled(S::new(layout.labels), last.at(columns));
                for line in bits(candidates) {
                    best.offer(labels, ties.smallest_row(labels, columns, lines[line]), line, left);
                }
            }
        }
        let count = best.count;
        std::mem::swap(&mut self.layouts, &mut self.next_layouts);
        count
    }
}
