//! Keeps the lanes full from a queue of batches, and hands stragglers to the one-puzzle solver.

use super::count::count;
use super::engine::{AnyDriver, Batch, Goal};
use super::lanes::{Effort, MANY_SOLUTIONS, Search, Tallies, enter};
use crate::board::Board;
use crate::simd::{Backend, Word};
use std::collections::VecDeque;

/// Rounds to spend on the last few puzzles before taking them one at a time: about a millisecond.
const LAST_ROUNDS: u32 = 256;

struct OpenBatch<W> {
    batch: Batch,
    /// Puzzles that have entered a lane.
    started: usize,
    /// The lanes that hold one of its puzzles, or a solution not yet copied out.
    lanes: W,
}

impl<W: Word> OpenBatch<W> {
    #[inline(always)]
    fn is_finished(&self) -> bool {
        self.started == self.batch.boards.len() && !self.lanes.any()
    }
}

pub(super) struct Driver<W> {
    backend: Backend,
    goal: Goal,
    search: Search<W>,
    /// For each lane, its puzzle's index in its batch.
    seats: Vec<usize>,
    tallies: Tallies<W>,
    batches: VecDeque<OpenBatch<W>>,
    /// Puzzles that have yet to enter a lane.
    waiting: usize,
    /// Lanes that hold a solution not yet copied out.
    solved: W,
    /// Lanes known to have several solutions, so that only the lane can tell which comes first.
    ambiguous: W,
    /// Lane-rounds lost to idleness since the last refill.
    idleness: usize,
    /// Rounds in a row with only a few lanes busy, and no refill.
    last_rounds: u32,
}

impl<W: Word> AnyDriver for Driver<W> {
    fn push(&mut self, mut batch: Batch) {
        let len = batch.boards.len();
        // Nearly every puzzle has a solution, so only the others get their counts written.
        batch.counts.clear();
        batch.counts.resize(len, 1);
        self.waiting += len;
        self.batches.push_back(OpenBatch { batch, started: 0, lanes: W::ZERO });
    }

    fn advance(&mut self, may_ask: bool) -> Option<Batch> {
        enter!(self, run(may_ask));
        if !self.batches.front()?.is_finished() {
            return None;
        }
        self.batches.pop_front().map(|open| open.batch)
    }

    fn effort(&self) -> Effort {
        self.search.effort
    }
}

impl<W: Word> Driver<W> {
    /// With this few puzzles left, a round costs more than taking them one at a time.
    const FEW: usize = W::LANES / 32;
    /// About what a refill costs, in lane-rounds. It is due once idle lanes would waste as much.
    const REFILL_COST: usize = W::LANES / 2;

    pub(super) fn new(backend: Backend, goal: Goal) -> Self {
        Self {
            backend,
            goal,
            search: Search::new(),
            seats: vec![0; W::LANES],
            tallies: Tallies::new(if let Goal::Count { limit } = goal { limit } else { 1 }),
            batches: VecDeque::new(),
            waiting: 0,
            solved: W::ZERO,
            ambiguous: W::ZERO,
            idleness: 0,
            last_rounds: 0,
        }
    }

    /// Runs until the oldest batch is finished or, if `may_ask`, until a refill would run out of puzzles.
    #[inline(always)]
    fn run(&mut self, may_ask: bool) {
        while let Some(oldest) = self.batches.front()
            && !oldest.is_finished()
        {
            let idle = W::LANES - self.search.active().count();
            if self.idleness + idle >= Self::REFILL_COST {
                if may_ask && self.waiting < idle {
                    return;
                }
                if self.waiting > 0 || self.solved.any() {
                    enter!(self, collect());
                    enter!(self, refill());
                    continue;
                }
            }
            self.idleness += idle;
            self.last_rounds = if W::LANES - idle > Self::FEW { 0 } else { self.last_rounds.saturating_add(1) };
            if self.last_rounds > LAST_ROUNDS {
                self.finish_few();
            }
            match self.goal {
                Goal::Solve => self.solving_round(),
                Goal::Count { limit } => self.counting_round(limit),
            }
        }
    }

    #[inline(always)]
    fn solving_round(&mut self) {
        let solved = self.search.infer();
        self.search.stop(solved);
        self.solved |= solved;
        let stepped = self.search.step();
        for lane in stepped.exhausted.lanes() {
            self.record(lane, 0);
        }
        self.hand_over(stepped.stragglers);
    }

