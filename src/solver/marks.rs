//! Pencil marks: the lanes search each puzzle together, and the exact cover races them where they take long.
//!
//! Marks can be thousands of times harder than givens, so idle lanes take branches of the busy ones. Solutions then
//! turn up in no fixed order. A puzzle's few solutions are therefore sorted, and those of a puzzle that has more than
//! [`FEW`] come in the exact cover's order. Either way, the order depends on the puzzle alone.

use super::batch::{Batch, Goal, UNDECIDED};
use super::lanes::{Allowed, Search, enter};
use super::single::Cover;
use crate::board::{Board, Marks};
use crate::cancel::{Cancel, Cancelled};
use crate::simd::{Backend, WithWord, Word};

/// Up to this many solutions are sorted. Changing it changes which solution is picked.
const FEW: u64 = 64;
/// Rounds between looks at which puzzles take long.
const PERIOD: u64 = 64;
/// The lane-rounds that a puzzle gets without a solution before the exact cover joins in.
const HEAD_START: u64 = 1 << 17;
/// From then on, the cover gets one dead end for this many lane-rounds.
const ROUNDS_PER_DEAD_END: u64 = 256;

/// One thread's solver for pencil marks. When it is cancelled, it can be used again.
pub(crate) struct MarksEngine(Box<dyn AnyLanes>);

/// What is known of a puzzle's solutions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Found {
    /// How many there are, or the limit if that is smaller.
    pub(crate) count: u64,
    /// So many of them, in no order, unless they were only counted.
    pub(crate) solutions: Vec<Board>,
}

impl MarksEngine {
    pub(crate) fn new(backend: Backend) -> Self {
        struct Build;
        impl WithWord for Build {
            type Output = Box<dyn AnyLanes>;
            fn with<W: Word>(self) -> Self::Output {
                Box::new(Lanes::<W> { search: Search::new(), allowed: Allowed::new(), seats: vec![0; W::LANES] })
            }
        }
        Self(backend.with_word(Build))
    }

    /// How many solutions each puzzle has, or `limit` where that is smaller.
    pub(crate) fn count(&mut self, puzzles: &[Marks], limit: u64, cancel: &Cancel) -> Result<Vec<u64>, Cancelled> {
        let found = self.0.search(puzzles, Wanted { limit, boards: false }, cancel)?;
        Ok(found.iter().map(|found| found.count).collect())
    }

    /// Up to `limit` solutions of each puzzle. Which they are is left to chance, unless they are all.
    pub(crate) fn find(&mut self, puzzles: &[Marks], limit: u64, cancel: &Cancel) -> Result<Vec<Found>, Cancelled> {
        self.0.search(puzzles, Wanted { limit, boards: true }, cancel)
    }

    /// For each puzzle, all its solutions in order, or `None` if they are more than [`FEW`].
    pub(super) fn few(&mut self, puzzles: &[Marks], cancel: &Cancel) -> Result<Vec<Option<Vec<Board>>>, Cancelled> {
        let sorted = |Found { count, mut solutions }| {
            solutions.sort_unstable();
            (count <= FEW).then_some(solutions)
        };
        Ok(self.find(puzzles, FEW + 1, cancel)?.into_iter().map(sorted).collect())
    }

    /// The first solution of each puzzle.
    pub(super) fn solve(&mut self, puzzles: &[Marks], cancel: &Cancel) -> Result<Vec<Option<Board>>, Cancelled> {
        let first = |(few, marks): (Option<Vec<Board>>, _)| match few {
            Some(few) => Ok(few.first().copied()),
            None => {
                let mut cover = Cover::of_marks(marks);
                Ok(cover.seek(cancel)?.then(|| cover.board()))
            }
        };
        self.few(puzzles, cancel)?.into_iter().zip(puzzles).map(first).collect()
    }

