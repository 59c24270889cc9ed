//! The candidates of one puzzle, what follows from them, and the way back to an earlier guess.
//!
//! A *group* is a set of candidates of which exactly one is true: the digits of a cell, or the places of a digit in a
//! house. A cell's group has the cell's number. The groups of the houses follow, one for each digit.

use crate::rules::Rules;
use crate::rules::tables::{Crossing, Tables, bits};

/// A digit in a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Candidate(u16);

impl Candidate {
    /// Digits count from 0 here.
    #[inline(always)]
    pub(crate) fn new(cell: usize, digit: usize) -> Self {
        Self((32 * cell + digit) as u16)
    }

    #[inline(always)]
    pub(super) fn cell(self) -> usize {
        self.index() / 32
    }

    #[inline(always)]
    pub(super) fn digit(self) -> usize {
        self.index() % 32
    }

    /// Below 32 times the number of cells.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub(super) fn placed(self) -> Literal {
        Literal(2 * self.0)
    }

    #[inline(always)]
    pub(super) fn struck(self) -> Literal {
        Literal(2 * self.0 + 1)
    }
}

/// The statement that a candidate is placed, or that it is struck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal(u16);

impl Literal {
    #[inline(always)]
    pub(super) fn candidate(self) -> Candidate {
        Candidate(self.0 / 2)
    }

    #[inline(always)]
    pub(super) fn is_placement(self) -> bool {
        self.0 & 1 == 0
    }

    #[inline(always)]
    pub(super) fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// Below 64 times the number of cells.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

/// Why a literal holds.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reason {
    /// It is a guess, or is to be treated as one.
    Assumed,
    /// This candidate was placed, and rules it out.
    Rival(Candidate),
    /// The group has nothing left outside these places: a single, or locked candidates.
    Within { group: u16, places: u32 },
    /// The learned clause with this number.
    Clause(u32),
}

/// A literal that follows for a reason, although its opposite holds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conflict(pub(super) Literal, pub(super) Reason);

/// The houses of a cell: at most a row, a column, a region, a window and two diagonals.
#[derive(Clone, Copy, Default)]
struct Links {
    len: u8,
    /// For each house, its group for digit 0, and the cell's place in it.
    houses: [(u16, u8); 6],
}

impl Links {
    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = (usize, u32)> {
        self.houses.iter().take(self.len.into()).map(|&(first, place)| (usize::from(first), 1 << (place % 32)))
    }
}

/// What a generator's position concludes by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Inference {
    /// Naked singles, and hidden singles in the houses that the rules name.
    Singles,
    /// Singles and locked candidates, also in the houses that windoku implies.
    All,
}

pub(crate) struct Position {
    inference: Inference,
    tables: Tables,
    cells: usize,
    links: Vec<Links>,
    /// For each group, the candidate in each place.
    members: Vec<[Candidate; 32]>,
    /// For a house's first group plus a place in it, the range of `crossings` that take in the place.
    crossings_at: Vec<(u16, u16)>,
    /// Here, `other` is the other house's first group.
    crossings: Vec<Crossing>,
    /// For each group, the places that are not struck.
    open: Vec<u32>,
    /// `open` as it was before each level.
    saved: Vec<u32>,
    /// For each literal.
    holds: Vec<bool>,
    /// For each candidate that is placed or struck.
    levels: Vec<u16>,
    reasons: Vec<Reason>,
    /// The literals that hold, in order. Those that follow straight from the givens are left out.
    trail: Vec<Literal>,
    /// Where each level starts on the trail.
    starts: Vec<usize>,
    /// How much of the trail has been looked at for singles, and for locked candidates.
    spread: usize,
    locked: usize,
}

/// What the generators use. The conclusions are the same in whatever order they are drawn, so tuning can't change
/// what a seed gives, but a new kind of conclusion would.
impl Position {
    pub(crate) fn blank(rules: &Rules, inference: Inference) -> Self {
        let tables = if inference == Inference::All { Tables::complete(rules) } else { Tables::stated(rules) };
        let mut position = Self { inference, ..Self::new(tables) };
        position.load(|_| u32::MAX);
        position
    }

