//! What a board must obey: houses, which hold every digit once, and pairs of cells that must differ.

use std::sync::Arc;

use super::RulesError;

/// The side of a board, the shape of its boxes, and any further rules.
///
/// It is a small value that is cheap to clone, so every puzzle may have its own. Cells are numbered from 0, row by
/// row. Rules that mean the same are equal, however they were spelled.
///
/// ```
/// use sudoku_batch::Rules;
///
/// let rules = Rules::parse("anti-king+diagonal", 9)?;
/// assert_eq!(rules.to_string(), "diagonal+anti-king");
/// assert_eq!(rules.houses().len(), 29);
/// assert_eq!(Rules::classic(6)?.box_shape(), Some((2, 3)));
/// # Ok::<(), sudoku_batch::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    side: u8,
    regions: Regions,
    pub(super) diagonal: bool,
    pub(super) windoku: bool,
    pub(super) anti_knight: bool,
    pub(super) anti_king: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Regions {
    /// Rectangles that are so many rows high.
    Boxes(u8),
    /// The region of each cell. They are numbered from 0, in the order of their first cells.
    Jigsaw(Arc<[u8]>),
}

impl Default for Rules {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl Rules {
    /// The sides that a board may have.
    pub const SIDES: [usize; 8] = [4, 6, 8, 9, 10, 12, 16, 25];

    /// Classic 9×9: the rules of a `Board`.
    pub const CLASSIC: Self = Self::plain(9);

    const fn plain(side: usize) -> Self {
        let regions = Regions::Boxes(default_box_rows(side) as u8);
        Self { side: side as u8, regions, diagonal: false, windoku: false, anti_knight: false, anti_king: false }
    }

    /// Rows, columns and the default boxes, which are as near to square as can be, and no higher than wide.
    pub fn classic(side: usize) -> Result<Self, RulesError> {
        if Self::SIDES.contains(&side) { Ok(Self::plain(side)) } else { Err(RulesError::Side(side)) }
    }

    /// The side of a board that has so many cells, if it is one of [`Rules::SIDES`].
    pub fn side_of_cells(cells: usize) -> Option<usize> {
        Self::SIDES.into_iter().find(|side| side * side == cells)
    }

    /// The same rules with boxes of another shape.
    pub fn with_boxes(self, rows: usize, columns: usize) -> Result<Self, RulesError> {
        if rows.checked_mul(columns) != Some(self.side()) {
            return Err(RulesError::BoxShape { rows, columns, side: self.side() });
        }
        Ok(Self { regions: Regions::Boxes(rows as u8), ..self })
    }

    /// The same rules with jigsaw regions in place of boxes. Cells that have the same label form a region, whatever
    /// the labels are. Regions that are just boxes count as boxes.
    pub fn with_regions(self, labels: &[u8]) -> Result<Self, RulesError> {
        let side = self.side();
        if labels.len() != self.cells() {
            return Err(RulesError::RegionLength { found: labels.len(), side });
        }
        let (mut sizes, mut numbers, mut found) = ([0u16; 256], [0u8; 256], 0);
        for label in labels.iter().map(|&label| usize::from(label)) {
            if sizes[label] == 0 {
                numbers[label] = found as u8;
                found += 1;
            }
            sizes[label] += 1;
        }
        let size_at = |cell: usize| usize::from(sizes[usize::from(labels[cell])]);
        if let Some(cell) = (0..labels.len()).find(|&cell| size_at(cell) != side) {
            return Err(RulesError::RegionSize { cell, size: size_at(cell), side });
        }
        let regions: Arc<[u8]> = labels.iter().map(|&label| numbers[usize::from(label)]).collect();
        let rows = regions.iter().step_by(side).take_while(|&&region| region == 0).count();
        let is_boxed = side.is_multiple_of(rows)
            && regions.iter().enumerate().all(|(cell, &region)| usize::from(region) == box_of(side, rows, cell));
        Ok(Self { regions: if is_boxed { Regions::Boxes(rows as u8) } else { Regions::Jigsaw(regions) }, ..self })
    }

    /// The same rules, whatever their boxes or regions were.
    pub(crate) fn with_default_boxes(&self) -> Self {
        Self { regions: Self::plain(self.side()).regions, ..*self }
    }

    /// The number of rows, of columns and of digits.
    pub fn side(&self) -> usize {
        self.side.into()
    }

    /// The number of cells of a board.
    pub fn cells(&self) -> usize {
        self.side() * self.side()
    }

