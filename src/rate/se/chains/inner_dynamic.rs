//! Inner dynamic chains: contradictions, and facts that hold in every case.

use super::cases::{Sizes, cases, every_member, number_of, two_ways};
use super::inner::{Footprint, InnerChain, Shortlist};
use super::price::price;
use super::proof::{Form, Node, Proof, Reason};
use super::trial::Trial;
use crate::rate::se::finds::Rules;
use crate::rate::se::position::Units;
use crate::rate::se::technique::Technique;
use crate::simd::Backend;

pub(super) struct DynamicSearch {
    trial: Trial,
    sizes: Sizes,
}

fn chain(nodes: u32, form: Form, goal: Node) -> InnerChain {
    InnerChain { value: price(Technique::DynamicChain.base(), nodes), nodes, form, goal, place: 0 }
}

impl DynamicSearch {
    pub(super) fn new(backend: Backend) -> Box<Self> {
        Box::new(Self { trial: Trial::new(backend), sizes: Sizes::default() })
    }

    /// Lists the dynamic chains of a board that has no singles.
    #[inline(always)]
    pub(super) fn find(&mut self, units: &Units, found: &mut Shortlist) {
        self.trial.load(units, Rules::Dynamic(0));
        let count = self.trial.candidates.len();
        self.sizes.restart(&self.trial, 2 * count);
        for number in 0..count {
            self.follow((self.trial.candidates[number], true), found);
        }
        for form in every_member(units) {
            self.conclude(form, found);
        }
        // What follows from a candidate being off also follows from each other one of its cell. So the rest can only
        // shorten what has been found.
        if !found.is_empty() {
            for number in 0..count {
                self.follow((self.trial.candidates[number], false), found);
            }
            for candidate in two_ways(units) {
                self.conclude(Form::EitherWay(candidate as u16), found);
            }
        }
    }

    #[inline(always)]
    fn follow(&mut self, (assumed, is_on): Node, found: &mut Shortlist) {
        let trial = &mut self.trial;
        if let Err(contradiction) = trial.run(assumed, is_on, u32::MAX) {
            found.offer(chain(contradiction.nodes, Form::Contradiction, (assumed, !is_on)), &trial.start);
        }
        let row = self.sizes.add_row((assumed, is_on), trial);
        for &candidate in &trial.known {
            let fact = &trial.facts[candidate];
            row[number_of((candidate, fact.is_on), trial)] = fact.size;
        }
    }

    #[inline(always)]
    fn conclude(&mut self, form: Form, found: &mut Shortlist) {
        for (node, nodes) in self.sizes.shared(form, &self.trial, u32::MAX) {
            found.offer(chain(nodes, form, (self.trial.candidates[node / 2], node % 2 == 1)), &self.trial.start);
        }
    }

    /// Describes a chain of the latest search, by following its assumptions again.
    #[inline(always)]
    pub(super) fn retrace(&mut self, chain: &InnerChain, footprint: &mut Footprint) {
        let (goal, is_on) = chain.goal;
        if chain.form == Form::Contradiction
            && let Err(contradiction) = self.trial.run(goal, !is_on, u32::MAX)
        {
            footprint.units.push(contradiction.unit);
            self.add_proof(contradiction.proof, footprint);
        }
        for (assumed, is_on) in cases(chain.form, &self.trial.start) {
            // A case may end in a contradiction once it has reached the goal.
            let _ = self.trial.run(assumed, is_on, chain.nodes);
            self.add_proof(self.trial.proof(goal), footprint);
        }
        if let Form::EveryMember(unit) = chain.form {
            footprint.units.push(unit.into());
        }
    }

    #[inline(always)]
    fn add_proof(&self, proof: Proof, footprint: &mut Footprint) {
        proof.each_fact(|number| {
            let candidate = self.trial.candidates[number];
            let fact = &self.trial.facts[candidate];
            footprint.add_node((candidate, fact.is_on));
            if let (true, Reason::Last(unit)) = (fact.is_on, fact.reason) {
                footprint.units.push(unit.into());
            }
        });
    }
}
