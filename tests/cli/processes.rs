//! The command among other processes: pipes that wait or close, and signals.

use crate::support::{PUZZLE, SOLUTION, Scratch, finish, lines, patiently, puzzles_and_solutions};
use std::io::{BufRead, BufReader, Write};
use std::process::ChildStdout;
use sudoku_batch::Board;

fn read_line(mut reader: BufReader<ChildStdout>) -> (String, BufReader<ChildStdout>) {
    let read = move || {
        let mut line = String::new();
        reader.read_line(&mut line).unwrap();
        (line, reader)
    };
    patiently(read).expect("no answer came")
}

#[test]
fn a_pipe_that_sends_one_puzzle_and_waits_gets_its_answer() {
    for (command, answer) in [("solve -j 1", SOLUTION), ("solve -j 2", SOLUTION), ("count -j 5", "1")] {
        let scratch = Scratch::new();
        let mut child = scratch.command(command).spawn().unwrap();
        let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        for _ in 0..20 {
            stdin.write_all(lines([PUZZLE]).as_bytes()).unwrap();
            let line;
            (line, stdout) = read_line(stdout);
            assert_eq!(line, lines([answer]));
        }
        drop(stdin);
        finish(child).ok();
    }
}

#[test]
fn a_closed_pipe_ends_the_run_silently() {
    let scratch = Scratch::new();
    scratch.write("p.txt", puzzles_and_solutions(1, 100).0.repeat(400));
    scratch.write("empty.txt", lines([Board::EMPTY]));
    for command in ["solve p.txt -j 1", "solve p.txt -j 2", "convert p.txt -j 5", "solve --all --limit 0 empty.txt"] {
        let mut child = scratch.command(command).spawn().unwrap();
        assert_eq!(read_line(BufReader::new(child.stdout.take().unwrap())).0.len(), 82);
        let outcome = finish(child);
        assert_eq!((outcome.status, outcome.stderr.as_str()), (Some(0), ""), "{command}");
    }
}

#[cfg(unix)]
mod unix {
    use super::*;
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Command, Stdio};

    fn wait_for_sibling(scratch: &Scratch, child: &mut Child) {
        while !scratch.names().iter().any(|name| name.ends_with(".tmp")) {
            assert!(child.try_wait().unwrap().is_none(), "the command ended early");
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
    }

    fn send(signal: i32, child: &Child) {
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    #[test]
    fn a_closed_pipe_also_ends_an_endless_search_and_a_wait_for_input() {
        let scratch = Scratch::new();
        for puzzle in [Board::EMPTY.to_string(), PUZZLE.into()] {
            let mut child = scratch.command("count --limit 0").spawn().unwrap();
            let mut stdin = child.stdin.take().unwrap();
            stdin.write_all(lines([PUZZLE]).as_bytes()).unwrap();
            let (_, stdout) = read_line(BufReader::new(child.stdout.take().unwrap()));
            stdin.write_all(lines([puzzle]).as_bytes()).unwrap();
            drop(stdout);
            finish(child).ok();
        }
    }

    #[test]
    fn a_signal_leaves_the_old_file_and_no_litter() {
        // Not SIGINT: a test run in the background inherits it as ignored.
        for signal in [libc::SIGTERM, libc::SIGALRM] {
            let scratch = Scratch::new();
            scratch.write("out.txt", "old");
            let mut child = scratch.command("solve -o out.txt").spawn().unwrap();
            let mut stdin = child.stdin.take().unwrap();
            stdin.write_all(lines([PUZZLE]).as_bytes()).unwrap();
            wait_for_sibling(&scratch, &mut child);
            send(signal, &child);
            assert_eq!(child.wait().unwrap().signal(), Some(signal));
            assert_eq!((scratch.read("out.txt"), scratch.names().len()), ("old".into(), 1));
        }
    }

    #[test]
    fn an_interrupted_search_keeps_its_finds_beside_the_old_file() {
        let scratch = Scratch::new();
        for (command, output, partial) in [
            ("evolve --clues 20 --per-family 99", "a.csv", "a.partial.csv"),
            ("evolve --clues 20 --per-family 99", "a.csv", "a.partial-2.csv"),
            ("generate puzzles", "b.jsonl.gz", "b.partial.jsonl.gz"),
            ("generate puzzles", "c.npy", "c.partial.npy"),
        ] {
            scratch.write(output, "old");
            let mut child = scratch.command(&format!("{command} -n 50M --seed 1 -o {output}")).spawn().unwrap();
            let has_rows = |name: &String| name.ends_with(".tmp") && scratch.path(name).metadata().unwrap().len() > 500;
            while !scratch.names().iter().any(has_rows) {
                assert!(child.try_wait().unwrap().is_none(), "the command ended early");
                std::thread::sleep(std::time::Duration::from_millis(2));
            }
            send(libc::SIGTERM, &child);
            send(libc::SIGTERM, &child);
            let outcome = finish(child);
            let found = scratch.run(&format!("convert {partial} -f line")).ok().to_owned();
            let count = found.lines().count();
            let said = outcome.stderr.replace(',', "");
            assert!(outcome.status.is_none() && said.contains(&format!("{partial} has the {count} ")), "{outcome:?}");
            assert!(found == scratch.run(&format!("{command} -n {count} --seed 1")).ok());
            assert_eq!(scratch.read(output), "old");
        }
        assert_eq!(scratch.names().len(), 7);
    }

    #[test]
    fn an_output_that_cannot_be_renamed_is_kept_and_named() {
        let scratch = Scratch::new();
        let mut child = scratch.command("solve -o out.txt").spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(lines([PUZZLE]).as_bytes()).unwrap();
        wait_for_sibling(&scratch, &mut child);
        std::fs::create_dir(scratch.path("out.txt")).unwrap();
        let (outcome, kept) = (finish(child), &scratch.names()[0]);
        outcome.refused(kept);
        assert_eq!(scratch.read(kept), lines([SOLUTION]));
    }

    #[test]
    fn a_mapped_file_that_shrinks_is_status_2() {
        let scratch = Scratch::new();
        scratch.write("p.txt", puzzles_and_solutions(1, 1000).0.repeat(300));
        // The command fills the pipe and waits, long before the end of its input.
        let mut child = scratch.command("convert p.txt -j 1").spawn().unwrap();
        let (_, mut stdout) = read_line(BufReader::new(child.stdout.take().unwrap()));
        std::fs::File::create(scratch.path("p.txt")).unwrap();
        std::io::copy(&mut stdout, &mut std::io::sink()).unwrap();
        finish(child).refused("--no-mmap");
    }

    #[test]
    fn a_signal_leaves_no_partial_shard() {
        let scratch = Scratch::new();
        let mut child = scratch.command("generate puzzles -n 1G --seed 1 --shards 4 -j 2 -o {}.csv").spawn().unwrap();
        wait_for_sibling(&scratch, &mut child);
        send(libc::SIGTERM, &child);
        assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGTERM));
        assert_eq!(scratch.names(), [""; 0]);
    }

    #[test]
    fn an_ignored_signal_stays_ignored() {
        let scratch = Scratch::new();
        let mut command = Command::new("sh");
        command.args(["-c", r#"trap '' HUP; exec "$0" solve -o out.txt"#, env!("CARGO_BIN_EXE_sudoku")]);
        let mut child = command.current_dir(scratch.path("")).stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(lines([PUZZLE]).as_bytes()).unwrap();
        wait_for_sibling(&scratch, &mut child);
        send(libc::SIGHUP, &child);
        finish(child).ok();
        assert_eq!(scratch.read("out.txt"), lines([SOLUTION]));
    }
}
