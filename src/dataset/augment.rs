//! More data from the same puzzles.

use super::seeded::{Purpose, random_for};
use crate::board::{Board, Transform};
use crate::random::Random;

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

    pub(crate) fn next_transform(&mut self) -> Transform {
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
