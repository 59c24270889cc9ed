//! Between Python's strings and rows of cells. The width of a row says what it holds.

use crate::arrays::{self, Input, MARKS, Output};
use crate::rules::Rules;
use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};
use std::borrow::Cow;
use sudoku_batch::{Board, LineStyle, Marks};

/// What stands for a missing result among strings, as zeros do in an array.
const NO_RESULT: [u8; 81] = [b'0'; 81];

/// How strings spell their boards, where those are not classic 9×9 givens.
#[pyclass(frozen, module = "sudoku_batch._engine")]
pub struct Style(LineStyle);

#[pymethods]
impl Style {
    /// That of most of the items. `None` if that is the classic one, or none is a board.
    #[staticmethod]
    fn of(items: Vec<Bound<'_, PyAny>>) -> Option<Self> {
        let mut texts = items.iter().filter_map(text_of).peekable();
        texts.peek()?.parse::<Board>().err()?;
        LineStyle::of(texts).filter(|style| style.width() != 81).map(Self)
    }

    #[getter]
    fn width(&self) -> usize {
        self.0.width()
    }
}

/// The given style, or else the usual one for rows of this width.
pub fn line_style(style: Option<&Style>, width: usize) -> PyResult<LineStyle> {
    let usual = || Ok(LineStyle::new(&Rules::new(Vec::new(), width.isqrt())?.0[0]));
    style.map_or_else(usual, |style| Ok(style.0.clone()))
}

/// Reads each item into its row. Returns the index of each that is no board, with the cause if it is text at all.
#[pyfunction]
pub fn from_strings(
    items: &Bound<'_, PyList>,
    mut cells: Output<'_>,
    style: Option<&Style>,
) -> PyResult<Vec<(usize, Option<String>)>> {
    let (width, mut unread) = (cells.shape()[1], Vec::new());
    let style = line_style(style, width)?;
    for (index, (item, row)) in items.iter().zip(arrays::flat_mut(&mut cells)?.chunks_exact_mut(width)).enumerate() {
        let outcome = text_of(&item).map(|text| match <&mut [u8; 81]>::try_from(&mut *row) {
            Ok(row) => text.parse().map(|board: Board| *row = *board.cells()).map_err(|cause| cause.to_string()),
            Err(_) => style.read(&text, row).map_err(|cause| cause.to_string()),
        });
        if outcome != Some(Ok(())) {
            unread.push((index, outcome.and_then(Result::err)));
        }
    }
    Ok(unread)
}

/// A string for each row. Among results, the empty board stands for none.
#[pyfunction]
pub fn to_strings<'py>(cells: Input<'py>, are_results: bool, style: Option<&Style>) -> PyResult<Bound<'py, PyList>> {
    let (py, width) = (cells.py(), cells.shape()[1]);
    if width == 81 {
        let boards = arrays::boards_on_this_thread(arrays::rows(&cells)?)?;
        let string = |board: &Board| string(py, Some(board).filter(|&it| !are_results || *it != Board::EMPTY));
        return PyList::new(py, boards.iter().map(string));
    } else if width == MARKS {
        return PyList::new(py, arrays::marks(arrays::flat(&cells)?).iter().map(Marks::to_string));
    }
    let (style, rules) = (line_style(style, width)?, Rules::new(Vec::new(), width.isqrt())?);
    let string = |board: &[u8]| match are_results && board.iter().all(|&cell| cell == 0) {
        true => "0".repeat(width),
        false => style.write(board),
    };
    PyList::new(py, rules.grids(arrays::flat(&cells)?)?.cells().chunks_exact(width).map(string))
}

/// `None` unless the item is `str` or `bytes`.
pub fn text_of<'a>(item: &'a Bound<'_, PyAny>) -> Option<Cow<'a, str>> {
    match item.cast::<PyString>() {
        Ok(text) => Some(text.to_string_lossy()),
        Err(_) => Some(String::from_utf8_lossy(item.cast::<PyBytes>().ok()?.as_bytes())),
    }
}

/// The text of `Board`'s `Display`, without a `String` on the way.
pub fn string<'py>(py: Python<'py>, board: Option<&Board>) -> Bound<'py, PyString> {
    let text = board.map_or(NO_RESULT, |board| board.cells().map(|cell| if cell == 0 { b'.' } else { b'0' + cell }));
    PyString::new(py, str::from_utf8(&text).expect("digits and dots are ASCII"))
}
