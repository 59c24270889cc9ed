//! Applying a filter to batches of puzzles.

use super::error::DatasetError;
use super::filter::{Filter, Sample};
use super::pieces::{PIECE, map_pieces};
use super::seeded::lot_of;
use crate::board::{Board, Minlex};
use crate::cancel::{Cancel, Cancelled, to_the_end};
use crate::general::GeneralEngine;
use crate::generate::Searcher;
use crate::rate::{BatchRater, DepthRater, RateError, Rating, SeRater, UniqueSolver};
use crate::rules::Grids;
use crate::simd::Backend;
use crate::spread::spread;

impl Filter {
    /// Whether the filter keeps `puzzle`. For many puzzles, [`accepts_each`](Self::accepts_each) is far faster.
    pub fn accepts(&self, puzzle: &Board) -> bool {
        let mut verdict = [false];
        to_the_end(|cancel| Judge::new(Backend::default()).verdicts(self, &[*puzzle], &mut verdict, cancel));
        verdict[0]
    }

    /// Whether the filter keeps each puzzle, in order, on all threads of the current rayon pool.
    pub fn accepts_each(&self, puzzles: &[Board]) -> Vec<bool> {
        let mut verdicts = vec![false; puzzles.len()];
        to_the_end(|cancel| self.accepts_into(puzzles, &mut verdicts, cancel));
        verdicts
    }

    /// [`accepts_each`](Self::accepts_each) into the caller's buffer.
    ///
    /// ```
    /// use sudoku_batch::{Board, Cancel, Filter};
    ///
    /// let mut verdicts = [false];
    /// Filter::new().solvable().accepts_into(&[Board::EMPTY], &mut verdicts, &Cancel::new())?;
    /// assert_eq!(verdicts, [true]);
    /// # Ok::<(), sudoku_batch::Cancelled>(())
    /// ```
    ///
    /// # Panics
    /// If the two slices differ in length.
    pub fn accepts_into(&self, puzzles: &[Board], verdicts: &mut [bool], cancel: &Cancel) -> Result<(), Cancelled> {
        let judge = || Judge::new(Backend::default());
        // One SE rating can take a million times as long as another, so then each thread gets many pieces.
        let piece = if self.needs_se() { puzzles.len() / (16 * rayon::current_num_threads()) } else { PIECE };
        spread(puzzles, verdicts, piece.clamp(1, PIECE), cancel, judge, |judge, puzzles, verdicts| {
            judge.verdicts(self, puzzles, verdicts, cancel)
        })
    }

    /// Whether the filter keeps each puzzle of any side and rules, on all threads of the current rayon pool.
    ///
    /// ```
    /// use sudoku_batch::{Cancel, Filter, Grids, Rules};
    ///
    /// let rules = Rules::parse("diagonal", 4)?;
    /// assert_eq!(Filter::new().unique().accepts_grids(Grids::new(&rules, &[0; 16])?, &Cancel::new())?, [false]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it asks for a rating or a sample, and the puzzles are not classic 9×9.
    pub fn accepts_grids(&self, puzzles: Grids<'_>, cancel: &Cancel) -> Result<Vec<bool>, DatasetError> {
        if self.is_only_classic() && puzzles.classic().is_none() {
            return Err(DatasetError::OnlyClassic);
        }
        Ok(map_pieces(puzzles, |_, piece| Judge::new(Backend::default()).verdicts_of_grids(self, piece, cancel))?)
    }
}

/// One thread's working memory for applying a [`Filter`] to batches.
pub(crate) struct Judge {
    backend: Backend,
    minlex: Minlex,
    solver: UniqueSolver,
    rater: BatchRater,
    depth_rater: DepthRater,
    /// These two are large, and built when a condition first needs them.
    searcher: Option<Searcher>,
    se_rater: Option<SeRater>,
    general: GeneralEngine,
    left: Survivors,
    /// The puzzles of the latest batch that got no verdict, since no technique finishes them.
    pub(crate) unrated: Vec<usize>,
}

impl Judge {
    pub(crate) fn new(backend: Backend) -> Self {
        Self {
            backend,
            minlex: Minlex::new(backend),
            solver: UniqueSolver::new(backend),
            rater: BatchRater::new(backend),
            depth_rater: DepthRater::new(backend),
            searcher: None,
            se_rater: None,
            general: GeneralEngine::new(backend),
            left: Survivors::default(),
            unrated: Vec::new(),
        }
    }

