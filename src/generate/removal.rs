//! Clues leave a puzzle in a given order, as long as its solution stays unique.
//!
//! This asks questions that have one true answer and doesn't care who answers them, so no change to the solver can
//! change what is left.

use super::givens::Givens;
use super::questions::Clue;
use super::swaps::Swaps;
use super::symmetry::Orbits;
use crate::board::Board;
use crate::random::Random;

/// No puzzle with fewer clues has just one solution (McGuire, Tugemann and Civario, 2012).
pub(super) const FEWEST_CLUES: usize = 17;

/// Among so many clues nearly every one is a naked single, so that cheap test is worth a branch of its own.
const CROWDED: usize = 56;

#[derive(Clone)]
pub(super) struct Removal {
    solution: Swaps,
    givens: Givens,
    clues: usize,
    /// No orbit goes that would leave fewer clues.
    target: usize,
    /// The orbits to try, by their numbers, and how many they are.
    order: [u8; 81],
    len: usize,
    /// How far through `order` it is.
    turn: usize,
    /// The cells of this turn's orbit that have been dealt with, and those of them that lost a clue, as bits.
    passed: usize,
    removed: u8,
}

impl Removal {
    /// Tries every orbit of `puzzle`, whose only solution is `solution`, in reading order.
    pub(super) fn new(puzzle: &Board, solution: &Board, orbits: &Orbits) -> Self {
        let (givens, clues) = (Givens::new(puzzle), puzzle.clues());
        let (mut order, mut len) = (std::array::from_fn(|orbit| orbit as u8), orbits.len());
        if clues < 81 {
            len = 0;
            for orbit in 0..orbits.len() {
                order[len] = orbit as u8;
                len += usize::from(orbits.has_clue(orbit, puzzle));
            }
        }
        Self { solution: Swaps::new(solution), givens, clues, target: 0, order, len, turn: 0, passed: 0, removed: 0 }
    }

    pub(super) fn shuffle(&mut self, random: &mut Random) {
        random.shuffle(&mut self.order[..self.len]);
    }

    pub(super) fn stop_at(&mut self, clues: usize) {
        self.target = clues;
    }

    pub(super) fn puzzle(&self) -> &Board {
        self.givens.board()
    }

    pub(super) fn solution(&self) -> &Board {
        self.solution.grid()
    }

    pub(super) fn clues(&self) -> usize {
        self.clues
    }

    /// See [`Givens::fall_to_box_singles`].
    pub(super) fn falls_to_box_singles(&self) -> bool {
        self.givens.clone().fall_to_box_singles(self.solution())
    }

    /// Removes clues until one takes a search to judge, and returns it: if the puzzle is now solvable with that digit
    /// forbidden, call [`put_back`](Self::put_back). `None` once every orbit has had its turn.
    pub(super) fn next_question(&mut self, orbits: &Orbits) -> Option<Clue> {
        if orbits.are_single_cells() { self.next_question_of_cells() } else { self.next_question_of_orbits(orbits) }
    }

    /// The usual case, which needs none of the bookkeeping within an orbit.
    fn next_question_of_cells(&mut self) -> Option<Clue> {
        let (mut turn, mut clues, mut question) = (self.turn + self.passed, self.clues, None);
        while turn < self.len && clues > self.target {
            let cell = self.order[turn];
            let clue = Clue { cell, digit: self.puzzle().0[usize::from(cell)] };
            self.givens.toggle(clue);
            clues -= 1;
            if !((clues >= CROWDED && self.givens.is_naked_single(clue)) || self.givens.force(clue)) {
                if !self.solution.can_change(clue, &self.givens) {
                    question = Some(clue);
                    break;
                }
                self.givens.toggle(clue);
                clues += 1;
            }
            turn += 1;
        }
        (self.turn, self.clues) = (turn, clues);
        (self.passed, self.removed) = (question.is_some().into(), question.is_some().into());
        question
    }

    fn next_question_of_orbits(&mut self, orbits: &Orbits) -> Option<Clue> {
        'turns: while self.turn < self.len && (self.clues > self.target || self.passed > 0) {
            let cells = orbits.cells(self.order[self.turn].into());
            if self.clues + self.passed >= self.target + cells.len() {
                // An orbit can go exactly if its cells can go one after the other.
                while let Some(&cell) = cells.get(self.passed) {
                    let clue = Clue { cell, digit: self.puzzle().0[usize::from(cell)] };
                    self.passed += 1;
                    if clue.digit == 0 {
                        continue;
                    }
                    self.givens.toggle(clue);
                    self.removed |= 1 << (self.passed - 1);
                    self.clues -= 1;
                    if self.givens.force(clue) {
                        continue;
                    }
                    if !self.solution.can_change(clue, &self.givens) {
                        return Some(clue);
                    }
                    self.put_back(orbits);
                    continue 'turns;
                }
            }
            self.end_turn();
        }
        None
    }

    /// The last clue was needed, so its whole orbit stays.
    #[inline]
    pub(super) fn put_back(&mut self, orbits: &Orbits) {
        for (place, &cell) in orbits.cells(self.order[self.turn].into()).iter().enumerate() {
            if (self.removed >> place) & 1 == 1 {
                self.givens.toggle(Clue { cell, digit: self.solution().0[usize::from(cell)] });
                self.clues += 1;
            }
        }
        self.end_turn();
    }

    fn end_turn(&mut self) {
        (self.turn, self.passed, self.removed) = (self.turn + 1, 0, 0);
    }
}
