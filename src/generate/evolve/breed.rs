//! From boards to children: minimal puzzles that are as near to them as chance allows.
//!
//! A board with several solutions takes clues from one of them until it has no other. Then it is minimised.

use crate::board::Board;
use crate::generate::givens::{Givens, clues_of, with};
use crate::generate::questions::{Answer, Asker, Clue, Question, Tasks};
use crate::generate::removal::Removal;
use crate::generate::symmetry::{Orbits, Symmetry};
use crate::random::Random;

/// A minimal puzzle.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) puzzle: Board,
    pub(super) solution: Board,
}

/// A board on its way to being a child. It has its own random numbers, so the order of the answers doesn't matter.
pub(super) struct Embryo {
    pub(super) board: Board,
    random: Random,
    /// Once it has grown, unless it had no solution.
    pub(super) child: Option<Child>,
}

impl Embryo {
    pub(super) fn new(board: &Board, random: &mut Random) -> Self {
        Self { board: *board, random: Random::keyed(&[random.next_u64()]), child: None }
    }

    /// `parent` with a random clue less, and another that fits. Such a child lands further from its parent than a
    /// neighbour does, and may have more clues.
    pub(super) fn mutant(parent: &Board, random: &mut Random) -> Self {
        let mut givens = Givens::new(parent);
        givens.toggle(clues_of(parent).nth(random.below(parent.clues())).expect("a puzzle has clues"));
        // The cell that was just emptied has a candidate, so this ends.
        loop {
            let clue = Clue { cell: random.below(81) as u8, digit: random.below(9) as u8 + 1 };
            let cell = usize::from(clue.cell);
            if givens.board().0[cell] == 0 && (givens.candidates(cell) >> (clue.digit - 1)) & 1 == 1 {
                return Self::new(&with(*givens.board(), clue), random);
            }
        }
    }

    /// Takes a clue from `one` solution that rules out the `other`.
    fn repair(&mut self, one: &Board, other: &Board) {
        let cells = || (0..81).filter(|&cell| one.0[cell] != other.0[cell]);
        let cell = cells().nth(self.random.below(cells().count())).expect("two solutions differ");
        self.board.0[cell] = one.0[cell];
    }
}

/// Grows embryos into children. Each is asked for solutions under the number of its place, until its removal becomes
/// a task.
pub(super) struct Nursery<'a> {
    embryos: &'a mut [Embryo],
    /// The places of those that wait to be asked for solutions.
    unsolved: Vec<usize>,
    orbits: Orbits,
    tasks: Tasks<(usize, Removal)>,
}

impl<'a> Nursery<'a> {
    pub(super) fn new(embryos: &'a mut [Embryo]) -> Self {
        Self { unsolved: (0..embryos.len()).collect(), embryos, orbits: Symmetry::None.orbits(), tasks: Tasks::new() }
    }
}

impl Asker for Nursery<'_> {
    fn ask(&mut self) -> Option<(usize, &Board, Question)> {
        while let Some(task) = self.tasks.ready.pop() {
            let (place, removal) = &mut self.tasks[task];
            if let Some(clue) = removal.next_question(&self.orbits) {
                return Some((task, self.tasks[task].1.puzzle(), Question::SolvableWithout(clue)));
            }
            self.embryos[*place].child = Some(Child { puzzle: *removal.puzzle(), solution: *removal.solution() });
            self.tasks.end(task);
        }
        let place = self.unsolved.pop()?;
        Some((place, &self.embryos[place].board, Question::Solutions(2)))
    }

    fn hear(&mut self, task: usize, answer: Answer<'_>) {
        match answer {
            Answer::Solutions(_, []) => {}
            Answer::Solutions(puzzle, [solution]) => {
                let mut removal = Removal::new(puzzle, solution, &self.orbits);
                removal.shuffle(&mut self.embryos[task].random);
                let task = self.tasks.begin((task, removal));
                self.tasks.ready.push(task);
            }
            Answer::Solutions(_, [one, other, ..]) => {
                self.embryos[task].repair(one, other);
                self.unsolved.push(task);
            }
            Answer::SolvableWithout(is_needed) => {
                if is_needed {
                    self.tasks[task].1.put_back(&self.orbits);
                }
                self.tasks.ready.push(task);
            }
        }
    }
}
