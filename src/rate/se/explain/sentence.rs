//! A step's text: its technique and value, why it holds, and what it does.

use super::names::{Names, Node, cell_name, clauses, list};
use super::proofs::Prover;
use super::step::{Candidate, Step};
use super::{paths, patterns};
use crate::rate::cells::Cells;
use crate::rate::se::chains::forcing;
use crate::rate::se::finds::{Effect, Find, Links, Pattern};
use crate::rate::se::geometry::{house_and_digit, lowest, members};
use crate::rate::se::position::Position;
use crate::rate::se::technique::Technique;

/// Gives a step its text. `position` is the board as the round found it.
pub(super) fn put_into_words(step: &mut Step, find: &Find, position: &Position, names: &Names, prover: &mut Prover) {
    let effect = match step.place {
        Some(placed) => format!("{} is {}", cell_name(placed), placed.digit),
        None => removals(&step.remove),
    };
    let (title, why) = (step.technique.title(), reason(step, find, position, names, prover));
    step.text = format!("{title} ({}.{}): {why}, so {effect}.", step.tenths / 10, step.tenths % 10);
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

fn reason(step: &mut Step, find: &Find, position: &Position, names: &Names, prover: &mut Prover) -> String {
    // The candidate that the step decides, where it is only one, and whether it is on.
    let goal: Node = match find.effect {
        Effect::Place(cell) => (9 * cell + usize::from(position.truth[cell]), true),
        Effect::Remove(cells, digits) => (9 * cells.iter().next().unwrap_or_default() + lowest(digits), false),
    };
    let (denial, digit) = ((goal.0, !goal.1), names.digit(goal.0 % 9));
    // Under a high ceiling, a round doesn't tell the cheaper kinds of chain apart. The step has its own value.
    let technique = step.technique;
    let mut priced_chain = |links, ends| {
        let chain = paths::between(&position.units(), links, ends);
        step.tenths -= forcing::base(technique, links) - forcing::base(technique, chain.links());
        chain.clauses(names)
    };
    match find.pattern {
        Pattern::Single(house) if technique == Technique::LastCell => {
            format!("{} has one open cell left", names.house(house))
        }
        Pattern::Single(house) => format!("{} has one place left for {digit}", names.house(house)),
        Pattern::NakedSingle => format!("{} has one candidate left", names.cell(goal.0 / 9)),
        Pattern::Set(set) => patterns::set(names, set),
        Pattern::Direct(set, house) => {
            format!("{}, which leaves {} one place for {digit}", patterns::set(names, set), names.house(house))
        }
        Pattern::Wing(pivot, pincers) => patterns::wing(names, position, pivot, pincers),
        Pattern::Loop(cells, pair, escape) => patterns::unique_loop(names, position, cells, pair, escape),
        Pattern::Grave(escape) => patterns::grave(names, position, escape),
        Pattern::Aligned(others) => patterns::aligned(names, position, goal.0, others),
        Pattern::Cycle(links, [start, end]) => {
            paths::cycle(names, start, digit, priced_chain(links, [(start, false), (end, true)]))
        }
        Pattern::Ring(ref ons) => {
            let (start, chain) = paths::ring(names, position, ons);
            paths::cycle(names, start, digit, chain)
        }
        Pattern::ForcingChain(links) => {
            let chain = priced_chain(links, [denial, goal]);
            format!("if {}, then {}. That contradicts the assumption", names.node(denial), clauses(&chain))
        }
        Pattern::Contradiction(rules) => prover.refute(names, &position.units(), rules, denial),
        Pattern::Branches(unit) => {
            let units = position.units();
            each_member(names, unit, units[unit], |from| {
                paths::between(&units, Links::All, [from, goal]).clauses(names)
            })
        }
        Pattern::EveryMember(rules, unit) => {
            let units = position.units();
            each_member(names, unit, units[unit], |from| prover.derive(names, &units, rules, [from, goal]))
        }
        Pattern::EitherWay(rules, candidate) => {
            let (units, choice) = (position.units(), format!("{} or it is not", names.node((candidate, true))));
            let chain = |from| prover.derive(names, &units, rules, [from, goal]);
            cases(names, choice, &[(candidate, true), (candidate, false)], chain)
        }
    }
}

fn each_member(names: &Names, unit: usize, mask: u16, chain: impl FnMut(Node) -> Vec<String>) -> String {
    let mut nodes: Vec<Node> = members(unit, mask).map(|member| (member, true)).collect();
    nodes.sort_by_key(|&(member, _)| names.candidate(member));
    let choice = match house_and_digit(unit) {
        Some((house, digit)) => {
            let cells = nodes.iter().fold(Cells::NONE, |cells, (member, _)| cells | Cells::only(member / 9));
            format!("the {} of {} is in {}", names.digit(digit), names.house(house), names.cells(cells, "or"))
        }
        None => format!("{} is {}", names.cell(unit), names.digits(mask, "or")),
    };
    cases(names, choice, &nodes, chain)
}

/// A choice, and the chain from each of its alternatives.
fn cases(names: &Names, mut text: String, alternatives: &[Node], mut chain: impl FnMut(Node) -> Vec<String>) -> String {
    for &alternative in alternatives {
        let chain = chain(alternative);
        let outcome = if chain.is_empty() { "nothing is left to show".to_owned() } else { clauses(&chain) };
        text += &format!(". If {}, then {outcome}", names.node(alternative));
    }
    text + ". All cases agree"
}
