//! Minimising, and the test for being minimal.

use super::support::{everywhere, generated, given_cells, is_minimal, is_unique, with};
use crate::oracle::{self, Dice};
use crate::pins::hash;
use crate::puzzles::{SYMMETRIES, is_symmetric, without_orbit};
use sudoku_batch::{Board, BoardFamily, Cancel, Cancelled, MinimizeOptions, PuzzleOptions, RateError, Solver};

fn grids(count: usize) -> Vec<Board> {
    BoardFamily::uniform(5).iter().take(count).collect()
}

#[test]
fn results_are_minimal_and_keep_their_solution_and_symmetry() {
    for (symmetry, image) in SYMMETRIES {
        let puzzles = [grids(5), generated(&PuzzleOptions::new().symmetry(symmetry).clues(32..=50), 5)].concat();
        let results = Solver::new().minimize(&puzzles, &MinimizeOptions::new().seed(9).symmetry(symmetry));
        for (puzzle, result) in puzzles.iter().zip(results) {
            let minimal = result.unwrap();
            assert_eq!(oracle::solutions(&minimal, 2), oracle::solutions(puzzle, 2), "{puzzle}");
            assert!(is_symmetric(&minimal, image), "{minimal}");
            for cell in given_cells(&minimal) {
                assert_eq!(minimal.cells()[cell], puzzle.cells()[cell], "{puzzle}");
                assert!(!is_unique(&without_orbit(&minimal, cell, image)), "{minimal}");
            }
        }
    }
}

#[test]
fn a_puzzle_without_the_symmetry_loses_what_it_has_of_an_orbit_together() {
    let puzzles = generated(&PuzzleOptions::new().clues(40..=45), 5);
    for (symmetry, image) in SYMMETRIES {
        let results = Solver::new().minimize(&puzzles, &MinimizeOptions::new().symmetry(symmetry));
        for (puzzle, minimal) in puzzles.iter().zip(results.into_iter().map(Result::unwrap)) {
            assert_eq!(oracle::solutions(&minimal, 2), oracle::solutions(puzzle, 2), "{puzzle}");
            for cell in given_cells(puzzle) {
                let without = without_orbit(&minimal, cell, image);
                assert!(if minimal.cells()[cell] == 0 { without == minimal } else { !is_unique(&without) }, "{puzzle}");
            }
        }
    }
}

#[test]
fn boards_without_exactly_one_solution_say_why() {
    let mut dice = Dice(4);
    let mut boards = vec![Board::EMPTY, oracle::board([1; 81]), with(&with(&Board::EMPTY, 0, 9), 1, 9)];
    for clues in 25..45 {
        let board = oracle::thinned(&mut dice, clues);
        boards.extend([board, oracle::with_random_given(&mut dice, &board)]);
    }
    let results = Solver::new().minimize(&boards, &MinimizeOptions::new());
    for (board, result) in boards.iter().zip(results) {
        let expected = [Some(RateError::Unsolvable), None, Some(RateError::Multiple)];
        assert_eq!(result.err(), expected[oracle::solutions(board, 2).len()], "{board}");
    }
}

/// A failure here means that a published seed would give other puzzles. Mend the code, never the hash.
#[test]
fn a_result_depends_on_the_seed_and_the_puzzle_alone() {
    let (boards, options) = (grids(700), MinimizeOptions::new().seed(1));
    let results = everywhere(|backend| Solver::with_backend(backend).minimize(&boards, &options));
    assert_eq!(Solver::new().minimize(&boards[650..651], &options), results[650..651]);
    assert_ne!(Solver::new().minimize(&boards[..1], &options.seed(2)), results[..1]);
    let hash = hash(&results.iter().map(|result| format!("{}\n", result.unwrap())).collect::<String>());
    assert_eq!(hash, 0xc38b_3b56_dc06_1ff5, "{hash:#x}");
}

#[test]
fn the_test_for_being_minimal_agrees_with_the_oracle() {
    let mut boards = vec![Board::EMPTY, oracle::board([1; 81]), grids(1)[0]];
    for minimal in generated(&PuzzleOptions::new(), 10) {
        let (cell, solution) = (given_cells(&minimal)[3], minimal.solve().unwrap());
        let blank = (0..81).rfind(|&cell| minimal.cells()[cell] == 0).unwrap();
        let digit = solution.cells()[blank];
        boards.extend([
            minimal,
            with(&minimal, cell, 0),
            with(&minimal, blank, digit),
            with(&minimal, blank, digit % 9 + 1),
        ]);
    }
    boards.extend(generated(&PuzzleOptions::new().clues(26..=26), 20));
    let expected: Vec<bool> = boards.iter().map(is_minimal).collect();
    assert_eq!(everywhere(|backend| Solver::with_backend(backend).are_minimal(&boards)), expected);
    assert!(expected.iter().filter(|&&is_minimal| is_minimal).count() >= 10);
}

#[test]
fn both_can_be_cancelled() {
    let (boards, cancel) = (grids(2), Cancel::new());
    cancel.cancel();
    let mut results = [Ok(Board::EMPTY); 2];
    assert_eq!(Solver::new().minimize_into(&boards, &MinimizeOptions::new(), &mut results, &cancel), Err(Cancelled));
    assert_eq!(Solver::new().are_minimal_into(&boards, &mut [false; 2], &cancel), Err(Cancelled));
}
