//! What all the climbs of a run share: where each starts, what it aims at, and the best that any has reached.

use super::harvest::{Harvest, class_of};
use super::options::{Aim, EvolveError, EvolveOptions, MOST_PUZZLES, Measure};
use crate::board::{Board, Minlex};
use crate::random::Random;
use crate::solver::Solver;
use rayon::prelude::*;
use std::collections::HashSet;
use std::fmt;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

/// Keeps this use of a seed apart from all others.
const PURPOSE: u64 = u64::from_le_bytes(*b"evolve\0\0");
/// From random puzzles, a run has at least so many families by default. One alone would be no test set.
const FEWEST_FAMILIES: u64 = 10;
/// Climb 0 from random puzzles ends with at most so many finds. More spread the cost of getting there over more finds; fewer
/// give more families, and more work for other threads.
const FIRST_QUOTA: u64 = 100;
/// Each later climb may have so many more, so that a large run doesn't spend its time on climbing anew.
const QUOTA_STEP: u64 = 10;
/// The first climb from a given puzzle ends with few finds, so that the other given puzzles get their turn.
const QUOTA_OF_A_START: u64 = 10;
/// How often the climbs from one puzzle double in length.
const MOST_DOUBLINGS: u64 = 16;

/// A given puzzle that has one solution, and is no disguise of an earlier one.
#[derive(Debug)]
struct Start {
    index: usize,
    puzzle: Board,
    class: u64,
}

/// How one climb goes.
pub(super) struct Route {
    pub(super) family: u64,
    /// `None` for random puzzles.
    pub(super) start: Option<Board>,
    /// The most finds.
    pub(super) quota: u64,
    /// A factor on how long it goes on without getting anywhere.
    pub(super) patience: u64,
    pub(super) random: Random,
}

#[derive(Debug)]
pub(super) struct Course {
    seed: u64,
    pub(super) aim: Aim,
    starts: Vec<Start>,
    per_family: Option<u64>,
    /// The distance from the range, and below it a value that is lowest for the hardest or sparsest.
    best: AtomicU16,
}

impl Course {
    pub(super) fn new(seed: u64, options: &EvolveOptions) -> Result<Self, EvolveError> {
        options.check(0)?;
        let starts = options.starts.as_deref().map(usable).unwrap_or_default();
        if options.starts.is_some() && starts.is_empty() {
            return Err(EvolveError::NoStart);
        }
        Ok(Self { seed, aim: options.aim.clone(), starts, per_family: options.per_family, best: u16::MAX.into() })
    }

    /// The route of a climb in a run for `count` puzzles.
    pub(super) fn route(&self, climb: u64, count: u64) -> Route {
        let (random, starts) = (Random::keyed(&[PURPOSE, self.seed, climb]), self.starts.len() as u64);
        if starts == 0 {
            let cap = self.per_family.unwrap_or((count / FEWEST_FAMILIES).max(1));
            let quota = cap.min(FIRST_QUOTA + QUOTA_STEP * climb);
            return Route { family: climb, start: None, quota, patience: 1, random };
        }
        // A later climb from the same puzzle finds much of the same at first, so it must go on for longer.
        let (start, length) = (&self.starts[(climb % starts) as usize], 1 << (climb / starts).min(MOST_DOUBLINGS));
        let quota = self.per_family.unwrap_or(u64::MAX).min(QUOTA_OF_A_START) * length;
        Route { family: start.index as u64, start: Some(start.puzzle), quota, patience: length, random }
    }

    pub(super) fn check(&self, count: u64) -> Result<(), EvolveError> {
        let families = if self.starts.is_empty() { u64::MAX } else { self.starts.len() as u64 };
        let most = self.per_family.unwrap_or(u64::MAX).saturating_mul(families).min(MOST_PUZZLES);
        if count > most { Err(EvolveError::TooMany { most }) } else { Ok(()) }
    }

    pub(super) fn harvest(&self, count: u64) -> Harvest {
        let room = vec![self.per_family.unwrap_or(u64::MAX); self.starts.len()];
        Harvest::new(count, self.starts.iter().map(|start| start.class), room)
    }

    /// Notes the value of a puzzle that a climb has met.
    pub(super) fn reached(&self, value: u8) {
        let rank = u16::from_be_bytes([self.aim.distance(value), self.lowest_first(value)]);
        if rank < self.best.load(Relaxed) {
            self.best.fetch_min(rank, Relaxed);
        }
    }

    pub(super) fn best(&self) -> Option<Best> {
        let rank = Some(self.best.load(Relaxed)).filter(|&rank| rank != u16::MAX)?;
        Some(Best { measure: self.aim.measure, value: self.lowest_first(rank as u8) })
    }

    fn lowest_first(&self, value: u8) -> u8 {
        if self.aim.measure == Measure::Se { !value } else { value }
    }
}

fn usable(puzzles: &[Board]) -> Vec<Start> {
    let counts = Solver::new().count(puzzles, 2);
    let unique = puzzles.par_iter().enumerate().filter(|&(index, _)| counts[index] == 1);
    let start = |minlex: &mut Minlex, (index, &puzzle)| Start { index, puzzle, class: class_of(&puzzle, minlex) };
    let (mut starts, mut classes): (Vec<Start>, _) =
        (unique.map_init(Minlex::default, start).collect(), HashSet::new());
    starts.retain(|start| classes.insert(start.class));
    starts
}

/// The value nearest to the range so far or, within it, the hardest or sparsest. Shown as `SE 9.4` or `20 clues`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Best {
    measure: Measure,
    value: u8,
}

impl fmt::Display for Best {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.measure {
            Measure::Se => write!(f, "SE {}.{}", self.value / 10, self.value % 10),
            Measure::Clues => write!(f, "{} clues", self.value),
        }
    }
}