    #[inline(always)]
    fn counting_round(&mut self, limit: u64) {
        let solved = self.search.infer();
        let enough = self.tallies.add(solved);
        self.search.go_on(solved);
        self.search.stop(enough);
        self.tallies.double_weights(self.search.halve());
        let stepped = self.search.step();
        // A solved lane backtracks too before it finds another.
        self.tallies.reset_weights(stepped.reopened);
        let (at_limit, many) = if limit <= MANY_SOLUTIONS { (enough, W::ZERO) } else { (W::ZERO, enough) };
        for lane in (at_limit | stepped.exhausted).lanes() {
            self.record(lane, limit.min(self.tallies.count(lane)));
        }
        self.hand_over(many | stepped.stragglers);
    }

    /// Copies the solutions out of their lanes.
    #[inline(always)]
    fn collect(&mut self) {
        if !self.solved.any() {
            return;
        }
        self.search.unload();
        let (solved, seats) = (std::mem::replace(&mut self.solved, W::ZERO), &self.seats[..W::LANES]);
        for open in &mut self.batches {
            let boards = &mut open.batch.boards[..];
            for lane in (open.lanes & solved).lanes() {
                self.search.get(lane, &mut boards[seats[lane]]);
            }
            open.lanes &= !solved;
        }
    }

    /// Seats waiting puzzles in the idle lanes.
    #[inline(always)]
    fn refill(&mut self) {
        let (idle, seats, mut fresh) = (!self.search.active(), &mut self.seats[..W::LANES], W::ZERO);
        for open in &mut self.batches {
            let puzzles = &open.batch.boards[open.started..];
            let lanes = (idle & !fresh).lowest(puzzles.len());
            for ((index, puzzle), lane) in (open.started..).zip(puzzles).zip(lanes.lanes()) {
                self.search.put(lane, puzzle);
                seats[lane] = index;
            }
            open.started += lanes.count();
            open.lanes |= lanes;
            fresh |= lanes;
        }
        self.idleness = 0;
        if fresh.any() {
            self.search.start(fresh);
            self.tallies.restart(fresh);
            self.waiting -= fresh.count();
            self.ambiguous &= !fresh;
            self.last_rounds = 0;
        }
    }

    /// Finishes the last few puzzles one at a time, wherever that can't change the answer.
    #[inline(always)]
    fn finish_few(&mut self) {
        let lanes = self.search.active() & !self.ambiguous;
        if self.goal == Goal::Solve {
            for lane in lanes.lanes() {
                match self.puzzle(lane).only_solution() {
                    Ok(solution) => self.record_solution(lane, solution),
                    Err(_) => self.ambiguous.set(lane),
                }
            }
        } else {
            self.hand_over(lanes);
        }
        self.search.stop(lanes & !self.ambiguous);
    }

    #[inline(always)]
    fn hand_over(&mut self, lanes: W) {
        for lane in lanes.lanes() {
            match self.goal {
                Goal::Solve => self.record_solution(lane, self.puzzle(lane).solutions().next()),
                Goal::Count { limit } => self.record(lane, count(self.backend, self.puzzle(lane), limit)),
            }
        }
    }

    /// The place in the queue of the batch whose puzzle a lane holds.
    #[inline(always)]
    fn owner(&self, lane: usize) -> usize {
        self.batches.iter().position(|open| open.lanes.has(lane)).expect("a busy lane is some batch's")
    }

    fn puzzle(&self, lane: usize) -> &Board {
        &self.batches[self.owner(lane)].batch.boards[self.seats[lane]]
    }

    /// Gives a lane's puzzle its count, and the lane back.
    #[inline(always)]
    fn record(&mut self, lane: usize, count: u64) {
        let owner = self.owner(lane);
        let open = &mut self.batches[owner];
        open.batch.counts[self.seats[lane]] = count;
        open.lanes.clear(lane);
    }

    fn record_solution(&mut self, lane: usize, solution: Option<Board>) {
        if let Some(solution) = solution {
            let owner = self.owner(lane);
            self.batches[owner].batch.boards[self.seats[lane]] = solution;
        }
        self.record(lane, u64::from(solution.is_some()));
    }
}
