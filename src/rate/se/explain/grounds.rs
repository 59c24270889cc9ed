//! What a step rests on: the candidates of its pattern, and those that must be gone for it to hold.

use crate::rate::cells::Cells;
use crate::rate::se::chains::simple_sets::bases;
use crate::rate::se::finds::Set;
use crate::rate::se::geometry::members;

/// A set of candidates, as the cells of each digit.
pub(super) type Candidates = [Cells; 9];

/// The mask of all members of a unit.
pub(super) const WHOLE: u16 = 0o777;

/// Whatever puts a step into words notes here what its words depend on.
#[derive(Clone)]
pub(super) struct Grounds {
    /// Those of these that are on the board make up the pattern.
    pub(super) named: Candidates,
    /// Those of these that are off the board must be so.
    pub(super) relied_on: Candidates,
}

impl Grounds {
    pub(super) const NONE: Self = Self { named: [Cells::NONE; 9], relied_on: [Cells::NONE; 9] };

    pub(super) fn name(&mut self, candidate: usize) {
        self.named[candidate % 9] |= Cells::only(candidate / 9);
    }

    /// The step would fail if any of these members of a unit came back.
    pub(super) fn rely_on(&mut self, unit: usize, mask: u16) {
        members(unit, mask).for_each(|member| self.relied_on[member % 9] |= Cells::only(member / 9));
    }

    /// The step speaks of all that is left of a unit.
    pub(super) fn add_unit(&mut self, unit: usize) {
        members(unit, WHOLE).for_each(|member| self.name(member));
        self.rely_on(unit, WHOLE);
    }

    pub(super) fn add_set(&mut self, set: Set) {
        for (unit, allowed) in bases(set) {
            members(unit, allowed).for_each(|member| self.name(member));
            self.rely_on(unit, WHOLE & !allowed);
        }
    }
}
