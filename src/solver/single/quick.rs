//! The first attempt at a puzzle: a depth-first search that copies its candidates at each guess.

use super::candidates::{Candidates, FIELD_BITS};
use super::choose::Choice;
use super::infer::Inferred;
use crate::board::Board;
use crate::simd::{Backend, Quad, WithWord, Word};

/// Room for branches, made at the first guess. Few searches need more.
const USUAL_BRANCHES: usize = 24;

/// Why a search stopped.
pub(super) enum Stop {
    Found,
    Exhausted,
    /// It has branches left, but no patience.
    Impatient,
}

#[derive(Clone, Debug)]
pub(super) struct Quick {
    backend: Backend,
    current: Candidates,
    /// Whether `current` is still to be explored.
    is_fresh: bool,
    /// The branches left to explore, the next one last. No solution is in two of them, and each has exactly the
    /// solutions of its [board](Candidates::board).
    branches: Vec<Candidates>,
}

impl Quick {
    #[inline]
    pub(super) fn new(backend: Backend, puzzle: &Board) -> Self {
        Self { backend, current: Candidates::of(puzzle), is_fresh: true, branches: Vec::new() }
    }

    /// Where the search last [found](Stop::Found) something.
    #[inline]
    pub(super) fn board(&self) -> Board {
        self.current.board()
    }

    /// Gives up the branch that would come next.
    pub(super) fn take_branch(&mut self) -> Option<Board> {
        self.branches.pop().map(|branch| branch.board())
    }

    /// Gives up all branches.
    pub(super) fn abandon(&mut self) {
        self.branches.clear();
    }

    /// Moves on to the next board with at most `blanks` blanks, and backtracks at most `patience` times on the way.
    #[inline]
    pub(super) fn seek(&mut self, blanks: usize, patience: u32) -> Stop {
        struct Seek<'a>(&'a mut Quick, usize, u32);
        impl WithWord for Seek<'_> {
            type Output = Stop;
            #[inline(always)]
            fn with<W: Word>(self) -> Stop {
                let Seek(quick, blanks, patience) = self;
                // Only the word's CPU features are wanted, not the word.
                W::enter(
                    quick,
                    #[inline(always)]
                    move |quick| quick.run(blanks, patience),
                )
            }
        }
        self.backend.with_word(Seek(self, blanks, patience))
    }

    #[inline(always)]
    fn run(&mut self, blanks: usize, mut patience: u32) -> Stop {
        loop {
            if !std::mem::take(&mut self.is_fresh) {
                let Some(branch) = self.branches.last() else { return Stop::Exhausted };
                if patience == 0 {
                    return Stop::Impatient;
                }
                patience -= 1;
                self.current = *branch;
                self.branches.pop();
            }
            match self.current.infer() {
                Inferred::Solved => return Stop::Found,
                Inferred::DeadEnd => {}
                Inferred::Stuck(open) if blanks > 0 && total(open) <= blanks => return Stop::Found,
                Inferred::Stuck(open) => self.guess(self.current.choose(open)),
            }
        }
    }

    /// Settles a cell with its highest digit, and leaves a branch for each of its others.
    #[inline(always)]
    fn guess(&mut self, Choice { vector, field }: Choice) {
        self.branches.reserve(if self.branches.capacity() == 0 { USUAL_BRANCHES } else { 0 });
        let cells = self.current.0.as_flattened()[vector];
        let (others, mut digits) = (cells & !field, cells & field);
        loop {
            let lowest = digits & (Quad::ZERO - digits);
            digits = digits ^ lowest;
            self.current.0.as_flattened_mut()[vector] = others | lowest;
            if digits.is_zero() {
                break;
            }
            self.branches.push(self.current);
        }
        self.is_fresh = true;
    }
}

/// The sum of all nine fields.
#[inline(always)]
fn total(Quad(words): Quad) -> usize {
    let sums = (words[0] + words[1] + words[2]) as usize;
    (sums + (sums >> FIELD_BITS) + (sums >> (2 * FIELD_BITS))) % (1 << FIELD_BITS)
}
