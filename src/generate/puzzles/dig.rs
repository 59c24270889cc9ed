//! Answers the questions of many attempts at once, an attempt to a lane.

use super::attempt::{Attempt, Plan, Question};
use super::schedule::{Schedule, Ticket};
use super::{BoardFamily, Generated};
use crate::board::Board;
use crate::simd::{WithWord, Word};
use crate::solver::lanes::{Search, enter};

/// The puzzles for `solutions`, the first of which has index `start`, up to the first that is too rare to find.
pub(super) struct Dig<'a> {
    pub(super) plan: &'a Plan,
    pub(super) grids: &'a BoardFamily,
    pub(super) start: u128,
    pub(super) solutions: &'a [Board],
}

impl WithWord for Dig<'_> {
    type Output = Vec<Generated>;

    fn with<W: Word>(self) -> Vec<Generated> {
        let mut digger = Digger::<W> {
            schedule: Schedule::new(self.solutions.len()),
            dig: self,
            search: Search::new(),
            seats: vec![None; W::LANES],
        };
        enter!(&mut digger, run());
        digger.schedule.into_puzzles().collect()
    }
}

#[derive(Clone)]
struct Seat {
    ticket: Ticket,
    attempt: Attempt,
    question: Question,
}

struct Digger<'a, W> {
    dig: Dig<'a>,
    schedule: Schedule<Generated>,
    search: Search<W>,
    seats: Vec<Option<Seat>>,
}

impl<W: Word> Digger<'_, W> {
    #[inline(always)]
    fn run(&mut self) {
        loop {
            let mut fresh = W::ZERO;
            for lane in (!self.search.active()).lanes() {
                if self.pose(lane) {
                    fresh.set(lane);
                }
            }
            if fresh.any() {
                self.search.start(fresh);
                self.forbid(fresh);
            } else if !self.search.active().any() {
                return;
            }
            self.play_round();
        }
    }

    /// Finds an idle lane its next question, from its own attempt or a new one.
    #[inline(always)]
    fn pose(&mut self, lane: usize) -> bool {
        let Dig { plan, grids, start, solutions } = self.dig;
        loop {
            if let Some(seat) = &mut self.seats[lane] {
                if let Some(question) = seat.attempt.next_question(plan) {
                    seat.question = question;
                    self.search.put(lane, seat.attempt.puzzle());
                    return true;
                }
                self.schedule.finish(seat.ticket, seat.attempt.result(plan));
            }
            let Some(ticket) = self.schedule.issue() else {
                self.seats[lane] = None;
                return false;
            };
            let index = start + ticket.place as u128;
            let reserve = plan.reserve_grid(index, ticket.number).and_then(|reserve| grids.get(reserve));
            let attempt = Attempt::new(plan, index, ticket.number, &reserve.unwrap_or(solutions[ticket.place]));
            self.seats[lane] = Some(Seat { ticket, attempt, question: Question { cell: 0, digit: 1 } });
        }
    }

    /// Strikes out each question's digit. Backtracking reopens cells to all digits, so it is needed after that too.
    #[inline(always)]
    fn forbid(&mut self, lanes: W) {
        for lane in lanes.lanes() {
            if let Some(Seat { question, .. }) = &self.seats[lane] {
                self.search.strike_out(lane, question.cell, question.digit);
            }
        }
    }

    /// An answer of no needs nothing done: the clue stays out.
    #[inline(always)]
    fn play_round(&mut self) {
        let mut ambiguous = self.search.infer();
        self.search.stop(ambiguous);
        let stepped = self.search.step();
        self.forbid(stepped.reopened);
        for lane in stepped.stragglers.lanes() {
            if self.seats[lane].as_ref().is_some_and(|seat| seat.attempt.puzzle().only_solution().is_err()) {
                ambiguous.set(lane);
            }
        }
        for lane in ambiguous.lanes() {
            if let Some(seat) = &mut self.seats[lane] {
                seat.attempt.put_back(self.dig.plan);
            }
        }
    }
}
