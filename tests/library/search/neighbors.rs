//! Neighbours, against trying every digit everywhere.

use super::support::{everywhere, generated, given_cells, is_minimal, is_unique, with};
use crate::oracle;
use std::collections::BTreeSet;
use sudoku_batch::{Board, BoardFamily, Cancel, Cancelled, NeighborOptions, PuzzleOptions, Solver};

/// Every other board that the removals and additions can lead to, and whose givens don't clash.
fn within_reach(puzzle: &Board, remove: usize, add: usize) -> Vec<Board> {
    let mut boards = BTreeSet::from([*puzzle]);
    for _ in 0..remove {
        boards =
            boards.iter().flat_map(|board| given_cells(board).into_iter().map(|cell| with(board, cell, 0))).collect();
    }
    for _ in 0..add {
        let mut larger = BTreeSet::new();
        for board in &boards {
            for cell in (0..81).filter(|&cell| board.cells()[cell] == 0) {
                let is_peer = |other: usize| {
                    other / 9 == cell / 9
                        || other % 9 == cell % 9
                        || (other / 27, other % 9 / 3) == (cell / 27, cell % 9 / 3)
                };
                let seen =
                    (0..81).filter(|&other| is_peer(other)).fold(0, |seen, other| seen | 1 << board.cells()[other]);
                larger.extend((1..=9).filter(|digit| (seen >> digit) & 1 == 0).map(|digit| with(board, cell, digit)));
            }
        }
        boards = larger;
    }
    boards.into_iter().filter(|board| board != puzzle).collect()
}

fn sorted_neighbors(puzzle: &Board, options: NeighborOptions) -> Vec<Board> {
    let mut neighbors = Solver::new().neighbors(&[*puzzle], &options).remove(0);
    neighbors.sort();
    neighbors
}

/// The oracle would take minutes for the larger sizes, so there the solver counts, which is tested against it.
fn assert_equals_brute_force(puzzle: &Board, remove: usize, add: usize) -> usize {
    let boards = within_reach(puzzle, remove, add);
    let counts = Solver::new().count(&boards, 2);
    let expected: Vec<Board> =
        boards.into_iter().zip(counts).filter(|&(_, count)| count == 1).map(|(board, _)| board).collect();
    let found = sorted_neighbors(puzzle, NeighborOptions::new(remove, add).unwrap());
    assert!(found == expected, "{{-{remove}+{add}}} of {puzzle}: {} for {}", found.len(), expected.len());
    found.len()
}

#[test]
fn every_size_equals_brute_force() {
    // The more clues a puzzle has, the fewer can be added, so a nearly full one keeps {-3+2} within reach.
    let sparse = generated(&PuzzleOptions::new().clues(25..=25), 1)[0];
    let grid = BoardFamily::uniform(2).get(0).unwrap();
    for remove in 0..=3 {
        for add in 0..=2 {
            let puzzle = if (remove, add) == (3, 2) || (remove, add) == (2, 2) { with(&grid, 40, 0) } else { sparse };
            let count = assert_equals_brute_force(&puzzle, remove, add);
            assert!(count > 0 || remove > add || add == 0, "{{-{remove}+{add}}}");
        }
    }
}

#[test]
fn the_oracle_finds_the_same_neighbors_and_the_same_minimal_ones() {
    let puzzle = generated(&PuzzleOptions::new().clues(28..=28), 1)[0];
    let expected: Vec<Board> = within_reach(&puzzle, 1, 1).into_iter().filter(is_unique).collect();
    assert_eq!(sorted_neighbors(&puzzle, NeighborOptions::default()), expected);

    let puzzle = generated(&PuzzleOptions::new(), 1)[0];
    let all = sorted_neighbors(&puzzle, NeighborOptions::default());
    let minimal: Vec<Board> = all.iter().copied().filter(is_minimal).collect();
    assert!(!minimal.is_empty() && minimal.len() < all.len());
    assert_eq!(sorted_neighbors(&puzzle, NeighborOptions::default().minimal(true)), minimal);
}

#[test]
fn few_clues_and_their_many_solutions_change_nothing() {
    let puzzle = generated(&PuzzleOptions::new().clues(21..=21), 1)[0];
    assert!(assert_equals_brute_force(&puzzle, 1, 1) + assert_equals_brute_force(&puzzle, 2, 1) > 0);
}

#[test]
fn a_parent_may_have_no_solution_or_several() {
    let puzzle = generated(&PuzzleOptions::new(), 1)[0];
    let (first, blank) = (given_cells(&puzzle)[0], (0..9).find(|&cell| puzzle.cells()[cell] == 0).unwrap());
    let (several, clashing) = (with(&puzzle, first, 0), with(&puzzle, blank, puzzle.cells()[first]));
    assert!(oracle::clashes(clashing.cells()));
    for (parent, remove, add) in
        [(several, 0, 1), (several, 1, 1), (clashing, 1, 0), (clashing, 1, 1), (clashing, 2, 1)]
    {
        assert!(assert_equals_brute_force(&parent, remove, add) > 0, "{parent}");
    }
    let hopeless = [Board::EMPTY, oracle::board([1; 81])];
    assert_eq!(Solver::new().neighbors(&hopeless, &NeighborOptions::new(3, 2).unwrap()), [[], []]);
}

#[test]
fn the_order_is_the_same_everywhere() {
    let (puzzles, options) = (generated(&PuzzleOptions::new(), 12), NeighborOptions::default());
    let lists = everywhere(|backend| Solver::with_backend(backend).neighbors(&puzzles, &options));
    assert_eq!(Solver::new().neighbors(&puzzles[7..8], &options), lists[7..8]);
}

#[test]
fn pieces_are_bounded_and_an_error_or_a_cancel_ends_them() {
    let (puzzles, options) = (generated(&PuzzleOptions::new().clues(30..=30), 2), NeighborOptions::new(3, 2).unwrap());
    let (cancel, mut pieces) = (Cancel::new(), 0);
    let outcome = Solver::new().stream_neighbors(&puzzles, &options, &cancel, |parent, piece| {
        assert!(parent == 0 && (1..=4096).contains(&piece.len()));
        pieces += 1;
        if pieces < 3 { Ok(()) } else { Err(Cancelled) }
    });
    assert_eq!((outcome, pieces), (Err(Cancelled), 3));
    let outcome = Solver::new().stream_neighbors(&puzzles, &options, &cancel, |_, _| {
        cancel.cancel();
        Ok(())
    });
    assert_eq!(outcome, Err(Cancelled));
}
