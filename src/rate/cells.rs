//! Sets of cells, each in one vector.

use crate::simd::Quad;
use std::ops::{BitAnd, BitOr, Not};

/// A word for each band, whose bit `9 * row + column` is a cell. The fourth word is padding.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cells(Quad);

const FIRST_COLUMN: u32 = 0o001_001_001;

/// `bits` in every band.
const fn in_bands(bits: u32) -> Quad {
    Quad([bits, bits, bits, 0])
}

/// The cell that each bit stands for.
static CELL_OF_BIT: [u8; 128] = {
    let mut cells = [0; 128];
    let mut cell = 0;
    while cell < 81 {
        cells[cell / 27 * 32 + cell % 27] = cell as u8;
        cell += 1;
    }
    cells
};

/// Each cell alone.
static ONLY: [Cells; 81] = {
    let (mut sets, mut cell) = ([Cells::NONE; 81], 0);
    while cell < 81 {
        sets[cell].0.0[cell / 27] = 1 << (cell % 27);
        cell += 1;
    }
    sets
};

/// The cells that share a unit with each cell, itself included.
static PEERS: [Cells; 81] = {
    let (mut sets, mut cell) = ([Cells::NONE; 81], 0);
    while cell < 81 {
        let column = cell % 9;
        let mut peers = in_bands(FIRST_COLUMN << column);
        peers.0[cell / 27] |= 0o777 << (cell % 27 - column) | (7 * FIRST_COLUMN) << (column / 3 * 3);
        sets[cell] = Cells(peers);
        cell += 1;
    }
    sets
};

impl Cells {
    pub(super) const NONE: Self = Self(Quad::ZERO);
    pub(super) const ALL: Self = Self(in_bands(0o777_777_777));

    #[inline(always)]
    pub(super) fn only(cell: usize) -> Self {
        ONLY[cell]
    }

    #[inline(always)]
    pub(super) fn peers(cell: usize) -> Self {
        PEERS[cell]
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.is_zero()
    }

    pub(super) fn count(self) -> u32 {
        self.0.0.iter().map(|band| band.count_ones()).sum()
    }

    #[inline(always)]
    pub(super) fn for_each(self, mut visit: impl FnMut(usize)) {
        self.0.for_each_bit(|bit| visit(CELL_OF_BIT[bit].into()));
    }

    /// All of every row that holds one of these cells.
    #[inline(always)]
    pub(super) fn rows(self) -> Self {
        // Any of a row's first eight bits carries into its ninth.
        let first_eight = in_bands(0o377 * FIRST_COLUMN);
        let last = (((self.0 & first_eight) + first_eight) | self.0) & in_bands(FIRST_COLUMN << 8);
        Self(last.left::<1>() - last.right::<8>())
    }

    #[inline(always)]
    pub(super) fn columns(self) -> Self {
        Self(self.column_triads().0.or_across()) & Self::ALL
    }

    #[inline(always)]
    pub(super) fn boxes(self) -> Self {
        self.column_triads().row_triads()
    }

    /// All of every triad, the three cells where a row crosses a box, that holds one of these cells.
    #[inline(always)]
    pub(super) fn row_triads(self) -> Self {
        let first = (self.0 | self.0.right::<1>() | self.0.right::<2>()) & in_bands(0o111_111_111);
        Self(first.left::<3>() - first)
    }

    #[inline(always)]
    pub(super) fn column_triads(self) -> Self {
        let first = (self.0 | self.0.right::<9>() | self.0.right::<18>()) & in_bands(0o777);
        Self(first | first.left::<9>() | first.left::<18>())
    }
}

impl BitAnd for Cells {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Cells {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Sets the padding too, so use it only as a mask.
impl Not for Cells {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
