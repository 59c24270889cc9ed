//! The steps up to 1.7, on hundreds of puzzles at once: bit `l` of every word belongs to the puzzle in lane `l`.
//!
//! More than half of all puzzles need no more. These steps only place digits, so a lane needs no candidates of its
//! own: they follow from the open cells and from the digits that each house has.
//!
//! All of this file must inline into `Word::enter`; see [`Word`].
#![allow(clippy::needless_range_loop)]

use super::rating::SeRating;
use super::technique::{HIDDEN_IN_LINE, Technique};
use crate::board::Board;
use crate::simd::{Backend, WithWord, Word, transpose_bits, transpose_squares};

/// A stage ends once no more than one lane in this many is still placing digits. Those go on one at a time.
const STRAGGLERS: usize = 16;

/// The ceilings of the stages.
const LAST_CELLS: u8 = Technique::LastCell.base();
const IN_BOXES: u8 = Technique::HiddenSingle.base();
const DIRECT_POINTING: u8 = Technique::DirectPointing.base();

/// How far a puzzle got.
#[derive(Clone, Copy)]
pub(super) struct Headway {
    /// It has the same solutions as the puzzle.
    pub(super) board: Board,
    /// The hardest step that it took.
    pub(super) ceiling: SeRating,
    pub(super) state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Open,
    /// The board is a valid grid, which is then the puzzle's only solution.
    Solved,
    /// No step within the limit is left.
    AboveLimit,
}

/// Takes any boards as far as is quick, with steps of at most the value `limit`.
pub(super) fn advance(backend: Backend, puzzles: &[Board], limit: u8, headways: &mut Vec<Headway>) {
    headways.clear();
    headways.extend(puzzles.iter().map(|&board| Headway { board, ceiling: SeRating::FULL, state: State::Open }));
    backend.with_word(Advance { headways, limit });
}

struct Advance<'a> {
    headways: &'a mut [Headway],
    limit: u8,
}

impl WithWord for Advance<'_> {
    type Output = ();

    fn with<W: Word>(self) {
        for headways in self.headways.chunks_mut(W::LANES).filter(|some| some.len() > W::LANES / STRAGGLERS) {
            W::enter(
                &mut Lanes::<W>::EMPTY.clone(),
                #[inline(always)]
                |lanes| lanes.advance(headways, self.limit),
            );
        }
    }
}

type Grid<W> = [[W; 9]; 9];

/// A word for each box, row and column.
#[derive(Clone, Copy)]
struct Houses<W> {
    boxes: [[W; 3]; 3],
    rows: [W; 9],
    columns: [W; 9],
}

impl<W: Word> Houses<W> {
    const NONE: Self = Self { boxes: [[W::ZERO; 3]; 3], rows: [W::ZERO; 9], columns: [W::ZERO; 9] };

    /// Whether it is set for any house of a cell.
    #[inline(always)]
    fn around(&self, row: usize, column: usize) -> W {
        self.boxes[row / 3][column / 3] | self.rows[row] | self.columns[column]
    }

    #[inline(always)]
    fn set_around(&mut self, row: usize, column: usize, lanes: W) {
        self.boxes[row / 3][column / 3] |= lanes;
        self.rows[row] |= lanes;
        self.columns[column] |= lanes;
    }
}

/// Where at least one, and at least two, of some cells are set.
#[derive(Clone, Copy)]
struct Tally<W> {
    one: W,
    two: W,
}

impl<W: Word> Tally<W> {
    const NONE: Self = Self { one: W::ZERO, two: W::ZERO };

    #[inline(always)]
    fn of([a, b, c]: [W; 3]) -> Self {
        Self { one: a | b | c, two: a & b | (a | b) & c }
    }

    /// Where exactly one cell of three groups is set.
    #[inline(always)]
    fn single([a, b, c]: [Self; 3]) -> W {
        let groups = Self::of([a.one, b.one, c.one]);
        groups.one & !(groups.two | a.two | b.two | c.two)
    }
}

/// The tallies of the triads of a grid, by line and by third of the line.
struct Triads<W> {
    in_rows: [[Tally<W>; 3]; 9],
    in_columns: [[Tally<W>; 3]; 9],
}

