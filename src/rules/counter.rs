//! Counting the solutions of many puzzles: in the lanes where that pays, and else by the one-puzzle search.

use super::lanes::{AnyLanes, GAVE_UP, Job, lanes};
use super::search::Search;
use super::{Ban, Grids, Rules};
use crate::cancel::{Cancel, Cancelled};
use crate::simd::Backend;

/// Fewer puzzles than this are done sooner one at a time.
const FEW: usize = 32;
/// Unless they may have more solutions than this to count, which the lanes can share out.
const MANY_SOLUTIONS: u64 = 10_000;

/// Which solution of a puzzle is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    /// The first. The count is 0 or 1.
    First,
    /// The only one. Where there are several, the count is 2 and the solution is blank.
    Only,
}

/// One thread's lanes and search. Each is built when it is first needed, and kept while the rules stay the same.
///
/// The rules of the puzzles in one call may differ only in their boxes or regions.
pub(crate) struct Counter {
    backend: Backend,
    /// With the rules that they are for, and whether each lane has its own regions.
    lanes: Option<(Rules, bool, Box<dyn AnyLanes>)>,
    search: Option<Search>,
    regions: Vec<u8>,
}

impl Counter {
    pub(crate) fn new(backend: Backend) -> Self {
        Self { backend, lanes: None, search: None, regions: Vec::new() }
    }

    /// Counts each puzzle's solutions, up to `limit`.
    pub(crate) fn count(
        &mut self,
        puzzles: Grids<'_>,
        limit: u64,
        counts: &mut [u64],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        if limit == 0 {
            counts.fill(0);
            return Ok(());
        }
        self.run_lanes(puzzles, &[], limit, counts, &mut [], cancel)?;
        for (index, count) in counts.iter_mut().enumerate().filter(|(_, count)| **count == GAVE_UP) {
            let (rules, puzzle) = (puzzles.rules(index), puzzles.get(index));
            *count = self.solutions(rules, puzzle).count(limit, cancel)?;
        }
        Ok(())
    }

    /// Writes a solution of each puzzle, or blanks, and counts them up to 1 or 2.
    ///
    /// The first solution is that of [`Counter::solutions`]. So the lanes answer only where they prove that there is no
    /// other.
    pub(crate) fn solve(
        &mut self,
        puzzles: Grids<'_>,
        wanted: Wanted,
        solutions: &mut [u8],
        counts: &mut [u64],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        self.run_lanes(puzzles, &[], 2, counts, solutions, cancel)?;
        for (index, count) in counts.iter_mut().enumerate().filter(|(_, count)| **count != 1) {
            let (rules, puzzle) = (puzzles.rules(index), puzzles.get(index));
            let solution = &mut solutions[index * puzzle.len()..][..puzzle.len()];
            solution.fill(0);
            if *count == 0 || (*count == 2 && wanted == Wanted::Only) {
                continue;
            }
            let search = self.solutions(rules, puzzle);
            let Some(first) = search.next(cancel)? else {
                *count = 0;
                continue;
            };
            solution.copy_from_slice(first);
            if wanted == Wanted::First {
                *count = 1;
            } else if *count == GAVE_UP {
                *count = 1 + search.count(1, cancel)?;
            }
            if *count == 2 && wanted == Wanted::Only {
                solution.fill(0);
            }
        }
        Ok(())
    }

    /// Sets each count to 1 if the puzzle has a solution that avoids its ban, and else to 0. A ban is on a blank cell.
    /// `solution_of` gives a solution that doesn't avoid it.
    pub(crate) fn count_without<'a>(
        &mut self,
        puzzles: Grids<'_>,
        bans: &[Ban],
        solution_of: impl Fn(usize) -> &'a [u8],
        counts: &mut [u64],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        self.run_lanes(puzzles, bans, 1, counts, &mut [], cancel)?;
        for (index, count) in counts.iter_mut().enumerate().filter(|(_, count)| **count == GAVE_UP) {
            let (rules, puzzle) = (puzzles.rules(index), puzzles.get(index));
            let search = self.search(rules);
            search.start_without(rules, puzzle, bans[index], solution_of(index));
            *count = search.count(1, cancel)?;
        }
        Ok(())
    }

    /// The search, started on one puzzle.
    pub(crate) fn solutions(&mut self, rules: &Rules, puzzle: &[u8]) -> &mut Search {
        let search = self.search(rules);
        search.start(rules, puzzle);
        search
    }

    fn search(&mut self, rules: &Rules) -> &mut Search {
        self.search.get_or_insert_with(|| Search::new(self.backend, rules))
    }

    /// Leaves [`GAVE_UP`] as the count of each puzzle that is for the search.
    fn run_lanes(
        &mut self,
        puzzles: Grids<'_>,
        bans: &[Ban],
        limit: u64,
        counts: &mut [u64],
        solutions: &mut [u8],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        if counts.is_empty() || (counts.len() < FEW && limit <= MANY_SOLUTIONS) {
            counts.fill(GAVE_UP);
            return Ok(());
        }
        let first = &puzzles.all_rules()[0];
        let has_own_regions = puzzles.all_rules().iter().any(|rules| rules != first);
        self.regions.clear();
        for rules in puzzles.all_rules().iter().filter(|_| has_own_regions) {
            match rules.jigsaw() {
                Some(regions) => self.regions.extend_from_slice(regions),
                None => self.regions.extend((0..rules.cells()).map(|cell| rules.region_of(cell) as u8)),
            }
        }
        let rules = if has_own_regions { first.with_default_boxes() } else { first.clone() };
        self.lanes.take_if(|kept| (&kept.0, kept.1) != (&rules, has_own_regions));
        let new = || (rules.clone(), has_own_regions, lanes(self.backend, &rules, has_own_regions));
        let mut job = Job { puzzles: puzzles.cells(), regions: &self.regions, bans, limit, counts, solutions };
        self.lanes.get_or_insert_with(new).2.run(&mut job, cancel)
    }
}
