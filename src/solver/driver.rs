//! Keeps the lanes full from a queue of batches, and hands stragglers to the one-puzzle solver.

use super::count::count;
use super::engine::{AnyDriver, Batch, Effort, Goal};
use super::lanes::{Lanes, SWEEPS_A_ROUND, Slots, enter};
use crate::board::Board;
use crate::simd::{Backend, Word};
use std::collections::VecDeque;

/// Rounds that a puzzle may go without a solution before it leaves its lane. A lower budget caps a trap's time
/// more tightly, but sends more merely hard puzzles to a solver that is many times slower on them.
const BUDGET: u64 = 2048;

/// Solutions after which a count leaves its lane, to start again spread over all lanes. Fewer repeat more work;
/// more let one puzzle hold back its batch for longer.
const MANY_SOLUTIONS: u64 = 4096;
/// Rounds to spend on the last few puzzles before taking them one at a time: about a millisecond.
const LAST_ROUNDS: u64 = 256;

struct OpenBatch {
    batch: Batch,
    /// Puzzles that have entered a lane.
    started: usize,
    unfinished: usize,
}

/// Whose puzzle a lane holds.
#[derive(Clone, Copy, Default)]
struct Seat {
    /// Counted from the engine's first batch.
    batch: usize,
    index: usize,
    /// The round in which it entered, or last had a solution.
    since: u64,
    solutions: u64,
}

pub(super) struct Driver<W> {
    backend: Backend,
    goal: Goal,
    lanes: Box<Lanes<W>>,
    slots: Box<Slots<W>>,
    seats: Vec<Seat>,
    batches: VecDeque<OpenBatch>,
    /// The number of the oldest batch.
    oldest: usize,
    /// Puzzles that have yet to enter a lane.
    waiting: usize,
    /// Lanes that are searching.
    active: W,
    /// Lanes that hold a solution not yet copied out.
    solved: W,
    /// Lanes known to have several solutions, so that only the lane can tell which comes first.
    ambiguous: W,
    round: u64,
    /// No budget runs out before this round. They are kept exactly, or a solution could depend on its neighbours.
    review: u64,
    /// Lane-rounds lost to idleness since the last refill.
    idleness: usize,
    /// The last round with a refill, or more than a few lanes busy.
    few_since: u64,
    effort: Effort,
}

impl<W: Word> AnyDriver for Driver<W> {
    fn push(&mut self, mut batch: Batch) {
        let len = batch.puzzles.len();
        batch.counts.clear();
        batch.counts.resize(len, 0);
        if self.goal == Goal::Solve {
            batch.solutions.resize(len, Board::EMPTY);
        }
        self.waiting += len;
        self.batches.push_back(OpenBatch { batch, started: 0, unfinished: len });
    }

    fn advance(&mut self, may_ask: bool) -> Option<Batch> {
        enter!(self, search(may_ask));
        if self.batches.front()?.unfinished > 0 {
            return None;
        }
        self.oldest += 1;
        self.batches.pop_front().map(|open| open.batch)
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}

impl<W: Word> Driver<W> {
    /// With this few puzzles left, a round costs more than taking them one at a time.
    const FEW: usize = W::LANES / 32;

    pub(super) fn new(backend: Backend, goal: Goal) -> Self {
        Self {
            backend,
            goal,
            lanes: Lanes::new(),
            slots: Slots::new(),
            seats: vec![Seat::default(); W::LANES],
            batches: VecDeque::new(),
            oldest: 0,
            waiting: 0,
            active: W::ZERO,
            solved: W::ZERO,
            ambiguous: W::ZERO,
            round: 0,
            review: BUDGET,
            idleness: 0,
            few_since: 0,
            effort: Effort::default(),
        }
    }

    /// Runs until the oldest batch is finished or, if `may_ask`, until a refill would run out of puzzles.
    #[inline(always)]
    fn search(&mut self, may_ask: bool) {
        while self.batches.front().is_some_and(|open| open.unfinished > 0) {
            let idle = W::LANES - self.active.count();
            // A refill costs about a third of a round: due once idle lanes have wasted as much.
            if self.idleness + idle >= W::LANES / 3 {
                if may_ask && self.waiting < idle {
                    return;
                }
                if self.waiting > 0 || self.solved.any() {
                    self.collect();
                    self.refill();
                    self.idleness = 0;
                    if self.batches[0].unfinished == 0 {
                        return;
                    }
                }
            }
            if self.active.count() > Self::FEW {
                self.few_since = self.round;
            } else if self.round - self.few_since >= LAST_ROUNDS {
                self.finish_few();
            }
            if self.active.any() {
                self.play_round();
            }
        }
    }