impl<W: Word> Triads<W> {
    #[inline(always)]
    fn of(grid: &Grid<W>) -> Self {
        let mut triads = Self { in_rows: [[Tally::NONE; 3]; 9], in_columns: [[Tally::NONE; 3]; 9] };
        for line in 0..9 {
            for third in 0..3 {
                let [a, b, c] = [3 * third, 3 * third + 1, 3 * third + 2];
                triads.in_rows[line][third] = Tally::of([grid[line][a], grid[line][b], grid[line][c]]);
                triads.in_columns[line][third] = Tally::of([grid[a][line], grid[b][line], grid[c][line]]);
            }
        }
        triads
    }

    /// The houses in which exactly one cell is set.
    #[inline(always)]
    fn singles(&self) -> Houses<W> {
        let mut singles = Houses::NONE;
        for house in 0..9 {
            let (rows, stack) = (&self.in_rows[house / 3 * 3..], house % 3);
            singles.boxes[house / 3][stack] = Tally::single([rows[0][stack], rows[1][stack], rows[2][stack]]);
            singles.rows[house] = Tally::single(self.in_rows[house]);
            singles.columns[house] = Tally::single(self.in_columns[house]);
        }
        singles
    }
}

/// Given one digit's triads in rows, or in columns: those that hold a box's hidden single after one pointing.
#[inline(always)]
fn left_by_pointing<W: Word>(triads: &[[Tally<W>; 3]; 9]) -> [[W; 3]; 9] {
    let beside = |line: usize, step: usize| line / 3 * 3 + (line + step) % 3;
    let (mut pointing, mut left) = ([[W::ZERO; 3]; 9], [[W::ZERO; 3]; 9]);
    for line in 0..9 {
        for third in 0..3 {
            let elsewhere = triads[beside(line, 1)][third].one | triads[beside(line, 2)][third].one;
            pointing[line][third] = triads[line][third].one & !elsewhere;
        }
    }
    for line in 0..9 {
        for third in 0..3 {
            for (cleared, empty) in [(beside(line, 1), beside(line, 2)), (beside(line, 2), beside(line, 1))] {
                let is_cleared = pointing[cleared][(third + 1) % 3] | pointing[cleared][(third + 2) % 3];
                left[line][third] |= is_cleared & !triads[empty][third].one & !triads[line][third].two;
            }
        }
    }
    left
}

#[derive(Clone)]
struct Lanes<W> {
    /// The four bits of each cell's digit, 16 cells to a block. Transposed, a block has a row for each lane of a limb.
    blocks: [[[W; 8]; 8]; 6],
    open: Grid<W>,
    /// By digit, the houses that have it.
    placed: [Houses<W>; 9],
}

impl<W: Word> Lanes<W> {
    const EMPTY: Self = Self { blocks: [[[W::ZERO; 8]; 8]; 6], open: [[W::ZERO; 9]; 9], placed: [Houses::NONE; 9] };

    #[inline(always)]
    fn advance(&mut self, headways: &mut [Headway], limit: u8) {
        self.load(headways);
        let mut active = W::ONES.lowest(headways.len());
        let stages = [
            (LAST_CELLS, Technique::LastCell),
            (IN_BOXES, Technique::HiddenSingle),
            (HIDDEN_IN_LINE, Technique::HiddenSingle),
            (DIRECT_POINTING, Technique::DirectPointing),
        ];
        for (value, technique) in stages.into_iter().filter(|&(value, _)| value <= limit) {
            let mut moving = self.sweep(value, active);
            // The stage before had come to a halt, so these lanes needed this one.
            for lane in moving.lanes() {
                headways[lane].ceiling = SeRating::new(value, technique);
            }
            while moving.count() > W::LANES / STRAGGLERS {
                moving = self.sweep(value, moving);
            }
            active &= !moving;
        }
        let is_exhausted = limit < Technique::DirectClaiming.base();
        self.unload(headways, if is_exhausted { active } else { W::ZERO });
    }

