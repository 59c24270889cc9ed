//! The static implications of 64 assumptions at once, breadth first. Each has one bit of the words, its *lane*.
//!
//! Every open unit has one true candidate, and every open cell too. So the open cells are numbered, and a unit is known
//! by the number of its true candidate and by its kind: cell, box, row or column. A puzzle with one solution has at
//! least 17 givens, so one word has a lane for each number. Pencil marks may take a second pass.

use crate::rate::se::finds::Links;
use crate::rate::se::geometry::{HOUSES, bits, houses_of};
use crate::rate::se::position::Position;
use std::ops::Range;

/// Numbers from here on are those of no candidate, and are never off. There are many, since writes to just one would
/// wait for each other.
const NOBODY: u8 = 128;
/// Tables by number have room for any byte, which spares the bounds checks.
const NUMBERS: usize = 256;

impl Links {
    /// The kinds of unit in which a link switches a partner on.
    #[inline(always)]
    pub(in crate::rate::se) const fn strong_kinds(self) -> Range<usize> {
        match self {
            Self::Houses => 1..4,
            Self::Cells => 0..1,
            Self::All => 0..4,
        }
    }

    /// The kinds of unit in which a candidate switches its rivals off.
    #[inline(always)]
    pub(in crate::rate::se) const fn weak_kinds(self) -> Range<usize> {
        if matches!(self, Self::All) { 0..4 } else { 1..4 }
    }
}

/// A candidate that is not in the solution.
#[derive(Clone, Copy)]
pub(super) struct Wrong {
    pub(super) candidate: u16,
    /// The true candidate in each of its four units.
    rivals: [u8; 4],
    /// The same where that unit is a link, and otherwise a [`NOBODY`].
    partners: [u8; 4],
    /// The lanes that bear the numbers of its true rivals in houses.
    pub(super) lanes_in_houses: u64,
    lane_in_cell: u64,
    /// The lanes in which it is on, and those in which the last step switched it on.
    on: u64,
    pub(super) newly_on: u64,
}

impl Wrong {
    /// The lanes that bear the numbers of the true rivals that can switch it off.
    #[inline(always)]
    pub(super) fn lanes_of_rivals(&self, links: Links) -> u64 {
        self.lanes_in_houses | if links == Links::All { self.lane_in_cell } else { 0 }
    }
}

/// The lanes of a candidate's true rivals in its houses, and of that in its cell.
#[inline(always)]
fn lanes_of([in_cell, in_box, in_row, in_column]: [u8; 4], lane: impl Fn(u8) -> u64) -> (u64, u64) {
    (lane(in_box) | lane(in_row) | lane(in_column), lane(in_cell))
}

pub(in crate::rate::se) struct Implications {
    /// The true candidates, by number.
    pub(super) trues: Vec<u16>,
    pub(super) wrongs: Vec<Wrong>,
    /// The places in `wrongs` of those that are in a link which may be used.
    pub(super) linked: Vec<u16>,
    /// How many wrong members each unit has.
    wrong_members: [[u8; 4]; NUMBERS],
    /// The lanes in which each true candidate is off, and on.
    pub(super) true_off: [u64; NUMBERS],
    true_on: [u64; NUMBERS],
    /// For each unit, the lanes in which a wrong member is on, and those in which all wrong members are off: because
    /// two are on, or the true one is.
    one_on: [[u64; 4]; NUMBERS],
    all_off: [[u64; 4]; NUMBERS],
    /// Whether any wrong candidate may be off yet.
    has_spread: bool,
    /// The number that lane 0 bears.
    first: usize,
}

impl Implications {
    pub(in crate::rate::se) fn new() -> Box<Self> {
        Box::new(Self {
            trues: Vec::new(),
            wrongs: Vec::new(),
            linked: Vec::new(),
            wrong_members: [[0; 4]; NUMBERS],
            true_off: [0; NUMBERS],
            true_on: [0; NUMBERS],
            one_on: [[0; 4]; NUMBERS],
            all_off: [[0; 4]; NUMBERS],
            has_spread: false,
            first: 0,
        })
    }

    /// Numbers the candidates of a position, and finds its links.
    #[inline(always)]
    pub(super) fn load(&mut self, position: &Position) {
        self.trues.clear();
        self.wrongs.clear();
        let (mut in_cell, mut in_house) = ([0; 81], [[0; 9]; HOUSES]);
        for cell in position.open.iter() {
            let (number, digit) = (self.trues.len() as u8, usize::from(position.truth[cell]));
            self.trues.push((9 * cell + digit) as u16);
            in_cell[cell] = number;
            houses_of(cell).iter().for_each(|&house| in_house[house][digit] = number);
        }
        self.wrong_members[..81].fill([0; 4]);
        for (digit, &places) in position.places.iter().enumerate() {
            for cell in (places & !position.true_places[digit]).iter() {
                let [in_box, row, column] = houses_of(cell);
                let rivals = [in_cell[cell], in_house[in_box][digit], in_house[row][digit], in_house[column][digit]];
                (0..4).for_each(|kind| self.wrong_members[usize::from(rivals[kind])][kind] += 1);
                let candidate = (9 * cell + digit) as u16;
                let (lanes_in_houses, lane_in_cell) = lanes_of(rivals, |number| 1 << (number % 64));
                let partners = rivals;
                self.wrongs.push(Wrong {
                    candidate,
                    rivals,
                    partners,
                    lanes_in_houses,
                    lane_in_cell,
                    on: 0,
                    newly_on: 0,
                });
            }
        }
        for wrong in &mut self.wrongs {
            for (kind, &rival) in wrong.rivals.iter().enumerate() {
                wrong.partners[kind] = rival + NOBODY * u8::from(self.wrong_members[usize::from(rival)][kind] != 1);
            }
        }
    }

