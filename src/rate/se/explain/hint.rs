//! A hint: one placement, and of all the removals before it only those that it rests on.
//!
//! The search runs backward through the rounds. It starts with the candidates that must be gone for the placement to
//! hold. In each round it picks the instances that remove any of them, and these add the candidates that they need gone.

use super::grounds::Candidates;
use super::round::Round;
use super::sentence::Writer;
use super::step::Step;
use crate::cancel::Cancelled;
use crate::rate::cells::Cells;
use crate::rate::se::finds::Effect;
use crate::rate::se::geometry::bits;
use std::cmp::Reverse;

/// For each round, the numbers of some of its instances.
type Picks = Vec<Vec<usize>>;

/// `rounds` end with the first that places a digit. Of its placements, the one that takes the fewest steps is given.
pub(super) fn of(rounds: &mut [Round], writer: &mut Writer<'_>) -> Result<Vec<Step>, Cancelled> {
    let length = |picks: &Picks| picks.iter().map(Vec::len).sum::<usize>();
    let mut best: Option<Picks> = None;
    for placement in rounds[rounds.len() - 1].placements() {
        let picks = support(rounds, placement, writer)?;
        if best.as_ref().is_none_or(|best| length(&picks) < length(best)) {
            best = Some(picks);
        }
        // Only the first round can have a placement that needs no removal.
        if rounds.len() == 1 {
            break;
        }
    }
    let (mut now, mut steps) = (rounds[0].position.clone(), Vec::new());
    for (round, picks) in rounds.iter_mut().zip(best.unwrap_or_default()) {
        round.tell(picks, &mut now, writer, &mut steps)?;
    }
    Ok(steps)
}

/// A placement of the last round, and the instances that it rests on.
fn support(rounds: &mut [Round], placement: usize, writer: &mut Writer<'_>) -> Result<Picks, Cancelled> {
    let (mut picks, last) = (vec![Vec::new(); rounds.len()], rounds.len() - 1);
    let mut needed: Candidates = [Cells::NONE; 9];
    picks[last].push(placement);
    for (round, picks) in rounds.iter_mut().zip(&mut picks).rev() {
        while let Some((instance, cells, digits)) = most_useful(round, &needed) {
            bits(digits).for_each(|digit| needed[digit] &= !(cells & round.position.places[digit]));
            picks.push(instance);
        }
        picks.sort_unstable();
        for &instance in picks.iter() {
            let relied_on = round.account(instance, writer)?.grounds.relied_on;
            (0..9).for_each(|digit| needed[digit] |= relied_on[digit] & !round.position.places[digit]);
        }
    }
    Ok(picks)
}

/// The instance that removes the most of what is needed, and of those the easiest, with its cells and digits.
fn most_useful(round: &Round, needed: &Candidates) -> Option<(usize, Cells, u16)> {
    let removals = round.finds.iter().enumerate().filter_map(|(instance, find)| match find.effect {
        Effect::Remove(cells, digits) => Some((instance, cells, digits)),
        Effect::Place(_) => None,
    });
    let worth = |&(_, cells, digits): &(usize, Cells, u16)| -> u32 {
        bits(digits).map(|digit| (cells & needed[digit] & round.position.places[digit]).count()).sum()
    };
    removals.filter(|removal| worth(removal) > 0).min_by_key(|removal| Reverse(worth(removal)))
}
