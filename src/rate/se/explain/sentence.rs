//! A step's text: its technique and value, why it holds, and what it does.

use super::cases::{each_member, either_way};
use super::grounds::{Grounds, WHOLE};
use super::names::{Names, Node, cell_name, clauses, list};
use super::paths;
use super::patterns::Patterns;
use super::proofs::Prover;
use super::step::{Candidate, Step};
use crate::cancel::{Cancel, Cancelled};
use crate::rate::cells::Cells;
use crate::rate::se::chains::forcing;
use crate::rate::se::finds::{Effect, Find, Links, Pattern};
use crate::rate::se::geometry::{lowest, unit};
use crate::rate::se::position::Position;
use crate::rate::se::technique::Technique;

/// Why an instance holds.
pub(super) struct Account {
    pub(super) why: String,
    pub(super) grounds: Grounds,
    /// Its value. Under a high ceiling, a round doesn't tell the cheaper kinds of chain apart, but a step does.
    pub(super) tenths: u8,
}

/// Puts the instances of one puzzle into words.
pub(super) struct Writer<'a> {
    pub(super) names: &'a Names,
    pub(super) prover: &'a mut Prover,
    pub(super) cancel: &'a Cancel,
    /// Whether steps need their texts and patterns.
    pub(super) is_worded: bool,
}

pub(super) fn sentence(step: &Step, why: &str) -> String {
    let effect = match step.place {
        Some(placed) => format!("{} is {}", cell_name(placed), placed.digit),
        None => removals(&step.remove),
    };
    let board = step.looks_back_to.map(|index| format!("on the board as it was before step {}: ", index + 1));
    let (title, board) = (step.technique.title(), board.unwrap_or_default());
    format!("{title} ({}.{}): {board}{why}, so {effect}.", step.tenths / 10, step.tenths % 10)
}

/// `r1c1 and r1c2 are not 3 or 4, and r1c5 is not 7`
fn removals(removed: &[Candidate]) -> String {
    let mut groups: Vec<(Vec<String>, Vec<u8>)> = Vec::new();
    for in_cell in removed.chunk_by(|one, other| (one.row, one.column) == (other.row, other.column)) {
        let (cell, digits) = (cell_name(in_cell[0]), in_cell.iter().map(|candidate| candidate.digit).collect());
        match groups.iter_mut().find(|(_, shared)| *shared == digits) {
            Some((cells, _)) => cells.push(cell),
            None => groups.push((vec![cell], digits)),
        }
    }
    let clause = |(cells, digits): &(Vec<String>, Vec<u8>)| {
        format!("{} {} not {}", list(cells, "and"), if cells.len() == 1 { "is" } else { "are" }, list(digits, "or"))
    };
    clauses(&groups.iter().map(clause).collect::<Vec<_>>())
}

impl Writer<'_> {
    /// `position` is the board as the round found it.
    pub(super) fn account(&mut self, find: &Find, position: &Position) -> Result<Account, Cancelled> {
        self.cancel.check()?;
        let mut account = Account { why: String::new(), grounds: Grounds::NONE, tenths: find.rating.tenths() };
        account.why = self.reason(find, position, &mut account.grounds, &mut account.tenths);
        Ok(account)
    }

    fn reason(&mut self, find: &Find, position: &Position, grounds: &mut Grounds, tenths: &mut u8) -> String {
        let (names, technique) = (self.names, find.rating.technique().expect("an instance has a technique"));
        let (cells, digit, is_on) = match find.effect {
            Effect::Place(cell) => (Cells::only(cell), usize::from(position.truth[cell]), true),
            Effect::Remove(cells, digits) => (cells, lowest(digits), false),
        };
        // The candidate that the step decides, where it is only one, and whether it is on.
        let goal: Node = (9 * cells.iter().next().unwrap_or_default() + digit, is_on);
        let (denial, mut patterns) = ((goal.0, !goal.1), Patterns { names, position, grounds });
        // A chain's text is its name, if it has one, or else its links and the conclusion.
        let mut static_chain = |links, ends: [Node; 2], conclusion: &str, grounds: &mut Grounds| {
            let units = position.units();
            let chain = paths::between(&units, links, ends);
            *tenths -= forcing::base(technique, links) - forcing::base(technique, chain.links());
            chain.turbot_fish(names, &units, grounds).unwrap_or_else(|| {
                grounds.name(ends[0].0);
                format!("if {}, then {}. {conclusion}", names.node(ends[0]), clauses(&chain.clauses(names, grounds)))
            })
        };
        match find.pattern {
            Pattern::Single(house) if technique == Technique::LastCell => {
                grounds.name(goal.0);
                format!("{} has one open cell left", names.house(house))
            }
            Pattern::Single(house) => {
                grounds.name(goal.0);
                grounds.rely_on(unit(house, digit), WHOLE);
                format!("{} has one place left for {}", names.house(house), names.digit(digit))
            }
            Pattern::NakedSingle => {
                grounds.add_unit(goal.0 / 9);
                format!("{} has one candidate left", names.cell(goal.0 / 9))
            }
            Pattern::Set(set) => patterns.set(set),
            Pattern::Direct(set, house) => patterns.direct(set, house, goal.0),
            Pattern::Wing(pivot, pincers) => patterns.wing(pivot, pincers),
            Pattern::Loop(cells, pair, escape) => patterns.unique_loop(cells, pair, escape),
            Pattern::Grave(escape) => patterns.grave(escape),
            Pattern::Aligned(others) => patterns.aligned(goal.0, others),
            Pattern::Cycle(links, [start, end]) => {
                let ends = names.cells(Cells::only(start / 9) | Cells::only(end / 9), "or");
                let conclusion = format!("That puts {} in {ends}", names.digit(digit));
                static_chain(links, [(start, false), (end, true)], &conclusion, grounds)
            }
            Pattern::Ring(ref ons) => paths::ring(names, position, ons, (cells, digit), grounds),
            Pattern::ForcingChain(links) => {
                static_chain(links, [denial, goal], "That contradicts the assumption", grounds)
            }
            Pattern::Branches(unit) => {
                let units = position.units();
                grounds.add_unit(unit);
                each_member(names, unit, units[unit], |from| {
                    paths::between(&units, Links::All, [from, goal]).clauses(names, grounds)
                })
            }
            Pattern::Contradiction(rules) => {
                self.by_trials(grounds, |prover| prover.refute(names, &position.units(), rules, denial))
            }
            Pattern::EveryMember(rules, unit) => self.by_trials(grounds, |prover| {
                let units = position.units();
                prover.grounds.add_unit(unit);
                each_member(names, unit, units[unit], |from| prover.derive(names, &units, rules, [from, goal]))
            }),
            Pattern::EitherWay(rules, candidate) => self.by_trials(grounds, |prover| {
                let units = position.units();
                either_way(names, candidate, |from| prover.derive(names, &units, rules, [from, goal]))
            }),
        }
    }

    /// The text of a proof, whose grounds go to `grounds`.
    fn by_trials(&mut self, grounds: &mut Grounds, prove: impl FnOnce(&mut Prover) -> String) -> String {
        let text = prove(self.prover);
        *grounds = std::mem::replace(&mut self.prover.grounds, Grounds::NONE);
        text
    }
}
