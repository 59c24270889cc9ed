//! Naked sets, hidden sets and fish, which are one pattern: of nine parallel units, `k` have only `k` bits in their
//! masks between them, so the others lose those bits.
//!
//! | nine units, called a *sheet* | pattern | two, three, four |
//! |---|---|---|
//! | the cells of a house | naked set | 3.0, 3.6, 5.0 |
//! | one digit's rows, or its columns | fish | 3.2, 3.8, 5.2 |
//! | the digits of a house | hidden set | 3.4, 4.0, 5.4 |
//!
//! A hidden pair or triple is *direct* (2.0 and 2.5) if it would leave a hidden single in its house. Then the single is
//! placed, and nothing else is removed.

use crate::rate::cells::Cells;
use crate::rate::se::finds::{Effect, Finds, Pattern, Set};
use crate::rate::se::geometry::{
    FIRST_COLUMN, FIRST_ROW, HOUSE_CELLS, HOUSES, bits, cells_at, cells_of, lowest, mask_where, size, transposed,
};
use crate::rate::se::position::Position;
use crate::rate::se::technique::Technique;

/// The masks of nine parallel units.
pub(in crate::rate::se) type Sheet = [u16; 9];

/// The houses and the digits in which some set or fish, of whatever size, removes anything.
#[derive(Clone, Copy)]
pub(in crate::rate::se) struct Promising {
    houses: u32,
    digits: u16,
}

impl Promising {
    /// Looks at all sheets at once. Name each unit of a sheet after its true bit, and draw an arrow to every other bit
    /// of its mask. A set is then a group that no arrow leaves, and it removes something if an arrow enters it. So
    /// there is such a set exactly if two units reach something in common, but not all the same.
    #[inline(always)]
    pub(in crate::rate::se) fn new(position: &Position) -> Self {
        // 27 houses and 9 digits, rounded up to whole vectors.
        const SHEETS: usize = 48;
        let mut reach = [[0u16; SHEETS]; 9];
        for row in 0..9 {
            for column in 0..9 {
                let (digit, digits) =
                    (usize::from(position.truth[9 * row + column]), position.digits(9 * row + column));
                for house in [row / 3 * 3 + column / 3, FIRST_ROW + row, FIRST_COLUMN + column] {
                    reach[digit][house] = digits;
                }
                reach[column][HOUSES + digit] = position.columns(digit, row);
            }
        }
        // Warshall's closure.
        for via in 0..9 {
            let onward = reach[via];
            for from in &mut reach {
                for sheet in 0..SHEETS {
                    from[sheet] |= onward[sheet] & ((from[sheet] << (15 - via)) as i16 >> 15) as u16;
                }
            }
        }
        let mut uneven = [0u16; SHEETS];
        for (index, one) in reach.iter().enumerate() {
            for other in &reach[..index] {
                for sheet in 0..SHEETS {
                    uneven[sheet] |= if one[sheet] & other[sheet] == 0 { 0 } else { one[sheet] ^ other[sheet] };
                }
            }
        }
        if uneven.iter().fold(0, |any, sheet| any | sheet) == 0 {
            return Self { houses: 0, digits: 0 };
        }
        let sheets = uneven[..HOUSES + 9].iter().rev().fold(0, |sheets, &sheet| sheets << 1 | u64::from(sheet != 0));
        Self { houses: sheets as u32 & ((1 << HOUSES) - 1), digits: (sheets >> HOUSES) as u16 }
    }

    /// Finds the instances of a technique of this file.
    #[inline(always)]
    pub(in crate::rate::se) fn find(self, technique: Technique, position: &Position, finds: &mut Finds) {
        use Technique::*;
        let count = match technique {
            DirectHiddenPair | NakedPair | XWing | HiddenPair => 2,
            DirectHiddenTriple | NakedTriple | Swordfish | HiddenTriple => 3,
            _ => 4,
        };
        let (among, find): (u32, fn(Technique, usize, usize, &Position, &mut Finds)) = match technique {
            NakedPair | NakedTriple | NakedQuad => (self.houses, naked),
            XWing | Swordfish | Jellyfish => (self.digits.into(), fish),
            DirectHiddenPair | DirectHiddenTriple => (self.houses, direct_hidden),
            _ => (self.houses, hidden),
        };
        bits(among).for_each(|sheet| find(technique, count, sheet, position, finds));
    }
}

