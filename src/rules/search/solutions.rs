//! The search for one solution after another. Their order depends on nothing but the puzzle and its rules.

use super::clauses::Clauses;
use super::learn::Learner;
use super::position::{Candidate, Conflict, Literal, Position, Reason, has_several};
use crate::cancel::{Cancel, Cancelled};
use crate::rules::tables::{Tables, bits};
use crate::rules::{Ban, Rules};
use crate::simd::Backend;

/// Restarts come after 1, 2, 1, 4, 1, 2, 1, 8... times so many dead ends.
const RESTART: u64 = 100;
/// How many clauses are kept at first, and at most.
const ROOM: std::ops::Range<usize> = 2000..50_000;
/// Dead ends between two looks at the [`Cancel`]: some milliseconds' worth on the largest boards.
const BETWEEN_CHECKS: u64 = 64;

/// How [`Search::advance`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Found {
    /// See [`Search::solution`].
    Solution,
    /// There are no more solutions.
    End,
    /// The dead ends that it was allowed are used up. It can go on from here.
    Nothing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Searching,
    AtSolution,
    Ended,
}

/// One thread's search. It can be started again and again, under any rules.
pub(crate) struct Search {
    backend: Backend,
    rules: Rules,
    position: Position,
    clauses: Clauses,
    learner: Learner,
    clause: Vec<Literal>,
    stage: Stage,
    solution: Vec<u8>,
    /// The levels up to this one record which solutions have been found, so only plain backtracking may undo them.
    /// That way, memory doesn't grow with their number.
    floor: usize,
    /// How much each group, and each candidate, had to do with recent dead ends.
    weights: Vec<f32>,
    activities: Vec<f32>,
    /// What the next dead end adds to those. It grows, so that old ones fade.
    bump: f32,
    /// For each cell, the digit to try first, if any, counted from 0.
    preferred: Vec<u8>,
    dead_ends: u64,
    restarts: u64,
    next_restart: u64,
    room: usize,
}

impl Search {
    /// A search that has no solutions until it is started.
    pub(crate) fn new(backend: Backend, rules: &Rules) -> Self {
        Self {
            backend,
            rules: rules.clone(),
            position: Position::new(Tables::complete(rules)),
            clauses: Clauses::default(),
            learner: Learner::default(),
            clause: Vec::new(),
            stage: Stage::Ended,
            solution: Vec::new(),
            floor: 0,
            weights: Vec::new(),
            activities: Vec::new(),
            bump: 1.0,
            preferred: Vec::new(),
            dead_ends: 0,
            restarts: 0,
            next_restart: 0,
            room: 0,
        }
    }

    /// Starts on a puzzle, in which 0 is a blank.
    pub(crate) fn start(&mut self, rules: &Rules, puzzle: &[u8]) {
        self.start_from_candidates(rules, |cell| allowed_by(puzzle[cell]));
    }

    /// Starts on the solutions of `puzzle` that avoid `ban`. It looks near `solution` first, where most of them are.
    pub(in crate::rules) fn start_without(&mut self, rules: &Rules, puzzle: &[u8], ban: Ban, solution: &[u8]) {
        let banned = |cell| if cell == usize::from(ban.cell) { allowed_by(ban.digit) } else { 0 };
        self.start_from_candidates(rules, |cell| allowed_by(puzzle[cell]) & !banned(cell));
        self.preferred.iter_mut().zip(solution).for_each(|(preferred, digit)| *preferred = digit - 1);
    }

    /// Starts on pencil marks: for each cell, a mask in which bit 0 allows the digit 1.
    pub(crate) fn start_from_candidates(&mut self, rules: &Rules, allowed: impl Fn(usize) -> u32) {
        if *rules != self.rules {
            (self.rules, self.position) = (rules.clone(), Position::new(Tables::complete(rules)));
        }
        self.stage = if self.position.load(allowed) { Stage::Searching } else { Stage::Ended };
        self.clauses.reset(rules.cells());
        self.learner.reset(rules.cells());
        refill(&mut self.solution, rules.cells(), 0);
        refill(&mut self.preferred, rules.cells(), u8::MAX);
        refill(&mut self.weights, self.position.groups().len(), 1.0);
        refill(&mut self.activities, 32 * rules.cells(), 0.0);
        (self.floor, self.bump) = (0, 1.0);
        (self.dead_ends, self.restarts, self.next_restart, self.room) = (0, 0, RESTART, ROOM.start);
    }

    /// The next solution, or `None` after the last.
    pub(crate) fn next(&mut self, cancel: &Cancel) -> Result<Option<&[u8]>, Cancelled> {
        loop {
            cancel.check()?;
            match self.advance(BETWEEN_CHECKS) {
                Found::Solution => return Ok(Some(self.solution())),
                Found::End => return Ok(None),
                Found::Nothing => {}
            }
        }
    }

    /// Counts the solutions that are left, up to `limit`.
    pub(crate) fn count(&mut self, limit: u64, cancel: &Cancel) -> Result<u64, Cancelled> {
        let mut count = 0;
        while count < limit && self.next(cancel)?.is_some() {
            count += 1;
        }
        Ok(count)
    }

