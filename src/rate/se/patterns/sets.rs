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
    FIRST_COLUMN, FIRST_ROW, HOUSE_CELLS, bits, cells_at, cells_of, lowest, mask_where, size, transposed,
};
use crate::rate::se::position::Position;
use crate::rate::se::technique::Technique;

/// The masks of nine parallel units.
pub(in crate::rate::se) type Sheet = [u16; 9];

/// Sixteen sheets side by side, so that a row is one vector. Row `i` is the unit whose true member is bit `i`.
type Sheets = [[u16; 16]; 9];

/// The sheets in which some set, of whatever size, removes anything.
///
/// Draw an arrow from each unit to the unit of every bit in its mask. A set is then a group that no arrow leaves, and it
/// removes something if an arrow enters it. So there is one exactly if two units reach something in common, but not all
/// the same.
#[inline(always)]
fn promising(sheets: &Sheets) -> u16 {
    // The compiler makes vectors of the loop over the sheets only if no other loop is left inside it.
    macro_rules! for_each_unit {
        ($unit:ident, $body:block) => { for_each_unit!($unit, $body, 0 1 2 3 4 5 6 7 8) };
        ($unit:ident, $body:block, $($number:literal)*) => { $(let $unit: usize = $number; $body)* };
    }
    let mut uneven = [0u16; 16];
    for (sheet, uneven) in uneven.iter_mut().enumerate() {
        let mut reach = [0; 9];
        for_each_unit!(unit, { reach[unit] = sheets[unit][sheet] });
        // Warshall's closure.
        for_each_unit!(via, {
            let onward = reach[via];
            for from in &mut reach {
                *from |= onward & ((*from << (15 - via)) as i16 >> 15) as u16;
            }
        });
        for_each_unit!(one, {
            for other in &reach[..one] {
                *uneven |= if reach[one] & other == 0 { 0 } else { reach[one] ^ other };
            }
        });
    }
    (0..16).fold(0, |sheets, sheet| sheets | u16::from(uneven[sheet] != 0) << sheet)
}

/// The houses with any productive set, and the digits with any such fish. Each is worked out when it is first needed.
#[derive(Default)]
pub(in crate::rate::se) struct Promising {
    houses: Option<u32>,
    digits: Option<u32>,
}

impl Promising {
    #[inline(always)]
    fn houses(position: &Position) -> u32 {
        let mut sheets: [Sheets; 2] = [[[0; 16]; 9]; 2];
        for row in 0..9 {
            for column in 0..9 {
                let (truth, digits) =
                    (usize::from(position.truth[9 * row + column]), position.digits(9 * row + column));
                for house in [row / 3 * 3 + column / 3, FIRST_ROW + row, FIRST_COLUMN + column] {
                    sheets[house / 16][truth][house % 16] = digits;
                }
            }
        }
        u32::from(promising(&sheets[0])) | u32::from(promising(&sheets[1])) << 16
    }

    #[inline(always)]
    fn digits(position: &Position) -> u32 {
        let mut sheets: Sheets = [[0; 16]; 9];
        for row in 0..9 {
            for (by_digit, &truth) in sheets.iter_mut().zip(&position.truth[9 * row..]) {
                by_digit[usize::from(truth)] = position.columns(truth.into(), row);
            }
        }
        promising(&sheets).into()
    }

    /// Finds the instances of a technique of this file.
    #[inline(always)]
    pub(in crate::rate::se) fn find(&mut self, technique: Technique, position: &Position, finds: &mut Finds) {
        use Technique::*;
        let count = match technique {
            DirectHiddenPair | NakedPair | XWing | HiddenPair => 2,
            DirectHiddenTriple | NakedTriple | Swordfish | HiddenTriple => 3,
            _ => 4,
        };
        let find = match technique {
            NakedPair | NakedTriple | NakedQuad => naked,
            XWing | Swordfish | Jellyfish => fish,
            DirectHiddenPair | DirectHiddenTriple => direct_hidden,
            _ => hidden,
        };
        let among = match (matches!(technique, XWing | Swordfish | Jellyfish), self.houses, self.digits) {
            (false, Some(known), _) | (true, _, Some(known)) => known,
            (false, None, _) => *self.houses.insert(Self::houses(position)),
            (true, _, None) => *self.digits.insert(Self::digits(position)),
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