    /// For each cell, the digits that are left.
    pub(crate) fn digits(&self) -> &[u32] {
        &self.open[..self.cells]
    }

    /// The number of levels that can be undone.
    #[inline(always)]
    pub(crate) fn level(&self) -> usize {
        self.starts.len()
    }

    /// Starts a level. No conclusions may be pending.
    pub(crate) fn begin_level(&mut self) {
        self.saved.extend_from_slice(&self.open);
        self.starts.push(self.trail.len());
    }

    /// Goes back to where there were just so many levels.
    pub(crate) fn undo_to(&mut self, level: usize) {
        let Some(&start) = self.starts.get(level) else { return };
        self.trail.drain(start..).for_each(|literal| self.holds[literal.index()] = false);
        let groups = self.open.len();
        self.open.copy_from_slice(&self.saved[level * groups..][..groups]);
        self.saved.truncate(level * groups);
        self.starts.truncate(level);
        (self.spread, self.locked) = (start, start);
    }

    /// Places a candidate, and draws the conclusions. False on a contradiction, after which the level must be undone.
    pub(crate) fn place(&mut self, candidate: Candidate) -> bool {
        self.holds(candidate.placed()) || self.assume(candidate.placed()).is_ok()
    }

    /// Like [`place`](Self::place), but strikes a candidate that is neither placed nor struck.
    pub(crate) fn rule_out(&mut self, candidate: Candidate) -> bool {
        self.assume(candidate.struck()).is_ok()
    }

    fn assume(&mut self, literal: Literal) -> Result<(), Conflict> {
        self.imply(literal, Reason::Assumed)?;
        while self.spread_next()?.is_some() || (self.inference == Inference::All && self.lock_next()?) {}
        Ok(())
    }

    /// Writes the digit of each cell of a full board, counted from 1.
    pub(crate) fn write(&self, board: &mut [u8]) {
        board.iter_mut().zip(&self.open).for_each(|(cell, digits)| *cell = digits.trailing_zeros() as u8 + 1);
    }
}

impl Position {
    pub(super) fn new(tables: Tables) -> Self {
        let (side, cells) = (tables.side, tables.side * tables.side);
        let mut members: Vec<[Candidate; 32]> =
            (0..cells).map(|cell| std::array::from_fn(|digit| Candidate::new(cell, digit))).collect();
        let (mut links, mut crossings_at, mut crossings) = (vec![Links::default(); cells], vec![(0, 0); cells], vec![]);
        let mut later = &tables.crossings[..];
        for (number, house) in tables.houses.chunks(side).enumerate() {
            let own;
            (own, later) = later.split_at(later.partition_point(|crossing| usize::from(crossing.house) == number));
            let mut first_digits = [Candidate::default(); 32];
            for (place, cell) in house.iter().map(|&cell| usize::from(cell)).enumerate() {
                let start = crossings.len() as u16;
                for crossing in own.iter().filter(|crossing| crossing.here >> place & 1 == 1) {
                    crossings
                        .push(Crossing { other: (cells + side * usize::from(crossing.other)) as u16, ..*crossing });
                }
                crossings_at.push((start, crossings.len() as u16));
                let links = &mut links[cell];
                links.houses[usize::from(links.len)] = (members.len() as u16, place as u8);
                links.len += 1;
                first_digits[place] = Candidate::new(cell, 0);
            }
            members.extend((0..side as u16).map(|digit| first_digits.map(|first| Candidate(first.0 + digit))));
        }
        Self {
            inference: Inference::All,
            open: vec![0; members.len()],
            saved: Vec::new(),
            holds: vec![false; 64 * cells],
            levels: vec![0; 32 * cells],
            reasons: vec![Reason::Assumed; 32 * cells],
            trail: Vec::new(),
            starts: Vec::new(),
            spread: 0,
            locked: 0,
            tables,
            cells,
            links,
            members,
            crossings_at,
            crossings,
        }
    }

