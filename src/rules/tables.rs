//! The rules as the lanes and the search look them up.

use super::Rules;

/// Where a house shares two cells or more with another. The masks are of places within each.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    pub(super) house: u16,
    pub(super) other: u16,
    pub(super) here: u32,
    pub(super) there: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Tables {
    pub(super) side: usize,
    /// The cells of one house after another.
    pub(super) houses: Vec<u16>,
    /// Each pair of houses twice, once from either side, in the order of [`Crossing::house`].
    pub(super) crossings: Vec<Crossing>,
    /// For each cell, those that must differ from it although they share no house. Empty if there are none at all.
    pub(super) apart: Vec<Vec<u16>>,
}

impl Tables {
    /// The houses that the rules name, and no others.
    pub(super) fn stated(rules: &Rules) -> Self {
        Self::new(rules, &rules.houses())
    }

    /// With the houses that follow from the others, which shorten a search.
    pub(super) fn complete(rules: &Rules) -> Self {
        Self::new(rules, &[rules.houses(), implied_houses(rules)].concat())
    }

    /// [`Tables::complete`] without the boxes or regions, for lanes that each have their own.
    pub(super) fn without_regions(rules: &Rules) -> Self {
        let mut houses = [rules.houses(), implied_houses(rules)].concat();
        houses.drain(2 * rules.side()..3 * rules.side());
        Self::new(rules, &houses)
    }

    fn new(rules: &Rules, houses: &[Vec<usize>]) -> Self {
        let mut houses_of = vec![0u128; rules.cells()];
        for (house, cells) in houses.iter().enumerate() {
            cells.iter().for_each(|&cell| houses_of[cell] |= 1 << house);
        }
        let places_in = |house: usize, other: usize| {
            let places = houses[house].iter().enumerate();
            places.fold(0, |mask, (place, &cell)| mask | ((houses_of[cell] >> other) as u32 & 1) << place)
        };
        let mut crossings = Vec::new();
        for (house, cells) in houses.iter().enumerate() {
            let met = |(once, twice), &cell: &usize| (once | houses_of[cell], twice | once & houses_of[cell]);
            let (_, met_twice): (u128, u128) = cells.iter().fold((0, 0), met);
            for other in (0..houses.len()).filter(|&other| other != house && met_twice >> other & 1 == 1) {
                let (here, there) = (places_in(house, other), places_in(other, house));
                crossings.push(Crossing { house: house as u16, other: other as u16, here, there });
            }
        }
        let mut apart = Vec::new();
        for (a, b) in rules.pairs().into_iter().filter(|&(a, b)| houses_of[a] & houses_of[b] == 0) {
            apart.resize(rules.cells(), Vec::new());
            apart[a].push(b as u16);
            apart[b].push(a as u16);
        }
        let houses = houses.iter().flatten().map(|&cell| cell as u16).collect();
        Self { side: rules.side(), houses, crossings, apart }
    }
}

/// The rows that a band of windows runs through hold each digit once more than those windows do. So the rest of these
/// rows is a house. The same goes for the columns, and then for the cells that are left over.
fn implied_houses(rules: &Rules) -> Vec<Vec<usize>> {
    if !rules.is_windoku() {
        return Vec::new();
    }
    let (side, width) = (rules.side(), rules.side().isqrt());
    let band = |line: usize| if line.is_multiple_of(width + 1) { 0 } else { line / (width + 1) + 1 };
    let mut houses = vec![Vec::new(); 2 * width - 1];
    for cell in 0..rules.cells() {
        match (band(cell / side), band(cell % side)) {
            (band, 0) => houses[band].push(cell),
            (0, stack) => houses[width - 1 + stack].push(cell),
            _ => {}
        }
    }
    houses
}

/// The places of the bits that are set, lowest first.
#[inline(always)]
pub(crate) fn bits(mask: u32) -> Bits {
    Bits(mask)
}

pub(crate) struct Bits(u32);

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let lowest = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}
