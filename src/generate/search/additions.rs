//! Which single clues give a board exactly one solution.
//!
//! Trying every digit everywhere would take some 250 searches. The board's solutions spare most of them:
//!
//! - If it has only a few, they are listed, and the clues that just one of them holds are the answer.
//! - Otherwise clues are tried one by one. A clue that leaves two solutions is no good, and neither is any other that
//!   those two share, which is most of their cells.

use crate::board::Board;
use crate::generate::givens::with;
use crate::generate::questions::{Answer, Asker, Clue, Question, Tasks};

/// Solutions to list before clues are tried one by one. More settle more boards at once, and are wasted on the others.
const FEW_SOLUTIONS: usize = 48;

/// A set of clues: for each cell its digits, with 1 as the lowest bit.
#[derive(Clone, Copy)]
pub(super) struct Clues(pub(super) [u16; 81]);

impl Clues {
    pub(super) const NONE: Self = Self([0; 81]);

    pub(super) fn insert(&mut self, Clue { cell, digit }: Clue) {
        self.0[usize::from(cell)] |= 1 << (digit - 1);
    }

    pub(super) fn remove(&mut self, Clue { cell, digit }: Clue) {
        self.0[usize::from(cell)] &= !(1 << (digit - 1));
    }

    /// By cell, then by digit.
    pub(super) fn iter(self) -> impl Iterator<Item = Clue> {
        let (mut rest, mut cell) = (self, 0);
        std::iter::from_fn(move || rest.pop(&mut cell))
    }

    /// Takes out the first clue from `cell` on, and moves `cell` up to it.
    fn pop(&mut self, cell: &mut usize) -> Option<Clue> {
        *cell += self.0[*cell..].iter().position(|&digits| digits != 0)?;
        let clue = Clue { cell: *cell as u8, digit: self.0[*cell].trailing_zeros() as u8 + 1 };
        self.remove(clue);
        Some(clue)
    }
}

/// A board, and the clues that may be added to it. One that it has already stands for adding nothing.
#[derive(Clone, Copy)]
pub(super) struct Base {
    pub(super) board: Board,
    pub(super) choices: Clues,
}

/// The work on a base with many solutions.
struct Trial {
    place: usize,
    /// The choices that are neither tried nor ruled out. None is before `cell`.
    untried: Clues,
    cell: usize,
}

/// Finds, for each base, the choices that leave exactly one solution.
pub(super) struct Additions<'a> {
    bases: &'a [Base],
    results: &'a mut [Clues],
    started: usize,
    trials: Vec<Trial>,
    /// The trials that have no question out. These go first, since each answer may spare further questions.
    waiting: Vec<usize>,
    /// The trial to get a further lane when no other work is left. Those that are done drop out of the ring.
    ring: std::collections::VecDeque<usize>,
    tasks: Tasks<Task>,
    /// The board last asked about.
    board: Board,
}

#[derive(Clone, Copy)]
enum Task {
    List { place: usize },
    Try { trial: usize, clue: Clue, is_extra: bool },
}

impl<'a> Additions<'a> {
    pub(super) fn new(bases: &'a [Base], results: &'a mut [Clues]) -> Self {
        results.fill(Clues::NONE);
        let (trials, waiting, ring) = Default::default();
        Self { bases, results, started: 0, trials, waiting, ring, tasks: Tasks::new(), board: Board::EMPTY }
    }

    fn next_task(&mut self) -> Option<Task> {
        while let Some(trial) = self.waiting.pop() {
            if let Some(clue) = self.trials[trial].next_clue() {
                return Some(Task::Try { trial, clue, is_extra: false });
            }
        }
        if self.started < self.bases.len() {
            self.started += 1;
            return Some(Task::List { place: self.started - 1 });
        }
        loop {
            let trial = self.ring.pop_front()?;
            if let Some(clue) = self.trials[trial].next_clue() {
                self.ring.push_back(trial);
                return Some(Task::Try { trial, clue, is_extra: true });
            }
        }
    }

    fn hear_list(&mut self, place: usize, solutions: &[Board]) {
        let (mut once, mut twice) = ([0u16; 81], [0u16; 81]);
        for solution in solutions {
            for cell in 0..81 {
                let digit = 1 << (solution.0[cell] - 1);
                twice[cell] |= once[cell] & digit;
                once[cell] |= digit;
            }
        }
        let left = Clues(std::array::from_fn(|cell| self.bases[place].choices.0[cell] & !twice[cell]));
        if solutions.len() < FEW_SOLUTIONS {
            self.results[place] = Clues(std::array::from_fn(|cell| left.0[cell] & once[cell]));
        } else {
            self.waiting.push(self.trials.len());
            self.ring.push_back(self.trials.len());
            self.trials.push(Trial { place, untried: left, cell: 0 });
        }
    }
}

impl Trial {
    fn next_clue(&mut self) -> Option<Clue> {
        self.untried.pop(&mut self.cell)
    }

    fn rule_out_shared(&mut self, one: &Board, other: &Board) {
        for cell in self.cell..81 {
            self.untried.0[cell] &= !(u16::from(one.0[cell] == other.0[cell]) << (one.0[cell] - 1));
        }
    }
}

impl Asker for Additions<'_> {
    fn ask(&mut self) -> Option<(usize, &Board, Question)> {
        let task = self.next_task()?;
        let limit;
        (self.board, limit) = match task {
            Task::List { place } => (self.bases[place].board, FEW_SOLUTIONS),
            Task::Try { trial, clue, .. } => (with(self.bases[self.trials[trial].place].board, clue), 2),
        };
        Some((self.tasks.begin(task), &self.board, Question::Solutions(limit)))
    }

    fn hear(&mut self, task: usize, answer: Answer<'_>) {
        let Answer::Solutions(_, solutions) = answer else { unreachable!("only solutions were asked for") };
        match self.tasks[task] {
            Task::List { place } => self.hear_list(place, solutions),
            Task::Try { trial, clue, is_extra } => {
                match solutions {
                    [] => {}
                    [_] => self.results[self.trials[trial].place].insert(clue),
                    [one, other, ..] => self.trials[trial].rule_out_shared(one, other),
                }
                if !is_extra {
                    self.waiting.push(trial);
                }
            }
        }
        self.tasks.end(task);
    }
}
