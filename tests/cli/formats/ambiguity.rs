//! A file that could be read in two ways is refused, and the way out works.

use super::helpers::{assert_gives, assert_reads, filled, rows};
use crate::support::{PUZZLE as P, SOLUTION as S, Scratch, as_grid, lines, pairs};

#[track_caller]
fn assert_refuses(arguments: &str, input: &str, words: &str) {
    Scratch::new().pipe(arguments, filled(input)).refused(words);
}

#[test]
fn several_puzzles_on_a_line() {
    let other = pairs(1, 1)[0].0;
    for input in [format!("{other},<P>\n"), format!("{{\"a\":\"{other}\",\"b\":\"<P>\"}}\n")] {
        assert_refuses("convert", &input.repeat(2), "--column");
        assert_gives("convert --column 2", &input.repeat(2), 0, "<P>\n<P>\n");
    }
    assert_reads(&format!("<P>,1\n<P>,2\n<P>,{other}\n"), "P P invalid");
    assert_reads(&format!("puzzle,parent\n<P>,{other}\n"), "P");
}

#[test]
fn a_puzzle_with_its_minlex_form_or_some_of_its_clues_is_that_puzzle() {
    let richer = format!("{}{}\n", &S[..20], &P[20..]);
    for command in ["canon", "minimize"] {
        let appended = Scratch::new().pipe(&format!("{command} --append"), &richer);
        assert_gives("convert", appended.ok(), 0, &richer);
    }
}

#[test]
fn a_mask_is_no_puzzle() {
    let mask: String = P.chars().map(|cell| if cell == '.' { '0' } else { '1' }).collect();
    assert_reads(&format!("{mask},<P>\n"), "P");
}

#[test]
fn completed_boards_among_puzzles_are_records_with_a_warning() {
    let grids = format!("Puzzle:\n{}Solution:\n{}\n", as_grid(P), as_grid(S));
    let many = "<P>\n".repeat(20_000) + &"<S>\n".repeat(20_000);
    for (input, output, words) in [
        (&grids.repeat(2)[..], "<P>\n<S>\n<P>\n<S>\n", ":12: warning: completed boards"),
        ("{\"done\": [\"<S>\", \"<S>\"], \"open\": [\"<P>\"]}", "<S>\n<S>\n<P>\n", "completed boards"),
        (&many, &many, ":20001: warning: completed boards"),
    ] {
        let outcome = Scratch::new().pipe("convert", filled(input));
        assert_eq!(outcome.ok(), filled(output));
        assert!(outcome.stderr.matches("warning").count() == 1 && outcome.stderr.contains(words), "{}", outcome.stderr);
    }
    assert_reads("puzzle,solution\n<P>,<S>\n", "P");
    assert_reads("<P>\ninvalid\n", "P invalid");
}

#[test]
fn empty_rows_that_may_be_spacers_or_blanks() {
    let lowered = format!(".........{}", &P[9..]);
    let sheet = |blank| {
        let grid = |board: &str| as_grid(board).replace(' ', ",").replace('0', blank);
        format!("{},,,,,,,,\n{}", grid(P), grid(&lowered))
    };
    assert_refuses("convert", &sheet(""), "write its blanks as 0");
    assert_gives("convert", &sheet("0"), 0, &lines([P, &lowered]));
    assert_reads(&format!("{0},,,,,,,,\n{0}", lines(rows("", ","))), "P P");
}

#[test]
fn struck_out_candidates() {
    assert_refuses("convert", ":0000:x:<P>:::\n:0000:x:<P>:711 412::\n", "line 2: struck-out candidates");
    assert_gives("convert --column 4", ":0000:x:<P>:711::\n", 0, "<P>\n");
}

#[test]
fn a_board_in_an_unknown_element() {
    let xml = "<opensudoku>\n<game data=\"<P>\"/>\n<gme data=\"<P>\"/>\n</opensudoku>";
    assert_refuses("convert", xml, "<gme>");
    assert_reads(&xml.replace("gme", "game"), "P P");
}

#[test]
fn verify_chooses_no_column_by_chance() {
    assert_refuses("verify", "puzzle,solution,response\n<P>,<S>,no idea\n", "--column");
    assert_gives("verify", "puzzle,solution,output_tokens\n<P>,<S>,7\n", 0, "1 checked, 0 wrong\n");
    let with_example = format!("prompt,prediction\nAs in {} solve <P>,<S>\n", pairs(1, 1)[0].0);
    assert_refuses("verify", &with_example, "--puzzles");
    assert_refuses("verify", &format!("prompt,prediction\nGiven {},<S>\n", "r1c3=3 ".repeat(17)), "--puzzles");
    let other = pairs(1, 1)[0].1;
    assert_gives("verify", &format!("{{\"text\": \"Solve <P> Answer: {other}\"}}\n"), 1, "1 checked, 1 wrong\n");
}
