//! The first attempt at a puzzle: a depth-first search that copies its candidates at each guess.

use super::candidates::Candidates;
use super::choose::{USUAL_BRANCHES, branch, choose};
use super::infer::Inferred;
use super::overlay::Overlay;
use super::templates::total;
use crate::board::Board;
use crate::simd::{Backend, enter_on};
use std::ops::RangeInclusive;

/// The open cells of a board that is offered to the overlay. With fewer, guessing is quicker than listing templates.
/// With more, there are too many templates, or too few solutions to pay for them.
const OVERLAY_OPEN: RangeInclusive<u32> = 16..=52;
/// About what an offer costs, in dead ends.
const OVERLAY_COST: u32 = 16;
/// No offer is made after this many dead ends in a row, since the puzzle then looks hard rather than loose.
const OVERLAY_PATIENCE: u32 = 2 * OVERLAY_COST;
/// Dead ends in a row before the search gives up. Fewer waste less time on a trap, but send more merely hard puzzles
/// to the exact cover, which is many times slower on them.
const PATIENCE: u32 = 1024;

/// Why a search stopped.
pub(super) enum Stop {
    Solved,
    /// The overlay has taken over a branch.
    Overlaid,
    Exhausted,
    /// It has branches left, but no patience.
    Impatient,
}

#[derive(Clone, Debug)]
pub(super) struct Quick {
    current: Candidates,
    /// Whether `current` is still to be explored.
    is_fresh: bool,
    /// The branches left to explore, the next one last. No solution is in two of them, and each has exactly the
    /// solutions of its [board](Candidates::board).
    branches: Vec<Candidates>,
    /// Since the last solution.
    dead_ends: u32,
}

impl Quick {
    #[inline]
    pub(super) fn new(puzzle: &Board) -> Self {
        Self { current: Candidates::of(puzzle), is_fresh: true, branches: Vec::new(), dead_ends: 0 }
    }

    /// The board that was last [solved](Stop::Solved).
    #[inline]
    pub(super) fn board(&self) -> Board {
        self.current.board()
    }

    /// Gives up the branch that would come next.
    pub(super) fn take_branch(&mut self) -> Option<Board> {
        self.branches.pop().map(|branch| branch.board())
    }

    /// Tells it of a solution, whoever found it.
    #[inline]
    pub(super) fn renew_patience(&mut self) {
        self.dead_ends = 0;
    }

    /// Gives up all that is left to explore.
    pub(super) fn abandon(&mut self) {
        self.is_fresh = false;
        self.branches.clear();
    }

    /// Moves on to the next solution, or to the next branch that an `overlay` takes.
    #[inline]
    pub(super) fn seek(&mut self, backend: Backend, overlay: Option<&mut Overlay>) -> Stop {
        enter_on!(backend, self, run(backend, overlay))
    }

    #[inline(always)]
    fn run(&mut self, backend: Backend, mut overlay: Option<&mut Overlay>) -> Stop {
        loop {
            if !std::mem::take(&mut self.is_fresh) {
                let Some(branch) = self.branches.last() else { return Stop::Exhausted };
                if self.dead_ends >= PATIENCE {
                    return Stop::Impatient;
                }
                self.dead_ends += 1;
                self.current = *branch;
                self.branches.pop();
            }
            let open = match self.current.infer() {
                Inferred::Solved => return Stop::Solved,
                Inferred::DeadEnd => continue,
                Inferred::Stuck(open) => open,
            };
            if let Some(overlay) = &mut overlay
                && self.dead_ends < OVERLAY_PATIENCE
                && OVERLAY_OPEN.contains(&total(open))
            {
                self.dead_ends += OVERLAY_COST;
                let board = &self.current;
                if enter_on!(backend, &mut **overlay, start(board)) {
                    return Stop::Overlaid;
                }
            }
            // The highest digit is explored first.
            let index = self.branches.len();
            self.branches.reserve(if self.branches.capacity() == 0 { USUAL_BRANCHES } else { 0 });
            self.branches.push(self.current);
            branch(&mut self.branches, index, choose(&self.current.0, open));
            self.current = self.branches.pop().expect("a guess leaves branches");
            self.is_fresh = true;
        }
    }
}
