//! Unique rectangles and loops.
//!
//! ```text
//!   ab . . | ab  . .      Cells that may all hold a and b are coloured so that each house has one of each colour, or
//!   ab . . | abc . .      none. Left with only a and b, they could trade them, and the puzzle would have two solutions.
//! ```
//!
//! So one of the *extra* candidates is true. The *roof* is the cells that have any. Loops of 4, 6, 8 and more cells
//! cost 4.5, 4.6, 4.7 and 5.0, and there are four types:
//!
//! 1. The roof is one cell, which loses a and b.
//! 2. The extras are one digit, which the cells that see the whole roof lose.
//! 3. The roof is two cells of a house, and counts as one cell of a set of `k` digits there. A naked set adds
//!    `(k - 1) / 10`, and a hidden one `(k - 2) / 10`.
//! 4. The roof is the only two places for a in a house, so both lose b.
//!
//! One loop can destroy another, so only those of the lowest value and type are applied together.

use super::sets::{by_cell, choose, crosswise};
use crate::rate::cells::Cells;
use crate::rate::se::finds::{Effect, Escape, Finds, Pattern, Set};
use crate::rate::se::geometry::{
    bits, cells_at, cells_of, houses_of, mask_where, places_of, seen_from_all, shared_houses, size, unit,
};
use crate::rate::se::position::Position;
use crate::rate::se::technique::Technique;

#[inline(always)]
pub(in crate::rate::se) fn find(position: &Position, finds: &mut Finds) {
    let (mut search, mut pairs) = (Search { position, finds, pair: 0, best: (u8::MAX, 0) }, position.pairs);
    while let Some(cell) = pairs.iter().next() {
        search.pair = position.digits(cell);
        let mut pool = bits(search.pair).fold(Cells::ALL, |pool, digit| pool & position.places[digit]);
        pairs &= !pool;
        // Each loop is found from its first cell without extras.
        loop {
            pool = without_loners(pool);
            let Some(start) = (pool & position.pairs).iter().next() else { break };
            search.grow(Partial { free: [pool; 2], ..Partial::EMPTY }, start, 0);
            pool &= !Cells::only(start);
        }
    }
}

/// Drops cells until each has company in its box, its row and its column.
#[inline(always)]
fn without_loners(mut cells: Cells) -> Cells {
    loop {
        let [in_box, in_row, in_column] = cells.alone();
        let loners = in_box | in_row | in_column;
        cells &= !loners;
        if loners.is_empty() || cells.is_empty() {
            return cells;
        }
    }
}

/// A loop in the making.
#[derive(Clone, Copy)]
struct Partial {
    cells: Cells,
    /// For each colour, the cells that may still take it, and the houses that have it.
    free: [Cells; 2],
    houses: [u32; 2],
    roof_size: u8,
    extras: u16,
}

impl Partial {
    const EMPTY: Self = Self { cells: Cells::NONE, free: [Cells::NONE; 2], houses: [0; 2], roof_size: 0, extras: 0 };
}

struct Search<'a> {
    position: &'a Position,
    finds: &'a mut Finds,
    pair: u16,
    /// The lowest value and type so far.
    best: (u8, u8),
}

impl Search<'_> {
    /// Adds a cell in a colour, and then tries each way to balance the first house that has one colour only.
    fn grow(&mut self, mut partial: Partial, cell: usize, colour: usize) {
        let extras = self.position.digits(cell) & !self.pair;
        partial.roof_size += u8::from(extras != 0);
        partial.extras |= extras;
        if partial.roof_size > 2 && size(partial.extras) > 1 {
            return;
        }
        partial.cells |= Cells::only(cell);
        partial.free[colour] &= !Cells::peers(cell);
        partial.houses[colour] |= houses_of(cell).iter().map(|house| 1 << house).sum::<u32>();
        let Some(house) = bits(partial.houses[0] ^ partial.houses[1]).next() else {
            return self.conclude(partial.cells, partial.extras);
        };
        let lacking = (partial.houses[0] >> house & 1) as usize;
        for next in (partial.free[lacking] & cells_of(house) & !partial.cells).iter() {
            self.grow(partial, next, lacking);
        }
    }

    fn conclude(&mut self, cells: Cells, extras: u16) {
        let (position, pair) = (self.position, self.pair);
        let roof = cells & !position.pairs;
        let roof_size = roof.count();
        if roof_size == 1 {
            return self.add(cells, 0, Escape::OneCell, (roof, pair));
        } else if size(extras) == 1 {
            self.add(cells, 0, Escape::OneDigit, (seen_from_all(roof), extras));
        }
        for house in shared_houses(roof).filter(|_| roof_size == 2) {
            for digit in bits(pair).filter(|&digit| position.places[digit] & cells_of(house) == roof) {
                self.add(cells, 0, Escape::Link(unit(house, digit)), (roof, pair & !(1 << digit)));
            }
            if size(extras) >= 2 {
                self.with_sets(cells, house, roof, extras);
            }
        }
    }

    /// Type 3. Sudoku Explainer takes the set as naked up to half of the house's open cells, and as hidden below half.
    fn with_sets(&mut self, cells: Cells, house: usize, roof: Cells, extras: u16) {
        let (position, pair) = (self.position, self.pair);
        let by_cell = by_cell(house, position);
        let others = mask_where(&by_cell, |digits| digits != 0) & !places_of(house, roof);
        let (open, by_digit) = (size(others) + 2, crosswise(by_cell).map(|places| places & others));
        let in_both = roof.iter().fold(extras, |both, cell| both & position.digits(cell));
        let pair_places = bits(pair).fold(0, |places, digit| places | by_digit[digit]);
        for count in size(extras)..=open / 2 {
            choose(&by_cell, others, count - 1, count, (0, extras), &mut |places, digits| {
                // Each digit must be in the chosen cells or in both cells of the roof.
                if size(bits(places).fold(in_both, |digits, place| digits | by_cell[place])) == count {
                    let escape = Escape::Set(Set::Naked { house, places, digits });
                    self.add(cells, count - 1, escape, (cells_at(house, others & !places), digits));
                }
            });
            if 2 * count < open && size(pair_places) < count {
                let free = mask_where(&by_digit, |places| places != 0) & !extras & !pair;
                choose(&by_digit, free, count - 2, count - 1, (pair, pair_places), &mut |digits, places| {
                    if size(places) == count - 1 {
                        let escape = Escape::Set(Set::Hidden { house, digits, places });
                        self.add(cells, count - 2, escape, (cells_at(house, places), 0o777 & !digits));
                    }
                });
            }
        }
    }

    /// `bonus` is in tenths.
    fn add(&mut self, cells: Cells, bonus: usize, escape: Escape, (victims, digits): (Cells, u16)) {
        let Some(effect) = Effect::removing(victims, digits, self.position) else { return };
        let (technique, base) = match cells.count() {
            4 => (Technique::UniqueRectangle, 45),
            6 => (Technique::UniqueLoop, 46),
            8 => (Technique::UniqueLoop, 47),
            _ => (Technique::UniqueLoop, 50),
        };
        let kind = match escape {
            Escape::OneCell => 1,
            Escape::OneDigit => 2,
            Escape::Set(_) => 3,
            Escape::Link(_) => 4,
        };
        let rank = (base + bonus as u8, kind);
        if rank < self.best {
            self.best = rank;
            self.finds.restart(self.finds.ceiling());
        }
        if rank == self.best {
            self.finds.add_at(rank.0, technique, effect, Pattern::Loop(cells, self.pair, escape));
        }
    }
}