fn naked(technique: Technique, count: usize, house: usize, position: &Position, finds: &mut Finds) {
    each_set(&by_cell(house, position), count, 2 * count, |places, digits, others| {
        let set = Set::Naked { house, places, digits };
        finds.add(technique, Effect::Remove(cells_at(house, others), digits), Pattern::Set(set));
    });
}

fn hidden(technique: Technique, count: usize, house: usize, position: &Position, finds: &mut Finds) {
    each_set(&crosswise(by_cell(house, position)), count, 2 * count + 1, |digits, places, others| {
        let set = Set::Hidden { house, digits, places };
        finds.add(technique, Effect::Remove(cells_at(house, places), others), Pattern::Set(set));
    });
}

fn direct_hidden(technique: Technique, count: usize, house: usize, position: &Position, finds: &mut Finds) {
    let sheet = crosswise(by_cell(house, position));
    each_set(&sheet, count, count + 1, |digits, places, others| {
        for left in bits(others).map(|digit| sheet[digit] & !places).filter(|&left| size(left) == 1) {
            let (set, single) = (Set::Hidden { house, digits, places }, HOUSE_CELLS[house][lowest(left)]);
            finds.add(technique, Effect::Place(single.into()), Pattern::Direct(set, house));
        }
    });
}

fn fish(technique: Technique, count: usize, digit: usize, position: &Position, finds: &mut Finds) {
    let rows = std::array::from_fn(|row| position.columns(digit, row));
    for (first, sheet) in [(FIRST_ROW, rows), (FIRST_COLUMN, crosswise(rows))] {
        each_set(&sheet, count, 2 * count, |bases, covers, others| {
            let lines = |first, lines| bits(lines).fold(Cells::NONE, |cells, line| cells | cells_of(first + line));
            let cells = lines(first, others) & lines(FIRST_ROW + FIRST_COLUMN - first, covers);
            let set = Set::Fish { digit, first, bases, covers };
            finds.add(technique, Effect::Remove(cells, 1 << digit), Pattern::Set(set));
        });
    }
}

/// The sheet of a house's cells.
pub(in crate::rate::se) fn by_cell(house: usize, position: &Position) -> Sheet {
    HOUSE_CELLS[house].map(|cell| position.digits(cell.into()))
}

/// Turns the cells of a house into its digits, or a digit's rows into its columns.
pub(in crate::rate::se) fn crosswise(sheet: Sheet) -> Sheet {
    let mut crosswise = [mask_where(&sheet, |mask| mask >> 8 != 0); 9];
    crosswise[..8].copy_from_slice(&transposed(sheet.map(|mask| mask as u8)));
    crosswise
}

/// Calls `found(units, bits, others)` for each set of `count` units whose bits some other units have too.
///
/// A sheet with fewer than `least` open units is passed over: there the units that a set leaves out make a cheaper
/// pattern, which removes the same.
#[inline(always)]
pub(in crate::rate::se) fn each_set(sheet: &Sheet, count: usize, least: usize, mut found: impl FnMut(u16, u16, u16)) {
    let (open, small) = (mask_where(sheet, |mask| size(mask) >= 2), mask_where(sheet, |mask| size(mask) <= count));
    if size(open) >= least && size(open & small) >= count {
        choose(sheet, open & small, count, count, (0, 0), &mut |units, bits| {
            let others = mask_where(sheet, |mask| mask & bits != 0) & !units;
            if others != 0 {
                found(units, bits, others);
            }
        });
    }
}

/// Calls `found(units, bits)` for each way to add `more` of the `free` units to those `so_far`, such that they have at
/// most `most` bits between them.
pub(in crate::rate::se) fn choose(
    sheet: &Sheet,
    free: u16,
    more: usize,
    most: usize,
    so_far: (u16, u16),
    found: &mut dyn FnMut(u16, u16),
) {
    if more == 0 {
        return found(so_far.0, so_far.1);
    }
    for unit in bits(free) {
        let (union, later) = (so_far.1 | sheet[unit], free & (!1 << unit));
        if size(union) <= most && size(later) + 1 >= more {
            choose(sheet, later, more - 1, most, (so_far.0 | 1 << unit, union), found);
        }
    }
}