    /// Whether these are the classic rules with the default boxes, at any side.
    pub fn is_default(&self) -> bool {
        *self == Self::plain(self.side())
    }

    /// Whether these are the rules of a `Board`.
    pub fn is_classic_9x9(&self) -> bool {
        *self == Self::CLASSIC
    }

    /// The rows and columns of a box, or `None` for a jigsaw.
    pub fn box_shape(&self) -> Option<(usize, usize)> {
        match self.regions {
            Regions::Boxes(rows) => Some((rows.into(), self.side() / usize::from(rows))),
            Regions::Jigsaw(_) => None,
        }
    }

    /// The region of each cell of a jigsaw, numbered as by [`Rules::region_of`].
    pub fn jigsaw(&self) -> Option<&[u8]> {
        match &self.regions {
            Regions::Boxes(_) => None,
            Regions::Jigsaw(regions) => Some(regions),
        }
    }

    /// Whether both long diagonals hold every digit once.
    pub fn is_diagonal(&self) -> bool {
        self.diagonal
    }

    /// Whether the windows hold every digit once. See [`Rules::window_of`].
    pub fn is_windoku(&self) -> bool {
        self.windoku
    }

    /// Whether cells that are a knight's move apart must differ.
    pub fn is_anti_knight(&self) -> bool {
        self.anti_knight
    }

    /// Whether cells that touch at a corner must differ.
    pub fn is_anti_king(&self) -> bool {
        self.anti_king
    }

    /// The box or jigsaw region of a cell. They are numbered from 0, in the order of their first cells.
    pub fn region_of(&self, cell: usize) -> usize {
        match &self.regions {
            Regions::Boxes(rows) => box_of(self.side(), usize::from(*rows), cell),
            Regions::Jigsaw(regions) => regions[cell].into(),
        }
    }

    /// The window that a cell of a windoku lies in, if any. Windows are squares, one cell from the edge and from
    /// each other: 9×9 has four.
    pub fn window_of(&self, cell: usize) -> Option<usize> {
        let (side, width) = (self.side(), self.side().isqrt());
        let along = |line: usize| (!line.is_multiple_of(width + 1)).then_some(line / (width + 1));
        self.windoku.then_some(along(cell / side)? * (width - 1) + along(cell % side)?)
    }

    /// The cells of each house, in ascending order: the rows, the columns, the boxes or regions, then any diagonals
    /// (first the one from the top left), then any windows.
    pub fn houses(&self) -> Vec<Vec<usize>> {
        let side = self.side();
        let diagonals = if self.diagonal { 2 } else { 0 };
        let windows = if self.windoku { (side.isqrt() - 1).pow(2) } else { 0 };
        let mut houses = vec![Vec::new(); 3 * side + diagonals + windows];
        for cell in 0..self.cells() {
            let (row, column) = (cell / side, cell % side);
            let of_cell = [
                Some(row),
                Some(side + column),
                Some(2 * side + self.region_of(cell)),
                (self.diagonal && row == column).then_some(3 * side),
                (self.diagonal && row + column == side - 1).then_some(3 * side + 1),
                self.window_of(cell).map(|window| 3 * side + diagonals + window),
            ];
            of_cell.into_iter().flatten().for_each(|house| houses[house].push(cell));
        }
        houses
    }

    /// The pairs of cells that anti-knight and anti-king make differ, each once and with the lower cell first. Some
    /// of them share a house as well.
    pub fn pairs(&self) -> Vec<(usize, usize)> {
        let knight: &[(usize, isize)] = if self.anti_knight { &[(1, -2), (1, 2), (2, -1), (2, 1)] } else { &[] };
        let king: &[(usize, isize)] = if self.anti_king { &[(1, -1), (1, 1)] } else { &[] };
        let side = self.side();
        let mut pairs = Vec::new();
        for cell in 0..self.cells() {
            for &(down, right) in knight.iter().chain(king) {
                let (row, column) = (cell / side + down, (cell % side).wrapping_add_signed(right));
                if row < side && column < side {
                    pairs.push((cell, row * side + column));
                }
            }
        }
        pairs
    }
}

pub(super) const fn default_box_rows(side: usize) -> usize {
    let mut rows = side.isqrt();
    while !side.is_multiple_of(rows) {
        rows -= 1;
    }
    rows
}

/// The box of a cell, where boxes are `rows` high.
fn box_of(side: usize, rows: usize, cell: usize) -> usize {
    cell / side / rows * rows + cell % side / (side / rows)
}
