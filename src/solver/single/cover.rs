//! The search without a tail: slower on average than the quick one, but no sparse board traps it.
//!
//! A puzzle is an exact cover of 324 constraints (a cell has a digit; a row, column or box has a given digit),
//! each a bitmask of its nine options. Three rules together keep the search free of a heavy tail on sparse boards:
//! branch on the smallest constraint of any kind; prefer the one that failed last; and, until the first solution,
//! restart with other ties after a growing number of dead ends.

use crate::board::{Board, Marks};
use crate::cancel::{Cancel, Cancelled};
use crate::random::Random;

const CONSTRAINTS: usize = 324;
const OPTIONS: u16 = 0x1ff;
/// Marks a constraint that a placed digit meets.
const MET: u16 = 1 << 15;
/// Dead ends before the first restart. Fewer cut more tails, but make hard puzzles start again more often.
const FIRST_PATIENCE: u64 = 256;

/// A digit in a cell: `9 * cell + digit - 1`.
type Candidate = u16;

/// Each candidate's four constraints, and its bit in each. The first 81 constraints are the cells.
static CONSTRAINTS_OF: [[(u16, u16); 4]; 729] = {
    let mut table = [[(0, 0); 4]; 729];
    let mut candidate = 0;
    while candidate < 729 {
        let (cell, digit) = (candidate / 9, candidate % 9);
        let (row, column) = (cell / 9, cell % 9);
        table[candidate as usize] = [
            (cell, 1 << digit),
            (81 + 9 * row + digit, 1 << column),
            (162 + 9 * column + digit, 1 << row),
            (243 + 9 * (row / 3 * 3 + column / 3) + digit, 1 << (row % 3 * 3 + column % 3)),
        ];
        candidate += 1;
    }
    table
};

/// The inverse: the candidate behind each bit of each constraint.
static CANDIDATES_OF: [[Candidate; 9]; CONSTRAINTS] = {
    let mut table = [[0; 9]; CONSTRAINTS];
    let mut i = 0;
    while i < 4 * 729 {
        let (constraint, bit) = CONSTRAINTS_OF[i / 4][i % 4];
        table[constraint as usize][bit.trailing_zeros() as usize] = (i / 4) as Candidate;
        i += 1;
    }
    table
};

/// The options left in every constraint.
#[derive(Clone, Debug)]
struct Position([u16; CONSTRAINTS]);

/// Constraints that are down to one option. Each gets there once; the spare slot takes unconditional writes.
#[derive(Clone, Debug)]
struct Forced {
    constraints: [u16; CONSTRAINTS + 1],
    len: usize,
}

