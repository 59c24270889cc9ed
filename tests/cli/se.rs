//! `rate --scale se` and `explain`.

use crate::support::{PUZZLE, SOLUTION, Scratch, lines, pairs, patiently};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use sudoku_batch::{Board, Candidate, Marks, Step};

const WINGS: &str = "95.13..761465...39.73.9615.3812..9657296583..564319.8.43572169861.9.5.23.9..635..";

/// A puzzle, a full board, an empty one, a clash and a line that is too short.
fn oddities() -> String {
    lines([WINGS, SOLUTION, &".".repeat(81), &format!("11{}", ".".repeat(79)), &PUZZLE[1..]])
}

fn puzzles(count: usize) -> Vec<Board> {
    let hard = include_str!("../../data/hard.txt").lines().skip(1).take(3).map(|line| line.parse().unwrap());
    pairs(4, count).into_iter().map(|(puzzle, _)| puzzle).chain(hard).collect()
}

#[test]
fn each_record_gets_its_rating_or_its_word() {
    let scratch = Scratch::new();
    let outcome = scratch.pipe("rate --scale se", oddities());
    assert_eq!(outcome.expect(1), "4.2 xy-wing\n0.0 none\nmultiple\nunsolvable\ninvalid\n");
    assert!(outcome.stderr.contains(":3: more than one solution"), "{outcome:?}");
    let table = scratch.pipe("rate --scale se -f csv", oddities());
    let rows: Vec<&str> = table.expect(1).lines().collect();
    assert_eq!(rows[..2], ["puzzle,clues,se,technique,status", &format!("{WINGS},58,4.2,xy-wing,ok")]);
    assert_eq!(rows[3], format!("{},0,,,multiple", Board::EMPTY));
    scratch.pipe("rate --scale skfr", PUZZLE).refused("score, se");
}

#[test]
fn the_three_values_and_the_depth_are_scales_too() {
    let scratch = Scratch::new();
    let rest = "multiple\nunsolvable\ninvalid\n";
    assert_eq!(scratch.pipe("rate --scale serate", oddities()).expect(1), format!("4.2/4.2/3.2\n0.0/0.0/0.0\n{rest}"));
    assert_eq!(scratch.pipe("rate --scale te", oddities()).expect(1), format!("1\n0\n{rest}"));
    let table = |scale| scratch.pipe(&format!("rate --scale {scale} -f csv"), WINGS).ok().to_owned();
    assert_eq!(table("serate"), format!("puzzle,clues,er,ep,ed,status\n{WINGS},58,4.2,4.2,3.2,ok\n"));
    assert_eq!(table("te"), format!("puzzle,clues,te,status\n{WINGS},58,1,ok\n"));
    for (range, kept) in [("0", SOLUTION), ("1-3", WINGS)] {
        let input = lines([WINGS, SOLUTION, &".".repeat(81)]);
        assert_eq!(scratch.pipe(&format!("filter --te {range}"), input).ok(), lines([kept]));
    }
}

#[test]
fn pencil_marks_are_rated_and_explained_from_where_they_stand() {
    let (scratch, plain) = (Scratch::new(), Marks::from(WINGS.parse::<Board>().unwrap()));
    for command in ["rate --scale se", "rate --scale serate", "explain", "explain --next"] {
        assert_eq!(scratch.pipe(command, lines([plain])).ok(), scratch.pipe(command, WINGS).ok());
    }
    // The XY-Wing shows that r3c1 is not 8.
    let mut masks = *plain.masks();
    masks[18] &= !(1 << 7);
    let further = Marks::from_masks(masks).unwrap();
    let row = scratch.pipe("rate --scale se -f csv", lines([further])).ok().to_owned();
    assert!(row.contains(&format!("{further},58,1.")), "{row}");
    assert!(scratch.pipe("explain --next", lines([further])).ok().starts_with("1. Hidden Single"));
    scratch.pipe("rate --scale te", lines([further])).refused("pencil marks");
}

