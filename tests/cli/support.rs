//! Runs the binary in a scratch folder, and makes seeded inputs for it.

use crate::oracle::{self, Dice};
use std::fmt::Display;
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::time::Duration;
use sudoku_batch::Board;

/// A puzzle with one solution, and that solution.
pub const PUZZLE: &str = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
pub const SOLUTION: &str = "483921657967345821251876493548132976729564138136798245372689514814253769695417382";

/// Only a guard against hangs: no test measures time.
const PATIENCE: Duration = Duration::from_secs(120);

/// A scratch folder, which is the working directory of the commands run in it.
pub struct Scratch(tempfile::TempDir);

/// How a command ended.
#[derive(Debug)]
pub struct Outcome {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in the folder, sorted.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `sudoku` with `arguments`, split at white space, and all three streams piped.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs `sudoku` with nothing on standard input.
    pub fn run(&self, arguments: &str) -> Outcome {
        self.pipe(arguments, "")
    }

    /// Runs `sudoku` with `input` coming through a pipe.
    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // The command may rightly end without reading it all.
        std::thread::spawn(move || stdin.write_all(&input));
        finish(child)
    }
}

/// Waits for `child` and collects what it wrote.
pub fn finish(child: Child) -> Outcome {
    let id = child.id();
    let output = patiently(move || child.wait_with_output().unwrap()).unwrap_or_else(|| {
        let _ = Command::new("kill").args(["-KILL", &id.to_string()]).status();
        panic!("the command hangs")
    });
    let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
    Outcome { status: output.status.code(), stdout: output.stdout, stderr }
}

/// The result of `work`, or `None` if it hangs.
pub fn patiently<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(work()));
    receiver.recv_timeout(PATIENCE).ok()
}

impl Outcome {
    /// Standard output, once the exit status is seen to be `status`.
    #[track_caller]
    pub fn expect(&self, status: i32) -> &str {
        assert_eq!(self.status, Some(status), "standard error: {}", self.stderr);
        std::str::from_utf8(&self.stdout).unwrap()
    }

    /// Standard output of a run that succeeded.
    #[track_caller]
    pub fn ok(&self) -> &str {
        self.expect(0)
    }

    /// Asserts exit status 2, no output, and a message that holds `words`.
    #[track_caller]
    pub fn refused(&self, words: &str) {
        assert_eq!(self.expect(2), "");
        assert!(self.stderr.contains(words), "no {words:?} in: {}", self.stderr);
    }
}

/// Each item on a line.
pub fn lines<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| format!("{item}\n")).collect()
}

/// A board's line as nine rows of spaced digits.
pub fn as_grid(line: impl Display) -> String {
    let cells: Vec<String> = line.to_string().replace('.', "0").chars().map(String::from).collect();
    lines(cells.chunks(9).map(|row| row.join(" ")))
}

/// `count` puzzles with one solution, each beside it: a few that the oracle solved, under random relabellings.
pub fn pairs(seed: u64, count: usize) -> Vec<(Board, Board)> {
    static SOLVED: OnceLock<Vec<(Board, Board)>> = OnceLock::new();
    let solved = SOLVED.get_or_init(|| {
        let mut dice = Dice(0x5eed);
        (0..12).map(|_| oracle::minimal(&mut dice)).map(|puzzle| (puzzle, oracle::solutions(&puzzle, 1)[0])).collect()
    });
    let mut dice = Dice(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1);
    let mut disguised = || {
        let ((puzzle, solution), labels) = (solved[dice.below(solved.len())], dice.order(9));
        let label = |cell: u8| if cell == 0 { 0 } else { labels[usize::from(cell) - 1] as u8 + 1 };
        (oracle::board(puzzle.cells().map(label)), oracle::board(solution.cells().map(label)))
    };
    (0..count).map(|_| disguised()).collect()
}

/// The text of a file of [`pairs`]' puzzles, and that of its solutions.
pub fn puzzles_and_solutions(seed: u64, count: usize) -> (String, String) {
    let pairs = pairs(seed, count);
    (lines(pairs.iter().map(|pair| pair.0)), lines(pairs.iter().map(|pair| pair.1)))
}
