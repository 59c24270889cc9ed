//! Pencil marks, and the names in a sentence. Nothing here is shared with the product.

use std::sync::LazyLock;
use sudoku_batch::Board;

/// A cell from 0 to 80, and a digit from 1 to 9.
pub type Mark = (usize, usize);

/// Nine marks of which exactly one is true.
pub type Unit = Vec<Mark>;

pub fn sees(one: usize, other: usize) -> bool {
    one != other && (one / 9 == other / 9 || one % 9 == other % 9 || box_of(one) == box_of(other))
}

pub fn box_of(cell: usize) -> usize {
    cell / 27 * 3 + cell % 9 / 3
}

/// Whether two marks can't both be true.
pub fn are_rivals(one: Mark, other: Mark) -> bool {
    if one.0 == other.0 { one.1 != other.1 } else { one.1 == other.1 && sees(one.0, other.0) }
}

pub fn cell_unit(cell: usize) -> Unit {
    (1..=9).map(|digit| (cell, digit)).collect()
}

pub fn house_unit(house: &[usize], digit: usize) -> Unit {
    house.iter().map(|&cell| (cell, digit)).collect()
}

pub fn all_houses() -> Vec<Vec<usize>> {
    ["box", "row", "column"].iter().flat_map(|kind| houses(&format!("{kind} 1 2 3 4 5 6 7 8 9"))).collect()
}

/// The cells of each house in a text such as `box 3` or `rows 2 and 7`.
pub fn houses(text: &str) -> Vec<Vec<usize>> {
    let cell_at: fn(usize, usize) -> usize = match text.split(' ').next().unwrap() {
        "box" => |number, place| number / 3 * 27 + number % 3 * 3 + place / 3 * 9 + place % 3,
        "row" | "rows" => |row, place| 9 * row + place,
        "column" | "columns" => |column, place| 9 * place + column,
        _ => panic!("{text:?} names no house"),
    };
    digits(text).into_iter().map(|number| (0..9).map(|place| cell_at(number - 1, place)).collect()).collect()
}

pub fn house(text: &str) -> Vec<usize> {
    one(houses(text))
}

/// The cells that a text names, in order.
pub fn cells(text: &str) -> Vec<usize> {
    let cell = |name: &[u8]| match *name {
        [b'r', row @ b'1'..=b'9', b'c', column @ b'1'..=b'9'] => Some(usize::from(9 * (row - b'1') + column - b'1')),
        _ => None,
    };
    text.as_bytes().windows(4).filter_map(cell).collect()
}

/// The digits of a text that are no part of a cell's name, in order.
pub fn digits(text: &str) -> Vec<usize> {
    let words = text.split(|character: char| !character.is_alphanumeric());
    words.filter_map(|word| word.strip_suffix('s').unwrap_or(word).parse().ok()).collect()
}

/// The mark in `r1c2 is 4` or `r1c2 is not 4`, and whether it is on.
pub fn node(text: &str) -> (Mark, bool) {
    ((one(cells(text)), one(digits(text))), !text.contains(" is not "))
}

#[track_caller]
pub fn one<T: std::fmt::Debug>(mut items: Vec<T>) -> T {
    assert_eq!(items.len(), 1, "{items:?}");
    items.remove(0)
}

#[track_caller]
pub fn cut<'a>(text: &'a str, words: &str) -> (&'a str, &'a str) {
    text.split_once(words).unwrap_or_else(|| panic!("{words:?} is not in {text:?}"))
}

/// The marks of the open cells.
#[derive(Clone)]
pub struct Marks([[bool; 10]; 81]);

impl Marks {
    pub fn of(puzzle: &Board) -> Self {
        let mut marks = Self([[true; 10]; 81]);
        for (cell, &digit) in puzzle.cells().iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            marks.fill((cell, digit.into()));
        }
        marks
    }

    pub fn has(&self, (cell, digit): Mark) -> bool {
        self.0[cell][digit]
    }

    pub fn remove(&mut self, (cell, digit): Mark) {
        self.0[cell][digit] = false;
    }

    /// Removes the rivals of a mark.
    pub fn assume(&mut self, (cell, digit): Mark) {
        (1..=9).filter(|&other| other != digit).for_each(|other| self.remove((cell, other)));
        static PEERS: LazyLock<Vec<Vec<usize>>> =
            LazyLock::new(|| (0..81).map(|cell| (0..81).filter(|&other| sees(cell, other)).collect()).collect());
        PEERS[cell].iter().for_each(|&other| self.remove((other, digit)));
    }

    /// Removes the mark too, since its cell is no longer open.
    pub fn fill(&mut self, mark: Mark) {
        self.assume(mark);
        self.remove(mark);
    }

    pub fn left(&self, unit: &[Mark]) -> Vec<Mark> {
        unit.iter().copied().filter(|&mark| self.has(mark)).collect()
    }

    pub fn digits(&self, cell: usize) -> Vec<usize> {
        (1..=9).filter(|&digit| self.has((cell, digit))).collect()
    }

    pub fn is_open(&self, cell: usize) -> bool {
        self.0[cell][1..].contains(&true)
    }

    /// Every way to give these cells one of their marks each, without rivals.
    pub fn fillings(&self, cells: &[usize]) -> Vec<Vec<Mark>> {
        let Some((&cell, earlier)) = cells.split_last() else { return vec![vec![]] };
        let mut fillings = Vec::new();
        for filling in self.fillings(earlier) {
            let fits = |&mark: &Mark| !filling.iter().any(|&other| are_rivals(mark, other));
            fillings.extend(
                self.left(&cell_unit(cell)).into_iter().filter(fits).map(|mark| [&filling[..], &[mark]].concat()),
            );
        }
        fillings
    }
}
