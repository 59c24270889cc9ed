//! The pieces of work that are timed, and the checks on their answers.

use super::grids::GridWorkload;
use crate::board::Transform;
use crate::cancel::to_the_end;
use crate::random::Random;
use crate::rate::SeRater;
use crate::solver::{Effort, Engine, Goal};
use crate::{Backend, Board, BoardFamily, PuzzleGenerator, PuzzleOptions, RateError, SeRating, Symmetry};
use std::time::{Duration, Instant};

pub(super) const SEED: u64 = 1;
/// Records between one check and the next: about a chunk of a file.
const BATCH: usize = 1024;
/// Sweeps in a pass, summed over its puzzles: some tens of milliseconds. Sizing a pass by these, not by a clock,
/// gives every machine the same puzzles, and so the same sweeps and guesses.
const BUILT_IN_SWEEPS: u64 = 2_000_000;
const FILE_SWEEPS: u64 = 12_000_000;
/// Bounds the memory, and the time spent on checks.
const MOST_PUZZLES: usize = 1 << 17;

type Make = fn() -> Workload;

/// The workloads of a run without files, by name.
pub(crate) const BUILT_IN: [(&str, Make); 11] = [
    ("solve easy", || Workload::built_in(&generated(PuzzleOptions::new().clues(38..=38)), Goal::Solve)),
    ("solve typical", || Workload::built_in(&typical(), Goal::Solve)),
    ("solve hard", || Workload::built_in(&hard(), Goal::Solve)),
    ("count", || Workload::built_in(&loosened(), Goal::Count { limit: 1000 })),
    ("generate boards", || Workload::Boards(128 * BATCH)),
    ("generate puzzles", || Workload::Puzzles(2 * BATCH)),
    ("rate se", || Workload::ratings(&typical())),
    ("solve 6x6", || Workload::Grids(Box::new(GridWorkload::solve("classic", 6, 8192, 8)))),
    ("solve diagonal", || Workload::Grids(Box::new(GridWorkload::solve("diagonal", 9, 2048, 1)))),
    ("solve 16x16", || Workload::Grids(Box::new(GridWorkload::solve("classic", 16, 512, 8)))),
    ("generate 16x16", || Workload::Grids(Box::new(GridWorkload::generate("classic", 16, 64)))),
];

fn generated(options: PuzzleOptions) -> Vec<Board> {
    let made = PuzzleGenerator::new(SEED, &options).and_then(|generator| generator.generate(0..4096));
    made.expect("such puzzles are common").iter().map(|made| made.puzzle).collect()
}

fn typical() -> Vec<Board> {
    generated(PuzzleOptions::new().symmetry(Symmetry::Rotate180))
}

