//! Sets of cells, each in one vector.

use crate::simd::Quad;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

/// A word for each band, whose bit `9 * row + column` is a cell. The fourth word is padding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// What else a set of cells has around a cell, seen along rows or along columns.
///
/// ```text
///   . t t | l l l | l l l      For the cell at the dot, along rows: the set's other cells in its `triad`,
///   b b b |       |            those in the rest of its `line`, and those in the rest of its box, `in_box`.
///   b b b |       |
/// ```
///
/// Each field holds the cells for which there are any, and may set the padding.
pub(super) struct Around {
    pub(super) triad: Cells,
    pub(super) line: Cells,
    pub(super) in_box: Cells,
}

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

    /// These cells.
    pub(super) const fn of(cells: &[u8]) -> Self {
        let (mut set, mut next) = (Self::NONE, 0);
        while next < cells.len() {
            set.0.0[cells[next] as usize / 27] |= 1 << (cells[next] % 27);
            next += 1;
        }
        set
    }

    #[inline(always)]
    pub(super) fn has(self, cell: usize) -> bool {
        !(self & Self::only(cell)).is_empty()
    }

    /// The 27 bits of a band.
    #[inline(always)]
    pub(super) fn band(&self, band: usize) -> u32 {
        self.0.0[band]
    }

    #[inline(always)]
    pub(super) fn band_mut(&mut self, band: usize) -> &mut u32 {
        &mut self.0.0[band]
    }

    /// The cells in reading order.
    #[inline(always)]
    pub(super) fn iter(self) -> impl Iterator<Item = usize> + Clone {
        let mut bits = self.0.0.iter().rev().fold(0, |bits, &word| bits << 32 | u128::from(word));
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let rest = bits.checked_sub(1)?;
                let cell = CELL_OF_BIT[bits.trailing_zeros() as usize % 128];
                bits &= rest;
                Some(cell.into())
            },
        )
    }

    #[inline(always)]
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

    #[inline(always)]
    pub(super) fn around_in_rows(self) -> Around {
        let triad = self.other_columns_of_stack();
        Around { triad, line: (self | triad).other_stacks(), in_box: (self | triad).other_rows_of_band() }
    }

    #[inline(always)]
    pub(super) fn around_in_columns(self) -> Around {
        let triad = self.other_rows_of_band();
        let [next, previous] = (self | triad).0.rotations_of_three();
        Around { triad, line: Self(next | previous), in_box: (self | triad).other_columns_of_stack() }
    }

    /// Those of the cells that have no other in their box, in their row, and in their column.
    #[inline(always)]
    pub(super) fn alone(self) -> [Self; 3] {
        let (rows, columns) = (self.around_in_rows(), self.around_in_columns());
        [self & !(rows.triad | rows.in_box), self & !(rows.triad | rows.line), self & !(columns.triad | columns.line)]
    }

    /// Copies each cell to the two other columns of its stack.
    #[inline(always)]
    fn other_columns_of_stack(self) -> Self {
        let (first, last) = (in_bands(0o111_111_111), in_bands(0o444_444_444));
        let rightward = (self.0 & !last).left::<1>() | (self.0 & first).left::<2>();
        Self(rightward | (self.0 & !first).right::<1>() | (self.0 & last).right::<2>())
    }

    /// Copies each cell to the same place in the two other stacks.
    #[inline(always)]
    fn other_stacks(self) -> Self {
        let (first, last) = (in_bands(0o007_007_007), in_bands(0o700_700_700));
        let rightward = (self.0 & !last).left::<3>() | (self.0 & first).left::<6>();
        Self(rightward | (self.0 & !first).right::<3>() | (self.0 & last).right::<6>())
    }

    /// Copies each cell to the two other rows of its band.
    #[inline(always)]
    fn other_rows_of_band(self) -> Self {
        Self(self.0.left::<9>() | self.0.left::<18>() | self.0.right::<9>() | self.0.right::<18>()) & Self::ALL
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

impl BitAndAssign for Cells {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitOrAssign for Cells {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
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
