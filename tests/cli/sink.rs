//! `-o`: nothing is lost, and the name chooses format and compression.

use crate::support::{PUZZLE, SOLUTION, Scratch, finish, lines, puzzles_and_solutions};
use std::fs::{self, File};
use std::io::Read;

fn with_puzzle() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("p.txt", lines([PUZZLE]));
    scratch
}

#[test]
fn a_failed_run_leaves_the_old_file_and_no_litter() {
    let scratch = with_puzzle();
    scratch.write("out.txt", "old");
    scratch.write("prose.txt", "Call me Ishmael.\n".repeat(100_000));
    scratch.run("solve p.txt missing.txt -o out.txt").refused("missing.txt");
    scratch.run("solve p.txt prose.txt -o out.txt").refused("prose.txt");
    scratch.run("solve p.txt -o nowhere/out.txt").refused("nowhere/out.txt");
    scratch.run("solve p.txt -o nowhere/").refused("nowhere/");
    assert_eq!((scratch.read("out.txt"), scratch.names().len()), ("old".into(), 3));
}

#[test]
fn a_run_with_invalid_records_still_replaces_the_file() {
    let scratch = Scratch::new();
    scratch.write("out.txt", "old");
    scratch.pipe("solve -o out.txt", lines([PUZZLE, &PUZZLE[1..]])).expect(1);
    assert_eq!((scratch.read("out.txt"), scratch.names().len()), (lines([SOLUTION, "invalid"]), 1));
}

#[test]
fn the_name_chooses_format_and_compression() {
    let scratch = Scratch::new();
    let unpacked = |name: &str| {
        let (file, mut text) = (File::open(scratch.path(name)).unwrap(), String::new());
        match name.rsplit('.').next() {
            Some("gz") => flate2::read::MultiGzDecoder::new(file).read_to_string(&mut text).unwrap(),
            Some("zst") => zstd::Decoder::new(file).unwrap().read_to_string(&mut text).unwrap(),
            _ => (&file).read_to_string(&mut text).unwrap(),
        };
        text
    };
    for count in [0, 4000] {
        scratch.write("p.txt", puzzles_and_solutions(1, count).0);
        for (output, plain) in [
            ("out.gz", ""),
            ("out.zst", ""),
            ("out.csv", "-f csv"),
            ("out.jsonl.zst", "-f jsonl"),
            ("out.CSV.gz", "-f csv"),
            ("out.txt.gz -f grid", "-f grid"),
            ("out.zst -f grid", "-f grid"),
            ("out.txt --append", "--append"),
        ] {
            scratch.run(&format!("solve p.txt -j 3 -o {output}")).ok();
            let name = output.split(' ').next().unwrap();
            assert!(unpacked(name) == scratch.run(&format!("solve p.txt {plain}")).ok(), "{output}");
        }
        assert_ne!(fs::metadata(scratch.path("out.gz")).unwrap().len(), 0);
    }
}

#[test]
fn an_ending_that_is_not_honoured_is_refused() {
    let scratch = with_puzzle();
    for command in ["solve p.txt", "dedup p.txt", "generate boards -n 1 --seed 1", "-s p.txt", "bench p.txt"] {
        for ending in ["npz", "XLSX", "csv.xz", "tar.gz"] {
            scratch.run(&format!("{command} -o out.{ending}")).refused("files are not written");
        }
    }
    scratch.run("solve p.txt -f jsonl -o out.csv").refused("its ending promises csv");
    scratch.run("bench p.txt -o out.json").refused("--json");
    assert_eq!(scratch.names(), ["p.txt"]);
    scratch.run("solve p.txt -o out.answers").ok();
    assert_eq!(scratch.read("out.answers"), lines([SOLUTION]));
}

#[test]
fn the_search_for_matches_is_skipped_only_where_it_gains_little() {
    let scratch = Scratch::new();
    let boards = scratch.run("generate boards -n 6000 --seed 1").ok().to_owned();
    let repeats = boards[..82 * 100].repeat(300);
    scratch.write("boards.txt", &boards);
    scratch.write("repeats.txt", &repeats);
    scratch.write("blanks.txt", boards.replace('1', "."));
    for ending in ["zst", "gz"] {
        let size = |inputs: &str| {
            scratch.run(&format!("convert {inputs} -j 1 -o out.{ending}")).ok();
            let expected: String = inputs.split(' ').map(|name| scratch.read(name)).collect();
            assert!(scratch.run(&format!("convert out.{ending}")).ok() == expected, "{inputs} as {ending}");
            fs::metadata(scratch.path(&format!("out.{ending}"))).unwrap().len() as usize
        };
        // With the search, these take 34.7 bytes each in zstd, and 37 in gzip.
        assert!(size("boards.txt") * 10 < 6000 * 346, "{ending}");
        assert!(size("repeats.txt") < repeats.len() / 20, "{ending}");
        assert!(size("boards.txt blanks.txt") < 2 * 6000 * 36, "{ending}");
        assert!(size("boards.txt repeats.txt") < boards.len() / 2 + repeats.len() / 5, "{ending}");
    }
}

