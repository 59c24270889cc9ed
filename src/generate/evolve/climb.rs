//! One climb: generation after generation from the best puzzles so far, until it has its finds or is stuck.
//!
//! The children of a puzzle are all its neighbours {-1+1}, minimised. They keep much of what makes it hard, where a
//! random change seldom does, and now and then one can spare a clue. So each puzzle is a parent only once.

use super::breed::{Child, Embryo, Nursery};
use super::course::{Course, Route};
use super::harvest::{Find, class_of};
use super::judge::{Entrant, Judge, Measured};
use super::options::{Aim, Evolved, Measure};
use super::pool::{Member, Pool, hash};
use super::queue::Report;
use crate::board::{Board, Minlex};
use crate::cancel::{Cancel, Cancelled};
use crate::generate::family::BoardFamily;
use crate::generate::search::{NeighborOptions, Searcher};
use crate::random::Random;
use crate::simd::Backend;

/// The first generation: random grids, or copies of the starting puzzle, each minimised in its own order.
const FOUNDERS: usize = 256;
/// A climb ends after so many generations without a find or a better parent. More reach further, where a fresh start
/// would often do better.
const PATIENCE: u64 = 25;
/// A parent's fewest children. Mutants make up the number where it has fewer neighbours.
const BROOD: usize = 16;
/// The further mutants of a parent that has too few clues, since neighbours never have more.
const GROWING_BROOD: usize = 256;
/// Chance adds up to this much, which spreads the parents over the puzzles that are equally good.
const LUCK: usize = 20;

/// More parents in a generation fill the lanes better, and follow the best puzzles more slowly.
fn parents_for(aim: &Aim) -> usize {
    if aim.measure == Measure::Se { 8 } else { 32 }
}

/// One thread's working memory.
pub(super) struct Climber {
    searcher: Searcher,
    judge: Judge,
    minlex: Minlex,
}

/// How far a climb has come.
struct Climb<'a> {
    course: &'a Course,
    route: Route,
    pool: Pool,
    /// The highest merit so far.
    record: i32,
    /// Generations since the last find or record.
    stalled: u64,
    /// Of this generation's entrants, those above the range less those below it.
    balance: i32,
}

impl Climber {
    pub(super) fn new(backend: Backend) -> Self {
        Self { searcher: Searcher::new(backend), judge: Judge::new(backend), minlex: Minlex::new(backend) }
    }

    /// Makes a climb, which can take from milliseconds to minutes.
    pub(super) fn climb(
        &mut self,
        course: &Course,
        route: Route,
        cancel: &Cancel,
        report: Report<'_>,
    ) -> Result<(), Cancelled> {
        report(&[])?;
        let aim = &course.aim;
        let mut climb = Climb { course, route, pool: Pool::new(), record: i32::MIN, stalled: 0, balance: 0 };
        let mut embryos = founders(&mut climb.route);
        while !embryos.is_empty() && climb.stalled < PATIENCE * climb.route.patience {
            self.searcher.answerer.answer_all(&mut Nursery::new(&mut embryos), cancel)?;
            let children = embryos.iter().filter_map(|embryo| embryo.child);
            let children: Vec<Child> = children.filter(|child| climb.pool.meet(hash(&child.puzzle))).collect();
            let entrants = self.judge.shortlist(aim, children, climb.balance > 0, &mut climb.route.random);
            (climb.stalled, climb.balance) = (climb.stalled + 1, 0);
            for entrants in entrants.chunks(Judge::step(aim)) {
                report(&self.enter(&mut climb, entrants, cancel)?)?;
                if climb.route.quota == 0 {
                    return Ok(());
                }
            }
            let parents = climb.pool.take(parents_for(aim));
            embryos = self.offspring(aim, &parents, &mut climb.route.random, cancel)?;
            // Relatives share many neighbours. The hash is turned, or a minimal one would seem to have been met as a child.
            embryos.retain(|embryo| climb.pool.meet(hash(&embryo.board).rotate_left(17)));
        }
        Ok(())
    }

    /// Measures the entrants that are no disguise of an earlier one, and adds them to the pool. Returns the finds.
    fn enter(&mut self, climb: &mut Climb<'_>, entrants: &[Entrant], cancel: &Cancel) -> Result<Vec<Find>, Cancelled> {
        let classed = entrants.iter().map(|&entrant| (entrant, class_of(&entrant.child.puzzle, &mut self.minlex)));
        // Inverted, or a puzzle that is its own minlex form would seem to have been met.
        let (fresh, classes): (Vec<_>, Vec<_>) = classed.filter(|&(_, class)| climb.pool.meet(!class)).unzip();
        let measured = self.judge.measure(&climb.course.aim, &fresh, cancel)?;
        let mut finds = Vec::new();
        for ((entrant, class), measured) in fresh.iter().zip(classes).zip(measured) {
            let puzzle = entrant.child.puzzle;
            climb.note(puzzle, &measured);
            if let Some(se) = measured.se.filter(|_| climb.route.quota > 0) {
                finds.push(Find { evolved: Evolved { puzzle, se, family: climb.route.family }, class });
                (climb.route.quota, climb.stalled) = (climb.route.quota - 1, 0);
            }
        }
        Ok(finds)
    }

    fn offspring(
        &mut self,
        aim: &Aim,
        parents: &[Board],
        random: &mut Random,
        cancel: &Cancel,
    ) -> Result<Vec<Embryo>, Cancelled> {
        let (mut embryos, mut broods) = (Vec::new(), vec![0; parents.len()]);
        self.searcher.neighbors(parents, &NeighborOptions::default(), cancel, |parent, neighbors| {
            broods[parent] += neighbors.len();
            embryos.extend(neighbors.iter().map(|neighbor| Embryo::new(neighbor, random)));
            Ok::<(), Cancelled>(())
        })?;
        for (parent, brood) in parents.iter().zip(broods) {
            let must_grow = aim.measure == Measure::Clues && parent.clues() < usize::from(*aim.range.start());
            let mutants = if must_grow { GROWING_BROOD } else { BROOD.saturating_sub(brood) };
            embryos.extend((0..mutants).map(|_| Embryo::mutant(parent, random)));
        }
        Ok(embryos)
    }
}

impl Climb<'_> {
    fn note(&mut self, puzzle: Board, &Measured { value, merit, .. }: &Measured) {
        let aim = &self.course.aim;
        self.balance += i32::from(value > *aim.range.end()) - i32::from(value < *aim.range.start());
        if merit > self.record {
            (self.record, self.stalled) = (merit, 0);
        }
        // Above the range, a rating was broken off, and so is not known.
        if aim.measure == Measure::Clues || value <= *aim.range.end() {
            self.course.reached(value);
        }
        let luck = self.route.random.below(LUCK) as i32;
        self.pool.add(Member { puzzle, merit: merit + luck });
    }
}

fn founders(route: &mut Route) -> Vec<Embryo> {
    let boards: Vec<Board> = match route.start {
        Some(start) => vec![start; FOUNDERS],
        None => BoardFamily::uniform(route.random.next_u64()).iter().take(FOUNDERS).collect(),
    };
    boards.iter().map(|board| Embryo::new(board, &mut route.random)).collect()
}