    /// The lanes bear the numbers from `first` on. Each assumes that the true candidate of its number is off.
    #[inline(always)]
    pub(super) fn assume_trues_off(&mut self, first: usize, links: Links) {
        self.clear(links);
        self.first = first;
        (first..self.trues.len().min(first + 64)).for_each(|number| self.true_off[number] = 1 << (number - first));
        if self.trues.len() > 64 {
            let lane = |number: u8| u64::from(usize::from(number) / 64 == first / 64) << (number % 64);
            for wrong in &mut self.wrongs {
                (wrong.lanes_in_houses, wrong.lane_in_cell) = lanes_of(wrong.rivals, lane);
            }
        }
    }

    /// Each lane assumes that one of these, at most 64, of the wrong candidates is on. Its rivals are then off.
    #[inline(always)]
    pub(super) fn assume_wrongs_on(&mut self, wrongs: Range<usize>) {
        self.clear(Links::All);
        for (lane, wrong) in self.wrongs[wrongs].iter_mut().enumerate() {
            wrong.on = 1 << lane;
            (0..4).for_each(|kind| self.one_on[usize::from(wrong.rivals[kind])][kind] |= wrong.on);
        }
        self.spread();
    }

    #[inline(always)]
    fn clear(&mut self, links: Links) {
        let count = self.trues.len();
        self.true_off[..count].fill(0);
        self.true_on[..count].fill(0);
        self.one_on[..count].fill([0; 4]);
        self.all_off[..count].fill([0; 4]);
        self.has_spread = false;
        // Writing every place, and keeping only some, takes no branch.
        self.linked.resize(self.wrongs.len(), 0);
        let mut kept = 0;
        for (place, wrong) in self.wrongs.iter_mut().enumerate() {
            wrong.on = 0;
            self.linked[kept] = place as u16;
            kept += usize::from(links.strong_kinds().fold(false, |any, kind| any | (wrong.partners[kind] < NOBODY)));
        }
        self.linked.truncate(kept);
    }

    /// Two nodes further: from the offs across links to ons, and from those to their rivals. False if nothing is new.
    #[inline(always)]
    pub(super) fn step(&mut self, links: Links) -> bool {
        let mut news = 0;
        // What follows from a true candidate is true, and closes no cycle. Links of cells count only in cycles.
        if self.has_spread && links != Links::Cells {
            let before: [u64; 84] = std::array::from_fn(|number| self.true_on[number]);
            for &place in &self.linked {
                let wrong = &self.wrongs[usize::from(place)];
                let off = self.off(wrong, links);
                for kind in links.strong_kinds() {
                    self.true_on[usize::from(wrong.partners[kind])] |= off;
                }
            }
            news = before.iter().zip(&self.true_on).fold(0, |news, (before, now)| news | before ^ now);
        }
        for &place in &self.linked {
            let wrong = &mut self.wrongs[usize::from(place)];
            let on = links.strong_kinds().fold(0, |on, kind| on | self.true_off[usize::from(wrong.partners[kind])]);
            let new = on & !wrong.on;
            (wrong.on, wrong.newly_on, news) = (wrong.on | new, new, news | new);
            for kind in links.weak_kinds() {
                let rival = usize::from(wrong.rivals[kind]);
                self.all_off[rival][kind] |= self.one_on[rival][kind] & new;
                self.one_on[rival][kind] |= new;
            }
        }
        self.spread();
        news != 0
    }

    /// Passes the ons from each unit's wrong members to its true one, and back.
    #[inline(always)]
    fn spread(&mut self) {
        for number in 0..self.trues.len().min(81) {
            let [in_cell, in_box, in_row, in_column] = self.one_on[number];
            self.true_off[number] |= in_cell | in_box | in_row | in_column;
            self.all_off[number].iter_mut().for_each(|off| *off |= self.true_on[number]);
        }
        self.has_spread = true;
    }

    /// The lanes in which a wrong candidate is off.
    #[inline(always)]
    pub(super) fn off(&self, wrong: &Wrong, links: Links) -> u64 {
        let (mut one_on, mut all_off) = (0, 0);
        for kind in links.weak_kinds() {
            one_on |= self.one_on[usize::from(wrong.rivals[kind])][kind];
            all_off |= self.all_off[usize::from(wrong.rivals[kind])][kind];
        }
        all_off | one_on & !wrong.on
    }

    /// The true candidates that these lanes are numbered after.
    #[inline(always)]
    pub(super) fn trues_of(&self, lanes: u64) -> impl Iterator<Item = usize> {
        bits(lanes).map(|lane| self.trues[self.first + lane].into())
    }
}