#[cfg(unix)]
mod unix {
    use super::*;
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    #[test]
    fn an_output_that_is_an_input_is_refused_under_any_name() {
        let scratch = with_puzzle();
        symlink("p.txt", scratch.path("link")).unwrap();
        fs::hard_link(scratch.path("p.txt"), scratch.path("twin")).unwrap();
        for output in ["p.txt", "./p.txt", "link", "twin"] {
            scratch.run(&format!("solve p.txt -o {output}")).refused("also an input");
        }
        let open = || File::options().read(true).append(true).open(scratch.path("p.txt")).unwrap();
        finish(scratch.command("solve -o p.txt").stdin(open()).spawn().unwrap()).refused("also an input");
        finish(scratch.command("solve p.txt").stdout(open()).spawn().unwrap()).refused("also an input");
        assert_eq!(scratch.read("p.txt"), lines([PUZZLE]));
    }

    #[test]
    fn permissions_are_those_of_a_plain_write() {
        let scratch = with_puzzle();
        let mode = |name: &str| fs::metadata(scratch.path(name)).unwrap().permissions().mode() & 0o777;
        scratch.run("solve p.txt -o out.txt").ok();
        assert_eq!(mode("out.txt"), mode("p.txt"));
        fs::set_permissions(scratch.path("out.txt"), PermissionsExt::from_mode(0o606)).unwrap();
        scratch.run("solve p.txt -o out.txt").ok();
        assert_eq!(mode("out.txt"), 0o606);
    }

    /// An ACL as Linux stores it, by which `user` may read and write, but the file's group may do nothing.
    #[cfg(target_os = "linux")]
    fn access_list(user: u32) -> Vec<u8> {
        let (owner, named_user, group, mask, others) = (1u16, 2, 4, 0x10, 0x20);
        let entries = [(owner, 6u16, !0), (named_user, 6, user), (group, 0, !0), (mask, 6, !0), (others, 0, !0)];
        let entries = entries
            .map(|(tag, rights, id)| [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat());
        [vec![2, 0, 0, 0], entries.concat()].concat()
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_replaced_file_keeps_its_acl_and_gains_none() {
        const ACL: &str = "system.posix_acl_access";
        let scratch = with_puzzle();
        scratch.write("shared.txt", "old");
        scratch.write("private.txt", "old");
        xattr::set(scratch.path("shared.txt"), ACL, &access_list(1234)).expect("the temporary folder has ACLs");
        xattr::set(scratch.path(""), "system.posix_acl_default", &access_list(4321)).unwrap();
        for (name, list) in [("shared.txt", Some(access_list(1234))), ("private.txt", None)] {
            let mode = || fs::metadata(scratch.path(name)).unwrap().permissions().mode();
            let before = mode();
            scratch.run(&format!("solve p.txt -o {name}")).ok();
            assert_eq!(scratch.read(name), lines([SOLUTION]));
            assert_eq!((xattr::get(scratch.path(name), ACL).unwrap(), mode()), (list, before));
        }
    }

    #[test]
    fn a_symlink_is_followed_even_if_it_dangles() {
        let scratch = with_puzzle();
        fs::create_dir(scratch.path("sub")).unwrap();
        symlink("../real.txt", scratch.path("sub/link")).unwrap();
        for (command, expected) in [("solve", SOLUTION), ("count", "1")] {
            scratch.run(&format!("{command} p.txt -o sub/link")).ok();
            assert!(scratch.path("sub/link").is_symlink());
            assert_eq!(scratch.read("real.txt"), lines([expected]));
        }
    }

    /// Only root can give a link away, and the system refuses to follow it only under `protected_symlinks`.
    #[test]
    fn a_strangers_symlink_in_a_shared_folder_is_followed_only_if_the_system_would() {
        let scratch = with_puzzle();
        scratch.write("mine.txt", "old");
        fs::set_permissions(scratch.path(""), PermissionsExt::from_mode(0o1777)).unwrap();
        symlink("mine.txt", scratch.path("link")).unwrap();
        let _ = std::os::unix::fs::lchown(scratch.path("link"), Some(4321), None);
        let expected = if fs::read(scratch.path("link")).is_ok() { (0, lines([SOLUTION])) } else { (2, "old".into()) };
        assert_eq!((scratch.run("solve p.txt -o link").status.unwrap(), scratch.read("mine.txt")), expected);
    }

    #[test]
    fn a_fifo_and_dev_stdout_are_written_directly() {
        let scratch = with_puzzle();
        assert!(std::process::Command::new("mkfifo").arg(scratch.path("fifo")).status().unwrap().success());
        let child = scratch.command("solve p.txt -o fifo").spawn().unwrap();
        assert_eq!(scratch.read("fifo"), lines([SOLUTION]));
        finish(child).ok();
        assert!(fs::metadata(scratch.path("fifo")).unwrap().file_type().is_fifo());

        scratch.write("log", "before\n");
        let log = File::options().append(true).open(scratch.path("log")).unwrap();
        finish(scratch.command("solve p.txt -o /dev/stdout").stdout(log).spawn().unwrap()).ok();
        assert_eq!(scratch.read("log"), lines(["before", SOLUTION]));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_full_disk_is_status_2() {
        let scratch = Scratch::new();
        scratch.write("p.txt", puzzles_and_solutions(1, 3000).0);
        for threads in [1, 2, 5] {
            let full = File::options().write(true).open("/dev/full").unwrap();
            let child = scratch.command(&format!("solve p.txt -j {threads}")).stdout(full).spawn().unwrap();
            finish(child).refused("standard output: No space left");
        }
    }
}
