//! Facts that hold in every case: whichever member of a unit is true, or whether a candidate is true or not.

use super::proof::{Form, Node};
use super::trial::{Trial, UNKNOWN};
use crate::rate::se::geometry::{UNITS, members, size};
use crate::rate::se::position::Units;

/// The forms that go through the members of a unit.
pub(super) fn every_member(units: &Units) -> impl Iterator<Item = Form> {
    (0..UNITS).filter(|&unit| units[unit] != 0).map(|unit| Form::EveryMember(unit as u16))
}

/// The candidates to follow either way. In a cell of two, that would be the same as following each member.
pub(super) fn two_ways(units: &Units) -> impl Iterator<Item = usize> {
    (0..81).filter(|&cell| size(units[cell]) > 2).flat_map(|cell| members(cell, units[cell]))
}

/// The assumptions of a form's cases.
#[inline(always)]
pub(super) fn cases(form: Form, units: &Units) -> impl Iterator<Item = Node> + use<> {
    let (unit, mask, off) = match form {
        Form::EveryMember(unit) => (usize::from(unit), units[usize::from(unit)], None),
        Form::EitherWay(candidate) => (usize::from(candidate / 9), 1 << (candidate % 9), Some(usize::from(candidate))),
        Form::Cycle | Form::Chain | Form::Contradiction => (0, 0, None),
    };
    members(unit, mask).map(|member| (member, true)).chain(off.map(|candidate| (candidate, false)))
}

/// A row for each assumption, with the size of its proof of each fact. The caller numbers the facts.
#[derive(Default)]
pub(super) struct Sizes {
    table: Vec<u16>,
    /// The number of each assumption's row. Rows are added as they are needed.
    rows: Vec<u16>,
    sums: Vec<u16>,
}

/// The number of a node among those of a trial's board.
#[inline(always)]
pub(super) fn number_of((candidate, is_on): Node, trial: &Trial) -> usize {
    2 * usize::from(trial.facts[candidate].number) + usize::from(is_on)
}

impl Sizes {
    pub(super) fn restart(&mut self, trial: &Trial, facts: usize) {
        self.table.clear();
        self.rows.resize(2 * trial.candidates.len(), 0);
        self.sums.resize(facts.next_multiple_of(16), 0);
    }

    /// The row of an assumption, with no fact known yet.
    #[inline(always)]
    pub(super) fn add_row(&mut self, assumed: Node, trial: &Trial) -> &mut [u16] {
        let start = self.table.len();
        self.rows[number_of(assumed, trial)] = (start / self.sums.len()) as u16;
        self.table.resize(start + self.sums.len(), UNKNOWN);
        &mut self.table[start..]
    }

    /// The facts that all cases of a form prove within the budget, each with the sum of its sizes.
    #[inline(always)]
    pub(super) fn shared(&mut self, form: Form, trial: &Trial, budget: u32) -> impl Iterator<Item = (usize, u32)> {
        self.sums.fill(0);
        for assumed in cases(form, &trial.start) {
            let row = &self.table[usize::from(self.rows[number_of(assumed, trial)]) * self.sums.len()..];
            self.sums.iter_mut().zip(row).for_each(|(sum, &size)| *sum = sum.saturating_add(size));
        }
        // The minimum is quick to find, and rarely within the budget.
        let budget = budget.min(u32::from(UNKNOWN) - 1);
        let has_any = u32::from(self.sums.iter().fold(UNKNOWN, |least, &sum| least.min(sum))) <= budget;
        let sums = if has_any { &self.sums[..] } else { &[] };
        sums.iter().map(|&sum| u32::from(sum)).enumerate().filter(move |&(_, nodes)| nodes <= budget)
    }
}