    #[inline(always)]
    fn play_round(&mut self) {
        let leaves = self.lanes.infer(self.active);
        let busy = self.active.count();
        self.round += 1;
        self.idleness += W::LANES - busy;
        self.effort.sweeps += (SWEEPS_A_ROUND * busy) as u64;
        self.effort.capacity += (SWEEPS_A_ROUND * W::LANES) as u64;

        let (mut dead_ends, mut done) = (leaves.failed, W::ZERO);
        let mut stragglers = leaves.stuck & self.lanes.at_max_depth();
        match self.goal {
            Goal::Solve => {
                self.solved |= leaves.solved;
                self.active &= !leaves.solved;
            }
            Goal::Count { limit } => {
                dead_ends |= leaves.solved;
                for lane in leaves.solved.lanes() {
                    let seat = &mut self.seats[lane];
                    (seat.solutions, seat.since) = (limit.min(seat.solutions + 1), self.round);
                    if seat.solutions == limit {
                        done.set(lane);
                    } else if seat.solutions == MANY_SOLUTIONS {
                        stragglers.set(lane);
                    }
                }
            }
        }
        done |= dead_ends & self.lanes.at_root();
        for lane in done.lanes() {
            self.record(lane, self.seats[lane].solutions, None);
        }
        if self.round >= self.review {
            stragglers |= self.over_budget(self.active);
        }
        for lane in (stragglers & !done).lanes() {
            self.hand_over(lane);
        }
        self.active &= !(done | stragglers);
        let guess = leaves.stuck & self.active;
        self.effort.guesses += guess.count() as u64;
        self.lanes.step(self.active, dead_ends & self.active, guess);
    }

    /// Which of `lanes` have used up their budgets. Sets the next review to the first round in which another can.
    #[inline(always)]
    fn over_budget(&mut self, lanes: W) -> W {
        let mut over = W::ZERO;
        self.review = self.round + BUDGET;
        for lane in lanes.lanes() {
            match self.seats[lane].since + BUDGET {
                due if due <= self.round => over.set(lane),
                due => self.review = self.review.min(due),
            }
        }
        over
    }

    /// Copies the solutions out of their lanes.
    #[inline(always)]
    fn collect(&mut self) {
        if !self.solved.any() {
            return;
        }
        let slots = &mut *self.slots;
        enter!(&mut *self.lanes, unload(slots));
        for lane in std::mem::replace(&mut self.solved, W::ZERO).lanes() {
            let seat = &self.seats[lane];
            let open = &mut self.batches[seat.batch - self.oldest];
            self.slots.get(lane, &mut open.batch.solutions[seat.index]);
            open.batch.counts[seat.index] = 1;
            open.unfinished -= 1;
        }
    }

    /// Seats waiting puzzles in the idle lanes.
    #[inline(always)]
    fn refill(&mut self) {
        let (mut idle, mut fresh) = ((!self.active).lanes(), W::ZERO);
        for (place, open) in self.batches.iter_mut().enumerate() {
            while let Some(puzzle) = open.batch.puzzles.get(open.started)
                && let Some(lane) = idle.next()
            {
                self.slots.put(lane, puzzle);
                self.seats[lane] =
                    Seat { batch: self.oldest + place, index: open.started, since: self.round, solutions: 0 };
                fresh.set(lane);
                open.started += 1;
            }
        }
        if fresh.any() {
            let slots = &mut *self.slots;
            enter!(&mut *self.lanes, load(slots, fresh));
            self.waiting -= fresh.count();
            self.few_since = self.round;
            self.active |= fresh;
            self.ambiguous &= !fresh;
        }
    }

    /// Finishes the last few puzzles one at a time, wherever that can't change the answer.
    #[inline(always)]
    fn finish_few(&mut self) {
        for lane in (self.active & !self.ambiguous).lanes() {
            if self.goal != Goal::Solve {
                self.hand_over(lane);
            } else if let Ok(solution) = self.puzzle(lane).only_solution() {
                self.record(lane, u64::from(solution.is_some()), solution);
            } else {
                self.ambiguous.set(lane);
            }
        }
        self.active &= self.ambiguous;
        self.lanes.step(self.active, W::ZERO, W::ZERO);
    }

    #[cold]
    fn hand_over(&mut self, lane: usize) {
        match self.goal {
            Goal::Solve => {
                let solution = self.puzzle(lane).solutions().next();
                self.record(lane, u64::from(solution.is_some()), solution);
            }
            Goal::Count { limit } => self.record(lane, count(self.backend, self.puzzle(lane), limit), None),
        }
    }

    fn puzzle(&self, lane: usize) -> &Board {
        let seat = &self.seats[lane];
        &self.batches[seat.batch - self.oldest].batch.puzzles[seat.index]
    }

    #[inline(always)]
    fn record(&mut self, lane: usize, count: u64, solution: Option<Board>) {
        let seat = &self.seats[lane];
        let open = &mut self.batches[seat.batch - self.oldest];
        open.batch.counts[seat.index] = count;
        if let Some(solution) = solution {
            open.batch.solutions[seat.index] = solution;
        }
        open.unfinished -= 1;
    }
}