    /// Gives a batch of pencil marks the results that the lanes give a batch of boards.
    pub(super) fn answer(&mut self, batch: &mut Batch, goal: Goal, cancel: &Cancel) -> Result<(), Cancelled> {
        let Batch { boards, marks, counts } = batch;
        let mut answer = |index: usize, count, solution: Option<&Board>| {
            (counts[index], boards[index]) = (count, *solution.unwrap_or(&boards[index]));
        };
        match goal {
            Goal::Count { limit } => *counts = self.count(marks, limit, cancel)?,
            Goal::Solve => {
                for (index, solution) in self.solve(marks, cancel)?.iter().enumerate() {
                    answer(index, u64::from(solution.is_some()), solution.as_ref());
                }
            }
            Goal::SolveIfUnique => {
                for (index, found) in self.find(marks, UNDECIDED, cancel)?.iter().enumerate() {
                    answer(index, found.count, found.solutions.first());
                }
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Wanted {
    limit: u64,
    boards: bool,
}

impl Found {
    /// Counts a solution, unless it has enough. Returns whether it has enough now.
    #[inline(always)]
    fn add(&mut self, wanted: Wanted, solution: impl FnOnce() -> Board) -> bool {
        if self.count < wanted.limit {
            self.count += 1;
            self.solutions.extend(wanted.boards.then(solution));
        }
        self.count == wanted.limit
    }
}

/// A puzzle under way.
#[derive(Default)]
struct Puzzle {
    found: Found,
    /// Whether `found` is final although branches may be left.
    is_answered: bool,
    /// Lane-rounds since its last solution, less those that the cover has been given its share for.
    rounds: u64,
    /// The exact cover's own search of the whole puzzle.
    rival: Option<Box<(Cover, Found)>>,
}

impl Puzzle {
    /// Gives the exact cover its share of the time, and takes its answer if it gets to one.
    fn race(&mut self, marks: &Marks, wanted: Wanted) {
        let mut dead_ends = (self.rounds - HEAD_START) / ROUNDS_PER_DEAD_END;
        self.rounds -= dead_ends * ROUNDS_PER_DEAD_END;
        let (cover, found) =
            &mut **self.rival.get_or_insert_with(|| Box::new((Cover::of_marks(marks), Found::default())));
        while let Some(is_solved) = cover.seek_within(&mut dead_ends) {
            if !is_solved || found.add(wanted, || cover.board()) {
                *self = Self { found: std::mem::take(found), is_answered: true, ..Self::default() };
                return;
            }
        }
    }
}

/// One call's work.
struct Run<'a> {
    marks: &'a [Marks],
    wanted: Wanted,
    /// Those that have entered a lane.
    puzzles: Vec<Puzzle>,
    /// Branches that wait for a lane, each with the index of its puzzle. The latest is taken first, so they stay few.
    branches: Vec<(usize, Board)>,
}

/// [`Lanes`] with their word forgotten.
trait AnyLanes: Send {
    fn search(&mut self, marks: &[Marks], wanted: Wanted, cancel: &Cancel) -> Result<Vec<Found>, Cancelled>;
}

struct Lanes<W> {
    search: Search<W>,
    allowed: Box<Allowed<W>>,
    /// For each lane, the index of its puzzle.
    seats: Vec<usize>,
}

impl<W: Word> AnyLanes for Lanes<W> {
    fn search(&mut self, marks: &[Marks], wanted: Wanted, cancel: &Cancel) -> Result<Vec<Found>, Cancelled> {
        let mut whole = Run { marks, wanted, puzzles: Vec::with_capacity(marks.len()), branches: Vec::new() };
        let run = &mut whole;
        enter!(self, search_marks(run, cancel))?;
        Ok(whole.puzzles.into_iter().map(|puzzle| puzzle.found).collect())
    }
}

impl<W: Word> Lanes<W> {
    /// About what a split and a refill cost, in lane-rounds. They are due once idle lanes would waste as much.
    const REFILL_COST: usize = W::LANES;

    #[inline(always)]
    fn search_marks(&mut self, run: &mut Run<'_>, cancel: &Cancel) -> Result<(), Cancelled> {
        // Cancelled work may have left its branches in the lanes.
        self.search.stop(W::ONES);
        let mut idleness = 0;
        for round in 1.. {
            cancel.check()?;
            let idle = W::LANES - self.search.active().count();
            idleness += idle;
            if idleness >= Self::REFILL_COST {
                idleness = 0;
                self.split(run, idle.saturating_sub(run.branches.len() + run.marks.len() - run.puzzles.len()));
                self.refill(run);
                if !self.search.active().any() {
                    break;
                }
            }
            self.play_round(run);
            if round % PERIOD == 0 {
                self.race(run);
            }
        }
        Ok(())
    }

    /// Takes a branch from each of the `count` deepest lanes.
    #[inline(always)]
    fn split(&mut self, run: &mut Run<'_>, count: usize) {
        for lane in self.search.split(count).lanes() {
            run.branches.push((self.seats[lane], self.search.board(lane)));
        }
    }

    #[inline(always)]
    fn refill(&mut self, run: &mut Run<'_>) {
        let mut fresh = W::ZERO;
        for lane in (!self.search.active()).lanes() {
            let Some((index, board)) = run.next_branch() else { break };
            self.search.put(lane, &board);
            self.allowed.put(lane, &run.marks[index]);
            self.seats[lane] = index;
            fresh.set(lane);
        }
        if fresh.any() {
            self.search.start(fresh);
            enter!(&mut *self.allowed, take_in(fresh));
            self.search.apply_marks(&self.allowed);
        }
    }

    #[inline(always)]
    fn play_round(&mut self, run: &mut Run<'_>) {
        let solved = self.search.infer();
        self.search.go_on(solved);
        if solved.any() {
            self.collect(run, solved);
        }
        // Splitting makes room for another guess.
        while self.search.too_deep().any() {
            self.split(run, W::LANES / 8);
        }
        self.search.step_with_marks(&self.allowed);
    }

    #[inline(always)]
    fn collect(&mut self, run: &mut Run<'_>, solved: W) {
        if run.wanted.boards {
            self.search.unload();
        }
        let mut has_answers = false;
        for lane in solved.lanes() {
            let puzzle = &mut run.puzzles[self.seats[lane]];
            puzzle.is_answered = puzzle.found.add(run.wanted, || self.search.board(lane));
            puzzle.rounds = 0;
            has_answers |= puzzle.is_answered;
        }
        if has_answers {
            self.stop_answered(run);
        }
    }

    /// Lets the exact cover work on the puzzles that take long.
    #[inline(always)]
    fn race(&mut self, run: &mut Run<'_>) {
        for lane in self.search.active().lanes() {
            let puzzle = &mut run.puzzles[self.seats[lane]];
            puzzle.rounds += PERIOD;
            if puzzle.rounds >= HEAD_START + ROUNDS_PER_DEAD_END {
                puzzle.race(&run.marks[self.seats[lane]], run.wanted);
            }
        }
        self.stop_answered(run);
    }

    #[inline(always)]
    fn stop_answered(&mut self, run: &Run<'_>) {
        let mut answered = W::ZERO;
        for lane in self.search.active().lanes() {
            if run.puzzles[self.seats[lane]].is_answered {
                answered.set(lane);
            }
        }
        self.search.stop(answered);
    }
}

impl Run<'_> {
    /// A waiting branch, or else the whole of a new puzzle.
    fn next_branch(&mut self) -> Option<(usize, Board)> {
        while let Some(branch) = self.branches.pop() {
            if !self.puzzles[branch.0].is_answered {
                return Some(branch);
            }
        }
        let index = self.puzzles.len();
        let givens = self.marks.get(index)?.givens();
        self.puzzles.push(Puzzle::default());
        Some((index, givens))
    }
}
