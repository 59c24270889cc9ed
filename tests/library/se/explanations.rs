//! Explanations and traces.

use super::checker::{check, holds, marks_of};
use super::marks::{Mark, Marks, cut, digits};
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

#[test]
fn the_steps_of_a_puzzle_of_depth_3_hold() {
    let puzzle: Board = samples::DEPTH_3.parse().unwrap();
    let explanation = puzzle.explain().unwrap();
    check(&puzzle, &samples::solution(&puzzle), &explanation);
    for words in ["All cases agree)", "All cases agree. So ", "or it is not. If"] {
        assert!(explanation.steps().iter().any(|step| step.text().contains(words)), "{words}");
    }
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
fn a_hint_is_short_where_singles_can_do_no_more() {
    let mut lengths = Vec::new();
    for puzzle in samples::generated(2000) {
        let (mut cells, explanation) = (*puzzle.cells(), puzzle.explain().unwrap());
        if (26..=44).contains(&explanation.rating().tenths()) {
            for placed in explanation.steps().iter().take_while(|step| step.tenths() < 26).flat_map(Step::place) {
                cells[usize::from(9 * placed.row + placed.column - 10)] = placed.digit;
            }
            let stuck = Board::from_cells(cells).unwrap();
            let explanation = stuck.explain().unwrap();
            check(&stuck, &samples::solution(&stuck), &explanation);
            lengths.push(explanation.hint().len());
        }
    }
    lengths.sort_unstable();
    assert!(lengths.len() > 100 && lengths[0] == 2 && lengths[lengths.len() / 2] <= 3, "{lengths:?}");
}

#[test]
fn a_trace_is_the_givens_and_then_each_digit_with_the_hardest_step_before_it() {
    let puzzles = [samples::generated(200), samples::hard()[..5].to_vec()].concat();
    for (puzzle, trace) in puzzles.iter().zip(Solver::new().trace(&puzzles)) {
        let mut expected: Vec<_> =
            (0..).zip(puzzle.cells()).map(|(i, &digit)| [i / 9 + 1, i % 9 + 1, digit, 0]).collect();
        expected.retain(|given| given[2] != 0);
        let (explanation, mut hardest) = (puzzle.explain().unwrap(), (0, 0));
        for step in explanation.steps() {
            if step.tenths() > hardest.0 {
                hardest = (step.tenths(), step.technique().number());
            }
            expected
                .extend(step.place().iter().map(|it| [it.row, it.column, it.digit, std::mem::take(&mut hardest).1]));
        }
        assert_eq!(trace.unwrap()[..], expected);
        assert!(expected.iter().any(|cell| cell[3] == explanation.rating().technique().unwrap().number()));
    }
}

/// The digits in a drawn cell, such as `1[28](9)`, each with the bracket that it stands in.
fn drawn(cell: &str) -> Vec<(usize, char)> {
    let (mut digits, mut bracket) = (Vec::new(), ' ');
    for character in cell.chars() {
        match character.to_digit(10) {
            Some(digit) => digits.push((digit as usize, bracket)),
            None => bracket = if "[(<".contains(character) { character } else { ' ' },
        }
    }
    digits
}

#[test]
fn the_grid_before_each_step_that_is_no_single_shows_its_candidates_pattern_and_effect() {
    for puzzle in [samples::generated(100), samples::hard()[..3].to_vec()].concat() {
        let (explanation, solution) = (puzzle.explain().unwrap(), samples::solution(&puzzle));
        let (page, mut boards) = (format!("{explanation:#}"), vec![Marks::of(&puzzle)]);
        let mut rest = page.as_str();
        for (number, step) in (1..).zip(explanation.steps()) {
            let above;
            (above, rest) = cut(rest, &format!("{number}. {step}"));
            let rows = above.lines().filter(|line| line.starts_with('r'));
            let grid: Vec<_> = rows.flat_map(|row| row[2..].split([' ', '|'])).filter(|it| !it.is_empty()).collect();
            let is_single = step.technique().name().ends_with("single") || step.technique() == Technique::LastCell;
            assert_eq!(grid.len(), if is_single { 0 } else { 81 }, "{step}");
            let shown = step.text().split_once("before step ").map_or(number, |(_, rest)| digits(rest)[0]);
            let (placed, removed) = (marks_of(step.place()), marks_of(step.remove()));
            for (cell, drawn) in grid.into_iter().map(drawn).enumerate() {
                let mut expected = boards[shown - 1].digits(cell);
                expected.extend(expected.is_empty().then_some(usize::from(solution.cells()[cell])));
                assert_eq!(drawn.iter().map(|it| it.0).collect::<Vec<_>>(), expected, "{step}");
                for &(digit, bracket) in &drawn {
                    let is_in = |marks: &[Mark]| marks.contains(&(cell, digit));
                    assert_eq!((bracket == '<', bracket == '('), (is_in(&placed), is_in(&removed)), "{step}");
                }
                let is_in_pattern = step.cells().contains(&(cell as u8 / 9 + 1, cell as u8 % 9 + 1));
                assert!(is_in_pattern || drawn.iter().all(|it| it.1 != '['), "{step}");
                assert!(!is_in_pattern || drawn.iter().any(|it| it.1 != ' '), "{step}");
            }
            let mut board = boards[number - 1].clone();
            removed.into_iter().for_each(|mark| board.remove(mark));
            placed.into_iter().for_each(|mark| board.fill(mark));
            boards.push(board);
        }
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
