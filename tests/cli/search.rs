//! `minimize`, `neighbors` and `evolve`.

use crate::support::{PUZZLE, SOLUTION, Scratch, finish, lines, pairs, patiently};
use std::collections::HashSet;
use std::io::{BufRead, BufReader, Read};
use sudoku_batch::{Board, EvolveOptions, Evolved, Evolver, MinimizeOptions, NeighborOptions, Solver, Symmetry};

fn evolved(options: &EvolveOptions, count: u64) -> Vec<Evolved> {
    Evolver::new(5, options).unwrap().evolve(count).unwrap()
}

fn as_csv(puzzles: &[Evolved]) -> String {
    let row = |it: &Evolved| format!("{},{},{:.1},{}", it.puzzle, it.puzzle.clues(), it.se.value(), it.family);
    format!("puzzle,clues,se,family\n{}", lines(puzzles.iter().map(row)))
}

#[test]
fn minimize_gives_what_the_library_does_on_any_threads() {
    let (scratch, grids) = (Scratch::new(), pairs(1, 300).iter().map(|pair| pair.1).collect::<Vec<_>>());
    scratch.write("grids.txt", lines(&grids));
    let results = Solver::new().minimize(&grids, &MinimizeOptions::new().seed(3).symmetry(Symmetry::Mirror));
    for command in ["minimize -j 1", "minimise -j 5", "minimize --backend portable"] {
        let outcome = scratch.run(&format!("{command} grids.txt --seed 3 --symmetry mirror"));
        assert_eq!(outcome.ok(), lines(results.iter().map(|result| result.unwrap())), "{command}");
    }
}

#[test]
fn minimize_has_a_word_for_each_record_that_it_cannot_do() {
    let (empty, clash) = (Board::EMPTY.to_string(), format!("11{}", ".".repeat(79)));
    let minimal = Solver::new().minimize(&[SOLUTION.parse().unwrap()], &MinimizeOptions::new())[0].unwrap();
    let input = lines([SOLUTION, &empty, &clash, &PUZZLE[1..]]);
    let run = |command: &str| Scratch::new().pipe(command, &input).expect(1).to_owned();
    assert_eq!(run("minimize"), format!("{minimal}\nmultiple\nunsolvable\ninvalid\n"));
    let rows = format!("{minimal},{SOLUTION},ok\n,{empty},multiple\n,{clash},unsolvable\n,,invalid\n");
    assert_eq!(run("minimize -f csv"), format!("puzzle,parent,status\n{rows}"));
    let scratch = Scratch::new();
    for ending in ["csv", "jsonl", "parquet", "npy"] {
        scratch.pipe(&format!("minimize -o minimal.{ending}"), SOLUTION).ok();
        assert_eq!(scratch.run(&format!("convert minimal.{ending}")).ok(), lines([minimal]), "{ending}");
    }
    let appended = scratch.pipe("minimize --append", format!("id,board\n7,{SOLUTION}\n"));
    assert_eq!(appended.ok(), format!("id,board,minimal\n7,{SOLUTION},{minimal}\n"));
}

#[test]
fn neighbors_come_in_order_beside_their_parents_and_unreadable_records_are_reported() {
    let (scratch, parents) = (Scratch::new(), pairs(2, 12).iter().map(|pair| pair.0).collect::<Vec<_>>());
    scratch.write("p.txt", lines(&parents[..5]) + &PUZZLE[1..] + "\n" + &lines(&parents[5..]));
    let lists = Solver::new().neighbors(&parents, &NeighborOptions::default());
    let rows =
        lists.iter().zip(&parents).flat_map(|(list, parent)| list.iter().map(move |it| format!("{it},{parent}")));
    let expected = format!("puzzle,parent\n{}", lines(rows));
    for command in ["neighbors -j 1", "neighbours -j 5", "neighbors --backend portable"] {
        let outcome = scratch.run(&format!("{command} p.txt -f csv"));
        assert_eq!(outcome.expect(1), expected, "{command}");
        assert!(outcome.stderr.starts_with("p.txt:6: "), "{}", outcome.stderr);
    }
    let fewer = Solver::new().neighbors(&parents[..3], &NeighborOptions::new(2, 1).unwrap().minimal(true)).concat();
    assert!(!fewer.is_empty());
    assert_eq!(scratch.pipe("neighbors --remove 2 --add 1 --minimal", lines(&parents[..3])).ok(), lines(fewer));
    scratch.run("neighbors p.txt --remove 4").refused("at most 3");
}

#[test]
fn evolve_gives_what_the_library_does_on_any_threads() {
    let puzzles = evolved(&EvolveOptions::clues(17..=21).per_family(7), 20);
    let run = |more: &str| {
        Scratch::new().run(&format!("evolve -n 20 --clues -21 --per-family 7 --seed 5 {more}")).ok().to_owned()
    };
    assert_eq!(run("--time 1h"), lines(puzzles.iter().map(|it| it.puzzle)));
    for options in ["-j 1", "-j 5", "--backend portable"] {
        assert_eq!(run(&format!("-f csv {options}")), as_csv(&puzzles), "{options}");
    }
}

