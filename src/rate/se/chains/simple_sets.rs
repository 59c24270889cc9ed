//! The patterns that a dynamic chain may use from level 1 on: locked candidates, hidden pairs, naked pairs and X-Wings.
//!
//! Under an assumption there may be no solution, so these searches can't lean on it as those of the rounds do.

use crate::rate::se::finds::Set;
use crate::rate::se::geometry::{FIRST_COLUMN, FIRST_ROW, HOUSE_CELLS, HOUSES, bits, mask_where, size, unit};
use crate::rate::se::position::Units;

/// A set, and the members that it takes from one unit.
#[derive(Clone, Copy)]
pub(super) struct Removal {
    pub(super) set: Set,
    pub(super) unit: usize,
    pub(super) members: u16,
}

/// All that the first of the four patterns to remove anything removes.
#[inline(always)]
pub(super) fn find(units: &Units, found: &mut Vec<Removal>) {
    locked(units, false, found);
    locked(units, true, found);
    if found.is_empty() {
        for house in 0..HOUSES {
            pairs(units, |digit| unit(house, digit), |digits, places| Set::Hidden { house, digits, places }, found);
        }
    }
    if found.is_empty() {
        for (house, cells) in HOUSE_CELLS.iter().enumerate() {
            pairs(units, |place| cells[place].into(), |places, digits| Set::Naked { house, places, digits }, found);
        }
    }
    if found.is_empty() {
        for (first, digit) in [FIRST_ROW, FIRST_COLUMN].into_iter().flat_map(|first| (0..9).map(move |d| (first, d))) {
            let fish = |bases, covers| Set::Fish { digit, first, bases, covers };
            pairs(units, |line| unit(first + line, digit), fish, found);
        }
    }
}

/// The units that a set is made of, each with the mask of the members that may be left in it.
#[inline(always)]
pub(in crate::rate::se) fn bases(set: Set) -> impl Iterator<Item = (usize, u16)> {
    let (chosen, allowed) = match set {
        Set::Locked { base, cover, .. } => {
            let (line, in_box) = (base.max(cover), base.min(cover));
            let third = if line < FIRST_COLUMN { in_box % 3 } else { in_box / 3 };
            (1, crossing(line, third)[usize::from(base == line)].1)
        }
        Set::Naked { places, digits, .. } => (places, digits),
        Set::Hidden { digits, places, .. } => (digits, places),
        Set::Fish { bases, covers, .. } => (bases, covers),
    };
    bits(chosen).map(move |one| match set {
        Set::Locked { digit, base, .. } => (unit(base, digit), allowed),
        Set::Naked { house, .. } => (HOUSE_CELLS[house][one].into(), allowed),
        Set::Hidden { house, .. } => (unit(house, one), allowed),
        Set::Fish { digit, first, .. } => (unit(first + one, digit), allowed),
    })
}

/// Where a third of a line crosses a box: the box and the line, each with the mask of the three shared places.
#[inline(always)]
fn crossing(line: usize, third: usize) -> [(usize, u16); 2] {
    let (chute, within) = (line % 9 / 3, line % 3);
    let in_box =
        if line < FIRST_COLUMN { (3 * chute + third, 7 << (3 * within)) } else { (3 * third + chute, 0o111 << within) };
    [in_box, (line, 7 << (3 * third))]
}

#[inline(always)]
fn locked(units: &Units, is_claiming: bool, found: &mut Vec<Removal>) {
    for line in FIRST_ROW..HOUSES {
        for third in 0..3 {
            let houses = crossing(line, third);
            let ((base, inside), (cover, shared)) =
                (houses[usize::from(is_claiming)], houses[usize::from(!is_claiming)]);
            let (bases, covers) = (&units[unit(base, 0)..][..9], &units[unit(cover, 0)..][..9]);
            let is_locked =
                |digit: usize| (bases[digit] != 0) & (bases[digit] & !inside == 0) & (covers[digit] & !shared != 0);
            if (0..9).fold(false, |any, digit| any | is_locked(digit)) {
                found.extend((0..9).filter(|&digit| is_locked(digit)).map(|digit| Removal {
                    set: Set::Locked { digit, base, cover },
                    unit: unit(cover, digit),
                    members: !shared,
                }));
            }
        }
    }
}

/// Two of nine parallel units that have the same two members left.
#[inline(always)]
fn pairs(units: &Units, unit_at: impl Fn(usize) -> usize, set: impl Fn(u16, u16) -> Set, found: &mut Vec<Removal>) {
    let sheet: [u16; 9] = std::array::from_fn(|place| units[unit_at(place)]);
    let mut links = mask_where(&sheet, |mask| size(mask) == 2);
    while size(links) >= 2 {
        let one = links.trailing_zeros() as usize;
        links &= links - 1;
        for other in bits(links).filter(|&other| sheet[other] == sheet[one]) {
            // Among fewer than four open units, the third would be a single.
            if size(mask_where(&sheet, |mask| size(mask) >= 2)) >= 4 {
                let (two, members) = (1 << one | 1 << other, sheet[one]);
                let victims = bits(mask_where(&sheet, |mask| mask & members != 0) & !two);
                found.extend(victims.map(|victim| Removal { set: set(two, members), unit: unit_at(victim), members }));
            }
        }
    }
}
