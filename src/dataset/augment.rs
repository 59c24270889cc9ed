//! More data from the same puzzles.

use super::seeded::{Purpose, random_for, random_for_cells};
use crate::board::{Board, Transform};
use crate::cancel::{Cancel, Cancelled};
use crate::random::Random;
use crate::rules::{Grids, Rules, random_transform};
use rayon::prelude::*;

/// Disguises that a thread makes at a time, unless one puzzle has more: enough to hide the cost of handing them out.
const PIECE: usize = 2048;

impl Board {
    /// This board under one random symmetry after another, without end.
    ///
    /// They depend only on `seed` and the cells, in every release. Each is drawn on its own from all 1.2 × 10¹²
    /// rearrangements and relabellings, so a board with very few givens may come up twice.
    ///
    /// ```
    /// # use sudoku_batch::Board;
    /// let puzzle: Board = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
    /// for disguise in puzzle.disguises(7).take(3) {
    ///     assert_ne!(disguise, puzzle);
    ///     assert_eq!(disguise.canonical(), puzzle.canonical());
    /// }
    /// # Ok::<(), sudoku_batch::ParseBoardError>(())
    /// ```
    pub fn disguises(&self, seed: u64) -> Disguises {
        Disguises { puzzle: *self, random: random_for(Purpose::Augment, seed, self) }
    }
}

/// The iterator of [`Board::disguises`].
#[derive(Clone, Debug)]
pub struct Disguises {
    puzzle: Board,
    random: Random,
}

impl Disguises {
    /// The same disguises, each beside `solution` changed to match.
    ///
    /// ```
    /// # use sudoku_batch::Board;
    /// let puzzle: Board = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
    /// let solution = puzzle.solve().expect("it has one");
    /// for (puzzle, solution) in puzzle.disguises(7).with_solution(solution).take(3) {
    ///     assert_eq!(puzzle.solve(), Some(solution));
    /// }
    /// # Ok::<(), sudoku_batch::ParseBoardError>(())
    /// ```
    pub fn with_solution(mut self, solution: Board) -> impl Iterator<Item = (Board, Board)> {
        std::iter::repeat_with(move || {
            let transform = self.next_transform();
            (transform.apply(&self.puzzle), transform.apply(&solution))
        })
    }

    fn next_transform(&mut self) -> Transform {
        Transform::random(&mut self.random)
    }
}

impl Iterator for Disguises {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        Some(self.next_transform().apply(&self.puzzle))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

/// The transforms that make the disguises of a puzzle of any side. They keep its rules.
pub(crate) fn transforms<'a>(puzzle: &[u8], rules: &'a Rules, seed: u64) -> impl Iterator<Item = Transform> + use<'a> {
    let is_classic = rules.is_classic_9x9();
    let mut random = match is_classic {
        true => random_for(Purpose::Augment, seed, Board::view(puzzle)),
        false => random_for_cells(Purpose::Augment, seed, puzzle),
    };
    std::iter::repeat_with(move || {
        if is_classic { Transform::random(&mut random) } else { random_transform(rules, &mut random) }
    })
}

/// Disguises slices of puzzles, on all threads of the current rayon pool.
///
/// Each puzzle gets its first few [`Board::disguises`], side by side: the records of `sudoku augment`.
///
/// ```
/// use sudoku_batch::{Augment, Board, Cancel};
///
/// let puzzle: Board = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
/// let mut disguises = [Board::EMPTY; 6];
/// Augment::new(7, 3).disguise_into(&[puzzle, Board::EMPTY], &mut disguises, &Cancel::new())?;
/// assert!(puzzle.disguises(7).take(3).eq(disguises[..3].iter().copied()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Augment {
    seed: u64,
    copies: usize,
}

impl Augment {
    /// Makes `copies` disguises of each puzzle.
    pub fn new(seed: u64, copies: usize) -> Self {
        Self { seed, copies }
    }

    /// Fills `disguises` with those of each puzzle in turn.
    ///
    /// # Panics
    /// Unless there is room for exactly that many.
    pub fn disguise_into(&self, puzzles: &[Board], disguises: &mut [Board], cancel: &Cancel) -> Result<(), Cancelled> {
        self.run(puzzles.into(), [(puzzles, disguises)], 1, apply_to_board, cancel)
    }

