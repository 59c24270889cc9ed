//! What a round finds: instances of a technique, each with its value, its effect and the pattern behind it.

use super::position::Position;
use super::rating::SeRating;
use super::technique::Technique;
use crate::rate::cells::Cells;

/// One instance of a technique.
#[derive(Clone)]
pub(super) struct Find {
    pub(super) rating: SeRating,
    pub(super) effect: Effect,
    pub(super) pattern: Pattern,
}

#[derive(Clone, Copy)]
pub(super) enum Effect {
    /// This cell gets its digit.
    Place(usize),
    /// These cells lose whichever of these digits they have.
    Remove(Cells, u16),
}

impl Effect {
    /// Places a candidate if it is true, and otherwise removes it.
    #[inline(always)]
    pub(super) fn deciding(candidate: usize, position: &Position) -> Self {
        let (cell, digit) = (candidate / 9, candidate % 9);
        if position.is_true(candidate) { Self::Place(cell) } else { Self::Remove(Cells::only(cell), 1 << digit) }
    }

    /// The removal of these digits from these cells, unless none of them is there.
    #[inline(always)]
    pub(super) fn removing(cells: Cells, digits: u16, position: &Position) -> Option<Self> {
        let cells = cells & position.holding(digits);
        (!cells.is_empty()).then_some(Self::Remove(cells, digits))
    }
}

/// Enough about an instance for its explanation to find the rest again on the board of its round.
#[derive(Clone)]
pub(super) enum Pattern {
    /// A last cell or a hidden single, in this house.
    Single(usize),
    NakedSingle,
    Set(Set),
    /// The direct form of a set, which leaves a hidden single in this house.
    Direct(Set, usize),
    /// A pivot and its two pincers.
    Wing(usize, [usize; 2]),
    /// A unique rectangle or loop: its cells, its two digits, and what keeps it from being deadly.
    Loop(Cells, u16, Escape),
    Grave(Escape),
    /// The one or two cells that the candidate can't be combined with.
    Aligned(Cells),
    /// A cycle that runs from a true candidate, off, to a rival of it, on.
    Cycle(Links, [usize; 2]),
    /// A cycle of cells with two candidates: those that are on, in order.
    Ring(Vec<usize>),
    ForcingChain(Links),
    /// A static chain from each member of this unit.
    Branches(usize),
    /// The opposite of the effect ends in a contradiction.
    Contradiction(Rules),
    /// The effect follows from each member of this unit.
    EveryMember(Rules, usize),
    /// The effect follows whether this candidate is true or not.
    EitherWay(Rules, usize),
}

/// Some units whose candidates all lie in as many others, which can then hold nothing else.
#[derive(Clone, Copy)]
pub(super) enum Set {
    /// The house `base` has the digit only where it crosses the house `cover`.
    Locked { digit: usize, base: usize, cover: usize },
    /// These places of the house have only these digits.
    Naked { house: usize, places: u16, digits: u16 },
    /// The house has these digits only in these places.
    Hidden { house: usize, digits: u16, places: u16 },
    /// The lines `bases`, counted from the house `first`, have the digit only in the crossing lines `covers`.
    Fish { digit: usize, first: usize, bases: u16, covers: u16 },
}

/// How a unique loop or a grave is put to use. Its *roof* is the cells that have *extra* candidates, one of which
/// must be true.
#[derive(Clone, Copy)]
pub(super) enum Escape {
    /// Type 1: the roof is one cell.
    OneCell,
    /// Type 2: the extras are all one digit.
    OneDigit,
    /// Type 3: the roof counts as one more cell of this naked or hidden set.
    Set(Set),
    /// Type 4: the roof is the only two places of a digit in a house. It holds that digit's unit.
    Link(usize),
}

/// Which *links*, the units with two members left, a static chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Links {
    /// Those of houses. Such a chain stays on one digit.
    Houses,
    Cells,
    All,
}

/// What a trial may deduce from its assumption.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rules {
    /// Singles in houses only, so that it stays on one digit.
    Nishio,
    /// Singles only in units that were links to begin with.
    Static,
    /// The same, but any unit may run empty.
    Multiple,
    /// All singles. Level 1 adds simple sets, 2 inner static chains, 3 inner multiple chains too, and 4 inner dynamic
    /// chains instead.
    Dynamic(u8),
}

/// The instances of one round. Those within [`bound`](Self::bound) are then applied together.
#[derive(Default)]
pub(super) struct Finds {
    /// The value of the hardest step before this round.
    ceiling: u8,
    cheapest: Option<SeRating>,
    list: Vec<Find>,
}

impl Finds {
    #[inline(always)]
    pub(super) fn restart(&mut self, ceiling: u8) {
        (self.ceiling, self.cheapest) = (ceiling, None);
        self.list.clear();
    }

    #[inline(always)]
    pub(super) fn ceiling(&self) -> u8 {
        self.ceiling
    }

    /// Of two techniques with the same value, the earlier counts as cheaper.
    #[inline(always)]
    pub(super) fn cheapest(&self) -> Option<SeRating> {
        self.cheapest
    }

    /// The highest value that may still be applied.
    #[inline(always)]
    pub(super) fn bound(&self) -> u8 {
        self.cheapest.map_or(u8::MAX, |cheapest| cheapest.tenths().max(self.ceiling))
    }

    /// Adds an instance of a technique that has only one value.
    #[inline(always)]
    pub(super) fn add(&mut self, technique: Technique, effect: Effect, pattern: Pattern) {
        self.add_at(technique.base(), technique, effect, pattern);
    }

    #[inline]
    pub(super) fn add_at(&mut self, value: u8, technique: Technique, effect: Effect, pattern: Pattern) {
        if value <= self.bound() {
            let rating = SeRating::new(value, technique);
            self.cheapest = Some(self.cheapest.map_or(rating, |cheapest| cheapest.min(rating)));
            self.list.push(Find { rating, effect, pattern });
        }
    }

    /// The instances to apply.
    #[inline(always)]
    pub(super) fn chosen(&self) -> impl Iterator<Item = &Find> {
        let bound = self.bound();
        self.list.iter().filter(move |find| find.rating.tenths() <= bound)
    }
}
