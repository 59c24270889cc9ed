//! From indices to boards and puzzles.

use crate::arrays::{self, Output};
use crate::names::named;
use crate::rules::Rules;
use crate::threads::run;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rayon::prelude::*;
use sudoku_batch::{Cancelled, GeneratedGrids, GridGenerator, PuzzleError, PuzzleOptions};

/// Boards that a thread makes at a time: about a millisecond's work.
const BOARDS_TOGETHER: usize = 4096;

/// Has the library build its tables, if it has not yet, while this thread holds the GIL. No other thread can then fork,
/// which would leave the child waiting for them for ever.
fn build_tables(_: Python<'_>) {
    static BUILT: std::sync::Once = std::sync::Once::new();
    BUILT.call_once(|| _ = sudoku_batch::BoardFamily::uniform(0).get(0));
}

/// The uniform family of a seed or, without one, the shift family.
#[pyclass(frozen, module = "sudoku_batch._engine")]
pub struct BoardFamily(sudoku_batch::BoardFamily);

#[pymethods]
impl BoardFamily {
    #[new]
    fn new(py: Python<'_>, seed: Option<u64>, first: Option<u8>) -> PyResult<Self> {
        let family = seed.map_or_else(sudoku_batch::BoardFamily::shift, |seed| {
            build_tables(py);
            sudoku_batch::BoardFamily::uniform(seed)
        });
        let family = first.map_or(Some(family), |digit| family.with_first(digit));
        family.map(Self).ok_or_else(|| PyValueError::new_err("first is a digit from 1 to 9"))
    }

    fn total(&self) -> u128 {
        self.0.total()
    }

    /// Fills `boards` with those from `start` on, which must all exist.
    fn fill(&self, py: Python<'_>, start: u128, mut boards: Output<'_>, threads: Option<usize>) -> PyResult<()> {
        let room = arrays::room(&mut boards)?;
        run(py, threads, |cancel| {
            room.par_chunks_mut(BOARDS_TOGETHER).enumerate().try_for_each(|(share, room)| {
                let boards = self.0.iter_from(start + (share * BOARDS_TOGETHER) as u128);
                room.iter_mut().zip(boards).for_each(|(place, board)| *place = board);
                if cancel.is_cancelled() { Err(Cancelled.into()) } else { Ok(()) }
            })
        })
    }
}

/// The boards of a seed under other rules than classic 9×9.
#[pyclass(frozen, module = "sudoku_batch._engine")]
pub struct GridFamily(sudoku_batch::GridFamily);

#[pymethods]
impl GridFamily {
    #[new]
    fn new(rules: &Rules, seed: u64) -> PyResult<Self> {
        sudoku_batch::GridFamily::new(&rules.0[0], seed).map(Self).map_err(refusal)
    }

    fn total(&self) -> u128 {
        self.0.total()
    }

    /// Fills `boards` with those from `start` on.
    fn fill(&self, py: Python<'_>, start: u128, mut boards: Output<'_>, threads: Option<usize>) -> PyResult<()> {
        let room = arrays::flat_mut(&mut boards)?;
        run(py, threads, |cancel| Ok(self.0.generate_into(start, room, cancel)?))
    }
}

fn refusal(error: PuzzleError) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// The puzzles of one seed and one set of options.
#[pyclass(frozen, module = "sudoku_batch._engine")]
pub struct PuzzleGenerator(GridGenerator);

#[pymethods]
impl PuzzleGenerator {
    #[new]
    fn new(
        rules: PyRef<'_, Rules>,
        seeds: (u64, Option<u64>),
        clues: Option<(usize, usize)>,
        symmetry: &str,
        level: Option<&str>,
        se: Option<(f64, f64)>,
        techniques: Option<Vec<String>>,
    ) -> PyResult<Self> {
        let mut options = PuzzleOptions::new().symmetry(named("symmetry", symmetry)?);
        let (seed, board_seed) = seeds;
        if let Some(seed) = board_seed {
            options = options.board_seed(seed);
        }
        if let Some((fewest, most)) = clues {
            options = options.clues(fewest..=most);
        }
        if let Some(level) = level {
            options = options.level(named("level", level)?);
        }
        if let Some((lowest, highest)) = se {
            options = options.se(lowest..=highest);
        }
        if let Some(names) = techniques {
            let techniques: PyResult<Vec<_>> = names.iter().map(|name| named("technique", name)).collect();
            options = options.techniques(techniques?);
        }
        if rules.is_classic() {
            build_tables(rules.py());
        }
        GridGenerator::new(&rules.0[0], seed, &options).map(Self).map_err(refusal)
    }

    /// Fills the two arrays with the records from `start` on.
    fn fill(
        &self,
        py: Python<'_>,
        start: u128,
        mut puzzles: Output<'_>,
        mut solutions: Output<'_>,
        threads: Option<usize>,
    ) -> PyResult<()> {
        let (puzzles, solutions) = (arrays::flat_mut(&mut puzzles)?, arrays::flat_mut(&mut solutions)?);
        run(py, threads, |cancel| {
            let (count, mut made) = (puzzles.len() / self.0.rules().cells(), GeneratedGrids::default());
            self.0.generate_into(start..start + count as u128, &mut made, cancel)?;
            puzzles.copy_from_slice(&made.puzzles);
            solutions.copy_from_slice(&made.solutions);
            Ok(())
        })
    }
}
