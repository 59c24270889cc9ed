//! Dynamic and nested chains: of all that a trial finds, the facts that its conclusion needs, in order.
//!
//! The rivals of a digit that is placed go without saying, as they would for somebody with a pencil.

use super::cases::{each_member, either_way};
use super::grounds::{Grounds, WHOLE};
use super::names::{Names, Node, clauses};
use super::patterns;
use crate::rate::se::chains::nested::NestedTrial;
use crate::rate::se::chains::proof::{Form, Inference, Reason};
use crate::rate::se::chains::simple_sets::bases;
use crate::rate::se::chains::trial::Trial;
use crate::rate::se::finds::Rules;
use crate::rate::se::geometry::{CANDIDATES, house_and_digit, members, units_of};
use crate::rate::se::position::Units;
use crate::simd::Backend;

/// Runs trials again, to put them into words.
pub(super) struct Prover {
    backend: Backend,
    /// Trials that are not in use. A nested chain takes two.
    spare: Vec<Box<NestedTrial>>,
    /// What the proofs rest on that were told since this was last taken.
    pub(super) grounds: Grounds,
}

/// What is still to be told, and what has been, from the end of a proof backward.
struct Telling {
    is_needed: [bool; CANDIDATES],
    clauses: Vec<String>,
    /// The units that the proof thins out to one member or none.
    units: Vec<usize>,
}

impl Telling {
    fn need(&mut self, unit: usize, mask: u16) {
        members(unit, mask).for_each(|member| self.is_needed[member] = true);
    }

    /// Needs the members of a unit, but for the one that is `left`.
    fn need_unit(&mut self, trial: &Trial, unit: usize, left: Option<usize>) {
        let others = members(unit, trial.start[unit]).filter(|&member| Some(member) != left);
        others.for_each(|member| self.is_needed[member] = true);
        self.units.push(unit);
    }
}

impl Prover {
    pub(super) fn new(backend: Backend) -> Self {
        Self { backend, spare: Vec::new(), grounds: Grounds::NONE }
    }

    /// How an assumption ends in a contradiction.
    pub(super) fn refute(&mut self, names: &Names, units: &Units, rules: Rules, assumed: Node) -> String {
        self.refutation(names, units, rules, assumed).0
    }

    /// The clauses that lead from an assumption to a fact.
    pub(super) fn derive(&mut self, names: &Names, units: &Units, rules: Rules, ends: [Node; 2]) -> Vec<String> {
        self.tell(names, units, rules, ends[0], Some(ends[1])).clauses
    }

    fn refutation(&mut self, names: &Names, units: &Units, rules: Rules, assumed: Node) -> (String, Vec<usize>) {
        let telling = self.tell(names, units, rules, assumed, None);
        (format!("if {}, then {}", names.node(assumed), clauses(&telling.clauses)), telling.units)
    }

    /// Without a `goal`, the proof is that of the contradiction.
    fn tell(&mut self, names: &Names, units: &Units, rules: Rules, assumed: Node, goal: Option<Node>) -> Telling {
        let mut nested = self.spare.pop().unwrap_or_else(|| NestedTrial::new(self.backend));
        nested.outer.load(units, rules);
        let (outcome, trial) = (nested.run(assumed.0, assumed.1, u32::MAX), &nested.outer);
        let mut telling = Telling { is_needed: [false; CANDIDATES], clauses: Vec::new(), units: Vec::new() };
        if let Some(goal) = goal {
            telling.is_needed[goal.0] = true;
            self.grounds.name(goal.0);
            if let Reason::Rival(_) = trial.facts[goal.0].reason {
                telling.clauses.push(names.node(goal));
            }
        } else {
            let contradiction = outcome.expect_err("the round found a contradiction");
            telling.need_unit(trial, contradiction.unit, contradiction.overruled.map(|(member, _)| member));
            self.grounds.add_unit(contradiction.unit);
            contradiction.overruled.inspect(|&(_, rival)| telling.is_needed[rival] = true);
            telling.clauses.push(match house_and_digit(contradiction.unit) {
                Some((house, digit)) => format!("{} has no place for {}", names.house(house), names.digit(digit)),
                None => format!("{} has no candidate", names.cell(contradiction.unit)),
            });
        }
        for &candidate in trial.known.iter().rev() {
            if telling.is_needed[candidate] {
                self.tell_fact(names, trial, candidate, &mut telling);
            }
        }
        telling.clauses.reverse();
        self.spare.push(nested);
        telling
    }

    fn tell_fact(&mut self, names: &Names, trial: &Trial, candidate: usize, telling: &mut Telling) {
        match trial.facts[candidate].reason {
            Reason::Assumed => self.grounds.name(candidate),
            Reason::Rival(on) => telling.is_needed[usize::from(on)] = true,
            Reason::Last(unit) => {
                telling.need_unit(trial, unit.into(), Some(candidate));
                self.grounds.name(candidate);
                self.grounds.rely_on(unit.into(), WHOLE);
                telling.clauses.push(names.last_of(unit.into(), candidate));
            }
            Reason::Inferred(number) => {
                self.grounds.name(candidate);
                let why = self.inference(names, trial, (candidate, trial.inferences[usize::from(number)]), telling);
                telling.clauses.push(format!("{} ({why})", names.node((candidate, false))));
            }
        }
    }

    fn inference(
        &mut self,
        names: &Names,
        trial: &Trial,
        (off, inference): (usize, Inference),
        telling: &mut Telling,
    ) -> String {
        match inference {
            Inference::Set(set) => {
                bases(set).for_each(|(unit, allowed)| telling.need(unit, trial.start[unit] & !allowed));
                self.grounds.add_set(set);
                patterns::set(names, set)
            }
            Inference::Inner { rules, known, form, goal } => {
                let mut units = trial.start;
                for &struck in trial.known[..known].iter().filter(|&&candidate| !trial.facts[candidate].is_on) {
                    units_of(struck).iter().for_each(|&(unit, bit)| units[usize::from(unit)] &= !bit);
                }
                let (text, used) = match rules {
                    Rules::Dynamic(_) => self.inner_dynamic(names, &units, form, goal),
                    // Whatever a static chain removes, one from that candidate refutes it.
                    _ => self.refutation(names, &units, rules, (off, true)),
                };
                used.into_iter().for_each(|unit| telling.need(unit, trial.start[unit] & !units[unit]));
                text
            }
        }
    }

    /// The text of an inner dynamic chain, and the units that it thins out.
    fn inner_dynamic(&mut self, names: &Names, units: &Units, form: Form, goal: Node) -> (String, Vec<usize>) {
        let (rules, mut used) = (Rules::Dynamic(0), Vec::new());
        let chain = |from| {
            let telling = self.tell(names, units, rules, from, Some(goal));
            used.extend(telling.units);
            telling.clauses
        };
        let mut text = match form {
            Form::EitherWay(candidate) => either_way(names, candidate.into(), chain),
            Form::EveryMember(unit) => {
                let unit = usize::from(unit);
                let text = each_member(names, unit, units[unit], chain);
                self.grounds.add_unit(unit);
                used.push(unit);
                text
            }
            Form::Cycle | Form::Chain | Form::Contradiction => {
                let text;
                (text, used) = self.refutation(names, units, rules, (goal.0, !goal.1));
                text
            }
        };
        if goal.1 {
            text += &format!(". So {}", names.node(goal));
        }
        (text, used)
    }
}
