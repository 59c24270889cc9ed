//! The inner chains of a nested chain, and the choice among them.
//!
//! Several inner chains may remove one candidate. Sudoku Explainer credits the first in the order of [`InnerChain`],
//! and queues the removals in that order too.

use super::proof::{Form, Node};
use crate::random::mix;
use crate::rate::se::geometry::{CANDIDATES, members};
use crate::rate::se::position::Units;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct InnerChain {
    pub(super) value: u8,
    pub(super) nodes: u32,
    pub(super) form: Form,
    /// What it proves. For a cycle, this is its first removal.
    pub(super) goal: Node,
    /// Where the search that found it has its nodes.
    pub(super) place: usize,
}

/// For each candidate, the first inner chain that removes it.
pub(super) struct Shortlist {
    chains: Vec<(InnerChain, usize)>,
    /// Each candidate's place in `chains`. One that points elsewhere is left over from an earlier search.
    places: [u16; CANDIDATES],
}

impl Shortlist {
    pub(super) fn new() -> Self {
        Self { chains: Vec::new(), places: [0; CANDIDATES] }
    }

    pub(super) fn clear(&mut self) {
        self.chains.clear();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.chains.is_empty()
    }

    #[inline(always)]
    pub(super) fn offer_for(&mut self, removed: usize, chain: InnerChain) {
        match self.chains.get_mut(usize::from(self.places[removed])) {
            Some((best, candidate)) if *candidate == removed => *best = chain.min(*best),
            _ => {
                self.places[removed] = self.chains.len() as u16;
                self.chains.push((chain, removed));
            }
        }
    }

    /// A goal that is on removes the other candidates of its cell.
    #[inline(always)]
    pub(super) fn offer(&mut self, chain: InnerChain, units: &Units) {
        let ((candidate, is_on), cell) = (chain.goal, chain.goal.0 / 9);
        let own = 1 << (candidate % 9);
        for removed in members(cell, if is_on { units[cell] & !own } else { own }) {
            self.offer_for(removed, chain);
        }
    }

    /// The removals in their order, in a group for each chain.
    pub(super) fn in_order(&mut self) -> impl Iterator<Item = &[(InnerChain, usize)]> {
        self.chains.sort_unstable();
        self.chains.chunk_by(|one, other| one.0 == other.0)
    }
}

/// What the outer trial needs to know of an inner chain's nodes.
#[derive(Default)]
pub(super) struct Footprint {
    /// Chains with the same nodes have the same hash.
    pub(super) hash: u64,
    /// The units that the chain needs to be as thin as they are.
    pub(super) units: Vec<usize>,
}

impl Footprint {
    pub(super) fn clear(&mut self) {
        self.hash = 0;
        self.units.clear();
    }

    #[inline(always)]
    pub(super) fn add_node(&mut self, (candidate, is_on): Node) {
        self.hash = self.hash.wrapping_add(mix(2 * candidate as u64 + u64::from(is_on) + 1));
    }
}
