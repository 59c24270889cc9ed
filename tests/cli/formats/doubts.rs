//! Where a file could be read in two ways, one warning says so, and its way out works.

use super::helpers::{assert_gives, assert_reads, filled, rows};
use crate::support::{PUZZLE as P, SOLUTION as S, Scratch, as_grid, lines};

#[track_caller]
fn assert_warns(input: &str, output: &str, words: &str) {
    let outcome = Scratch::new().pipe("convert", filled(input));
    assert_eq!(outcome.ok(), filled(output));
    assert!(outcome.stderr.matches("warning").count() == 1 && outcome.stderr.contains(words), "{}", outcome.stderr);
}

#[track_caller]
fn assert_column_settles(input: &str, column: &str) {
    let outcome = Scratch::new().pipe(&format!("convert --column {column}"), filled(input));
    assert_eq!((outcome.ok(), &outcome.stderr[..]), (&lines([P])[..], ""));
}

#[test]
fn several_puzzles_on_a_line() {
    assert_warns("<P>,<P>,<P>\n<P>,<P>,<P>\n", "<P>\n<P>\n", "several puzzles");
    assert_warns("<P>,1\n<P>,<P>\n", "<P>\n<P>\n", "several puzzles");
    assert_warns(&"{\"a\":\"<P>\",\"b\":\"<P>\"}\n".repeat(2), "<P>\n<P>\n", "several puzzles");
    assert_column_settles("<P>,<P>\n", "2");
    assert_reads("puzzle,parent\n<P>,<P>\n", "P");
}

#[test]
fn completed_boards_among_puzzles() {
    let grids = format!("Puzzle:\n{}Solution:\n{}\n", as_grid(P), as_grid(S));
    assert_warns(&grids.repeat(2), "<P>\n<S>\n<P>\n<S>\n", "completed boards");
    assert_warns("{\"done\": [\"<S>\", \"<S>\"], \"open\": [\"<P>\"]}", "<S>\n<S>\n<P>\n", "completed boards");
    let many = "<P>\n".repeat(20_000) + &"<S>\n".repeat(20_000);
    assert_warns(&many, &many, ":20001: warning: completed boards");
    assert_reads("puzzle,solution\n<P>,<S>\n", "P");
    assert_reads("<P>\ninvalid\n", "P invalid");
}

#[test]
fn empty_rows_that_fit_two_spacings() {
    let lowered = format!(".........{}", &P[9..]);
    let sheet = |blank| {
        let grid = |board: &str| as_grid(board).replace(' ', ",").replace('0', blank);
        format!("{},,,,,,,,\n{}", grid(P), grid(&lowered))
    };
    assert_warns(&sheet(""), &lines([P, &lowered]), "more than one spacing");
    assert_gives("convert", &sheet("0"), 0, &lines([P, &lowered]));
    assert_reads(&format!("{0},,,,,,,,\n{0}", lines(rows("", ","))), "P P");
}

#[test]
fn struck_out_candidates() {
    assert_warns(":0000:x:<P>:::\n:0000:x:<P>:711 412::\n", "<P>\n<P>\n", ":2: warning: struck-out candidates");
    assert_column_settles(":0000:x:<P>:711::\n", "4");
}

#[test]
fn a_board_in_an_unknown_element() {
    let xml = "<opensudoku>\n<game data=\"<P>\"/>\n<gme data=\"<P>\"/>\n</opensudoku>";
    assert_warns(xml, "<P>\n", ":3: warning: the element <gme>");
    assert_reads(&xml.replace("gme", "game"), "P P");
}
