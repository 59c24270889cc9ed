//! `solve`, `count`, `convert` and `-s`: their answers, bytes, messages and exit status.

use crate::oracle::{self, Dice};
use crate::support::{PUZZLE, SOLUTION, Scratch, as_grid, lines, puzzles_and_solutions};
use std::collections::BTreeSet;
use sudoku_batch::{Backend, Board};

fn clashing() -> String {
    format!("99{}", ".".repeat(79))
}

/// [`SOLUTION`] without its 1s and 2s, which can be swapped.
fn ambiguous() -> Board {
    SOLUTION.replace(['1', '2'], ".").parse().unwrap()
}

#[test]
fn answers_are_the_same_for_any_threads_back_end_and_source() {
    let (scratch, (puzzles, solutions)) = (Scratch::new(), puzzles_and_solutions(1, 3000));
    scratch.write("p.txt", &puzzles);
    for backend in Backend::available() {
        for threads in [1, 2, 7] {
            let solve = format!("solve -j {threads} --backend {backend}");
            assert!(scratch.run(&format!("{solve} p.txt")).ok() == solutions, "{solve}");
            assert!(scratch.pipe(&solve, &puzzles).ok() == solutions, "{solve} from a pipe");
        }
    }
    assert!(scratch.run("solve p.txt --no-mmap").ok() == solutions);
}

#[test]
fn files_of_any_length_get_one_answer_a_record() {
    let scratch = Scratch::new();
    for count in [0, 1, 2, 63, 64, 65, 255, 256, 257, 511, 512, 513, 3195, 3196, 3197, 3198, 6392, 6393, 6394] {
        let (puzzles, solutions) = puzzles_and_solutions(2, count);
        scratch.write("p.txt", puzzles);
        for threads in [1, 3] {
            let outcome = scratch.run(&format!("solve p.txt -j {threads}"));
            assert!(outcome.ok() == solutions && outcome.stderr.is_empty(), "{count} puzzles");
        }
    }
}

#[test]
fn a_puzzle_with_several_solutions_gets_the_same_one_wherever_it_stands() {
    let (scratch, mut dice) = (Scratch::new(), Dice(7));
    let several: Vec<Board> = (0..30).map(|clues| oracle::thinned(&mut dice, clues)).collect();
    let alone: Vec<String> = several.iter().map(|puzzle| scratch.pipe("solve", lines([puzzle])).ok().into()).collect();
    for (puzzle, solution) in several.iter().zip(&alone) {
        assert!(oracle::is_solution(puzzle, &solution.parse().unwrap()));
    }
    let (mut input, mut expected) = (String::new(), String::new());
    for round in 0..150 {
        let ((puzzles, solutions), pick) = (puzzles_and_solutions(round, dice.below(40)), dice.below(several.len()));
        input += &(puzzles + &lines([several[pick]]));
        expected += &(solutions + &alone[pick]);
    }
    scratch.write("p.txt", &input);
    for backend in Backend::available() {
        assert!(scratch.run(&format!("solve p.txt -j 1 --backend {backend}")).ok() == expected, "{backend}");
        assert!(scratch.pipe(&format!("solve -j 5 --backend {backend}"), &input).ok() == expected, "{backend}");
    }
}

#[test]
fn counts_agree_with_the_oracle_and_a_reached_limit_is_reported() {
    let (scratch, mut dice) = (Scratch::new(), Dice(11));
    let mut puzzles: Vec<Board> = (0..120).map(|i| oracle::thinned(&mut dice, 28 + i % 20)).collect();
    puzzles.extend(puzzles.clone().iter().map(|puzzle| oracle::with_random_given(&mut dice, puzzle)));
    puzzles.push(clashing().parse().unwrap());
    let counts: Vec<usize> = puzzles.iter().map(|puzzle| oracle::solutions(puzzle, usize::MAX).len()).collect();
    scratch.write("p.txt", lines(&puzzles));
    for command in ["count p.txt", "count p.txt --limit 0"] {
        let outcome = scratch.run(command);
        assert_eq!((outcome.ok(), outcome.stderr.as_str()), (lines(&counts).as_str(), ""));
    }
    let limited = scratch.run("count p.txt --limit 3 -f csv");
    let row = |(puzzle, &n): (&Board, &usize)| format!("{puzzle},{},{}", n.min(3), if n >= 3 { "limit" } else { "ok" });
    assert_eq!(limited.ok(), format!("puzzle,solutions,status\n{}", lines(puzzles.iter().zip(&counts).map(row))));
    let reached = counts.iter().filter(|&&count| count >= 3).count();
    assert!(limited.stderr.contains(&format!("{reached} records reached")), "{}", limited.stderr);
}

#[test]
fn only_a_limit_that_nobody_asked_for_is_a_fault() {
    let (scratch, empty) = (Scratch::new(), ".".repeat(81));
    for (command, limit) in [("count", "1M"), ("solve --all", "1k")] {
        let outcome = scratch.pipe(&format!("{command} -q"), &empty);
        assert_eq!(outcome.expect(1), scratch.pipe(&format!("{command} --limit {limit}"), &empty).ok());
        assert!(outcome.stderr.contains("1 record reached the default limit"), "{}", outcome.stderr);
    }
}

