//! Finished boards under any rules: all of them for small sides, and else one at random.
//!
//! This file defines what a seed gives, so it is kept apart from the search, which is free to change.

use crate::cancel::Cancel;
use crate::generate::PuzzleError;
use crate::random::Random;
use crate::rules::{Candidate, Inference, Position, Rules, bits, random_transform};
use crate::simd::Backend;

/// Dead ends at one board before it counts as too hard to find.
const MAX_DEAD_ENDS: u32 = 1_000_000;
/// It starts afresh after 1, 2, 1, 4, 1, 2, 1, 8... times so many dead ends.
const RESTART: u32 = 16;

/// Every board whose first row is in order, one after another and in ascending order.
pub(super) fn all_boards(rules: &Rules) -> Vec<u8> {
    fn extend(board: &mut Vec<u8>, earlier_peers: &[Vec<usize>], digits: u32, all: &mut Vec<u8>) {
        let Some(peers) = earlier_peers.get(board.len()) else { return all.extend_from_slice(board) };
        for digit in bits(peers.iter().fold(digits, |left, &peer| left & !(1 << board[peer]))) {
            board.push(digit as u8);
            extend(board, earlier_peers, digits, all);
            board.pop();
        }
    }
    let peers = |cell: usize| (0..cell).filter(|&other| rules.must_differ(cell, other)).collect();
    let (earlier_peers, mut all): (Vec<_>, _) = ((0..rules.cells()).map(peers).collect(), Vec::new());
    extend(&mut (1..=rules.side() as u8).collect(), &earlier_peers, (2 << rules.side()) - 2, &mut all);
    all
}

/// One thread's means to draw boards.
pub(super) struct Filler {
    backend: Backend,
    rules: Rules,
    position: Position,
    guesses: Vec<Candidate>,
    plain: Vec<u8>,
}

impl Filler {
    pub(super) fn new(backend: Backend, rules: &Rules) -> Result<Self, PuzzleError> {
        let mut position = Position::blank(rules, Inference::All);
        if !(0..rules.side()).all(|digit| position.place(Candidate::new(digit, digit))) {
            return Err(PuzzleError::NoBoard);
        }
        Ok(Self { backend, rules: rules.clone(), position, guesses: Vec::new(), plain: vec![0; rules.cells()] })
    }

    /// From a first row that is in order, it puts a random digit in the first of the cells that have the fewest, and so
    /// on. The result gets a random disguise. Any board can come up, but not each as often.
    pub(super) fn fill(&mut self, random: &mut Random, board: &mut [u8], cancel: &Cancel) -> Result<(), PuzzleError> {
        let (mut dead_ends, mut restarts, mut next_restart) = (0, 0u32, 0);
        loop {
            if dead_ends >= next_restart {
                self.guesses.clear();
                self.position.undo_to(0);
                // Wrong first guesses are ruled out on a level of their own, so that the next board knows nothing of them.
                self.position.begin_level();
                restarts += 1;
                next_restart = dead_ends + (RESTART << restarts.trailing_zeros());
            }
            let Some((cell, digits)) = self.fewest_digits() else { break };
            let digit = bits(digits).nth(random.below(digits.count_ones() as usize)).expect("there are so many");
            let guess = Candidate::new(cell, digit);
            self.guesses.push(guess);
            self.position.begin_level();
            let mut is_possible = self.position.place(guess);
            while !is_possible {
                let wrong = self.guesses.pop().ok_or(PuzzleError::NoBoard)?;
                self.position.undo_to(self.guesses.len() + 1);
                is_possible = self.position.rule_out(wrong);
                dead_ends += 1;
            }
            cancel.check()?;
            if dead_ends >= MAX_DEAD_ENDS {
                return Err(PuzzleError::BoardNotFound { dead_ends: MAX_DEAD_ENDS });
            }
        }
        self.position.write(&mut self.plain);
        random_transform(&self.rules, random).apply_to_cells(&self.plain, board);
        Ok(())
    }

    /// The first of the open cells that have the fewest digits, with those digits.
    fn fewest_digits(&self) -> Option<(usize, u32)> {
        let cells = self.position.digits();
        let least = self.backend.vectorised(
            #[inline(always)]
            || {
                let mut least = u32::MAX;
                for (cell, digits) in (0..).zip(cells) {
                    // A cell with one digit wraps around to the highest numbers.
                    least = least.min(digits.count_ones().wrapping_sub(2) << 16 | cell);
                }
                least
            },
        );
        let cell = usize::from(least as u16);
        (cells[cell].count_ones() > 1).then_some((cell, cells[cell]))
    }
}
