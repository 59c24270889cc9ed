//! Boards of any side, as one run of cells.

use super::cells::Board;

/// Boards of one side, one after another. A cell is a number from 1 to the side, or 0 for a blank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cells {
    side: usize,
    /// Those of side 9 are stored as [`Board`]s, so that the classic solver can take the buffer without a copy.
    nine: Vec<Board>,
    other: Vec<u8>,
}

impl Default for Cells {
    fn default() -> Self {
        Self::new(9)
    }
}

impl Cells {
    pub(crate) fn new(side: usize) -> Self {
        Self { side, nine: Vec::new(), other: Vec::new() }
    }

    /// Removes all boards, and keeps the memory for boards of this side.
    pub(crate) fn reset(&mut self, side: usize) {
        self.side = side;
        self.nine.clear();
        self.other.clear();
    }

    pub(crate) fn side(&self) -> usize {
        self.side
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.flat().is_empty()
    }

    /// The cells of all the boards.
    #[inline]
    pub(crate) fn flat(&self) -> &[u8] {
        if self.side == 9 { Board::slice_as_cells(&self.nine).as_flattened() } else { &self.other }
    }

    /// The cells of one board, if there are so many.
    #[inline]
    pub(crate) fn get(&self, board: usize) -> Option<&[u8]> {
        let area = self.side * self.side;
        self.flat().get(board * area..(board + 1) * area)
    }

    /// Makes room for so many more boards.
    pub(crate) fn reserve(&mut self, boards: usize) {
        if self.side == 9 { self.nine.reserve(boards) } else { self.other.reserve(boards * self.side * self.side) }
    }

    /// Adds whole boards.
    #[inline]
    pub(crate) fn extend(&mut self, cells: &[u8]) {
        debug_assert!(cells.len().is_multiple_of(self.side * self.side));
        if self.side == 9 {
            self.nine.extend(cells.as_chunks().0.iter().copied().map(Board));
        } else {
            self.other.extend_from_slice(cells);
        }
    }

    /// Adds one board, for which room must have been [reserved](Self::reserve). A loop that might have to grow the buffer
    /// would keep its vectors in memory.
    #[inline(always)]
    pub(crate) fn push<const N: usize>(&mut self, cells: [u8; N]) {
        debug_assert_eq!(N, self.side * self.side);
        match cells[..].try_into() {
            Ok(cells) if self.nine.len() < self.nine.capacity() => self.nine.push(Board(cells)),
            Err(_) if N <= self.other.capacity() - self.other.len() => self.other.extend_from_slice(&cells),
            _ => panic!("no room was reserved"),
        }
    }

    /// Adds a board whose cells are all the same.
    pub(crate) fn push_filled(&mut self, cell: u8) {
        if self.side == 9 {
            self.nine.push(Board([cell; 81]));
        } else {
            self.other.resize(self.other.len() + self.side * self.side, cell);
        }
    }

    /// The boards, whose side must be 9.
    #[inline]
    pub(crate) fn boards(&self) -> &[Board] {
        assert_eq!(self.side, 9);
        &self.nine
    }

    /// The buffer of the boards, whose side must be 9.
    #[inline]
    pub(crate) fn boards_mut(&mut self) -> &mut Vec<Board> {
        assert_eq!(self.side, 9);
        &mut self.nine
    }
}
