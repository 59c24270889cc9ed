//! Clues leave a puzzle in a given order, as long as its solution stays unique, or as long as singles solve it.
//!
//! This asks questions that have one true answer, so no change to the searches can change what is left.

use crate::cancel::{Cancel, Cancelled};
use crate::rules::{Ban, Candidate, Counter, Grids, Position, Rules};

/// The sets of cells that are filled or blank together.
pub(super) type Orbits = [Vec<usize>];

/// A puzzle with exactly one solution, whose clues are being tried.
pub(super) struct Dig {
    rules: Rules,
    pub(super) puzzle: Vec<u8>,
    pub(super) solution: Vec<u8>,
    pub(super) clues: usize,
    /// No orbit goes that would leave fewer clues.
    pub(super) target: usize,
    /// The orbits that are still to try, the next one last.
    order: Vec<u16>,
    /// The cells that have lost their clue in the turn of that orbit, as a mask of its places.
    removed: u8,
}

impl Dig {
    /// Tries every orbit that has a clue, in the order that `shuffle` puts them.
    pub(super) fn new(
        rules: &Rules,
        puzzle: &[u8],
        solution: &[u8],
        orbits: &Orbits,
        shuffle: impl FnOnce(&mut [u16]),
    ) -> Self {
        let has_clue = |&orbit: &u16| orbits[usize::from(orbit)].iter().any(|&cell| puzzle[cell] != 0);
        let mut order = Vec::with_capacity(orbits.len());
        order.extend((0..orbits.len() as u16).filter(has_clue));
        shuffle(&mut order);
        let (puzzle, solution, clues) = (puzzle.to_vec(), solution.to_vec(), clues(puzzle));
        Self { rules: rules.clone(), puzzle, solution, clues, target: 0, order, removed: 0 }
    }

    /// Removes the next clue, and returns it. If the puzzle is now solvable without that digit there, call
    /// [`put_back`](Self::put_back). An orbit can go exactly if its clues can go one after the other.
    fn remove_next(&mut self, orbits: &Orbits) -> Option<Ban> {
        while let Some(&orbit) = self.order.last() {
            let cells = &orbits[usize::from(orbit)];
            let may_go = self.removed != 0 || self.clues >= self.target + cells.len() || self.target == 0;
            if let Some(place) = cells.iter().position(|&cell| self.puzzle[cell] != 0).filter(|_| may_go) {
                self.removed |= 1 << place;
                self.clues -= 1;
                return Some(Ban { cell: cells[place] as u16, digit: std::mem::take(&mut self.puzzle[cells[place]]) });
            }
            self.removed = 0;
            self.order.pop();
        }
        None
    }

    /// Digs as far as singles still solve the puzzle, which they must do now. `position` must be blank, and is left so.
    pub(super) fn dig_for_singles(&mut self, position: &mut Position, orbits: &Orbits) {
        let order: Vec<&[usize]> = self.order.drain(..).rev().map(|orbit| &orbits[usize::from(orbit)][..]).collect();
        position.begin_level();
        self.try_for_singles(position, &order);
        position.undo_to(0);
    }

    /// Gives each of `orbits` its turn, where `position` has all other clues.
    ///
    /// More clues never make singles find less. So the work for the clues that two turns have in common is done once: the
    /// first half of the turns all start from the clues of the second half, and those from what the first half has kept.
    fn try_for_singles(&mut self, position: &mut Position, orbits: &[&[usize]]) {
        if orbits.iter().copied().flatten().all(|&cell| position.digits()[cell].is_power_of_two()) {
            for cells in orbits {
                if self.clues >= self.target + cells.len() {
                    cells.iter().for_each(|&cell| self.puzzle[cell] = 0);
                    self.clues -= cells.len();
                }
            }
        } else if orbits.len() > 1 && self.clues > self.target {
            let ((first, second), level) = (orbits.split_at(orbits.len() / 2), position.level());
            position.begin_level();
            self.give(position, second);
            self.try_for_singles(position, first);
            position.undo_to(level);
            self.give(position, first);
            self.try_for_singles(position, second);
        }
    }

    /// Places the clues that `orbits` have.
    fn give(&self, position: &mut Position, orbits: &[&[usize]]) {
        for &cell in orbits.iter().copied().flatten().filter(|&&cell| self.puzzle[cell] != 0) {
            assert!(position.place(Candidate::new(cell, usize::from(self.puzzle[cell]) - 1)), "there is a solution");
        }
    }

    /// The last clue was needed, so its whole orbit stays.
    fn put_back(&mut self, orbits: &Orbits) {
        let orbit = self.order.pop().expect("a clue was removed");
        for (place, &cell) in orbits[usize::from(orbit)].iter().enumerate() {
            if self.removed >> place & 1 == 1 {
                self.puzzle[cell] = self.solution[cell];
                self.clues += 1;
            }
        }
        self.removed = 0;
    }
}

pub(super) fn clues(puzzle: &[u8]) -> usize {
    puzzle.iter().filter(|&&cell| cell != 0).count()
}

/// Digs all puzzles side by side: each round asks about one clue of each. A puzzle stops early once `is_done` with it.
pub(super) fn dig_all(
    counter: &mut Counter,
    digs: &mut [Dig],
    orbits: &Orbits,
    is_done: impl Fn(usize, &Dig) -> bool,
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    let has_own_rules = digs.iter().any(|dig| dig.rules != digs[0].rules);
    let mut open: Vec<usize> = (0..digs.len()).collect();
    let (mut rules, mut puzzles, mut bans, mut counts) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    while !open.is_empty() {
        rules.clear();
        puzzles.clear();
        bans.clear();
        open.retain(|&index| {
            let dig = &mut digs[index];
            let Some(ban) = dig.remove_next(orbits) else { return false };
            if has_own_rules || rules.is_empty() {
                rules.push(dig.rules.clone());
            }
            puzzles.extend_from_slice(&dig.puzzle);
            bans.push(ban);
            true
        });
        counts.resize(open.len(), 0);
        let solution_of = |place: usize| &digs[open[place]].solution[..];
        counter.count_without(Grids::trusted(&rules, &puzzles), &bans, solution_of, &mut counts, cancel)?;
        for (&index, _) in open.iter().zip(&counts).filter(|&(_, &count)| count > 0) {
            digs[index].put_back(orbits);
        }
        open.retain(|&index| !is_done(index, &digs[index]));
    }
    Ok(())
}
