//! `verify`.

use crate::support::{PUZZLE, SOLUTION, Scratch, as_grid, finish, lines, pairs, patiently};
use std::io::{BufRead, BufReader, Write};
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
    assert!(short.stderr.contains("has 3,000 records and --puzzles has 5,000"), "{}", short.stderr);

    let long = verify(lines(&solutions) + SOLUTION);
    assert_eq!(long.expect(1), "5001 checked, 1 wrong\n");
    assert!(long.stderr.starts_with("boards:5001: --puzzles has no puzzle left"), "{}", long.stderr);
    assert!(long.stderr.contains("has 5,001 records and --puzzles has 5,000"), "{}", long.stderr);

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
    scratch.run("verify boards -o scores.csv").refused("--each");
    scratch.run("verify boards --each -o boards").refused("boards");
    scratch.run("verify --each --puzzles boards -o boards").refused("boards");
}

/// Answers to [`PUZZLE`], each with its fields under `--each`: right, missing, short, with two wrong blanks, with a given
/// and a blank left out, and right again.
fn predictions() -> [(String, String); 6] {
    let read = |board: String, grade: &str| (board.clone(), format!("{board},49,{grade}"));
    [
        read(SOLUTION.into(), "49,0,ok,0"),
        (String::new(), ",49,0,,invalid,".into()),
        (SOLUTION[1..].into(), ",49,0,,invalid,".into()),
        read(format!("84{}", &SOLUTION[2..]), "47,0,wrong,2"),
        read(format!("4..{}", &SOLUTION[3..]), "48,1,wrong,0"),
        read(SOLUTION.into(), "49,0,ok,0"),
    ]
}

const GRADES: &str = "board,blanks,right,changed,status,clashes\n";

#[test]
fn each_prediction_is_graded_in_its_place() {
    let scratch = Scratch::new();
    let (boards, grades): (Vec<String>, Vec<String>) = predictions().into_iter().unzip();
    scratch.write("predictions", lines(&boards).repeat(1000));
    scratch.write("puzzles", lines([PUZZLE; 6000]));
    let each = "verify predictions --from line --puzzles puzzles --each";
    assert!(scratch.run(each).expect(1) == "ok\ninvalid\ninvalid\nwrong\nwrong\nok\n".repeat(1000));
    for threads in [1, 5] {
        let outcome = scratch.run(&format!("{each} -f csv -j {threads}"));
        assert!(outcome.expect(1) == GRADES.to_owned() + &lines(&grades).repeat(1000), "{threads} threads");
    }
    assert_eq!(scratch.run("verify predictions --from line --puzzles puzzles").expect(1), "6000 checked, 4000 wrong\n");
    assert_eq!(scratch.run("verify predictions --puzzles puzzles").expect(1), "6000 checked, 4000 wrong\n");
}

#[test]
fn any_completion_is_ok_and_what_is_unknown_stays_empty() {
    let scratch = Scratch::new();
    let open = format!("{:.<81}", "4");
    let outcome = scratch.pipe("verify --each -f csv", format!("{open},{SOLUTION}\n"));
    assert_eq!(outcome.ok(), format!("{GRADES}{SOLUTION},80,,0,ok,0\n"));
    assert_eq!(
        scratch.pipe("verify --each -f jsonl", SOLUTION).ok(),
        lines([format!(
            r#"{{"board":"{SOLUTION}","blanks":null,"right":null,"changed":null,"status":"ok","clashes":0}}"#
        )])
    );
    assert_eq!(
        scratch.pipe("verify --each --append", format!("id,puzzle,solution\n7,{PUZZLE},{SOLUTION}\n")).ok(),
        format!("id,puzzle,solution,blanks,right,changed,status,clashes\n7,{PUZZLE},{SOLUTION},49,49,0,ok,0\n")
    );
}

