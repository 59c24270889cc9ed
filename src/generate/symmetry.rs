//! Patterns that the clues of a generated puzzle can follow.

use crate::board::Board;
use std::fmt;
use std::str::FromStr;

/// Which cells are filled or blank together.
///
/// ```
/// use sudoku_batch::Symmetry;
///
/// assert_eq!("rotate180".parse(), Ok(Symmetry::Rotate180));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Each cell on its own.
    #[default]
    None,
    /// The pattern is the same after a half turn.
    Rotate180,
    /// The pattern is the same after a quarter turn.
    Rotate90,
    /// The right half mirrors the left.
    Mirror,
    /// The pattern is mirrored in the diagonal from top left to bottom right.
    Diagonal,
}

impl Symmetry {
    pub(crate) const ALL: [Self; 5] = [Self::None, Self::Rotate180, Self::Rotate90, Self::Mirror, Self::Diagonal];

    /// The name that [`str::parse`] and `--symmetry` take.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rotate180 => "rotate180",
            Self::Rotate90 => "rotate90",
            Self::Mirror => "mirror",
            Self::Diagonal => "diagonal",
        }
    }

    fn image(self, side: usize, cell: usize) -> usize {
        let (row, column, last) = (cell / side, cell % side, side - 1);
        match self {
            Self::None => cell,
            Self::Rotate180 => side * (last - row) + last - column,
            Self::Rotate90 => side * column + last - row,
            Self::Mirror => side * row + last - column,
            Self::Diagonal => side * column + row,
        }
    }

    /// The sets of cells that go together on a board of any side, in the order of their first cells.
    pub(crate) fn orbits_at(self, side: usize) -> Vec<Vec<usize>> {
        let orbit = |first: usize| -> Vec<usize> {
            let next = |&cell: &usize| Some(self.image(side, cell)).filter(|&next| next != first);
            std::iter::successors(Some(first), next).collect()
        };
        (0..side * side).map(orbit).filter(|cells| cells.iter().min() == cells.first()).collect()
    }

    /// The same for 9×9.
    pub(super) fn orbits(self) -> Orbits {
        let padded =
            |cells: Vec<usize>| (std::array::from_fn(|place| cells[place % cells.len()] as u8), cells.len() as u8);
        Orbits(self.orbits_at(9).into_iter().map(padded).collect())
    }

    /// Whether whole orbits can add up to `clues`. Quarter turns leave orbits of four, and the centre.
    pub(super) fn allows(self, clues: usize) -> bool {
        self != Self::Rotate90 || clues % 4 < 2
    }
}

/// The sets of cells that go together: each repeated to fill four places, with how many they are.
#[derive(Clone, Debug)]
pub(super) struct Orbits(Vec<([u8; 4], u8)>);

impl Orbits {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn are_single_cells(&self) -> bool {
        self.len() == 81
    }

    #[inline]
    pub(super) fn cells(&self, orbit: usize) -> &[u8] {
        let (cells, len) = &self.0[orbit];
        &cells[..usize::from(*len)]
    }

    #[inline]
    pub(super) fn has_clue(&self, orbit: usize, board: &Board) -> bool {
        self.0[orbit].0.iter().fold(0, |digits, &cell| digits | board.0[usize::from(cell)]) != 0
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Symmetry {
    type Err = ParseSymmetryError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|symmetry| symmetry.name() == name).ok_or(ParseSymmetryError)
    }
}

/// A name that is no [`Symmetry`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseSymmetryError;

impl fmt::Display for ParseSymmetryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the symmetries are {}", Symmetry::ALL.map(Symmetry::name).join(", "))
    }
}

impl std::error::Error for ParseSymmetryError {}
