//! Runs the attempts at a range of puzzles side by side, an attempt to a lane.

use super::attempt::Plan;
use super::options::{Generated, PuzzleError};
use super::schedule::{Schedule, Ticket};
use super::wanted::WantedRatings;
use crate::board::Board;
use crate::cancel::{Cancel, Cancelled};
use crate::generate::family::BoardFamily;
use crate::generate::questions::{Answer, Answerer, Asker, Question, Tasks};
use crate::generate::removal::Removal;
use crate::rate::SeRater;
use crate::simd::Backend;
use std::ops::Range;

/// Attempts between two batches of ratings. More fill the rater's lanes; fewer tell the schedule sooner what has failed.
const RATED_TOGETHER: usize = 256;

pub(super) struct Dig<'a> {
    answerer: Answerer,
    rater: Option<(SeRater, &'a WantedRatings)>,
    attempts: Attempts<'a>,
    /// The puzzles last lent out.
    made: Vec<Generated>,
}

impl<'a> Dig<'a> {
    pub(super) fn new(plan: &'a Plan, grids: &'a BoardFamily, indices: Range<u128>, backend: Backend) -> Self {
        let mut solutions = vec![Board::EMPTY; (indices.end - indices.start) as usize];
        grids.fill(indices.start, &mut solutions);
        let schedule = Schedule::new(solutions.len(), plan.max_attempts());
        let attempts = Attempts {
            plan,
            grids,
            start: indices.start,
            solutions,
            schedule,
            tasks: Tasks::new(),
            unrated: Vec::new(),
            begun: 0,
        };
        let rater = plan.ratings.as_ref().map(|wanted| (SeRater::new(backend), wanted));
        Self { answerer: Answerer::new(backend), rater, attempts, made: Vec::new() }
    }

    /// Works until it has the next few puzzles. `None` after the last.
    pub(super) fn next_puzzles(&mut self, cancel: &Cancel) -> Result<Option<&[Generated]>, PuzzleError> {
        self.made.clear();
        loop {
            cancel.check()?;
            let is_busy = self.answerer.advance(&mut self.attempts) || !self.attempts.unrated.is_empty();
            if let Some((rater, wanted)) = &mut self.rater {
                self.attempts.rate_if_due(rater, wanted, cancel)?;
            }
            let Attempts { plan, schedule, start, .. } = &mut self.attempts;
            self.made.extend(std::iter::from_fn(|| schedule.take()));
            if !self.made.is_empty() {
                return Ok(Some(&self.made));
            }
            if !is_busy {
                return schedule.missing().map_or(Ok(None), |place| Err(plan.not_found(*start + place as u128)));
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
    /// Finished attempts that meet every condition but that on the rating, which is not known yet.
    unrated: Vec<(Ticket, Generated)>,
    /// Attempts begun since the last ratings.
    begun: usize,
}

impl Attempts<'_> {
    fn begin(&mut self) -> Option<usize> {
        let ticket = self.schedule.issue()?;
        self.begun += 1;
        let index = self.start + ticket.place as u128;
        let reserve = self.plan.reserve_grid(index, ticket.number).and_then(|reserve| self.grids.get(reserve));
        let attempt = self.plan.attempt(index, ticket.number, &reserve.unwrap_or(self.solutions[ticket.place]));
        Some(self.tasks.begin((ticket, attempt)))
    }

    fn end(&mut self, task: usize) {
        let (ticket, attempt) = &self.tasks[task];
        let counts = !self.schedule.is_beaten(*ticket) && self.plan.accepts(attempt);
        let made = Generated { puzzle: *attempt.puzzle(), solution: *attempt.solution(), se: None };
        if counts && self.plan.ratings.is_some() {
            self.unrated.push((*ticket, made));
        } else {
            self.schedule.finish(*ticket, counts.then_some(made));
        }
        self.tasks.end(task);
    }

    /// Rates what waits, every so many attempts, or sooner where the lanes run short of them.
    fn rate_if_due(&mut self, rater: &mut SeRater, wanted: &WantedRatings, cancel: &Cancel) -> Result<(), Cancelled> {
        if self.unrated.is_empty() || (self.begun < RATED_TOGETHER && self.unrated.len() < self.tasks.under_way()) {
            return Ok(());
        }
        self.begun = 0;
        let puzzles: Vec<Board> = self.unrated.iter().map(|(_, made)| made.puzzle).collect();
        let mut ratings = vec![None; puzzles.len()];
        rater.rate_unique(&puzzles, wanted.highest(), &mut ratings, cancel)?;
        for ((ticket, made), se) in self.unrated.drain(..).zip(ratings) {
            self.schedule.finish(ticket, se.is_some_and(|se| wanted.contains(se)).then_some(Generated { se, ..made }));
        }
        Ok(())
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
            let (ticket, attempt) = &mut self.tasks[task];
            attempt.put_back(&self.plan.orbits);
            if self.plan.is_hopeless(attempt) {
                self.schedule.finish(*ticket, None);
                return self.tasks.end(task);
            }
        }
        self.tasks.ready.push(task);
    }
}
