//! Takes one puzzle through the rounds.
//!
//! From Nishio on, what a round finds depends on the disguise. So the rounds then go on in the minlex form of the givens.
//! Those so far would have done the same in any disguise.

use super::position::Position;
use super::rating::{SeRating, Serate};
use super::rounds::{Halt, Rounds, Scope};
use crate::board::{Board, Minlex, Transform};
use crate::cancel::{Cancel, Cancelled};
use crate::rate::cells::Cells;
use crate::rate::unique::RateError;
use crate::simd::Backend;

/// Where the rounds came to a halt, in some disguise: for each digit, the open cells where it is a wrong candidate,
/// and those where it is the answer.
pub(in crate::rate) struct Stall {
    pub(in crate::rate) wrong: [Cells; 9],
    pub(in crate::rate) right: [Cells; 9],
}

/// One thread's working memory.
pub(in crate::rate) struct Finisher {
    rounds: Rounds,
    minlex: Minlex,
}

impl Finisher {
    pub(in crate::rate) fn new(backend: Backend) -> Self {
        Self { rounds: Rounds::new(backend), minlex: Minlex::new(backend) }
    }

    /// The rating of a position that steps up to `ceiling` have led to, or `None` if it is above the limit.
    pub(super) fn rate(
        &mut self,
        givens: &Board,
        position: &mut Position,
        ceiling: SeRating,
        mut scope: Scope<'_>,
    ) -> Result<Result<Option<SeRating>, RateError>, Cancelled> {
        outcome(self.in_any_form(givens, position, ceiling, &mut scope, Rounds::rate))
    }

    /// The rating of a puzzle if it is within `limit`, and otherwise how far the steps within that get.
    pub(in crate::rate) fn rate_or_stall(
        &mut self,
        puzzle: &Board,
        solution: &Board,
        limit: u8,
        cancel: &Cancel,
    ) -> Result<Result<SeRating, Stall>, Cancelled> {
        let mut position = Position::new(puzzle, solution);
        let rating = self.rate(puzzle, &mut position, SeRating::FULL, Scope { limit, is_minlex: false, cancel })?;
        let Position { places, true_places, .. } = position;
        Ok(rating.ok().flatten().ok_or_else(|| Stall {
            wrong: std::array::from_fn(|digit| places[digit] & !true_places[digit]),
            right: std::array::from_fn(|digit| places[digit] & true_places[digit]),
        }))
    }

    /// All three values of a position.
    pub(super) fn serate(
        &mut self,
        givens: &Board,
        mut position: Position,
        cancel: &Cancel,
    ) -> Result<Result<Serate, RateError>, Cancelled> {
        let mut scope = Scope { limit: u8::MAX, is_minlex: false, cancel };
        let mut serate = || {
            let (blanks, mut ep, mut ed) = (position.open.count(), SeRating::FULL, None);
            // The blanks are counted, since going over to the minlex form moves them.
            while position.open.count() == blanks && blanks > 0 {
                ep = self.in_any_form(givens, &mut position, ep, &mut scope, |rounds, position, ceiling, scope| {
                    let (_, ceiling) = rounds.next(position, ceiling, scope)?;
                    rounds.apply(position);
                    Ok(ceiling)
                })?;
                ed.get_or_insert(ep);
            }
            let er = self.in_any_form(givens, &mut position, ep, &mut scope, Rounds::rate)?;
            Ok(Serate { er, ep, ed: ed.unwrap_or(ep) })
        };
        Ok(outcome(serate())?.map(|serate| serate.expect("there is no limit")))
    }

    /// Does some rounds, and goes over to the minlex form if they need it. Returns the ceiling after them.
    #[inline(always)]
    fn in_any_form(
        &mut self,
        givens: &Board,
        position: &mut Position,
        ceiling: SeRating,
        scope: &mut Scope<'_>,
        advance: fn(&mut Rounds, &mut Position, SeRating, Scope<'_>) -> Result<SeRating, Halt>,
    ) -> Result<SeRating, Halt> {
        let outcome = advance(&mut self.rounds, position, ceiling, *scope);
        let Err(Halt::NeedsMinlex(ceiling)) = outcome else { return outcome };
        *position = position.disguised(&to_minlex(givens, &mut self.minlex));
        scope.is_minlex = true;
        advance(&mut self.rounds, position, ceiling, *scope)
    }
}

/// What the rounds found in the end, or `None` if it is above the limit.
pub(super) fn outcome<T>(result: Result<T, Halt>) -> Result<Result<Option<T>, RateError>, Cancelled> {
    match result {
        Ok(found) => Ok(Ok(Some(found))),
        Err(Halt::AboveLimit | Halt::NeedsMinlex(_)) => Ok(Ok(None)),
        Err(Halt::Stuck) => Ok(Err(RateError::Unrated)),
        Err(Halt::Cancelled) => Err(Cancelled),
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
    use crate::Marks;

    /// No technique can choose between two solutions, so this stands for a puzzle that is too hard for all of them.
    #[test]
    fn a_position_that_no_technique_finishes_is_unrated_unless_it_is_known_to_be_above_the_limit() {
        let puzzle: Board =
            "295743861431865900876192543387459216612387495549216738763524189928671354154938600".parse().unwrap();
        let position = Position::of_marks(&Marks::from(puzzle), &puzzle.solve().unwrap());
        let (mut finisher, cancel) = (Finisher::new(Backend::default()), &Cancel::new());
        for (limit, expected) in [(u8::MAX, Err(RateError::Unrated)), (90, Ok(None))] {
            let scope = Scope { limit, is_minlex: false, cancel };
            assert_eq!(finisher.rate(&puzzle, &mut position.clone(), SeRating::FULL, scope), Ok(expected));
        }
    }
}
