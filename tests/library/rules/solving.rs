//! Solving, counting, listing and minimizing. A large batch runs in the lanes, and a lone puzzle in the search.

use super::naive::{JIGSAW_6, JIGSAW_9, Naive, variants};
use crate::oracle::Dice;
use std::time::Duration;
use sudoku_batch::{
    Backend, Board, Cancel, Cancelled, Filter, GridFamily, GridGenerator, Grids, MinimizeOptions, PuzzleOptions,
    RateError, Rules, Solver,
};

const LIMIT: usize = 12;

/// Puzzles with no solution, one or several, and few enough blanks for the naive solver.
fn samples(naive: &Naive, count: usize, dice: &mut Dice) -> Vec<u8> {
    let grids = GridFamily::new(&naive.rules, 2).unwrap().generate(0..4).unwrap();
    let most_blanks =
        naive.area() * [100, 80, 68, 60, 50, 40][[4, 6, 9, 12, 16, 25].partition_point(|&it| it < naive.side)] / 100;
    let sample = |(case, grid): (usize, &[u8])| {
        let (mut puzzle, order) = (grid.to_vec(), dice.order(naive.area()));
        order[..most_blanks - dice.below(most_blanks / 3)].iter().for_each(|&cell| puzzle[cell] = 0);
        if case % 3 == 0 {
            puzzle[order[0]] = 1 + dice.below(naive.side) as u8;
        }
        puzzle
    };
    grids.chunks(naive.area()).cycle().take(count).enumerate().flat_map(sample).collect()
}

/// Runs `work` on one thread, so that a batch stays whole.
fn undivided<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(work)
}

/// Checks a batch, and each of its puzzles alone, against the naive solver. Returns the counts.
fn check<'a>(puzzles: Grids<'_>, naive_of: impl Fn(usize) -> &'a Naive) -> Vec<u64> {
    let run = |backend| {
        let solver = Solver::with_backend(backend);
        undivided(|| (solver.count_grids(puzzles, LIMIT as u64), solver.solve_grids(puzzles)))
    };
    let (counts, solved) = run(Backend::default());
    assert!(run(Backend::PORTABLE) == (counts.clone(), solved.clone()), "{}", naive_of(0).name);
    for (index, solved) in solved.chunks(naive_of(0).area()).enumerate() {
        let (naive, puzzle, alone) = (naive_of(index), puzzles.get(index), puzzles.slice(index..index + 1));
        let (name, expected) = (format!("{}: {puzzle:?}", naive.name), naive.solutions(puzzle, LIMIT).len());
        let listed = Solver::new().solve_all_grids(alone, LIMIT as u64, &Cancel::new()).unwrap();
        let mut listed: Vec<&[u8]> = listed.chunks(naive.area()).collect();
        assert_eq!([counts[index] as usize, listed.len()], [expected; 2], "{name}");
        assert!(listed.iter().all(|solution| naive.is_solution(puzzle, solution)), "{name}");
        listed.sort_unstable();
        assert!(listed.is_sorted_by(|a, b| a < b), "{name}");
        assert!(if expected == 0 { solved.iter().all(|&cell| cell == 0) } else { naive.is_solution(puzzle, solved) });
        assert_eq!(Solver::new().solve_grids(alone), solved, "{name}");
    }
    counts
}

#[test]
fn every_side_and_rule_agrees_with_the_naive_solver() {
    let (mut dice, mut all) = (Dice(2), Vec::new());
    for naive in variants() {
        let cells = samples(&naive, if naive.side < 16 { 70 } else { 33 }, &mut dice);
        all.extend(check(Grids::new(&naive.rules, &cells).unwrap(), |_| &naive));
    }
    assert!((0..=LIMIT as u64).all(|count| all.contains(&count)));
}

#[test]
fn each_puzzle_may_have_its_own_rules() {
    let turned = |words: &str| format!("jigsaw={}", words[7..].chars().rev().collect::<String>());
    let sets = [
        (6, [JIGSAW_6, &turned(JIGSAW_6), "box=3x2", "classic", "diagonal"]),
        (9, [JIGSAW_9, &turned(JIGSAW_9), "classic", "windoku", &turned(JIGSAW_9)]),
    ];
    for (side, words) in sets {
        let naives = words.map(|words| Naive::new(side, words));
        let samples = naives.each_ref().map(|naive| samples(naive, 30, &mut Dice(3)));
        let rules: Vec<Rules> = (0..150).map(|index| naives[index % 5].rules.clone()).collect();
        let puzzle = |index: usize| &samples[index % 5][index / 5 * side * side..][..side * side];
        let cells: Vec<u8> = (0..150).flat_map(puzzle).copied().collect();
        check(Grids::with_rules(&rules, &cells).unwrap(), |index| &naives[index % 5]);
    }
}

#[test]
fn a_classic_puzzle_gets_the_solution_that_a_board_gets() {
    let rules = [Rules::parse("diagonal", 9).unwrap(), Rules::CLASSIC];
    let solved = undivided(|| Solver::new().solve_grids(Grids::with_rules(&rules, &[0; 162]).unwrap()));
    assert_eq!(solved[81..], *Board::EMPTY.solve().unwrap().cells());
}

