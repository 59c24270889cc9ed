//! Aligned triple exclusion (7.5). Aligned pairs are among the wings.
//!
//! Take three cells, and their *guards*: the cells of two or three candidates that see all three. A filling of the
//! three fails if two that see each other get the same digit, or if it leaves a guard without a candidate. A candidate
//! that is in no other filling is removed. Sudoku Explainer asks for two guards, and for one of the three cells to
//! have at most three candidates and to see another.

use super::wings::see_both;
use crate::rate::cells::Cells;
use crate::rate::se::finds::{Effect, Finds, Pattern};
use crate::rate::se::geometry::{bits, seen_from};
use crate::rate::se::position::Position;
use crate::rate::se::technique::Technique;

/// Takes each two cells and each digit, and works out the third cells that lose it.
#[inline(always)]
pub(in crate::rate::se) fn find(position: &Position, finds: &mut Finds) {
    let mut later = position.open;
    for one in position.open.iter() {
        later &= !Cells::only(one);
        let near = (position.pairs | position.triples) & seen_from(one);
        for (lost, others) in partners(position, one, near, later & seen_twice(near)).into_iter().enumerate() {
            for other in others.iter() {
                exclude(position, [one, other], near & seen_from(other), lost, finds);
            }
        }
    }
}

/// The cells that see at least two of these.
#[inline(always)]
fn seen_twice(cells: Cells) -> Cells {
    let (mut once, mut twice) = (Cells::NONE, Cells::NONE);
    for cell in cells.iter() {
        (once, twice) = (once | seen_from(cell), twice | once & seen_from(cell));
    }
    twice
}

/// For each digit that a third cell might lose, those of the `others` that could go with the cell `one`: each filling
/// of the two either has that digit or, with it, empties one of the guards `near` that both see. Few are left.
#[inline(always)]
fn partners(position: &Position, one: usize, near: Cells, others: Cells) -> [Cells; 9] {
    // For two digits, the cells that see a guard with just those.
    let mut seeing_pair = [[Cells::NONE; 9]; 9];
    for guard in (near & position.pairs).iter() {
        see_both(&mut seeing_pair, position.digits(guard), guard);
    }
    let mut partners = [others; 9];
    for digit in bits(position.digits(one)) {
        // The same, once this digit has been taken from the guards.
        let mut seeing = seeing_pair;
        for guard in (near & position.triples & position.places[digit]).iter() {
            see_both(&mut seeing, position.digits(guard) & !(1 << digit), guard);
        }
        // By the other cell's digit, where the filling is possible before the third cell is looked at.
        let mut possible = position.places;
        possible.iter_mut().zip(&seeing[digit]).for_each(|(possible, &emptying)| *possible &= !emptying);
        possible[digit] &= !seen_from(one);
        for lost in (0..9).filter(|&lost| lost != digit) {
            seeing[lost][lost] = Cells::ALL;
            let mut spared = Cells::NONE;
            for (&possible, &emptying) in possible.iter().zip(&seeing[lost]) {
                spared |= possible & !emptying;
            }
            partners[lost] &= seeing[lost][digit] | !spared;
        }
    }
    partners
}

/// Finds the cells in which every filling of two cells rules out the digit `lost`.
#[inline(always)]
fn exclude(position: &Position, [one, other]: [usize; 2], guards: Cells, lost: usize, finds: &mut Finds) {
    let (two, are_peers) = (Cells::only(one) | Cells::only(other), seen_from(one).has(other));
    let mut victims = position.places[lost] & !position.true_places[lost] & seen_twice(guards) & !two;
    for digit in bits(position.digits(one)) {
        for other_digit in bits(position.digits(other) & !(u16::from(are_peers) << digit)) {
            if victims.is_empty() {
                return;
            }
            let seen_if = |is_so: bool, cell| if is_so { seen_from(cell) } else { Cells::NONE };
            let mut ruled_out = seen_if(digit == lost, one) | seen_if(other_digit == lost, other);
            for guard in guards.iter() {
                ruled_out |= seen_if(position.digits(guard) & !(1 << lost | 1 << digit | 1 << other_digit) == 0, guard);
            }
            victims &= ruled_out;
        }
    }
    for victim in victims.iter().map(Cells::only) {
        let three = two | victim;
        if (three & (position.pairs | position.triples)).iter().any(|cell| !(seen_from(cell) & three).is_empty()) {
            finds.add(Technique::AlignedTriple, Effect::Remove(victim, 1 << lost), Pattern::Aligned(two));
        }
    }
}