fn hard() -> Vec<Board> {
    let lines = include_str!("../../data/hard.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.parse().expect("the sample is well formed")).collect()
}

/// Typical puzzles without their first two clues, which leaves them dozens of solutions.
fn loosened() -> Vec<Board> {
    let mut puzzles = typical();
    puzzles.truncate(512);
    for puzzle in &mut puzzles {
        puzzle.0.iter_mut().filter(|cell| **cell != 0).take(2).for_each(|cell| *cell = 0);
    }
    puzzles
}

pub(crate) enum Workload {
    /// `counts` are the right ones, from the one-puzzle solver; solutions speak for themselves.
    Search {
        goal: Goal,
        puzzles: Vec<Board>,
        counts: Vec<u64>,
        /// The work of searching each puzzle in one lane, which is the same on every back end.
        signature: Effort,
    },
    Boards(usize),
    Puzzles(usize),
    /// `ratings` are those of the puzzles in another disguise, rated one at a time.
    Ratings {
        puzzles: Vec<Board>,
        ratings: Vec<Result<SeRating, RateError>>,
    },
    Grids(Box<GridWorkload>),
}

/// One thread's way through a workload.
pub(super) struct Pass {
    /// Without the checks.
    pub(super) time: Duration,
    pub(super) effort: Option<SearchSize>,
}

/// The figures of a search that depend on no clock.
#[derive(Clone, Copy)]
pub(crate) struct SearchSize {
    pub(crate) signature: Effort,
    /// The share of lanes that had use for a sweep in the timed search.
    pub(crate) lanes_full: f64,
}

/// A record whose answer failed its check.
pub(crate) struct WrongAnswer(pub(crate) String);

impl Workload {
    /// Solving a file's puzzles, of which there must be some.
    pub(crate) fn of_file(puzzles: &[Board]) -> Self {
        Self::search(puzzles, Goal::Solve, FILE_SWEEPS)
    }

    fn built_in(puzzles: &[Board], goal: Goal) -> Self {
        Self::search(puzzles, goal, BUILT_IN_SWEEPS)
    }

    fn ratings(originals: &[Board]) -> Self {
        let mut random = Random::keyed(&[SEED]);
        let puzzles = originals.iter().map(|puzzle| Transform::random(&mut random).apply(puzzle)).collect();
        Self::Ratings { puzzles, ratings: originals.iter().map(Board::rate_se).collect() }
    }

    /// Goes round `originals` in a random order, each time under a new symmetry, until there is enough work.
    fn search(originals: &[Board], goal: Goal, sweeps: u64) -> Self {
        let mut random = Random::keyed(&[SEED]);
        let mut order: Vec<&Board> = originals.iter().collect();
        random.shuffle(&mut order);
        let counts = match goal {
            Goal::Solve | Goal::SolveIfUnique => Vec::new(),
            Goal::Count { limit } => order.iter().map(|puzzle| puzzle.count_solutions(limit)).collect(),
        };
        let mut disguises = order.into_iter().cycle().map(|puzzle| Transform::random(&mut random).apply(puzzle));
        let mut puzzles: Vec<Board> = disguises.by_ref().take(BATCH).collect();
        let mut engine = Engine::for_measuring(Backend::default(), goal);
        engine.run(&puzzles);
        let batches = (sweeps / engine.effort().sweeps.max(1)).clamp(2, (MOST_PUZZLES / BATCH) as u64) as usize;
        puzzles.extend(disguises.take((batches - 1) * BATCH));
        engine.run(&puzzles[BATCH..]);
        Self::Search { goal, puzzles, counts, signature: engine.effort() }
    }

    pub(crate) fn records(&self) -> usize {
        match self {
            Self::Search { puzzles, .. } | Self::Ratings { puzzles, .. } => puzzles.len(),
            Self::Boards(count) | Self::Puzzles(count) => *count,
            Self::Grids(grids) => grids.records(),
        }
    }

    /// Does all of it on this thread, with the clock stopped while answers are checked.
    pub(super) fn pass(&self, backend: Backend) -> Result<Pass, WrongAnswer> {
        let mut time = Duration::ZERO;
        let effort = match *self {
            Self::Search { goal, ref puzzles, ref counts, signature } => {
                let Effort { sweeps, capacity, .. } = search(backend, goal, puzzles, counts, &mut time)?;
                Some(SearchSize { signature, lanes_full: sweeps as f64 / capacity as f64 })
            }
            Self::Boards(count) => {
                let (family, mut boards) =
                    (BoardFamily::uniform(SEED).with_backend(backend), vec![Board::EMPTY; BATCH]);
                for start in (0..count as u128).step_by(BATCH) {
                    timed(&mut time, || family.fill(start, &mut boards));
                    boards.iter().try_for_each(|board| check(board, board.verify().is_ok()))?;
                }
                None
            }
            Self::Puzzles(count) => {
                let generator = PuzzleGenerator::new(SEED, &PuzzleOptions::new()).expect("there is no condition");
                let (made, _) = timed(&mut time, || generator.with_backend(backend).make(0..count as u128));
                check(&Board::EMPTY, made.len() == count)?;
                let puzzles: Vec<Board> = made.iter().map(|made| made.puzzle).collect();
                let mut engine = Engine::new(Backend::default(), Goal::Count { limit: 2 });
                for (made, &count) in made.iter().zip(&engine.run(&puzzles).counts) {
                    check(&made.puzzle, count == 1 && made.solution.verify_solution_of(&made.puzzle).is_ok())?;
                }
                None
            }
            Self::Ratings { ref puzzles, ref ratings } => {
                let (mut rater, mut found) = (SeRater::new(backend), vec![Err(RateError::Unsolvable); puzzles.len()]);
                timed(&mut time, || to_the_end(|cancel| rater.rate(puzzles, &mut found, cancel)));
                (0..puzzles.len()).try_for_each(|i| check(&puzzles[i], found[i].is_ok() && found[i] == ratings[i]))?;
                None
            }
            Self::Grids(ref grids) => grids.pass(backend, &mut time).map(|()| None)?,
        };
        Ok(Pass { time, effort })
    }
}

fn search(
    backend: Backend,
    goal: Goal,
    puzzles: &[Board],
    counts: &[u64],
    time: &mut Duration,
) -> Result<Effort, WrongAnswer> {
    let (mut engine, mut shares) = (Engine::new(backend, goal), puzzles.chunks(BATCH));
    let mut fill = |boards: &mut Vec<Board>| boards.extend_from_slice(shares.next().unwrap_or_default());
    let mut counts = counts.iter().cycle();
    for share in puzzles.chunks(BATCH) {
        let batch =
            timed(time, || to_the_end(|cancel| engine.next_batch(cancel, &mut fill))).expect("each share is a batch");
        for (i, puzzle) in share.iter().enumerate() {
            let is_right = match (goal, batch.counts[i]) {
                (Goal::Count { .. }, count) => counts.next() == Some(&count),
                (_, 0) => puzzle.solutions().next().is_none(),
                _ => batch.boards[i].verify_solution_of(puzzle).is_ok(),
            };
            check(puzzle, is_right)?;
        }
    }
    Ok(engine.effort())
}

pub(super) fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}

fn check(record: &Board, is_right: bool) -> Result<(), WrongAnswer> {
    if is_right { Ok(()) } else { Err(WrongAnswer(record.to_string())) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_count_is_caught() {
        let puzzles = typical()[..3].to_vec();
        let (goal, signature) = (Goal::Count { limit: 2 }, Effort::default());
        let count = |counts| Workload::Search { goal, puzzles: puzzles.clone(), counts, signature };
        assert!(count(vec![1, 1, 1]).pass(Backend::default()).is_ok());
        assert!(
            matches!(count(vec![1, 2, 1]).pass(Backend::default()), Err(WrongAnswer(at)) if at == puzzles[1].to_string())
        );
    }
}
