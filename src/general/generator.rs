//! From an index to a puzzle of any side and rules.
//!
//! A puzzle is the first of its attempts that has few enough clues. With `dig`, this file defines what a seed gives.

use super::dig::{Dig, dig_all};
use super::family::{GridFamily, Maker};
use crate::cancel::Cancel;
use crate::generate::puzzles::PUZZLES;
use crate::generate::{PuzzleError, PuzzleGenerator, PuzzleOptions, Symmetry};
use crate::random::Random;
use crate::rules::{Counter, Inference, Position, Rules};
use crate::simd::Backend;
use rayon::prelude::*;
use std::collections::VecDeque;
use std::ops::{Range, RangeInclusive};

/// Keeps this use of a seed apart from all others.
const PURPOSE: u64 = u64::from_le_bytes(*b"any clue");
/// From this side on, minimal puzzles take too long, and clues go only as long as singles solve the puzzle.
const SINGLES_FROM: usize = 16;
/// Attempts that are dug side by side. More keep the lanes fuller.
const TOGETHER: usize = 4096;
/// Not every board has a puzzle with very few clues. So unless the boards were chosen, puzzle `i` moves on after so
/// many attempts: to board `i + PUZZLES`, then `i + 2 * PUZZLES`, and so on.
const ATTEMPTS_A_BOARD: u32 = 100;

/// The puzzles of one seed under any rules, each reachable by its index. Each has exactly one solution.
///
/// Below side 16, clues go until none can. From there on, they go as long as singles still solve the puzzle. The
/// options may ask for clues, a symmetry and a seed of the boards. Classic 9×9 gives the puzzles of
/// [`PuzzleGenerator`], and takes all options.
///
/// The same rules, seed, options and index give the same puzzle on every platform and in every release.
///
/// ```
/// use sudoku_batch::{GridGenerator, Grids, PuzzleOptions, Rules, Solver};
///
/// let rules = Rules::parse("diagonal", 6)?;
/// let made = GridGenerator::new(&rules, 7, &PuzzleOptions::new().clues(10..=12))?.generate(0..5)?;
/// assert_eq!(Solver::new().solve_grids(Grids::new(&rules, &made.puzzles)?), made.solutions);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GridGenerator {
    boards: GridFamily,
    /// It does all the work if the rules are classic 9×9.
    classic: Option<PuzzleGenerator>,
    seed: u64,
    orbits: Vec<Vec<usize>>,
    /// The clue counts to aim at, ascending. Empty: remove all that can go.
    targets: Vec<usize>,
    keeps_boards: bool,
}

/// Generated puzzles and their only solutions, as flat cells that are laid out as in [`Grids`](crate::Grids).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GeneratedGrids {
    /// The clues.
    pub puzzles: Vec<u8>,
    /// The finished boards.
    pub solutions: Vec<u8>,
}

impl GeneratedGrids {
    fn push(&mut self, puzzles: &[u8], solutions: &[u8]) {
        self.puzzles.extend_from_slice(puzzles);
        self.solutions.extend_from_slice(solutions);
    }
}

impl GridGenerator {
    /// # Errors
    /// If the rules allow no board, no puzzle can have the clues asked for, or an option is only for classic 9×9.
    pub fn new(rules: &Rules, seed: u64, options: &PuzzleOptions) -> Result<Self, PuzzleError> {
        // However far a range reaches past the board, it is the same condition.
        let within = |clues: &RangeInclusive<usize>| *clues.start()..=rules.cells().min(*clues.end());
        let options = &options.clues.as_ref().map_or(options.clone(), |clues| options.clone().clues(within(clues)));
        let classic = rules.is_classic_9x9().then(|| PuzzleGenerator::new(seed, options)).transpose()?;
        if classic.is_none() && options.need_rating() {
            return Err(PuzzleError::OnlyClassic);
        }
        let (fewest, most, step) = (fewest_clues(rules), rules.cells(), clue_step(options.symmetry, rules.side()));
        let is_possible = |count: &usize| (fewest..=most).contains(count) && count % step <= most % 2;
        let targets: Vec<usize> = options.clues.clone().into_iter().flatten().filter(is_possible).collect();
        if options.clues.is_some() && targets.is_empty() {
            return Err(PuzzleError::CluesOutOfReach { fewest, most, step });
        }
        Ok(Self {
            boards: GridFamily::new(rules, options.seed_of_boards(seed))?,
            classic,
            seed,
            orbits: options.symmetry.orbits_at(rules.side()),
            targets,
            keeps_boards: options.board_seed.is_some(),
        })
    }

