//! What someone at a terminal sees. The commands run on a pseudo-terminal of 80 columns.
#![allow(unsafe_code)]

use crate::support::{PUZZLE, SOLUTION, Scratch, as_grid, lines, patiently};
use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::FromRawFd;
use std::process::Child;
use std::ptr::null_mut;

const RULE: &str = "+-------+-------+-------+";

/// A command with all three streams on a terminal, and what that has shown so far.
struct Terminal {
    child: Child,
    device: File,
    screen: String,
}

impl Terminal {
    fn start(scratch: &Scratch, arguments: &str) -> Self {
        let (mut ours, mut theirs) = (0, 0);
        let mut size = libc::winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
        // SAFETY: each pointer is null or to a live value, and the two new descriptors have no other owner.
        let ends = unsafe {
            assert_eq!(libc::openpty(&raw mut ours, &raw mut theirs, null_mut(), null_mut(), &raw mut size), 0);
            [File::from_raw_fd(ours), File::from_raw_fd(theirs)]
        };
        // Unlike the originals, the copies are not inherited by every command that is started.
        let [device, theirs] = ends.map(|end| end.try_clone().unwrap());
        let end = || theirs.try_clone().unwrap();
        let child = scratch.command(arguments).env("TERM", "xterm").stdin(end()).stdout(end()).stderr(end()).spawn();
        Self { child: child.unwrap(), device, screen: String::new() }
    }

    fn type_in(&mut self, text: &str) {
        self.device.write_all(text.as_bytes()).unwrap();
    }

    /// Reads until `words` have been shown.
    #[track_caller]
    fn wait_for(&mut self, words: &str) -> &str {
        while !self.screen.contains(words) {
            let mut device = self.device.try_clone().unwrap();
            let read = move || {
                let mut bytes = [0; 4096];
                let len = device.read(&mut bytes).unwrap_or(0);
                String::from_utf8_lossy(&bytes[..len]).replace('\r', "")
            };
            let shown = patiently(read).filter(|shown| !shown.is_empty());
            self.screen += &shown.unwrap_or_else(|| panic!("no {words:?} in: {}", self.screen));
        }
        &self.screen
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A puzzle with several solutions.
fn loose() -> String {
    ".".repeat(27) + &PUZZLE[27..]
}

#[test]
fn one_puzzle_is_shown_as_a_framed_grid_and_several_as_lines() {
    let scratch = Scratch::new();
    scratch.write("one.txt", lines([PUZZLE]));
    scratch.write("two.txt", lines([PUZZLE, PUZZLE]));
    for arguments in ["solve one.txt".to_owned(), format!("solve {PUZZLE}")] {
        let mut terminal = Terminal::start(&scratch, &arguments);
        assert!(terminal.wait_for("solved 1 puzzle").starts_with(&format!("{RULE}\n| 4 8 3 | 9 2 1 | 6 5 7 |\n")));
    }
    assert!(Terminal::start(&scratch, "solve two.txt").wait_for("solved 2").starts_with(&lines([SOLUTION, SOLUTION])));
}

#[test]
fn a_typed_puzzle_gets_a_hint_first_and_then_what_a_file_would() {
    for typed in [as_grid(loose()), lines([loose()])] {
        let mut terminal = Terminal::start(&Scratch::new(), "solve");
        terminal.wait_for("Ctrl-D");
        terminal.type_in(&typed);
        assert!(terminal.wait_for("one of several").contains(RULE));
        terminal.type_in("\x04");
        terminal.wait_for("solved 1 puzzle");
    }
}

#[test]
fn the_short_forms_say_what_they_wrote() {
    let scratch = Scratch::new();
    scratch.write("p.txt", lines([PUZZLE.into(), loose()]));
    assert!(Terminal::start(&scratch, "-s p.txt").wait_for("wrote sudoku.txt").contains("1 puzzle has several"));
    Terminal::start(&scratch, "-c 10").wait_for("wrote sudoku.txt");
    assert_eq!(scratch.run("-s p.txt").stderr, "", "a script is told nothing");
}

#[test]
fn progress_has_no_estimate_until_something_is_done() {
    let scratch = Scratch::new();
    scratch.write("empty.txt", lines([".".repeat(81)]));
    let mut terminal = Terminal::start(&scratch, "count --limit 0 empty.txt -o out.txt");
    assert!(!terminal.wait_for("so far").contains("left"));
}
