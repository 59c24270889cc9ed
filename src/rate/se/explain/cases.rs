//! The words for a fact that holds in each of several cases.

use super::names::{Names, Node, clauses};
use crate::rate::cells::Cells;
use crate::rate::se::geometry::{house_and_digit, members};

/// The cases are these members of a unit. `chain` gives the clauses that lead from one to the fact.
pub(super) fn each_member(names: &Names, unit: usize, mask: u16, chain: impl FnMut(Node) -> Vec<String>) -> String {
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

/// The cases are that a candidate is true, and that it is not.
pub(super) fn either_way(names: &Names, candidate: usize, chain: impl FnMut(Node) -> Vec<String>) -> String {
    let choice = format!("{} or it is not", names.node((candidate, true)));
    cases(names, choice, &[(candidate, true), (candidate, false)], chain)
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
