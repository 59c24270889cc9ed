//! Follows one assumption breadth first, and measures the proof of each fact that follows from it.
//!
//! A fact's *size* is the number of distinct nodes in its proof. That depends on the order of the search, so this is
//! Sudoku Explainer's: queue the offs, strike one from its units, note the singles that it leaves, and queue their
//! rivals. Units are visited as cell, box, row, column. The first reason stands, and the first contradiction ends it.

use super::inner::Footprint;
use super::proof::{Inference, Proof, Reason};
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
    pub(super) proof: Proof,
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

/// An inner chain as a proof counts it: once, however many facts rest on it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CountedChain {
    hash: u64,
    pub(super) nodes: u32,
}

pub(in crate::rate::se) struct Trial {
    backend: Backend,
    pub(super) rules: Rules,
    /// The board before the assumption, and as the offs that have been struck leave it.
    pub(in crate::rate::se) start: Units,
    pub(super) units: Units,
    /// The candidates of the board, by number.
    pub(super) candidates: Vec<usize>,
    pub(in crate::rate::se) facts: [Fact; CANDIDATES],
    /// The candidates that are known to be on or off, in the order of discovery.
    pub(in crate::rate::se) known: Vec<usize>,
    /// How many of those have been dealt with.
    next: usize,
    pub(in crate::rate::se) inferences: Vec<Inference>,
    proofs: Vec<Proof>,
    /// The facts that rest on an inner chain, and by number that chain's place in `chains`.
    nested: Proof,
    chain_of: [u16; CANDIDATES],
    chains: Vec<CountedChain>,
    removals: Vec<Removal>,
}

impl Trial {
    pub(super) fn new(backend: Backend) -> Self {
        let unknown = Fact { size: UNKNOWN, premises: 0, number: 0, is_on: false, reason: Reason::Assumed };
        Self {
            backend,
            rules: Rules::Static,
            start: [0; UNITS],
            units: [0; UNITS],
            candidates: Vec::new(),
            facts: [unknown; CANDIDATES],
            known: Vec::new(),
            next: 0,
            inferences: Vec::new(),
            proofs: Vec::new(),
            nested: Proof::default(),
            chain_of: [0; CANDIDATES],
            chains: Vec::new(),
            removals: Vec::new(),
        }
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

    /// Runs to the first contradiction, or until no fact that is still to come could have at most `budget` nodes.
    pub(super) fn run(&mut self, candidate: usize, is_on: bool, budget: u32) -> Result<(), Contradiction> {
        self.follow(Some((candidate, is_on)), budget)
    }

    /// Runs on after inner chains have removed candidates.
    pub(super) fn resume(&mut self, budget: u32) -> Result<(), Contradiction> {
        self.follow(None, budget)
    }

    /// Whether the run has ended for lack of singles and simple sets, rather than for its budget.
    pub(super) fn has_run_out(&self) -> bool {
        self.next == self.known.len()
    }

    fn follow(&mut self, assumed: Option<(usize, bool)>, budget: u32) -> Result<(), Contradiction> {
        self.backend.vectorised(
            #[inline(always)]
            || {
                if let Some((candidate, is_on)) = assumed {
                    self.assume(candidate, is_on)?;
                }
                self.propagate(budget)
            },
        )
    }

    #[inline(always)]
    fn assume(&mut self, assumed: usize, is_on: bool) -> Result<(), Contradiction> {
        for candidate in self.known.drain(..) {
            (self.facts[candidate].size, self.facts[candidate].is_on) = (UNKNOWN, false);
        }
        (self.units, self.nested, self.next) = (self.start, Proof::default(), 0);
        self.chains.clear();
        self.inferences.clear();
        self.proofs.clear();
        let nothing = self.keep(Proof::default());
        self.note(assumed, is_on, (nothing, 1), Reason::Assumed);
        if is_on { self.spread(assumed) } else { Ok(()) }
    }

    #[inline(always)]
    fn propagate(&mut self, budget: u32) -> Result<(), Contradiction> {
        // The next fact to strike, and the first from there on that is within the budget.
        let (mut next, mut small) = (self.next, 0);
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
        self.next = next;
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

    /// When the singles have run out, notes all that the simplest set to remove anything removes.
    #[inline(always)]
    fn infer(&mut self) -> bool {
        let Rules::Dynamic(1..) = self.rules else { return false };
        let (known, mut removals) = (self.known.len(), std::mem::take(&mut self.removals));
        simple_sets::find(&self.units, &mut removals);
        for Removal { set, unit, members: mask } in removals.drain(..) {
            let mut proof = Proof::default();
            for (base, allowed) in simple_sets::bases(set) {
                proof = proof.join(self.all_off(base, self.start[base] & !allowed));
            }
            let removed = members(unit, self.units[unit] & mask);
            self.remove(removed, (proof, 0), Inference::Set(set));
        }
        self.removals = removals;
        self.known.len() > known
    }

    /// Notes that these candidates are off, by an inner chain of these nodes.
    #[inline(always)]
    pub(super) fn remove_by_chain(
        &mut self,
        removed: impl Iterator<Item = usize>,
        nodes: u32,
        footprint: &Footprint,
        inference: Inference,
    ) {
        let (mut proof, known) = (Proof::default(), self.known.len());
        for &unit in &footprint.units {
            proof = proof.join(self.all_off(unit, self.start[unit] & !self.units[unit]));
        }
        self.remove(removed, (proof, nodes), inference);
        for &off in &self.known[known..] {
            let number = self.facts[off].number;
            self.nested = self.nested.with(number);
            self.chain_of[usize::from(number)] = self.chains.len() as u16;
        }
        self.chains.push(CountedChain { hash: footprint.hash, nodes });
    }

    /// Notes that these candidates are off, by an inference with this proof and an inner chain of these nodes.
    #[inline(always)]
    fn remove(&mut self, removed: impl Iterator<Item = usize>, (proof, inner): (Proof, u32), inference: Inference) {
        let cost = (self.keep(proof), inner + proof.len() + self.nodes_within(proof) + 1);
        let reason = Reason::Inferred(self.inferences.len() as u16);
        self.inferences.push(inference);
        for off in removed {
            if self.facts[off].size == UNKNOWN {
                self.note(off, false, cost, reason);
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
    pub(super) fn proof(&self, candidate: usize) -> Proof {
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

    /// Visits each inner chain that a proof uses, once.
    #[inline(always)]
    pub(super) fn each_chain(&self, proof: Proof, mut visit: impl FnMut(CountedChain)) {
        if self.chains.is_empty() {
            return;
        }
        let mut seen = Proof::default();
        proof.shared_with(self.nested).each_fact(|number| {
            let place = self.chain_of[number];
            if !seen.has(place) {
                seen = seen.with(place);
                visit(self.chains[usize::from(place)]);
            }
        });
    }

    /// The nodes of the inner chains that a proof uses.
    #[inline(always)]
    fn nodes_within(&self, proof: Proof) -> u32 {
        let mut nodes = 0;
        self.each_chain(proof, |chain| nodes += chain.nodes);
        nodes
    }

    /// A fact that both sides use counts twice, but an inner chain only once.
    #[inline(always)]
    fn clash(&self, unit: usize, overruled: Option<(usize, usize)>, [one, other]: [Proof; 2]) -> Contradiction {
        let proof = one.join(other);
        Contradiction { unit, overruled, nodes: one.len() + other.len() + 1 + self.nodes_within(proof), proof }
    }
}
