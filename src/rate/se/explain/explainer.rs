//! Goes through a puzzle's rounds, and makes a step of each instance that still changes anything.

use super::names::Names;
use super::proofs::Prover;
use super::sentence::put_into_words;
use super::step::{Candidate, Explanation, Step, Trace};
use crate::board::{Board, Minlex};
use crate::cancel::{Cancel, Cancelled};
use crate::rate::cells::Cells;
use crate::rate::score::{RateError, UniqueSolver};
use crate::rate::se::finds::{Effect, Find};
use crate::rate::se::geometry::bits;
use crate::rate::se::position::Position;
use crate::rate::se::rater::to_minlex;
use crate::rate::se::rating::SeRating;
use crate::rate::se::rounds::{Halt, Rounds, Scope};
use crate::simd::Backend;

/// How much of an explanation is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    Whole,
    /// The steps up to the first that places a digit. The rating is still that of the whole puzzle.
    Hint,
    /// All steps, but with empty texts.
    WithoutText,
}

/// One thread's working memory for explanations.
pub(crate) struct Explainer {
    solver: UniqueSolver,
    rounds: Rounds,
    minlex: Minlex,
    prover: Prover,
}

impl Explainer {
    pub(crate) fn new(backend: Backend) -> Self {
        let (solver, rounds, prover) = (UniqueSolver::new(backend), Rounds::new(backend), Prover::new(backend));
        Self { solver, rounds, minlex: Minlex::new(backend), prover }
    }

    /// Shows `explained` the explanation of each puzzle in turn, with its place in the slice.
    pub(crate) fn explain<E: From<Cancelled>>(
        &mut self,
        puzzles: &[Board],
        extent: Extent,
        cancel: &Cancel,
        mut explained: impl FnMut(usize, Result<Explanation, RateError>) -> Result<(), E>,
    ) -> Result<(), E> {
        let solutions = self.solver.solve(puzzles, cancel)?.to_vec();
        for (index, (puzzle, solution)) in puzzles.iter().zip(solutions).enumerate() {
            let explanation = match solution {
                Ok(solution) => Ok(self.explain_one(puzzle, &solution, extent, cancel)?),
                Err(error) => Err(error),
            };
            explained(index, explanation)?;
        }
        Ok(())
    }

    /// The trace of each puzzle.
    pub(in crate::rate::se) fn trace(
        &mut self,
        puzzles: &[Board],
        traces: &mut [Result<Trace, RateError>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        self.explain(puzzles, Extent::WithoutText, cancel, |index, explanation| {
            traces[index] = explanation.map(|explanation| trace_of(&puzzles[index], &explanation.steps));
            Ok(())
        })
    }

    fn explain_one(
        &mut self,
        puzzle: &Board,
        solution: &Board,
        extent: Extent,
        cancel: &Cancel,
    ) -> Result<Explanation, Cancelled> {
        let (mut position, mut names) = (Position::new(puzzle, solution), Names { transform: None });
        let scope = Scope { limit: u8::MAX, is_minlex: false, cancel };
        // Rating is quick beside wording, so it is worth finding out first which form to explain.
        if let Err(Halt::NeedsMinlex(_)) = self.rounds.rate(&mut position.clone(), SeRating::FULL, scope) {
            let transform = names.transform.insert(to_minlex(puzzle, &mut self.minlex));
            position = position.disguised(solution, transform);
        }
        let mut steps = Vec::new();
        match self.add_steps(position, &names, extent, Scope { is_minlex: true, ..scope }, &mut steps) {
            Ok(rating) => Ok(Explanation { rating, steps }),
            Err(Halt::Cancelled) => Err(Cancelled),
            Err(_) => Ok(Explanation { rating: SeRating::UNFINISHED, steps }),
        }
    }

    /// Returns the rating.
    fn add_steps(
        &mut self,
        mut position: Position,
        names: &Names,
        extent: Extent,
        scope: Scope<'_>,
        steps: &mut Vec<Step>,
    ) -> Result<SeRating, Halt> {
        let (mut ceiling, mut round) = (SeRating::FULL, 0);
        while !position.open.is_empty() {
            let finds;
            (finds, ceiling) = self.rounds.next(&mut position, ceiling, scope)?;
            let mut chosen: Vec<&Find> = finds.chosen().collect();
            chosen.sort_by_key(|find| find.rating);
            round += 1;
            let (mut now, mut is_told) = (position.clone(), false);
            for find in chosen {
                let Some(mut step) = take_step(find, round, &mut now, names).filter(|_| !is_told) else { continue };
                scope.cancel.check()?;
                if extent != Extent::WithoutText {
                    put_into_words(&mut step, find, &position, names, &mut self.prover);
                }
                is_told = extent == Extent::Hint && step.place.is_some();
                steps.push(step);
            }
            position = now;
            if is_told {
                return self.rounds.rate(&mut position, ceiling, scope);
            }
        }
        Ok(ceiling)
    }
}

/// Applies an instance. Unless that changes nothing, returns its step, as yet without a text.
fn take_step(find: &Find, round: usize, now: &mut Position, names: &Names) -> Option<Step> {
    let (place, remove) = match find.effect {
        Effect::Place(cell) if now.open.has(cell) => {
            now.place(Cells::only(cell));
            (Some(names.candidate(9 * cell + usize::from(now.truth[cell]))), Vec::new())
        }
        Effect::Remove(cells, digits) if Effect::removing(cells, digits, now).is_some() => {
            let of_digit = |digit: usize| (cells & now.places[digit]).iter().map(move |cell| 9 * cell + digit);
            let removed = names.candidates(bits(digits).flat_map(of_digit));
            now.remove(cells, digits);
            (None, removed)
        }
        _ => return None,
    };
    Some(Step {
        technique: find.rating.technique()?,
        tenths: find.rating.tenths(),
        round,
        place,
        remove,
        text: String::new(),
    })
}

fn trace_of(puzzle: &Board, steps: &[Step]) -> Trace {
    let givens = (0..).zip(puzzle.0).filter(|&(_, digit)| digit != 0);
    let givens = givens.map(|(cell, digit)| [cell / 9 + 1, cell % 9 + 1, digit, 0]);
    let placed = steps.iter().filter_map(|step| {
        step.place.map(|Candidate { row, column, digit }| [row, column, digit, step.technique.number()])
    });
    let mut entries = givens.chain(placed);
    std::array::from_fn(|_| entries.next().unwrap_or_default())
}