impl Position {
    /// Places the givens and all that they force. `None` on a contradiction.
    fn of(marks: &Marks, forced: &mut Forced) -> Option<Self> {
        let (mut position, puzzle) = (Self([0; CONSTRAINTS]), marks.givens());
        for (cell, &digit) in puzzle.0.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            for (constraint, bit) in CONSTRAINTS_OF[9 * cell + usize::from(digit) - 1] {
                if std::mem::replace(&mut position.0[usize::from(constraint)], MET | bit) != 0 {
                    return None;
                }
            }
        }
        for cell in (0..81).filter(|&cell| puzzle.0[cell] == 0) {
            for (digit, constraints) in CONSTRAINTS_OF[9 * cell..][..9].iter().enumerate() {
                let all = constraints.iter().fold(0, |all, &(constraint, _)| all | position.0[usize::from(constraint)]);
                let keep = if all & MET == 0 && marks.0[cell] >> digit & 1 == 1 { OPTIONS } else { 0 };
                for &(constraint, bit) in constraints {
                    position.0[usize::from(constraint)] |= bit & keep;
                }
            }
        }
        forced.len = 0;
        for (constraint, &options) in position.0.iter().enumerate() {
            forced.note(constraint as u16, options).ok()?;
        }
        position.propagate(forced).ok().map(|()| position)
    }

    /// Places what is forced until nothing is. The error is the constraint that ran out of options.
    fn propagate(&mut self, forced: &mut Forced) -> Result<(), u16> {
        while forced.len > 0 {
            forced.len -= 1;
            let constraint = usize::from(forced.constraints[forced.len]);
            if self.0[constraint] & MET == 0 {
                self.place(CANDIDATES_OF[constraint][self.0[constraint].trailing_zeros() as usize], forced)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn place(&mut self, candidate: Candidate, forced: &mut Forced) -> Result<(), u16> {
        let constraints = &CONSTRAINTS_OF[usize::from(candidate)];
        for &(constraint, _) in constraints {
            self.0[usize::from(constraint)] |= MET;
        }
        for &(constraint, bit) in constraints {
            let mut rivals = self.0[usize::from(constraint)] & OPTIONS & !bit;
            while rivals != 0 {
                let rival = CANDIDATES_OF[usize::from(constraint)][rivals.trailing_zeros() as usize];
                rivals &= rivals - 1;
                for &(other, bit) in &CONSTRAINTS_OF[usize::from(rival)] {
                    self.0[usize::from(other)] &= !bit;
                    forced.note(other, self.0[usize::from(other)])?;
                }
            }
        }
        Ok(())
    }

    /// The first open constraint with the fewest options, looking round from `start`.
    fn smallest(&self, start: usize) -> usize {
        let ring = || (start..CONSTRAINTS).chain(0..start).filter(|&constraint| self.0[constraint] & MET == 0);
        let is_pair = |options: u16| (options & (options - 1)).is_power_of_two();
        ring()
            .find(|&constraint| is_pair(self.0[constraint]))
            .or_else(|| ring().min_by_key(|&constraint| self.0[constraint].count_ones()))
            .expect("a blank cell is an open constraint")
    }

    fn is_full(&self) -> bool {
        self.0[..81].iter().fold(MET, |all, options| all & options) != 0
    }

    fn board(&self) -> Board {
        let digit = |options: u16| if options & MET == 0 { 0 } else { options.trailing_zeros() as u8 + 1 };
        Board(std::array::from_fn(|cell| digit(self.0[cell])))
    }
}

impl Forced {
    /// Looks at a constraint that has just lost an option.
    #[inline]
    fn note(&mut self, constraint: u16, options: u16) -> Result<(), u16> {
        if options == 0 {
            return Err(constraint);
        }
        self.constraints[self.len] = constraint;
        self.len += usize::from(options & (options - 1) == 0);
        Ok(())
    }
}

/// A branching point that has options left to try.
#[derive(Clone, Debug)]
struct Branch {
    position: Position,
    constraint: usize,
    untried: u16,
}

/// A search that stops at each solution, and can go on from there.
#[derive(Clone, Debug)]
pub(crate) struct Cover {
    position: Position,
    /// Whether `position` is consistent and still to be explored.
    fresh: bool,
    branches: Vec<Branch>,
    forced: Forced,
    last_failed: Option<usize>,
    /// `None` after the first solution, when a restart would find it again.
    restarts: Option<Restarts>,
}

#[derive(Clone, Debug)]
struct Restarts {
    root: Position,
    random: Random,
    dead_ends: u64,
    patience: u64,
}

impl Cover {
    pub(super) fn new(puzzle: &Board) -> Self {
        Self::of_marks(&Marks::from(*puzzle))
    }

    pub(crate) fn of_marks(marks: &Marks) -> Self {
        let mut forced = Forced { constraints: [0; CONSTRAINTS + 1], len: 0 };
        let root = Position::of(marks, &mut forced);
        Self {
            position: root.clone().unwrap_or(Position([0; CONSTRAINTS])),
            fresh: root.is_some(),
            branches: Vec::new(),
            forced,
            last_failed: None,
            restarts: root.map(|root| Restarts {
                root,
                random: Random::keyed(&[0]),
                dead_ends: 0,
                patience: FIRST_PATIENCE,
            }),
        }
    }

    /// Where [`Cover::seek`] last stopped.
    pub(crate) fn board(&self) -> Board {
        self.position.board()
    }

    /// Moves `position` to the next solution, if there is one.
    pub(crate) fn seek(&mut self, cancel: &Cancel) -> Result<bool, Cancelled> {
        loop {
            cancel.check()?;
            if let Some(is_solved) = self.seek_within(&mut { FIRST_PATIENCE }) {
                return Ok(is_solved);
            }
        }
    }

    /// The same, but it pauses and returns `None` once it has used up `dead_ends`. Pauses don't change its path.
    pub(crate) fn seek_within(&mut self, dead_ends: &mut u64) -> Option<bool> {
        loop {
            if std::mem::take(&mut self.fresh) {
                if self.position.is_full() {
                    self.restarts = None;
                    return Some(true);
                }
                let open = self.last_failed.filter(|&constraint| self.position.0[constraint] & MET == 0);
                let start = self.draw(CONSTRAINTS);
                let constraint = open.unwrap_or_else(|| self.position.smallest(start));
                let untried = self.position.0[constraint];
                let option = self.pick(untried);
                self.branches.push(Branch { position: self.position.clone(), constraint, untried: untried ^ option });
                self.try_option(constraint, option);
            } else {
                let Some(&Branch { constraint, untried, .. }) = self.branches.last() else { return Some(false) };
                *dead_ends = dead_ends.checked_sub(1)?;
                if self.restart_if_due() {
                    continue;
                }
                let (option, top) = (self.pick(untried), self.branches.len() - 1);
                self.position.clone_from(&self.branches[top].position);
                self.branches[top].untried ^= option;
                self.branches.truncate(top + usize::from(untried != option));
                self.try_option(constraint, option);
            }
        }
    }

    fn try_option(&mut self, constraint: usize, option: u16) {
        self.forced.len = 0;
        let candidate = CANDIDATES_OF[constraint][option.trailing_zeros() as usize];
        let placed = self.position.place(candidate, &mut self.forced);
        match placed.and_then(|()| self.position.propagate(&mut self.forced)) {
            Ok(()) => self.fresh = true,
            Err(failed) => self.last_failed = Some(usize::from(failed)),
        }
    }

    /// Counts a dead end, and goes back to the root if it was one too many.
    fn restart_if_due(&mut self) -> bool {
        let Some(restarts) = &mut self.restarts else { return false };
        restarts.dead_ends += 1;
        if restarts.dead_ends < restarts.patience {
            return false;
        }
        restarts.dead_ends = 0;
        restarts.patience += restarts.patience / 2;
        self.position.clone_from(&restarts.root);
        self.branches.clear();
        self.fresh = true;
        true
    }

    /// A tie-break below `bound`: random while restarts can gain from it.
    fn draw(&mut self, bound: usize) -> usize {
        self.restarts.as_mut().map_or(0, |restarts| restarts.random.below(bound))
    }

    /// One bit of `options`.
    fn pick(&mut self, mut options: u16) -> u16 {
        for _ in 0..self.draw(options.count_ones() as usize) {
            options &= options - 1;
        }
        options & options.wrapping_neg()
    }
}
