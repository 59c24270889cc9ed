//! The words for cells, houses and digits. The rounds may have run on the minlex form, but the words are those of the
//! puzzle as the user gave it.

use super::step::Candidate;
use crate::board::Transform;
use crate::rate::cells::Cells;
pub(super) use crate::rate::se::chains::proof::Node;
use crate::rate::se::geometry::{HOUSE_CELLS, bits, house_and_digit, houses_of};
use std::fmt::{Display, Write};

/// Joins items as in `a, b and c`.
pub(super) fn list<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let (mut items, mut text) = (items.into_iter().peekable(), String::new());
    while let Some(item) = items.next() {
        match items.peek() {
            _ if text.is_empty() => write!(text, "{item}"),
            Some(_) => write!(text, ", {item}"),
            None => write!(text, " {conjunction} {item}"),
        }
        .expect("a string takes every write");
    }
    text
}

/// Joins clauses as in `a, b, and c`.
pub(super) fn clauses(clauses: &[String]) -> String {
    match clauses {
        [first @ .., last] if !first.is_empty() => format!("{}, and {last}", first.join(", ")),
        _ => clauses.concat(),
    }
}

pub(super) fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items
}

pub(super) fn cell_name(Candidate { row, column, .. }: Candidate) -> String {
    ['r', char::from(b'0' + row), 'c', char::from(b'0' + column)].iter().collect()
}

pub(super) struct Names {
    /// From the user's puzzle to the one that the rounds run on, if they differ.
    pub(super) transform: Option<Transform>,
}

impl Names {
    fn original_cell(&self, cell: usize) -> usize {
        self.transform.as_ref().map_or(cell, |transform| transform.original_cell(cell))
    }

    fn original_house(&self, house: usize) -> usize {
        let is_turned = house >= 9 && self.transform.as_ref().is_some_and(Transform::transposes);
        houses_of(self.original_cell(HOUSE_CELLS[house][0].into()))[if is_turned { 3 - house / 9 } else { house / 9 }]
    }

    pub(super) fn digit(&self, digit: usize) -> u8 {
        self.transform.as_ref().map_or(digit as u8 + 1, |transform| transform.original_digit(digit as u8 + 1))
    }

    pub(super) fn candidate(&self, candidate: usize) -> Candidate {
        let cell = self.original_cell(candidate / 9) as u8;
        Candidate { row: cell / 9 + 1, column: cell % 9 + 1, digit: self.digit(candidate % 9) }
    }

    /// The candidates that have these cells for each digit, in reading order.
    pub(super) fn set(&self, cells_of: impl Fn(usize) -> Cells) -> Vec<Candidate> {
        let candidates = (0..9).flat_map(|digit| cells_of(digit).iter().map(move |cell| 9 * cell + digit));
        sorted(candidates.map(|candidate| self.candidate(candidate)))
    }

    /// `r1c2`
    pub(super) fn cell(&self, cell: usize) -> String {
        cell_name(self.candidate(9 * cell))
    }

    /// `r1c2 and r1c5`
    pub(super) fn cells(&self, cells: Cells, conjunction: &str) -> String {
        list(sorted(cells.iter().map(|cell| self.cell(cell))), conjunction)
    }

    /// `4 or 7`
    pub(super) fn digits(&self, digits: u16, conjunction: &str) -> String {
        list(sorted(bits(digits).map(|digit| self.digit(digit))), conjunction)
    }

    /// `4s and 7s`
    pub(super) fn plurals(&self, digits: u16) -> String {
        list(sorted(bits(digits).map(|digit| format!("{}s", self.digit(digit)))), "and")
    }

    /// `box 3`
    pub(super) fn house(&self, house: usize) -> String {
        let house = self.original_house(house);
        format!("{} {}", ["box", "row", "column"][house / 9], house % 9 + 1)
    }

    /// `rows 2 and 7`, for some of the nine lines from the house `first` on.
    pub(super) fn lines(&self, first: usize, lines: u16) -> String {
        let numbers = sorted(bits(lines).map(|line| self.original_house(first + line) % 9 + 1));
        format!("{} {}", ["boxes", "rows", "columns"][self.original_house(first) / 9], list(numbers, "and"))
    }

    /// `r1c2 is 4`, or `r1c2 is not 4`
    pub(super) fn node(&self, (candidate, is_on): Node) -> String {
        format!("{} is {}{}", self.cell(candidate / 9), if is_on { "" } else { "not " }, self.digit(candidate % 9))
    }

    /// `r1c2 (4 or 7)`
    pub(super) fn cell_with(&self, cell: usize, digits: u16) -> String {
        format!("{} ({})", self.cell(cell), self.digits(digits, "or"))
    }

    /// `r1c2 is 4 (last place in row 1)`, or `r1c2 is 4 (last candidate)`
    pub(super) fn last_of(&self, unit: usize, candidate: usize) -> String {
        let node = self.node((candidate, true));
        match house_and_digit(unit) {
            Some((house, _)) => format!("{node} (last place in {})", self.house(house)),
            None => format!("{node} (last candidate)"),
        }
    }
}
