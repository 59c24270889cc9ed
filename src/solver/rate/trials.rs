//! Trial and error: assume a wrong candidate, follow the singles, and count the steps to a contradiction.
//!
//! Steps alternate, and each does everything that it can at once, so no order of cells or digits comes into it:
//!
//! - an odd step strikes out whatever sees a placed digit. It fails if a *constraint* (a cell, or a digit in a unit)
//!   is left without a candidate;
//! - an even step places every naked and hidden single. It fails if two of them share a constraint.
//!
//! The trials run side by side, one in each bit of a word.

use super::cells::Cells;
use super::marks::Marks;
use crate::simd::Quad;

/// A trial that lasts longer counts as never failing. Part of the score's definition.
pub(super) const MAX_STEPS: u32 = 47;

const LANES: usize = 128;

/// A bit for each trial.
type Lanes = Quad;

#[derive(Clone, Copy, Default)]
struct Candidate {
    alive: Lanes,
    placed: Lanes,
    /// Its cell, and its digit in the row, column and box.
    constraints: [u16; 4],
    cell: u8,
    digit: u8,
}

/// The trials in which a constraint has a placed candidate, at least one alive, and at least two.
#[derive(Clone, Copy, Default)]
struct Constraint {
    placed: Lanes,
    one: Lanes,
    two: Lanes,
}

/// What one trial of every wrong candidate found.
pub(super) struct Wave {
    pub(super) steps: u32,
    pub(super) tried: u32,
    pub(super) failed: u32,
}

/// Working memory, which can be used again.
#[derive(Default)]
pub(super) struct Trials {
    /// The wrong ones first.
    candidates: Vec<Candidate>,
    constraints: Vec<Constraint>,
    failed: Vec<usize>,
}

impl Trials {
    /// Tries every wrong candidate for `min_steps`, or for as many more as the first failure takes, and strikes out
    /// those that fail.
    pub(super) fn wave(&mut self, marks: &mut Marks, min_steps: u32) -> Wave {
        let wrong = self.load(marks);
        let mut steps = MAX_STEPS;
        self.failed.clear();
        for first in (0..wrong).step_by(LANES) {
            let Some((taken, failed)) = self.run(first, LANES.min(wrong - first), min_steps, steps) else { continue };
            if taken < steps {
                steps = taken;
                self.failed.clear();
            }
            failed.for_each_bit(|lane| self.failed.push(first + lane));
        }
        for &index in &self.failed {
            let Candidate { cell, digit, .. } = self.candidates[index];
            marks.strike_out(Cells::only(cell.into()), digit.into());
        }
        Wave { steps, tried: wrong as u32, failed: self.failed.len() as u32 }
    }

    /// Lists the candidates and the open constraints, and returns how many candidates are wrong.
    fn load(&mut self, marks: &Marks) -> usize {
        let units = |cell: usize| [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
        // Each open constraint has one right candidate, so numbering four for each open cell leaves no gaps.
        let (mut of_cell, mut of_unit, mut count) = ([0; 81], [[0; 27]; 9], 0);
        marks.open().for_each(|cell| {
            of_cell[cell] = count;
            for (unit, kind) in units(cell).into_iter().zip(1..) {
                of_unit[marks.digit(cell)][unit] = count + kind;
            }
            count += 4;
        });
        self.constraints.resize(count.into(), Constraint::default());

        let candidate = |cell: usize, digit: usize| {
            let ([row, column, square], of_unit) = (units(cell), &of_unit[digit]);
            let constraints = [of_cell[cell], of_unit[row], of_unit[column], of_unit[square]];
            Candidate { constraints, cell: cell as u8, digit: digit as u8, ..Candidate::default() }
        };
        self.candidates.clear();
        for (digit, &cells) in marks.wrong().iter().enumerate() {
            cells.for_each(|cell| self.candidates.push(candidate(cell, digit)));
        }
        let wrong = self.candidates.len();
        marks.open().for_each(|cell| self.candidates.push(candidate(cell, marks.digit(cell))));
        wrong
    }

    /// Tries `count` candidates from `first` on. Returns the first step from `min_steps` to `max_steps` by which any
    /// has failed, with those that have.
    fn run(&mut self, first: usize, count: usize, min_steps: u32, max_steps: u32) -> Option<(u32, Lanes)> {
        self.constraints.fill(Constraint::default());
        for candidate in &mut self.candidates {
            (candidate.alive, candidate.placed) = (!Lanes::ZERO, Lanes::ZERO);
        }
        for (lane, candidate) in self.candidates[first..first + count].iter_mut().enumerate() {
            candidate.placed = Lanes::bit(lane);
            for index in candidate.constraints {
                let constraint = &mut self.constraints[usize::from(index)];
                constraint.placed = constraint.placed | candidate.placed;
            }
        }
        let mut failed = Lanes::ZERO;
        for step in 1..=max_steps {
            let (failures, moving) = if step % 2 == 1 { (self.strike_out(), !Lanes::ZERO) } else { self.place() };
            failed = failed | failures;
            if (moving & !failed).is_zero() {
                return (!failed.is_zero()).then_some((step.max(min_steps), failed));
            }
            if step >= min_steps && !failed.is_zero() {
                return Some((step, failed));
            }
        }
        None
    }

    /// An odd step. Returns the trials that fail.
    fn strike_out(&mut self) -> Lanes {
        let constraints = self.constraints.as_mut_slice();
        for constraint in constraints.iter_mut() {
            (constraint.one, constraint.two) = (Lanes::ZERO, Lanes::ZERO);
        }
        for candidate in &mut self.candidates {
            let indices = candidate.constraints.map(usize::from);
            let seen = indices.iter().fold(Lanes::ZERO, |seen, &index| seen | constraints[index].placed);
            let alive = candidate.alive & (candidate.placed | !seen);
            candidate.alive = alive;
            for index in indices {
                let Constraint { one, two, .. } = constraints[index];
                (constraints[index].one, constraints[index].two) = (one | alive, two | one & alive);
            }
        }
        !constraints.iter().fold(!Lanes::ZERO, |all, constraint| all & constraint.one)
    }

    /// An even step. Returns the trials that fail, and those that placed something.
    fn place(&mut self) -> (Lanes, Lanes) {
        let constraints = self.constraints.as_mut_slice();
        let (mut failed, mut moving) = (Lanes::ZERO, Lanes::ZERO);
        for candidate in &mut self.candidates {
            let indices = candidate.constraints.map(usize::from);
            let rivalled = indices.iter().fold(!Lanes::ZERO, |all, &index| all & constraints[index].two);
            let single = candidate.alive & !(rivalled | candidate.placed);
            candidate.placed = candidate.placed | single;
            moving = moving | single;
            for index in indices {
                let placed = constraints[index].placed;
                failed = failed | placed & single;
                constraints[index].placed = placed | single;
            }
        }
        (failed, moving)
    }
}
