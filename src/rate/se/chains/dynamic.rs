//! Nishio (7.5), dynamic chains (8.5 and 9.0) and nested chains (9.5, 10.0 and 10.5).
//!
//! - An assumption that ends in a *contradiction* is false. The nodes of both sides count. Nishio is this alone, on one
//!   digit.
//! - A fact that follows from every member of a unit is true, and so is one that follows from a candidate both on and
//!   off, in a cell of three or more. The nodes of all the alternatives count.

use super::cases::{Sizes, cases, every_member, number_of, two_ways};
use super::nested::NestedTrial;
use super::price::{budget, price};
use super::proof::{Form, Node};
use super::screen::Screen;
use super::trial::CountedChain;
use crate::cancel::{Cancel, Cancelled};
use crate::rate::se::finds::{Effect, Finds, Pattern, Rules};
use crate::rate::se::position::Position;
use crate::rate::se::technique::Technique;
use crate::simd::Backend;

pub(in crate::rate::se) const HIGHEST_LEVEL: u8 = 4;

/// The technique and the base of a level.
pub(in crate::rate::se) fn of_level(level: u8) -> (Technique, u8) {
    let technique = if level < 2 { Technique::DynamicChain } else { Technique::NestedChain };
    (technique, Technique::DynamicChain.base() + 5 * level)
}

/// Working memory, which can be used again.
pub(in crate::rate::se) struct DynamicChains {
    backend: Backend,
    trial: Box<NestedTrial>,
    screen: Screen,
    /// The sizes of the proofs of the truth about each candidate, by its number, without their inner chains.
    sizes: Sizes,
    /// For each assumption, the inner chains of those proofs, each after the candidate's number.
    inner_chains: Vec<Vec<(usize, CountedChain)>>,
}

impl DynamicChains {
    pub(in crate::rate::se) fn new(backend: Backend) -> Self {
        let (trial, screen, sizes) = (NestedTrial::new(backend), Screen::default(), Sizes::default());
        Self { backend, trial, screen, sizes, inner_chains: Vec::new() }
    }

    pub(in crate::rate::se) fn find_nishio(&mut self, position: &Position, finds: &mut Finds) {
        let trial = &mut self.trial.outer;
        trial.load(&position.units(), Rules::Nishio);
        let mut assumptions = trial.candidates.iter().map(|&it| (it, !position.is_true(it))).collect();
        self.screen.sift(self.backend, &trial.start, &mut assumptions);
        for (candidate, is_on) in assumptions {
            if let Err(contradiction) = trial.run(candidate, is_on, u32::MAX) {
                let (value, pattern) = (price(Technique::Nishio.base(), contradiction.nodes), Rules::Nishio);
                let effect = Effect::deciding(candidate, position);
                finds.add_at(value, Technique::Nishio, effect, Pattern::Contradiction(pattern));
            }
        }
    }

    /// Tries one form after another, until one has found anything within the ceiling.
    pub(in crate::rate::se) fn find(
        &mut self,
        level: u8,
        position: &Position,
        finds: &mut Finds,
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let units = position.units();
        self.trial.outer.load(&units, Rules::Dynamic(level));
        let candidates = self.trial.outer.candidates.clone();
        self.sizes.restart(&self.trial.outer, candidates.len());
        self.inner_chains.resize(2 * candidates.len(), Vec::new());
        for &candidate in &candidates {
            cancel.check()?;
            self.follow((candidate, !position.is_true(candidate)), level, position, finds);
        }
        if finds.bound() <= finds.ceiling() {
            return Ok(());
        }
        for &candidate in candidates.iter().filter(|&&candidate| position.is_true(candidate)) {
            cancel.check()?;
            self.follow((candidate, true), level, position, finds);
        }
        every_member(&units).for_each(|form| self.conclude(form, level, position, finds));
        // What follows from a candidate being off also follows from each other one of its cell. So the last form can
        // only shorten what has been found.
        if finds.bound() <= finds.ceiling() || finds.cheapest().is_none() {
            return Ok(());
        }
        for candidate in two_ways(&units) {
            cancel.check()?;
            if !position.is_true(candidate) {
                self.follow((candidate, false), level, position, finds);
            }
            self.conclude(Form::EitherWay(candidate as u16), level, position, finds);
        }
        Ok(())
    }

    /// Runs a trial, and keeps the sizes of the true facts that it finds.
    fn follow(&mut self, (assumed, is_on): Node, level: u8, position: &Position, finds: &mut Finds) {
        let (technique, base) = of_level(level);
        if let Err(contradiction) = self.trial.run(assumed, is_on, budget(base, finds)) {
            let (effect, pattern) =
                (Effect::deciding(assumed, position), Pattern::Contradiction(Rules::Dynamic(level)));
            finds.add_at(price(base, contradiction.nodes), technique, effect, pattern);
        }
        let (trial, budget) = (&self.trial.outer, budget(base, finds));
        let row = self.sizes.add_row((assumed, is_on), trial);
        let inner_chains = &mut self.inner_chains[number_of((assumed, is_on), trial)];
        inner_chains.clear();
        for &candidate in &trial.known {
            let fact = &trial.facts[candidate];
            let (number, is_true) = (usize::from(fact.number), fact.is_on == position.is_true(candidate));
            if technique == Technique::DynamicChain {
                row[number] = if is_true { fact.size } else { row[number] };
            } else if is_true && u32::from(fact.size) <= budget {
                row[number] = trial.proof(candidate).len() as u16;
                trial.each_chain(trial.proof(candidate), |chain| inner_chains.push((number, chain)));
            }
        }
    }

    /// Adds the facts that hold in all cases of a form.
    fn conclude(&mut self, form: Form, level: u8, position: &Position, finds: &mut Finds) {
        let ((technique, base), trial, mut used) = (of_level(level), &self.trial.outer, Vec::new());
        let pattern = match form {
            Form::EitherWay(candidate) => Pattern::EitherWay(Rules::Dynamic(level), candidate.into()),
            Form::EveryMember(unit) => Pattern::EveryMember(Rules::Dynamic(level), unit.into()),
            Form::Cycle | Form::Chain | Form::Contradiction => unreachable!("these have no cases"),
        };
        self.backend.vectorised(
            #[inline(always)]
            || {
                for (number, outer_nodes) in self.sizes.shared(form, trial, budget(base, finds)) {
                    used.clear();
                    for assumed in cases(form, &trial.start) {
                        let inner_chains = &self.inner_chains[number_of(assumed, trial)];
                        used.extend(inner_chains.iter().filter(|it| it.0 == number).map(|it| it.1));
                    }
                    used.sort_unstable();
                    used.dedup();
                    let value = price(base, outer_nodes + used.iter().map(|chain| chain.nodes).sum::<u32>());
                    finds.add_at(
                        value,
                        technique,
                        Effect::deciding(trial.candidates[number], position),
                        pattern.clone(),
                    );
                }
            },
        );
    }
}
