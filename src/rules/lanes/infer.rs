//! Singles and locked candidates, in all lanes at once.

use super::cells::{Cell, Cells, no_digits};
use crate::rules::tables::{Tables, bits};
use crate::simd::Word;

/// What a sweep found.
#[derive(Clone, Copy)]
pub(super) struct Swept<W> {
    /// The lanes that broke a rule.
    pub(super) failed: W,
    /// The lanes that settled a cell.
    pub(super) progress: W,
}

/// One region of every lane, where each lane has its own jigsaw.
pub(super) struct Region<W> {
    /// The cells that belong to it in some lane.
    pub(super) cells: Vec<u16>,
    /// For every cell of the board, the lanes in which it does.
    pub(super) members: Vec<W>,
}

/// Naked and hidden singles in one house. With `members`, a cell belongs to it only in some lanes.
#[inline(always)]
pub(super) fn singles<W: Word>(cells: &mut Cells<'_, W>, house: &[u16], members: Option<&[W]>, swept: &mut Swept<W>) {
    let side = cells.side;
    let (mut one, mut two, mut placed) = (no_digits::<W>(), no_digits::<W>(), no_digits::<W>());
    let (one, two, placed) = (&mut one[..side], &mut two[..side], &mut placed[..side]);
    for &index in house {
        let Cell { digits, settled: &mut settled } = cells.get(index);
        let member = if let Some(members) = members { members[usize::from(index)] } else { W::ONES };
        let mut repeats = W::ZERO;
        for digit in 0..side {
            let here = digits[digit] & member;
            repeats |= placed[digit] & here;
            two[digit] |= one[digit] & here;
            one[digit] |= here;
            placed[digit] |= here & settled;
        }
        swept.failed |= repeats & settled;
    }
    for digit in 0..side {
        swept.failed |= !one[digit];
    }
    for &index in house {
        let cell = cells.get(index);
        let member = if let Some(members) = members { members[usize::from(index)] } else { W::ONES };
        let (spared, mut has_hidden_single, mut left) = (*cell.settled | !member, W::ZERO, Left::NONE);
        for digit in 0..side {
            has_hidden_single |= cell.digits[digit] & !two[digit];
        }
        for digit in 0..side {
            cell.digits[digit] &= spared | !has_hidden_single.pick(two[digit], placed[digit]);
            left.add(cell.digits[digit]);
        }
        left.settle(cell.settled, swept);
    }
}

/// Strikes from each cell the digits of those that must differ from it without sharing a house.
#[inline(always)]
pub(super) fn keep_apart<W: Word>(cells: &mut Cells<'_, W>, tables: &Tables, swept: &mut Swept<W>) {
    let side = cells.side;
    for (index, others) in tables.apart.iter().enumerate() {
        let mut taken = no_digits::<W>();
        let taken = &mut taken[..side];
        for &other in others {
            let other = cells.get(other);
            for digit in 0..side {
                taken[digit] |= other.digits[digit] & *other.settled;
            }
        }
        let (cell, mut left, mut repeats) = (cells.get(index), Left::NONE, W::ZERO);
        for digit in 0..side {
            repeats |= cell.digits[digit] & taken[digit];
            cell.digits[digit] &= *cell.settled | !taken[digit];
            left.add(cell.digits[digit]);
        }
        swept.failed |= repeats & *cell.settled;
        left.settle(cell.settled, swept);
    }
}

/// The lanes in which a cell has at least one digit left, and at least two.
struct Left<W> {
    one: W,
    two: W,
}

impl<W: Word> Left<W> {
    const NONE: Self = Self { one: W::ZERO, two: W::ZERO };

    #[inline(always)]
    fn add(&mut self, digit: W) {
        self.two |= self.one & digit;
        self.one |= digit;
    }

    #[inline(always)]
    fn settle(self, settled: &mut W, swept: &mut Swept<W>) {
        swept.failed |= !self.one;
        swept.progress |= !self.two & !*settled;
        *settled = !self.two;
    }
}

/// Where a house has a digit only in its crossing with another, strikes it from the rest of the other. The next sweep
/// settles the cells.
#[inline(always)]
pub(super) fn lock_crossings<W: Word>(cells: &mut Cells<'_, W>, tables: &Tables) {
    let (side, all) = (cells.side, (1 << cells.side) - 1);
    for crossing in &tables.crossings {
        let house = &tables.houses[side * usize::from(crossing.house)..][..side];
        let other = &tables.houses[side * usize::from(crossing.other)..][..side];
        let mut elsewhere = no_digits::<W>();
        let elsewhere = &mut elsewhere[..side];
        for place in bits(all & !crossing.here) {
            let cell = cells.get(house[place]);
            for digit in 0..side {
                elsewhere[digit] |= cell.digits[digit];
            }
        }
        for place in bits(all & !crossing.there) {
            let Cell { digits, settled: &mut settled } = cells.get(other[place]);
            for digit in 0..side {
                digits[digit] &= settled | elsewhere[digit];
            }
        }
    }
}

/// The same between a region that differs from lane to lane and `lines`, which are all rows or all columns. `scratch`
/// has two words for each cell.
#[inline(always)]
pub(super) fn lock_region<W: Word>(cells: &mut Cells<'_, W>, members: &[W], lines: &[u16], scratch: &mut [W]) {
    let side = cells.side;
    // For each digit: the region has it in one line or more; in two or more; some line has it only in the region.
    let (mut one, mut two, mut claimed) = (no_digits::<W>(), no_digits::<W>(), no_digits::<W>());
    let (one, two, claimed) = (&mut one[..side], &mut two[..side], &mut claimed[..side]);
    for line in 0..side {
        let (mut inside, mut outside) = (no_digits::<W>(), no_digits::<W>());
        let (inside, outside) = (&mut inside[..side], &mut outside[..side]);
        for &index in &lines[side * line..][..side] {
            let (cell, member) = (cells.get(index), members[usize::from(index)]);
            for digit in 0..side {
                inside[digit] |= cell.digits[digit] & member;
                outside[digit] |= cell.digits[digit] & !member;
            }
        }
        let kept = &mut scratch[2 * side * line..][..2 * side];
        for digit in 0..side {
            two[digit] |= one[digit] & inside[digit];
            one[digit] |= inside[digit];
            claimed[digit] |= !outside[digit];
            (kept[digit], kept[side + digit]) = (inside[digit], outside[digit]);
        }
    }
    for line in 0..side {
        let (mut strike_inside, mut strike_outside) = (no_digits::<W>(), no_digits::<W>());
        let (strike_inside, strike_outside) = (&mut strike_inside[..side], &mut strike_outside[..side]);
        let kept = &scratch[2 * side * line..][..2 * side];
        for digit in 0..side {
            strike_outside[digit] = kept[digit] & !two[digit];
            strike_inside[digit] = kept[side + digit] & claimed[digit];
        }
        for &index in &lines[side * line..][..side] {
            let (Cell { digits, settled: &mut settled }, member) = (cells.get(index), members[usize::from(index)]);
            for digit in 0..side {
                digits[digit] &= settled | !member.pick(strike_inside[digit], strike_outside[digit]);
            }
        }
    }
}
