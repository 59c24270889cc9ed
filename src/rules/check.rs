//! The checker for any rules. It shares no logic with the searches or the generators, so that it can judge them.

use super::Rules;
use crate::board::{Flaw, FlawKind};

/// The ways from a cell to the later ones that a piece can move to: rows down, and columns to the right.
const KNIGHT: [(usize, isize); 4] = [(1, -2), (1, 2), (2, -1), (2, 1)];
const KING: [(usize, isize); 2] = [(1, -1), (1, 1)];

/// These take the cells of one board, with 0 for a blank. They panic if there are more or fewer cells, or if one holds
/// more than the side.
impl Rules {
    /// Checks that a board is full and breaks no rule.
    ///
    /// ```
    /// use sudoku_batch::Rules;
    ///
    /// let board = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];
    /// assert_eq!(Rules::classic(4)?.verify(&board), Ok(()));
    /// let flaw = Rules::parse("diagonal", 4)?.verify(&board).unwrap_err();
    /// assert_eq!(flaw.to_string(), "diagonal 1 has two 1s");
    /// # Ok::<(), sudoku_batch::RulesError>(())
    /// ```
    pub fn verify(&self, board: &[u8]) -> Result<(), Flaw> {
        self.expect_board(board);
        if let Some(cell) = board.iter().position(|&digit| digit == 0) {
            let blanks = board.iter().filter(|&&digit| digit == 0).count();
            return Err(Flaw::new(self.side(), FlawKind::Blank { cell, blanks }));
        }
        self.clash(board).map_or(Ok(()), Err)
    }

    /// Like [`verify`](Self::verify), and checks that every given of `puzzle` is kept.
    pub fn verify_solution(&self, board: &[u8], puzzle: &[u8]) -> Result<(), Flaw> {
        self.expect_board(puzzle);
        self.verify(board)?;
        let changed = (0..board.len()).find(|&cell| (puzzle[cell] != 0) & (puzzle[cell] != board[cell]));
        let kind = changed.map(|cell| FlawKind::ChangedGiven { cell, digit: board[cell], given: puzzle[cell] });
        kind.map_or(Ok(()), |kind| Err(Flaw::new(self.side(), kind)))
    }

    /// The first rule that the digits of a board break among themselves. Blanks are no fault here.
    pub fn clash(&self, board: &[u8]) -> Option<Flaw> {
        self.expect_board(board);
        let repeat = if self.has_repeat(board) { self.first_repeat(board) } else { None };
        repeat.or_else(|| self.first_equal_pair(board)).map(|kind| Flaw::new(self.side(), kind))
    }

    /// How many pairs of cells hold the same digit although they must differ. A pair counts once, however many rules
    /// it breaks.
    pub fn clashes(&self, board: &[u8]) -> usize {
        if self.clash(board).is_none() {
            return 0;
        }
        let mut by_digit: Vec<usize> = (0..board.len()).filter(|&cell| board[cell] != 0).collect();
        by_digit.sort_by_key(|&cell| board[cell]);
        let among = |cells: &[usize]| {
            let earlier =
                |(place, &a): (usize, &usize)| cells[..place].iter().filter(|&&b| self.must_differ(a, b)).count();
            cells.iter().enumerate().map(earlier).sum::<usize>()
        };
        by_digit.chunk_by(|&a, &b| board[a] == board[b]).map(among).sum()
    }

    /// Whether a rule keeps two cells from holding the same digit.
    pub fn must_differ(&self, a: usize, b: usize) -> bool {
        let side = self.side();
        let ((row_a, column_a), (row_b, column_b)) = ((a / side, a % side), (b / side, b % side));
        let (rows, columns) = (row_a.abs_diff(row_b), column_a.abs_diff(column_b));
        let on_diagonal =
            (row_a == column_a && row_b == column_b) || (row_a + column_a == side - 1 && row_b + column_b == side - 1);
        a != b
            && (rows == 0
                || columns == 0
                || self.region_of(a) == self.region_of(b)
                || (self.is_diagonal() && on_diagonal)
                || (self.is_windoku() && self.window_of(a).is_some() && self.window_of(a) == self.window_of(b))
                || (self.is_anti_knight() && rows * columns == 2)
                || (self.is_anti_king() && rows * columns == 1))
    }

    fn expect_board(&self, board: &[u8]) {
        let highest = board.iter().fold(0, |highest, &cell| highest.max(cell));
        assert!(board.len() == self.cells() && usize::from(highest) <= self.side(), "it is no board of this side");
    }

    /// Whether some house has a digit twice. This is the quick way, which can't say where.
    fn has_repeat(&self, board: &[u8]) -> bool {
        let side = self.side();
        let (height, width) = self.box_shape().unwrap_or((1, 1));
        let mut stacks = [0; 25];
        stacks[..side].chunks_mut(width).enumerate().for_each(|(stack, columns)| columns.fill(stack));
        let (mut columns, mut regions, mut windows, mut diagonals, mut repeats) =
            ([0; 25], [0; 25], [0; 16], [0; 2], 0);
        for (row, cells) in board.chunks(side).enumerate() {
            let (mut in_row, band) = (0, row - row % height);
            for (column, &digit) in cells.iter().enumerate() {
                let cell = row * side + column;
                let mut enter = |seen: &mut u32| {
                    repeats |= *seen & (1 << digit);
                    *seen |= 1 << digit;
                };
                enter(&mut in_row);
                enter(&mut columns[column]);
                enter(&mut regions[self.jigsaw().map_or(band + stacks[column], |regions| regions[cell].into())]);
                if self.is_diagonal() && row == column {
                    enter(&mut diagonals[0]);
                }
                if self.is_diagonal() && row + column == side - 1 {
                    enter(&mut diagonals[1]);
                }
                if self.is_windoku()
                    && let Some(window) = self.window_of(cell)
                {
                    enter(&mut windows[window]);
                }
            }
        }
        // Bit 0 stands for blanks.
        repeats > 1
    }

    #[cold]
    fn first_repeat(&self, board: &[u8]) -> Option<FlawKind> {
        let side = self.side();
        let kinds = [
            ("row", side),
            ("column", side),
            (if self.jigsaw().is_some() { "region" } else { "box" }, side),
            ("diagonal", if self.is_diagonal() { 2 } else { 0 }),
            ("window", side),
        ];
        let names = kinds.into_iter().flat_map(|(house, count)| (0..count).map(move |index| (house, index)));
        self.houses().iter().zip(names).find_map(|(cells, (house, index))| {
            cells.iter().map(|&cell| board[cell]).filter(|&digit| digit != 0).find_map(|digit| {
                let times = cells.iter().filter(|&&cell| board[cell] == digit).count();
                (times > 1).then_some(FlawKind::Repeat { house, index, digit, times })
            })
        })
    }

    fn first_equal_pair(&self, board: &[u8]) -> Option<FlawKind> {
        let side = self.side();
        let pieces = [(self.is_anti_knight(), "knight", &KNIGHT[..]), (self.is_anti_king(), "king", &KING[..])];
        for (_, piece, moves) in pieces.into_iter().filter(|&(applies, ..)| applies) {
            for (row, column) in (0..side).flat_map(|row| (0..side).map(move |column| (row, column))) {
                let (cell, digit) = (row * side + column, board[row * side + column]);
                for &(down, right) in moves {
                    let (row, column) = (row + down, column.wrapping_add_signed(right));
                    if row < side && column < side && digit != 0 && board[row * side + column] == digit {
                        return Some(FlawKind::Pair { cells: (cell, row * side + column), digit, piece });
                    }
                }
            }
        }
        None
    }
}
