//! The steps that solve a puzzle.

use crate::arrays::{self, Input};
use crate::threads::run;
use numpy::PyReadwriteArray3;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudoku_batch::{Candidate, RateError, Solver};

/// The technique, its value, what is placed, what is removed, and the sentence.
type Step = (&'static str, f64, Vec<(u8, u8, u8)>, Vec<(u8, u8, u8)>, String);

#[pyfunction]
pub fn explain(puzzle: Input<'_>, only_hint: bool) -> PyResult<Vec<Step>> {
    let puzzles = arrays::boards_on_this_thread(arrays::rows(&puzzle)?)?;
    let mut explanations = [Err(RateError::Unsolvable)];
    run(puzzle.py(), Some(1), |cancel| Ok(Solver::new().explain_into(puzzles, &mut explanations, cancel)?))?;
    let [explanation] = explanations;
    let explanation = explanation.map_err(|cause| PyValueError::new_err(format!("the puzzle has {cause}")))?;
    let triples = |candidates: &[Candidate]| candidates.iter().map(|it| (it.row, it.column, it.digit)).collect();
    let steps = if only_hint { explanation.hint() } else { explanation.steps() }.iter();
    Ok(steps
        .map(|it| (it.technique().name(), it.value(), triples(it.place()), triples(it.remove()), it.text().into()))
        .collect())
}

/// Fills `traces`, of shape (N, 81, 4). It leaves that of a puzzle without exactly one solution as it is.
#[pyfunction]
pub fn trace(puzzles: Input<'_>, mut traces: PyReadwriteArray3<'_, u8>, threads: Option<usize>) -> PyResult<()> {
    let (rows, room) = (arrays::rows(&puzzles)?, traces.as_slice_mut()?.as_chunks_mut().0.as_chunks_mut().0);
    run(puzzles.py(), threads, |cancel| {
        let mut traces = vec![Err(RateError::Unsolvable); rows.len()];
        Solver::new().trace_into(arrays::boards(rows)?, &mut traces, cancel)?;
        room.iter_mut().zip(traces).for_each(|(place, trace)| *place = trace.unwrap_or(*place));
        Ok(())
    })
}
