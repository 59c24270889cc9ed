//! Rating on any of the scales.

use crate::arrays::{self, Input, MARKS};
use crate::threads::run;
use numpy::{IntoPyArray, PyArray1, PyUntypedArrayMethods};
use pyo3::prelude::*;
use sudoku_batch::{Board, Cancelled, Level, Marks, RateError, SeRating, Serate, Solver, Technique};

/// For each puzzle: its clues, its rating's numbers, the index of its rating's word, and that of its status.
type Columns<'py> = (Column<'py, u8>, Column<'py, f64>, Column<'py, u8>, Column<'py, u8>);
type Column<'py, T> = Bound<'py, PyArray1<T>>;

#[pyfunction]
pub fn levels() -> Vec<&'static str> {
    Level::ALL.map(Level::name).into()
}

/// The names of the techniques, from number 1 on.
#[pyfunction]
pub fn techniques() -> Vec<&'static str> {
    Technique::ALL.iter().map(|technique| technique.name()).collect()
}

/// The words are indices into [`levels`] for the score, and the numbers of techniques for `se`, with 0 for none.
/// Pencil marks have only the scales `se` and `serate`.
#[pyfunction]
pub fn rate<'py>(puzzles: Input<'py>, scale: &str, threads: Option<usize>) -> PyResult<Columns<'py>> {
    let se = |it: SeRating| ([it.value()], it.technique().map_or(0, Technique::number));
    let serate = |it: Serate| ([it.er.value(), it.ep.value(), it.ed.value()], 0);
    let (py, cells, solver) = (puzzles.py(), arrays::flat(&puzzles)?, &Solver::new());
    let has_marks = puzzles.shape()[1] == MARKS;
    let (clues, numbers, words, statuses) = run(py, threads, |cancel| {
        if has_marks {
            let marks = arrays::marks(cells);
            let (givens, serates): (Vec<_>, _) =
                (marks.iter().map(Marks::givens).collect(), solver.rate_marks(&marks, cancel)?);
            return Ok(if scale == "se" {
                rows(&givens, serates, |it| se(it.er))
            } else {
                rows(&givens, serates, serate)
            });
        }
        let puzzles = arrays::boards(cells.as_chunks().0)?;
        Ok(match scale {
            "se" => rows(puzzles, rated(puzzles, |room| solver.rate_se_into(puzzles, room, cancel))?, se),
            "serate" => rows(puzzles, rated(puzzles, |room| solver.rate_serate_into(puzzles, room, cancel))?, serate),
            "te" => {
                rows(puzzles, rated(puzzles, |room| solver.rate_te_into(puzzles, room, cancel))?, |it| ([it.into()], 0))
            }
            _ => rows(puzzles, rated(puzzles, |room| solver.rate_into(puzzles, room, cancel))?, |it| {
                ([it.score()], it.level() as u8)
            }),
        })
    })?;
    Ok((clues.into_pyarray(py), numbers.into_pyarray(py), words.into_pyarray(py), statuses.into_pyarray(py)))
}

/// Has `rate` fill in a result for each puzzle.
pub fn rated<R: Clone>(
    puzzles: &[Board],
    rate: impl FnOnce(&mut [Result<R, RateError>]) -> Result<(), Cancelled>,
) -> Result<Vec<Result<R, RateError>>, Cancelled> {
    let mut ratings = vec![Err(RateError::Unsolvable); puzzles.len()];
    rate(&mut ratings).map(|()| ratings)
}

fn rows<R, const N: usize>(
    puzzles: &[Board],
    ratings: Vec<Result<R, RateError>>,
    fields: impl Fn(R) -> ([f64; N], u8),
) -> (Vec<u8>, Vec<f64>, Vec<u8>, Vec<u8>) {
    let row = |(puzzle, rating): (&Board, Result<R, RateError>)| match (puzzle.clues() as u8, rating.map(&fields)) {
        (clues, Ok((number, word))) => (clues, number, word, 0),
        (clues, Err(RateError::Unsolvable)) => (clues, [f64::NAN; N], 0, 1),
        (clues, Err(RateError::Multiple)) => (clues, [f64::NAN; N], 0, 2),
        (clues, Err(_)) => (clues, [f64::NAN; N], 0, 3),
    };
    let (clues, numbers, words, statuses): (_, Vec<[f64; N]>, _, _) = puzzles.iter().zip(ratings).map(row).collect();
    (clues, numbers.into_flattened(), words, statuses)
}
