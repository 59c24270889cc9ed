//! Keeps the lanes full from a queue of batches, and notes the stragglers that they give up on.

use super::batch::{Batch, Goal};
use super::lanes::{Effort, MANY_SOLUTIONS, Search, Tallies, enter};
use super::single::{Several, only_solution};
use crate::cancel::{Cancel, Cancelled};
use crate::simd::{Backend, WithWord, Word};
use std::collections::VecDeque;

/// A batch that the lanes have done with.
pub(super) struct Driven {
    pub(super) batch: Batch,
    /// The indices, in no order, of the puzzles that are left to the caller. Their counts mean nothing.
    pub(super) stragglers: Vec<usize>,
}

/// A [`Driver`] with its word forgotten.
pub(super) trait AnyDriver: Send {
    /// Queues a batch behind those that it holds.
    fn push(&mut self, batch: Batch);
    /// Works until the oldest batch is finished, and returns it. `None` if it holds no batch or, when `may_ask`,
    /// if idle lanes want another one pushed first.
    fn advance(&mut self, may_ask: bool, cancel: &Cancel) -> Result<Option<Driven>, Cancelled>;
    /// Drops every batch that it holds.
    fn clear(&mut self);
    /// From now on, each puzzle is finished in the one lane in which it started.
    fn keep_last_few(&mut self);
    fn effort(&self) -> Effort;
}

/// A driver with the word of `backend`.
pub(super) fn driver(backend: Backend, goal: Goal) -> Box<dyn AnyDriver> {
    struct Build(Backend, Goal);
    impl WithWord for Build {
        type Output = Box<dyn AnyDriver>;
        fn with<W: Word>(self) -> Self::Output {
            Box::new(Driver::<W>::new(self.0, self.1))
        }
    }
    backend.with_word(Build(backend, goal))
}

struct OpenBatch<W> {
    batch: Batch,
    stragglers: Vec<usize>,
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

struct Driver<W> {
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
    /// Lanes whose first solution has been copied out, and that search on for a second.
    proving: W,
    /// Lanes known to have several solutions, so that only the lane can tell which comes first.
    ambiguous: W,
    /// Lanes that count only a part of their puzzle's solutions.
    partial: W,
    /// How often busy lanes were split since the last new puzzle.
    splits: usize,
    /// Lane-rounds lost to idleness since the last refill.
    idleness: usize,
    /// When no more than this many puzzles are left, they leave their lanes.
    few: usize,
}

impl<W: Word> AnyDriver for Driver<W> {
    fn push(&mut self, mut batch: Batch) {
        let len = batch.boards.len();
        // Nearly every puzzle has a solution, so in solving only the others get their counts written.
        batch.counts.clear();
        batch.counts.resize(len, u64::from(self.goal.overwrites()));
        // Pencil marks only keep their place in the queue.
        let started = batch.marks.len();
        self.waiting += len - started;
        self.batches.push_back(OpenBatch { batch, stragglers: Vec::new(), started, lanes: W::ZERO });
    }

    fn advance(&mut self, may_ask: bool, cancel: &Cancel) -> Result<Option<Driven>, Cancelled> {
        enter!(self, run(may_ask, cancel))?;
        if !self.batches.front().is_some_and(OpenBatch::is_finished) {
            return Ok(None);
        }
        Ok(self.batches.pop_front().map(|OpenBatch { batch, stragglers, .. }| Driven { batch, stragglers }))
    }

    fn clear(&mut self) {
        *self = Self { few: self.few, ..Self::new(self.backend, self.goal) };
    }

    fn keep_last_few(&mut self) {
        self.few = 0;
    }

    fn effort(&self) -> Effort {
        self.search.effort
    }
}

impl<W: Word> Driver<W> {
    /// With this few puzzles left, the rounds that they still need cost more than taking them one at a time.
    /// A round of 512 lanes costs little more than one of 256.
    const FEW: usize = if W::LANES < 256 { W::LANES / 8 } else { 32 };
    /// About what a refill costs, in lane-rounds. It is due once idle lanes would waste as much.
    const REFILL_COST: usize = W::LANES / 2;
    /// Each branch has a budget of dead ends to itself, so a trap that is split without end might never use one up.
    const MAX_SPLITS: usize = 256;

    fn new(backend: Backend, goal: Goal) -> Self {
        Self {
            backend,
            goal,
            search: Search::new(),
            seats: vec![0; W::LANES],
            tallies: Tallies::new(if let Goal::Count { limit } = goal { limit } else { 1 }),
            batches: VecDeque::new(),
            waiting: 0,
            solved: W::ZERO,
            proving: W::ZERO,
            ambiguous: W::ZERO,
            partial: W::ZERO,
            splits: 0,
            idleness: 0,
            few: Self::FEW,
        }
    }