    /// Starts on the puzzle that allows each cell the digits of a mask. False if it plainly has no solution.
    pub(super) fn load(&mut self, allowed: impl Fn(usize) -> u32) -> bool {
        self.trail.drain(..).for_each(|literal| self.holds[literal.index()] = false);
        self.starts.clear();
        self.saved.clear();
        (self.spread, self.locked) = (0, 0);
        let (side, mut givens) = (self.tables.side, [0; 625]);
        for (cell, (open, given)) in self.open.iter_mut().zip(&mut givens[..self.cells]).enumerate() {
            *open = allowed(cell) & ((1 << side) - 1);
            *given = if has_several(*open) { 0 } else { *open };
        }
        for house in self.tables.houses.chunks(side) {
            let (mut once, mut twice) = (0, 0);
            for &cell in house {
                twice |= once & givens[usize::from(cell)];
                once |= givens[usize::from(cell)];
            }
            if twice != 0 {
                return false;
            }
            house.iter().for_each(|&cell| self.open[usize::from(cell)] &= !once | givens[usize::from(cell)]);
        }
        for (open, others) in self.open.iter_mut().zip(&self.tables.apart) {
            others.iter().for_each(|&other| *open &= !givens[usize::from(other)]);
        }
        self.open[self.cells..].fill(0);
        for (cell, links) in self.links.iter().enumerate() {
            for digit in bits(self.open[cell]) {
                links.iter().for_each(|(first, place)| self.open[first + digit] |= place);
            }
        }
        if self.open.contains(&0) {
            return false;
        }
        for group in 0..self.open.len() {
            if !has_several(self.open[group]) && givens[self.first_member(group).cell()] == 0 {
                self.place_single(group);
            }
        }
        true
    }

    /// For each group, the places that are left.
    pub(super) fn groups(&self) -> &[u32] {
        &self.open
    }

    #[inline(always)]
    pub(super) fn member(&self, group: usize, place: usize) -> Candidate {
        self.members[group][place % 32]
    }

    #[inline(always)]
    pub(super) fn holds(&self, literal: Literal) -> bool {
        self.holds[literal.index()]
    }

    /// The level at which a candidate was placed or struck.
    #[inline(always)]
    pub(super) fn level_of(&self, candidate: Candidate) -> usize {
        self.levels[candidate.index()].into()
    }

    #[inline(always)]
    pub(super) fn reason_for(&self, candidate: Candidate) -> Reason {
        self.reasons[candidate.index()]
    }

    /// The places of a group that were left before the first level.
    #[inline(always)]
    pub(super) fn open_at_first(&self, group: usize) -> u32 {
        self.saved[group]
    }

    pub(super) fn trail(&self) -> &[Literal] {
        &self.trail
    }

    /// The first literal of the latest level.
    pub(super) fn latest_guess(&self) -> Option<Literal> {
        self.starts.last().map(|&start| self.trail[start])
    }

    /// The groups that a candidate belongs to.
    #[inline(always)]
    pub(super) fn groups_of(&self, candidate: Candidate) -> impl Iterator<Item = usize> {
        let in_houses = self.links[candidate.cell()].iter().map(move |(first, _)| first + candidate.digit());
        std::iter::once(candidate.cell()).chain(in_houses)
    }

    /// Treats all that holds as assumed, so that no reason refers to a clause.
    pub(super) fn forget_reasons(&mut self) {
        self.trail.iter().for_each(|literal| self.reasons[literal.candidate().index()] = Reason::Assumed);
    }

    /// Makes a literal hold that doesn't yet.
    #[inline(always)]
    pub(super) fn imply(&mut self, literal: Literal, reason: Reason) -> Result<(), Conflict> {
        if !literal.is_placement() {
            return self.strike(literal.candidate(), reason);
        } else if self.holds(literal.opposite()) {
            return Err(Conflict(literal, reason));
        }
        self.note(literal, reason);
        Ok(())
    }