#[test]
fn the_ratings_and_sentences_are_the_librarys_in_order() {
    let (scratch, puzzles) = (Scratch::new(), puzzles(400));
    scratch.write("p.txt", lines(&puzzles));
    let ratings = lines(puzzles.iter().map(|puzzle| puzzle.rate_se().unwrap()));
    let sentences: Vec<String> = puzzles.iter().map(|puzzle| lines([puzzle.explain().unwrap()])).collect();
    for threads in [1, 3] {
        assert_eq!(scratch.run(&format!("rate --scale se p.txt -j {threads}")).ok(), ratings);
        assert!(scratch.run(&format!("explain p.txt -j {threads}")).ok() == sentences.join("\n"));
    }
    let parts = (1..=3).map(|part| scratch.run(&format!("explain p.txt --part {part}/3")).ok().to_owned());
    assert!(parts.collect::<String>() == sentences.join("\n"));
}

#[test]
fn a_hint_is_one_digit_after_the_steps_that_it_rests_on() {
    let expected = "\
1. XY-Wing (4.2): r1c6 (2 or 4) sees r1c3 (2 or 8) and r3c4 (4 or 8). Whichever digit r1c6 takes, r1c3 or r3c4 is 8, so r3c1 is not 8.
2. Hidden Single (1.2): box 1 has one place left for 8, so r1c3 is 8.

0.0 none

multiple

unsolvable

invalid
";
    assert_eq!(Scratch::new().pipe("explain --next", oddities()).expect(1), expected);
    assert_eq!(Scratch::new().pipe("explain --next --crlf", oddities()).expect(1), expected.replace('\n', "\r\n"));
}

#[test]
fn json_has_a_line_for_each_puzzle_with_its_typed_steps() {
    let triples = |all: &[Candidate]| all.iter().map(|it| json!([it.row, it.column, it.digit])).collect::<Value>();
    let object = |step: &Step| {
        let (technique, place, remove) = (step.technique().name(), triples(step.place()), triples(step.remove()));
        let (se, text, cells) = (step.value(), step.text(), step.cells());
        json!({"technique": technique, "se": se, "place": place, "remove": remove, "text": text, "cells": cells})
    };
    let (scratch, puzzles) = (Scratch::new(), puzzles(30));
    for is_hint in [false, true] {
        let command = if is_hint { "explain -f jsonl --next" } else { "explain -f jsonl" };
        let outcome = scratch.pipe(command, lines(&puzzles) + &lines([Board::EMPTY]));
        let mut rows = outcome.expect(1).lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        for puzzle in &puzzles {
            let explanation = puzzle.explain().unwrap();
            let steps: Value =
                if is_hint { explanation.hint() } else { explanation.steps() }.iter().map(object).collect();
            let se = explanation.rating().value();
            assert_eq!(
                rows.next(),
                Some(json!({"puzzle": puzzle.to_string(), "se": se, "steps": steps, "status": "ok"}))
            );
        }
        let empty = json!({"puzzle": Board::EMPTY.to_string(), "se": null, "steps": null, "status": "multiple"});
        assert_eq!(rows.collect::<Vec<_>>(), [empty]);
    }
}

#[test]
fn pretty_draws_the_candidates() {
    let expected = "\
[ ] marks the pattern, ( ) what a step removes, and < > what it places.
     c1   c2 c3     c4   c5 c6     c7  c8 c9
   +--------------+--------------+------------+
r1 | 9    5  [28] | 1    3  [24] | 248 7  6   |
r2 | 1    4  6    | 5    78 27   | 28  3  9   |
r3 | 2(8) 7  3    | [48] 9  6    | 1   5  24  |
   +--------------+--------------+------------+
r4 | 3    8  1    | 2    47 47   | 9   6  5   |
r5 | 7    2  9    | 6    5  8    | 3   14 14  |
r6 | 5    6  4    | 3    1  9    | 27  8  27  |
   +--------------+--------------+------------+
r7 | 4    3  5    | 7    2  1    | 6   9  8   |
r8 | 6    1  78   | 9    48 5    | 47  2  3   |
r9 | 28   9  278  | 48   6  3    | 5   14 147 |
   +--------------+--------------+------------+
1. XY-Wing (4.2): r1c6 (2 or 4) sees r1c3 (2 or 8) and r3c4 (4 or 8). Whichever digit r1c6 takes, r1c3 or r3c4 is 8, so r3c1 is not 8.
2. Hidden Single (1.2): box 1 has one place left for 8, so r1c3 is 8.


0.0 none
";
    assert_eq!(Scratch::new().pipe("explain --next -f pretty", lines([WINGS, SOLUTION])).ok(), expected);
}