#[test]
fn evolve_numbers_the_families_by_record_and_reports_those_of_no_use() {
    let starts = vec![Board::EMPTY, Board::EMPTY, PUZZLE.parse().unwrap()];
    let puzzles = evolved(&EvolveOptions::se(6.5..=7.5).starting_from(starts), 15);
    let input = lines([&Board::EMPTY.to_string(), &PUZZLE[1..], PUZZLE]);
    let outcome = Scratch::new().pipe("evolve - -n 15 --se 6.5-7.5 --seed 5 -f csv", input);
    assert_eq!(outcome.expect(1), as_csv(&puzzles));
    assert!(puzzles.iter().all(|it| it.family == 2));
    assert!(outcome.stderr.contains("1 invalid") && outcome.stderr.contains("1 multiple"), "{}", outcome.stderr);
}

#[test]
fn evolve_refuses_the_impossible_and_leaves_the_old_file() {
    let scratch = Scratch::new();
    scratch.write("out.txt", "old");
    scratch.write("one.txt", lines([PUZZLE]));
    scratch.write("open.txt", lines([Board::EMPTY]));
    for (options, cause) in [
        ("-n 1 --clues 16", "at least 17 clues"),
        ("-n 1 --se 13-", "no known minimal puzzle"),
        ("-n 1", "--se <A-B>|--clues <A-B>"),
        ("-n 1 --se 9- --clues 20", "cannot be used with"),
        ("-n 1 --clues 20 --time 5x", "like 90s"),
        ("-n 1G --clues 20", "at most 100 million"),
        ("-n 1 --clues 20 --part 1/2", "its own --seed"),
        ("-n 3 --clues 20 one.txt --per-family 2", "only 2 puzzles"),
        ("-n 1 --clues 20 open.txt", "no puzzle with exactly one solution"),
    ] {
        scratch.run(&format!("evolve -o out.txt {options}")).refused(cause);
        assert_eq!((scratch.read("out.txt"), scratch.names().len()), ("old".into(), 3));
    }
}

#[test]
fn when_the_time_is_up_evolve_keeps_the_start_of_its_list() {
    let scratch = Scratch::new();
    let outcome = scratch.run("evolve -n 50M --clues 22 --seed 5 --time 0.5s -o out.csv");
    outcome.expect(1);
    let found = scratch.read("out.csv").lines().count() as u64 - 1;
    assert_eq!(scratch.read("out.csv"), as_csv(&evolved(&EvolveOptions::clues(22..=22).per_family(5_000_000), found)));
    let missing = format!("with {} of 50000000 puzzles missing", 50_000_000 - found);
    assert!(outcome.stderr.replace(',', "").contains(&missing), "{}", outcome.stderr);
}

#[test]
fn evolve_writes_each_find_at_once_so_that_a_signal_loses_none() {
    let scratch = Scratch::new();
    let mut child = scratch.command("evolve -n 1M --se 9.0- --seed 5").spawn().unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    let first = patiently(move || {
        let mut text = String::new();
        stdout.read_line(&mut text).unwrap();
        (text, stdout)
    });
    child.kill().unwrap();
    let (mut text, mut stdout) = first.expect("no puzzle came");
    stdout.read_to_string(&mut text).unwrap();
    finish(child);
    // A full block has thousands, which is more than the pipe and the reader hold.
    assert!((1..2000).contains(&text.lines().count()));
    let expected = evolved(&EvolveOptions::se(9.0..=f64::INFINITY).per_family(100_000), text.lines().count() as u64);
    assert_eq!(text, lines(expected.iter().map(|it| it.puzzle)));
}

/// Runs the manual's own commands, on fewer and less rare puzzles.
#[test]
fn the_recipe_for_a_hard_test_set_shares_no_family_with_the_training_set() {
    let manual = include_str!("../../docs/search.md");
    let (_, recipe) = manual.split_once("## A fresh, hard test set").unwrap();
    let commands = recipe.lines().take_while(|line| !line.starts_with('#'));
    let scratch = Scratch::new();
    for command in commands.filter_map(|line| line.strip_prefix("    sudoku ")) {
        scratch
            .run(
                &command
                    .replace("-n 10k", "-n 30")
                    .replace("family 20", "family 3")
                    .replace("size 500", "size 6")
                    .replace("9.5-", "9.0-"),
            )
            .ok();
    }
    let column = |file: &str, field: usize| -> Vec<String> {
        scratch.read(file).lines().skip(1).map(|row| row.split(',').nth(field).unwrap().into()).collect()
    };
    let classes = |file| column(file, 0).iter().map(|it| it.parse::<Board>().unwrap().canonical().unwrap()).collect();
    let (train, test): (HashSet<Board>, HashSet<Board>) = (classes("train.csv"), classes("test.csv"));
    assert_eq!((train.len(), test.len(), train.is_disjoint(&test)), (24, 6, true));
    assert!(column("test.csv", 3).iter().all(|family| !column("train.csv", 3).contains(family)));
    assert!(column("test.csv", 2).iter().all(|se| se.parse::<f64>().unwrap() >= 9.0));
}