    /// Whether `filter` keeps each puzzle. The cheap conditions come first, and each sees only what has passed so far.
    pub(crate) fn verdicts(
        &mut self,
        filter: &Filter,
        puzzles: &[Board],
        verdicts: &mut [bool],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        assert_eq!(puzzles.len(), verdicts.len(), "there must be room for one result for each board");
        let Self { backend, minlex, solver, rater, depth_rater, searcher, se_rater, left, unrated, .. } = self;
        unrated.clear();
        left.start(puzzles, |puzzle| filter.clues.as_ref().is_none_or(|clues| clues.contains(&puzzle.clues())));
        if let Some(limit) = filter.count_limit() {
            // Under a limit of 1 this asks for a solution, and under a limit of 2 for exactly one.
            left.keep(solver.count(&left.puzzles, limit, cancel)?.iter().map(|&count| count == 1));
        }
        if let Some(Sample { threshold, seed }) = filter.sample {
            let lot = |puzzle| cancel.check().map(|()| lot_of(puzzle, seed, minlex));
            let lots: Vec<u64> = left.puzzles.iter().map(lot).collect::<Result<_, _>>()?;
            left.keep(lots.into_iter().map(|lot| u128::from(lot) < threshold));
        }
        if filter.minimal {
            let mut are_minimal = vec![false; left.puzzles.len()];
            let searcher = searcher.get_or_insert_with(|| Searcher::new(*backend));
            searcher.are_minimal(&left.puzzles, &mut are_minimal, cancel)?;
            left.keep(are_minimal.into_iter());
        }
        if let Some(score) = &filter.score {
            let mut ratings = vec![Err(RateError::Unsolvable); left.puzzles.len()];
            rater.rate(&left.puzzles, &mut ratings, cancel)?;
            let is_wanted = |rating: Rating| filter.wants_level(rating.level()) && score.contains(&rating.score());
            left.keep(ratings.into_iter().map(|rating| rating.is_ok_and(is_wanted)));
        } else if filter.levels.is_some() {
            let mut levels = vec![Err(RateError::Unsolvable); left.puzzles.len()];
            rater.levels(&left.puzzles, &mut levels, cancel)?;
            left.keep(levels.into_iter().map(|level| level.is_ok_and(|level| filter.wants_level(level))));
        }
        if let Some(te) = &filter.te {
            let mut depths = vec![Err(RateError::Unsolvable); left.puzzles.len()];
            depth_rater.rate(&left.puzzles, &mut depths, cancel)?;
            left.keep(depths.into_iter().map(|depth| depth.is_ok_and(|depth| te.contains(&depth))));
        }
        if filter.needs_se() {
            let mut ratings = vec![Ok(None); left.puzzles.len()];
            let se_rater = se_rater.get_or_insert_with(|| SeRater::new(*backend));
            se_rater.rate_up_to(&left.puzzles, filter.highest_se().unwrap_or(0), &mut ratings, cancel)?;
            let rated = left.indices.iter().zip(&ratings);
            unrated.extend(rated.filter(|&(_, rating)| *rating == Err(RateError::Unrated)).map(|(&index, _)| index));
            left.keep(
                ratings.into_iter().map(|rating| rating.ok().flatten().is_some_and(|it| filter.wants_se_rating(it))),
            );
        }
        verdicts.fill(filter.invert);
        left.indices.iter().for_each(|&index| verdicts[index] = !filter.invert);
        unrated.iter().for_each(|&index| verdicts[index] = false);
        Ok(())
    }

    /// The same for any side and rules. Unless they are classic 9×9, the filter must not be only for those.
    pub(crate) fn verdicts_of_grids(
        &mut self,
        filter: &Filter,
        puzzles: Grids<'_>,
        cancel: &Cancel,
    ) -> Result<Vec<bool>, Cancelled> {
        let mut verdicts = vec![false; puzzles.len()];
        if let Some(boards) = puzzles.classic() {
            return self.verdicts(filter, boards, &mut verdicts, cancel).map(|()| verdicts);
        }
        assert!(!filter.is_only_classic(), "the caller has checked the conditions");
        let clues = |index: usize| puzzles.get(index).iter().filter(|&&cell| cell != 0).count();
        let has_clues = |&index: &usize| filter.clues.as_ref().is_none_or(|wanted| wanted.contains(&clues(index)));
        let indices: Vec<usize> = (0..puzzles.len()).filter(has_clues).collect();
        let rules: Vec<_> = indices.iter().map(|&index| puzzles.rules(index).clone()).collect();
        let cells = indices.iter().map(|&index| puzzles.get(index)).collect::<Vec<_>>().concat();
        let (left, mut passed) = (Grids::trusted(&rules, &cells), vec![true; indices.len()]);
        if filter.minimal {
            self.general.are_minimal(left, &mut passed, cancel)?;
        } else if let Some(limit) = filter.count_limit() {
            let mut counts = vec![0; left.len()];
            self.general.count(left, limit, &mut counts, cancel)?;
            passed = counts.into_iter().map(|count| count == 1).collect();
        }
        verdicts.fill(filter.invert);
        indices.into_iter().zip(passed).for_each(|(index, passed)| verdicts[index] = passed != filter.invert);
        Ok(verdicts)
    }

    /// The lot of each puzzle that is `wanted`: the hash that [`Filter::sample`] goes by. The others' stay as they are.
    pub(crate) fn lots(
        &mut self,
        seed: u64,
        puzzles: &[Board],
        wanted: &[bool],
        lots: &mut [u64],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        assert_eq!([wanted.len(), lots.len()], [puzzles.len(); 2], "there must be room for one result for each board");
        for index in (0..puzzles.len()).filter(|&index| wanted[index]) {
            cancel.check()?;
            lots[index] = lot_of(&puzzles[index], seed, &mut self.minlex);
        }
        Ok(())
    }
}

/// The puzzles of a batch that have met every condition so far, each with its index in the batch.
#[derive(Default)]
struct Survivors {
    puzzles: Vec<Board>,
    indices: Vec<usize>,
}

impl Survivors {
    fn start(&mut self, puzzles: &[Board], passes: impl Fn(&Board) -> bool) {
        self.indices.clear();
        self.indices.extend((0..puzzles.len()).filter(|&index| passes(&puzzles[index])));
        self.puzzles.clear();
        self.puzzles.extend(self.indices.iter().map(|&index| puzzles[index]));
    }

    /// `passed` has a verdict for each survivor.
    fn keep(&mut self, passed: impl Iterator<Item = bool>) {
        let mut kept = 0;
        for (at, _) in passed.enumerate().filter(|&(_, passed)| passed) {
            (self.puzzles[kept], self.indices[kept]) = (self.puzzles[at], self.indices[at]);
            kept += 1;
        }
        self.puzzles.truncate(kept);
        self.indices.truncate(kept);
    }
}
