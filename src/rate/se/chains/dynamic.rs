//! Nishio (7.5), dynamic chains (8.5 and 9.0) and nested chains (9.5, 10.0 and 10.5).
//!
//! - An assumption that ends in a *contradiction* is false. The nodes of both sides count. Nishio is this alone, on one
//!   digit.
//! - A fact that follows from every member of a unit is true, and so is one that follows from a candidate both on and
//!   off, in a cell of three or more. The nodes of all the alternatives count. Nested chains don't look for these.

use super::price::{budget, price};
use super::trial::{Trial, UNKNOWN};
use crate::cancel::{Cancel, Cancelled};
use crate::rate::se::finds::{Effect, Finds, Pattern, Rules};
use crate::rate::se::geometry::{UNITS, members, size};
use crate::rate::se::position::Position;
use crate::rate::se::technique::Technique;

pub(in crate::rate::se) const HIGHEST_LEVEL: u8 = 4;

/// The technique and the base of a level.
pub(in crate::rate::se) fn of_level(level: u8) -> (Technique, u8) {
    let technique = if level < 2 { Technique::DynamicChain } else { Technique::NestedChain };
    (technique, Technique::DynamicChain.base() + 5 * level)
}

pub(in crate::rate::se) fn find_nishio(position: &Position, trial: &mut Trial, finds: &mut Finds) {
    trial.load(&position.units(), Rules::Nishio);
    let mut assumptions = trial.candidates.iter().map(|&candidate| (candidate, !position.is_true(candidate))).collect();
    trial.sift(&mut assumptions);
    for (candidate, is_on) in assumptions {
        if let Err(contradiction) = trial.run(candidate, is_on, u32::MAX) {
            let (value, pattern) = (price(Technique::Nishio.base(), contradiction.nodes), Rules::Nishio);
            finds.add_at(
                value,
                Technique::Nishio,
                Effect::deciding(candidate, position),
                Pattern::Contradiction(pattern),
            );
        }
    }
}

pub(in crate::rate::se) fn find(
    level: u8,
    position: &Position,
    trial: &mut Trial,
    finds: &mut Finds,
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    let ((technique, base), rules, units) = (of_level(level), Rules::Dynamic(level), position.units());
    trial.load(&units, rules);
    let candidates = trial.candidates.clone();
    let mut sizes = (technique == Technique::DynamicChain).then(|| Sizes::new(candidates.len()));
    for (number, &candidate) in candidates.iter().enumerate() {
        for is_on in [true, false] {
            // A true assumption has no contradiction, so it is of use only as an alternative.
            let is_alternative = sizes.is_some() && (is_on || size(units[candidate / 9]) > 2);
            if is_on == position.is_true(candidate) && !is_alternative {
                continue;
            }
            cancel.check()?;
            if let Err(contradiction) = trial.run(candidate, is_on, budget(base, finds)) {
                let effect = Effect::deciding(candidate, position);
                finds.add_at(price(base, contradiction.nodes), technique, effect, Pattern::Contradiction(rules));
            }
            if let Some(sizes) = &mut sizes {
                sizes.enter((number, is_on), trial, position);
            }
        }
    }
    let Some(mut sizes) = sizes else { return Ok(()) };
    let mut conclude = |alternatives: &mut dyn Iterator<Item = (usize, bool)>, pattern: Pattern| {
        for (number, nodes) in sizes.shared(alternatives, budget(base, finds)) {
            finds.add_at(
                price(base, nodes),
                technique,
                Effect::deciding(candidates[number], position),
                pattern.clone(),
            );
        }
    };
    for unit in (0..UNITS).filter(|&unit| units[unit] != 0) {
        let mut each_on = members(unit, units[unit]).map(|member| (trial.facts[member].number.into(), true));
        conclude(&mut each_on, Pattern::EveryMember(rules, unit));
    }
    for (number, &candidate) in candidates.iter().enumerate().filter(|&(_, candidate)| size(units[candidate / 9]) > 2) {
        conclude(&mut [(number, true), (number, false)].into_iter(), Pattern::EitherWay(rules, candidate));
    }
    Ok(())
}

/// For each assumption, which is a candidate's number and whether it is on: the size of its proof of the truth about
/// each candidate.
struct Sizes {
    table: Vec<u16>,
    sums: Vec<u16>,
}

impl Sizes {
    fn new(candidates: usize) -> Self {
        Self { table: vec![UNKNOWN; 2 * candidates * candidates], sums: vec![0; candidates] }
    }

    fn row_start(&self, (number, is_on): (usize, bool)) -> usize {
        (2 * number + usize::from(is_on)) * self.sums.len()
    }

    fn enter(&mut self, assumption: (usize, bool), trial: &Trial, position: &Position) {
        let start = self.row_start(assumption);
        for &candidate in &trial.known {
            let fact = &trial.facts[candidate];
            let size = if fact.is_on == position.is_true(candidate) { fact.size } else { UNKNOWN };
            self.table[start + usize::from(fact.number)] = size;
        }
    }

    /// The candidates that all the alternatives decide within the budget, by number, each with the nodes that it takes.
    fn shared(
        &mut self,
        alternatives: &mut dyn Iterator<Item = (usize, bool)>,
        budget: u32,
    ) -> impl Iterator<Item = (usize, u32)> {
        self.sums.fill(0);
        for alternative in alternatives {
            let row = &self.table[self.row_start(alternative)..];
            self.sums.iter_mut().zip(row).for_each(|(sum, &size)| *sum = sum.saturating_add(size));
        }
        // The minimum is quick to find, and rarely within the budget.
        let has_any = u32::from(self.sums.iter().fold(UNKNOWN, |least, &sum| least.min(sum))) <= budget;
        let sums = if has_any { &self.sums[..] } else { &[] };
        sums.iter().map(|&sum| u32::from(sum)).enumerate().filter(move |&(_, nodes)| nodes <= budget)
    }
}
