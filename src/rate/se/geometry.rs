//! Houses, candidates and units, and the masks of nine bits that pick among their members.
//!
//! Digits count from 0 here. Houses 0 to 8 are the boxes, 9 to 17 the rows and 18 to 26 the columns. A *candidate* is
//! `9 * cell + digit`. A *unit* is nine candidates of which exactly one is true: a cell (units 0 to 80), or a digit in
//! a house. Two candidates of one unit are *rivals*.

use crate::rate::cells::Cells;
use crate::simd::Quad;

pub(super) const FIRST_ROW: usize = 9;
pub(super) const FIRST_COLUMN: usize = 18;
pub(super) const HOUSES: usize = 27;
pub(super) const UNITS: usize = 324;
pub(super) const CANDIDATES: usize = 729;

/// The cells of each house, in reading order.
pub(super) static HOUSE_CELLS: [[u8; 9]; HOUSES] = {
    let (mut cells, mut next) = ([[0; 9]; HOUSES], 0);
    while next < 81 {
        let (house, place) = (next / 9, next % 9);
        cells[house][place] = ((house / 3 * 3 + place / 3) * 9 + house % 3 * 3 + place % 3) as u8;
        cells[FIRST_ROW + house][place] = (9 * house + place) as u8;
        cells[FIRST_COLUMN + house][place] = (9 * place + house) as u8;
        next += 1;
    }
    cells
};

struct Tables {
    houses: [Cells; HOUSES],
    houses_of: [[u8; 3]; 81],
    members: [[u16; 9]; UNITS],
    units_of: [[(u16, u16); 4]; CANDIDATES],
}

static TABLES: Tables = {
    let mut tables = Tables {
        houses: [Cells::NONE; HOUSES],
        houses_of: [[0; 3]; 81],
        members: [[0; 9]; UNITS],
        units_of: [[(0, 0); 4]; CANDIDATES],
    };
    let mut next = 0;
    while next < HOUSES * 81 {
        let (house, place, digit) = (next / 81, next / 9 % 9, next % 9);
        let cell = HOUSE_CELLS[house][place] as usize;
        let candidate = 9 * cell + digit;
        if next % 81 == 0 {
            tables.houses[house] = Cells::of(&HOUSE_CELLS[house]);
        }
        tables.houses_of[cell][house / 9] = house as u8;
        tables.members[cell][digit] = candidate as u16;
        tables.members[unit(house, digit)][place] = candidate as u16;
        tables.units_of[candidate][0] = (cell as u16, 1 << digit);
        tables.units_of[candidate][1 + house / 9] = (unit(house, digit) as u16, 1 << place);
        next += 1;
    }
    tables
};

#[inline(always)]
pub(super) fn cells_of(house: usize) -> Cells {
    TABLES.houses[house]
}

/// The cells at these places of a house.
pub(super) fn cells_at(house: usize, places: u16) -> Cells {
    bits(places).fold(Cells::NONE, |cells, place| cells | Cells::only(HOUSE_CELLS[house][place].into()))
}

/// The places in a house that these cells take.
pub(super) fn places_of(house: usize, cells: Cells) -> u16 {
    mask_where(&HOUSE_CELLS[house], |cell| cells.has(cell.into()))
}

/// A cell's box, row and column.
#[inline(always)]
pub(super) fn houses_of(cell: usize) -> [usize; 3] {
    let [in_box, row, column] = TABLES.houses_of[cell];
    [in_box.into(), row.into(), column.into()]
}

/// The houses that hold all of these cells, of which there must be some.
pub(super) fn shared_houses(cells: Cells) -> impl Iterator<Item = usize> {
    cells.iter().take(1).flat_map(houses_of).filter(move |&house| (cells & !cells_of(house)).is_empty())
}

/// The other cells that share a house with this one.
#[inline(always)]
pub(super) fn seen_from(cell: usize) -> Cells {
    Cells::peers(cell) & !Cells::only(cell)
}

#[inline(always)]
pub(super) fn seen_from_all(cells: Cells) -> Cells {
    cells.iter().fold(Cells::ALL, |seen, cell| seen & seen_from(cell))
}

/// The unit of a digit in a house.
#[inline(always)]
pub(super) const fn unit(house: usize, digit: usize) -> usize {
    81 + 9 * house + digit
}

/// The house and the digit of a unit, unless it is a cell.
pub(super) fn house_and_digit(unit: usize) -> Option<(usize, usize)> {
    unit.checked_sub(81).map(|unit| (unit / 9, unit % 9))
}

/// The units of a candidate in its cell, box, row and column, each with the candidate's bit in that unit's mask.
#[inline(always)]
pub(super) fn units_of(candidate: usize) -> &'static [(u16, u16); 4] {
    &TABLES.units_of[candidate]
}

/// The candidates of a unit that a mask picks.
#[inline(always)]
pub(super) fn members(unit: usize, mask: u16) -> impl Iterator<Item = usize> + Clone {
    let members = &TABLES.members[unit];
    bits(mask).map(|place| members[place].into())
}

/// The numbers of the bits that are set, lowest first.
#[inline(always)]
pub(super) fn bits(word: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut word = word.into();
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let (rest, bit) = (word.checked_sub(1)?, word.trailing_zeros());
            word &= rest;
            Some(bit as usize)
        },
    )
}

#[inline(always)]
pub(super) fn lowest(mask: u16) -> usize {
    mask.trailing_zeros() as usize
}

/// How many of its nine bits a mask has. Not every CPU has an instruction for that.
#[inline(always)]
pub(super) fn size(mask: u16) -> usize {
    static SIZES: [u8; 512] = {
        let (mut sizes, mut mask) = ([0; 512], 0usize);
        while mask < 512 {
            sizes[mask] = mask.count_ones() as u8;
            mask += 1;
        }
        sizes
    };
    SIZES[usize::from(mask) % 512].into()
}

/// The mask of the items that pass a test.
#[inline(always)]
pub(super) fn mask_where<T: Copy>(items: &[T; 9], test: impl Fn(T) -> bool) -> u16 {
    items.iter().rev().fold(0, |mask, &item| mask << 1 | u16::from(test(item)))
}

/// Transposes nine rows of eight bits: bit `j` of byte `i` becomes bit `i` of mask `j`.
#[inline(always)]
pub(super) fn transposed(bytes: [u8; 9]) -> [u16; 8] {
    /// Each bit of a byte, in 16 bits of its own.
    static SPREAD: [Quad; 256] = {
        let (mut spread, mut next) = ([Quad::ZERO; 256], 0);
        while next < 256 * 8 {
            let (byte, bit) = (next / 8, next % 8);
            spread[byte].0[bit / 2] |= (byte as u32 >> bit & 1) << (bit % 2 * 16);
            next += 1;
        }
        spread
    };
    let mut all = Quad::ZERO;
    for &byte in bytes.iter().rev() {
        all = all.left::<1>() | SPREAD[usize::from(byte)];
    }
    let mut masks = [0; 8];
    for (two, word) in masks.as_chunks_mut().0.iter_mut().zip(all.0) {
        *two = [word as u16, (word >> 16) as u16];
    }
    masks
}
