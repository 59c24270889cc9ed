//! Other sides and rules, from the generators through files to the solver.

use crate::support::{Scratch, lines};
use sudoku_batch::{GridGenerator, PuzzleOptions, Rules};

#[test]
fn generated_puzzles_are_the_librarys_whatever_the_threads_and_parts() {
    let rules = Rules::parse("diagonal", 6).unwrap();
    let made = GridGenerator::new(&rules, 5, &PuzzleOptions::new().clues(9..=36)).unwrap().generate(0..300).unwrap();
    let text = |puzzle: &[u8]| puzzle.iter().map(|&cell| char::from(b".123456"[usize::from(cell)])).collect::<String>();
    let whole = lines(made.puzzles.chunks(36).map(|puzzle| text(puzzle) + ",diagonal"));
    let command = "generate puzzles --seed 5 --size 6 --rules diagonal --clues 9-";
    let run = |more: &str| Scratch::new().run(&format!("{command} {more}")).ok().to_owned();
    assert_eq!(run("-n 300 -j 1"), whole);
    assert_eq!(run("-n 300 -j 5 --backend portable"), whole);
    assert_eq!(run("-n 7") + &run("-n 293 --start 7"), whole);
    assert_eq!(run("-n 300 --part 1/2") + &run("-n 300 --part 2/2"), whole);
}

#[test]
fn generated_puzzles_read_back_with_their_rules_in_every_format() {
    let scratch = Scratch::new();
    for options in ["--size 4", "--rules box=3x2+anti-king", "--size 16 --rules diagonal"] {
        let made = scratch.run(&format!("generate puzzles -n 3 --seed 1 {options} --with-solution"));
        let solutions = lines(made.ok().lines().map(|line| line.rsplit(',').next().unwrap()));
        for output in ["a.txt", "a.txt -f grid", "a.csv", "a.jsonl", "a.parquet"] {
            scratch.run(&format!("generate puzzles -n 3 --seed 1 {options} -o {output}")).ok();
            let file = output.split(' ').next().unwrap();
            assert_eq!(scratch.run(&format!("solve {file} -f line")).ok(), solutions, "{options} {output}");
        }
    }
}

#[test]
fn there_are_288_boards_of_side_4() {
    let scratch = Scratch::new();
    let boards = scratch.run("generate boards -n 288 --seed 1 --size 4");
    assert_eq!(boards.ok().lines().collect::<std::collections::HashSet<_>>().len(), 288);
    scratch.run("generate boards -n 289 --seed 1 --size 4").refused("only 288");
}

#[test]
fn what_cannot_be_generated_is_refused_with_the_cause() {
    for (arguments, cause) in [
        ("boards --size 4 --rules anti-king", "no finished board"),
        ("boards --size 6 --first 2", "only for classic 9×9"),
        ("boards --size 6 --rules windoku", "windoku needs"),
        ("boards --size 9 --rules box=2x3", "doesn't fit"),
        ("puzzles --rules killer", "killer"),
        ("puzzles --size 16 --level easy", "16×16"),
        ("puzzles --rules diagonal --with-rating", "diagonal"),
        ("puzzles --size 6 --clues 7", "8 to 36 clues"),
    ] {
        Scratch::new().run(&format!("generate {arguments} -n 1 --seed 1")).refused(cause);
    }
}

const SMALL: &str = ".2.3....1..4....";

#[test]
fn all_solutions_are_listed_under_any_rules() {
    let scratch = Scratch::new();
    scratch.write("a", "................\n11..............\njunk\n");
    let listed = scratch.run("solve a --size 4 --all -f csv");
    let rows: Vec<&str> = listed.expect(1).lines().skip(1).collect();
    assert_eq!(rows[..288].iter().collect::<std::collections::HashSet<_>>().len(), 288);
    assert_eq!(rows[288..], ["11..............,,unsolvable", ",,invalid"]);
    assert!(listed.stderr.contains("a:2: row 1 has two 1s"), "{}", listed.stderr);
    // There are 48 boards of side 4 whose diagonals hold every digit.
    let limited = scratch.run("solve ................ --size 4 --rules diagonal --all --limit 48 -f csv");
    assert_eq!(limited.ok().lines().filter(|row| row.contains(",diagonal,") && row.ends_with(",limit")).count(), 48);
}

#[test]
fn one_run_has_one_side_whatever_empty_files_are_among_its_inputs() {
    let scratch = Scratch::new();
    scratch.write("empty", "");
    scratch.write("header.csv", "puzzle\n");
    scratch.write("small", lines([SMALL]));
    scratch.write("classic", lines([crate::support::PUZZLE]));
    assert_eq!(scratch.run("convert empty small header.csv small").ok(), lines([SMALL, SMALL]));
    scratch.run("convert classic -o classic.gz").ok();
    scratch.run("convert small classic.gz -o both").refused("the first input has classic 4×4");
}

#[test]
fn zero_is_no_blank_where_it_is_a_digit() {
    let scratch = Scratch::new();
    let made = scratch.run("generate puzzles -n 1 --seed 1 --size 16 --clues 200-");
    let lower = |symbol| "123456789ABCDEFG".find(symbol).map_or(symbol, |at| char::from(b"0123456789ABCDEF"[at]));
    let puzzle: String = made.ok().chars().map(lower).collect();
    assert_eq!(scratch.pipe("convert", &puzzle).ok(), puzzle);
    scratch.pipe("convert --blank 0", &puzzle).refused("0 is a digit");
}

#[test]
fn pencil_marks_are_solved_counted_and_written_again() {
    use crate::support::{PUZZLE, SOLUTION};
    let scratch = Scratch::new();
    let marks = sudoku_batch::Marks::from(PUZZLE.parse::<sudoku_batch::Board>().unwrap()).to_string();
    // The first cell's true digit is 4.
    scratch.write("a", lines([marks.clone(), marks.replacen('4', ".", 1)]));
    assert_eq!(scratch.run("count a").ok(), "1\n0\n");
    assert_eq!(scratch.run("solve a").expect(1), lines([SOLUTION, "unsolvable"]));
    assert_eq!(scratch.run("convert a").ok(), scratch.read("a"));
    assert!(scratch.run("solve a --all -f csv").expect(1).contains(&format!("\n{marks},{SOLUTION},ok\n")));
    scratch.run("canon a").refused("pencil marks");
}
