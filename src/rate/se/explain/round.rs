//! The instances of one round, and the steps that they make.

use super::sentence::{Account, Writer, sentence};
use super::step::Step;
use crate::cancel::Cancelled;
use crate::rate::cells::Cells;
use crate::rate::se::finds::{Effect, Find, Finds, Pattern};
use crate::rate::se::geometry::bits;
use crate::rate::se::position::Position;

pub(super) struct Round {
    /// The board as the round found it.
    pub(super) position: Position,
    /// The instances, the easiest first.
    pub(super) finds: Vec<Find>,
    /// The accounts of those that have been put into words. A hint and a whole explanation share them.
    accounts: Vec<(usize, Account)>,
}

impl Round {
    pub(super) fn new(position: &Position, finds: &Finds) -> Self {
        let mut finds: Vec<Find> = finds.chosen().cloned().collect();
        finds.sort_by_key(|find| find.rating);
        Self { position: position.clone(), finds, accounts: Vec::new() }
    }

    /// The numbers of the instances that place a digit.
    pub(super) fn placements(&self) -> Vec<usize> {
        (0..self.finds.len()).filter(|&instance| matches!(self.finds[instance].effect, Effect::Place(_))).collect()
    }

    pub(super) fn account(&mut self, instance: usize, writer: &mut Writer<'_>) -> Result<&Account, Cancelled> {
        let place = self.accounts.iter().position(|&(known, _)| known == instance).unwrap_or(self.accounts.len());
        if place == self.accounts.len() {
            self.accounts.push((instance, writer.account(&self.finds[instance], &self.position)?));
        }
        Ok(&self.accounts[place].1)
    }

    /// Applies these instances to `now`, and adds a step for each that still changes anything.
    pub(super) fn tell(
        &mut self,
        instances: impl IntoIterator<Item = usize>,
        now: &mut Position,
        writer: &mut Writer<'_>,
        steps: &mut Vec<Step>,
    ) -> Result<(), Cancelled> {
        let (first, at_first, names) = (steps.len(), now.places, writer.names);
        let round = steps.last().map_or(1, |step| step.round + 1);
        for instance in instances {
            let (find, before) = (&self.finds[instance], now.places);
            let Some(technique) = find.rating.technique().filter(|_| apply(find.effect, now)) else { continue };
            let (place, remove) = match find.effect {
                Effect::Place(cell) => (Some(names.candidate(9 * cell + usize::from(now.truth[cell]))), Vec::new()),
                Effect::Remove(..) => (None, names.set(|digit| before[digit] & !now.places[digit])),
            };
            // What is said of a set stays true when it loses candidates. Other patterns must be seen whole.
            let board = if matches!(find.pattern, Pattern::Set(_)) { before } else { at_first };
            // A grave is a pattern of the whole board.
            let is_grave = matches!(find.pattern, Pattern::Grave(_));
            let (is_worded, tenths) = (writer.is_worded, find.rating.tenths());
            let (pattern, text) = (Vec::new(), String::new());
            let mut step = Step { technique, tenths, round, place, remove, pattern, looks_back_to: None, text };
            // Only its account tells the value of a static chain.
            if is_worded || matches!(find.pattern, Pattern::Cycle(..) | Pattern::ForcingChain(_)) {
                let account = self.account(instance, writer)?;
                step.tenths = account.tenths;
                step.pattern = names.set(|digit| account.grounds.named[digit] & board[digit]);
                step.looks_back_to =
                    (first..steps.len()).find(|&earlier| is_grave || steps[earlier].spoils(&step.pattern));
                step.text = sentence(&step, &account.why);
            }
            steps.push(step);
        }
        Ok(())
    }
}

/// Returns whether the effect changed anything.
fn apply(effect: Effect, now: &mut Position) -> bool {
    match effect {
        Effect::Place(cell) if now.open.has(cell) => now.place(Cells::only(cell)),
        Effect::Remove(cells, digits) if bits(digits).any(|digit| !(cells & now.places[digit]).is_empty()) => {
            now.remove(cells, digits);
        }
        _ => return false,
    }
    true
}
