//! Rating on any of the scales.

use crate::arrays::{self, Input};
use crate::threads::run;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use sudoku_batch::{Board, Cancel, Cancelled, Level, RateError, Solver, Technique};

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
#[pyfunction]
pub fn rate<'py>(puzzles: Input<'py>, scale: &str, threads: Option<usize>) -> PyResult<Columns<'py>> {
    match scale {
        "se" => columns(&puzzles, threads, Solver::rate_se_into, |it| {
            ([it.value()], it.technique().map_or(0, Technique::number))
        }),
        "serate" => columns(&puzzles, threads, Solver::rate_serate_into, |it| {
            ([it.er.value(), it.ep.value(), it.ed.value()], 0)
        }),
        "te" => columns(&puzzles, threads, Solver::rate_te_into, |depth| ([depth.into()], 0)),
        _ => columns(&puzzles, threads, Solver::rate_into, |rating| ([rating.score()], rating.level() as u8)),
    }
}

fn columns<'py, R: Clone, const N: usize>(
    puzzles: &Input<'py>,
    threads: Option<usize>,
    rate: impl Fn(&Solver, &[Board], &mut [Result<R, RateError>], &Cancel) -> Result<(), Cancelled> + Sync,
    fields: impl Fn(R) -> ([f64; N], u8) + Sync,
) -> PyResult<Columns<'py>> {
    let (py, rows) = (puzzles.py(), arrays::rows(puzzles)?);
    let (clues, numbers, words, statuses): (Vec<u8>, Vec<[f64; N]>, Vec<u8>, Vec<u8>) = run(py, threads, |cancel| {
        let (puzzles, mut ratings) = (arrays::boards(rows)?, vec![Err(RateError::Unsolvable); rows.len()]);
        rate(&Solver::new(), puzzles, &mut ratings, cancel)?;
        let row = |(puzzle, rating): (&Board, Result<R, RateError>)| match (puzzle.clues() as u8, rating.map(&fields)) {
            (clues, Ok((number, word))) => (clues, number, word, 0),
            (clues, Err(RateError::Unsolvable)) => (clues, [f64::NAN; N], 0, 1),
            (clues, Err(RateError::Multiple)) => (clues, [f64::NAN; N], 0, 2),
            (clues, Err(_)) => (clues, [f64::NAN; N], 0, 3),
        };
        Ok(puzzles.iter().zip(ratings).map(row).collect())
    })?;
    Ok((
        clues.into_pyarray(py),
        numbers.into_flattened().into_pyarray(py),
        words.into_pyarray(py),
        statuses.into_pyarray(py),
    ))
}
