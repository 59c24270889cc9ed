//! Grading answers, such as a model's predictions, against their puzzles.

use super::engine::GeneralEngine;
use crate::board::{Board, Flaw};
use crate::cancel::{Cancel, Cancelled};
use crate::rules::{Grids, Rules, Wanted};
use crate::simd::Backend;
use crate::solver::Solver;
use crate::spread::spread;

/// Answers that a thread grades at a time. The lanes run empty after each piece, but threads finish together with
/// smaller ones.
const PIECE: usize = 4096;

/// No board keeps this many givens by chance.
const TELLING_GIVENS: u16 = 17;

/// How well a board answers its puzzle: see [`Solver::grade_into`]. Without a puzzle, only `ok` and `clashes` are known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Grade {
    /// Whether the board is a finished grid that keeps the givens. Any such grid will do.
    pub ok: bool,
    /// How many blanks the puzzle has.
    pub blanks: Option<u16>,
    /// How many of those hold the solution's digit, if the puzzle has exactly one solution. An unreadable board has 0.
    pub right: Option<u16>,
    /// How many givens hold another digit or a blank, if the board could be read.
    pub changed: Option<u16>,
    /// How many pairs of cells hold the same digit although they must differ, if the board could be read.
    pub clashes: Option<u16>,
}

/// A board to grade, of any side, as flat cells.
///
/// Its board and its puzzle must have the number of cells that its rules ask for, and none above the side.
#[derive(Clone, Copy, Debug)]
pub struct Answer<'a> {
    /// The rules that it is to keep.
    pub rules: &'a Rules,
    /// `None` if it couldn't be read.
    pub board: Option<&'a [u8]>,
    /// `None` if any finished grid will do.
    pub puzzle: Option<&'a [u8]>,
}

/// For how many cells `holds` is true, given what each of two boards has there.
#[inline(always)]
fn count(one: &[u8], other: &[u8], holds: impl Fn(u8, u8) -> bool) -> u16 {
    one.iter().zip(other).map(|(&one, &other)| u16::from(holds(one, other))).sum()
}

fn changed_givens(board: &[u8], puzzle: &[u8]) -> u16 {
    count(board, puzzle, |digit, given| (given != 0) & (digit != given))
}

/// Checks a board, and that it keeps the givens of `puzzle`. Classic 9×9 has a faster checker of its own.
#[inline]
pub(crate) fn check(rules: &Rules, board: &[u8], puzzle: Option<&[u8]>) -> Result<(), Flaw> {
    match (rules.is_classic_9x9(), puzzle) {
        (true, Some(puzzle)) => Board::view(board).verify_solution_of(Board::view(puzzle)),
        (true, None) => Board::view(board).verify(),
        (false, Some(puzzle)) => rules.verify_solution(board, puzzle),
        (false, None) => rules.verify(board),
    }
}

impl Answer<'_> {
    fn grade(self, solution: Option<&[u8]>) -> Grade {
        let Self { rules, board, puzzle } = self;
        let clashes = |board| if rules.is_classic_9x9() { Board::view(board).clashes() } else { rules.clashes(board) };
        let (clashes, changed) = (board.map(clashes), board.zip(puzzle).map(|(it, puzzle)| changed_givens(it, puzzle)));
        let right = |board: &[u8], puzzle: &[u8], solution: &[u8]| {
            let kept_givens = count(board, puzzle, |digit, given| (given != 0) & (digit == given));
            count(board, solution, |digit, solved| digit == solved) - kept_givens
        };
        Grade {
            ok: clashes == Some(0) && changed.unwrap_or(0) == 0 && board.is_some_and(|board| !board.contains(&0)),
            blanks: puzzle.map(|puzzle| count(puzzle, puzzle, |given, _| given == 0)),
            right: puzzle.zip(solution).map(|(puzzle, solution)| board.map_or(0, |it| right(it, puzzle, solution))),
            changed,
            clashes: clashes.map(|clashes| clashes as u16),
        }
    }

    /// By how much a model's tokens are above the digits that they stand for: 0, 1 or -1, if any board tells.
    ///
    /// A board tells if, with that taken off, it is a finished grid, or keeps all of its puzzle's 17 or more givens.
    /// One that does so as it is overrules the others. Here the boards may hold any bytes.
    ///
    /// ```
    /// use sudoku_batch::{Answer, Rules};
    ///
    /// let (rules, tokens) = (Rules::classic(4)?, [[2; 16], [2, 3, 4, 5, 4, 5, 2, 3, 3, 2, 5, 4, 5, 4, 3, 2]]);
    /// let answers = tokens.each_ref().map(|tokens| Answer { rules: &rules, board: Some(tokens), puzzle: None });
    /// assert_eq!((Answer::token_shift(answers), Answer::token_shift([answers[0]])), (Some(1), None));
    /// # Ok::<(), sudoku_batch::RulesError>(())
    /// ```
    pub fn token_shift(answers: impl IntoIterator<Item = Self>) -> Option<i8> {
        let mut shifts = answers.into_iter().filter_map(|it| [0, 1, -1].into_iter().find(|&shift| it.fits(shift)));
        let first = shifts.next()?;
        Some(if first != 0 && shifts.any(|shift| shift == 0) { 0 } else { first })
    }

    fn fits(self, shift: i8) -> bool {
        let Self { rules, board: Some(tokens), puzzle } = self else { return false };
        let digit = |token: u8| token.wrapping_add_signed(-shift);
        let keeps_givens = |puzzle: &[u8]| {
            count(tokens, puzzle, |token, given| (given != 0) & (digit(token) != given)) == 0
                && count(tokens, puzzle, |_, given| given != 0) >= TELLING_GIVENS
        };
        let are_digits = tokens.iter().all(|&token| (1..=rules.side()).contains(&digit(token).into()));
        puzzle.is_some_and(keeps_givens)
            || (are_digits && check(rules, &tokens.iter().copied().map(digit).collect::<Vec<_>>(), None).is_ok())
    }
}