#[test]
fn the_column_to_check_must_be_named_where_several_could_be_meant() {
    let scratch = Scratch::new();
    let boards = predictions().map(|(board, _)| board);
    let rows = lines(boards.iter().map(|board| format!("{PUZZLE},{SOLUTION},{board}")));
    let object = |board| format!(r#"{{"puzzle":"{PUZZLE}","solution":"{SOLUTION}","prediction":"{board}"}}"#);
    scratch.write("r.csv", format!("puzzle,solution,prediction\n{rows}"));
    scratch.write("r.jsonl", lines(boards.iter().map(object)));
    scratch.run("filter r.csv -o r.parquet").ok();
    for file in ["r.csv", "r.jsonl", "r.parquet"] {
        scratch.run(&format!("verify {file}")).refused("--column");
        let named = scratch.run(&format!("verify {file} --column prediction --each -f csv"));
        assert_eq!(named.expect(1), GRADES.to_owned() + &lines(predictions().map(|(_, grade)| grade)), "{file}");
        assert!(!named.stderr.contains("solution"), "{}", named.stderr);
    }
    let junk_first = format!("puzzle,solution,prediction\n{PUZZLE},{SOLUTION},no idea\n{rows}");
    for input in [junk_first, lines(boards[1..].iter().map(object))] {
        scratch.pipe("verify", input).refused("--column");
    }
    assert_eq!(scratch.pipe("verify", format!("question,answer\n{PUZZLE},{SOLUTION}\n")).stderr, "");
    assert!(scratch.run("verify --help").ok().contains("the board to check"));
}

#[test]
fn the_wrong_digits_of_a_board_in_play_are_named_before_its_blanks() {
    let scratch = Scratch::new();
    let said = |puzzle: &str, played: String| {
        scratch.write("puzzle", puzzle);
        let outcome = scratch.pipe("verify --puzzles puzzle", played);
        assert_eq!(outcome.expect(1), "1 checked, 1 wrong\n");
        outcome.stderr.lines().next().unwrap().split_once(":1: ").unwrap().1.to_owned()
    };
    let blanks = "47 cells are blank, the first in row 1, column 4";
    // A 5 in the first cell clashes with no given.
    assert_eq!(said(PUZZLE, format!("58{}", &PUZZLE[2..])), format!("r1c1 holds a wrong digit; {blanks}"));
    assert_eq!(
        said(PUZZLE, format!("547{}", &PUZZLE[3..])),
        format!("r1c1, r1c2 and r1c3 hold wrong digits; {blanks}")
    );
    assert_eq!(said(PUZZLE, format!("48{}", &PUZZLE[2..])), format!("no digit is wrong, but {blanks}"));
    assert_eq!(said(PUZZLE, format!("5{}", &SOLUTION[1..])), "r1c1 holds a wrong digit; row 1 has two 5s");
    assert_eq!(said(&".".repeat(81), format!("58{}", &PUZZLE[2..])), blanks);
}

#[test]
fn answers_keep_the_side_and_the_rules_of_their_puzzles() {
    let scratch = Scratch::new();
    let (classic, diagonal) = ("1234341221434321", "1234341243212143");
    scratch.write("puzzles", lines([format!("{:.<16},diagonal", "123").as_str(); 4]));
    let answers = lines([classic, &format!("It is {diagonal}."), SOLUTION, diagonal]);
    let grades = scratch.pipe("verify --puzzles puzzles --each -f csv", &answers);
    let [wrong, right] = [format!("{classic},13,,0,wrong,4"), format!("{diagonal},13,,0,ok,0")];
    assert_eq!(grades.expect(1), GRADES.to_owned() + &lines([&wrong, &right, ",13,,,invalid,", &right]));
    assert!(grades.stderr.contains(":1: diagonal 1 has two 1s"), "{}", grades.stderr);

    let boards = lines([classic, diagonal, diagonal]);
    assert_eq!(scratch.pipe("verify --distinct", &boards).expect(1), "3 checked, 0 wrong, 1 repeated\n");
    assert_eq!(scratch.pipe("verify --rules diagonal", &boards).expect(1), "3 checked, 1 wrong\n");
    for options in ["--size 6 --rules anti-king", "--size 16", "--rules windoku"] {
        let boards = scratch.run(&format!("generate boards -n 3 --seed 1 {options}"));
        assert_eq!(scratch.pipe("verify", boards.ok()).ok(), "3 checked, 0 wrong\n");
    }
    scratch.write("marks", "123456789".repeat(81));
    scratch.pipe("verify --puzzles marks", SOLUTION).refused("not pencil marks");
}

#[test]
fn an_array_of_shifted_tokens_is_refused() {
    let scratch = Scratch::new();
    scratch.write("puzzles", lines([PUZZLE; 2]));
    let verify = |boards: [&str; 2]| {
        scratch.pipe("convert -o boards.npy", lines([SOLUTION; 2])).ok();
        let mut array = std::fs::read(scratch.path("boards.npy")).unwrap();
        array.truncate(array.len() - 2 * 81);
        array.extend(boards.concat().bytes().map(|digit| digit - b'1'));
        scratch.write("boards.npy", array);
        scratch.run("verify boards.npy --puzzles puzzles")
    };
    let (nearly, noise) = (format!("5{}", &SOLUTION[1..]), "123456789".repeat(9));
    verify([SOLUTION; 2]).refused("each digit minus one");
    verify([&noise, &nearly]).refused("each digit minus one");
    assert_eq!(verify([&noise; 2]).expect(1), "2 checked, 2 wrong\n");
}

#[test]
fn each_answers_a_waiting_pipe_at_once() {
    let scratch = Scratch::new();
    scratch.write("puzzles", lines([PUZZLE; 6]));
    let mut child = scratch.command("verify --each --from line --puzzles puzzles").spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let answers = patiently(move || {
        let mut answers = BufReader::new(stdout).lines();
        predictions().map(|(board, _)| {
            stdin.write_all(lines([board]).as_bytes()).unwrap();
            answers.next().unwrap().unwrap()
        })
    });
    assert_eq!(answers.expect("an answer is held back"), ["ok", "invalid", "invalid", "wrong", "wrong", "ok"]);
    finish(child);
}