#[test]
fn known_totals_are_counted_on_every_back_end_and_listed() {
    // With the first row given. Sudoku X has 8,640 boards at side 6, and there are 576 Latin squares of side 4.
    let totals =
        [(4, "classic", 288 / 24), (4, "box=1x4", 576 / 24), (6, "diagonal", 12), (6, "classic", 28_200_960 / 720)];
    for (side, words, total) in totals {
        let rules = Rules::parse(words, side).unwrap();
        let puzzle: Vec<u8> = (0..side * side).map(|cell| if cell < side { cell as u8 + 1 } else { 0 }).collect();
        let puzzle = Grids::new(&rules, &puzzle).unwrap();
        for backend in Backend::available() {
            assert_eq!(
                Solver::with_backend(backend).count_grids(puzzle, u64::MAX),
                [total],
                "{side} {words} {backend}"
            );
        }
        let listed = Solver::new().solve_all_grids(puzzle, u64::MAX, &Cancel::new()).unwrap();
        let distinct: std::collections::HashSet<&[u8]> = listed.chunks(side * side).collect();
        assert_eq!([distinct.len(), listed.len() / (side * side)], [total as usize; 2]);
        assert_eq!(
            GridFamily::new(&rules, 1).unwrap().total(),
            (1..=side as u128).product::<u128>() * u128::from(total)
        );
    }
}

/// These are too hard for the naive solver, and take the search through restarts and many clauses.
#[test]
fn the_lanes_and_the_search_agree_on_hard_puzzles() {
    for (side, words) in [(9, "anti-knight"), (12, "classic")] {
        let rules = Rules::parse(words, side).unwrap();
        let made = GridGenerator::new(&rules, 3, &PuzzleOptions::new()).unwrap().generate(0..3).unwrap();
        for mut puzzle in made.puzzles.chunks(side * side).map(<[u8]>::to_vec) {
            *puzzle.iter_mut().find(|cell| **cell != 0).unwrap() = 0;
            let puzzle = Grids::new(&rules, &puzzle).unwrap();
            let listed = Solver::new().solve_all_grids(puzzle, 20_000, &Cancel::new()).unwrap().len() / (side * side);
            assert!(listed > 1);
            assert_eq!(Solver::new().count_grids(puzzle, 20_000), [listed as u64]);
        }
    }
}

#[test]
fn a_blank_board_of_any_side_is_solved() {
    for naive in variants() {
        let blank = vec![0; naive.area()];
        let solved = Solver::new().solve_grids(Grids::new(&naive.rules, &blank).unwrap());
        assert!(naive.is_solution(&blank, &solved), "{}", naive.name);
    }
}

#[test]
fn minimize_leaves_only_clues_that_are_needed() {
    for naive in variants().iter().filter(|naive| naive.side <= 6) {
        let cells = samples(naive, 70, &mut Dice(4));
        let (puzzles, options) = (Grids::new(&naive.rules, &cells).unwrap(), MinimizeOptions::new().seed(1));
        let minimize = |puzzles: Grids<'_>| {
            let (mut minimal, mut results) = (vec![9; puzzles.cells().len()], vec![Ok(()); puzzles.len()]);
            undivided(|| {
                Solver::new().minimize_grids_into(puzzles, &options, &mut minimal, &mut results, &Cancel::new())
            })
            .unwrap();
            (minimal, results)
        };
        let (minimal, results) = minimize(puzzles);
        let were_minimal = Filter::new().minimal().accepts_grids(puzzles, &Cancel::new()).unwrap();
        for (index, minimal) in minimal.chunks(naive.area()).enumerate() {
            let solutions = naive.solutions(puzzles.get(index), 2);
            assert_eq!(results[index], [Err(RateError::Unsolvable), Ok(()), Err(RateError::Multiple)][solutions.len()]);
            assert_eq!(minimize(puzzles.slice(index..index + 1)).0, minimal);
            assert_eq!(were_minimal[index], results[index].is_ok() && minimal == puzzles.get(index));
            if results[index].is_ok() {
                assert_eq!(naive.solutions(minimal, 2), solutions);
                assert!(naive.is_minimal(minimal, |puzzle| naive.solutions(puzzle, 2).len() == 1), "{}", naive.name);
            } else {
                assert!(minimal.iter().all(|&cell| cell == 0));
            }
        }
    }
}

#[test]
fn an_endless_count_can_be_cancelled() {
    // The first stays in the lanes, and the second is too deep for them.
    for side in [8, 25] {
        let (rules, blank, cancel) = (Rules::classic(side).unwrap(), vec![0; side * side], Cancel::new());
        std::thread::scope(|scope| {
            scope.spawn(|| {
                std::thread::sleep(Duration::from_millis(100));
                cancel.cancel();
            });
            let outcome =
                Solver::new().count_grids_into(Grids::new(&rules, &blank).unwrap(), u64::MAX, &mut [0], &cancel);
            assert_eq!(outcome, Err(Cancelled));
        });
    }
}
