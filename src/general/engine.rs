//! One thread's solving, counting, listing and minimizing, under any rules.

use super::dig::{Dig, clues, dig_all};
use crate::board::Board;
use crate::cancel::{Cancel, Cancelled};
use crate::generate::{MinimizeOptions, Searcher, Symmetry};
use crate::random::Random;
use crate::rate::RateError;
use crate::rules::{Counter, Grids, Rules, Wanted};
use crate::simd::Backend;
use crate::solver::{Engine, Goal, Solutions};

/// Keeps this use of a seed apart from all others.
const MINIMIZE: u64 = u64::from_le_bytes(*b"minimal\0");

/// One thread's working memory. The lanes run empty once in each call, so give it thousands of puzzles at a time.
///
/// Each buffer must have room for exactly one result a puzzle. No result depends on the other puzzles, or on the back
/// end. A count of 2 stands for several solutions, unless a limit is given.
pub(crate) struct GeneralEngine {
    backend: Backend,
    counter: Counter,
}

impl GeneralEngine {
    pub(crate) fn new(backend: Backend) -> Self {
        Self { backend, counter: Counter::new(backend) }
    }

    /// Counts each puzzle's solutions, up to `limit`.
    pub(crate) fn count(
        &mut self,
        puzzles: Grids<'_>,
        limit: u64,
        counts: &mut [u64],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        in_groups(puzzles, &mut [], counts, |puzzles, _, counts| {
            match puzzles.classic() {
                Some(boards) => counts.copy_from_slice(&self.classic_counts(boards, limit, cancel)?),
                None => self.counter.count(puzzles, limit, counts, cancel)?,
            }
            Ok(())
        })
    }

    /// Writes the `wanted` solution of each puzzle, or blanks where there is none.
    pub(crate) fn solve(
        &mut self,
        puzzles: Grids<'_>,
        wanted: Wanted,
        solutions: &mut [u8],
        counts: &mut [u64],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        in_groups(puzzles, solutions, counts, |puzzles, solutions, counts| {
            let Some(boards) = puzzles.classic() else {
                return self.counter.solve(puzzles, wanted, solutions, counts, cancel);
            };
            let mut engine = Engine::new(self.backend, Goal::Solve);
            let solved = engine.try_run(boards, cancel)?;
            match wanted {
                Wanted::First => counts.copy_from_slice(&solved.counts),
                _ => counts.copy_from_slice(&self.classic_counts(boards, 2, cancel)?),
            }
            for (index, solution) in solutions.as_chunks_mut().0.iter_mut().enumerate() {
                let is_wanted = counts[index] == 1 || wanted != Wanted::Only;
                *solution = solved.solution(index).filter(|_| is_wanted).unwrap_or(&Board::EMPTY).0;
            }
            Ok(())
        })
    }

