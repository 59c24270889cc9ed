//! Every command that a message suggests is run, as the message gives it.

use super::helpers::filled;
use crate::support::{SOLUTION as S, Scratch, finish, lines};
use std::process::{Command, Stdio};

/// Runs a script in the scratch folder, in which `sudoku` is the binary, and returns its output.
fn shell(scratch: &Scratch, script: &str) -> String {
    let mut command = Command::new("bash");
    command.args(["-eo", "pipefail", "-c", &format!("sudoku() {{ \"$SUDOKU\" \"$@\"; }}; {script}")]);
    command.env("SUDOKU", env!("CARGO_BIN_EXE_sudoku")).current_dir(scratch.path(""));
    let outcome = finish(command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    assert_eq!(outcome.status, Some(0), "{script}: {}", outcome.stderr);
    String::from_utf8(outcome.stdout).unwrap()
}

/// The command in backticks that `sudoku` suggests when it refuses these arguments, with the test's names in it.
fn suggestion(scratch: &Scratch, arguments: &str) -> String {
    let outcome = scratch.run(arguments);
    outcome.refused("`");
    let names = [("FILE", "in"), ("INPUT", "in"), ("NAME", "p.txt"), ("FOLDER", "out"), ("TABLE", "bank")];
    names.iter().fold(outcome.stderr.split('`').nth(1).unwrap().to_owned(), |it, (word, name)| it.replace(word, name))
}

#[test]
#[ignore = "needs bzip2, jq, python3, sqlite3, tar, unzip, xz and zstd"]
fn each_suggested_command_works() {
    const PIPE: &str = "COMMAND < in | sudoku solve";
    let zip_with = |method| {
        format!(
            "python3 -c \"import zipfile as z; a = z.ZipFile('in', 'w', z.{method}); a.write('p.txt'); a.write('q.txt'); a.close()\""
        )
    };
    for (make, usage) in [
        ("xz < p.txt > in", PIPE),
        ("bzip2 < p.txt > in", PIPE),
        ("{ cat p.txt; head -c 12000000 /dev/zero | tr '\\0' '\\n'; } | zstd --long=28 > in", PIPE),
        ("tar -cf in p.txt", PIPE),
        ("tar -czf in p.txt", PIPE),
        ("tar -c p.txt | zstd > in", PIPE),
        (&zip_with("ZIP_DEFLATED"), PIPE),
        (&zip_with("ZIP_LZMA"), "COMMAND; sudoku solve out/p.txt"),
        (&zip_with("ZIP_BZIP2"), "COMMAND; sudoku solve out/p.txt"),
        ("sqlite3 in \"create table bank(id, puzzle); insert into bank values (1, '$(cat p.txt)')\"", PIPE),
        ("{ echo \"[\\\"$(cat p.txt)\\\"\"; head -c 70000000 /dev/zero | tr '\\0' ' '; echo ']'; } > in", PIPE),
    ] {
        let scratch = Scratch::new();
        scratch.write("p.txt", filled("<P>\n"));
        scratch.write("q.txt", filled("<P>\n"));
        shell(&scratch, make);
        assert_eq!(shell(&scratch, &usage.replace("COMMAND", &suggestion(&scratch, "solve in"))), lines([S]), "{make}");
    }
}

#[test]
#[ignore = "needs gzip, python3 and unzip"]
fn the_ways_out_of_a_part_and_of_an_archive_without_data_work() {
    let scratch = Scratch::new();
    scratch.write("README", filled("<P>\n"));
    shell(&scratch, "gzip < README > in");
    let convert = suggestion(&scratch, "solve in --part 1/1");
    assert_eq!(shell(&scratch, &format!("{convert}; sudoku solve puzzles.txt --part 1/1")), lines([S]));
    shell(&scratch, "rm in; python3 -m zipfile -c in README");
    assert!(shell(&scratch, &suggestion(&scratch, "solve in")).contains("README"));
}
