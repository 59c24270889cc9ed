//! Every back end, and the one-puzzle solver, against the oracle.

use crate::oracle::{self, Dice};
use std::collections::HashSet;
use std::sync::LazyLock;
use sudoku_batch::{Backend, Board, Cancel, Cancelled, Solver};

const LIMIT: usize = 50;

/// Unique, multiple, unsolvable and clashing puzzles, each with its count up to `LIMIT`.
static MIXED: LazyLock<Vec<(Board, u64)>> = LazyLock::new(|| {
    let dice = &mut Dice(1);
    let mut puzzles = vec![Board::EMPTY, oracle::grid(dice), oracle::board([1; 81])];
    for i in 0..40 {
        let minimal = oracle::minimal(dice);
        puzzles.extend([minimal, oracle::with_random_given(dice, &minimal), oracle::with_random_given(dice, &minimal)]);
        puzzles.extend([oracle::thinned(dice, 26 + i), oracle::thinned(dice, 28), oracle::thinned(dice, 33)]);
        let mut damaged = *oracle::thinned(dice, 42 + i).cells();
        damaged[dice.below(81)] = dice.below(9) as u8 + 1;
        puzzles.push(oracle::board(damaged));
    }
    puzzles.into_iter().map(|puzzle| (puzzle, oracle::solutions(&puzzle, LIMIT).len() as u64)).collect()
});

fn solvers() -> impl Iterator<Item = Solver> {
    Backend::available().map(Solver::with_backend)
}

fn sparse(dice: &mut Dice, givens: usize) -> Board {
    (0..givens).fold(Board::EMPTY, |board, _| oracle::with_random_given(dice, &board))
}

#[test]
fn the_mixture_has_every_kind() {
    for counts in [0..1, 1..2, 2..LIMIT as u64, LIMIT as u64..u64::MAX] {
        assert!(MIXED.iter().filter(|(_, count)| counts.contains(count)).count() >= 20, "{counts:?}");
    }
}

#[test]
fn batches_of_every_size_match_the_oracle() {
    let dice = &mut Dice(2);
    for size in [0, 1, 2, 8, 9, 63, 64, 65, 127, 128, 129, 255, 256, 257, 511, 512, 513, 1023, 1024, 1025, 3000] {
        let (puzzles, counts): (Vec<Board>, Vec<u64>) = (0..size).map(|_| MIXED[dice.below(MIXED.len())]).unzip();
        for solver in solvers() {
            for limit in [0, 1, 2, LIMIT as u64] {
                let expected: Vec<u64> = counts.iter().map(|&count| count.min(limit)).collect();
                assert_eq!(solver.count(&puzzles, limit), expected, "{solver:?}, {size} puzzles, limit {limit}");
            }
            let solutions = solver.solve(&puzzles);
            assert_eq!(solutions.len(), size);
            for ((puzzle, count), solution) in puzzles.iter().zip(&counts).zip(solutions) {
                assert_eq!(solution.is_some(), *count > 0, "{solver:?} {puzzle}");
                assert!(solution.is_none_or(|solution| oracle::is_solution(puzzle, &solution)), "{solver:?} {puzzle}");
            }
        }
    }
}

#[test]
fn one_puzzle_at_a_time_matches_the_oracle() {
    for &(puzzle, count) in MIXED.iter() {
        assert_eq!(puzzle.count_solutions(LIMIT as u64), count, "{puzzle}");
        let distinct: HashSet<Board> = puzzle.solutions().take(LIMIT).collect();
        assert_eq!(distinct.len() as u64, count, "{puzzle}");
        assert!(distinct.iter().all(|solution| oracle::is_solution(&puzzle, solution)), "{puzzle}");
    }
}

#[test]
fn the_solution_picked_depends_on_the_puzzle_alone() {
    let dice = &mut Dice(3);
    let mut puzzles: Vec<Board> = MIXED.iter().map(|&(puzzle, _)| puzzle).collect();
    puzzles.extend((0..1500).map(|i| sparse(dice, 5 + i % 21)));
    let alone: Vec<Option<Board>> = puzzles.iter().map(Board::solve).collect();
    for solver in solvers() {
        let order = dice.order(puzzles.len());
        let shuffled: Vec<Board> = order.iter().map(|&i| puzzles[i]).collect();
        for (&i, solution) in order.iter().zip(solver.solve(&shuffled)) {
            assert_eq!(solution, alone[i], "{solver:?} {}", puzzles[i]);
            assert!(solution.is_none_or(|solution| oracle::is_solution(&puzzles[i], &solution)));
        }
    }
}

