//! Between Python's strings and rows of cells.

use crate::arrays::{self, Input, Output};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};
use sudoku_batch::{Board, ParseBoardError};

/// What stands for a missing result among strings, as zeros do in an array.
const NO_RESULT: [u8; 81] = [b'0'; 81];

/// Reads each item into its row. Returns the index of each that is no board, with the cause if it is text at all.
#[pyfunction]
pub fn from_strings(items: &Bound<'_, PyList>, mut cells: Output<'_>) -> PyResult<Vec<(usize, Option<String>)>> {
    let mut unread = Vec::new();
    for (index, (item, row)) in items.iter().zip(arrays::rows_mut(&mut cells)?).enumerate() {
        match parse(&item) {
            Some(Ok(board)) => *row = *board.cells(),
            Some(Err(cause)) => unread.push((index, Some(cause.to_string()))),
            None => unread.push((index, None)),
        }
    }
    Ok(unread)
}

/// A string for each row. Among results, the empty board stands for none.
#[pyfunction]
pub fn to_strings<'py>(py: Python<'py>, cells: Input<'_>, are_results: bool) -> PyResult<Bound<'py, PyList>> {
    let boards = arrays::boards_on_this_thread(arrays::rows(&cells)?)?;
    PyList::new(
        py,
        boards.iter().map(|board| string(py, Some(board).filter(|&it| !are_results || *it != Board::EMPTY))),
    )
}

/// The board that an item spells, or `None` unless it is `str` or `bytes`.
pub fn parse(item: &Bound<'_, PyAny>) -> Option<Result<Board, ParseBoardError>> {
    match item.cast::<PyString>() {
        Ok(text) => Some(text.to_string_lossy().parse()),
        Err(_) => Some(String::from_utf8_lossy(item.cast::<PyBytes>().ok()?.as_bytes()).parse()),
    }
}

/// The text of `Board`'s `Display`, without a `String` on the way.
pub fn string<'py>(py: Python<'py>, board: Option<&Board>) -> Bound<'py, PyString> {
    let text = board.map_or(NO_RESULT, |board| board.cells().map(|cell| if cell == 0 { b'.' } else { b'0' + cell }));
    PyString::new(py, str::from_utf8(&text).expect("digits and dots are ASCII"))
}
