//! Answers the questions of many attempts at once, an attempt to a lane.

use super::attempt::{Attempt, Plan, Question};
use super::schedule::{Schedule, Ticket};
use super::{BoardFamily, Generated};
use crate::board::Board;
use crate::simd::{WithWord, Word};
use crate::solver::lanes::{Lanes, Slots, enter};

/// Rounds after which a question goes to the one-puzzle solver, so that one trap can't hold up a run.
const BUDGET: u64 = 256;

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
            lanes: Lanes::new(),
            slots: Slots::new(),
            seats: vec![None; W::LANES],
            round: 0,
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
    /// The round in which the question was put.
    since: u64,
}

struct Digger<'a, W> {
    dig: Dig<'a>,
    schedule: Schedule<Generated>,
    lanes: Box<Lanes<W>>,
    slots: Box<Slots<W>>,
    seats: Vec<Option<Seat>>,
    round: u64,
}

impl<W: Word> Digger<'_, W> {
    #[inline(always)]
    fn run(&mut self) {
        let mut active = W::ZERO;
        loop {
            let mut fresh = W::ZERO;
            for lane in (!active).lanes() {
                if self.pose(lane) {
                    fresh.set(lane);
                }
            }
            active |= fresh;
            if !active.any() {
                return;
            }
            let slots = &mut *self.slots;
            enter!(&mut *self.lanes, load(slots, fresh));
            self.forbid(fresh);
            active = self.play_round(active);
        }
    }

    /// Finds an idle lane its next question, from its own attempt or a new one.
    #[inline(always)]
    fn pose(&mut self, lane: usize) -> bool {
        let Dig { plan, grids, start, solutions } = self.dig;
        loop {
            if let Some(seat) = &mut self.seats[lane] {
                if let Some(question) = seat.attempt.next_question(plan) {
                    (seat.question, seat.since) = (question, self.round);
                    self.slots.put(lane, seat.attempt.puzzle());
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
            self.seats[lane] = Some(Seat { ticket, attempt, question: Question { cell: 0, digit: 1 }, since: 0 });
        }
    }

    /// Strikes out each question's digit. Backtracking reopens cells to all digits, so it is needed after that too.
    #[inline(always)]
    fn forbid(&mut self, lanes: W) {
        for lane in lanes.lanes() {
            if let Some(Seat { question, .. }) = &self.seats[lane] {
                self.lanes.strike_out(lane, question.cell, question.digit);
            }
        }
    }

    /// Returns the lanes whose questions are still open.
    #[inline(always)]
    fn play_round(&mut self, active: W) -> W {
        let leaves = self.lanes.infer(active);
        let mut active = active & !leaves.solved & !(leaves.failed & self.lanes.at_root());
        let (mut ambiguous, mut stragglers) = (leaves.solved, leaves.stuck & self.lanes.at_max_depth());
        self.round += 1;
        if self.round.is_multiple_of(BUDGET) {
            for lane in active.lanes() {
                if self.seats[lane].as_ref().is_some_and(|seat| self.round - seat.since > BUDGET) {
                    stragglers.set(lane);
                }
            }
        }
        active &= !stragglers;
        for lane in stragglers.lanes() {
            if self.seats[lane].as_ref().is_some_and(|seat| seat.attempt.puzzle().count_solutions(2) > 1) {
                ambiguous.set(lane);
            }
        }
        for lane in ambiguous.lanes() {
            if let Some(seat) = &mut self.seats[lane] {
                seat.attempt.put_back(self.dig.plan);
            }
        }
        self.lanes.step(active, leaves.failed & active, leaves.stuck & active);
        self.forbid(leaves.failed & active);
        active
    }
}
