//! Keeps the lanes full, and adds up the solutions.
//!
//! A lane takes the next puzzle of the job. Once there are none, idle lanes take branches from busy ones, so that a few
//! hard puzzles at the end still use the whole word.

use super::bits::Boards;
use super::kernel::Kernel;
use crate::cancel::{Cancel, Cancelled};
use crate::rules::{Ban, Rules};
use crate::simd::{Backend, WithWord, Word};

/// The count of a puzzle that went too deep or took too long, and is left to the one-puzzle search.
pub(in crate::rules) const GAVE_UP: u64 = u64::MAX;

/// Rounds between two looks at what each puzzle has cost.
const ROUNDS_A_REVIEW: u32 = 8;

/// Puzzles whose solutions are to be counted.
pub(in crate::rules) struct Job<'a> {
    pub(in crate::rules) puzzles: &'a [u8],
    /// The region of each cell of each puzzle, if the lanes were made for that. Otherwise empty.
    pub(in crate::rules) regions: &'a [u8],
    /// One for each puzzle, or none at all.
    pub(in crate::rules) bans: &'a [Ban],
    /// At least 1.
    pub(in crate::rules) limit: u64,
    pub(in crate::rules) counts: &'a mut [u64],
    /// Gets some solution of each puzzle that has any, unless it is empty.
    pub(in crate::rules) solutions: &'a mut [u8],
}

/// The lanes of any word.
pub(in crate::rules) trait AnyLanes: Send {
    fn run(&mut self, job: &mut Job<'_>, cancel: &Cancel) -> Result<(), Cancelled>;
}

/// Lanes for `rules`. If each puzzle `has_own_regions`, those of `rules` don't count.
pub(in crate::rules) fn lanes(backend: Backend, rules: &Rules, has_own_regions: bool) -> Box<dyn AnyLanes> {
    struct New<'a>(&'a Rules, bool);
    impl WithWord for New<'_> {
        type Output = Box<dyn AnyLanes>;
        fn with<W: Word>(self) -> Self::Output {
            Box::new(Lanes::<W>::new(self.0, self.1))
        }
    }
    backend.with_word(New(rules, has_own_regions))
}

struct Lanes<W> {
    kernel: Kernel<W>,
    side: usize,
    /// Whether cells must differ that share no house. A guess then takes a sweep more to show its effects.
    has_pairs: bool,
    /// The puzzle that each lane works on.
    puzzles: Vec<usize>,
    /// For each puzzle, the rounds that its lanes have spent on it since its last solution.
    costs: Vec<u32>,
    /// The first puzzle that has not been started.
    next: usize,
    busy: W,
    /// Busy lanes that wait for a step to take them back.
    failed: W,
    /// Busy lanes that have made a guess.
    guessing: W,
    /// Lanes with a solution in `solutions`, which the job doesn't have yet.
    unsaved: W,
    solutions: Boards<W>,
    scratch: Boards<W>,
}

impl<W: Word> AnyLanes for Lanes<W> {
    fn run(&mut self, job: &mut Job<'_>, cancel: &Cancel) -> Result<(), Cancelled> {
        job.counts.fill(0);
        self.costs.clear();
        self.costs.resize(job.counts.len(), 0);
        (self.next, self.busy, self.unsaved) = (0, W::ZERO, W::ZERO);
        W::enter(
            self,
            #[inline(always)]
            |lanes| lanes.work(job, cancel),
        )
    }
}

impl<W: Word> Lanes<W> {
    fn new(rules: &Rules, has_own_regions: bool) -> Self {
        Self {
            kernel: Kernel::new(rules, has_own_regions),
            side: rules.side(),
            has_pairs: rules.is_anti_knight() || rules.is_anti_king(),
            puzzles: vec![0; W::LANES],
            costs: Vec::new(),
            next: 0,
            busy: W::ZERO,
            failed: W::ZERO,
            guessing: W::ZERO,
            unsaved: W::ZERO,
            solutions: Boards::new(rules.cells()),
            scratch: Boards::new(rules.cells()),
        }
    }

    /// Refills and steps cost as much for one lane as for all. So each runs once the rounds that lanes have spent in
    /// waiting for it add up to about its cost.
    #[inline(always)]
    fn work(&mut self, job: &mut Job<'_>, cancel: &Cancel) -> Result<(), Cancelled> {
        let (mut waited_for_work, mut waited_for_step, mut round) = (0, 0, 0u32);
        loop {
            cancel.check()?;
            waited_for_work += (!self.busy).count();
            if self.next < job.counts.len() {
                if 2 * waited_for_work >= W::LANES {
                    self.refill(job);
                    waited_for_work = 0;
                }
            } else if !self.busy.any() {
                self.save_solutions(job);
                return Ok(());
            } else if waited_for_work >= W::LANES && (self.busy & self.guessing).any() {
                self.split(job);
                waited_for_work = 0;
            }
            let stuck = self.infer(job);
            waited_for_step += (stuck | self.failed).count();
            if waited_for_step > 0 && 4 * waited_for_step >= self.busy.count() {
                self.step(stuck, job);
                waited_for_step = 0;
            }
            round = round.wrapping_add(1);
            if round.is_multiple_of(ROUNDS_A_REVIEW) {
                self.review(job);
            }
        }
    }