#[test]
fn appended_steps_are_json_after_the_columns_of_the_input() {
    let scratch = Scratch::new();
    let row: Value = serde_json::from_str(scratch.pipe("explain -f jsonl", WINGS).ok()).unwrap();
    let appended = scratch.pipe("explain --append", format!("{{\"id\":7,\"puzzle\":\"{WINGS}\"}}\n"));
    let expected = json!({"id": 7, "puzzle": WINGS, "se": 4.2, "steps": row["steps"]});
    assert_eq!(serde_json::from_str::<Value>(appended.ok()).unwrap(), expected);

    let table = scratch.pipe("explain --append", format!("id,puzzle\n7,{WINGS}\n"));
    let quoted = table.ok().strip_prefix(&format!("id,puzzle,se,steps\n7,{WINGS},4.2,\"")).unwrap();
    let steps = quoted.strip_suffix("\"\n").unwrap().replace("\"\"", "\"");
    assert_eq!(serde_json::from_str::<Value>(&steps).unwrap(), row["steps"]);
}

#[test]
fn a_format_that_cannot_hold_steps_is_refused_before_a_file_is_made() {
    let scratch = Scratch::new();
    scratch.write("p.txt", PUZZLE);
    for option in ["-f grid", "-o steps.npy"] {
        scratch.run(&format!("explain p.txt {option}")).refused("can't hold steps");
    }
    assert_eq!(scratch.names(), ["p.txt"]);
}

#[test]
fn the_first_ratings_of_a_very_long_job_come_at_once() {
    let scratch = Scratch::new();
    scratch.write("p.txt", include_str!("../library/se/nested.txt").repeat(5000));
    let mut child = scratch.command("rate --scale se p.txt -j 2").spawn().unwrap();
    let stdout = BufReader::new(child.stdout.take().unwrap());
    let first = patiently(move || stdout.lines().next());
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(first.unwrap().unwrap().unwrap().ends_with(" nested-chain"));
}

#[cfg(unix)]
#[test]
fn the_readmes_recipe_makes_a_graded_bank() {
    let section = include_str!("../../README.md").split_once("A graded bank").unwrap().1;
    let recipe = section.split_once("```sh\n").unwrap().1.split_once("```").unwrap().0;
    let (scratch, script) = (Scratch::new(), format!("sudoku() {{ \"$0\" \"$@\"; }}\n{recipe}"));
    let mut shell = std::process::Command::new("sh");
    assert!(
        shell
            .args(["-ec", &script, env!("CARGO_BIN_EXE_sudoku")])
            .current_dir(scratch.path(""))
            .status()
            .unwrap()
            .success()
    );
    assert!(std::fs::read(scratch.path("book.pdf")).unwrap().starts_with(b"%PDF"));
    for (name, tenths) in [("easy", 10..=14), ("medium", 15..=24), ("hard", 25..=49), ("diabolical", 50..=200)] {
        let table = scratch.read(&format!("{name}.csv"));
        assert_eq!(table.lines().count(), 501);
        for row in table.lines().skip(1) {
            let rating = row[..81].parse::<Board>().unwrap().rate_se().unwrap();
            assert!(tenths.contains(&rating.tenths()) && row.ends_with(&rating.to_string().replace(' ', ",")), "{row}");
        }
    }
}
