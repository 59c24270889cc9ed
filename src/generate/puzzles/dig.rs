//! Runs the attempts at a range of puzzles side by side, an attempt to a lane.

use super::attempt::Plan;
use super::options::{Generated, PuzzleError};
use super::schedule::{Schedule, Ticket};
use crate::board::Board;
use crate::cancel::Cancel;
use crate::generate::family::BoardFamily;
use crate::generate::questions::{Answer, Answerer, Asker, Question, Tasks};
use crate::generate::removal::Removal;
use crate::simd::Backend;
use std::ops::Range;

pub(super) struct Dig<'a> {
    answerer: Answerer,
    attempts: Attempts<'a>,
    /// The puzzles last lent out.
    made: Vec<Generated>,
}

impl<'a> Dig<'a> {
    pub(super) fn new(plan: &'a Plan, grids: &'a BoardFamily, indices: Range<u128>, backend: Backend) -> Self {
        let mut solutions = vec![Board::EMPTY; (indices.end - indices.start) as usize];
        grids.fill(indices.start, &mut solutions);
        let schedule = Schedule::new(solutions.len());
        let attempts = Attempts { plan, grids, start: indices.start, solutions, schedule, tasks: Tasks::new() };
        Self { answerer: Answerer::new(backend), attempts, made: Vec::new() }
    }

    /// Works until it has the next few puzzles. `None` after the last.
    pub(super) fn next_puzzles(&mut self, cancel: &Cancel) -> Result<Option<&[Generated]>, PuzzleError> {
        self.made.clear();
        loop {
            cancel.check()?;
            let is_busy = self.answerer.advance(&mut self.attempts);
            let Attempts { schedule, start, .. } = &mut self.attempts;
            self.made.extend(std::iter::from_fn(|| schedule.take()));
            if !self.made.is_empty() {
                return Ok(Some(&self.made));
            }
            if !is_busy {
                let too_rare = |place| Err(PuzzleError::TooRare { index: *start + place as u128 });
                return schedule.missing().map_or(Ok(None), too_rare);
            }
        }
    }
}

struct Attempts<'a> {
    plan: &'a Plan,
    grids: &'a BoardFamily,
    /// The index of the first puzzle.
    start: u128,
    solutions: Vec<Board>,
    schedule: Schedule<Generated>,
    tasks: Tasks<(Ticket, Removal)>,
}

impl Attempts<'_> {
    fn begin(&mut self) -> Option<usize> {
        let ticket = self.schedule.issue()?;
        let index = self.start + ticket.place as u128;
        let reserve = self.plan.reserve_grid(index, ticket.number).and_then(|reserve| self.grids.get(reserve));
        let attempt = self.plan.attempt(index, ticket.number, &reserve.unwrap_or(self.solutions[ticket.place]));
        Some(self.tasks.begin((ticket, attempt)))
    }

    fn end(&mut self, task: usize) {
        let (ticket, attempt) = &self.tasks[task];
        let counts = !self.schedule.is_beaten(*ticket) && self.plan.accepts(attempt);
        let made = Generated { puzzle: *attempt.puzzle(), solution: *attempt.solution() };
        self.schedule.finish(*ticket, counts.then_some(made));
        self.tasks.end(task);
    }
}

impl Asker for Attempts<'_> {
    fn ask(&mut self) -> Option<(usize, &Board, Question)> {
        loop {
            let task = self.tasks.ready.pop().or_else(|| self.begin())?;
            match self.tasks[task].1.next_question(&self.plan.orbits) {
                Some(clue) => return Some((task, self.tasks[task].1.puzzle(), Question::SolvableWithout(clue))),
                None => self.end(task),
            }
        }
    }

    fn hear(&mut self, task: usize, answer: Answer<'_>) {
        if let Answer::SolvableWithout(true) = answer {
            self.tasks[task].1.put_back(&self.plan.orbits);
        }
        self.tasks.ready.push(task);
    }
}
