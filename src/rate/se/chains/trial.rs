//! Follows one assumption breadth first, and measures the proof of each fact that follows from it.
//!
//! A fact's *size* is the number of distinct nodes in its proof. That depends on the order of the search, so this is
//! Sudoku Explainer's: queue the offs, strike one from its units, note the singles that it leaves, and queue their
//! rivals. Units are visited as cell, box, row, column. The first reason stands, and the first contradiction ends it.

use super::proof::{Inference, Proof, Reason};
use super::screen::Screen;
use super::simple_sets::{self, Removal};
use crate::rate::se::finds::Rules;
use crate::rate::se::geometry::{CANDIDATES, UNITS, members, size, units_of};
use crate::rate::se::position::Units;
use crate::simd::Backend;

/// The size of a fact that is not known.
pub(super) const UNKNOWN: u16 = u16::MAX;

/// A unit that has no member left.
#[derive(Debug)]
pub(in crate::rate::se) struct Contradiction {
    pub(in crate::rate::se) unit: usize,
    /// Its last member and a rival of that, if both were found to be on.
    pub(in crate::rate::se) overruled: Option<(usize, usize)>,
    pub(super) nodes: u32,
    proof: Proof,
}

/// What is known about a candidate.
#[derive(Clone, Copy)]
pub(in crate::rate::se) struct Fact {
    pub(super) size: u16,
    /// The place in `proofs` of its proof, less the fact itself.
    premises: u16,
    /// Its number among the candidates of the board.
    pub(super) number: u16,
    pub(in crate::rate::se) is_on: bool,
    pub(in crate::rate::se) reason: Reason,
}

pub(in crate::rate::se) struct Trial {
    backend: Backend,
    rules: Rules,
    /// The board before the assumption, and as the offs that have been struck leave it.
    pub(in crate::rate::se) start: Units,
    units: Units,
    /// The candidates of the board, by number.
    pub(super) candidates: Vec<usize>,
    pub(in crate::rate::se) facts: [Fact; CANDIDATES],
    /// The candidates that are known to be on or off, in the order of discovery.
    pub(in crate::rate::se) known: Vec<usize>,
    pub(in crate::rate::se) inferences: Vec<Inference>,
    proofs: Vec<Proof>,
    /// The facts that rest on an inner chain, and by number the nodes of that chain.
    nested: Proof,
    nested_nodes: [u16; CANDIDATES],
    /// Made when it is first needed.
    inner: Option<Box<Self>>,
    screen: Screen,
    removals: Vec<Removal>,
}

impl Trial {
    pub(in crate::rate::se) fn new(backend: Backend) -> Box<Self> {
        let unknown = Fact { size: UNKNOWN, premises: 0, number: 0, is_on: false, reason: Reason::Assumed };
        Box::new(Self {
            backend,
            rules: Rules::Static,
            start: [0; UNITS],
            units: [0; UNITS],
            candidates: Vec::new(),
            facts: [unknown; CANDIDATES],
            known: Vec::new(),
            inferences: Vec::new(),
            proofs: Vec::new(),
            nested: Proof::default(),
            nested_nodes: [0; CANDIDATES],
            inner: None,
            screen: Screen::default(),
            removals: Vec::new(),
        })
    }

    /// Sets the board and the rules for the next runs.
    pub(in crate::rate::se) fn load(&mut self, units: &Units, rules: Rules) {
        (self.start, self.rules) = (*units, rules);
        self.candidates.clear();
        (0..81).for_each(|cell| self.candidates.extend(members(cell, units[cell])));
        for (number, &candidate) in self.candidates.iter().enumerate() {
            self.facts[candidate].number = number as u16;
        }
    }

    /// Keeps only those assumptions that end in a contradiction. The rules must be singles alone.
    pub(super) fn sift(&mut self, assumptions: &mut Vec<(usize, bool)>) {
        self.screen.sift(self.backend, &self.start, self.rules, assumptions);
    }

    /// Runs to the first contradiction, or until no fact that is still to come could have at most `budget` nodes.
    pub(in crate::rate::se) fn run(&mut self, candidate: usize, is_on: bool, budget: u32) -> Result<(), Contradiction> {
        self.backend.vectorised(
            #[inline(always)]
            || self.follow(candidate, is_on, budget),
        )
    }

