//! The steps that solve a puzzle.

use crate::arrays::{self, Input, MARKS};
use crate::rating::rated;
use crate::threads::run;
use numpy::{PyReadwriteArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;
use sudoku_batch::{Candidate, Solver};

/// The technique, its value, what is placed, what is removed, the sentence, and the cells of the pattern.
type Step = (&'static str, f64, Vec<(u8, u8, u8)>, Vec<(u8, u8, u8)>, String, Vec<(u8, u8)>);

/// The steps of each puzzle, or else why it has none.
#[pyfunction]
pub fn explain(puzzles: Input<'_>, only_hint: bool, threads: Option<usize>) -> PyResult<Vec<(Vec<Step>, String)>> {
    let (cells, has_marks) = (arrays::flat(&puzzles)?, puzzles.shape()[1] == MARKS);
    let triples = |candidates: &[Candidate]| candidates.iter().map(|it| (it.row, it.column, it.digit)).collect();
    let fields = |it: &sudoku_batch::Step| {
        (it.technique().name(), it.value(), triples(it.place()), triples(it.remove()), it.text().into(), it.cells())
    };
    run(puzzles.py(), threads, |cancel| {
        let explanations = if has_marks {
            Solver::new().explain_marks(&arrays::marks(cells), cancel)?
        } else {
            let puzzles = arrays::boards(cells.as_chunks().0)?;
            rated(puzzles, |room| Solver::new().explain_into(puzzles, room, cancel))?
        };
        let results = explanations.into_iter().map(|explanation| match explanation {
            Ok(it) => (if only_hint { it.hint() } else { it.steps() }.iter().map(fields).collect(), String::new()),
            Err(cause) => (Vec::new(), cause.to_string()),
        });
        Ok(results.collect())
    })
}

/// Fills `traces`, of shape (N, 81, 4). It leaves that of a puzzle without exactly one solution as it is.
#[pyfunction]
pub fn trace(puzzles: Input<'_>, mut traces: PyReadwriteArray3<'_, u8>, threads: Option<usize>) -> PyResult<()> {
    let (rows, room) = (arrays::rows(&puzzles)?, traces.as_slice_mut()?.as_chunks_mut().0.as_chunks_mut().0);
    run(puzzles.py(), threads, |cancel| {
        let puzzles = arrays::boards(rows)?;
        let traces = rated(puzzles, |room| Solver::new().trace_into(puzzles, room, cancel))?;
        room.iter_mut().zip(traces).for_each(|(place, trace)| *place = trace.unwrap_or(*place));
        Ok(())
    })
}
