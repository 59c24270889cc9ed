//! Why a step holds, where that is a pattern. Each text is one that `, so` and the step's effect can follow.

use super::names::{Names, cell_name, list};
use crate::rate::cells::Cells;
use crate::rate::se::finds::{Escape, Set};
use crate::rate::se::geometry::{
    FIRST_COLUMN, FIRST_ROW, bits, cells_at, house_and_digit, lowest, members, seen_from, seen_from_all,
};
use crate::rate::se::patterns::grave;
use crate::rate::se::position::Position;

pub(super) fn set(names: &Names, set: Set) -> String {
    let (base, digits, cover) = match set {
        Set::Locked { digit, base, cover } => (names.house(base), 1 << digit, names.house(cover)),
        Set::Hidden { house, digits, places } => {
            (names.house(house), digits, names.cells(cells_at(house, places), "and"))
        }
        Set::Fish { digit, first, bases, covers } => {
            (names.lines(first, bases), 1 << digit, names.lines(FIRST_ROW + FIRST_COLUMN - first, covers))
        }
        Set::Naked { house, places, digits } => {
            let cells = names.cells(cells_at(house, places), "and");
            return format!("in {}, {cells} can only be {}", names.house(house), names.digits(digits, "or"));
        }
    };
    format!("in {base}, the {} lie only in {cover}", names.plurals(digits))
}

pub(super) fn wing(names: &Names, position: &Position, pivot: usize, pincers: [usize; 2]) -> String {
    let with_digits = |cell| format!("{} ({})", names.cell(cell), names.digits(position.digits(cell), "or"));
    let [one, other] = pincers.map(with_digits);
    let z = lowest(position.digits(pincers[0]) & position.digits(pincers[1]));
    let cells = (Cells::only(pivot) | Cells::only(pincers[0]) | Cells::only(pincers[1])) & position.places[z];
    let (digit, cells) = (names.digit(z), names.cells(cells, "or"));
    format!("{} sees {one} and {other}, which puts {digit} in {cells}", with_digits(pivot))
}

pub(super) fn unique_loop(names: &Names, position: &Position, cells: Cells, pair: u16, escape: Escape) -> String {
    let extras = cells.iter().flat_map(|cell| members(cell, position.digits(cell) & !pair));
    let (cells, pair) = (names.cells(cells, "and"), names.plurals(pair));
    format!("{cells} could trade their {pair} in a second solution, {}", unless(names, extras, escape))
}

pub(super) fn grave(names: &Names, position: &Position, escape: Escape) -> String {
    let extras = grave::extras(position).expect("the round found a grave");
    let extras = (0..81).flat_map(|cell| members(cell, extras[cell]));
    format!(
        "each open cell would have two candidates, and each candidate two places in a house, which never gives just \
         one solution, {}",
        unless(names, extras, escape)
    )
}

/// One of the extras is true, and what that leads to.
fn unless(names: &Names, extras: impl Iterator<Item = usize>, escape: Escape) -> String {
    let extras = names.candidates(extras).into_iter().map(|extra| format!("{} is {}", cell_name(extra), extra.digit));
    let sequel = match escape {
        Escape::Set(Set::Naked { house, places, digits }) => format!(
            ". Together with {}, that uses up {} in {}",
            names.cells(cells_at(house, places), "and"),
            names.digits(digits, "and"),
            names.house(house)
        ),
        Escape::Set(Set::Hidden { house, digits, places }) => format!(
            ". That leaves only one of those cells for the {} of {}, which otherwise lie only in {}",
            names.plurals(digits),
            names.house(house),
            names.cells(cells_at(house, places), "and")
        ),
        Escape::Link(unit) => {
            let (house, digit) = house_and_digit(unit).expect("the link is one of a house");
            format!(". The other of those cells then holds the {} of {}", names.digit(digit), names.house(house))
        }
        _ => String::new(),
    };
    format!("unless {}{sequel}", list(extras, "or"))
}

/// Why each way to fill the one or two `others` fails beside the candidate `victim`.
pub(super) fn aligned(names: &Names, position: &Position, victim: usize, others: Cells) -> String {
    let mut cells: Vec<usize> = others.iter().collect();
    cells.sort_by_key(|&cell| names.cell(cell));
    let mut fillings = vec![vec![victim]];
    for &cell in &cells {
        let each_with = |filling: Vec<usize>| {
            members(cell, position.digits(cell)).map(move |candidate| [&filling[..], &[candidate]].concat())
        };
        fillings = fillings.into_iter().flat_map(each_with).collect();
    }
    let guards = seen_from_all(others | Cells::only(victim / 9)) & position.open;
    let failure = |filling: &Vec<usize>| {
        let digits = list(filling[1..].iter().map(|candidate| names.digit(candidate % 9)), "and");
        let clash = |one: &usize, other: &usize| one % 9 == other % 9 && seen_from(one / 9).has(other / 9);
        if let Some(twice) = filling.iter().find(|one| filling.iter().any(|other| clash(one, other))) {
            return format!("{digits} would repeat the {}", names.digit(twice % 9));
        }
        let left = filling.iter().fold(0o777, |left: u16, candidate| left & !(1 << (candidate % 9)));
        let emptied = bits(left).fold(guards, |emptied, digit| emptied & !position.places[digit]);
        let guard = emptied.iter().next().expect("the round found that every filling fails");
        format!("{digits} would leave nothing for {}", names.cell(guard))
    };
    let mut failures: Vec<String> = fillings.iter().map(failure).collect();
    failures.sort();
    let (assumption, others) = (names.node((victim, true)), names.cells(others, "and"));
    format!("if {assumption}, then {others} can't be filled ({})", failures.join("; "))
}
