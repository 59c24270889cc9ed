//! Locked candidates.
//!
//! ```text
//!   4 . 4 | x x x | x x x      Pointing (2.6): a box has a digit only in one line, so the rest of the line loses it.
//!   . . . |       |            Claiming (2.8): a line has a digit only in one box, so the rest of the box loses it.
//!   . . . |       |
//! ```
//!
//! They are *direct* (1.7 and 1.9) if that would leave a hidden single in another box, or in a parallel line. Then the
//! single is placed, and nothing else is removed.

use crate::rate::cells::Cells;
use crate::rate::se::finds::{Effect, Finds, Pattern, Set};
use crate::rate::se::geometry::{cells_of, houses_of};
use crate::rate::se::position::Position;
use crate::rate::se::technique::Technique;

/// For each digit, its places that are locked by pointing and by claiming, in rows and in columns.
pub(in crate::rate::se) struct Locked {
    cells: [[[Cells; 2]; 2]; 9],
    has_any: bool,
}

impl Locked {
    #[inline(always)]
    pub(in crate::rate::se) fn new(position: &Position) -> Self {
        let (mut cells, mut all) = ([[[Cells::NONE; 2]; 2]; 9], Cells::NONE);
        for ([pointing, claiming], &places) in cells.iter_mut().zip(&position.places) {
            for (direction, around) in [places.around_in_rows(), places.around_in_columns()].iter().enumerate() {
                pointing[direction] = places & around.line & !around.in_box;
                claiming[direction] = places & around.in_box & !around.line;
                all |= pointing[direction] | claiming[direction];
            }
        }
        Self { cells, has_any: !all.is_empty() }
    }

    /// Finds the instances of one of the four techniques.
    #[inline(always)]
    pub(in crate::rate::se) fn find(&self, technique: Technique, position: &Position, finds: &mut Finds) {
        if !self.has_any {
            return;
        }
        let is_claiming = matches!(technique, Technique::Claiming | Technique::DirectClaiming);
        for (digit, cells) in self.cells.iter().enumerate() {
            for (direction, mut locked) in cells[usize::from(is_claiming)].into_iter().enumerate() {
                while let Some(cell) = locked.iter().next() {
                    // Which of a cell's three houses the base is, and which the cover.
                    let (base_kind, cover_kind) = if is_claiming { (1 + direction, 0) } else { (0, 1 + direction) };
                    let (base, cover) = (houses_of(cell)[base_kind], houses_of(cell)[cover_kind]);
                    locked &= !cells_of(base);
                    let (set, places) = (Set::Locked { digit, base, cover }, position.places[digit]);
                    let removed = places & cells_of(cover) & !cells_of(base);
                    if technique >= Technique::Pointing {
                        finds.add(technique, Effect::Remove(removed, 1 << digit), Pattern::Set(set));
                        continue;
                    }
                    for single in (places & !removed).alone()[base_kind].iter() {
                        finds.add(technique, Effect::Place(single), Pattern::Direct(set, houses_of(single)[base_kind]));
                    }
                }
            }
        }
    }
}
