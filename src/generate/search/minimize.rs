//! Removing clues until none can go, and asking whether any can.

use crate::board::Board;
use crate::generate::questions::{Answer, Asker, Question, Tasks};
use crate::generate::removal::Removal;
use crate::generate::symmetry::{Orbits, Symmetry};
use crate::random::Random;
use crate::rate::RateError;

/// Keeps this use of a seed apart from all others.
const PURPOSE: u64 = u64::from_le_bytes(*b"minimize");

/// How [`Solver::minimize`](crate::Solver::minimize) removes clues. By default, one by one, with seed 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MinimizeOptions {
    pub(crate) seed: u64,
    pub(crate) symmetry: Symmetry,
}

impl MinimizeOptions {
    /// Seed 0, and no symmetry.
    pub fn new() -> Self {
        Self::default()
    }

    /// With the puzzle, the seed decides the order in which clues are tried.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Removes the clues of an orbit together or not at all, so that a symmetric puzzle stays symmetric.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// What a seed gives is a promise, so this must never change.
    fn random(&self, puzzle: &Board) -> Random {
        let mut key = [0; 13];
        key[..3].copy_from_slice(&[PURPOSE, self.seed, puzzle.0[80].into()]);
        for (part, &cells) in key[3..].iter_mut().zip(puzzle.0.as_chunks().0) {
            *part = u64::from_le_bytes(cells);
        }
        Random::keyed(&key)
    }
}

/// Each puzzle is first asked for two solutions, under the number of its place. If it has just one, its removal becomes
/// a task.
pub(super) struct Minimize<'a> {
    puzzles: &'a [Board],
    results: &'a mut [Result<Board, RateError>],
    options: MinimizeOptions,
    orbits: Orbits,
    started: usize,
    tasks: Tasks<(usize, Removal)>,
}

impl<'a> Minimize<'a> {
    pub(super) fn new(
        puzzles: &'a [Board],
        options: &MinimizeOptions,
        results: &'a mut [Result<Board, RateError>],
    ) -> Self {
        let orbits = options.symmetry.orbits();
        Self { puzzles, results, options: *options, orbits, started: 0, tasks: Tasks::new() }
    }
}

impl Asker for Minimize<'_> {
    fn ask(&mut self) -> Option<(usize, &Board, Question)> {
        while let Some(task) = self.tasks.ready.pop() {
            let (place, removal) = &mut self.tasks[task];
            if let Some(clue) = removal.next_question(&self.orbits) {
                return Some((task, self.tasks[task].1.puzzle(), Question::SolvableWithout(clue)));
            }
            self.results[*place] = Ok(*removal.puzzle());
            self.tasks.end(task);
        }
        let puzzle = self.puzzles.get(self.started)?;
        self.started += 1;
        Some((self.started - 1, puzzle, Question::Solutions(2)))
    }

    fn hear(&mut self, task: usize, answer: Answer<'_>) {
        match answer {
            Answer::Solutions(_, []) => self.results[task] = Err(RateError::Unsolvable),
            Answer::Solutions(puzzle, [solution]) => {
                let mut removal = Removal::new(puzzle, solution, &self.orbits);
                removal.shuffle(&mut self.options.random(puzzle));
                let task = self.tasks.begin((task, removal));
                self.tasks.ready.push(task);
            }
            Answer::Solutions(..) => self.results[task] = Err(RateError::Multiple),
            Answer::SolvableWithout(is_needed) => {
                if is_needed {
                    self.tasks[task].1.put_back(&self.orbits);
                }
                self.tasks.ready.push(task);
            }
        }
    }
}

/// Like [`Minimize`], but a puzzle's task ends at the first clue that can go.
pub(super) struct AreMinimal<'a> {
    puzzles: &'a [Board],
    results: &'a mut [bool],
    orbits: Orbits,
    started: usize,
    tasks: Tasks<(usize, Removal)>,
}

impl<'a> AreMinimal<'a> {
    pub(super) fn new(puzzles: &'a [Board], results: &'a mut [bool]) -> Self {
        results.fill(false);
        Self { puzzles, results, orbits: Symmetry::None.orbits(), started: 0, tasks: Tasks::new() }
    }
}

impl Asker for AreMinimal<'_> {
    fn ask(&mut self) -> Option<(usize, &Board, Question)> {
        while let Some(task) = self.tasks.ready.pop() {
            let (place, removal) = &mut self.tasks[task];
            let (question, clues) = (removal.next_question(&self.orbits), self.puzzles[*place].clues());
            // The clue in question is out, and so is any that went without a question.
            match question {
                Some(clue) if removal.clues() + 1 == clues => {
                    return Some((task, self.tasks[task].1.puzzle(), Question::SolvableWithout(clue)));
                }
                _ => self.results[*place] = removal.clues() == clues,
            }
            self.tasks.end(task);
        }
        let puzzle = self.puzzles.get(self.started)?;
        self.started += 1;
        Some((self.started - 1, puzzle, Question::Solutions(2)))
    }

    fn hear(&mut self, task: usize, answer: Answer<'_>) {
        match answer {
            Answer::Solutions(puzzle, [solution]) => {
                let task = self.tasks.begin((task, Removal::new(puzzle, solution, &self.orbits)));
                self.tasks.ready.push(task);
            }
            Answer::Solutions(..) => {}
            Answer::SolvableWithout(true) => {
                self.tasks[task].1.put_back(&self.orbits);
                self.tasks.ready.push(task);
            }
            Answer::SolvableWithout(false) => self.tasks.end(task),
        }
    }
}
