//! `sudoku inspect`.

use super::helpers::{filled, framed, gzip};
use crate::support::{PUZZLE as P, SOLUTION as S, Scratch};
use serde_json::{Value, json};

/// A table with a record of each kind, and a line of each kind that it skips.
fn table() -> Vec<u8> {
    let (clashing, empty, wrong) = (P.replacen('.', "3", 1), ".".repeat(81), S.replacen('4', "5", 1));
    let rows =
        format!("1,<P>,<S>\n\n# note\n2,<P>,{wrong}\n3,N/A,\nid,puzzle,solution\n4,{clashing},\n5,{empty},<S>\n");
    gzip(filled(&format!("My puzzles\nid,puzzle,solution\n{rows}")).as_bytes())
}

#[test]
fn json_has_an_object_for_each_file() {
    let scratch = Scratch::new();
    scratch.write("table", table());
    scratch.write("grids", format!("Grid 1\n{}\n", framed(".").concat()).repeat(3000));
    scratch.write("lines", filled("{\"id\": 1, \"data\": {\"grid\": \"<P>\", \"answer\": \"<S>\"}}\n"));
    scratch.write("sdk", filled("#A Someone\n[Puzzle]\n<P>\n[State]\n<S>\n"));
    scratch.write("junk.csv", filled("puzzle,solution,guess\n<P>,<S>,sorry\n<P>,<S>,<S>\n"));
    let guess = |guess| format!("{{\"puzzle\":\"<P>\",\"solution\":\"<S>\",\"guess\":\"{guess}\"}}\n");
    scratch.write("junk.jsonl", filled(&["sorry", S].map(guess).concat()));
    let outcome = scratch.run("inspect table grids lines sdk junk.csv junk.jsonl --json");
    let reports: Vec<Value> = outcome.expect(1).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let skipped = |lines: u64, first_line: u64| json!({ "lines": lines, "first_line": first_line });
    let expected = [
        json!({
            "file": "table", "wrappers": ["gzip"], "form": "lines", "puzzle_column": "puzzle",
            "solution_column": "solution", "records": 5, "invalid": 1, "unsolvable": 1, "unique": 2, "multiple": 1,
            "wrong_solutions": 2, "clues": { "0": 1, "32": 2, "33": 1 }, "skipped": 5,
            "skipped_by_reason": {
                "title": skipped(1, 1), "header": skipped(2, 2), "empty": skipped(1, 4), "comment": skipped(1, 5),
            },
        }),
        json!({
            "form": "grids", "puzzle_column": null, "records": 3000, "clues": { "32": 3000 },
            "skipped_by_reason": { "label": skipped(3000, 1), "rule": skipped(6000, 5), "empty": skipped(3000, 13) },
        }),
        json!({ "form": "JSON Lines", "puzzle_column": "grid", "solution_column": "answer", "skipped": 0 }),
        json!({ "records": 1, "skipped_by_reason": { "comment": skipped(1, 1), "section": skipped(3, 2) } }),
        json!({ "solution_column": "solution", "other_board_columns": ["guess"] }),
        json!({ "solution_column": "solution", "other_board_columns": ["guess"] }),
    ];
    assert_eq!(reports.len(), expected.len());
    for (report, expected) in reports.iter().zip(expected) {
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(report[key], *value, "{key} in {report}");
        }
    }
}

#[test]
fn text_says_how_a_file_was_read_and_draws_charts() {
    let outcome = Scratch::new().pipe("inspect", table());
    let lines: Vec<String> =
        outcome.expect(1).lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let longest_bar = format!("32 2 {}", "#".repeat(40));
    for line in ["form gzip, lines", "puzzles in column puzzle", "skipped header: 2 lines, from line 2", &longest_bar] {
        assert!(lines.iter().any(|it| it == line), "no {line:?} in {lines:#?}");
    }
}
