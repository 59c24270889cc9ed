//! Cleaning and enlarging sets of puzzles.

use crate::arrays::{self, Input, Output};
use crate::names::named;
use crate::threads::{run, run_beside};
use numpy::PyReadwriteArray1;
use pyo3::prelude::*;
use sudoku_batch::{Augment, Board, MinimizeOptions, RateError, Solver};

#[pyfunction]
pub fn canon(
    py: Python<'_>,
    boards: Input<'_>,
    mut forms: Output<'_>,
    meanwhile: Option<&Bound<'_, PyAny>>,
    threads: Option<usize>,
) -> PyResult<()> {
    let (boards, room) = (arrays::rows(&boards)?, arrays::room(&mut forms)?);
    run_beside(py, threads, meanwhile, |cancel| {
        let mut forms = vec![None; boards.len()];
        Solver::new().canonical_into(arrays::boards(boards)?, &mut forms, cancel)?;
        room.iter_mut().zip(forms).for_each(|(place, form)| *place = form.unwrap_or(Board::EMPTY));
        Ok(())
    })
}

#[pyfunction]
pub fn minimize(
    py: Python<'_>,
    puzzles: Input<'_>,
    seed: u64,
    symmetry: &str,
    mut minimal: Output<'_>,
    meanwhile: Option<&Bound<'_, PyAny>>,
    threads: Option<usize>,
) -> PyResult<()> {
    let options = MinimizeOptions::new().seed(seed).symmetry(named("symmetry", symmetry)?);
    let (puzzles, room) = (arrays::rows(&puzzles)?, arrays::room(&mut minimal)?);
    run_beside(py, threads, meanwhile, |cancel| {
        let mut results = vec![Err(RateError::Unsolvable); puzzles.len()];
        Solver::new().minimize_into(arrays::boards(puzzles)?, &options, &mut results, cancel)?;
        room.iter_mut().zip(results).for_each(|(place, result)| *place = result.unwrap_or(Board::EMPTY));
        Ok(())
    })
}

#[pyfunction]
pub fn augment(
    puzzles: Input<'_>,
    seed: u64,
    copies: usize,
    mut disguises: Output<'_>,
    threads: Option<usize>,
) -> PyResult<()> {
    let (rows, room) = (arrays::rows(&puzzles)?, arrays::room(&mut disguises)?);
    run(puzzles.py(), threads, |cancel| {
        Ok(Augment::new(seed, copies).disguise_into(arrays::boards(rows)?, room, cancel)?)
    })
}

#[pyfunction]
pub fn augment_pairs(
    pairs: (Input<'_>, Input<'_>),
    seed: u64,
    copies: usize,
    mut disguises: (Output<'_>, Output<'_>),
    threads: Option<usize>,
) -> PyResult<()> {
    let (puzzles, solutions) = (arrays::rows(&pairs.0)?, arrays::rows(&pairs.1)?);
    let room = (arrays::room(&mut disguises.0)?, arrays::room(&mut disguises.1)?);
    run(pairs.0.py(), threads, |cancel| {
        let (puzzles, solutions) = (arrays::boards(puzzles)?, arrays::boards(solutions)?);
        Ok(Augment::new(seed, copies).disguise_pairs_into(puzzles, solutions, room.0, room.1, cancel)?)
    })
}

/// The boards seen so far.
#[pyclass(module = "sudoku_batch._engine")]
pub struct Dedup(sudoku_batch::Dedup);

#[pymethods]
impl Dedup {
    #[new]
    fn new(exact: bool, by_solution: bool) -> Self {
        let seen = if exact { sudoku_batch::Dedup::exact() } else { sudoku_batch::Dedup::new() };
        Self(if by_solution { seen.by_solution() } else { seen })
    }

    /// Returns the index of each puzzle that couldn't be compared by its solution.
    fn insert(
        &mut self,
        boards: Input<'_>,
        mut is_new: PyReadwriteArray1<'_, bool>,
        threads: Option<usize>,
    ) -> PyResult<Vec<usize>> {
        let (rows, is_new) = (arrays::rows(&boards)?, is_new.as_slice_mut()?);
        let not_compared =
            run(boards.py(), threads, |cancel| Ok(self.0.insert_each(arrays::boards(rows)?, is_new, cancel)?))?;
        Ok(not_compared.into_iter().map(|(index, _)| index).collect())
    }
}
