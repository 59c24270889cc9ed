//! Grading answers, such as a model's predictions, against their puzzles.

use crate::board::Board;
use crate::cancel::{Cancel, Cancelled};
use crate::rate::UniqueSolver;
use crate::simd::Backend;
use crate::solver::Solver;
use crate::spread::spread;

/// Answers that a thread grades at a time. The lanes run empty after each piece, but threads finish together with
/// smaller ones.
const PIECE: usize = 4096;

/// How well a board answers its puzzle: see [`Solver::grade_into`]. Without a puzzle, all three counts are `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Grade {
    /// Whether the board is a finished grid that keeps the givens. Any such grid will do.
    pub ok: bool,
    /// How many blanks the puzzle has.
    pub blanks: Option<u8>,
    /// How many of those hold the solution's digit, if the puzzle has exactly one solution. An unreadable board has 0.
    pub right: Option<u8>,
    /// How many givens hold another digit or a blank, if the board could be read.
    pub changed: Option<u8>,
}

impl Grade {
    fn against(board: Option<&Board>, puzzle: &Board, solution: Option<&Board>) -> Self {
        let right = |board: &Board, solution: &Board| count(|at| (puzzle.0[at] == 0) & (board.0[at] == solution.0[at]));
        let changed = board.map(|board| count(|at| (puzzle.0[at] != 0) & (board.0[at] != puzzle.0[at])));
        Self {
            ok: changed == Some(0) && is_finished(board),
            blanks: Some(81 - puzzle.clues() as u8),
            right: solution.map(|solution| board.map_or(0, |board| right(board, solution))),
            changed,
        }
    }
}

fn is_finished(board: Option<&Board>) -> bool {
    board.is_some_and(Board::is_finished_grid)
}

/// For how many cells `holds` is true.
#[inline(always)]
fn count(holds: impl Fn(usize) -> bool) -> u8 {
    (0..81).map(|cell| u8::from(holds(cell))).sum()
}

/// One thread's working memory for grading batches.
pub(crate) struct Grader {
    solver: UniqueSolver,
    puzzles: Vec<Board>,
}

impl Grader {
    pub(crate) fn new(backend: Backend) -> Self {
        Self { solver: UniqueSolver::new(backend), puzzles: Vec::new() }
    }

    /// Fills `grades`. For each of its indices, `answer` gives the board, unless that is unreadable, and its puzzle, if
    /// it has one.
    pub(crate) fn grade<'a>(
        &mut self,
        answer: impl Fn(usize) -> (Option<&'a Board>, Option<&'a Board>),
        grades: &mut [Grade],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        self.puzzles.clear();
        self.puzzles.extend((0..grades.len()).filter_map(|index| answer(index).1));
        let mut solutions = self.solver.solve(&self.puzzles, cancel)?.iter();
        for (index, grade) in grades.iter_mut().enumerate() {
            *grade = match answer(index) {
                (board, Some(puzzle)) => {
                    Grade::against(board, puzzle, solutions.next().and_then(|it| it.as_ref().ok()))
                }
                (board, None) => Grade { ok: is_finished(board), ..Grade::default() },
            };
        }
        Ok(())
    }
}

impl Solver {
    /// Grades each board as an answer to its puzzle or, without `puzzles`, as a grid. `None` stands for a board that
    /// couldn't be read.
    ///
    /// ```
    /// use sudoku_batch::{Board, Cancel, Grade, Solver};
    ///
    /// let puzzle: Board = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
    /// let mut grades = [Grade::default(); 2];
    /// Solver::new().grade_into(&[puzzle.solve(), None], Some(&[puzzle; 2]), &mut grades, &Cancel::new())?;
    /// assert_eq!(grades.map(|grade| (grade.ok, grade.right)), [(true, Some(49)), (false, Some(0))]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// If the slices differ in length.
    pub fn grade_into(
        &self,
        boards: &[Option<Board>],
        puzzles: Option<&[Board]>,
        grades: &mut [Grade],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        assert_eq!(boards.len(), grades.len(), "there must be room for one result for each board");
        assert_eq!(puzzles.map_or(boards.len(), <[_]>::len), boards.len(), "there must be one puzzle for each board");
        // There are two slices of inputs, so the pieces are cut here, and handed out one at a time.
        let size = boards.len().div_ceil(rayon::current_num_threads()).clamp(1, PIECE);
        let starts: Vec<usize> = (0..boards.len()).step_by(size).collect();
        let mut pieces: Vec<_> = grades.chunks_mut(size).collect();
        let grader = || Grader::new(self.backend);
        spread(&starts, &mut pieces, 1, cancel, grader, |grader, start, piece| {
            let answer = |index: usize| (boards[index].as_ref(), puzzles.map(|puzzles| &puzzles[index]));
            grader.grade(|index| answer(start[0] + index), piece[0], cancel)
        })
    }
}
