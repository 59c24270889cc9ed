//! Rating on either scale.

use crate::arrays::{self, Input};
use crate::threads::run;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use sudoku_batch::{Board, Cancel, Cancelled, Level, RateError, Solver, Technique};

/// For each puzzle: its clues, its rating's number, the index of its rating's word, and that of its status.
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

/// The words are indices into [`levels`].
#[pyfunction]
pub fn rate<'py>(puzzles: Input<'py>, threads: Option<usize>) -> PyResult<Columns<'py>> {
    columns(&puzzles, threads, Solver::rate_into, |rating| (rating.score(), rating.level() as u8))
}

/// The words are the numbers of techniques, with 0 for none.
#[pyfunction]
pub fn rate_se<'py>(puzzles: Input<'py>, threads: Option<usize>) -> PyResult<Columns<'py>> {
    columns(&puzzles, threads, Solver::rate_se_into, |it| (it.value(), it.technique().map_or(0, Technique::number)))
}

fn columns<'py, R: Clone>(
    puzzles: &Input<'py>,
    threads: Option<usize>,
    rate: impl Fn(&Solver, &[Board], &mut [Result<R, RateError>], &Cancel) -> Result<(), Cancelled> + Sync,
    fields: impl Fn(R) -> (f64, u8) + Sync,
) -> PyResult<Columns<'py>> {
    let (py, rows) = (puzzles.py(), arrays::rows(puzzles)?);
    let (clues, numbers, words, statuses): (Vec<u8>, Vec<f64>, Vec<u8>, Vec<u8>) = run(py, threads, |cancel| {
        let (puzzles, mut ratings) = (arrays::boards(rows)?, vec![Err(RateError::Unsolvable); rows.len()]);
        rate(&Solver::new(), puzzles, &mut ratings, cancel)?;
        let row = |(puzzle, rating): (&Board, Result<R, RateError>)| match (puzzle.clues() as u8, rating.map(&fields)) {
            (clues, Ok((number, word))) => (clues, number, word, 0),
            (clues, Err(RateError::Unsolvable)) => (clues, f64::NAN, 0, 1),
            (clues, Err(RateError::Multiple)) => (clues, f64::NAN, 0, 2),
        };
        Ok(puzzles.iter().zip(ratings).map(row).collect())
    })?;
    Ok((clues.into_pyarray(py), numbers.into_pyarray(py), words.into_pyarray(py), statuses.into_pyarray(py)))
}