    #[inline(always)]
    fn follow(&mut self, assumed: usize, is_on: bool, budget: u32) -> Result<(), Contradiction> {
        for candidate in self.known.drain(..) {
            (self.facts[candidate].size, self.facts[candidate].is_on) = (UNKNOWN, false);
        }
        (self.units, self.nested) = (self.start, Proof::default());
        self.inferences.clear();
        self.proofs.clear();
        let nothing = self.keep(Proof::default());
        self.note(assumed, is_on, (nothing, 1), Reason::Assumed);
        if is_on {
            self.spread(assumed)?;
        }
        // The next fact to strike, and the first from there on that is within the budget.
        let (mut next, mut small) = (0, 0);
        while next < self.known.len() || self.infer() {
            small = small.max(next);
            let is_small = |&candidate: &usize| u32::from(self.facts[candidate].size) <= budget;
            let Some(ahead) = self.known[small..].iter().position(is_small) else { break };
            let (candidate, before) = (self.known[next], self.known.len());
            (small, next) = (small + ahead, next + 1);
            if !self.facts[candidate].is_on {
                self.strike(candidate)?;
                for single in before..self.known.len() {
                    self.spread(self.known[single])?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn units_of(&self, candidate: usize) -> &'static [(u16, u16)] {
        &units_of(candidate)[usize::from(self.rules == Rules::Nishio)..]
    }

    /// Notes that the rivals of an on are off.
    #[inline(always)]
    fn spread(&mut self, on: usize) -> Result<(), Contradiction> {
        let proof = self.proof(on);
        let (premises, nodes) = (self.keep(proof), u32::from(self.facts[on].size) + 1);
        for &(unit, bit) in self.units_of(on) {
            for rival in members(unit.into(), self.units[usize::from(unit)] & !bit) {
                match self.facts[rival] {
                    Fact { size: UNKNOWN, .. } => self.note(rival, false, (premises, nodes), Reason::Rival(on as u16)),
                    Fact { reason: Reason::Last(unit), .. } => {
                        return Err(self.clash(unit.into(), Some((rival, on)), [proof, self.proof(rival)]));
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Takes an off out of its units, and notes the singles that this leaves.
    #[inline(always)]
    fn strike(&mut self, off: usize) -> Result<(), Contradiction> {
        for &(unit, bit) in self.units_of(off) {
            let unit = usize::from(unit);
            self.units[unit] &= !bit;
            let (left, all) = (self.units[unit], self.start[unit]);
            if left & left.wrapping_sub(1) != 0 {
                continue;
            }
            if matches!(self.rules, Rules::Static | Rules::Multiple) && size(all) > 2 {
                if self.rules == Rules::Multiple && left == 0 {
                    let nodes = members(unit, all).map(|member| u32::from(self.facts[member].size)).sum();
                    return Err(Contradiction { unit, overruled: None, nodes, proof: self.all_off(unit, all) });
                }
            } else if let Some(last) = members(unit, left).next().filter(|&last| !self.facts[last].is_on) {
                let proof = self.all_off(unit, all & !left);
                if self.facts[last].size != UNKNOWN {
                    return Err(self.clash(unit, None, [proof, self.proof(last)]));
                }
                let cost = (self.keep(proof), proof.len() + self.nodes_within(proof) + 1);
                self.note(last, true, cost, Reason::Last(unit as u16));
            }
        }
        Ok(())
    }

    /// When the singles have run out, notes all that the simplest pattern or inner chain to remove anything removes.
    #[inline(always)]
    fn infer(&mut self) -> bool {
        let Rules::Dynamic(level @ 1..) = self.rules else { return false };
        let (known, mut removals) = (self.known.len(), std::mem::take(&mut self.removals));
        simple_sets::find(&self.units, &mut removals);
        for Removal { set, unit, members } in removals.drain(..) {
            let mut proof = Proof::default();
            for (base, allowed) in simple_sets::bases(set) {
                proof = proof.join(self.all_off(base, self.start[base] & !allowed));
            }
            self.remove(unit, members, (proof, 0), Inference::Set(set));
        }
        self.removals = removals;
        let inner_rules: &[Rules] = match level {
            1 => &[],
            2 => &[Rules::Static],
            3 => &[Rules::Static, Rules::Multiple],
            _ => &[Rules::Dynamic(0)],
        };
        for &rules in inner_rules {
            if self.known.len() == known {
                self.try_each(rules);
            }
        }
        self.known.len() > known
    }

    /// Removes each candidate whose inner trial ends in a contradiction, the shortest first.
    fn try_each(&mut self, rules: Rules) {
        let mut inner = self.inner.take().unwrap_or_else(|| Self::new(self.backend));
        inner.load(&self.units, rules);
        let open = inner.candidates.iter().filter(|&&candidate| !self.facts[candidate].is_on);
        let mut assumptions = open.map(|&candidate| (candidate, true)).collect();
        inner.sift(&mut assumptions);
        let mut refuted = Vec::with_capacity(assumptions.len());
        for (candidate, _) in assumptions {
            let Err(contradiction) = inner.run(candidate, true, u32::MAX) else { continue };
            // The inner chain rests on the outer facts that had thinned out the units in which it found singles.
            let thinned = |unit: usize| self.all_off(unit, self.start[unit] & !self.units[unit]);
            let mut proof = thinned(contradiction.unit);
            contradiction.proof.each_fact(|number| {
                if let Reason::Last(unit) = inner.facts[inner.candidates[number]].reason {
                    proof = proof.join(thinned(unit.into()));
                }
            });
            // The two halves of a static chain share only the assumption, which counts once.
            refuted.push((contradiction.nodes - u32::from(rules == Rules::Static), candidate, proof));
        }
        refuted.sort_unstable_by_key(|&(nodes, candidate, _)| (nodes, candidate));
        let inference = Inference::Inner { rules, known: self.known.len() };
        for (nodes, candidate, proof) in refuted {
            self.remove(candidate / 9, 1 << (candidate % 9), (proof, nodes), inference);
        }
        self.inner = Some(inner);
    }

    /// Notes that these members of a unit are off, by an inference with this proof and an inner chain of these nodes.
    #[inline(always)]
    fn remove(&mut self, unit: usize, mask: u16, (proof, inner_nodes): (Proof, u32), inference: Inference) {
        let cost = (self.keep(proof), inner_nodes + proof.len() + self.nodes_within(proof) + 1);
        let reason = Reason::Inferred(self.inferences.len() as u16);
        self.inferences.push(inference);
        for off in members(unit, self.units[unit] & mask) {
            if self.facts[off].size == UNKNOWN {
                self.note(off, false, cost, reason);
                if inner_nodes > 0 {
                    self.nested = self.nested.with(self.facts[off].number);
                    self.nested_nodes[usize::from(self.facts[off].number)] = inner_nodes as u16;
                }
            }
        }
    }

    #[inline(always)]
    fn note(&mut self, candidate: usize, is_on: bool, (premises, nodes): (u16, u32), reason: Reason) {
        let fact = &mut self.facts[candidate];
        *fact = Fact { size: nodes.min(u32::from(UNKNOWN) - 1) as u16, premises, is_on, reason, ..*fact };
        self.known.push(candidate);
    }

    #[inline(always)]
    fn keep(&mut self, proof: Proof) -> u16 {
        self.proofs.push(proof);
        self.proofs.len() as u16 - 1
    }

    #[inline(always)]
    fn proof(&self, candidate: usize) -> Proof {
        let Fact { premises, number, .. } = self.facts[candidate];
        self.proofs[usize::from(premises)].with(number)
    }

    /// The joint proof that these members of a unit are off.
    #[inline(always)]
    fn all_off(&self, unit: usize, mask: u16) -> Proof {
        let mut all = Proof::default();
        for member in members(unit, mask) {
            all = all.join(self.proof(member));
        }
        all
    }

    /// The nodes of the inner chains that a proof uses.
    #[inline(always)]
    fn nodes_within(&self, proof: Proof) -> u32 {
        if !matches!(self.rules, Rules::Dynamic(2..)) {
            return 0;
        }
        let mut nodes = 0;
        proof.shared_with(self.nested).each_fact(|number| nodes += u32::from(self.nested_nodes[number]));
        nodes
    }

    /// A fact that both sides use counts twice, but an inner chain only once.
    #[inline(always)]
    fn clash(&self, unit: usize, overruled: Option<(usize, usize)>, [one, other]: [Proof; 2]) -> Contradiction {
        let proof = one.join(other);
        Contradiction { unit, overruled, nodes: one.len() + other.len() + 1 + self.nodes_within(proof), proof }
    }
}