    /// The same puzzles, made with the given back end.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        let classic = self.classic.map(|classic| classic.with_backend(backend));
        Self { boards: self.boards.with_backend(backend), classic, ..self }
    }

    /// The rules of the puzzles.
    pub fn rules(&self) -> &Rules {
        self.boards.rules()
    }

    /// The puzzles with these indices, made on all threads of the current rayon pool. Ask for thousands at a time.
    ///
    /// # Errors
    /// If a puzzle is too rare to find, or an index is 2^64 or more.
    pub fn generate(&self, indices: Range<u128>) -> Result<GeneratedGrids, PuzzleError> {
        let mut made = GeneratedGrids::default();
        self.generate_into(indices, &mut made, &Cancel::new())?;
        Ok(made)
    }

    /// [`generate`](Self::generate), appending to the caller's lists.
    ///
    /// # Errors
    /// Also if it is cancelled. After an error, what was appended are the first puzzles of the range, without a gap.
    pub fn generate_into(
        &self,
        indices: Range<u128>,
        made: &mut GeneratedGrids,
        cancel: &Cancel,
    ) -> Result<(), PuzzleError> {
        if let Some(classic) = &self.classic {
            let mut all = Vec::new();
            let outcome = classic.generate_into(indices, &mut all, cancel);
            all.iter().for_each(|one| made.push(&one.puzzle.0, &one.solution.0));
            return outcome;
        } else if indices.end > PUZZLES {
            return Err(PuzzleError::OutOfRange);
        }
        let threads = rayon::current_num_threads();
        let share = indices.end.saturating_sub(indices.start).div_ceil(threads as u128).clamp(1, self.share() as u128);
        let mut shares = indices.clone().step_by(share as usize).map(|start| start..indices.end.min(start + share));
        let gather = |share: Range<u128>| {
            let mut own = GeneratedGrids::default();
            let outcome = self.make_each(share, cancel, |next| {
                own.push(&next.puzzles, &next.solutions);
                Ok::<(), PuzzleError>(())
            });
            (own, outcome)
        };
        // In waves, so that a hopeless request fails after one of them, and always names its first index.
        while let wave @ [_, ..] = &shares.by_ref().take(threads).collect::<Vec<_>>()[..] {
            for (own, outcome) in wave.par_iter().cloned().map(gather).collect::<Vec<_>>() {
                made.push(&own.puzzles, &own.solutions);
                outcome?;
            }
        }
        Ok(())
    }

    /// The most puzzles for one thread to make in one go.
    pub(crate) fn share(&self) -> usize {
        if self.digs_in_lanes() { TOGETHER } else { self.boards.share() }
    }

    /// The fewest of `count` puzzles that are worth a thread.
    pub(crate) fn least_share(&self, count: u128) -> usize {
        if self.digs_in_lanes() { (count / 4).clamp(1, TOGETHER as u128 / 4) as usize } else { 1 }
    }

    fn digs_in_lanes(&self) -> bool {
        self.rules().side() < SINGLES_FROM
    }

    /// Attempts at one puzzle before it counts as too rare to find: some seconds' worth.
    fn max_attempts(&self) -> u32 {
        match self.rules().side() {
            ..=6 => 1_000_000,
            25 => 1000,
            _ => 10_000,
        }
    }

    /// On this thread, for rules other than classic 9×9: hands the puzzles of `indices` to `take`, in order.
    pub(crate) fn make_each<E: From<PuzzleError>>(
        &self,
        mut indices: Range<u128>,
        cancel: &Cancel,
        mut take: impl FnMut(&GeneratedGrids) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut work = Work {
            generator: self,
            maker: self.boards.maker()?,
            counter: Counter::new(self.boards.backend),
            singles: (!self.digs_in_lanes()).then(|| Position::blank(self.rules(), Inference::Singles)),
            pending: VecDeque::new(),
        };
        while !(indices.is_empty() && work.pending.is_empty()) {
            work.round(&mut indices, cancel)?;
            let mut made = GeneratedGrids::default();
            while let Some(Pending { found: Some(dig), .. }) = work.pending.front() {
                made.push(&dig.puzzle, &dig.solution);
                work.pending.pop_front();
            }
            if !made.puzzles.is_empty() {
                take(&made)?;
            }
            if let Some(&Pending { index, attempts, .. }) = work.pending.front()
                && attempts == self.max_attempts()
            {
                return Err(PuzzleError::CluesNotReached { index, attempts }.into());
            }
        }
        Ok(())
    }
}

