//! Static chains, link by link. The rounds know only that a chain exists, so it is searched for again here.

use super::names::{Names, Node, clauses};
use crate::rate::se::chains::forcing::partner;
use crate::rate::se::finds::Links;
use crate::rate::se::geometry::{CANDIDATES, house_and_digit, members, size, units_of};
use crate::rate::se::position::{Position, Units};

/// The nodes of a chain after its first, each with the unit that joins it to the one before.
pub(super) struct Chain(Vec<(Node, usize)>);

impl Chain {
    pub(super) fn clauses(&self, names: &Names) -> Vec<String> {
        let clause =
            |&(node, unit): &(Node, usize)| if node.1 { names.last_of(unit, node.0) } else { names.node(node) };
        self.0.iter().map(clause).collect()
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

/// The candidate that starts a cycle of cells by being off, and the clauses from there to its last on.
pub(super) fn ring(names: &Names, position: &Position, ons: &[usize]) -> (usize, Vec<String>) {
    let both = |&on: &usize| [names.node((partner(position, on), false)), names.last_of(on / 9, on)];
    (partner(position, ons[0]), ons.iter().flat_map(both).skip(1).collect())
}

/// Closes a chain that starts from a candidate being off and ends in a rival of it. `digit` is the one that it removes.
pub(super) fn cycle(names: &Names, start: usize, digit: u8, mut chain: Vec<String>) -> String {
    let start = names.node((start, false));
    chain.push(format!("{start} again"));
    format!(
        "if {start}, then {}. Either all of these hold or none does, and each case puts some {digit} in the way",
        clauses(&chain)
    )
}
