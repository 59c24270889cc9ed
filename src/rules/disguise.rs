//! Changes to a board that leave it the same puzzle under the same rules.
//!
//! The digits can always be relabelled, and the board can be turned or mirrored in any way that maps its boxes or
//! regions onto each other. What else can move depends on the rules:
//!
//! | rules | rows, and likewise columns |
//! |---|---|
//! | boxes alone | Bands change places, and so do the rows of a band. |
//! | windoku | Rows change places if they share both their band and their windows. |
//! | diagonal | Only moves that are the same for rows and columns, and the same from either end. |
//! | jigsaw, anti-knight, anti-king | None. |

use super::Rules;
use crate::board::Transform;
use crate::random::Random;

/// An order of the rows or columns. Only as many as the side are used.
type Lines = [usize; 25];

/// Draws a transform that keeps `rules`. Seeded output depends on the order of the draws.
pub(crate) fn random_transform(rules: &Rules, random: &mut Random) -> Transform {
    let side = rules.side();
    let (rows, columns) = random_lines(rules, random);
    let mut digits = std::array::from_fn(|digit| digit as u8);
    random.shuffle(&mut digits[1..=side]);
    loop {
        let turn = random.below(8);
        let place = |lines: Lines, is_reversed: bool, step: usize| {
            lines.map(|line| step * if is_reversed { (side - 1).saturating_sub(line) } else { line })
        };
        let (row_step, column_step) = if turn & 4 == 0 { (side, 1) } else { (1, side) };
        let (rows, columns) = (place(rows, turn & 1 != 0, row_step), place(columns, turn & 2 != 0, column_step));
        let transform = Transform::new(side, rows, columns, digits);
        let is_kept = match rules.box_shape() {
            Some((height, width)) => turn & 4 == 0 || height == width,
            None => keeps_regions(&transform, rules),
        };
        if is_kept {
            return transform;
        }
    }
}

/// Whether the cells of each region come from one region.
fn keeps_regions(transform: &Transform, rules: &Rules) -> bool {
    let mut sources = [None; 25];
    (0..rules.cells()).all(|cell| {
        let source = rules.region_of(transform.original_cell(cell));
        *sources[rules.region_of(cell)].get_or_insert(source) == source
    })
}

/// Orders of the rows and of the columns, as in the table at the top.
fn random_lines(rules: &Rules, random: &mut Random) -> (Lines, Lines) {
    let (side, in_order) = (rules.side(), std::array::from_fn(|line| line));
    let Some((height, width)) = rules.box_shape().filter(|_| !rules.is_anti_knight() && !rules.is_anti_king()) else {
        return (in_order, in_order);
    };
    // Lines on the same side of every edge of a window have the same number here.
    let period = side.isqrt() + 1;
    let windows = |line: usize| if rules.is_windoku() { line / period + line.div_ceil(period) } else { 0 };
    if rules.is_diagonal() {
        let is_square = height == width && !rules.is_windoku();
        let mut lines = if is_square { mirrored_bands(width, random) } else { in_order };
        if !is_square {
            let (first, second) = lines[..side].split_at_mut(side / 2);
            shuffle_alike(first, |line| (line / height, line / width, windows(line)), random);
            second.iter_mut().rev().zip(first).for_each(|(line, opposite)| *line = side - 1 - *opposite);
        }
        return (lines, lines);
    }
    let mut lines = |size: usize| {
        let mut bands = in_order;
        if !rules.is_windoku() {
            random.shuffle(&mut bands[..side / size]);
        }
        let mut lines = std::array::from_fn(|line| bands[line / size] * size + line % size);
        shuffle_alike(&mut lines[..side], |line| (line / size, windows(line)), random);
        lines
    };
    (lines(height), lines(width))
}

/// Shuffles each run of lines that have the same key.
fn shuffle_alike<K: PartialEq>(lines: &mut [usize], key: impl Fn(usize) -> K, random: &mut Random) {
    lines.chunk_by_mut(|&a, &b| key(a) == key(b)).for_each(|run| random.shuffle(run));
}

/// An order of `size` bands of `size` lines that keeps the bands together, and opposite lines opposite.
fn mirrored_bands(size: usize, random: &mut Random) -> Lines {
    let (bands, last, mut lines) = (mirrored(size, random), size * size - 1, [0; 25]);
    for band in 0..size.div_ceil(2) {
        let mut within = mirrored(size, random);
        if 2 * band + 1 != size {
            random.shuffle(&mut within[..size]);
        }
        for (place, within) in within.into_iter().enumerate().take(size) {
            lines[band * size + place] = bands[band] * size + within;
            lines[last - band * size - place] = last - bands[band] * size - within;
        }
    }
    lines
}

/// An order of `count` things that keeps opposite ones opposite.
fn mirrored(count: usize, random: &mut Random) -> Lines {
    let mut order: Lines = std::array::from_fn(|place| place);
    random.shuffle(&mut order[..count / 2]);
    for place in 0..count / 2 {
        order[count - 1 - place] = count - 1 - order[place];
        if random.below(2) == 1 {
            order.swap(place, count - 1 - place);
        }
    }
    order
}