    /// Places the digits that steps up to `ceiling` give, one digit after another. Returns the lanes that got any.
    #[inline(always)]
    fn sweep(&mut self, ceiling: u8, active: W) -> W {
        let last_cells = if ceiling < HIDDEN_IN_LINE { Triads::of(&self.open).singles() } else { Houses::NONE };
        let mut moved = W::ZERO;
        for digit in 0..9 {
            let mut places = [[W::ZERO; 9]; 9];
            for row in 0..9 {
                for column in 0..9 {
                    places[row][column] = self.open[row][column] & active & !self.placed[digit].around(row, column);
                }
            }
            let triads = Triads::of(&places);
            let mut singles = if ceiling >= IN_BOXES { triads.singles() } else { last_cells };
            if ceiling == IN_BOXES {
                singles = Houses { boxes: singles.boxes, ..last_cells };
            }
            let mut chosen = [[W::ZERO; 9]; 9];
            for row in 0..9 {
                for column in 0..9 {
                    chosen[row][column] = places[row][column] & singles.around(row, column);
                }
            }
            if ceiling >= DIRECT_POINTING {
                let (in_rows, in_columns) = (left_by_pointing(&triads.in_rows), left_by_pointing(&triads.in_columns));
                for row in 0..9 {
                    for column in 0..9 {
                        let is_left = in_rows[row][column / 3] | in_columns[column][row / 3];
                        chosen[row][column] |= places[row][column] & is_left;
                    }
                }
            }
            moved |= self.place(digit, &chosen);
        }
        moved
    }

    /// Returns the lanes that got the digit anywhere.
    #[inline(always)]
    fn place(&mut self, digit: usize, cells: &Grid<W>) -> W {
        let mut any = W::ZERO;
        for row in 0..9 {
            for column in 0..9 {
                self.open[row][column] &= !cells[row][column];
                self.placed[digit].set_around(row, column, cells[row][column]);
                any |= cells[row][column];
            }
        }
        for bit in (0..4).filter(|bit| (digit + 1) >> bit & 1 == 1) {
            for cell in 0..81 {
                self.bits_of(cell)[bit] |= cells.as_flattened()[cell];
            }
        }
        any
    }

    /// Byte `n` of a lane's row holds its block's cells `n` and `n + 8`.
    #[inline(always)]
    fn bits_of(&mut self, cell: usize) -> &mut [W; 4] {
        &mut self.blocks[cell / 16][cell % 8].as_chunks_mut().0[cell / 8 % 2]
    }

    #[inline(always)]
    fn load(&mut self, headways: &[Headway]) {
        for (lane, headway) in headways.iter().enumerate() {
            let mut cells = [[0; 8]; 12];
            cells.as_flattened_mut()[..81].copy_from_slice(&headway.board.0);
            for block in 0..6 {
                let row = u64::from_le_bytes(cells[2 * block]) | u64::from_le_bytes(cells[2 * block + 1]) << 4;
                self.blocks[block].as_flattened_mut()[lane % 64].limbs_mut()[lane / 64] = row;
            }
        }
        self.transpose();
        for cell in 0..81 {
            let bits = *self.bits_of(cell);
            self.open[cell / 9][cell % 9] = !(bits[0] | bits[1] | bits[2] | bits[3]);
            for digit in 0..9 {
                let mut given = W::ONES;
                for bit in 0..4 {
                    given &= if (digit + 1) >> bit & 1 == 1 { bits[bit] } else { !bits[bit] };
                }
                self.placed[digit].set_around(cell / 9, cell % 9, given);
            }
        }
    }

    #[inline(always)]
    fn unload(&mut self, headways: &mut [Headway], exhausted: W) {
        const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        // A cell never gets two digits, so a board whose houses have every digit is a valid grid.
        let mut solved = W::ONES;
        for placed in &self.placed {
            for house in 0..9 {
                solved &= placed.boxes.as_flattened()[house] & placed.rows[house] & placed.columns[house];
            }
        }
        self.transpose();
        for (lane, headway) in headways.iter_mut().enumerate() {
            let mut cells = [[0; 8]; 12];
            for block in 0..6 {
                let row = self.blocks[block].as_flattened()[lane % 64].limbs()[lane / 64];
                cells[2 * block] = (row & LOW_NIBBLES).to_le_bytes();
                cells[2 * block + 1] = (row >> 4 & LOW_NIBBLES).to_le_bytes();
            }
            headway.board.0.copy_from_slice(&cells.as_flattened()[..81]);
            if solved.has(lane) {
                headway.state = State::Solved;
            } else if exhausted.has(lane) {
                headway.state = State::AboveLimit;
            }
        }
    }

    #[inline(always)]
    fn transpose(&mut self) {
        for block in &mut self.blocks {
            transpose_squares(block);
            for rows in block {
                *rows = transpose_bits(*rows);
            }
        }
    }
}
