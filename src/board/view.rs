//! Looking at rows of cells as boards, and back, without copying them.
#![allow(unsafe_code)]

use super::cells::Board;
use std::fmt;
use std::slice;

impl Board {
    /// The same memory as boards, one for each row of 81 cells, unless a cell is above 9.
    ///
    /// ```
    /// use sudoku_batch::Board;
    ///
    /// let mut rows = [[0; 81]; 3];
    /// assert_eq!(Board::slice_from_cells(&rows)?, [Board::EMPTY; 3]);
    ///
    /// rows[2][40] = 10;
    /// let error = Board::slice_from_cells(&rows).unwrap_err();
    /// assert_eq!(error.to_string(), "row 2: cell 40 is 10, but a cell is from 0 to 9");
    /// # Ok::<(), sudoku_batch::CellError>(())
    /// ```
    pub fn slice_from_cells(rows: &[[u8; 81]]) -> Result<&[Board], CellError> {
        check(rows)?;
        // SAFETY: `Board` is a transparent wrapper of `[u8; 81]`, so the two slices have the same layout. The cells
        // have been checked, and can't change while they are borrowed.
        Ok(unsafe { slice::from_raw_parts(rows.as_ptr().cast(), rows.len()) })
    }

    /// Like [`slice_from_cells`](Self::slice_from_cells), so that results can be written straight into an array.
    ///
    /// ```
    /// use sudoku_batch::Board;
    ///
    /// let mut rows = [[0; 81]; 2];
    /// Board::slice_from_cells_mut(&mut rows)?[1] = Board::EMPTY.solve().expect("it has many");
    /// assert!(!rows[1].contains(&0));
    /// # Ok::<(), sudoku_batch::CellError>(())
    /// ```
    pub fn slice_from_cells_mut(rows: &mut [[u8; 81]]) -> Result<&mut [Board], CellError> {
        check(rows)?;
        // SAFETY: the layout is as above, and the result takes over the only borrow. Whatever board is written through
        // it is 81 initialised bytes, so the rows stay valid.
        Ok(unsafe { slice::from_raw_parts_mut(rows.as_mut_ptr().cast(), rows.len()) })
    }

    /// The same memory as rows of 81 cells, one for each board.
    ///
    /// ```
    /// use sudoku_batch::Board;
    ///
    /// assert_eq!(Board::slice_as_cells(&[Board::EMPTY; 2]).as_flattened(), [0; 162]);
    /// ```
    pub fn slice_as_cells(boards: &[Board]) -> &[[u8; 81]] {
        // SAFETY: the layout is as above, and nothing can be written through the result.
        unsafe { slice::from_raw_parts(boards.as_ptr().cast(), boards.len()) }
    }
}

impl Board {
    /// The same memory as boards. The cells must be whole boards, with none above 9.
    pub(crate) fn view_all(cells: &[u8]) -> &[Board] {
        let (rows, rest) = cells.as_chunks::<81>();
        assert!(rest.is_empty() && (!cfg!(debug_assertions) || check(rows).is_ok()), "these are no 9×9 boards");
        // SAFETY: the layout is as above, and any bytes are valid for the array inside a `Board`.
        unsafe { slice::from_raw_parts(rows.as_ptr().cast(), rows.len()) }
    }

    /// The same for exactly one board.
    #[inline]
    pub(crate) fn view(cells: &[u8]) -> &Board {
        assert_eq!(cells.len(), 81);
        &Self::view_all(cells)[0]
    }
}

fn check(rows: &[[u8; 81]]) -> Result<(), CellError> {
    let cells = rows.as_flattened();
    // Without an early exit, the compiler looks at many cells at once.
    if cells.iter().fold(0, |highest, &cell| cell.max(highest)) <= 9 {
        return Ok(());
    }
    let at = cells.iter().position(|&cell| cell > 9);
    at.map_or(Ok(()), |at| Err(CellError { row: at / 81, cell: at % 81, value: cells[at] }))
}

/// The first cell above 9 that [`Board::slice_from_cells`] met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CellError {
    /// The index of its row in the slice.
    pub row: usize,
    /// Its index in that row, from 0 to 80.
    pub cell: usize,
    /// What it holds.
    pub value: u8,
}

impl fmt::Display for CellError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}: cell {} is {}, but a cell is from 0 to 9", self.row, self.cell, self.value)
    }
}

impl std::error::Error for CellError {}
