//! Wings and aligned pairs, which are one pattern. Each candidate of a *pivot* cell, apart from some digit z, is shared
//! with a *pincer*: a cell that sees the pivot and has only that candidate and z. So the pivot or a pincer is z, and a
//! cell that sees all those z's is not.
//!
//! | the pivot's candidates | technique |
//! |---|---|
//! | xy | XY-Wing (4.2) |
//! | xyz | XYZ-Wing (4.4) |
//! | three or more besides z | aligned pair (6.2): z in the victim leaves no way to fill the pivot |

use crate::rate::cells::Cells;
use crate::rate::se::finds::{Effect, Finds, Pattern};
use crate::rate::se::geometry::{bits, lowest, seen_from, size};
use crate::rate::se::position::Position;
use crate::rate::se::technique::Technique;

/// For each digit z, the cells that have a pincer for each of their other candidates.
pub(in crate::rate::se) struct Pivots([Cells; 9]);

impl Pivots {
    #[inline(always)]
    pub(in crate::rate::se) fn new(position: &Position) -> Self {
        // For two digits, the cells that see a cell with just those.
        let mut seeing = [[Cells::NONE; 9]; 9];
        for cell in position.pairs.iter() {
            see_both(&mut seeing, position.digits(cell), cell);
        }
        let mut pivots = [position.open; 9];
        for (z, pivots) in pivots.iter_mut().enumerate() {
            seeing[z][z] = !position.pairs;
            for (&places, &seeing) in position.places.iter().zip(&seeing[z]) {
                *pivots &= seeing | !places;
            }
        }
        Self(pivots)
    }

    /// Finds the instances of one of the three techniques.
    #[inline(always)]
    pub(in crate::rate::se) fn find(&self, technique: Technique, position: &Position, finds: &mut Finds) {
        for (z, (&pivots, &places)) in self.0.iter().zip(&position.places).enumerate() {
            let wings = match technique {
                Technique::XyWing => position.pairs,
                Technique::XyzWing => position.triples & places,
                _ => !(position.pairs | position.triples & places),
            };
            for pivot in (pivots & wings).iter() {
                let others = position.digits(pivot) & !(1 << z);
                let pincers = |digit: usize| position.pairs & places & position.places[digit] & seen_from(pivot);
                let seen = |digit| pincers(digit).iter().fold(Cells::NONE, |seen, pincer| seen | seen_from(pincer));
                let in_sight = if places.has(pivot) { places & seen_from(pivot) } else { places };
                let victims = bits(others).fold(in_sight, |victims, digit| victims & seen(digit));
                if size(others) > 2 {
                    for victim in victims.iter().map(Cells::only) {
                        finds.add(technique, Effect::Remove(victim, 1 << z), Pattern::Aligned(Cells::only(pivot)));
                    }
                } else if !victims.is_empty() {
                    for x in pincers(lowest(others)).iter() {
                        for y in pincers(lowest(others & (others - 1))).iter() {
                            if let Some(effect) =
                                Effect::removing(victims & seen_from(x) & seen_from(y), 1 << z, position)
                            {
                                finds.add(technique, effect, Pattern::Wing(pivot, [x, y]));
                            }
                        }
                    }
                }
            }
        }
    }
}

/// Enters the cells that see `cell` under its two digits, in both orders.
#[inline(always)]
pub(super) fn see_both(seeing: &mut [[Cells; 9]; 9], two_digits: u16, cell: usize) {
    let (low, high) = (lowest(two_digits), lowest(two_digits & (two_digits - 1)));
    seeing[low][high] |= seen_from(cell);
    seeing[high][low] |= seen_from(cell);
}
