//! Static chains, link by link. The rounds know only that a chain exists, so it is searched for again here.

use super::grounds::{Grounds, WHOLE};
use super::names::{Names, Node, clauses, list};
use crate::rate::cells::Cells;
use crate::rate::se::chains::forcing::partner;
use crate::rate::se::finds::Links;
use crate::rate::se::geometry::{CANDIDATES, house_and_digit, houses_of, members, seen_from, size, unit, units_of};
use crate::rate::se::position::{Position, Units};

/// The nodes of a chain after its first, each with the unit that joins it to the one before.
pub(super) struct Chain(Vec<(Node, usize)>);

impl Chain {
    pub(super) fn clauses(&self, names: &Names, grounds: &mut Grounds) -> Vec<String> {
        let clause = |&((candidate, is_on), unit): &(Node, usize)| {
            grounds.name(candidate);
            grounds.rely_on(unit, if is_on { WHOLE } else { 0 });
            if is_on { names.last_of(unit, candidate) } else { names.node((candidate, false)) }
        };
        self.0.iter().map(clause).collect()
    }

    /// The text of a chain that has just two links, both on one digit. Players know these by name.
    pub(super) fn turbot_fish(&self, names: &Names, units: &Units, grounds: &mut Grounds) -> Option<String> {
        let links: Vec<(usize, usize)> = self.0.iter().filter(|it| it.0.1).map(|&((on, _), unit)| (on, unit)).collect();
        let (&[(inner, one), (end, other)], Links::Houses) = (&links[..], self.links()) else { return None };
        let partner = |unit: usize, on: usize| members(unit, units[unit]).find(|&member| member != on);
        let ([start, other_inner], digit) = ([partner(one, inner)?, partner(other, end)?], end % 9);
        // Two cells may be a link both in their box and in a line. The names go by the lines.
        let link = |ends: [usize; 2]| {
            let is_link =
                |&house: &usize| houses_of(ends[1] / 9).contains(&house) && size(units[unit(house, digit)]) == 2;
            houses_of(ends[0] / 9).into_iter().rfind(is_link).map(|house| (house, ends))
        };
        let mut links = [link([start, inner])?, link([end, other_inner])?];
        links.sort_by_key(|&(house, _)| names.house(house));
        let [inner, other_inner] = [inner / 9, other_inner / 9].map(houses_of);
        // The kinds of house are 0 for a box, 1 for a row and 2 for a column.
        let name = match links.map(|(house, _)| house / 9) {
            [kind @ (1 | 2), same] if kind == same && inner[3 - kind] == other_inner[3 - kind] => "Skyscraper",
            [1, 2] | [2, 1] if inner[0] == other_inner[0] => "Two-String Kite",
            _ => "Turbot Fish",
        };
        let both = |one: usize, other: usize, word| names.cells(Cells::only(one / 9) | Cells::only(other / 9), word);
        let [one, other] = links.map(|(house, [outer, inner])| {
            grounds.add_unit(unit(house, digit));
            (names.house(house), both(outer, inner, "and"))
        });
        let (inner, digit) = (both(links[0].1[1], links[1].1[1], "and"), names.digit(digit));
        Some(format!(
            "a {name}. In {}, the {digit}s lie only in {}, and in {} only in {}. As {inner} can't both be {digit}, {} \
             is {digit}",
            one.0,
            one.1,
            other.0,
            other.1,
            both(start, end, "or"),
        ))
    }

    /// The narrowest kind of links that it keeps to.
    pub(super) fn links(&self) -> Links {
        let in_cell = |unit: usize| house_and_digit(unit).is_none();
        if self.0.iter().all(|&(_, unit)| !in_cell(unit)) {
            Links::Houses
        } else if self.0.iter().all(|&((_, is_on), unit)| in_cell(unit) == is_on) {
            Links::Cells
        } else {
            Links::All
        }
    }
}

/// A shortest chain between two nodes. There must be one.
pub(super) fn between(units: &Units, links: Links, [from, to]: [Node; 2]) -> Chain {
    // The nodes in the order of discovery, each with the place of the one before it and the unit that joins them.
    let mut queue = vec![(from, 0, 0)];
    let mut is_reached = [[false; 2]; CANDIDATES];
    is_reached[from.0][usize::from(from.1)] = true;
    let mut next = 0;
    while queue[next].0 != to {
        let (candidate, is_on) = queue[next].0;
        for &(unit, bit) in &units_of(candidate)[if is_on { links.weak_kinds() } else { links.strong_kinds() }] {
            let (unit, rivals) = (usize::from(unit), units[usize::from(unit)] & !bit);
            for rival in members(unit, rivals).filter(|_| is_on || size(rivals) == 1) {
                if !std::mem::replace(&mut is_reached[rival][usize::from(!is_on)], true) {
                    queue.push(((rival, !is_on), next, unit));
                }
            }
        }
        next += 1;
    }
    let mut chain = Vec::new();
    while let (node, before, unit) = queue[next]
        && next != 0
    {
        chain.push((node, unit));
        next = before;
    }
    chain.reverse();
    Chain(chain)
}

/// A cycle of cells with two candidates, of which `ons` are on, and why the `victims` lose the digit.
pub(super) fn ring(
    names: &Names,
    position: &Position,
    ons: &[usize],
    (victims, digit): (Cells, usize),
    grounds: &mut Grounds,
) -> String {
    ons.iter().for_each(|on| grounds.add_unit(on / 9));
    let offs: Vec<usize> = ons.iter().map(|&on| partner(position, on)).collect();
    let both = |(&off, &on): (&usize, &usize)| [names.node((off, false)), names.last_of(on / 9, on)];
    let mut chain: Vec<String> = offs.iter().zip(ons).flat_map(both).collect();
    let start = chain.remove(0);
    chain.push(format!("{start} again"));
    let witnesses = |victim: usize| {
        let seen = |side: &[usize]| side.iter().copied().find(|it| it % 9 == digit && seen_from(victim).has(it / 9));
        let two = [ons, &offs].map(|side| seen(side).expect("a victim sees an on and an off"));
        format!("in {}", names.cells(Cells::only(two[0] / 9) | Cells::only(two[1] / 9), "or"))
    };
    let mut pairs: Vec<String> = victims.iter().map(witnesses).collect();
    pairs.sort();
    pairs.dedup();
    format!(
        "if {start}, then {}. Around this loop, either all of these hold or none does. That puts {} {}",
        clauses(&chain),
        names.digit(digit),
        list(pairs, "and")
    )
}