    /// The latest solution.
    pub(crate) fn solution(&self) -> &[u8] {
        &self.solution
    }

    /// Searches on for at most so many dead ends. Where it pauses has no effect on what it finds.
    pub(crate) fn advance(&mut self, dead_ends: u64) -> Found {
        let pause = self.dead_ends.saturating_add(dead_ends);
        if self.stage == Stage::AtSolution {
            self.stage = Stage::Searching;
            self.backtrack();
        }
        while self.stage == Stage::Searching {
            if self.dead_ends >= pause {
                return Found::Nothing;
            } else if let Err(conflict) = self.propagate() {
                self.dead_ends += 1;
                if self.position.level() > self.floor { self.learn(conflict) } else { self.backtrack() }
            } else if self.dead_ends >= self.next_restart || self.clauses.len() > 2 * self.room {
                self.restart();
            } else if let Some(candidate) = self.choose() {
                self.position.begin_level();
                self.force(candidate.placed(), Reason::Assumed);
            } else {
                self.position.write(&mut self.solution);
                self.stage = Stage::AtSolution;
                return Found::Solution;
            }
        }
        Found::End
    }

    /// Draws every conclusion. Locked candidates cost more, so they wait until nothing else is left.
    fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            while let Some(literal) = self.position.spread_next()? {
                self.clauses.visit(literal.opposite(), &mut self.position)?;
            }
            if !self.position.lock_next()? {
                return Ok(());
            }
        }
    }

    /// Makes a literal hold whose candidate is neither placed nor struck.
    fn force(&mut self, literal: Literal, reason: Reason) {
        self.position.imply(literal, reason).expect("an open candidate can have either value");
    }

    /// Takes back the latest guess, all of whose solutions have been found, and assumes its opposite.
    fn backtrack(&mut self) {
        let Some(guess) = self.position.latest_guess() else {
            self.stage = Stage::Ended;
            return;
        };
        self.floor = self.position.level() - 1;
        self.position.undo_to(self.floor);
        self.force(guess.opposite(), Reason::Assumed);
    }

    fn learn(&mut self, conflict: Conflict) {
        for &candidate in self.learner.analyze(conflict, &self.position, &self.clauses, &mut self.clause) {
            self.activities[candidate.index()] += self.bump;
            self.position.groups_of(candidate).for_each(|group| self.weights[group] += self.bump);
        }
        self.bump *= 1.04;
        if self.bump > 1e20 {
            let all = self.weights.iter_mut().chain(&mut self.activities).chain([&mut self.bump]);
            all.for_each(|weight| *weight = *weight * 1e-20 + 1e-10);
        }
        let level = |literal: &Literal| self.position.level_of(literal.candidate());
        self.clause.sort_unstable_by_key(|literal| (std::cmp::Reverse(level(literal)), literal.index()));
        let glue = self.clause.chunk_by(|a, b| level(a) == level(b)).count() as u16;
        // It goes back to where the clause forces its first literal, or as near to that as the floor allows.
        self.position.undo_to(self.clause.get(1).map_or(0, level).max(self.floor));
        let reason = self.clauses.add(&self.clause, glue);
        self.force(self.clause[0], reason);
    }

    fn restart(&mut self) {
        self.position.undo_to(self.floor);
        self.restarts += 1;
        self.next_restart = self.dead_ends + (RESTART << self.restarts.trailing_zeros());
        if self.clauses.len() > self.room {
            self.position.forget_reasons();
            self.clauses.forget();
            self.room = ROOM.end.min(self.room + 100);
        }
    }

    /// A candidate of the group that has the most weight for its size. `None` if the board is full.
    fn choose(&self) -> Option<Candidate> {
        let groups = self.position.groups();
        let group = self.backend.vectorised(
            #[inline(always)]
            || heaviest(groups, &self.weights),
        )?;
        let rank = |candidate: &Candidate| {
            let is_preferred = usize::from(self.preferred[candidate.cell()]) == candidate.digit();
            (is_preferred, self.activities[candidate.index()].to_bits())
        };
        bits(groups[group]).map(|place| self.position.member(group, place)).max_by_key(rank)
    }
}

/// Of the groups that have several places left, the one with the most weight for the square of their number.
#[inline(always)]
fn heaviest(groups: &[u32], weights: &[f32]) -> Option<usize> {
    // Positive floats are ordered as their bits are, so the group's number can stand in the lowest.
    const NUMBER: u32 = 0xfff;
    let mut best = 0;
    for (group, (&places, &weight)) in (0..).zip(groups.iter().zip(weights)) {
        let size = places.count_ones() as i32 as f32;
        let score = (weight / (size * size)).to_bits() & !NUMBER | group;
        best = best.max(if has_several(places) { score } else { 0 });
    }
    (best != 0).then_some((best & NUMBER) as usize)
}

/// The digits that a cell allows, as a mask.
fn allowed_by(cell: u8) -> u32 {
    if cell == 0 { u32::MAX } else { 1 << (cell - 1) }
}

fn refill<T: Clone>(list: &mut Vec<T>, len: usize, value: T) {
    list.clear();
    list.resize(len, value);
}
