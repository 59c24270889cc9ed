//! Cleaning and enlarging sets of puzzles.

use crate::arrays::{self, Input, Output};
use crate::names::named;
use crate::rules::Rules;
use crate::threads::{Failure, run, run_beside};
use numpy::PyReadwriteArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudoku_batch::{Assignment, Augment, Board, DatasetError, MinimizeOptions, Solver, Split, TestSize};

impl From<DatasetError> for Failure {
    fn from(error: DatasetError) -> Self {
        let way_out = match error {
            DatasetError::Cancelled => return Self::Cancelled,
            DatasetError::NeedsExact => "pass exact=True to compare the cells alone",
            DatasetError::TooFewRecords { .. } => "choose a smaller test_size",
            _ => "choose another test_size or other groups or, for a set with few solution grids, by=\"puzzle\"",
        };
        Self::Raised(PyValueError::new_err(format!("{error}; {way_out}")))
    }
}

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
    rules: &Rules,
    seed_and_symmetry: (u64, String),
    mut minimal: Output<'_>,
    meanwhile: Option<&Bound<'_, PyAny>>,
    threads: Option<usize>,
) -> PyResult<()> {
    let (seed, symmetry) = seed_and_symmetry;
    let options = MinimizeOptions::new().seed(seed).symmetry(named("symmetry", &symmetry)?);
    let (puzzles, room) = (arrays::flat(&puzzles)?, arrays::flat_mut(&mut minimal)?);
    run_beside(py, threads, meanwhile, |cancel| {
        let puzzles = rules.grids(puzzles)?;
        Ok(Solver::new().minimize_grids_into(puzzles, &options, room, &mut vec![Ok(()); puzzles.len()], cancel)?)
    })
}

#[pyfunction]
pub fn augment(
    puzzles: Input<'_>,
    rules: &Rules,
    seed_and_copies: (u64, usize),
    mut disguises: Output<'_>,
    threads: Option<usize>,
) -> PyResult<()> {
    let (augment, cells) = (Augment::new(seed_and_copies.0, seed_and_copies.1), arrays::flat(&puzzles)?);
    if rules.is_classic() {
        let room = arrays::room(&mut disguises)?;
        return run(puzzles.py(), threads, |cancel| {
            Ok(augment.disguise_into(arrays::boards(cells.as_chunks().0)?, room, cancel)?)
        });
    }
    let room = arrays::flat_mut(&mut disguises)?;
    run(puzzles.py(), threads, |cancel| Ok(augment.disguise_grids_into(rules.grids(cells)?, cells, room, cancel)?))
}

#[pyfunction]
pub fn augment_pairs(
    pairs: (Input<'_>, Input<'_>),
    rules: &Rules,
    seed_and_copies: (u64, usize),
    mut disguises: (Output<'_>, Output<'_>),
    threads: Option<usize>,
) -> PyResult<()> {
    let augment = Augment::new(seed_and_copies.0, seed_and_copies.1);
    let (puzzles, solutions) = (arrays::flat(&pairs.0)?, arrays::flat(&pairs.1)?);
    if rules.is_classic() {
        let room = (arrays::room(&mut disguises.0)?, arrays::room(&mut disguises.1)?);
        return run(pairs.0.py(), threads, |cancel| {
            let (puzzles, solutions) =
                (arrays::boards(puzzles.as_chunks().0)?, arrays::boards(solutions.as_chunks().0)?);
            Ok(augment.disguise_pairs_into(puzzles, solutions, room.0, room.1, cancel)?)
        });
    }
    let room = (arrays::flat_mut(&mut disguises.0)?, arrays::flat_mut(&mut disguises.1)?);
    run(pairs.0.py(), threads, |cancel| {
        augment.disguise_grids_into(rules.grids(puzzles)?, puzzles, room.0, cancel)?;
        Ok(augment.disguise_grids_into(rules.grids(puzzles)?, rules.grids(solutions)?.cells(), room.1, cancel)?)
    })
}

/// A number of records, or their share.
#[derive(FromPyObject)]
pub enum Size {
    Records(u64),
    Share(f64),
}

/// Fills the masks of the training set and the test set. `likeness` says whether it is by puzzle, and whether exact.
#[pyfunction]
pub fn split(
    puzzles: Input<'_>,
    rules: &Rules,
    size_and_seed: (Size, u64),
    groups: Option<Vec<String>>,
    likeness: (bool, bool),
    mut masks: (PyReadwriteArray1<'_, bool>, PyReadwriteArray1<'_, bool>),
    threads: Option<usize>,
) -> PyResult<()> {
    let size = match size_and_seed.0 {
        Size::Records(records) => TestSize::Records(records),
        Size::Share(share) => TestSize::Share(share),
    };
    let ((by_puzzle, exact), split) = (likeness, Split::new(size, size_and_seed.1));
    let split = if by_puzzle { split.by_puzzle() } else { split };
    let split = if exact { split.exact() } else { split };
    let (cells, train, test) = (arrays::flat(&puzzles)?, masks.0.as_slice_mut()?, masks.1.as_slice_mut()?);
    run(puzzles.py(), threads, |cancel| {
        let puzzles = rules.grids(cells)?;
        let assignments = match &groups {
            Some(groups) => split.assign_in_groups(puzzles, groups, cancel)?,
            None => split.assign(puzzles, cancel)?,
        };
        for (index, assignment) in assignments.into_iter().enumerate() {
            (train[index], test[index]) = (assignment == Assignment::Train, assignment == Assignment::Test);
        }
        Ok(())
    })
}

/// The boards seen so far.
#[pyclass(module = "sudoku_batch._engine")]
pub struct Dedup(sudoku_batch::Dedup);

#[pymethods]
impl Dedup {
    #[new]
    fn new(exact: bool, by_solution: Option<bool>) -> Self {
        let seen = if exact { sudoku_batch::Dedup::exact() } else { sudoku_batch::Dedup::new() };
        Self(match by_solution {
            Some(true) => seen.by_solution(),
            Some(false) => seen.by_puzzle(),
            None => seen,
        })
    }

    fn exclude(&mut self, boards: Input<'_>, rules: &Rules, threads: Option<usize>) -> PyResult<()> {
        let cells = arrays::flat(&boards)?;
        run(boards.py(), threads, |cancel| Ok(self.0.exclude(rules.grids(cells)?, cancel)?))
    }

    /// Returns the index of each puzzle that couldn't be compared by its solution.
    fn insert(
        &mut self,
        boards: Input<'_>,
        rules: &Rules,
        mut is_new: PyReadwriteArray1<'_, bool>,
        threads: Option<usize>,
    ) -> PyResult<Vec<usize>> {
        let (cells, is_new) = (arrays::flat(&boards)?, is_new.as_slice_mut()?);
        let not_compared =
            run(boards.py(), threads, |cancel| Ok(self.0.insert_grids(rules.grids(cells)?, is_new, cancel)?))?;
        Ok(not_compared.into_iter().map(|(index, _)| index).collect())
    }
}
