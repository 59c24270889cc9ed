//! Explanations and traces.

use super::checker::{check, holds};
use super::marks::Marks;
use super::samples::{self, GENERATED};
use rayon::prelude::*;
use std::collections::BTreeSet;
use sudoku_batch::{Board, Cancel, Cancelled, RateError, Solver, Step, Technique};

fn check_all(puzzles: &[(Board, Board)]) {
    for some in puzzles.chunks(500) {
        let boards: Vec<Board> = some.iter().map(|&(puzzle, _)| puzzle).collect();
        let (explanations, ratings) = (Solver::new().explain(&boards), Solver::new().rate_se(&boards));
        some.par_iter().zip(explanations).zip(ratings).for_each(|(((puzzle, solution), explanation), rating)| {
            let explanation = explanation.unwrap();
            assert_eq!(Ok(explanation.rating()), rating, "{puzzle}");
            check(puzzle, solution, &explanation);
        });
    }
}

#[test]
fn the_steps_of_ten_thousand_puzzles_hold() {
    check_all(&GENERATED);
}

#[test]
fn the_steps_of_hard_puzzles_hold() {
    let puzzles = samples::hard().into_iter().step_by(3).chain(samples::nested());
    check_all(&puzzles.map(|puzzle| (puzzle, samples::solution(&puzzle))).collect::<Vec<_>>());
}

/// Each drawn board, with the sentences that its explanation starts with.
fn drawings() -> Vec<(Board, Vec<&'static str>)> {
    let lines: Vec<&str> = samples::lines(include_str!("positions.txt")).collect();
    let board = |rows: &[&str]| rows.concat().replace([' ', '|'], "").parse().unwrap();
    let drawings = lines.split(|line| line.is_empty()).filter(|drawing| !drawing.is_empty());
    drawings.map(|drawing| (board(&drawing[..9]), drawing[9..].to_vec())).collect()
}

#[test]
fn every_technique_is_found_on_a_position_drawn_for_it() {
    let mut found = BTreeSet::new();
    for (puzzle, sentences) in drawings() {
        let explanation = puzzle.explain().unwrap();
        let steps = &explanation.steps()[..sentences.len()];
        assert_eq!(steps.iter().map(Step::text).collect::<Vec<_>>(), sentences);
        check(&puzzle, &samples::solution(&puzzle), &explanation);
        found.insert(steps.last().unwrap().technique());
    }
    assert!(found.iter().eq(Technique::ALL), "{found:?}");
}

#[test]
fn the_checker_notices_any_wrong_digit_in_a_sentence() {
    for (puzzle, _) in drawings().into_iter().filter(|(_, sentences)| sentences.len() == 1) {
        let (explanation, marks) = (puzzle.explain().unwrap(), Marks::of(&puzzle));
        let step = &explanation.steps()[0];
        // These are the digits that a cell is said to have or to lose.
        for (place, _) in step.text().match_indices(" is ").chain(step.text().match_indices("not ")).take(3) {
            let mut text = step.text().as_bytes().to_vec();
            if let digit @ b'1'..=b'9' = &mut text[place + 4] {
                *digit = (*digit - b'0') % 9 + b'1';
                assert!(!holds(step, str::from_utf8(&text).unwrap(), &marks), "{}", text.escape_ascii());
            }
        }
        assert!(holds(step, step.text(), &marks) && !holds(step, step.text(), &Marks::of(&Board::EMPTY)), "{step}");
    }
}

#[test]
fn a_hint_ends_with_the_first_digit() {
    for (puzzle, _) in drawings().into_iter().take(30) {
        let explanation = puzzle.explain().unwrap();
        let first = explanation.steps().iter().position(|step| !step.place().is_empty()).unwrap();
        assert_eq!(explanation.hint(), &explanation.steps()[..=first]);
    }
}

#[test]
fn a_trace_is_the_givens_and_then_the_digits_of_the_explanation() {
    let puzzles = [samples::generated(200), samples::hard()[..5].to_vec()].concat();
    for (puzzle, trace) in puzzles.iter().zip(Solver::new().trace(&puzzles)) {
        let mut expected: Vec<_> =
            (0..).zip(puzzle.cells()).map(|(i, &digit)| [i / 9 + 1, i % 9 + 1, digit, 0]).collect();
        expected.retain(|given| given[2] != 0);
        for step in puzzle.explain().unwrap().steps() {
            expected.extend(step.place().iter().map(|it| [it.row, it.column, it.digit, step.technique().number()]));
        }
        assert_eq!(trace.unwrap()[..], expected);
    }
}

#[test]
fn boards_without_steps() {
    let full = GENERATED[0].1.explain().unwrap();
    assert_eq!((full.steps(), full.hint(), full.to_string().as_str()), (&[][..], &[][..], "0.0 none"));
    let clashing: Board = format!("11{}", ".".repeat(79)).parse().unwrap();
    assert_eq!(
        Solver::new().explain(&[Board::EMPTY, clashing]),
        [Err(RateError::Multiple), Err(RateError::Unsolvable)]
    );
    assert_eq!(Solver::new().trace(&[Board::EMPTY]), [Err(RateError::Multiple)]);
}

#[test]
fn explaining_and_tracing_can_be_cancelled() {
    let (cancel, puzzles) = (Cancel::new(), samples::generated(1));
    cancel.cancel();
    assert_eq!(Solver::new().explain_into(&puzzles, &mut [Err(RateError::Multiple)], &cancel), Err(Cancelled));
    assert_eq!(Solver::new().trace_into(&puzzles, &mut [Err(RateError::Multiple)], &cancel), Err(Cancelled));
}
