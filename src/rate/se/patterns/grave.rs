//! The bivalue universal grave (BUG).
//!
//! If every open unit had exactly two members, the solutions would come in pairs. So where only a few *extra*
//! candidates keep the board from that, one of them is true. A candidate is extra if its digit has three or more places
//! in a house, and its cell is the only one of them with three or more candidates. The *roof* is the cells with extras.
//!
//! 1. The roof is one cell, which keeps only its extras (5.6).
//! 2. The extras are one digit, which the cells that see the whole roof lose (5.7).
//! 3. The roof lies in one house, and counts as one cell of a naked set of `k` digits there (`5.6 + k / 10`).
//! 4. The roof is two cells of a house that share exactly one digit besides the extras. Each keeps that digit and its
//!    extras (5.7).

use super::sets::{by_cell, choose};
use crate::rate::cells::Cells;
use crate::rate::se::finds::{Effect, Escape, Finds, Pattern, Set};
use crate::rate::se::geometry::{
    UNITS, cells_at, lowest, mask_where, members, places_of, seen_from_all, shared_houses, size, unit, units_of,
};
use crate::rate::se::position::Position;
use crate::rate::se::technique::Technique;

#[inline(always)]
pub(in crate::rate::se) fn find(position: &Position, finds: &mut Finds) {
    // Every type needs a cell that is in the roof or sees all of it.
    let roof = position.open & !position.pairs;
    if roof.count() <= 9
        && !roof.iter().fold(position.open, |near, cell| near & Cells::peers(cell)).is_empty()
        && let Some(extras) = extras(position)
    {
        conclude(position, roof, &extras, finds);
    }
}

/// Each cell's extra candidates, if the board is a grave without them.
pub(in crate::rate::se) fn extras(position: &Position) -> Option<[u16; 81]> {
    let units = position.units();
    let (mut rest, mut extras) = (units, [0; 81]);
    for unit in (81..UNITS).filter(|&unit| size(units[unit]) > 2) {
        let mut in_roof = members(unit, units[unit]).filter(|candidate| size(units[candidate / 9]) > 2);
        let extra = in_roof.next()?;
        if in_roof.next().is_none() {
            units_of(extra).iter().for_each(|&(unit, bit)| rest[usize::from(unit)] &= !bit);
            extras[extra / 9] |= 1 << (extra % 9);
        }
    }
    (0..UNITS).all(|unit| units[unit] == 0 || size(rest[unit]) == 2).then_some(extras)
}

fn conclude(position: &Position, roof: Cells, extras_by_cell: &[u16; 81], finds: &mut Finds) {
    let mut add = |bonus: usize, escape, victims, digits| {
        if let Some(effect) = Effect::removing(victims, digits, position) {
            finds.add_at(Technique::Bug.base() + bonus as u8, Technique::Bug, effect, Pattern::Grave(escape));
        }
    };
    let extras = roof.iter().fold(0, |extras, cell| extras | extras_by_cell[cell]);
    if roof.count() == 1 {
        return add(0, Escape::OneCell, roof, 0o777 & !extras);
    } else if size(extras) == 1 {
        add(1, Escape::OneDigit, seen_from_all(roof), extras);
    }
    for house in shared_houses(roof) {
        let shared = roof.iter().fold(!extras, |shared, cell| shared & position.digits(cell));
        for cell in roof.iter().filter(|_| roof.count() == 2 && size(shared) == 1) {
            let others = position.digits(cell) & !extras_by_cell[cell] & !shared;
            add(1, Escape::Link(unit(house, lowest(shared))), Cells::only(cell), others);
        }
        let by_cell = by_cell(house, position);
        let others = mask_where(&by_cell, |digits| digits != 0) & !places_of(house, roof);
        for count in (2..=6).filter(|_| size(extras) >= 2) {
            choose(&by_cell, others, count - 1, count, (0, 0), &mut |places, digits| {
                if size(digits) == count && extras & !digits == 0 {
                    let escape = Escape::Set(Set::Naked { house, places, digits });
                    add(count, escape, cells_at(house, others & !places), digits);
                }
            });
        }
    }
}
