//! One attempt at a puzzle: clues leave a grid in a seeded order, as long as the solution stays unique.
//!
//! This file defines what a seed gives. It asks questions that have one true answer and doesn't care who
//! answers them, so no change to the solver can change a puzzle.

use super::{Generated, PuzzleError, PuzzleOptions, Symmetry};
use crate::board::Board;
use crate::random::Random;
use crate::rate::{Level, level_of};

/// Keeps this use of a seed apart from all others.
const PURPOSE: u64 = u64::from_le_bytes(*b"puzzles\0");
/// No puzzle with fewer clues has just one solution (McGuire, Tugemann and Civario, 2012).
pub(super) const FEWEST_CLUES: usize = 17;

/// A quarter turn leaves so few patterns that many grids have no puzzle at all with 24 or 25 clues. So there, after
/// every so many attempts, puzzle `i` moves on to a reserve grid: `i + PUZZLES`, `i + 2 * PUZZLES`, and so on.
const ATTEMPTS_A_GRID: u32 = 4096;
/// How many puzzles a seed has. The grids from here on are the reserves.
pub(crate) const PUZZLES: u128 = 1 << 64;

/// Options that were found possible, in the form that attempts need.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    seed: u64,
    orbits: Vec<Vec<u8>>,
    /// The clue counts to aim at, ascending. Empty: remove all that can go.
    targets: Vec<usize>,
    level: Option<Level>,
    has_reserves: bool,
}

impl Plan {
    pub(super) fn new(seed: u64, options: &PuzzleOptions) -> Result<Self, PuzzleError> {
        let mut targets = Vec::new();
        if let Some(clues) = &options.clues {
            targets.extend((FEWEST_CLUES..=81).filter(|count| clues.contains(count)));
            if targets.is_empty() {
                return Err(PuzzleError::ImpossibleClues);
            }
            targets.retain(|&count| options.symmetry.allows(count));
            if targets.is_empty() {
                return Err(PuzzleError::ImpossibleSymmetry);
            }
        }
        let has_reserves = options.symmetry == Symmetry::Rotate90;
        Ok(Self { seed, orbits: options.symmetry.orbits(), targets, level: options.level, has_reserves })
    }

    pub(super) fn most_clues(&self) -> usize {
        self.targets.last().copied().unwrap_or(81)
    }

    /// The index of the grid that attempt `number` at puzzle `index` works on, if it is not `index` itself.
    pub(super) fn reserve_grid(&self, index: u128, number: u32) -> Option<u128> {
        (self.has_reserves && number >= ATTEMPTS_A_GRID).then(|| index + u128::from(number / ATTEMPTS_A_GRID) * PUZZLES)
    }
}

/// Has [`Attempt::puzzle`] a solution with another digit than `digit` in the blank `cell`?
#[derive(Clone, Copy, Debug)]
pub(super) struct Question {
    pub(super) cell: usize,
    pub(super) digit: u8,
}

#[derive(Clone)]
pub(super) struct Attempt {
    solution: Board,
    puzzle: Board,
    /// The digits given in each row, column and box, as bits 1 to 9.
    given: [[u16; 9]; 3],
    clues: usize,
    target: usize,
    /// Indices of orbits.
    order: [u8; 81],
    /// How far through `order` it is, and how many cells of that orbit are out.
    orbit: usize,
    removed: usize,
}

const ALL_DIGITS: u16 = 0b11_1111_1110;

impl Attempt {
    /// Attempt `number` at puzzle `index`.
    pub(super) fn new(plan: &Plan, index: u128, number: u32, solution: &Board) -> Self {
        let mut random = Random::keyed(&[PURPOSE, plan.seed, index as u64, number.into()]);
        let mut order = std::array::from_fn(|orbit| orbit as u8);
        random.shuffle(&mut order[..plan.orbits.len()]);
        let target = plan.targets.get(random.below(plan.targets.len())).copied().unwrap_or(0);
        let (solution, given) = (*solution, [[ALL_DIGITS; 9]; 3]);
        Self { solution, puzzle: solution, given, clues: 81, target, order, orbit: 0, removed: 0 }
    }

    pub(super) fn puzzle(&self) -> &Board {
        &self.puzzle
    }

    /// Removes clues until one takes a search to judge. `None` once the attempt is over.
    pub(super) fn next_question(&mut self, plan: &Plan) -> Option<Question> {
        while self.orbit < plan.orbits.len() && (self.clues > self.target || self.removed > 0) {
            let cells = &plan.orbits[usize::from(self.order[self.orbit])];
            if self.removed == cells.len() || self.clues + self.removed < self.target + cells.len() {
                (self.orbit, self.removed) = (self.orbit + 1, 0);
                continue;
            }
            // An orbit can go exactly if its cells can go one after the other.
            let cell = usize::from(cells[self.removed]);
            self.toggle(cell);
            self.removed += 1;
            self.clues -= 1;
            let question = Question { cell, digit: self.solution.0[cell] };
            if !self.is_single(question) {
                return Some(question);
            }
        }
        None
    }

    /// The answer to the last question was yes: its orbit stays.
    pub(super) fn put_back(&mut self, plan: &Plan) {
        for &cell in &plan.orbits[usize::from(self.order[self.orbit])][..self.removed] {
            self.toggle(usize::from(cell));
        }
        (self.clues, self.orbit, self.removed) = (self.clues + self.removed, self.orbit + 1, 0);
    }

    /// What the finished attempt made, if it meets every condition.
    pub(super) fn result(&self, plan: &Plan) -> Option<Generated> {
        let wanted = self.clues <= plan.most_clues()
            && plan.level.is_none_or(|level| level_of(&self.puzzle, &self.solution) == level);
        wanted.then_some(Generated { puzzle: self.puzzle, solution: self.solution })
    }

    fn toggle(&mut self, cell: usize) {
        let digit = self.solution.0[cell];
        self.puzzle.0[cell] ^= digit;
        for (given, unit) in self.given.iter_mut().zip(units(cell)) {
            given[unit] ^= 1 << digit;
        }
    }

    /// Whether the cell's row, column and box already hold all other digits, which answers the question with no.
    fn is_single(&self, Question { cell, digit }: Question) -> bool {
        let [row, column, block] = units(cell);
        self.given[0][row] | self.given[1][column] | self.given[2][block] | (1 << digit) == ALL_DIGITS
    }
}

fn units(cell: usize) -> [usize; 3] {
    [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3]
}
