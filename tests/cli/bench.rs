//! `bench`: what it reports, never how fast.

use crate::support::{PUZZLE, Scratch};
use serde_json::Value;
use std::time::Instant;
use sudoku_batch::Backend;

fn results(json: &str) -> Vec<Value> {
    let report: Value = serde_json::from_str(json).unwrap();
    assert_eq!(report["version"], env!("CARGO_PKG_VERSION"));
    assert_ne!(report["cpu"].as_str().unwrap(), "");
    report["results"].as_array().unwrap().clone()
}

#[test]
fn the_built_in_workloads_are_all_measured() {
    let started = Instant::now();
    let rows = results(Scratch::new().run("bench --json -j 1 --backend auto").ok());
    let seconds_in_all = started.elapsed().as_secs_f64();
    let names: Vec<_> = rows.iter().map(|row| row["workload"].as_str().unwrap()).collect();
    assert_eq!(
        names,
        [
            "solve easy",
            "solve typical",
            "solve hard",
            "count",
            "generate boards",
            "generate puzzles",
            "rate se",
            "solve 6x6",
            "solve diagonal",
            "solve 16x16",
            "generate 16x16"
        ]
    );
    let figure = |row: usize, name: &str| rows[row][name].as_f64().unwrap();
    // Three of the five repeats took at least the median, so the times that are claimed must fit into the run.
    let claimed = (0..rows.len()).map(|row| 3.0 * figure(row, "records") * figure(row, "nanoseconds_per_record") / 1e9);
    assert!(claimed.clone().all(|seconds| seconds > 0.0) && claimed.sum::<f64>() <= seconds_in_all);
    assert!(figure(0, "sweeps_per_puzzle") < figure(1, "sweeps_per_puzzle"));
    assert!(figure(1, "guesses_per_puzzle") < figure(2, "guesses_per_puzzle"));
    assert!((0..4).all(|row| (0.1..=1.0).contains(&figure(row, "lanes_full"))));
    assert!(rows[4]["lanes_full"].is_null());
}

#[test]
fn a_file_is_measured_on_every_back_end_and_its_faults_are_named() {
    let scratch = Scratch::new();
    scratch.write("a\"b.txt", format!("{PUZZLE}\n{}\n", &PUZZLE[1..]));
    let outcome = scratch.run("bench a\"b.txt --json -j 2");
    let rows = results(outcome.expect(1));
    assert!(outcome.stderr.contains("a\"b.txt:2: "), "{outcome:?}");
    let expected: Vec<_> =
        Backend::available().flat_map(|backend| [(backend.name(), 1), (backend.name(), 2)]).collect();
    let measured: Vec<_> =
        rows.iter().map(|row| (row["backend"].as_str().unwrap(), row["threads"].as_u64().unwrap())).collect();
    assert_eq!(measured, expected);
    assert!(rows.iter().all(|row| row["workload"] == "a\"b.txt"));
}

#[test]
fn the_table_has_a_header_and_a_row_and_ends_with_the_best_rate() {
    let outcome = Scratch::new().pipe("bench - -j 1 --backend auto", PUZZLE);
    let lines: Vec<Vec<&str>> = outcome.ok().lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!((lines.len(), lines[0][0], lines[2][0]), (7, "sudoku", "workload"));
    assert_eq!((lines[3].len(), &lines[3][..3]), (9, &["-", Backend::default().name(), "1"][..]));
    assert_eq!(lines[6], ["-", Backend::default().name(), &format!("{}/s", lines[3][3]), "at", "-j", "1"]);
}

#[test]
fn the_table_fits_80_columns_whatever_the_name() {
    let (scratch, name) = (Scratch::new(), "long-".repeat(20) + "name.txt");
    scratch.write(&name, PUZZLE);
    let outcome = scratch.run(&format!("bench {name} -j 2 --backend auto"));
    assert!(outcome.ok().lines().all(|line| line.chars().count() <= 80), "{}", outcome.ok());
    assert_eq!(outcome.ok().matches("-name.txt ").count(), 3);
}

#[test]
fn a_file_without_puzzles_is_refused() {
    Scratch::new().pipe("bench -", "# nothing\n").refused("no puzzle to measure");
    Scratch::new().run("bench missing.txt").refused("missing.txt");
}