    /// Like [`disguise_into`](Self::disguise_into), and changes each puzzle's solution to match.
    ///
    /// ```
    /// # use sudoku_batch::{Augment, Board, Cancel};
    /// let puzzle: Board = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
    /// let solution = puzzle.solve().expect("it has one");
    /// let (mut x, mut y) = ([Board::EMPTY; 10], [Board::EMPTY; 10]);
    /// Augment::new(7, 10).disguise_pairs_into(&[puzzle], &[solution], &mut x, &mut y, &Cancel::new())?;
    /// assert_eq!(x[9].solve(), Some(y[9]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// Unless each puzzle has a solution beside it, and both buffers have room for exactly the disguises.
    pub fn disguise_pairs_into(
        &self,
        puzzles: &[Board],
        solutions: &[Board],
        disguised_puzzles: &mut [Board],
        disguised_solutions: &mut [Board],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        assert_eq!(puzzles.len(), solutions.len(), "there must be one solution for each puzzle");
        let columns = [(puzzles, disguised_puzzles), (solutions, disguised_solutions)];
        self.run(puzzles.into(), columns, 1, apply_to_board, cancel)
    }

    /// The same for any side and rules, with only the disguises that keep the rules. `boards` has the cells to change,
    /// a board for each puzzle: the puzzles' own, or those of their solutions.
    ///
    /// ```
    /// use sudoku_batch::{Augment, Cancel, Grids, Rules, Solver};
    ///
    /// let rules = Rules::parse("diagonal", 4)?;
    /// let board = Solver::new().solve_grids(Grids::new(&rules, &[0; 16])?);
    /// let mut disguises = [0; 3 * 16];
    /// Augment::new(7, 3).disguise_grids_into(Grids::new(&rules, &board)?, &board, &mut disguises, &Cancel::new())?;
    /// assert!(disguises.chunks(16).all(|disguise| rules.verify(disguise).is_ok()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// Unless there is a board for each puzzle, and room for exactly the disguises.
    pub fn disguise_grids_into(
        &self,
        puzzles: Grids<'_>,
        boards: &[u8],
        disguises: &mut [u8],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        assert_eq!(puzzles.cells().len(), boards.len(), "there must be one board for each puzzle");
        self.run(puzzles, [(boards, disguises)], puzzles.side().pow(2), Transform::apply_to_cells, cancel)
    }

    /// Applies the transforms of `puzzles` to each of the `columns`, which are boards with room for their disguises. A
    /// board takes `width` items of a column.
    fn run<T: Send + Sync, const N: usize>(
        &self,
        puzzles: Grids<'_>,
        columns: [(&[T], &mut [T]); N],
        width: usize,
        apply: impl Fn(&Transform, &[T], &mut [T]) + Sync,
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let (total, copies) = ((puzzles.len() * width).checked_mul(self.copies), self.copies);
        assert!(columns.iter().all(|(_, room)| Some(room.len()) == total), "there must be room for each disguise");
        if total == Some(0) {
            return Ok(());
        }
        let size = PIECE.div_ceil(copies);
        let mut columns =
            columns.map(|(boards, room)| boards.chunks(size * width).zip(room.chunks_mut(size * width * copies)));
        let mut next_pieces = || columns.each_mut().map(|pieces| pieces.next().expect("the lengths were checked"));
        let pieces: Vec<_> = (0..puzzles.len()).step_by(size).map(|first| (first, next_pieces())).collect();
        pieces.into_par_iter().try_for_each(|(first, mut columns)| {
            for index in 0..size.min(puzzles.len() - first) {
                let transforms = transforms(puzzles.get(first + index), puzzles.rules(first + index), self.seed);
                for (place, transform) in (index * copies..(index + 1) * copies).zip(transforms) {
                    cancel.check()?;
                    for (boards, room) in &mut columns {
                        apply(&transform, &boards[index * width..][..width], &mut room[place * width..][..width]);
                    }
                }
            }
            Ok(())
        })
    }
}

fn apply_to_board(transform: &Transform, board: &[Board], result: &mut [Board]) {
    result[0] = transform.apply(&board[0]);
}