#[test]
fn both_solvers_agree_on_sparse_boards_and_large_counts() {
    let dice = &mut Dice(4);
    let mut puzzles: Vec<Board> = (0..600).map(|i| sparse(dice, 12 + i % 16)).collect();
    puzzles.extend((0..100).map(|_| oracle::thinned(dice, 27)));
    let expected: Vec<u64> = puzzles.iter().map(|puzzle| puzzle.count_solutions(300)).collect();
    for solver in solvers() {
        assert_eq!(solver.count(&puzzles, 300), expected, "{solver:?}");
    }
}

#[test]
fn any_two_clashing_givens_leave_no_solution() {
    let grid = oracle::grid(&mut Dice(5));
    let mut puzzles = Vec::new();
    for (a, b) in (0..81).flat_map(|a| (0..a).map(move |b| (a, b))) {
        for mut cells in [[0; 81], *grid.cells()] {
            (cells[a], cells[b]) = (grid.cells()[a], grid.cells()[a]);
            puzzles.extend(oracle::clashes(&cells).then(|| oracle::board(cells)));
        }
    }
    for solver in solvers() {
        assert!(solver.solve(&puzzles).iter().all(Option::is_none), "{solver:?}");
    }
}

#[test]
fn large_counts_are_exact_whoever_finishes_them() {
    let dice = &mut Dice(6);
    let boards = std::iter::repeat_with(|| oracle::thinned(dice, 27));
    let counted = boards.map(|puzzle| (puzzle, puzzle.solutions().take(20_000).count() as u64));
    let (puzzles, counts): (Vec<Board>, Vec<u64>) = counted.filter(|&(_, count)| count < 20_000).take(60).unzip();
    assert!(counts.iter().any(|&count| count > 5000) && counts.iter().any(|&count| (600..4000).contains(&count)));
    assert_eq!(oracle::solutions(&puzzles[0], 20_000).len() as u64, counts[0]);
    assert_eq!(puzzles.iter().map(|puzzle| puzzle.count_solutions(u64::MAX)).collect::<Vec<_>>(), counts);
    for solver in solvers() {
        // Twice, since a short slice never sees the lanes.
        assert_eq!(solver.count(&puzzles.repeat(2), u64::MAX), counts.repeat(2), "{solver:?}");
    }
    assert_eq!(Board::EMPTY.count_solutions(54_321), 54_321);
}

/// Boards with up to some hundreds of solutions or none, whose blanks are scattered, fill a band or hold a few digits.
fn loose(dice: &mut Dice, kind: usize) -> Board {
    let grid = *oracle::grid(dice).cells();
    let is_blank = |cell: usize| match kind % 4 {
        0 => cell < 27 && dice.below(8) > 0,
        1 => grid[cell] <= 3 || dice.below(8) == 0,
        2 => dice.below(100) < 62,
        _ => cell % 9 < 2 || dice.below(100) < 40,
    };
    let blanks: Vec<bool> = (0..81).map(is_blank).collect();
    let board = oracle::board(std::array::from_fn(|cell| if blanks[cell] { 0 } else { grid[cell] }));
    if kind.is_multiple_of(5) { oracle::with_random_given(dice, &board) } else { board }
}

#[test]
fn loose_boards_have_the_oracles_solutions_listed_and_counted() {
    let dice = &mut Dice(7);
    let boards = (0..400).map(|kind| loose(dice, kind)).map(|puzzle| (puzzle, oracle::solutions(&puzzle, 1000)));
    let (puzzles, expected): (Vec<Board>, Vec<Vec<Board>>) = boards.filter(|(_, all)| all.len() < 1000).unzip();
    let counts: Vec<u64> = expected.iter().map(|all| all.len() as u64).collect();
    for range in [0..1, 2..10, 10..100, 100..1000] {
        assert!(counts.iter().filter(|count| range.contains(*count)).count() >= 5, "{range:?}");
    }
    for (puzzle, expected) in puzzles.iter().zip(&expected) {
        let listed: Vec<Board> = puzzle.solutions().collect();
        assert_eq!(listed.len(), expected.len(), "{puzzle}");
        assert_eq!(listed.iter().collect::<HashSet<_>>(), expected.iter().collect(), "{puzzle}");
        assert_eq!(puzzle.count_solutions(u64::MAX), expected.len() as u64, "{puzzle}");
    }
    for solver in solvers() {
        assert_eq!(solver.count(&puzzles.repeat(3), u64::MAX), counts.repeat(3), "{solver:?}");
    }
}

#[test]
fn a_long_list_of_a_sparse_board_has_no_repeats() {
    let dice = &mut Dice(8);
    for givens in [0, 6, 12] {
        let puzzle = oracle::thinned(dice, givens);
        let listed: HashSet<Board> = puzzle.solutions().take(20_000).collect();
        assert_eq!(listed.len(), 20_000, "{puzzle}");
        assert!(listed.iter().all(|solution| oracle::is_solution(&puzzle, solution)), "{puzzle}");
    }
}

