//! The 416 classes of a finished band, and the arrangements that turn a band into the smallest of its class.
//!
//! There are 10¹² bands, so a band is first brought into a *normal form*, of which there are few enough for a table:
//!
//! ```text
//!   a b c | . . . | . . .     From the first box to the second, each digit goes a row down or a row up, cyclically.
//!   d e f | . . . | . . .     Which of them go down is the band's shape. That settles the three digits of each triad.
//!   g h i | . . . | . . .
//! ```
//!
//! 1. The columns of the first box are put in the order that gives the smallest shape. That leaves 12 shapes.
//! 2. The digits are labelled by their places in the first box.
//! 3. The columns of each other box are sorted by their top row. That leaves 6 × 6 orders for its other two triads.

use super::orders::ORDERS;
use std::sync::LazyLock;

pub(super) type Band = [[u8; 9]; 3];

const CLASSES: usize = 416;
const SHAPE_COUNT: usize = 12;
const NORMAL_FORMS: usize = SHAPE_COUNT * 36 * 36;

/// For each set of cells in the first box whose digits go down: the number of its smallest shape, and which of
/// [`ORDERS`] gives that.
static SHAPES: [(u8, u8); 512] = {
    let (mut shapes, mut count, mut down) = ([(0, 0); 512], 0, 0usize);
    while down < 512 {
        let (mut smallest, mut best, mut order) = (down, 0, 1);
        while order < 6 {
            let reordered = with_columns_in(ORDERS[order], down);
            if reordered < smallest {
                (smallest, best) = (reordered, order);
            }
            order += 1;
        }
        // In a real band, as many digits go down from each row.
        let from_top = (down & 0o7).count_ones();
        if best != 0 {
            shapes[down] = (shapes[smallest].0, best as u8);
        } else if (down & 0o70).count_ones() == from_top && (down & 0o700).count_ones() == from_top {
            shapes[down] = (count, 0);
            count += 1;
        }
        down += 1;
    }
    assert!(count as usize == SHAPE_COUNT);
    shapes
};

/// A set of cells in a box, once the columns have this order.
const fn with_columns_in([a, b, c]: [usize; 3], cells: usize) -> usize {
    (cells >> a & 0o111) | (cells >> b & 0o111) << 1 | (cells >> c & 0o111) << 2
}

/// How three different labels compare, as three bits.
#[inline(always)]
const fn comparisons([a, b, c]: [u8; 3]) -> usize {
    (a > b) as usize | ((a > c) as usize) << 1 | ((b > c) as usize) << 2
}

/// For the [`comparisons`] of a box's top triad and of another: which of [`ORDERS`] the other is in, once the top one
/// is sorted.
static RELATIVE_ORDERS: [[u8; 8]; 8] = {
    let (mut table, mut index) = ([[0; 8]; 8], 0);
    while index < 36 {
        let ([a, b, c], other) = (ORDERS[index / 6], ORDERS[index % 6]);
        let (top, other) = ([a as u8, b as u8, c as u8], [other[a] as u8, other[b] as u8, other[c] as u8]);
        table[comparisons(top)][comparisons(other)] = (index % 6) as u8;
        index += 1;
    }
    table
};

/// The cells in a band's first box whose digits go down.
#[inline(always)]
fn going_down(band: &Band) -> usize {
    let mut row_in_second_box = [0; 16];
    for (row, cells) in band.iter().enumerate() {
        cells[3..6].iter().for_each(|&digit| row_in_second_box[usize::from(digit & 15)] = row as u8);
    }
    let goes_down =
        |cell: usize| usize::from(row_in_second_box[usize::from(band[cell / 3][cell % 3] & 15)]) == (cell / 3 + 1) % 3;
    (0..9).fold(0, |down, cell| down | usize::from(goes_down(cell)) << cell)
}

/// A band, and how it is brought into its normal form.
#[derive(Clone, Copy)]
pub(super) struct Normalised<'a> {
    band: &'a Band,
    /// For each digit, its place in the normal form's first box.
    labels: [u8; 16],
    /// Below [`NORMAL_FORMS`].
    number: usize,
}

impl<'a> Normalised<'a> {
    #[inline(always)]
    pub(super) fn new(band: &'a Band) -> Self {
        let (shape, order) = SHAPES[going_down(band)];
        let mut labels = [0; 16];
        for (place, column) in (0..).zip(ORDERS[usize::from(order)]) {
            (0..3).for_each(|row| labels[usize::from(band[row][column] & 15)] = 3 * row as u8 + place);
        }
        let orders_in_box = |first: usize| {
            let label = |row: usize, column: usize| labels[usize::from(band[row][first + column] & 15)];
            let triad = |row: usize| comparisons([label(row, 0), label(row, 1), label(row, 2)]);
            let relative = &RELATIVE_ORDERS[triad(0)];
            usize::from(6 * relative[triad(1)] + relative[triad(2)])
        };
        let number = (usize::from(shape) * 36 + orders_in_box(3)) * 36 + orders_in_box(6);
        Self { band, labels, number }
    }

    /// Where each column of the band stands in the normal form.
    #[inline(always)]
    fn places(&self) -> [u8; 9] {
        let mut places = [0; 9];
        for (stack, triad) in self.band[0].as_chunks::<3>().0.iter().enumerate() {
            let [a, b, c] = triad.map(|digit| self.labels[usize::from(digit & 15)]);
            for (column, label) in [a, b, c].into_iter().enumerate() {
                places[3 * stack + column] =
                    3 * stack as u8 + u8::from(a < label) + u8::from(b < label) + u8::from(c < label);
            }
        }
        places
    }
}

/// Which row and which column of one band each of another's is taken from.
#[derive(Clone, Copy)]
pub(super) struct Arrangement {
    pub(super) rows: [u8; 3],
    pub(super) columns: [u8; 9],
}

