//! `generate boards` and `-c`.

use crate::support::{Scratch, as_grid, lines};
use sudoku_batch::{Backend, BoardFamily};

fn grids(family: BoardFamily, count: usize) -> String {
    family.iter().take(count).map(as_grid).collect::<Vec<_>>().join("\n")
}

fn families() -> [(&'static str, BoardFamily); 4] {
    let (uniform, shift) = (BoardFamily::uniform(9), BoardFamily::shift());
    [
        ("--seed 9", uniform),
        ("--seed 9 --first 2", uniform.with_first(2).unwrap()),
        ("--family shift", shift),
        ("--family shift --first 1", shift.with_first(1).unwrap()),
    ]
}

#[test]
fn the_output_is_the_librarys_for_any_threads_and_back_end() {
    let scratch = Scratch::new();
    for (options, family) in families() {
        let (as_lines, as_grids) = (lines(family.iter().take(10_000)), grids(family, 10_000));
        let backends = Backend::available().map(|backend| format!("--backend {backend}"));
        for how in ["-j 1", "-j 2", "-j 7"].map(String::from).into_iter().chain(backends) {
            let command = format!("generate boards -n 10k {options} {how}");
            assert!(scratch.run(&command).ok() == as_lines, "{command}");
            assert!(scratch.run(&format!("{command} -f grid")).ok() == as_grids, "{command}");
        }
    }
}

#[test]
fn start_continues_a_run_and_reaches_the_last_board() {
    let scratch = Scratch::new();
    for (options, family) in families() {
        let run = |range: &str| scratch.run(&format!("generate boards {options} {range}"));
        assert!(run("-n 4001").ok().to_owned() + run("--start 4001 -n 999").ok() == run("-n 5000").ok());
        let last = family.total() - 1;
        assert_eq!(run(&format!("--start {last} -n 1")).ok(), lines(family.get(last)));
        run(&format!("--start {last} -n 2")).refused("only");
        run(&format!("--start {} -n 1", u128::MAX)).refused("only");
    }
}

#[test]
fn every_format_is_written() {
    let scratch = Scratch::new();
    for (options, family) in families() {
        let boards = || family.iter_from(70).take(80);
        let run = |how: &str| scratch.run(&format!("generate boards --start 70 -n 80 {options} {how}")).ok().to_owned();
        assert_eq!(run("-f csv"), format!("board\n{}", lines(boards())));
        assert_eq!(run("-f jsonl"), lines(boards().map(|board| format!(r#"{{"board":"{board}"}}"#))));
        assert_eq!(run("-f grid --crlf"), run("-f grid").replace('\n', "\r\n"));
        assert_eq!(run("-f pretty"), scratch.pipe("convert -f pretty", lines(boards())).ok());
        for name in ["out.csv.gz", "out.jsonl.zst"] {
            run(&format!("-o {name}"));
            assert_eq!(scratch.run(&format!("convert {name}")).ok(), lines(boards()));
        }
    }
}

#[test]
fn parts_add_up_to_the_whole() {
    let scratch = Scratch::new();
    for (options, _) in families() {
        for (format, count, parts) in
            [("line", 1000, 3), ("grid", 4000, 3), ("grid", 2, 5), ("csv", 2, 5), ("pretty", 7, 2)]
        {
            let command = format!("generate boards {options} --start 5 -n {count} -f {format}");
            let part = |part| scratch.run(&format!("{command} --part {part}/{parts}")).ok().to_owned();
            assert!((1..=parts).map(part).collect::<String>() == scratch.run(&command).ok(), "{command}");
        }
    }
    let last = scratch.run("generate boards -n 1e12 --seed 1 --part 1000000000000/1000000000000");
    assert_eq!(last.ok(), lines(BoardFamily::uniform(1).get(999_999_999_999)));
}

#[test]
fn a_drawn_seed_is_printed_and_repeats_the_run() {
    let scratch = Scratch::new();
    let [one, other] = [(); 2].map(|()| scratch.run("generate boards -n 3 -q"));
    assert_ne!(one.ok(), other.ok());
    let seed = one.stderr.split_whitespace().last().unwrap();
    assert_eq!(scratch.run(&format!("generate boards -n 3 --seed {seed}")).ok(), one.ok());
}

#[test]
fn what_makes_no_sense_is_refused() {
    let scratch = Scratch::new();
    for (options, words) in [
        ("-n 5 --part 1/2", "--part needs --seed"),
        ("-n 5 --family shift --seed 1", "takes no --seed"),
        ("-n 5 --first 0", "from 1 to 9"),
        ("-n 5 --first 10", "from 1 to 9"),
        ("-n 5 --start -1", "negative"),
        ("-n 1e22", "6,670,903,752,021,072,936,960"),
        ("--seed 1", "-n <N>"),
    ] {
        scratch.run(&format!("generate boards {options}")).refused(words);
    }
}

#[test]
fn the_short_form_writes_shift_grids_to_sudoku_txt() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run("-c 2000").ok(), "");
    assert_eq!(scratch.read("sudoku.txt").len(), 2000 * 163 - 1);
    assert!(scratch.read("sudoku.txt") == grids(BoardFamily::shift(), 2000));
    scratch.run("-c 2 --first 7 --crlf -j 1 -q -o other.txt").ok();
    assert_eq!(scratch.read("other.txt"), grids(BoardFamily::shift().with_first(7).unwrap(), 2).replace('\n', "\r\n"));
}

#[test]
fn a_bad_short_form_leaves_sudoku_txt_alone() {
    let scratch = Scratch::new();
    scratch.write("sudoku.txt", "precious");
    for (arguments, words) in [
        ("-c eee", "not a whole number"),
        ("-c -100", "negative"),
        ("-c 0", "1 or more"),
        ("-c 1.5", "not a whole number"),
        ("-c", "a value is required"),
        ("-c -c 1", "a value is required"),
        ("-abc 1", "unexpected argument '-a'"),
        ("", "Usage:"),
        ("-c 1e40", "too large"),
        ("-c 2903041", "sudoku generate boards -n 2903041"),
        ("-c 1 -s puzzles.txt", "cannot be used with"),
        ("-s puzzles.txt --first 1", "cannot be used with"),
    ] {
        scratch.run(arguments).refused(words);
        assert_eq!((scratch.read("sudoku.txt").as_str(), scratch.names().len()), ("precious", 1), "{arguments}");
    }
}
