//! Pencil marks on every back end, against a naive search.

use crate::oracle::{self, Dice};
use std::sync::LazyLock;
use sudoku_batch::{Backend, Board, Cancel, Cancelled, Marks, Solver};

/// More than the solutions that are sorted, so that both orders are tried.
const LIMIT: usize = 100;

/// Up to `limit` solutions, by trying digits in the cell that has the fewest.
fn naive(masks: [u16; 81], is_set: [bool; 81], limit: usize, found: &mut Vec<Board>) {
    let Some(cell) = (0..81).filter(|&cell| !is_set[cell]).min_by_key(|&cell| masks[cell].count_ones()) else {
        return found.push(oracle::board(masks.map(|mask| mask.ilog2() as u8 + 1)));
    };
    let sees = |other: usize| {
        other / 9 == cell / 9 || other % 9 == cell % 9 || (other / 27, other % 9 / 3) == (cell / 27, cell % 9 / 3)
    };
    for digit in (0..9).map(|d| 1 << d).filter(|digit| masks[cell] & digit != 0) {
        let (mut masks, mut is_set) = (masks, is_set);
        (0..81).filter(|&other| sees(other)).for_each(|other| masks[other] &= !digit);
        (masks[cell], is_set[cell]) = (digit, true);
        if found.len() < limit {
            naive(masks, is_set, limit, found);
        }
    }
}

fn marks(masks: [u16; 81]) -> Marks {
    Marks::from_masks(masks).unwrap()
}

/// A grid with each wrong candidate added by a chance of `percent`.
fn blurred(dice: &mut Dice, percent: usize) -> [u16; 81] {
    let grid = oracle::grid(dice);
    grid.cells().map(|digit| (0..9).fold(1 << (digit - 1), |mask, d| mask | u16::from(dice.below(100) < percent) << d))
}

fn obeys(puzzle: &Marks, solution: &Board) -> bool {
    oracle::is_solution(&Board::EMPTY, solution)
        && puzzle.masks().iter().zip(solution.cells()).all(|(mask, digit)| mask >> (digit - 1) & 1 == 1)
}

/// Marks with no solution, one, a few and many, each with its solutions up to `LIMIT`.
static MIXED: LazyLock<Vec<(Marks, Vec<Board>)>> = LazyLock::new(|| {
    let dice = &mut Dice(7);
    let mut puzzles = vec![marks([Marks::ANY; 81]), marks([0; 81]), marks([1; 81]), oracle::grid(dice).into()];
    for i in 0..30 {
        let mut masks = blurred(dice, 16 + i);
        puzzles.push(marks(masks));
        (0..6).for_each(|_| masks[dice.below(81)] &= !(1 << dice.below(9)));
        puzzles.push(marks(masks));
        for clues in [28, 34] {
            let mut masks = *Marks::from(oracle::thinned(dice, clues)).masks();
            (0..i / 2).for_each(|_| masks[dice.below(81)] &= !(1 << dice.below(9)));
            puzzles.push(marks(masks));
        }
    }
    let solved = |puzzle: Marks| {
        let mut found = Vec::new();
        naive(*puzzle.masks(), [false; 81], LIMIT, &mut found);
        (puzzle, found)
    };
    puzzles.into_iter().map(solved).collect()
});

#[test]
fn the_mixture_has_every_kind() {
    for counts in [0..1, 1..2, 2..LIMIT, LIMIT..usize::MAX] {
        assert!(MIXED.iter().filter(|(_, found)| counts.contains(&found.len())).count() >= 8, "{counts:?}");
    }
}

#[test]
fn lists_match_the_naive_search() {
    for (puzzle, expected) in MIXED.iter() {
        let mut listed = Solver::new().solve_all_marks(puzzle, LIMIT as u64, &Cancel::new()).unwrap();
        assert!(listed.iter().all(|solution| obeys(puzzle, solution)), "{puzzle}");
        listed.sort();
        listed.dedup();
        assert_eq!(listed.len(), expected.len(), "{puzzle}");
    }
}

#[test]
fn counts_and_picks_are_the_same_in_every_batch_and_on_every_back_end() {
    let (dice, cancel) = (&mut Dice(8), &Cancel::new());
    let first = |(puzzle, _): &(Marks, _)| Solver::new().solve_all_marks(puzzle, 1, cancel).unwrap().pop();
    let picks: Vec<Option<Board>> = MIXED.iter().map(first).collect();
    for size in [0, 1, 5, 200] {
        let chosen: Vec<usize> = (0..size).map(|_| dice.below(MIXED.len())).collect();
        let puzzles: Vec<Marks> = chosen.iter().map(|&i| MIXED[i].0).collect();
        for solver in Backend::available().map(Solver::with_backend) {
            for limit in [0, 2, LIMIT] {
                let expected = chosen.iter().map(|&i| MIXED[i].1.len().min(limit) as u64).collect();
                assert_eq!(solver.count_marks(&puzzles, limit as u64, cancel), Ok(expected), "{solver:?} {size}");
            }
            let expected = chosen.iter().map(|&i| picks[i]).collect();
            assert_eq!(solver.solve_marks(&puzzles, cancel), Ok(expected), "{solver:?} {size}");
        }
    }
}

/// The solutions with each digit in a cell are all solutions, however deep the search and however it is split.
#[test]
fn counts_of_hard_marks_add_up() {
    let (dice, cancel) = (&mut Dice(9), &Cancel::new());
    let mut sum = 0;
    for _ in 0..6 {
        let masks = blurred(dice, 46);
        let with_digit =
            |d: usize| marks(std::array::from_fn(|cell| masks[cell] & if cell == 40 { 1 << d } else { !0 }));
        let parts = Solver::new().count_marks(&(0..9).map(with_digit).collect::<Vec<_>>(), u64::MAX, cancel).unwrap();
        let listed = Solver::new().solve_all_marks(&marks(masks), u64::MAX, cancel).unwrap();
        assert_eq!(parts.iter().sum::<u64>(), listed.len() as u64);
        sum += listed.len();
    }
    assert!(sum > 6);
}

/// The lanes guess in the many cells of three digits first, and would never get to the row that can't be filled.
#[test]
fn marks_that_trap_the_lanes_are_answered() {
    let mut masks = [Marks::ANY; 81];
    for (cell, mask) in masks.iter_mut().enumerate().take(27) {
        *mask = 0b111 << (3 * ((cell / 9 + cell / 3) % 3));
    }
    [72, 73, 75, 76, 78, 79].into_iter().for_each(|cell| masks[cell] = 0b1_0101_0101);
    assert_eq!(Solver::new().count_marks(&[marks(masks)], 2, &Cancel::new()), Ok(vec![0]));
}

#[test]
fn an_endless_search_can_be_cancelled() {
    let (cancel, open) = (Cancel::new(), marks([Marks::ANY; 81]));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(std::time::Duration::from_millis(20));
            cancel.cancel();
        });
        assert_eq!(Solver::new().count_marks(&[open], u64::MAX, &cancel), Err(Cancelled));
    });
    assert_eq!(Solver::new().solve_marks(&[open], &cancel), Err(Cancelled));
    assert_eq!(Solver::new().solve_all_marks(&open, 1, &cancel), Err(Cancelled));
}
