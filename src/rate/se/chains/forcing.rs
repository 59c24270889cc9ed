//! Cycles and forcing chains.
//!
//! - A *forcing chain* runs from a candidate on to the same candidate off, which removes it. Its base is 6.6 on one
//!   digit, and otherwise 7.0.
//! - A *cycle* of four nodes or more removes the candidates outside its cells that see an on and an off of their digit.
//!   Its base is 6.5 on one digit or with only links of cells, and otherwise 7.0.
//!
//! ```text
//!   z on → A off → ... → B on → z off      A or B is true, and the chain also holds backward. So it is enough to
//!                                          assume each true candidate off: one lane for each open cell.
//! ```

use super::implications::Implications;
use super::price::{budget, price};
use crate::rate::cells::Cells;
use crate::rate::se::finds::{Effect, Finds, Links, Pattern};
use crate::rate::se::geometry::{lowest, seen_from};
use crate::rate::se::position::Position;
use crate::rate::se::technique::Technique;

/// The base of cycles and forcing chains that use all links.
const MIXED_BASE: u8 = 70;
/// In a shorter cycle of cells, only neighbours have the same digit on and off.
const LONG_RING: u32 = 10;

#[inline(always)]
pub(in crate::rate::se) fn find(position: &Position, implications: &mut Implications, finds: &mut Finds) {
    implications.load(position);
    // The first kind that finds anything within the ceiling is enough, so under a high ceiling the widest goes first.
    let order = if finds.ceiling() > MIXED_BASE {
        [Links::All, Links::Houses, Links::Cells]
    } else {
        [Links::Houses, Links::Cells, Links::All]
    };
    for links in order {
        if finds.bound() <= finds.ceiling() {
            return;
        }
        for first in (0..implications.trues.len()).step_by(64) {
            // Each arm is compiled for its own kind of links.
            match links {
                Links::Houses => follow(Links::Houses, first, position, implications, finds),
                Links::Cells => follow(Links::Cells, first, position, implications, finds),
                Links::All => follow(Links::All, first, position, implications, finds),
            }
        }
    }
}

/// The base of a cycle or a forcing chain with such links.
#[inline(always)]
pub(in crate::rate::se) fn base(technique: Technique, links: Links) -> u8 {
    match (technique, links) {
        (_, Links::Houses) | (Technique::Cycle, Links::Cells) => technique.base(),
        _ => MIXED_BASE,
    }
}

#[inline(always)]
fn follow(links: Links, first: usize, position: &Position, implications: &mut Implications, finds: &mut Finds) {
    let (cycle_base, chain_base) = (base(Technique::Cycle, links), base(Technique::ForcingChain, links));
    if cycle_base > finds.bound() {
        return;
    }
    implications.assume_trues_off(first, links);
    // The nodes from the assumption to the latest ons. A forcing chain has two more.
    let mut nodes = 2;
    while nodes <= budget(cycle_base, finds) && implications.step(links) {
        // Two nodes would be locked candidates, which are gone by now.
        if nodes > 2 {
            close_cycles(links, (price(cycle_base, nodes), nodes), position, implications, finds);
        }
        if nodes > 2 && links != Links::Cells && nodes + 2 <= budget(chain_base, finds) {
            let value = price(chain_base, nodes + 2);
            for wrong in &implications.wrongs {
                if implications.off(wrong, links) & wrong.lanes_of_rivals(links) != 0 {
                    let (cell, digit) = (usize::from(wrong.candidate / 9), wrong.candidate % 9);
                    let effect = Effect::Remove(Cells::only(cell), 1 << digit);
                    finds.add_at(value, Technique::ForcingChain, effect, Pattern::ForcingChain(links));
                }
            }
        }
        nodes += 2;
    }
}

/// A cycle closes where a lane switches on a candidate that shares a house with its assumption.
#[inline(always)]
fn close_cycles(
    links: Links,
    (value, nodes): (u8, u32),
    position: &Position,
    implications: &Implications,
    finds: &mut Finds,
) {
    for &place in &implications.linked {
        let wrong = &implications.wrongs[usize::from(place)];
        for start in implications.trues_of(wrong.newly_on & wrong.lanes_in_houses) {
            let end = usize::from(wrong.candidate);
            let victims = seen_from(start / 9) & seen_from(end / 9) & position.places[end % 9];
            if !victims.is_empty() {
                let effect = Effect::Remove(victims, 1 << (end % 9));
                finds.add_at(value, Technique::Cycle, effect, Pattern::Cycle(links, [start, end]));
            }
            if links == Links::Cells && nodes >= LONG_RING {
                Rings::new(position, value, end, nodes as usize / 2).extend(&mut Vec::new(), start, finds);
            }
        }
    }
}

/// The cycles of cells with two candidates that have a given length and end. They also remove what sees an on and an
/// off that are not neighbours.
struct Rings<'a> {
    position: &'a Position,
    value: u8,
    /// By the steps that are left, and by digit: the cells from which that digit, on, leads to the end.
    leading: Vec<[Cells; 9]>,
}

impl<'a> Rings<'a> {
    fn new(position: &'a Position, value: u8, end: usize, length: usize) -> Self {
        let mut leading = vec![[Cells::NONE; 9]; length];
        leading[0][end % 9] = Cells::only(end / 9);
        for step in 1..length {
            for digit in 0..9 {
                for cell in leading[step - 1][digit].iter() {
                    let off = partner(position, 9 * cell + digit) % 9;
                    leading[step][off] |= seen_from(cell) & position.pairs & position.places[off];
                }
            }
        }
        Self { position, value, leading }
    }

    /// Goes on from the candidates that are on so far, with the next that is off.
    fn extend(&self, ons: &mut Vec<usize>, off: usize, finds: &mut Finds) {
        let (position, on, left) = (self.position, partner(self.position, off), self.leading.len() - ons.len() - 1);
        if !self.leading[left][on % 9].has(on / 9) {
            return;
        }
        ons.push(on);
        let cells = ons.iter().fold(Cells::NONE, |cells, on| cells | Cells::only(on / 9));
        if left == 0 {
            let (mut seeing_on, mut seeing_off) = ([Cells::NONE; 9], [Cells::NONE; 9]);
            for &on in ons.iter() {
                seeing_on[on % 9] |= seen_from(on / 9);
                seeing_off[partner(position, on) % 9] |= seen_from(on / 9);
            }
            for digit in 0..9 {
                if let Some(effect) =
                    Effect::removing(seeing_on[digit] & seeing_off[digit] & !cells, 1 << digit, position)
                {
                    finds.add_at(self.value, Technique::Cycle, effect, Pattern::Ring(ons.clone()));
                }
            }
        } else {
            for next in (seen_from(on / 9) & position.pairs & position.places[on % 9] & !cells).iter() {
                self.extend(ons, 9 * next + on % 9, finds);
            }
        }
        ons.pop();
    }
}

/// The other candidate of a cell that has two.
pub(in crate::rate::se) fn partner(position: &Position, candidate: usize) -> usize {
    candidate / 9 * 9 + lowest(position.digits(candidate / 9) & !(1 << (candidate % 9)))
}
