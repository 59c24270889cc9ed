//! Trial and error: assume a wrong candidate, follow the singles, and count the steps to a contradiction.
//!
//! Steps alternate, and each does everything that it can at once, so no order of cells or digits comes into it:
//!
//! - an odd step strikes out whatever sees a placed digit. It fails if a *constraint* (a cell, or a digit in a unit)
//!   is left without a candidate;
//! - an even step places every naked and hidden single. It fails if two of them share a constraint.
//!
//! The trials run side by side, one in each bit of a word.

use crate::rate::cells::Cells;
use crate::rate::progress::Progress;
use crate::simd::Quad;

/// A trial that lasts longer counts as never failing. Part of the score's definition.
pub(super) const MAX_STEPS: u32 = 47;

const LANES: usize = 128;

/// The row, column and box of each cell, numbered from 0 to 26.
static UNITS: [[u8; 3]; 81] = {
    let (mut units, mut cell) = ([[0; 3]; 81], 0);
    while cell < 81 {
        units[cell as usize] = [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
        cell += 1;
    }
    units
};

/// A bit for each trial.
type Lanes = Quad;

/// The trials in which a candidate has been struck out, and those in which it has been placed.
#[derive(Clone, Copy, Default)]
struct State {
    struck: Lanes,
    placed: Lanes,
}

impl State {
    /// Strikes it out where another candidate of its constraints is placed. Returns the trials in which it is alive.
    #[inline(always)]
    fn strike_out(&mut self, [a, b, c, d]: [&Constraint; 4]) -> Lanes {
        self.struck = self.struck | (a.placed | b.placed | c.placed | d.placed) & !self.placed;
        !self.struck
    }

    /// Places it where it has become the last of a constraint, and returns those trials.
    #[inline(always)]
    fn place(&mut self, [a, b, c, d]: [&Constraint; 4]) -> Lanes {
        let single = !(self.struck | self.placed | a.two & b.two & c.two & d.two);
        self.placed = self.placed | single;
        single
    }
}

#[derive(Clone, Copy)]
struct WrongCandidate {
    state: State,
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

impl Constraint {
    #[inline(always)]
    fn add_alive(&mut self, alive: Lanes) {
        (self.one, self.two) = (self.one | alive, self.two | self.one & alive);
    }

    /// Returns the trials in which another candidate was placed already.
    #[inline(always)]
    fn add_placed(&mut self, placed: Lanes) -> Lanes {
        let before = self.placed;
        self.placed = before | placed;
        before & placed
    }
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
    wrong: Vec<WrongCandidate>,
    /// The right candidate of each open cell.
    right: Vec<State>,
    /// Each open constraint has one right candidate, so the four of each of those are all that there are.
    constraints: Vec<[Constraint; 4]>,
    failed: Vec<usize>,
}

impl Trials {
    /// Tries every wrong candidate for `min_steps`, or for as many more as the first failure takes, and strikes out
    /// those that fail.
    pub(super) fn wave(&mut self, progress: &mut Progress, min_steps: u32) -> Wave {
        self.load(progress);
        let wrong = self.wrong.len();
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
            let WrongCandidate { cell, digit, .. } = self.wrong[index];
            progress.strike_out(Cells::only(cell.into()), digit.into());
        }
        Wave { steps, tried: wrong as u32, failed: self.failed.len() as u32 }
    }

    fn load(&mut self, progress: &Progress) {
        let units = |cell: usize| UNITS[cell].map(|unit| usize::from(unit & 31));
        let (mut of_cell, mut of_unit, mut count) = ([0; 81], [[0; 32]; 9], 0);
        progress.open().for_each(|cell| {
            of_cell[cell] = count;
            for (unit, kind) in units(cell).into_iter().zip(1..) {
                of_unit[progress.digit(cell)][unit] = count + kind;
            }
            count += 4;
        });
        self.right.resize(usize::from(count / 4), State::default());
        self.constraints.resize(self.right.len(), Default::default());

        self.wrong.clear();
        for ((digit, cells), of_unit) in (0..).zip(progress.wrong()).zip(&of_unit) {
            cells.for_each(|cell| {
                let [row, column, square] = units(cell);
                let constraints = [of_cell[cell], of_unit[row], of_unit[column], of_unit[square]];
                self.wrong.push(WrongCandidate { state: State::default(), constraints, cell: cell as u8, digit });
            });
        }
    }

    /// Tries `count` candidates from `first` on. Returns the first step from `min_steps` to `max_steps` by which any
    /// has failed, with those that have.
    fn run(&mut self, first: usize, count: usize, min_steps: u32, max_steps: u32) -> Option<(u32, Lanes)> {
        self.right.fill(State::default());
        self.wrong.iter_mut().for_each(|candidate| candidate.state = State::default());
        let constraints = self.constraints.as_flattened_mut();
        constraints.iter_mut().for_each(|constraint| constraint.placed = Lanes::ZERO);
        for (lane, candidate) in self.wrong[first..first + count].iter_mut().enumerate() {
            candidate.state.placed = Lanes::bit(lane);
            for index in candidate.constraints {
                constraints[usize::from(index)].add_placed(Lanes::bit(lane));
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
        for (state, constraints) in self.right.iter_mut().zip(&mut self.constraints) {
            let alive = state.strike_out(constraints.each_ref());
            constraints.iter_mut().for_each(|constraint| (constraint.one, constraint.two) = (alive, Lanes::ZERO));
        }
        let constraints = self.constraints.as_flattened_mut();
        for candidate in &mut self.wrong {
            let indices = candidate.constraints.map(usize::from);
            let alive = candidate.state.strike_out(indices.map(|index| &constraints[index]));
            indices.into_iter().for_each(|index| constraints[index].add_alive(alive));
        }
        !self.constraints.iter().fold(!Lanes::ZERO, |all, [a, b, c, d]| all & (a.one & b.one & c.one & d.one))
    }

    /// An even step. Returns the trials that fail, and those that placed something.
    fn place(&mut self) -> (Lanes, Lanes) {
        let (mut failed, mut moving) = (Lanes::ZERO, Lanes::ZERO);
        for (state, constraints) in self.right.iter_mut().zip(&mut self.constraints) {
            let single = state.place(constraints.each_ref());
            moving = moving | single;
            constraints.iter_mut().for_each(|constraint| failed = failed | constraint.add_placed(single));
        }
        let constraints = self.constraints.as_flattened_mut();
        for candidate in &mut self.wrong {
            let indices = candidate.constraints.map(usize::from);
            let single = candidate.state.place(indices.map(|index| &constraints[index]));
            moving = moving | single;
            indices.into_iter().for_each(|index| failed = failed | constraints[index].add_placed(single));
        }
        (failed, moving)
    }
}