    /// Takes the next literal that has not been looked at, if any. If it is a placement, strikes its rivals.
    #[inline(always)]
    pub(super) fn spread_next(&mut self) -> Result<Option<Literal>, Conflict> {
        let Some(&literal) = self.trail.get(self.spread) else { return Ok(None) };
        self.spread += 1;
        if literal.is_placement() {
            let (cell, digit) = (literal.candidate().cell(), literal.candidate().digit());
            let (links, reason) = (self.links[cell], Reason::Rival(literal.candidate()));
            self.strike_all(cell, !(1 << digit), reason)?;
            for (first, place) in links.iter() {
                self.strike_all(first + digit, !place, reason)?;
            }
            for index in 0..self.tables.apart.get(cell).map_or(0, Vec::len) {
                self.strike_all(self.tables.apart[cell][index].into(), 1 << digit, reason)?;
            }
        }
        Ok(Some(literal))
    }

    /// Looks for locked candidates in the groups that have shrunk, until it finds some. Returns whether it did.
    #[inline(always)]
    pub(super) fn lock_next(&mut self) -> Result<bool, Conflict> {
        let len = self.trail.len();
        while self.locked < len && self.trail.len() == len {
            let candidate = self.trail[self.locked].candidate();
            self.locked += 1;
            let links = self.links[candidate.cell()];
            for (first, _) in links.iter() {
                if has_several(self.open[first + candidate.digit()]) {
                    self.lock(first, candidate.digit())?;
                }
            }
        }
        Ok(self.trail.len() > len)
    }

    #[inline(always)]
    fn lock(&mut self, first: usize, digit: usize) -> Result<(), Conflict> {
        let (group, open) = ((first + digit) as u16, self.open[first + digit]);
        let (start, end) = self.crossings_at[first + open.trailing_zeros() as usize];
        for index in start..end {
            let Crossing { here, other, there, .. } = self.crossings[usize::from(index)];
            let other = usize::from(other) + digit;
            if (open & !here == 0) & (self.open[other] & !there != 0) {
                self.strike_all(other, !there, Reason::Within { group, places: here })?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn strike_all(&mut self, group: usize, places: u32, reason: Reason) -> Result<(), Conflict> {
        for place in bits(self.open[group] & places) {
            self.strike(self.member(group, place), reason)?;
        }
        Ok(())
    }

    /// Strikes an open candidate, and places the singles that this leaves. So no group is ever empty, and the only
    /// contradiction is to strike what is placed.
    #[inline(always)]
    fn strike(&mut self, candidate: Candidate, reason: Reason) -> Result<(), Conflict> {
        if self.holds(candidate.placed()) {
            return Err(Conflict(candidate.struck(), reason));
        }
        self.note(candidate.struck(), reason);
        self.narrow(candidate.cell(), 1 << candidate.digit());
        let links = self.links[candidate.cell()];
        for (first, place) in links.iter() {
            self.narrow(first + candidate.digit(), place);
        }
        Ok(())
    }

    #[inline(always)]
    fn narrow(&mut self, group: usize, place: u32) {
        self.open[group] ^= place;
        if !has_several(self.open[group]) {
            self.place_single(group);
        }
    }

    #[inline(always)]
    fn place_single(&mut self, group: usize) {
        let placed = self.first_member(group).placed();
        if !self.holds(placed) {
            self.note(placed, Reason::Within { group: group as u16, places: self.open[group] });
        }
    }

    #[inline(always)]
    fn first_member(&self, group: usize) -> Candidate {
        self.member(group, self.open[group].trailing_zeros() as usize)
    }

    #[inline(always)]
    fn note(&mut self, literal: Literal, reason: Reason) {
        self.holds[literal.index()] = true;
        self.levels[literal.candidate().index()] = self.starts.len() as u16;
        self.reasons[literal.candidate().index()] = reason;
        self.trail.push(literal);
    }
}

#[inline(always)]
pub(super) fn has_several(places: u32) -> bool {
    places & places.wrapping_sub(1) != 0
}