/// An arrangement that turns a normal form into the smallest band of its class, and the index of the next such.
struct Link {
    arrangement: Arrangement,
    next: u16,
}

/// Ends a list of links, and stands for a class that is not known yet.
const NONE: u16 = u16::MAX;

/// What is known of each normal form.
pub(super) struct Classes {
    /// The classes are numbered in the order of their smallest bands.
    class: Vec<u16>,
    first_link: Vec<u16>,
    links: Vec<Link>,
}

impl Classes {
    /// The one table, which is built when it is first needed.
    pub(super) fn get() -> &'static Self {
        static TABLE: LazyLock<Classes> = LazyLock::new(Classes::new);
        &TABLE
    }

    #[inline(always)]
    pub(super) fn of(&self, band: &Normalised<'_>) -> u16 {
        self.class[band.number]
    }

    /// Every arrangement that turns `band` into the smallest of its class, but for the labels. Most bands have one.
    #[inline(always)]
    pub(super) fn arrangements(&self, band: &Normalised<'_>) -> impl Iterator<Item = Arrangement> {
        let mut column_at = [0; 16];
        (0..).zip(band.places()).for_each(|(column, place)| column_at[usize::from(place & 15)] = column);
        let link = |index: u16| self.links.get(usize::from(index));
        std::iter::successors(link(self.first_link[band.number]), move |last| link(last.next)).map(move |link| {
            let Arrangement { rows, columns } = link.arrangement;
            Arrangement { rows, columns: columns.map(|place| column_at[usize::from(place & 15)]) }
        })
    }

    /// Goes through bands from the smallest up, so that the first of each class to be met is its smallest.
    fn new() -> Self {
        let (class, first_link) = (vec![NONE; NORMAL_FORMS], vec![NONE; NORMAL_FORMS]);
        let (mut table, mut count) = (Self { class, first_link, links: Vec::new() }, 0);
        for second_row in smallest_second_rows() {
            if usize::from(count) == CLASSES {
                break;
            }
            let mut band = [[1, 2, 3, 4, 5, 6, 7, 8, 9], second_row, [0; 9]];
            let [left, middle, right] = [0, 3, 6].map(|first| {
                let is_free = |digit: &u8| !band[..2].iter().any(|row| row[first..first + 3].contains(digit));
                triads(is_free).collect::<Vec<_>>()
            });
            for number in 0..216 {
                band[2].copy_from_slice([left[number / 36], middle[number / 6 % 6], right[number % 6]].as_flattened());
                if table.of(&Normalised::new(&band)) == NONE {
                    table.add_class(&band, count);
                    count += 1;
                }
            }
        }
        assert!(usize::from(count) == CLASSES && table.links.len() < usize::from(NONE));
        table
    }

    /// Enters every way to arrange `smallest` as a normal form.
    fn add_class(&mut self, smallest: &Band, class: u16) {
        let place_in = |order: [usize; 3]| {
            let mut places = [0; 3];
            (0..).zip(order).for_each(|(place, index)| places[index] = place);
            places
        };
        for (rows, stacks) in ORDERS.into_iter().flat_map(|rows| ORDERS.map(|stacks| (rows, stacks))) {
            let mut moved = [[0; 9]; 3];
            for (cells, row) in moved.iter_mut().zip(rows) {
                let triads = smallest[row].as_chunks::<3>().0;
                cells.copy_from_slice([triads[stacks[0]], triads[stacks[1]], triads[stacks[2]]].as_flattened());
            }
            // The normal form settles the order in the other boxes, but several in the first may give the same shape.
            let down = going_down(&moved);
            for order in ORDERS.into_iter().filter(|&order| SHAPES[with_columns_in(order, down)].1 == 0) {
                let mut band = moved;
                (0..9).for_each(|cell| band[cell / 3][cell % 3] = moved[cell / 3][order[cell % 3]]);
                let normalised = Normalised::new(&band);
                let mut columns = [0; 9];
                for (column, place) in normalised.places().into_iter().enumerate() {
                    columns[3 * stacks[column / 3] + if column < 3 { order[column] } else { column % 3 }] = place;
                }
                self.class[normalised.number] = class;
                let next = std::mem::replace(&mut self.first_link[normalised.number], self.links.len() as u16);
                self.links.push(Link { arrangement: Arrangement { rows: place_in(rows), columns }, next });
            }
        }
    }
}

/// The rows that can stand under 123456789 and start with 456 or 457, in order. Two digits of any triad lie in one
/// stack of the row above, so the smallest band of each class has one of these.
fn smallest_second_rows() -> impl Iterator<Item = [u8; 9]> {
    [6, 7].into_iter().flat_map(|third| {
        let is_free = move |digit: &u8| ![4, 5, 6, third].contains(digit);
        triads(is_free).flat_map(move |[d, e, f]| {
            let is_free = move |digit: &u8| *digit < 7 && ![4, 5, third, d, e, f].contains(digit);
            triads(is_free).map(move |[g, h, i]| [4, 5, third, d, e, f, g, h, i])
        })
    })
}

/// The triads of three different digits that are all free, in order.
fn triads(is_free: impl Fn(&u8) -> bool) -> impl Iterator<Item = [u8; 3]> {
    let (free, mut triads): (Vec<u8>, _) = ((1..=9).filter(is_free).collect(), Vec::new());
    for &a in &free {
        for &b in free.iter().filter(|&&b| b != a) {
            triads.extend(free.iter().filter(|&&c| c != a && c != b).map(|&c| [a, b, c]));
        }
    }
    triads.into_iter()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_normal_form_has_a_class() {
        assert!(Classes::get().class.iter().all(|&class| usize::from(class) < CLASSES));
    }
}
