//! `--shards`: each file is whole in itself, and their records, in order, are those of the whole.

use crate::oracle::Dice;
use crate::support::{PUZZLE, Scratch, lines, pairs, puzzles_and_solutions};

/// The shards that `out-{}` has made, in the order of a glob.
fn shards(scratch: &Scratch) -> Vec<String> {
    scratch.names().iter().filter(|name| name.starts_with("out-")).map(|name| scratch.read(name)).collect()
}

#[test]
fn the_shards_records_are_those_of_the_whole() {
    // Each command, whether its output has a header, and what stands between its records.
    let commands = [
        ("solve p.csv", false, ""),
        ("solve p.csv -f csv", true, ""),
        ("solve p.csv --append", true, ""),
        ("convert p.csv -f grid", false, "\n"),
        ("count p.csv -f jsonl", false, ""),
        ("filter p.csv --clues 24-", true, ""),
        ("filter p.csv --clues 24- -f pretty", false, "\n"),
        ("augment p.csv -n 2 --seed 1", true, ""),
        ("generate boards -n COUNT --seed 1 -f csv", true, ""),
        ("generate boards -n COUNT --family shift -f grid", false, "\n"),
        ("generate puzzles -n COUNT --seed 1 --with-solution", false, ""),
    ];
    let mut dice = Dice(0x5a4d);
    for (round, (command, has_header, gap)) in commands.into_iter().cycle().take(4 * commands.len()).enumerate() {
        let (scratch, records) = (Scratch::new(), [1, 3, 40, 700][round % 4]);
        let row = |(id, (puzzle, _)): (usize, &(_, _))| {
            if id % 17 == 5 { format!("{id},N/A") } else { format!("{id},{puzzle}") }
        };
        scratch.write("p.csv", "id,puzzle\n".to_owned() + &lines(pairs(dice.0, records).iter().enumerate().map(row)));
        let command = command.replace("COUNT", &records.to_string());
        let (whole, count, threads) = (scratch.run(&command), [1, 2, 5, 16][dice.below(4)], 1 + dice.below(6));
        let sharded = scratch.run(&format!("{command} --shards {count} -j {threads} -o out-{{}}"));
        assert_eq!(sharded.status, whole.status, "{command}: {}", sharded.stderr);

        let whole = String::from_utf8(whole.stdout).unwrap();
        let (header, expected) = whole.split_at(if has_header { whole.find('\n').unwrap() + 1 } else { 0 });
        let shards = shards(&scratch);
        let bodies = shards.iter().map(|shard| shard.strip_prefix(header).expect("each shard has the header"));
        let joined = bodies.filter(|body| !body.is_empty()).collect::<Vec<_>>().join(gap);
        assert!(shards.len() == count && joined == expected, "{command}: {records} records in {count} shards");
    }
}

#[test]
fn a_part_writes_its_share_of_the_shards() {
    let (whole, parted) = (Scratch::new(), Scratch::new());
    let command = "generate boards -n 100 --seed 1 --shards 5 -o out-{}.csv";
    whole.run(command).ok();
    parted.run(&format!("{command} --part 2/2")).ok();
    assert_eq!(parted.names(), ["out-00002.csv", "out-00003.csv", "out-00004.csv"]);
    // More parts than shards leave some with nothing to do.
    for part in 1..=7 {
        parted.run(&format!("{command} --part {part}/7")).ok();
    }
    assert_eq!(shards(&parted), shards(&whole));
}

#[test]
fn shards_of_an_earlier_run_that_a_glob_would_read_are_refused() {
    let scratch = Scratch::new();
    let run = |count: usize| scratch.run(&format!("generate boards -n 9 --seed 1 --shards {count} -o out-{{}}.txt"));
    assert_eq!((run(4).stderr, run(4).stderr), ("".into(), "".into()));
    let before = shards(&scratch);
    run(2).refused("out-00002.txt and 1 more are left");
    assert_eq!(shards(&scratch), before);
    scratch.write("out-00001.partial.txt", "");
    run(4).refused("out-00001.partial.txt is left");
}

#[test]
fn an_input_that_is_a_shard_is_refused_before_any_is_written() {
    let scratch = Scratch::new();
    scratch.run("generate boards -n 40 --seed 1 --shards 4 -o out-{}.txt").ok();
    std::fs::hard_link(scratch.path("out-00003.txt"), scratch.path("twin.txt")).unwrap();
    let before = shards(&scratch);
    for input in ["out-00003.txt", "./out-00003.txt --part 1/2"].into_iter().chain(cfg!(unix).then_some("twin.txt")) {
        scratch.run(&format!("convert {input} --shards 4 -j 1 -o out-{{}}.txt")).refused("also an input");
    }
    assert_eq!(shards(&scratch), before);
}

#[test]
fn braces_need_shards_unless_they_name_a_folder_that_exists() {
    let scratch = Scratch::new();
    scratch.write("p.txt", lines([PUZZLE]));
    for output in ["out-{}.txt", "out-{}.txt --part 1/4", "{}/out.txt"] {
        scratch.run(&format!("solve p.txt -o {output}")).refused("--shards");
    }
    assert_eq!(scratch.names(), ["p.txt"]);
    std::fs::create_dir(scratch.path("{}")).unwrap();
    scratch.run("solve p.txt -o {}/out.txt").ok();
}

#[test]
fn a_failed_run_leaves_only_whole_shards() {
    let scratch = Scratch::new();
    let (puzzles, solutions) = puzzles_and_solutions(1, 4000);
    scratch.write("p.txt", puzzles);
    scratch.run("solve p.txt --shards 4 -o whole-{}").ok();
    assert!((0..4).map(|shard| scratch.read(&format!("whole-0000{shard}"))).collect::<String>() == solutions);
    std::fs::create_dir(scratch.path("out-00002")).unwrap();
    scratch.run("solve p.txt --shards 4 -j 2 -o out-{}").refused("out-00002");
    for name in scratch.names().iter().filter(|name| scratch.path(name).is_file() && *name != "p.txt") {
        assert!(scratch.read(name) == scratch.read(&name.replace("out", "whole")), "{name}");
        assert!(!name.ends_with(".tmp"));
    }
}

#[test]
#[cfg(unix)]
fn a_thousand_shards_need_few_open_files() {
    let scratch = Scratch::new();
    let (puzzles, solutions) = puzzles_and_solutions(1, 1500);
    scratch.write("p.txt", puzzles);
    let script = r#"ulimit -n 256; exec "$0" solve p.txt --shards 1000 -j 200 -o 'out-{}'"#;
    let mut command = std::process::Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_sudoku")]).current_dir(scratch.path(""));
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(shards(&scratch).len() == 1000 && shards(&scratch).concat() == solutions);
}

#[test]
fn what_cannot_be_sharded_is_refused_with_the_way_out() {
    let scratch = Scratch::new();
    scratch.write("p.txt", lines([PUZZLE]));
    scratch.run("solve p.txt --shards 2").refused("{}");
    scratch.run("solve p.txt --shards 2 -o out.txt").refused("{}");
    scratch.run("solve p.txt --shards 0 -o {}").refused("1 or more");
    scratch.run("solve p.txt p.txt --shards 2 -o {}").refused("sudoku convert");
    scratch.pipe("solve --shards 2 -o {}", lines([PUZZLE])).refused("sudoku convert");
    scratch.run("dedup p.txt --shards 2 -o {}").refused("every record");
    assert_eq!(scratch.names(), ["p.txt"]);
}
