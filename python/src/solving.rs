//! Solving, counting and checking.

use crate::arrays::{self, Input, Output};
use crate::strings;
use crate::threads::{run, run_beside};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods, PyReadwriteArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use sudoku_batch::{Board, Cancelled, Grade, Solver};

#[pyfunction]
pub fn solve(
    py: Python<'_>,
    puzzles: Input<'_>,
    mut solutions: Output<'_>,
    meanwhile: Option<&Bound<'_, PyAny>>,
    threads: Option<usize>,
) -> PyResult<()> {
    let (puzzles, solutions) = (arrays::rows(&puzzles)?, arrays::room(&mut solutions)?);
    if let [_] = puzzles {
        // Waking a thread would take longer than the solving.
        solutions[0] = arrays::boards_on_this_thread(puzzles)?[0].solve().unwrap_or(Board::EMPTY);
        return meanwhile.map_or(Ok(()), |function| function.call0().map(drop));
    }
    run_beside(py, threads, meanwhile, |cancel| {
        Ok(Solver::new().solve_into_boards(arrays::boards(puzzles)?, solutions, cancel)?)
    })
}

/// The short way for one string, with no array and no other thread. `None` unless the string is a board.
#[pyfunction]
pub fn solve_string<'py>(puzzle: &Bound<'py, PyString>) -> Option<Bound<'py, PyString>> {
    Some(strings::string(puzzle.py(), strings::parse(puzzle)?.ok()?.solve().as_ref()))
}

#[pyfunction]
pub fn solve_all<'py>(py: Python<'py>, puzzle: Input<'_>, limit: usize) -> PyResult<Bound<'py, PyArray2<u8>>> {
    let puzzle = arrays::boards_on_this_thread(arrays::rows(&puzzle)?)?[0];
    let rows = run(py, Some(1), |cancel| {
        let mut rows = Vec::new();
        for solution in puzzle.solutions().take(limit) {
            if cancel.is_cancelled() {
                return Err(Cancelled.into());
            }
            // A list that just grew would end the interpreter when memory runs out.
            rows.try_reserve(1).map_err(|_| PyMemoryError::new_err("too many solutions to hold: lower the limit"))?;
            rows.push(*solution.cells());
        }
        Ok(rows)
    })?;
    arrays::into_array(py, rows)
}

#[pyfunction]
pub fn count(
    py: Python<'_>,
    puzzles: Input<'_>,
    limit: u64,
    mut counts: PyReadwriteArray1<'_, u64>,
    threads: Option<usize>,
) -> PyResult<()> {
    let (puzzles, counts) = (arrays::rows(&puzzles)?, counts.as_slice_mut()?);
    run(py, threads, |cancel| Ok(Solver::new().count_into(arrays::boards(puzzles)?, limit, counts, cancel)?))
}

/// A row of `ok`, `blanks`, `right` and `changed` for each board, with -1 for what is not known. A board with a cell
/// above 9 counts as unreadable.
#[pyfunction]
pub fn verify<'py>(
    py: Python<'py>,
    boards: Input<'_>,
    puzzles: Option<Input<'_>>,
    threads: Option<usize>,
) -> PyResult<Bound<'py, PyArray2<i8>>> {
    let (boards, puzzles) = (arrays::rows(&boards)?, puzzles.as_ref().map(arrays::rows).transpose()?);
    let rows: Vec<[i8; 4]> = run(py, threads, |cancel| {
        let boards: Vec<_> = boards.iter().copied().map(Board::from_cells).collect();
        let mut grades = vec![Grade::default(); boards.len()];
        Solver::new().grade_into(&boards, puzzles.map(arrays::boards).transpose()?, &mut grades, cancel)?;
        let row = |it: &Grade| [Some(it.ok.into()), it.blanks, it.right, it.changed];
        Ok(grades.iter().map(|grade| row(grade).map(|count| count.map_or(-1, |count| count as i8))).collect())
    })?;
    rows.into_flattened().into_pyarray(py).reshape([boards.len(), 4])
}