#[test]
fn a_damaged_line_is_named_and_shifts_no_answer() {
    let (scratch, (puzzles, solutions)) = (Scratch::new(), puzzles_and_solutions(3, 5000));
    for damaged in [0, 1, 2500, 4999] {
        let spoil =
            |text: &str, with: &str| lines(text.lines().enumerate().map(|(i, l)| if i == damaged { with } else { l }));
        let input = spoil(&puzzles, &PUZZLE[1..]);
        scratch.write("p.txt", &input);
        let (file, pipe) = (scratch.run("solve p.txt -j 3"), scratch.pipe("solve -j 2", &input));
        assert!(file.expect(1) == spoil(&solutions, "invalid") && pipe.expect(1) == file.expect(1));
        assert!(file.stderr.starts_with(&format!("p.txt:{}: ", damaged + 1)), "{}", file.stderr);
        assert!(pipe.stderr.contains(&format!(":{}: ", damaged + 1)), "{}", pipe.stderr);
    }
}

#[test]
fn a_flood_of_short_lines_gets_a_word_for_each() {
    let scratch = Scratch::new();
    scratch.write("p.txt", format!("{PUZZLE}\n{}{PUZZLE}\n", "x\n".repeat(300_000)));
    let expected = format!("{0}\n{1}{0}", as_grid(SOLUTION), "invalid\n\n".repeat(300_000));
    for threads in [1, 3] {
        assert!(scratch.run(&format!("solve p.txt -f grid -j {threads}")).expect(1) == expected);
    }
}

#[test]
fn the_first_ten_are_named_then_their_total() {
    let scratch = Scratch::new();
    scratch.write("a.txt", lines([PUZZLE, &clashing()]));
    scratch.write("b.txt", format!("# a comment\n{}", lines([PUZZLE, &clashing()]).repeat(2000)));
    let outcome = scratch.run("solve a.txt b.txt -q -j 3");
    assert!(outcome.expect(1) == lines([SOLUTION, "unsolvable"]).repeat(2001));
    let named = lines((1..=9).map(|i| format!("b.txt:{}: two 9s in row 1", 2 * i + 1)));
    let total = "sudoku: 2,001 unsolvable of 4,002 records; the first 10 are named";
    assert_eq!(outcome.stderr, format!("a.txt:2: two 9s in row 1\n{named}{total}\n"));
}