    /// A round of inference, and a count of the solutions that it leads to. Returns the lanes that need a guess.
    #[inline(always)]
    fn infer(&mut self, job: &mut Job<'_>) -> W {
        let mut swept = self.kernel.sweep(self.failed | !self.busy);
        if self.has_pairs {
            swept = self.kernel.sweep(swept.failed);
        }
        // Locked candidates don't pay on small boards, nor where singles do most of the work.
        if self.side > 6 && 4 * (self.guessing & self.busy).count() > self.busy.count() {
            self.kernel.lock();
        }
        swept = self.kernel.sweep(swept.failed);
        // A sweep that settles nothing has seen every house as it is now.
        let at_rest = !swept.failed & !swept.progress;
        let solved = at_rest & self.kernel.full();
        if solved.any() && !job.solutions.is_empty() {
            self.kernel.read(solved, self.solutions.by_cell());
            self.unsaved |= solved;
        }
        for lane in solved.lanes() {
            let puzzle = self.puzzles[lane];
            job.counts[puzzle] += u64::from(job.counts[puzzle] < job.limit);
            self.costs[puzzle] = 0;
            if job.counts[puzzle] >= job.limit {
                self.busy.clear(lane);
            }
        }
        let ended = swept.failed | solved;
        self.busy &= self.guessing | !ended;
        self.failed = self.busy & ended;
        at_rest & !solved
    }

    #[inline(always)]
    fn step(&mut self, stuck: W, job: &mut Job<'_>) {
        let stepped = self.kernel.step(stuck, self.failed);
        for lane in stepped.too_deep.lanes() {
            give_up(&mut job.counts[self.puzzles[lane]], job.limit);
        }
        self.busy &= !(stepped.exhausted | stepped.too_deep);
        self.apply_bans(self.failed & self.busy, job);
        self.guessing |= stuck;
        self.failed = W::ZERO;
    }

    /// Gives up the puzzles that have cost too much, and stops every lane whose puzzle needs no more work.
    #[inline(always)]
    fn review(&mut self, job: &mut Job<'_>) {
        // At side 25, a search that learns is soon the better one.
        let patience = if self.side == 25 { 64 } else { 20_000 };
        for lane in (self.busy & self.guessing).lanes() {
            let puzzle = self.puzzles[lane];
            self.costs[puzzle] += ROUNDS_A_REVIEW;
            if self.costs[puzzle] > patience {
                give_up(&mut job.counts[puzzle], job.limit);
            }
            if job.counts[puzzle] >= job.limit {
                self.busy.clear(lane);
            }
        }
        self.failed &= self.busy;
    }

    /// Gives idle lanes the next puzzles.
    #[inline(always)]
    fn refill(&mut self, job: &mut Job<'_>) {
        self.save_solutions(job);
        let (fresh, cells) = ((!self.busy).lowest(job.counts.len() - self.next), self.side * self.side);
        for lane in fresh.lanes() {
            self.puzzles[lane] = self.next;
            self.scratch.write(lane, &job.puzzles[self.next * cells..][..cells]);
            self.next += 1;
        }
        self.scratch.transpose();
        self.start(fresh, job);
    }

    /// Gives idle lanes the oldest untried branches of busy ones.
    #[inline(always)]
    fn split(&mut self, job: &mut Job<'_>) {
        self.save_solutions(job);
        let idle = !self.busy;
        let givers = self.kernel.give_away((self.busy & self.guessing).lowest(idle.count()), self.scratch.by_cell());
        let takers = idle.lowest(givers.count());
        for (giver, taker) in givers.lanes().zip(takers.lanes()) {
            self.puzzles[taker] = self.puzzles[giver];
        }
        self.scratch.copy_lanes(givers, takers);
        self.start(takers, job);
        self.guessing |= takers;
        self.kernel.read_weights(self.scratch.by_cell());
        self.scratch.copy_lanes(givers, takers);
        self.kernel.set_weights(takers, self.scratch.by_cell());
    }

    /// Starts `lanes` on the boards in `scratch`.
    #[inline(always)]
    fn start(&mut self, lanes: W, job: &Job<'_>) {
        self.kernel.start(lanes, self.scratch.by_cell());
        self.apply_bans(lanes, job);
        if !job.regions.is_empty() {
            let cells = self.side * self.side;
            for lane in lanes.lanes() {
                self.scratch.write(lane, &job.regions[self.puzzles[lane] * cells..][..cells]);
            }
            self.scratch.transpose();
            self.kernel.set_regions(lanes, self.scratch.by_cell());
        }
        self.failed &= self.busy;
        self.guessing &= !lanes;
        self.busy |= lanes;
    }

    #[inline(always)]
    fn apply_bans(&mut self, lanes: W, job: &Job<'_>) {
        if !job.bans.is_empty() {
            for lane in lanes.lanes() {
                let Ban { cell, digit } = job.bans[self.puzzles[lane]];
                self.kernel.strike(lane, cell.into(), usize::from(digit) - 1);
            }
        }
    }

    #[inline(always)]
    fn save_solutions(&mut self, job: &mut Job<'_>) {
        if self.unsaved.any() {
            let cells = self.side * self.side;
            self.solutions.transpose();
            for lane in std::mem::replace(&mut self.unsaved, W::ZERO).lanes() {
                self.solutions.read(lane, &mut job.solutions[self.puzzles[lane] * cells..][..cells]);
            }
        }
    }
}

/// A count that has reached the limit is right, whatever other lanes make of the puzzle.
#[inline(always)]
fn give_up(count: &mut u64, limit: u64) {
    if *count < limit {
        *count = GAVE_UP;
    }
}
