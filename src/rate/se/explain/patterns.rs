//! Why a step holds, where that is a pattern. Each text is one that `, so` and the step's effect can follow.

use super::grounds::{Grounds, WHOLE};
use super::names::{Names, cell_name, list, sorted};
use crate::rate::cells::Cells;
use crate::rate::se::finds::{Escape, Set};
use crate::rate::se::geometry::{
    FIRST_COLUMN, FIRST_ROW, bits, cells_at, cells_of, house_and_digit, lowest, members, places_of, seen_from,
    seen_from_all, unit,
};
use crate::rate::se::patterns::grave;
use crate::rate::se::position::Position;

/// Where a set lies. That is all that a chain says of one.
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

/// Puts one step's pattern into words, and notes its grounds.
pub(super) struct Patterns<'a> {
    pub(super) names: &'a Names,
    pub(super) position: &'a Position,
    pub(super) grounds: &'a mut Grounds,
}

impl Patterns<'_> {
    /// Where a set lies, and why that removes anything.
    pub(super) fn set(&mut self, found: Set) -> String {
        let names = self.names;
        self.grounds.add_set(found);
        let consequence = match found {
            Set::Locked { digit, cover, .. } => format!("uses up the {} of {}", names.digit(digit), names.house(cover)),
            Set::Fish { digit, first, covers, .. } => {
                let lines = names.lines(FIRST_ROW + FIRST_COLUMN - first, covers);
                format!("uses up the {}s of {lines}", names.digit(digit))
            }
            Set::Naked { .. } => "uses up these digits".to_owned(),
            Set::Hidden { .. } => "leaves no room there for other digits".to_owned(),
        };
        format!("{}, which {consequence}", set(names, found))
    }

    /// A set that leaves `single` as the last of its digit in a house.
    pub(super) fn direct(&mut self, found: Set, house: usize, single: usize) -> String {
        let emptied = match found {
            Set::Locked { cover, .. } => places_of(house, cells_of(cover)),
            Set::Hidden { places, .. } => places,
            Set::Naked { .. } | Set::Fish { .. } => 0,
        };
        self.grounds.name(single);
        self.grounds.rely_on(unit(house, single % 9), WHOLE & !emptied);
        let (house, digit) = (self.names.house(house), self.names.digit(single % 9));
        format!("{}. Then {house} has one place left for {digit}", self.set(found))
    }

    /// `r1c2 (4 or 7)`
    fn whole_cell(&mut self, cell: usize) -> String {
        self.grounds.add_unit(cell);
        self.names.cell_with(cell, self.position.digits(cell))
    }

    pub(super) fn wing(&mut self, pivot: usize, pincers: [usize; 2]) -> String {
        let (names, position) = (self.names, self.position);
        let z = lowest(position.digits(pincers[0]) & position.digits(pincers[1]));
        let holders = (Cells::only(pivot) | Cells::only(pincers[0]) | Cells::only(pincers[1])) & position.places[z];
        let pincers = list(sorted(pincers.iter().map(|&pincer| self.whole_cell(pincer))), "and");
        format!(
            "{} sees {pincers}. Whichever digit {} takes, {} is {}",
            self.whole_cell(pivot),
            names.cell(pivot),
            names.cells(holders, "or"),
            names.digit(z)
        )
    }

    pub(super) fn unique_loop(&mut self, cells: Cells, pair: u16, escape: Escape) -> String {
        cells.iter().for_each(|cell| self.grounds.add_unit(cell));
        let places = self.position.places;
        let extras = |digit: usize| if pair >> digit & 1 == 0 { cells & places[digit] } else { Cells::NONE };
        format!(
            "if {} held only {}, these could trade places, and the puzzle would have two solutions. {}",
            self.names.cells(cells, "and"),
            self.names.plurals(pair),
            self.one_of(extras, escape)
        )
    }

    pub(super) fn grave(&mut self, escape: Escape) -> String {
        let by_cell = grave::extras(self.position).expect("the round found a grave");
        let mut extras = [Cells::NONE; 9];
        for extra in (0..81).flat_map(|cell| members(cell, by_cell[cell])) {
            extras[extra % 9] |= Cells::only(extra / 9);
            self.grounds.name(extra);
        }
        self.grounds.relied_on = [Cells::ALL; 9];
        let named = self.names.set(|digit| extras[digit]);
        format!(
            "without {}, every open cell would have two candidates, and every candidate two places in each of its \
             houses. Such a board never has exactly one solution. {}",
            list(named.iter().map(|&extra| format!("the {} in {}", extra.digit, cell_name(extra))), "and"),
            self.one_of(|digit| extras[digit], escape)
        )
    }

    /// One of the extras is true, and what that leads to.
    fn one_of(&mut self, extras: impl Fn(usize) -> Cells, escape: Escape) -> String {
        let names = self.names;
        let extras = names.set(extras);
        let choices = extras.chunk_by(|one, other| (one.row, one.column) == (other.row, other.column));
        let choices: Vec<String> = choices
            .map(|cell| format!("{} is {}", cell_name(cell[0]), list(cell.iter().map(|extra| extra.digit), "or")))
            .collect();
        let sequel = match escape {
            Escape::Set(Set::Naked { house, places, digits }) => format!(
                ". Together with {}, that cell uses up {} in {}",
                list(sorted(cells_at(house, places).iter().map(|cell| self.whole_cell(cell))), "and"),
                names.digits(digits, "and"),
                names.house(house)
            ),
            Escape::Set(Set::Hidden { house, digits, places }) => {
                bits(digits).for_each(|digit| self.grounds.add_unit(unit(house, digit)));
                format!(
                    ". The {} of {} lie only in those two cells and in {2}. As one of the two is taken, they fill {2}",
                    names.plurals(digits),
                    names.house(house),
                    names.cells(cells_at(house, places), "and")
                )
            }
            Escape::Link(link) => {
                self.grounds.add_unit(link);
                let (house, digit) = house_and_digit(link).expect("the link is one of a house");
                format!(
                    ". The other of the two is then the last place for the {} of {}",
                    names.digit(digit),
                    names.house(house)
                )
            }
            _ => String::new(),
        };
        format!("Hence {}{sequel}", choices.join(", or "))
    }

    /// Why each way to fill the one or two `others` fails beside the candidate `victim`.
    pub(super) fn aligned(&mut self, victim: usize, others: Cells) -> String {
        let (names, position) = (self.names, self.position);
        let mut cells: Vec<usize> = others.iter().collect();
        cells.sort_by_key(|&cell| names.cell(cell));
        let clash = |one: usize, other: usize| one % 9 == other % 9 && seen_from(one / 9).has(other / 9);
        let (mut fillings, mut all) = (vec![vec![victim]], 1);
        for &cell in &cells {
            let candidates = members(cell, position.digits(cell));
            all *= candidates.clone().count();
            let longer = fillings.iter().flat_map(|filling| {
                let fitting = candidates.clone().filter(|&next| !filling.iter().any(|&before| clash(before, next)));
                fitting.map(|next| [&filling[..], &[next]].concat())
            });
            fillings = longer.collect();
        }
        let guards = seen_from_all(others | Cells::only(victim / 9)) & position.open;
        let mut failures = sorted(fillings.iter().map(|filling| {
            let digits = list(filling[1..].iter().map(|candidate| names.digit(candidate % 9)), "and");
            let left = filling.iter().fold(WHOLE, |left, candidate| left & !(1 << (candidate % 9)));
            let emptied = bits(left).fold(guards, |emptied, digit| emptied & !position.places[digit]);
            let guard = emptied.iter().next().expect("the round found that every filling fails");
            format!("{digits} there would leave nothing for {}", self.whole_cell(guard))
        }));
        failures.extend((fillings.len() < all).then(|| "any other choice would repeat a digit".to_owned()));
        self.grounds.name(victim);
        let others = list(cells.iter().map(|&cell| self.whole_cell(cell)), "and");
        format!("if {}, then {others} can't be filled: {}", names.node((victim, true)), failures.join("; "))
    }
}
