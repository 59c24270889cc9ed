//! Aligned triple exclusion (7.5). Aligned pairs are among the wings.
//!
//! Take three cells, and their *guards*: the cells of two or three candidates that see all three. A filling of the
//! three fails if two that see each other get the same digit, or if it leaves a guard without a candidate. A candidate
//! that is in no other filling is removed. Sudoku Explainer asks for two guards, and for one of the three cells to
//! have at most three candidates and to see another.

use crate::rate::cells::Cells;
use crate::rate::se::finds::{Effect, Finds, Pattern};
use crate::rate::se::geometry::{bits, lowest, seen_from, size};
use crate::rate::se::position::Position;
use crate::rate::se::technique::Technique;

/// Takes each two cells, and works out for all candidates at once whether they are excluded as the third.
#[inline(always)]
pub(in crate::rate::se) fn find(position: &Position, finds: &mut Finds) {
    let (small, mut later) = (position.pairs | position.triples, position.open);
    for one in position.open.iter() {
        later &= !Cells::only(one);
        let near = small & seen_from(one);
        // The cells that share two guards with the first, and for each digit those that share a guard that has it.
        let (mut once, mut twice, mut guarded) = (Cells::NONE, Cells::NONE, [Cells::NONE; 9]);
        for guard in near.iter() {
            twice |= once & seen_from(guard);
            once |= seen_from(guard);
            let digits = position.digits(guard);
            for digit in [lowest(digits), lowest(digits & (digits - 1)), digits.ilog2() as usize] {
                guarded[digit] |= seen_from(guard);
            }
        }
        // A digit of the two cells is stray if it can't be in the way of a guard or of the other cell. Unless the
        // third cell has the same digit, the remaining two would then be an aligned pair. So only one may be stray.
        let (mut one_stray, mut two_strays) = (Cells::NONE, Cells::NONE);
        for (digit, &places) in position.places.iter().enumerate() {
            let in_either = [places, !(places & seen_from(one))][usize::from(position.digits(one) >> digit & 1)];
            let stray = in_either & !guarded[digit];
            two_strays |= one_stray & stray;
            one_stray |= stray;
        }
        for other in (twice & later & !two_strays).iter() {
            exclude(position, [one, other], near & seen_from(other), finds);
        }
    }
}

#[inline(always)]
fn exclude(position: &Position, [one, other]: [usize; 2], guards: Cells, finds: &mut Finds) {
    let (two, are_peers) = (Cells::only(one) | Cells::only(other), seen_from(one).has(other));
    let (digits, other_digits) = (position.digits(one), position.digits(other));
    let (mut once, mut twice, mut in_the_way) = (Cells::NONE, Cells::NONE, 0);
    for guard in guards.iter() {
        in_the_way |= position.digits(guard);
        twice |= once & seen_from(guard);
        once |= seen_from(guard);
    }
    let stray = (digits | other_digits) & !in_the_way & !(if are_peers { digits & other_digits } else { 0 });
    // For each digit, the cells where every filling so far rules it out, and the digits that have any.
    let mut victims = [Cells::NONE; 9];
    for ((victims, &places), &true_places) in victims.iter_mut().zip(&position.places).zip(&position.true_places) {
        *victims = places & !true_places & twice & !two;
    }
    let mut alive = if stray == 0 { 0o777 } else { stray };
    for digit in bits(digits) {
        for other_digit in bits(other_digits & !(u16::from(are_peers) << digit)) {
            let filling = 1 << digit | 1 << other_digit;
            let (mut ruled_out, mut ruled_out_anyway, mut touched) = ([Cells::NONE; 9], Cells::NONE, filling);
            ruled_out[digit] |= seen_from(one);
            ruled_out[other_digit] |= seen_from(other);
            for guard in guards.iter() {
                let left = position.digits(guard) & !filling;
                if left == 0 {
                    (ruled_out_anyway, touched) = (ruled_out_anyway | seen_from(guard), 0o777);
                } else if size(left) == 1 {
                    ruled_out[lowest(left)] |= seen_from(guard);
                    touched |= left;
                }
            }
            alive &= touched;
            for digit in bits(alive) {
                victims[digit] &= ruled_out[digit] | ruled_out_anyway;
                alive &= !(u16::from(victims[digit].is_empty()) << digit);
            }
            if alive == 0 {
                return;
            }
        }
    }
    for digit in bits(alive) {
        for victim in victims[digit].iter().map(Cells::only) {
            let three = two | victim;
            if (three & (position.pairs | position.triples)).iter().any(|cell| !(seen_from(cell) & three).is_empty()) {
                finds.add(Technique::AlignedTriple, Effect::Remove(victim, 1 << digit), Pattern::Aligned(two));
            }
        }
    }
}
