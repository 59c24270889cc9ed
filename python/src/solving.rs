//! Solving and counting.

use crate::arrays::{self, Input, MARKS, Output};
use crate::rules::Rules;
use crate::strings;
use crate::threads::{Failure, run, run_beside};
use numpy::{PyArray2, PyReadwriteArray1, PyUntypedArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use sudoku_batch::{Board, Solver};

#[pyfunction]
pub fn solve(
    py: Python<'_>,
    puzzles: Input<'_>,
    rules: &Rules,
    mut solutions: Output<'_>,
    meanwhile: Option<&Bound<'_, PyAny>>,
    threads: Option<usize>,
) -> PyResult<()> {
    if puzzles.shape()[1] == MARKS {
        let (cells, room) = (arrays::flat(&puzzles)?, arrays::room(&mut solutions)?);
        return run_beside(py, threads, meanwhile, |cancel| {
            let solutions = Solver::new().solve_marks(&arrays::marks(cells), cancel)?;
            room.iter_mut().zip(solutions).for_each(|(place, solution)| *place = solution.unwrap_or(Board::EMPTY));
            Ok(())
        });
    } else if !rules.is_classic() {
        let (cells, room) = (arrays::flat(&puzzles)?, arrays::flat_mut(&mut solutions)?);
        return run_beside(py, threads, meanwhile, |cancel| {
            Ok(Solver::new().solve_grids_into(rules.grids(cells)?, room, cancel)?)
        });
    }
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
    Some(strings::string(puzzle.py(), strings::text_of(puzzle)?.parse::<Board>().ok()?.solve().as_ref()))
}

#[pyfunction]
pub fn solve_all<'py>(puzzle: Input<'py>, rules: &Rules, limit: u64) -> PyResult<Bound<'py, PyArray2<u8>>> {
    let (py, cells) = (puzzle.py(), arrays::flat(&puzzle)?);
    let solutions = run(py, Some(1), |cancel| {
        if cells.len() == MARKS {
            let solutions = Solver::new().solve_all_marks(&arrays::marks(cells)[0], limit, cancel)?;
            return Ok(Board::slice_as_cells(&solutions).concat());
        }
        let mut solutions = Vec::new();
        Solver::new().stream_grid_solutions(rules.grids(cells)?, limit, cancel, |_, solution| {
            // A list that just grew would end the interpreter when memory runs out.
            let room = solutions.try_reserve(solution.len());
            room.map_err(|_| PyMemoryError::new_err("too many solutions to hold: lower the limit"))?;
            solutions.extend_from_slice(solution);
            Ok::<(), Failure>(())
        })?;
        Ok(solutions)
    })?;
    arrays::into_array(py, solutions, rules.side() * rules.side())
}

#[pyfunction]
pub fn count(
    py: Python<'_>,
    puzzles: Input<'_>,
    rules: &Rules,
    limit: u64,
    mut counts: PyReadwriteArray1<'_, u64>,
    threads: Option<usize>,
) -> PyResult<()> {
    let (width, cells, counts) = (puzzles.shape()[1], arrays::flat(&puzzles)?, counts.as_slice_mut()?);
    run(py, threads, |cancel| {
        if width == MARKS {
            counts.copy_from_slice(&Solver::new().count_marks(&arrays::marks(cells), limit, cancel)?);
        } else if rules.is_classic() {
            Solver::new().count_into(arrays::boards(cells.as_chunks().0)?, limit, counts, cancel)?;
        } else {
            Solver::new().count_grids_into(rules.grids(cells)?, limit, counts, cancel)?;
        }
        Ok(())
    })
}