/// One thread's working memory for grading.
pub(crate) struct Grader(GeneralEngine);

impl Grader {
    pub(crate) fn new(backend: Backend) -> Self {
        Self(GeneralEngine::new(backend))
    }

    /// The answers must all have one side.
    pub(crate) fn grade(
        &mut self,
        answers: &[Answer<'_>],
        grades: &mut [Grade],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let (mut rules, mut puzzles) = (Vec::new(), Vec::new());
        for (answer, puzzle) in answers.iter().filter_map(|answer| Some((answer, answer.puzzle?))) {
            rules.push(answer.rules.clone());
            puzzles.extend_from_slice(puzzle);
        }
        let (mut solutions, mut counts) = (vec![0; puzzles.len()], vec![0; rules.len()]);
        if let Some(first) = rules.first() {
            let rules = if rules.iter().all(|rules| rules == first) { &rules[..1] } else { &rules };
            self.0.solve(Grids::trusted(rules, &puzzles), Wanted::Only, &mut solutions, &mut counts, cancel)?;
        }
        let mut solved = solutions.chunks(rules.first().map_or(1, Rules::cells)).zip(counts);
        for (answer, grade) in answers.iter().zip(grades) {
            let solution = answer.puzzle.and_then(|_| solved.next()).filter(|&(_, count)| count == 1);
            *grade = answer.grade(solution.map(|(solution, _)| solution));
        }
        Ok(())
    }

    /// The filled cells that differ from the puzzle's solution. `None` unless it has exactly one.
    pub(crate) fn mistakes(
        &mut self,
        rules: &Rules,
        [board, puzzle]: [&[u8]; 2],
        cancel: &Cancel,
    ) -> Result<Option<Vec<usize>>, Cancelled> {
        let solution = if rules.is_classic_9x9() {
            Board::view(puzzle).only_solution().ok().flatten().map(|solution| solution.0.to_vec())
        } else {
            let (mut solution, mut count) = (vec![0; puzzle.len()], [0]);
            let puzzles = Grids::trusted(std::slice::from_ref(rules), puzzle);
            self.0.solve(puzzles, Wanted::Only, &mut solution, &mut count, cancel)?;
            (count == [1]).then_some(solution)
        };
        Ok(solution.map(|it| (0..board.len()).filter(|&cell| board[cell] != 0 && board[cell] != it[cell]).collect()))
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
        assert_eq!(puzzles.map_or(boards.len(), <[_]>::len), boards.len(), "there must be one puzzle for each board");
        let rules = Rules::CLASSIC;
        let answer = |index: usize| Answer {
            rules: &rules,
            board: boards[index].as_ref().map(|board| &board.0[..]),
            puzzle: puzzles.map(|puzzles| &puzzles[index].0[..]),
        };
        self.grade_answers_into(&(0..boards.len()).map(answer).collect::<Vec<_>>(), grades, cancel)
    }

    /// [`grade_into`](Self::grade_into) for any side and rules.
    ///
    /// ```
    /// use sudoku_batch::{Answer, Cancel, Grade, Rules, Solver};
    ///
    /// let (rules, board) = (Rules::parse("diagonal", 4)?, [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]);
    /// let mut grades = [Grade::default()];
    /// let answer = Answer { rules: &rules, board: Some(&board), puzzle: None };
    /// Solver::new().grade_answers_into(&[answer], &mut grades, &Cancel::new())?;
    /// assert_eq!((grades[0].ok, grades[0].clashes), (false, Some(4)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// If the slices differ in length, or the answers in side.
    pub fn grade_answers_into(
        &self,
        answers: &[Answer<'_>],
        grades: &mut [Grade],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let (side, grader) = (answers.first().map(|answer| answer.rules.side()), || Grader::new(self.backend));
        spread(answers, grades, PIECE, cancel, grader, |grader, answers, grades| {
            for Answer { rules, board, puzzle } in answers {
                let fits = |cells: &&[u8]| Grids::new(rules, cells).is_ok_and(|grids| grids.len() == 1);
                assert!(
                    Some(rules.side()) == side && board.iter().chain(puzzle).all(fits),
                    "it is no board of this side"
                );
            }
            grader.grade(answers, grades, cancel)
        })
    }
}
