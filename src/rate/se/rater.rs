//! One thread's rater for batches of puzzles: first the lanes, then the solver for the puzzles that they leave, and
//! then the rounds, one puzzle at a time.

use super::lanes::{self, Headway, State};
use super::position::Position;
use super::rating::SeRating;
use super::rounds::{Halt, Rounds, Scope};
use crate::board::{Board, Minlex, Transform};
use crate::cancel::{Cancel, Cancelled};
use crate::rate::score::{RateError, UniqueSolver};
use crate::simd::Backend;

/// Puzzles that go through the three parts together. More keep the solver's lanes fuller, but leave the cache.
const BATCH: usize = 2048;

/// Rates one batch after another in the same working memory.
pub(crate) struct SeRater {
    backend: Backend,
    headways: Vec<Headway>,
    unsolved: Vec<Board>,
    solver: UniqueSolver,
    rounds: Rounds,
    minlex: Minlex,
}

impl SeRater {
    pub(crate) fn new(backend: Backend) -> Self {
        let (solver, rounds, minlex) = (UniqueSolver::new(backend), Rounds::new(backend), Minlex::new(backend));
        Self { backend, headways: Vec::new(), unsolved: Vec::new(), solver, rounds, minlex }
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

    fn each<T>(
        &mut self,
        puzzles: &[Board],
        limit: u8,
        results: &mut [T],
        cancel: &Cancel,
        result_of: fn(Result<Option<SeRating>, RateError>) -> T,
    ) -> Result<(), Cancelled> {
        assert_eq!(puzzles.len(), results.len(), "there must be room for one result for each board");
        let Self { backend, headways, unsolved, solver, rounds, minlex } = self;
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
                        Ok(solution) => Ok(finish(puzzle, headway, solution, (rounds, minlex), scope)?),
                        &Err(error) => Err(error),
                    },
                });
            }
        }
        Ok(())
    }
}

/// The rating of a puzzle with one solution, unless it is above the limit.
fn finish(
    puzzle: &Board,
    headway: &Headway,
    solution: &Board,
    (rounds, minlex): (&mut Rounds, &mut Minlex),
    scope: Scope<'_>,
) -> Result<Option<SeRating>, Cancelled> {
    let mut position = Position::new(&headway.board, solution);
    let mut outcome = rounds.rate(&mut position, headway.ceiling, scope);
    if let Err(Halt::NeedsMinlex(ceiling)) = outcome {
        // The rounds so far would have done the same in any disguise.
        position = position.disguised(solution, &to_minlex(puzzle, minlex));
        outcome = rounds.rate(&mut position, ceiling, Scope { is_minlex: true, ..scope });
    }
    match outcome {
        Ok(rating) => Ok(Some(rating)),
        Err(Halt::Stuck) => Ok(Some(SeRating::UNFINISHED).filter(|rating| rating.tenths() <= scope.limit)),
        Err(Halt::Cancelled) => Err(Cancelled),
        Err(Halt::AboveLimit | Halt::NeedsMinlex(_)) => Ok(None),
    }
}

/// The way from a puzzle with a solution to its minlex form.
pub(super) fn to_minlex(puzzle: &Board, minlex: &mut Minlex) -> Transform {
    let form = minlex.of(puzzle).expect("the givens of a puzzle with a solution don't clash");
    Transform::between(puzzle, &form).expect("the minlex form is a disguise")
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
