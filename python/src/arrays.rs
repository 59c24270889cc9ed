//! Looking at NumPy's memory as boards, without copying it.
#![allow(unsafe_code)]

use numpy::{IntoPyArray, PyArray2, PyArrayMethods, PyReadonlyArray2, PyReadwriteArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rayon::prelude::*;
use std::slice;
use sudoku_batch::{Board, Marks};

/// The width of a row of pencil marks: a byte for each digit of each cell, which is 0 unless the cell allows it.
pub const MARKS: usize = 729;

/// Rows that a thread checks at a time. Fewer are not worth waking a thread for.
const CHECKED_TOGETHER: usize = 8192;

pyo3::create_exception!(sudoku_batch._engine, CellError, PyValueError, "A cell is above the side.");

/// An argument of shape (N, side²), to read.
pub type Input<'py> = PyReadonlyArray2<'py, u8>;
/// An argument of shape (N, side²), to fill. It holds nothing but zeros.
pub type Output<'py> = PyReadwriteArray2<'py, u8>;

pub fn flat<'a>(array: &'a Input<'_>) -> PyResult<&'a [u8]> {
    check_layout(array, array.shape()[1])?;
    Ok(array.as_slice()?)
}

pub fn flat_mut<'a>(array: &'a mut Output<'_>) -> PyResult<&'a mut [u8]> {
    check_layout(array, array.shape()[1])?;
    Ok(array.as_slice_mut()?)
}

/// The pencil marks in rows of the width [`MARKS`].
pub fn marks(cells: &[u8]) -> Vec<Marks> {
    let mask = |digits: &[u8]| digits.iter().rfold(0, |mask, &mark| mask << 1 | u16::from(mark != 0));
    let masks = |row: &[u8]| std::array::from_fn(|cell| mask(&row[9 * cell..][..9]));
    cells.chunks_exact(MARKS).map(|row| Marks::from_masks(masks(row)).expect("a mask has nine bits")).collect()
}

pub fn rows<'a>(array: &'a Input<'_>) -> PyResult<&'a [[u8; 81]]> {
    check_layout(array, 81)?;
    Ok(array.as_slice()?.as_chunks().0)
}

pub fn rows_mut<'a>(array: &'a mut Output<'_>) -> PyResult<&'a mut [[u8; 81]]> {
    check_layout(array, 81)?;
    Ok(array.as_slice_mut()?.as_chunks_mut().0)
}

/// Checks the rows on all threads of the current pool. On one, that would take as long as a dozen take to solve them.
pub fn boards(rows: &[[u8; 81]]) -> PyResult<&[Board]> {
    rows.par_chunks(CHECKED_TOGETHER).try_for_each(|rows| boards_on_this_thread(rows).map(drop))?;
    // SAFETY: `Board::slice_from_cells` has just viewed each part of this memory as boards.
    Ok(unsafe { slice::from_raw_parts(rows.as_ptr().cast(), rows.len()) })
}

pub fn boards_on_this_thread(rows: &[[u8; 81]]) -> PyResult<&[Board]> {
    Board::slice_from_cells(rows).map_err(|error| CellError::new_err(error.to_string()))
}

/// Room for results. Checking it would touch each new page once more, and on a single thread.
pub fn room<'a>(array: &'a mut Output<'_>) -> PyResult<&'a mut [Board]> {
    let rows = rows_mut(array)?;
    // SAFETY: a `Board` is a transparent wrapper of 81 cells. This module is private to the package, which passes only
    // arrays fresh from `numpy.zeros`, and zeros are the empty board.
    Ok(unsafe { slice::from_raw_parts_mut(rows.as_mut_ptr().cast(), rows.len()) })
}

/// Hands the cells over to a new array of shape (N, `width`).
pub fn into_array(py: Python<'_>, cells: Vec<u8>, width: usize) -> PyResult<Bound<'_, PyArray2<u8>>> {
    let shape = [cells.len() / width, width];
    cells.into_pyarray(py).reshape(shape)
}

fn check_layout(array: &Bound<'_, PyArray2<u8>>, width: usize) -> PyResult<()> {
    if array.is_c_contiguous() && array.shape()[1] == width {
        Ok(())
    } else {
        Err(PyValueError::new_err(format!("the engine takes rows of {width} cells, one after another")))
    }
}