#[test]
fn hard_puzzles_are_solved_and_proved_unique() {
    let lines = include_str!("../../data/hard.txt").lines().filter(|line| !line.starts_with('#'));
    let puzzles: Vec<Board> = lines.flat_map(|line| line.parse::<Board>().unwrap().disguises(1).take(3)).collect();
    for solver in solvers() {
        assert_eq!(solver.count(&puzzles, 2), vec![1; puzzles.len()], "{solver:?}");
        for (puzzle, solution) in puzzles.iter().zip(solver.solve(&puzzles)) {
            assert!(oracle::is_solution(puzzle, &solution.unwrap()), "{solver:?} {puzzle}");
        }
    }
}

#[test]
fn plain_boards_are_empty_where_there_is_no_solution() {
    let puzzles: Vec<Board> = MIXED.iter().map(|&(puzzle, _)| puzzle).collect();
    let mut boards = vec![oracle::board([1; 81]); puzzles.len()];
    Solver::new().solve_into_boards(&puzzles, &mut boards, &Cancel::new()).unwrap();
    assert_eq!(boards, puzzles.iter().map(|puzzle| puzzle.solve().unwrap_or(Board::EMPTY)).collect::<Vec<_>>());
}

#[test]
#[should_panic(expected = "one result for each board")]
fn a_buffer_of_another_length_is_refused() {
    let _ = Solver::new().count_into(&[Board::EMPTY], 1, &mut [0; 2], &Cancel::new());
}

#[test]
fn every_back_end_lists_solutions_in_one_order() {
    for (puzzle, _) in MIXED.iter() {
        let expected: Vec<Board> = puzzle.solutions().take(LIMIT).collect();
        for solver in solvers() {
            assert_eq!(solver.solve_all(puzzle, LIMIT as u64, &Cancel::new()).as_ref(), Ok(&expected), "{solver:?}");
        }
    }
}

/// Runs `work`, and cancels it once it has had time to get deep into its search.
fn cancelled_midway<T>(work: impl FnOnce(&Cancel) -> Result<T, Cancelled>) -> Option<Cancelled> {
    let cancel = Cancel::new();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(std::time::Duration::from_millis(30));
            cancel.cancel();
        });
        work(&cancel).err()
    })
}

#[test]
fn endless_searches_can_be_cancelled() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for solver in solvers() {
        for size in [1, 2000] {
            let (puzzles, mut counts) = (vec![Board::EMPTY; size], vec![0; size]);
            let count = |cancel: &Cancel| pool.install(|| solver.count_into(&puzzles, u64::MAX, &mut counts, cancel));
            assert_eq!(cancelled_midway(count), Some(Cancelled), "{solver:?}, {size} puzzles");
            // A thread that was still counting would never answer.
            assert_eq!(pool.broadcast(|thread| thread.index()), [0, 1, 2]);
        }
        assert_eq!(cancelled_midway(|cancel| solver.solve_all(&Board::EMPTY, u64::MAX, cancel)), Some(Cancelled));
    }
}

#[test]
fn a_thrown_switch_stops_solving() {
    let cancel = Cancel::new();
    cancel.cancel();
    for size in [1, 2000] {
        let (puzzles, mut solutions) = (vec![Board::EMPTY; size], vec![None; size]);
        assert_eq!(Solver::new().solve_into(&puzzles, &mut solutions, &cancel), Err(Cancelled));
    }
}

/// The search of each of these meets six open cells of two candidates that look like two solutions, and have none.
#[test]
fn a_dead_end_of_pairs_is_not_counted() {
    for text in [
        "2...7..6....6.......8..5..98.....17..34..........23..645...78..6..5....1..13.....",
        ".6...1.......4..581..5.7..3....6...7..2..48..7.5....1..1....9.........34...378...",
    ] {
        let puzzle: Board = text.parse().unwrap();
        assert_eq!((oracle::solutions(&puzzle, 2).len(), puzzle.count_solutions(10)), (1, 1));
        // A few puzzles would not go through the lanes.
        solvers().for_each(|solver| assert_eq!(solver.count(&[puzzle; 1000], 10), [1; 1000]));
    }
}

/// A sweep can wipe out one of two clashing givens, and a branch for another lane must not then lack it.
#[test]
fn a_clash_is_not_lost_when_a_count_is_split() {
    let sparse = [
        "...2.9..................7.32...4......313.8...9.....5..8.........1...........6.2.",
        ".9...........2.4..6........1.........34.........66......2..41....8.7............6",
    ];
    let disguises = |text: &&str| text.parse::<Board>().unwrap().disguises(1).take(60).collect::<Vec<_>>();
    let puzzles: Vec<Board> = sparse.iter().flat_map(disguises).collect();
    for solver in solvers() {
        assert_eq!(solver.count(&puzzles, 2), [0; 120], "{solver:?}");
    }
}