    /// Hands `take` the solutions of one puzzle one by one, up to `limit`, and returns their number. Their order depends
    /// on the puzzle alone. For many puzzles, first ask [`solve`](Self::solve) for [`Wanted::Only`].
    pub(crate) fn list<E: From<Cancelled>>(
        &mut self,
        rules: &Rules,
        puzzle: &[u8],
        limit: u64,
        cancel: &Cancel,
        mut take: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<u64, E> {
        let mut count = 0;
        if let Some([board]) = Grids::trusted(std::slice::from_ref(rules), puzzle).classic() {
            let mut search = Solutions::new(self.backend, board);
            while let few @ [_, ..] = search.next_few(usize::try_from(limit - count).unwrap_or(usize::MAX), cancel)? {
                few.iter().try_for_each(|solution| take(&solution.0))?;
                count += few.len() as u64;
            }
            return Ok(count);
        }
        let search = self.counter.solutions(rules, puzzle);
        while count < limit
            && let Some(solution) = search.next(cancel)?
        {
            take(solution)?;
            count += 1;
        }
        Ok(count)
    }

    /// Removes clues from each puzzle that has exactly one solution, until none can go. The others become blank.
    pub(crate) fn minimize(
        &mut self,
        puzzles: Grids<'_>,
        options: &MinimizeOptions,
        minimal: &mut [u8],
        results: &mut [Result<(), RateError>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        in_groups(puzzles, minimal, results, |puzzles, minimal, results| {
            if let Some(boards) = puzzles.classic() {
                let mut found = vec![Err(RateError::Unsolvable); boards.len()];
                Searcher::new(self.backend).minimize(boards, options, &mut found, cancel)?;
                for ((found, minimal), result) in found.iter().zip(minimal.as_chunks_mut().0).zip(results) {
                    (*minimal, *result) = (found.unwrap_or(Board::EMPTY).0, found.map(|_| ()));
                }
                return Ok(());
            }
            let orbits = options.symmetry.orbits_at(puzzles.side());
            let counts = self.solve_unique(puzzles, minimal, cancel)?;
            let solutions = Grids::trusted(puzzles.all_rules(), minimal);
            let unique = || (0..counts.len()).filter(|&index| counts[index] == 1);
            let dig = |index: usize| {
                let shuffle = |order: &mut [u16]| random_for(options.seed, puzzles.get(index)).shuffle(order);
                Dig::new(puzzles.rules(index), puzzles.get(index), solutions.get(index), &orbits, shuffle)
            };
            let mut digs: Vec<Dig> = unique().map(dig).collect();
            dig_all(&mut self.counter, &mut digs, &orbits, |_, _| false, cancel)?;
            for (index, dig) in unique().zip(digs) {
                minimal[index * dig.puzzle.len()..][..dig.puzzle.len()].copy_from_slice(&dig.puzzle);
            }
            let outcomes = [Err(RateError::Unsolvable), Ok(()), Err(RateError::Multiple)];
            results.iter_mut().zip(&counts).for_each(|(result, &count)| *result = outcomes[count as usize]);
            Ok(())
        })
    }

    /// Whether each puzzle has exactly one solution, and would have more without any one of its clues.
    pub(crate) fn are_minimal(
        &mut self,
        puzzles: Grids<'_>,
        results: &mut [bool],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        in_groups(puzzles, &mut [], results, |puzzles, _, results| {
            if let Some(boards) = puzzles.classic() {
                return Searcher::new(self.backend).are_minimal(boards, results, cancel);
            }
            let (orbits, mut solutions) = (Symmetry::None.orbits_at(puzzles.side()), vec![0; puzzles.cells().len()]);
            let counts = self.solve_unique(puzzles, &mut solutions, cancel)?;
            let solutions = Grids::trusted(puzzles.all_rules(), &solutions);
            let unique: Vec<usize> = (0..counts.len()).filter(|&index| counts[index] == 1).collect();
            let dig = |&index: &usize| {
                Dig::new(puzzles.rules(index), puzzles.get(index), solutions.get(index), &orbits, |_| {})
            };
            let mut digs: Vec<Dig> = unique.iter().map(dig).collect();
            let at_first: Vec<usize> = unique.iter().map(|&index| clues(puzzles.get(index))).collect();
            let has_lost_one = |place: usize, dig: &Dig| dig.clues < at_first[place];
            dig_all(&mut self.counter, &mut digs, &orbits, has_lost_one, cancel)?;
            results.fill(false);
            digs.iter().enumerate().for_each(|(place, dig)| results[unique[place]] = !has_lost_one(place, dig));
            Ok(())
        })
    }

    fn solve_unique(
        &mut self,
        puzzles: Grids<'_>,
        solutions: &mut [u8],
        cancel: &Cancel,
    ) -> Result<Vec<u64>, Cancelled> {
        let mut counts = vec![0; puzzles.len()];
        self.counter.solve(puzzles, Wanted::Only, solutions, &mut counts, cancel)?;
        Ok(counts)
    }

    fn classic_counts(&self, boards: &[Board], limit: u64, cancel: &Cancel) -> Result<Vec<u64>, Cancelled> {
        Ok(Engine::new(self.backend, Goal::Count { limit }).try_run(boards, cancel)?.counts.clone())
    }
}

/// What a seed gives is a promise, so this must never change.
fn random_for(seed: u64, puzzle: &[u8]) -> Random {
    let eights = puzzle.chunks(8).map(|cells| cells.iter().fold(0, |word, &cell| word << 8 | u64::from(cell)));
    Random::keyed(&[MINIMIZE, seed].into_iter().chain(eights).collect::<Vec<u64>>())
}

/// Runs `operation` on each group of puzzles that can share lanes. It gives each a result, and a board unless `boards`
/// is empty.
fn in_groups<T: Copy>(
    puzzles: Grids<'_>,
    boards: &mut [u8],
    results: &mut [T],
    mut operation: impl FnMut(Grids<'_>, &mut [u8], &mut [T]) -> Result<(), Cancelled>,
) -> Result<(), Cancelled> {
    assert_eq!(puzzles.len(), results.len(), "there must be room for one result for each board");
    let group = |rules: &Rules| (rules.is_classic_9x9(), rules.with_default_boxes());
    let mut groups: Vec<((bool, Rules), Vec<usize>)> = Vec::new();
    for (index, key) in puzzles.all_rules().iter().map(group).enumerate() {
        match groups.iter_mut().find(|(other, _)| *other == key) {
            Some((_, members)) => members.push(index),
            None => groups.push((key, vec![index])),
        }
    }
    if groups.len() == 1 {
        return if results.is_empty() { Ok(()) } else { operation(puzzles, boards, results) };
    }
    let area = boards.len() / results.len();
    for (_, members) in groups {
        let rules: Vec<Rules> = members.iter().map(|&index| puzzles.rules(index).clone()).collect();
        let cells = members.iter().map(|&index| puzzles.get(index)).collect::<Vec<_>>().concat();
        let (mut own_boards, mut own_results) = (vec![0; members.len() * area], vec![results[0]; members.len()]);
        operation(Grids::trusted(&rules, &cells), &mut own_boards, &mut own_results)?;
        for (place, index) in members.into_iter().enumerate() {
            boards[index * area..][..area].copy_from_slice(&own_boards[place * area..][..area]);
            results[index] = own_results[place];
        }
    }
    Ok(())
}