    /// Runs until the oldest batch is finished or, if `may_ask`, until a refill would run out of puzzles.
    #[inline(always)]
    fn run(&mut self, may_ask: bool, cancel: &Cancel) -> Result<(), Cancelled> {
        cancel.check()?;
        while let Some(oldest) = self.batches.front()
            && !oldest.is_finished()
        {
            cancel.check()?;
            let active = self.search.active();
            let idle = W::LANES - active.count();
            if self.idleness + idle >= Self::REFILL_COST {
                if may_ask && self.waiting < idle {
                    return Ok(());
                }
                // With nothing to seat, solutions stay in their lanes until they hold something up.
                if self.waiting > 0 || self.unproved().any() || !(oldest.lanes & active).any() {
                    enter!(self, collect());
                    enter!(self, refill());
                    continue;
                }
                if W::LANES - idle <= self.few && (active & !self.ambiguous & !self.partial).any() {
                    self.finish_few(cancel)?;
                    continue;
                }
                if self.few > 0 && !self.goal.overwrites() && self.splits < Self::MAX_SPLITS {
                    enter!(self, share_out());
                }
            }
            self.idleness += idle;
            match self.goal {
                Goal::Solve | Goal::SolveIfUnique => self.solving_round(),
                Goal::Count { limit } => self.counting_round(limit),
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn solving_round(&mut self) {
        let solved = self.search.infer();
        self.search.stop(solved);
        self.solved |= solved & !self.proving;
        let stepped = self.search.step();
        for lane in stepped.exhausted.lanes() {
            self.record(lane, u64::from(self.proving.has(lane)));
        }
        self.give_up(stepped.stragglers | solved & self.proving);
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
        for lane in (enough | stepped.exhausted).lanes() {
            self.add_tally(lane, limit);
        }
        self.give_up(stepped.stragglers);
    }

    /// Adds an idle lane's tally to its puzzle's count, and gives the lane back.
    #[inline(always)]
    fn add_tally(&mut self, lane: usize, limit: u64) {
        // Another lane may have ended the puzzle in this round.
        let Some(open) = self.batches.iter_mut().find(|open| open.lanes.has(lane)) else { return };
        let count = &mut open.batch.counts[self.seats[lane]];
        *count = limit.min(*count + self.tallies.count(lane));
        if *count < limit.min(MANY_SOLUTIONS) {
            open.lanes.clear(lane);
        } else {
            let is_straggler = *count < limit;
            self.end_puzzle(lane, is_straggler);
        }
    }

    /// Gives idle lanes a branch each of the busy ones.
    #[inline(always)]
    fn share_out(&mut self) {
        let idle = !self.search.active();
        let givers = self.search.split(idle.count());
        let takers = idle.lowest(givers.count());
        for (giver, taker) in givers.lanes().zip(takers.lanes()) {
            let (branch, owner) = (self.search.board(giver), self.owner(giver));
            self.search.put(taker, &branch);
            self.seats[taker] = self.seats[giver];
            self.batches[owner].lanes.set(taker);
        }
        (self.idleness, self.splits) = (0, self.splits + 1);
        if takers.any() {
            self.search.start(takers);
            self.tallies.restart(takers);
            self.partial |= givers | takers;
        }
    }

    /// The solved lanes that must search on once their solutions have been copied out.
    #[inline(always)]
    fn unproved(&self) -> W {
        if self.goal == Goal::SolveIfUnique { self.solved & self.search.with_branches_left() } else { W::ZERO }
    }

    /// Copies the solutions out of their lanes.
    #[inline(always)]
    fn collect(&mut self) {
        if !self.solved.any() {
            return;
        }
        self.search.unload();
        let unproved = self.unproved();
        let (solved, seats) = (std::mem::replace(&mut self.solved, W::ZERO), &self.seats[..W::LANES]);
        for open in &mut self.batches {
            let boards = &mut open.batch.boards[..];
            for lane in (open.lanes & solved).lanes() {
                self.search.get(lane, &mut boards[seats[lane]]);
            }
            open.lanes &= !solved | unproved;
        }
        self.search.resume(unproved);
        self.proving |= unproved;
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
            self.proving &= !fresh;
            self.partial &= !fresh;
            self.splits = 0;
        }
    }

    /// Finishes the last few puzzles one at a time, wherever that can't change the answer.
    #[inline(always)]
    fn finish_few(&mut self, cancel: &Cancel) -> Result<(), Cancelled> {
        let lanes = self.search.active() & !self.ambiguous & !self.partial;
        if self.goal == Goal::Solve {
            for lane in lanes.lanes() {
                let owner = self.owner(lane);
                let board = &mut self.batches[owner].batch.boards[self.seats[lane]];
                match only_solution(self.backend, board, cancel)? {
                    Ok(solution) => {
                        *board = solution.unwrap_or(*board);
                        self.record(lane, u64::from(solution.is_some()));
                    }
                    Err(Several) => self.ambiguous.set(lane),
                }
            }
        } else {
            self.give_up(lanes);
        }
        self.search.stop(lanes & !self.ambiguous);
        Ok(())
    }

    /// Leaves the puzzles of these lanes to the caller.
    #[inline(always)]
    fn give_up(&mut self, lanes: W) {
        for lane in lanes.lanes() {
            self.end_puzzle(lane, true);
        }
    }

    /// Takes the puzzle in this lane, if it is still there, out of all its lanes.
    #[inline(always)]
    fn end_puzzle(&mut self, lane: usize, is_straggler: bool) {
        let Some(open) = self.batches.iter_mut().find(|open| open.lanes.has(lane)) else { return };
        open.stragglers.extend(is_straggler.then_some(self.seats[lane]));
        open.lanes.clear(lane);
        if self.partial.has(lane) {
            let mut others = W::ZERO;
            for other in (open.lanes & self.partial).lanes() {
                if self.seats[other] == self.seats[lane] {
                    others.set(other);
                }
            }
            open.lanes &= !others;
            self.search.stop(others);
        }
    }

    /// The place in the queue of the batch whose puzzle a lane holds.
    #[inline(always)]
    fn owner(&self, lane: usize) -> usize {
        self.batches.iter().position(|open| open.lanes.has(lane)).expect("a busy lane is some batch's")
    }

    /// Gives a lane's puzzle its count, and the lane back.
    #[inline(always)]
    fn record(&mut self, lane: usize, count: u64) {
        let owner = self.owner(lane);
        let open = &mut self.batches[owner];
        open.batch.counts[self.seats[lane]] = count;
        open.lanes.clear(lane);
    }
}
