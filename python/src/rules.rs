//! The side and the rules of a piece of boards.

use crate::arrays::CellError;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::collections::HashMap;
use sudoku_batch::Grids;

/// One set of rules for all boards, or one for each.
#[pyclass(frozen, module = "sudoku_batch._engine")]
pub struct Rules(pub Vec<sudoku_batch::Rules>);

#[pymethods]
impl Rules {
    #[new]
    pub fn new(words: Vec<String>, side: usize) -> PyResult<Self> {
        let classic =
            sudoku_batch::Rules::classic(side).map_err(|cause| PyValueError::new_err(format!("size: {cause}")))?;
        let (mut all, mut known) = (Vec::new(), HashMap::new());
        for (row, word) in words.iter().enumerate() {
            let rules = known.entry(word).or_insert_with(|| sudoku_batch::Rules::parse(word, side)).clone();
            let place = || if words.len() == 1 { String::new() } else { format!(", row {row}") };
            all.push(rules.map_err(|cause| PyValueError::new_err(format!("rules{}: {cause}", place())))?);
        }
        if all.iter().all(|rules| *rules == all[0]) {
            all = vec![all.pop().unwrap_or(classic)];
        }
        Ok(Self(all))
    }

    /// The side that boxes or regions among the words imply.
    #[staticmethod]
    fn implied_side(words: &str) -> Option<usize> {
        sudoku_batch::Rules::implied_side(words).ok().flatten()
    }

    #[getter]
    pub fn side(&self) -> usize {
        self.0[0].side()
    }

    /// Whether all boards are classic 9×9.
    #[getter]
    pub fn is_classic(&self) -> bool {
        self.0.iter().all(sudoku_batch::Rules::is_classic_9x9)
    }

    /// Those of some of the boards.
    fn of_rows(&self, start: usize, stop: usize) -> Self {
        Self(self.0[if self.0.len() == 1 || start == stop { 0..1 } else { start..stop }].to_vec())
    }
}

impl Rules {
    /// Checks the cells of boards that are under these rules.
    pub fn grids<'a>(&'a self, cells: &'a [u8]) -> PyResult<Grids<'a>> {
        Grids::with_rules(&self.0, cells).map_err(|error| CellError::new_err(error.to_string()))
    }
}
