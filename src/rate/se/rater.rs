//! One thread's rater for batches of puzzles: first the lanes, then the solver for the puzzles that they leave, and
//! then the rounds, one puzzle at a time.

use super::finisher::Finisher;
use super::lanes::{self, Headway, State};
use super::position::Position;
use super::rating::{SeRating, Serate};
use super::rounds::Scope;
use crate::board::{Board, Marks};
use crate::cancel::{Cancel, Cancelled};
use crate::rate::unique::{RateError, UniqueSolver, measure_each};
use crate::simd::Backend;

/// Puzzles that go through the three parts together. More keep the solver's lanes fuller, but leave the cache.
const BATCH: usize = 2048;

/// Rates one batch after another in the same working memory.
pub(crate) struct SeRater {
    backend: Backend,
    headways: Vec<Headway>,
    unsolved: Vec<Board>,
    solver: UniqueSolver,
    finisher: Finisher,
}

impl SeRater {
    pub(crate) fn new(backend: Backend) -> Self {
        let (solver, finisher) = (UniqueSolver::new(backend), Finisher::new(backend));
        Self { backend, headways: Vec::new(), unsolved: Vec::new(), solver, finisher }
    }

    /// Rates any boards.
    pub(crate) fn rate(
        &mut self,
        puzzles: &[Board],
        ratings: &mut [Result<SeRating, RateError>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        self.each(puzzles, u8::MAX, ratings, cancel, |rating| rating.map(|it| it.expect("there is no limit")))
    }

    /// The ratings up to `limit`, in tenths. A puzzle gets `None` as soon as it is certain to be harder, and so does one
    /// without exactly one solution.
    pub(crate) fn rate_unique(
        &mut self,
        puzzles: &[Board],
        limit: u8,
        ratings: &mut [Option<SeRating>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        self.each(puzzles, limit, ratings, cancel, |rating| rating.ok().flatten())
    }

    /// The same, but it tells why a puzzle has no rating at all.
    pub(crate) fn rate_up_to(
        &mut self,
        puzzles: &[Board],
        limit: u8,
        ratings: &mut [Result<Option<SeRating>, RateError>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        self.each(puzzles, limit, ratings, cancel, |rating| rating)
    }

    /// All three values of any boards.
    pub(crate) fn serate(
        &mut self,
        puzzles: &[Board],
        serates: &mut [Result<Serate, RateError>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        self.solver.each(puzzles, serates, cancel, |puzzle, solution| {
            self.finisher.serate(puzzle, Position::new(puzzle, solution), cancel)
        })
    }

    /// All three values of any pencil marks.
    pub(crate) fn serate_marks(
        &mut self,
        puzzles: &[Marks],
        serates: &mut [Result<Serate, RateError>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        measure_each(puzzles, &self.solver.solve_marks(puzzles, cancel)?, serates, cancel, |marks, solution| {
            self.finisher.serate(&marks.givens(), Position::of_marks(marks, solution), cancel)
        })
    }

    fn each<T>(
        &mut self,
        puzzles: &[Board],
        limit: u8,
        results: &mut [T],
        cancel: &Cancel,
        result_of: fn(Result<Option<SeRating>, RateError>) -> T,
    ) -> Result<(), Cancelled> {
        assert_eq!(puzzles.len(), results.len(), "there must be room for one result for each board");
        let Self { backend, headways, unsolved, solver, finisher } = self;
        let scope = Scope { limit, is_minlex: false, cancel };
        for (puzzles, results) in puzzles.chunks(BATCH).zip(results.chunks_mut(BATCH)) {
            lanes::advance(*backend, puzzles, limit, headways);
            unsolved.clear();
            unsolved
                .extend(headways.iter().filter(|headway| headway.state == State::Open).map(|headway| headway.board));
            let mut solutions = solver.solve(unsolved, cancel)?.iter();
            for ((puzzle, headway), result) in puzzles.iter().zip(&*headways).zip(results) {
                cancel.check()?;
                *result = result_of(match headway.state {
                    State::Solved => Ok(Some(headway.ceiling)),
                    State::AboveLimit => Ok(None),
                    State::Open => match solutions.next().expect("each open board went to the solver") {
                        Ok(solution) => finisher.rate(
                            puzzle,
                            &mut Position::new(&headway.board, solution),
                            headway.ceiling,
                            scope,
                        )?,
                        &Err(error) => Err(error),
                    },
                });
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{PuzzleGenerator, PuzzleOptions, Solver};

    #[test]
    fn a_limit_drops_exactly_the_puzzles_above_it() {
        let made = PuzzleGenerator::new(3, &PuzzleOptions::new()).unwrap().generate(0..1000).unwrap();
        let puzzles: Vec<Board> = made.iter().map(|made| made.puzzle).chain([made[0].solution]).collect();
        let ratings = Solver::new().rate_se(&puzzles);
        let (mut rater, mut limited) = (SeRater::new(Backend::default()), vec![None; puzzles.len()]);
        for limit in (9..=26).chain([44, 45, 65, 66, 70, 71, 75, 83, 89]) {
            rater.rate_unique(&puzzles, limit, &mut limited, &Cancel::new()).unwrap();
            let expected = ratings.iter().map(|rating| rating.ok().filter(|rating| rating.tenths() <= limit));
            assert!(expected.eq(limited.iter().copied()), "{limit}");
        }
    }
}
