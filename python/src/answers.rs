//! Finding a model's answers in its texts, and grading them.

use crate::arrays::{self, Input, Output};
use crate::rules::Rules;
use crate::strings::{Style, line_style, text_of};
use crate::threads::run;
use numpy::{IntoPyArray, PyArray2, PyArrayMethods, PyReadwriteArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;
use rayon::prelude::*;
use sudoku_batch::{Answer, AnswerFinder, Grade, Solver};

/// Puts the answer of each text in its row, and says whether it has one. An item that is no text has none.
#[pyfunction]
pub fn extract(
    items: Vec<Bound<'_, PyAny>>,
    style: Option<&Style>,
    mut boards: Output<'_>,
    threads: Option<usize>,
) -> PyResult<Vec<bool>> {
    let (py, width) = (boards.py(), boards.shape()[1]);
    let (finder, room) = (AnswerFinder::like(&line_style(style, width)?), arrays::flat_mut(&mut boards)?);
    let texts: Vec<_> = items.iter().map(|item| text_of(item).unwrap_or_default()).collect();
    run(py, threads, |_| {
        let rows = texts.par_iter().zip(room.par_chunks_mut(width));
        Ok(rows.map(|(text, board)| finder.find_into(text.as_bytes(), board)).collect())
    })
}

/// Each board with its puzzle and its rules. The cells of the boards are not checked.
fn answers<'a>(boards: &'a [u8], puzzles: Option<&'a [u8]>, rules: &'a Rules) -> PyResult<Vec<Answer<'a>>> {
    let puzzles = puzzles.map(|cells| rules.grids(cells)).transpose()?;
    let answer = |(row, board)| Answer {
        rules: rules.0.get(row).unwrap_or(&rules.0[0]),
        board: Some(board),
        puzzle: puzzles.map(|puzzles| puzzles.get(row)),
    };
    Ok(boards.chunks_exact(rules.side().pow(2)).enumerate().map(answer).collect())
}

/// A row of `ok`, `blanks`, `right`, `changed` and `clashes` for each board, with -1 for what is not known. A board with
/// a cell above the side counts as unreadable.
#[pyfunction]
pub fn verify<'py>(
    boards: Input<'py>,
    puzzles: Option<Input<'_>>,
    rules: &Rules,
    threads: Option<usize>,
) -> PyResult<Bound<'py, PyArray2<i32>>> {
    let (cells, puzzles) = (arrays::flat(&boards)?, puzzles.as_ref().map(arrays::flat).transpose()?);
    let rows: Vec<[i32; 5]> = run(boards.py(), threads, |cancel| {
        let mut answers = answers(cells, puzzles, rules)?;
        let is_board = |board: &&[u8]| usize::from(board.iter().fold(0, |most, &cell| cell.max(most))) <= rules.side();
        answers.iter_mut().for_each(|answer| answer.board = answer.board.filter(is_board));
        let mut grades = vec![Grade::default(); answers.len()];
        Solver::new().grade_answers_into(&answers, &mut grades, cancel)?;
        let row = |it: &Grade| [Some(it.ok.into()), it.blanks, it.right, it.changed, it.clashes];
        Ok(grades.iter().map(|grade| row(grade).map(|count| count.map_or(-1, i32::from))).collect())
    })?;
    let shape = [rows.len(), 5];
    rows.into_flattened().into_pyarray(boards.py()).reshape(shape)
}

/// What has been added to each digit to give these tokens, if any of the rows shows it.
#[pyfunction]
pub fn token_shift(tokens: Input<'_>, puzzles: Option<Input<'_>>, rules: &Rules) -> PyResult<Option<i8>> {
    Ok(Answer::token_shift(answers(arrays::flat(&tokens)?, puzzles.as_ref().map(arrays::flat).transpose()?, rules)?))
}

/// Fills `allowed`, of shape (N, side², side).
#[pyfunction]
pub fn candidates(
    puzzles: Input<'_>,
    rules: &Rules,
    mut allowed: PyReadwriteArray3<'_, bool>,
    threads: Option<usize>,
) -> PyResult<()> {
    let (cells, room) = (arrays::flat(&puzzles)?, allowed.as_slice_mut()?);
    run(puzzles.py(), threads, |_| {
        rules.grids(cells)?.candidates_into(room);
        Ok(())
    })
}
