//! Splitting puzzles into a training set and a test set that share nothing.
//!
//! It takes three passes over the records, so that only the test set has to be remembered:
//!
//! 1. Each record gets a [`Ticket`], and a [`Draw`] picks the groups of the test set by their lots.
//! 2. The records of those groups are gathered as [`TestRecords`].
//! 3. Every other record is compared with the [`TestSet`].

use super::error::DatasetError;
use super::fingerprints::{Fingerprint, FingerprintSet};
use super::likeness::Fingerprinter;
use super::near::{Reducer, Reduction, Reductions};
use super::pieces::map_pieces;
use super::seeded::{lot_of_grid, lot_of_group};
use super::test_groups::{Draw, TestGroups};
use crate::board::Minlex;
use crate::cancel::{Cancel, Cancelled};
use crate::rules::Grids;
use crate::simd::Backend;

/// How many records a test set is to have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TestSize {
    /// So many, or one if this is 0.
    Records(u64),
    /// This share of them all, between 0 and 1. It is rounded to the nearest number, and to at least one.
    Share(f64),
}

/// Where a [`Split`] puts a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Assignment {
    /// In the training set.
    Train,
    /// In the test set.
    Test,
    /// In neither, since it would give a test record away.
    Withheld,
}

/// Splits puzzles into a training set and a test set, as `sudoku split` does.
///
/// The test set is made of whole groups. By default, a group is the puzzles that have one solution grid, in all its
/// disguises. Any other record is withheld from training if it shares a solution with a test record, or is one clue
/// away from one (a clue is removed, and one is added), in any disguise. A puzzle without exactly one solution stands
/// for itself in both rules.
///
/// The result depends on the seed and the records, but not on their order or on the threads.
///
/// ```
/// use sudoku_batch::{Assignment, Board, Cancel, PuzzleGenerator, PuzzleOptions, Split, TestSize};
///
/// let made = PuzzleGenerator::new(1, &PuzzleOptions::new())?.generate(0..20)?;
/// let puzzles: Vec<Board> = made.iter().flat_map(|made| made.puzzle.disguises(1).take(3)).collect();
/// let assignments = Split::new(TestSize::Share(0.2), 7).assign(&puzzles[..], &Cancel::new())?;
/// assert_eq!(assignments.iter().filter(|&&it| it == Assignment::Test).count(), 12);
/// assert!(assignments.chunks(3).all(|disguises| disguises == [disguises[0]; 3]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Split {
    pub(crate) size: TestSize,
    seed: u64,
    by_puzzle: bool,
    pub(crate) exact: bool,
}

impl Split {
    /// A split with a test set of about this size. It may be off by a fifth of the smaller set.
    pub fn new(size: TestSize, seed: u64) -> Self {
        Self { size, seed, by_puzzle: false, exact: false }
    }

    /// Puts the puzzle in the solution's place in both rules, for a set that has few grids.
    pub fn by_puzzle(self) -> Self {
        Self { by_puzzle: true, ..self }
    }

    /// Compares only the cells as they are, and sees through no disguise. Other sides and rules than classic 9×9 need it.
    pub fn exact(self) -> Self {
        Self { exact: true, ..self }
    }

