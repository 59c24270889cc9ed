//! Goes through a puzzle's rounds, and makes a step of each instance that still changes anything.

use super::drawing::Grid;
use super::explanation::Explanation;
use super::hint;
use super::names::Names;
use super::proofs::Prover;
use super::round::Round;
use super::sentence::Writer;
use super::step::{Candidate, Step, Trace};
use crate::board::{Board, Marks, Minlex};
use crate::cancel::{Cancel, Cancelled};
use crate::rate::se::finisher::{outcome, to_minlex};
use crate::rate::se::position::Position;
use crate::rate::se::rating::SeRating;
use crate::rate::se::rounds::{Halt, Rounds, Scope};
use crate::rate::unique::{RateError, UniqueSolver};
use crate::simd::Backend;

/// How much of an explanation is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    Whole,
    /// The steps are those of the hint. The rating is still that of the whole puzzle.
    Hint,
    /// All steps, but neither their texts nor a hint.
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
        explained: impl FnMut(usize, Result<Explanation, RateError>) -> Result<(), E>,
    ) -> Result<(), E> {
        let solutions = self.solver.solve(puzzles, cancel)?.to_vec();
        let start = |index: usize, solution: &Board| (puzzles[index], Position::new(&puzzles[index], solution));
        self.explain_each(solutions, start, extent, cancel, explained)
    }

    /// The same for pencil marks.
    pub(crate) fn explain_marks<E: From<Cancelled>>(
        &mut self,
        puzzles: &[Marks],
        extent: Extent,
        cancel: &Cancel,
        explained: impl FnMut(usize, Result<Explanation, RateError>) -> Result<(), E>,
    ) -> Result<(), E> {
        let solutions = self.solver.solve_marks(puzzles, cancel)?;
        let start =
            |index: usize, solution: &Board| (puzzles[index].givens(), Position::of_marks(&puzzles[index], solution));
        self.explain_each(solutions, start, extent, cancel, explained)
    }

    /// `start` gives a puzzle's givens and position.
    fn explain_each<E: From<Cancelled>>(
        &mut self,
        solutions: Vec<Result<Board, RateError>>,
        start: impl Fn(usize, &Board) -> (Board, Position),
        extent: Extent,
        cancel: &Cancel,
        mut explained: impl FnMut(usize, Result<Explanation, RateError>) -> Result<(), E>,
    ) -> Result<(), E> {
        for (index, solution) in solutions.into_iter().enumerate() {
            let explanation = match solution {
                Ok(solution) => self.explain_one(start(index, &solution), extent, cancel)?,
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
        (givens, mut position): (Board, Position),
        extent: Extent,
        cancel: &Cancel,
    ) -> Result<Result<Explanation, RateError>, Cancelled> {
        let mut names = Names { transform: None };
        let scope = Scope { limit: u8::MAX, is_minlex: false, cancel };
        // Rating is quick beside wording, so it is worth finding out first which form to explain.
        if let Err(Halt::NeedsMinlex(_)) = self.rounds.rate(&mut position.clone(), SeRating::FULL, scope) {
            let transform = names.transform.insert(to_minlex(&givens, &mut self.minlex));
            position = position.disguised(transform);
        }
        let start = grid_of(&position, &names);
        let mut explanation = Explanation { rating: SeRating::FULL, start, steps: Vec::new(), hint: Vec::new() };
        let rating = self.add_steps(position, &names, extent, Scope { is_minlex: true, ..scope }, &mut explanation);
        Ok(outcome(rating)?.map(|rating| Explanation { rating: rating.expect("there is no limit"), ..explanation }))
    }

    /// Returns the rating.
    fn add_steps(
        &mut self,
        mut position: Position,
        names: &Names,
        extent: Extent,
        scope: Scope<'_>,
        Explanation { steps, hint, .. }: &mut Explanation,
    ) -> Result<SeRating, Halt> {
        let is_worded = extent == Extent::Whole;
        let mut writer = Writer { names, prover: &mut self.prover, cancel: scope.cancel, is_worded };
        // The rounds are kept until the hint is made of them.
        let (mut ceiling, mut kept) = (SeRating::FULL, Vec::new());
        while !position.open.is_empty() {
            let finds;
            (finds, ceiling) = self.rounds.next(&mut position, ceiling, scope)?;
            let (mut round, first) = (Round::new(&position, finds), steps.len());
            round.tell(0..round.finds.len(), &mut position, &mut writer, steps)?;
            if extent == Extent::WithoutText || !hint.is_empty() {
                continue;
            }
            kept.push(round);
            if steps[first..].iter().any(|step| step.place.is_some()) {
                writer.is_worded = true;
                *hint = hint::of(&mut kept, &mut writer)?;
                if extent == Extent::Hint {
                    steps.clone_from(hint);
                    return self.rounds.rate(&mut position, ceiling, scope);
                }
            }
        }
        Ok(ceiling)
    }
}

/// A position as the user sees it.
fn grid_of(position: &Position, names: &Names) -> Grid {
    let mut grid = Grid([0; 81]);
    for (digit, (&places, &true_places)) in position.places.iter().zip(&position.true_places).enumerate() {
        for cell in (places | true_places).iter() {
            let Candidate { row, column, digit } = names.candidate(9 * cell + digit);
            grid.0[usize::from(9 * (row - 1) + column - 1)] |= 1 << (digit - 1);
        }
    }
    grid
}

fn trace_of(puzzle: &Board, steps: &[Step]) -> Trace {
    let givens = (0..).zip(puzzle.0).filter(|&(_, digit)| digit != 0);
    let givens = givens.map(|(cell, digit)| [cell / 9 + 1, cell % 9 + 1, digit, 0]);
    let placed = steps.split_inclusive(|step| step.place.is_some()).filter_map(|steps| {
        let Candidate { row, column, digit } = steps.last()?.place?;
        // Of equally hard steps the first counts, as it does for a rating.
        Some([row, column, digit, steps.iter().rev().max_by_key(|step| step.tenths)?.technique.number()])
    });
    let mut entries = givens.chain(placed);
    std::array::from_fn(|_| entries.next().unwrap_or_default())
}
