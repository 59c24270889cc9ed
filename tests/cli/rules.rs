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