    /// Where each puzzle goes. It takes `&[Board]` or [`Grids`], and works on all threads of the current rayon pool.
    ///
    /// # Errors
    /// If whole groups don't come near the size, or leave nothing to train on.
    pub fn assign<'a>(&self, puzzles: impl Into<Grids<'a>>, cancel: &Cancel) -> Result<Vec<Assignment>, DatasetError> {
        self.run(puzzles.into(), |_| &[], cancel)
    }

    /// [`assign`](Self::assign), where the puzzles that have the same value in `groups` are a group. A puzzle whose value
    /// is empty is grouped by its solution.
    ///
    /// # Panics
    /// Unless there is a value for each puzzle.
    pub fn assign_in_groups<'a>(
        &self,
        puzzles: impl Into<Grids<'a>>,
        groups: &[impl AsRef<[u8]> + Sync],
        cancel: &Cancel,
    ) -> Result<Vec<Assignment>, DatasetError> {
        let puzzles = puzzles.into();
        assert_eq!(puzzles.len(), groups.len(), "there must be a group for each puzzle");
        self.run(puzzles, |index| groups[index].as_ref(), cancel)
    }

    fn run<'g>(
        &self,
        puzzles: Grids<'_>,
        group: impl Fn(usize) -> &'g [u8] + Sync,
        cancel: &Cancel,
    ) -> Result<Vec<Assignment>, DatasetError> {
        if !self.exact && puzzles.classic().is_none() {
            return Err(DatasetError::NeedsExact);
        }
        let splitter = || Splitter::new(self, Backend::default());
        let tickets = map_pieces(puzzles, |first, piece| splitter().tickets(piece, |at| group(first + at), cancel))?;

        let mut draw = self.draw(tickets.len() as u64);
        for ticket in &tickets {
            cancel.check()?;
            draw.enter(ticket.lot);
        }
        let groups = draw.choose()?;

        let gathered = map_pieces(puzzles, |first, piece| {
            let (mut splitter, mut records) = (splitter(), TestRecords::default());
            for at in (0..piece.len()).filter(|at| groups.contains(tickets[first + at].lot)) {
                cancel.check()?;
                splitter.gather(piece.get(at), tickets[first + at], &mut records);
            }
            Ok(vec![records])
        })?;
        let mut records = TestRecords::default();
        gathered.into_iter().for_each(|piece| records.append(piece));
        let test = TestSet::new(groups, records);

        let assignments = map_pieces(puzzles, |first, piece| {
            let mut splitter = splitter();
            let assign = |at| cancel.check().map(|()| splitter.assign(piece.get(at), tickets[first + at], &test));
            (0..piece.len()).map(assign).collect()
        })?;
        if assignments.contains(&Assignment::Train) { Ok(assignments) } else { Err(DatasetError::NothingToTrainOn) }
    }

    /// The draw among so many `records`. Their number matters only where the size is a share.
    pub(crate) fn draw(&self, records: u64) -> Draw {
        let wanted = match self.size {
            TestSize::Records(wanted) => wanted,
            TestSize::Share(share) => (share * records as f64).round() as u64,
        };
        Draw::new(wanted.max(1))
    }
}

/// What a split knows of a record, apart from its cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ticket {
    /// That of its solution, or of whatever stands in the solution's place.
    fingerprint: Fingerprint,
    /// A hash of the seed and its group.
    pub(crate) lot: u64,
}

/// Some of the test set's records, as far as they are remembered.
#[derive(Default)]
pub(crate) struct TestRecords {
    fingerprints: Vec<Fingerprint>,
    reductions: Vec<Reduction>,
}

impl TestRecords {
    pub(crate) fn append(&mut self, other: Self) {
        self.fingerprints.extend(other.fingerprints);
        self.reductions.extend(other.reductions);
    }
}

/// The whole test set, ready for look-ups.
pub(crate) struct TestSet {
    groups: TestGroups,
    fingerprints: FingerprintSet,
    reductions: Reductions,
}

impl TestSet {
    pub(crate) fn new(groups: TestGroups, records: TestRecords) -> Self {
        let mut fingerprints = FingerprintSet::default();
        fingerprints.extend(records.fingerprints);
        Self { groups, fingerprints, reductions: Reductions::new(records.reductions) }
    }
}

/// One thread's working memory for the passes.
pub(crate) struct Splitter {
    split: Split,
    fingerprinter: Fingerprinter,
    reducer: Reducer,
}

impl Splitter {
    pub(crate) fn new(split: &Split, backend: Backend) -> Self {
        let reducer = Reducer::new((!split.exact).then(|| Minlex::new(backend)));
        Self { split: *split, fingerprinter: Fingerprinter::new(split.exact, backend), reducer }
    }

    /// The ticket of each puzzle. `group` gives the value that names a puzzle's group, which is empty if it has none.
    pub(crate) fn tickets<G: AsRef<[u8]>>(
        &mut self,
        puzzles: Grids<'_>,
        group: impl Fn(usize) -> G,
        cancel: &Cancel,
    ) -> Result<Vec<Ticket>, Cancelled> {
        let Split { seed, by_puzzle, .. } = self.split;
        let ticket = |(index, fingerprint)| match group(index).as_ref() {
            [] => Ticket { fingerprint, lot: lot_of_grid(fingerprint, seed) },
            value => Ticket { fingerprint, lot: lot_of_group(value, seed) },
        };
        Ok(self
            .fingerprinter
            .of_every_puzzle(by_puzzle, puzzles, cancel)?
            .into_iter()
            .enumerate()
            .map(ticket)
            .collect())
    }

    /// Remembers a record of the test set.
    pub(crate) fn gather(&mut self, puzzle: &[u8], ticket: Ticket, records: &mut TestRecords) {
        records.fingerprints.push(ticket.fingerprint);
        self.reducer.list(puzzle, &mut records.reductions);
    }

    pub(crate) fn assign(&mut self, puzzle: &[u8], ticket: Ticket, test: &TestSet) -> Assignment {
        if test.groups.contains(ticket.lot) {
            Assignment::Test
        } else if test.fingerprints.contains(ticket.fingerprint) || self.reducer.is_near(puzzle, &test.reductions) {
            Assignment::Withheld
        } else {
            Assignment::Train
        }
    }
}
