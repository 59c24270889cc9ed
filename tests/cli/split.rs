//! `split`. The library's tests hold its rules to their definitions.

use crate::support::{PUZZLE, Scratch, lines};
use std::collections::HashSet;
use sudoku_batch::{Assignment, Board, Cancel, Split, TestSize};

/// Some puzzles and their neighbours, each in two disguises. That is several chunks.
fn relatives(scratch: &Scratch) -> Vec<Board> {
    let parents = scratch.run("generate puzzles -n 60 --seed 1").ok().to_owned();
    let neighbors = scratch.pipe("neighbors", &parents).ok().to_owned();
    let all = scratch.pipe("augment -n 1 --seed 1 --keep", parents + &neighbors);
    all.ok().lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn it_agrees_with_the_library_however_it_is_run_and_the_sets_share_nothing() {
    let scratch = Scratch::new();
    let boards = relatives(&scratch);
    let rows: Vec<String> = boards.iter().enumerate().map(|(id, board)| format!("{id},{board}")).collect();
    scratch.write("all.csv", format!("id,puzzle\n{}", lines(&rows)));
    let assignments = Split::new(TestSize::Share(0.2), 3).assign(&boards[..], &Cancel::new()).unwrap();
    let [train, test, withheld] = [Assignment::Train, Assignment::Test, Assignment::Withheld].map(|wanted| {
        rows.iter().zip(&assignments).filter(|pair| *pair.1 == wanted).map(|pair| pair.0).collect::<Vec<_>>()
    });
    assert!(!withheld.is_empty());
    let size = (boards.len() as f64 * 0.2).round();
    for way in ["all.csv --test-size 0.2 -j 1", "--test-size 20% -j 2", &format!("all.csv --test-size {size} -j 5")] {
        let outcome =
            scratch.pipe(&format!("split {way} --seed 3 --train a.csv --test b.parquet"), scratch.read("all.csv"));
        let report =
            format!("{} records for training, {} for testing, {} withheld", train.len(), test.len(), withheld.len());
        assert_eq!(
            (outcome.ok(), outcome.stderr.replace(',', "")),
            ("", format!("sudoku: {}\n", report.replace(',', "")))
        );
        assert!(scratch.read("a.csv") == format!("id,puzzle\n{}", lines(&train)), "{way}");
        assert!(scratch.run("filter b.parquet").ok() == format!("id,puzzle\n{}", lines(&test)), "{way}");
    }
    let forms = |command: &str| -> HashSet<String> {
        scratch.pipe("canon", scratch.run(command).ok()).ok().lines().map(String::from).collect()
    };
    assert!(forms("solve a.csv").is_disjoint(&forms("solve b.parquet")));
    assert!(forms("convert a.csv").is_disjoint(&forms("neighbors b.parquet")));
}

#[test]
fn an_unreadable_record_is_named_once_and_is_in_neither_set() {
    let scratch = Scratch::new();
    scratch.write("p.txt", format!("{}{}\n", scratch.run("generate puzzles -n 10 --seed 1").ok(), &PUZZLE[1..]));
    let outcome = scratch.run("split p.txt --test-size 0.3 --seed 1 --train a --test -");
    assert_eq!((outcome.expect(1).lines().count(), scratch.read("a").lines().count()), (3, 7));
    assert_eq!(outcome.stderr.matches("p.txt:11: ").count(), 1, "{}", outcome.stderr);
    assert!(outcome.stderr.contains("7 records for training, 3 for testing, 0 withheld"), "{}", outcome.stderr);
}

#[test]
fn a_refusal_leaves_both_files_as_they_were() {
    let scratch = Scratch::new();
    let boards = scratch.run("generate boards -n 20 --family shift").ok().to_owned();
    scratch.write("one-grid", scratch.pipe("minimize", boards).ok());
    scratch.write("a", "old");
    for (arguments, words) in [
        ("--test-size 5 --train a --test b", "--by puzzle"),
        ("--test-size 20 --train a --test b", "smaller --test-size"),
        ("--test-size 5 --by puzzle --train a --test ./a", "a"),
        ("--test-size 5 --by puzzle --train b --test ./b", "b"),
        ("--test-size 5 --by puzzle --train a --test one-grid", "also an input"),
        ("--test-size 5 --by puzzle --train a --test missing/b", "missing/b"),
        ("--test-size 5 --by puzzle --train a --test b --group source", "--group source"),
        ("--test-size 5 --train a --test b -o c", "--train and --test"),
        ("--test-size 5 --train a --test b --shards 2", "sudoku filter"),
        ("--test-size 1.0 --train a --test b", "a share between 0 and 1"),
        ("--test-size 0 --train a --test b", "a number of records"),
    ] {
        scratch.run(&format!("split one-grid --seed 1 {arguments}")).refused(words);
        assert_eq!((scratch.read("a"), scratch.names()), ("old".into(), vec!["a".into(), "one-grid".into()]));
    }
    if cfg!(target_os = "linux") {
        scratch
            .run("split one-grid --seed 1 --test-size 5 --by puzzle --train /dev/full --test a")
            .refused("/dev/full");
        assert_eq!((scratch.read("a"), scratch.names().len()), ("old".into(), 2));
    }
    scratch.run("split one-grid --seed 1 --test-size 5 --by puzzle --train a --test b").ok();
    assert_eq!(["a", "b"].map(|name| scratch.read(name).lines().count()), [15, 5]);
}

#[test]
fn a_column_names_the_groups_in_any_format() {
    let scratch = Scratch::new();
    let puzzles = scratch.run("generate puzzles -n 60 --seed 1").ok().to_owned();
    let rows = puzzles.lines().enumerate().map(|(row, puzzle)| format!("{},{puzzle},\"a, {}\"", row % 10, row % 6));
    scratch.write("all.csv", format!("Family,puzzle,source\n{}", lines(rows)));
    for ending in ["csv", "jsonl", "parquet"] {
        scratch.run(&format!("filter all.csv -o in.{ending}")).ok();
        for (option, groups, size) in [("", 10, 12), ("--group source", 6, 20)] {
            let command = format!("split in.{ending} --test-size {size} --seed 1 --train a --test - -f line {option}");
            let outcome = scratch.run(&command);
            let group = |puzzle| puzzles.lines().position(|it| it == puzzle).unwrap() % groups;
            let tested: HashSet<usize> = outcome.ok().lines().map(group).collect();
            assert_eq!((outcome.ok().lines().count(), tested.len()), (size, 2), "{command}");
        }
    }
    scratch.run("split all.csv --test-size 2 --seed 1 --train a --test b").refused("another column with --group");
}
