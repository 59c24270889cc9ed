//! Multiple chains (8.0): each member of a unit of three or more implies the same fact by a static chain. The nodes of
//! all these *branches* count.
//!
//! The search runs backward. A lane denies a fact, and the fact is proved if a whole unit goes off.

use super::implications::Implications;
use super::price::{budget, price};
use crate::rate::se::finds::{Effect, Finds, Links, Pattern};
use crate::rate::se::geometry::{UNITS, bits, members, size, units_of};
use crate::rate::se::position::Position;
use crate::rate::se::technique::Technique;
use std::ops::Range;

const BASE: u8 = Technique::MultipleChains.base();

#[inline(always)]
pub(in crate::rate::se) fn find(position: &Position, implications: &mut Implications, finds: &mut Finds) {
    implications.load(position);
    let mut search = Search::new(position, implications);
    let wrongs = implications.wrongs.len();
    for first in (0..wrongs).step_by(64).chain((wrongs..wrongs + implications.trues.len()).step_by(64)) {
        // The wrong candidates are denied by assuming them on, and then the true ones by assuming them off.
        if first < wrongs {
            implications.assume_wrongs_on(first..wrongs.min(first + 64));
        } else {
            implications.assume_trues_off(first - wrongs, Links::All);
        }
        search.follow(first, if first < wrongs { 2 } else { 1 }, position, implications, finds);
    }
}

struct Search {
    /// The wrong candidates and then the true ones.
    candidates: Vec<u16>,
    /// The units that may be used, each with its part of `members`, which holds places in `candidates`.
    units: Vec<(usize, Range<usize>)>,
    members: Vec<u16>,
    /// For each step and each candidate, the lanes in which it is off by then.
    history: Vec<u64>,
    /// For each of `units`, the lanes in which all of it is off.
    emptied: Vec<u64>,
}

impl Search {
    fn new(position: &Position, implications: &Implications) -> Self {
        let wrongs = implications.wrongs.iter().map(|wrong| wrong.candidate);
        let candidates: Vec<u16> = wrongs.chain(implications.trues.iter().copied()).collect();
        let (mut places, mut masks) = ([0; 729], [0; UNITS]);
        for (place, &candidate) in candidates.iter().enumerate() {
            places[usize::from(candidate)] = place as u16;
            units_of(candidate.into()).iter().for_each(|&(unit, bit)| masks[usize::from(unit)] |= bit);
        }
        let (mut units, mut all) = (Vec::with_capacity(UNITS), Vec::with_capacity(4 * candidates.len()));
        for unit in (0..UNITS).filter(|&unit| size(masks[unit]) > 2) {
            // Sudoku Explainer overlooks a digit in a house if its first place is a cell with two candidates.
            if members(unit, masks[unit]).next().is_some_and(|first| size(position.digits(first / 9)) > 2) {
                let start = all.len();
                all.extend(members(unit, masks[unit]).map(|member| places[member]));
                units.push((unit, start..all.len()));
            }
        }
        Self { candidates, units, members: all, history: Vec::with_capacity(2048), emptied: Vec::new() }
    }

    /// Lane 0 denies the candidate at `first`. A member that is off from the start has a branch of `shortest` nodes.
    #[inline(always)]
    fn follow(
        &mut self,
        first: usize,
        shortest: u32,
        position: &Position,
        implications: &mut Implications,
        finds: &mut Finds,
    ) {
        let count = self.candidates.len();
        self.history.clear();
        self.emptied.clear();
        self.emptied.resize(self.units.len(), 0);
        for steps in 0.. {
            self.history.extend(implications.wrongs.iter().map(|wrong| implications.off(wrong, Links::All)));
            self.history.extend(&implications.true_off[..implications.trues.len()]);
            let off = &self.history[steps * count..];
            for ((unit, members), emptied) in self.units.iter().zip(&mut self.emptied).filter(|_| steps > 0) {
                let members = &self.members[members.clone()];
                let all_off = members.iter().fold(!0, |all_off, &member| all_off & off[usize::from(member)]);
                for lane in bits(all_off & !std::mem::replace(emptied, all_off)) {
                    let steps_to = |&member: &u16| {
                        (0..steps)
                            .map(|step| !self.history[step * count + usize::from(member)] >> lane & 1)
                            .sum::<u64>()
                    };
                    let nodes = members.iter().map(|member| shortest + 2 * steps_to(member) as u32).sum();
                    if nodes <= budget(BASE, finds) {
                        let effect = Effect::deciding(self.candidates[first + lane].into(), position);
                        finds.add_at(price(BASE, nodes), Technique::MultipleChains, effect, Pattern::Branches(*unit));
                    }
                }
            }
            // One branch would be a step longer, and the two others have at least four nodes.
            if shortest + 2 * (steps as u32 + 1) + 4 > budget(BASE, finds) || !implications.step(Links::All) {
                return;
            }
        }
    }
}