#[test]
fn each_format_has_its_exact_bytes() {
    let (scratch, clashing) = (Scratch::new(), clashing());
    scratch.write("p.txt", lines([PUZZLE, &clashing, &PUZZLE[1..]]));
    let output = |arguments: &str| scratch.run(&format!("{arguments} p.txt")).expect(1).to_owned();
    assert_eq!(output("solve"), format!("{SOLUTION}\nunsolvable\ninvalid\n"));
    assert_eq!(output("solve --crlf"), format!("{SOLUTION}\r\nunsolvable\r\ninvalid\r\n"));
    assert_eq!(output("solve -f grid"), format!("{}\nunsolvable\n\ninvalid\n", as_grid(SOLUTION)));
    assert_eq!(output("solve -f grid --crlf"), output("solve -f grid").replace('\n', "\r\n"));
    assert_eq!(
        output("solve -f csv"),
        format!("puzzle,solution,status\n{PUZZLE},{SOLUTION},ok\n{clashing},,unsolvable\n,,invalid\n")
    );
    assert_eq!(output("count"), "1\n0\ninvalid\n");
    assert_eq!(
        output("count -f jsonl"),
        lines([
            format!(r#"{{"puzzle":"{PUZZLE}","solutions":1,"status":"ok"}}"#),
            format!(r#"{{"puzzle":"{clashing}","solutions":0,"status":"ok"}}"#),
            r#"{"puzzle":null,"solutions":null,"status":"invalid"}"#.into(),
        ])
    );
    assert_eq!(output("convert --blank 0"), lines([PUZZLE, &clashing, "invalid"]).replace('.', "0"));
    assert_eq!(output("convert -f grid"), format!("{}\n{}\ninvalid\n", as_grid(PUZZLE), as_grid(&clashing)));
    assert_eq!(output("convert -f csv"), format!("puzzle,status\n{PUZZLE},ok\n{clashing},ok\n,invalid\n"));
}

#[test]
fn convert_carries_solutions_along() {
    let scratch = Scratch::new();
    let csv = scratch.pipe("convert -f csv", format!("quizzes,solutions\n{PUZZLE},{SOLUTION}\n"));
    assert_eq!(csv.ok(), format!("puzzle,solution,status\n{PUZZLE},{SOLUTION},ok\n"));
    assert_eq!(scratch.pipe("convert", csv.ok()).ok(), lines([PUZZLE]));
}

#[test]
fn an_input_without_records_is_no_error() {
    let scratch = Scratch::new();
    for input in ["", "# only a comment\n", "puzzle,solution\n"] {
        assert_eq!(scratch.pipe("solve -f grid", input).ok(), "");
        assert_eq!(scratch.pipe("count -f csv", input).ok(), "puzzle,solutions,status\n");
    }
}

#[test]
fn append_keeps_the_lines() {
    let (scratch, clashing) = (Scratch::new(), clashing());
    let golf = scratch.pipe("solve --append", lines(["2", PUZZLE, "# kept", &clashing]));
    assert_eq!(golf.expect(1), format!("2\n{PUZZLE},{SOLUTION}\n# kept\n{clashing},unsolvable\n"));
    scratch.write("a.csv", format!("id;puzzle\n7;{PUZZLE}\n"));
    scratch.write("b.csv", format!("name;puzzle\nx;{PUZZLE}\n"));
    let row = format!("7;{PUZZLE};1\n");
    assert_eq!(scratch.run("count a.csv a.csv --append").ok(), format!("id;puzzle;solutions\n{row}{row}"));
    assert_eq!(scratch.run("count a.csv b.csv --append -o out.csv").status, Some(2));
    assert_eq!(scratch.names(), ["a.csv", "b.csv"]);
}

#[test]
fn all_lists_each_solution_with_an_empty_line_between_puzzles() {
    let (scratch, several) = (Scratch::new(), ambiguous());
    scratch.write("p.txt", lines([&several.to_string(), PUZZLE, &clashing()]));
    let outcome = scratch.run("solve --all p.txt");
    let groups: Vec<&str> = outcome.expect(1).split("\n\n").collect();
    let mut found: Vec<Board> = groups[0].lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(groups[1..], [SOLUTION, "unsolvable\n"]);

    let grids: Vec<String> = found.iter().map(as_grid).collect();
    let expected = format!("{}\n\n{}\n\nunsolvable\n", grids.join("\n"), as_grid(SOLUTION));
    assert_eq!(scratch.run("solve --all p.txt -f grid").expect(1), expected);
    let limited = scratch.run("solve --all --limit 2 p.txt -f csv");
    let rows = lines(found[..2].iter().map(|solution| format!("{several},{solution},limit")));
    assert!(limited.expect(1).starts_with(&format!("puzzle,solution,status\n{rows}{PUZZLE},{SOLUTION},ok\n")));
    assert!(limited.stderr.contains("1 record reached"), "{}", limited.stderr);

    let mut all = oracle::solutions(&several, usize::MAX);
    found.sort();
    all.sort();
    assert_eq!(found, all);
}

#[test]
fn all_may_write_far_more_than_it_reads() {
    let scratch = Scratch::new();
    scratch.write("p.txt", lines([Board::EMPTY; 4]));
    let one = scratch.run("solve --all --limit 20k p.txt -j 1");
    let first = one.ok().split("\n\n").next().unwrap();
    assert_eq!(first.lines().collect::<BTreeSet<_>>().len(), 20_000);
    assert!(one.ok() == [first; 4].join("\n\n") + "\n");
    for threads in [2, 5] {
        assert!(scratch.run(&format!("solve --all --limit 20k p.txt -j {threads}")).ok() == one.ok());
    }
}

#[test]
fn pretty_says_when_a_solution_is_one_of_several() {
    let scratch = Scratch::new();
    let pretty = |puzzle: String| scratch.pipe("solve -f pretty", puzzle).ok().to_owned();
    assert!(!pretty(PUZZLE.into()).contains("several"));
    assert!(pretty(ambiguous().to_string()).contains("one of several"));
    let both = scratch.pipe("solve -f pretty", lines([&ambiguous().to_string(), PUZZLE]));
    assert_eq!(scratch.pipe("convert", both.ok()).ok().lines().skip(1).collect::<Vec<_>>(), [SOLUTION]);
}

#[test]
fn dash_s_writes_grids_to_sudoku_txt() {
    let scratch = Scratch::new();
    scratch.write("p.txt", [as_grid(PUZZLE), as_grid(PUZZLE)].join("\n"));
    assert_eq!(scratch.run("-s p.txt").ok(), "");
    let expected = [as_grid(SOLUTION), as_grid(SOLUTION)].join("\n");
    assert_eq!(scratch.read("sudoku.txt"), expected);
    scratch.run("-s sudoku.txt").refused("also an input");
    assert_eq!(scratch.read("sudoku.txt"), expected);
    scratch.run("-s p.txt -o other.txt --crlf -j 2 -q").ok();
    assert_eq!(scratch.read("other.txt"), expected.replace('\n', "\r\n"));
}

#[test]
fn stats_prints_the_summary_without_a_terminal() {
    let outcome = Scratch::new().pipe("solve --stats", lines([PUZZLE; 3]));
    assert_eq!(outcome.ok(), lines([SOLUTION; 3]));
    assert!(outcome.stderr.starts_with("sudoku: solved 3 puzzles in "), "{}", outcome.stderr);
}
