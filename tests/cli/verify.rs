//! `verify`.

use crate::support::{PUZZLE, SOLUTION, Scratch, as_grid, lines, pairs};
use sudoku_batch::BoardFamily;

fn boards(count: usize) -> Vec<String> {
    BoardFamily::uniform(1).iter().take(count).map(|board| board.to_string()).collect()
}

#[test]
fn right_boards_pass_in_any_form() {
    let (scratch, boards) = (Scratch::new(), boards(3000));
    scratch.write("lines", lines(&boards));
    scratch.write("grids", lines(boards.iter().map(as_grid)));
    for outcome in [scratch.run("verify lines"), scratch.run("verify grids"), scratch.pipe("verify", lines(&boards))] {
        assert_eq!((outcome.ok(), outcome.stderr.as_str()), ("3000 checked, 0 wrong\n", ""));
    }
    assert_eq!(scratch.run("verify --distinct lines").ok(), "3000 checked, 0 wrong, 0 repeated\n");
    assert_eq!(scratch.run("verify --distinct lines grids").expect(1), "6000 checked, 0 wrong, 3000 repeated\n");
}

#[test]
fn faults_are_named_in_order_for_any_threads() {
    let (scratch, mut boards) = (Scratch::new(), boards(9000));
    boards[0] = SOLUTION.replacen('8', "4", 1);
    boards[2000] = SOLUTION[1..].into();
    boards[4000] = boards[8000].clone();
    boards[6000] = "unsolvable".into();
    boards[8999] = SOLUTION.replacen('3', ".", 1);
    scratch.write("b", lines(&boards));
    for threads in [1, 2, 7] {
        let outcome = scratch.run(&format!("verify --distinct b -j {threads}"));
        assert_eq!(outcome.expect(1), "9000 checked, 4 wrong, 1 repeated\n");
        let expected = [
            "b:1: row 1 has two 4s",
            "b:2001: 80 cells, not 81",
            "b:6001: the word `unsolvable`",
            "b:8001: repeats an earlier board",
            "b:9000: row 1, column 3 is blank",
            "sudoku: 4 wrong, 1 repeated",
        ];
        assert_eq!(outcome.stderr.lines().count(), expected.len(), "{}", outcome.stderr);
        assert!(
            outcome.stderr.lines().zip(expected).all(|(line, start)| line.starts_with(start)),
            "{}",
            outcome.stderr
        );
    }
}

#[test]
fn the_first_cell_can_be_required() {
    let scratch = Scratch::new();
    assert_eq!(scratch.pipe("verify --first 4", SOLUTION).ok(), "1 checked, 0 wrong\n");
    let outcome = scratch.pipe("verify --first 5", SOLUTION);
    assert_eq!(outcome.expect(1), "1 checked, 1 wrong\n");
    assert!(outcome.stderr.contains("the first cell is 4, not 5"));
}

#[test]
fn no_board_at_all_is_a_fault() {
    for input in ["", "# only a comment\n"] {
        let outcome = Scratch::new().pipe("verify", input);
        assert_eq!(outcome.expect(1), "0 checked, 0 wrong\n");
        assert!(outcome.stderr.contains("no board"));
    }
}

#[test]
fn a_solution_beside_its_puzzle_must_keep_the_givens() {
    let scratch = Scratch::new();
    let other = BoardFamily::shift().get(0).unwrap().to_string();
    let solutions = [SOLUTION, &other, "", &SOLUTION[1..], SOLUTION];
    let csv = lines(solutions.map(|solution| format!("{PUZZLE},{solution}")));
    let json = lines(solutions.map(|solution| format!(r#"{{"puzzle":"{PUZZLE}","solution":"{solution}"}}"#)));
    for input in [format!("quizzes,solutions\n{csv}"), csv, json] {
        let outcome = scratch.pipe("verify", input);
        assert_eq!(outcome.expect(1), "5 checked, 3 wrong\n");
        assert!(outcome.stderr.contains("row 1, column 3 is 6, but the puzzle gives 3"), "{}", outcome.stderr);
        assert!(outcome.stderr.contains("in the solution: 80 cells"), "{}", outcome.stderr);
    }
}

#[test]
fn a_file_of_puzzles_is_matched_record_by_record() {
    let (scratch, pairs) = (Scratch::new(), pairs(1, 5000));
    let mut solutions: Vec<_> = pairs.iter().map(|pair| pair.1).collect();
    // As grids, the puzzles fall into other chunks than the solutions.
    scratch.write("puzzles", lines(pairs.iter().map(|pair| as_grid(pair.0))));
    let verify = |boards: String| {
        scratch.write("boards", boards);
        scratch.run("verify boards --puzzles puzzles -j 3")
    };
    assert_eq!(verify(lines(&solutions)).ok(), "5000 checked, 0 wrong\n");

    let short = verify(lines(&solutions[..3000]));
    assert_eq!(short.expect(1), "5000 checked, 2000 wrong\n");
    assert!(short.stderr.contains("no board for the last 2,000 puzzles"), "{}", short.stderr);

    let long = verify(lines(&solutions) + SOLUTION);
    assert_eq!(long.expect(1), "5001 checked, 1 wrong\n");
    assert!(long.stderr.starts_with("boards:5001: --puzzles has no puzzle left"), "{}", long.stderr);

    solutions.swap(10, 4000);
    assert_eq!(verify(lines(&solutions)).expect(1), "5000 checked, 2 wrong\n");

    scratch.write("puzzles", lines((0..2000).map(|line| if line == 1500 { &PUZZLE[1..] } else { PUZZLE })));
    let damaged = verify(lines([SOLUTION; 2000]));
    assert_eq!(damaged.expect(1), "2000 checked, 1 wrong\n");
    assert!(damaged.stderr.contains("on line 1501 of --puzzles: 80 cells"), "{}", damaged.stderr);
}

#[test]
fn what_cannot_be_checked_is_refused() {
    let scratch = Scratch::new();
    scratch.write("boards", SOLUTION);
    scratch.run("verify boards --puzzles nowhere").refused("nowhere");
    scratch.run("verify --puzzles -").refused("both be standard input");
    scratch.run("verify boards --part 1/2").refused("--part can't work here");
}
