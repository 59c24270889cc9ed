//! `generate puzzles`.

use crate::support::{Scratch, as_grid, lines};
use sudoku_batch::{Generated, Level, PuzzleGenerator, PuzzleOptions, Symmetry, Technique};

fn generated(options: &PuzzleOptions, count: u128) -> Vec<Generated> {
    PuzzleGenerator::new(5, options).unwrap().generate(0..count).unwrap()
}

#[test]
fn threads_starts_and_parts_change_nothing() {
    let scratch = Scratch::new();
    let whole = lines(generated(&PuzzleOptions::new(), 900).iter().map(|made| made.puzzle));
    let run = |more: &str| scratch.run(&format!("generate puzzles --seed 5 {more}")).ok().to_owned();
    for options in ["-j 1", "-j 7", "--backend portable"] {
        assert_eq!(run(&format!("-n 900 {options}")), whole, "{options}");
    }
    assert_eq!(run("-n 301") + &run("-n 599 --start 301"), whole);
    assert_eq!(run("-n 900 --part 1/2") + &run("-n 900 --part 2/2"), whole);
}

#[test]
fn every_condition_reaches_the_generator() {
    let options = PuzzleOptions::new().clues(27..=30).symmetry(Symmetry::Mirror).level(Level::Expert);
    let pairs = lines(generated(&options, 20).iter().map(|made| format!("{},{}", made.puzzle, made.solution)));
    let command = "generate puzzles -n 20 --seed 5 --clues 27-30 --symmetry mirror --level expert --with-solution";
    assert_eq!(Scratch::new().run(command).ok(), pairs);
}

#[test]
fn each_format_has_its_fields() {
    let Generated { puzzle, solution, .. } = generated(&PuzzleOptions::new(), 1)[0];
    let run = |more: &str| Scratch::new().run(&format!("generate puzzles -n 1 --seed 5 {more}")).ok().to_owned();
    assert_eq!(run("-f csv"), format!("puzzle\n{puzzle}\n"));
    assert_eq!(run("-f csv --with-solution"), format!("puzzle,solution\n{puzzle},{solution}\n"));
    assert_eq!(run("-f jsonl --with-solution"), format!("{{\"puzzle\":\"{puzzle}\",\"solution\":\"{solution}\"}}\n"));
    assert_eq!(run("--blank 0"), format!("{puzzle}\n").replace('.', "0"));
    assert_eq!(run("-f grid --with-solution"), as_grid(puzzle).replace('.', "0") + "\n" + &as_grid(solution));
}

#[test]
fn impossible_and_too_rare_requests_leave_the_old_file() {
    let scratch = Scratch::new();
    scratch.write("out.txt", "old");
    for (options, cause) in [
        ("--clues 16", "17 to 81 clues"),
        ("--clues 26 --symmetry rotate90", "a multiple of four"),
        ("--se 13-", "no known puzzle has such a rating"),
        ("--se -1.4 --technique x-wing", "no known puzzle has such a rating"),
        ("--clues 81 --se 9.5-", "`sudoku evolve` breeds very hard ones"),
        ("--start 18446744073709551615", "a seed's puzzles are only"),
    ] {
        scratch.run(&format!("generate puzzles -n 2 --seed 5 -j 1 -o out.txt {options}")).refused(cause);
        assert_eq!((scratch.read("out.txt"), scratch.names().len()), ("old".into(), 1));
    }
}

#[test]
fn ratings_reach_the_generator_and_come_last() {
    let options = PuzzleOptions::new().se(2.5..=4.3).techniques([Technique::Pointing, Technique::XyWing]);
    let made = generated(&options, 30);
    let row = |made: &Generated| format!("{},{},{}", made.puzzle, made.solution, made.se.unwrap()).replace(' ', ",");
    let run = |more: &str| {
        let command = format!("generate puzzles -n 30 --seed 5 --se 2.5-4.3 --technique pointing,xy-wing {more}");
        Scratch::new().run(&command).ok().to_owned()
    };
    assert_eq!(run("-j 3"), lines(made.iter().map(|made| made.puzzle)));
    let rows = lines(made.iter().map(row));
    assert_eq!(run("--with-solution --with-rating -j 1"), rows);
    assert_eq!(run("--with-rating --with-solution -f csv"), format!("puzzle,solution,se,technique\n{rows}"));
}