/// A puzzle that has been begun, and not handed over.
struct Pending {
    index: u128,
    attempts: u32,
    /// The board of the latest attempt.
    board: Vec<u8>,
    found: Option<Dig>,
}

/// One thread's work on a range of puzzles.
struct Work<'a> {
    generator: &'a GridGenerator,
    maker: Maker<'a>,
    counter: Counter,
    /// If the puzzles are dug for singles.
    singles: Option<Position>,
    pending: VecDeque<Pending>,
}

impl Work<'_> {
    /// Makes some attempts. Earlier puzzles go first, and each gets as many as it has had, so that a hopeless request
    /// soon fails at its first puzzle.
    fn round(&mut self, indices: &mut Range<u128>, cancel: &Cancel) -> Result<(), PuzzleError> {
        let (generator, room) = (self.generator, if self.singles.is_some() { 1 } else { TOGETHER });
        let (mut digs, mut places) = (Vec::new(), Vec::new());
        for place in 0.. {
            if digs.len() == room {
                break;
            } else if place == self.pending.len() {
                let Some(index) = indices.next() else { break };
                let board = vec![0; generator.rules().cells()];
                self.pending.push_back(Pending { index, attempts: 0, board, found: None });
            }
            let Pending { attempts, found: None, .. } = self.pending[place] else { continue };
            let due = attempts.max(1).min(generator.max_attempts() - attempts) as usize;
            for _ in 0..due.min(room - digs.len()) {
                digs.push(self.begin_attempt(place, cancel)?);
                places.push(place);
            }
        }
        match &mut self.singles {
            Some(position) => digs.iter_mut().for_each(|dig| dig.dig_for_singles(position, &generator.orbits)),
            None => dig_all(&mut self.counter, &mut digs, &generator.orbits, |_, _| false, cancel)?,
        }
        let most_clues = generator.targets.last().copied().unwrap_or(usize::MAX);
        for (dig, place) in digs.into_iter().zip(places).filter(|(dig, _)| dig.clues <= most_clues) {
            self.pending[place].found.get_or_insert(dig);
        }
        Ok(cancel.check()?)
    }

    fn begin_attempt(&mut self, place: usize, cancel: &Cancel) -> Result<Dig, PuzzleError> {
        let GridGenerator { seed, orbits, targets, keeps_boards, .. } = self.generator;
        let Pending { index, attempts, board, .. } = &mut self.pending[place];
        if *attempts == 0 || (attempts.is_multiple_of(ATTEMPTS_A_BOARD) && !keeps_boards) {
            self.maker.fill(*index + u128::from(*attempts / ATTEMPTS_A_BOARD) * PUZZLES, board, cancel)?;
        }
        let mut random = Random::keyed(&[PURPOSE, *seed, *index as u64, u64::from(*attempts)]);
        let mut dig = Dig::new(self.generator.rules(), board, board, orbits, |order| random.shuffle(order));
        dig.target = targets.get(random.below(targets.len())).copied().unwrap_or(0);
        *attempts += 1;
        Ok(dig)
    }
}

/// With fewer clues, two digits could change places. Classic 4×4 and 6×6 are known to need more.
fn fewest_clues(rules: &Rules) -> usize {
    match rules.side() {
        4 if rules.is_default() => 4,
        6 if rules.is_default() => 8,
        side => side - 1,
    }
}

/// The clues of a symmetric pattern number a multiple of this, apart from the centre.
fn clue_step(symmetry: Symmetry, side: usize) -> usize {
    match symmetry {
        Symmetry::Rotate90 => 4,
        Symmetry::Rotate180 | Symmetry::Mirror if side.is_multiple_of(2) => 2,
        _ => 1,
    }
}
