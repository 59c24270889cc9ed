//! The output formats, and output that keeps the input's lines.

use super::helpers::{assert_gives, filled};
use crate::support::{PUZZLE as P, SOLUTION as S, Scratch, as_grid, lines, pairs};

#[test]
fn every_format_reads_back_with_its_words() {
    let (scratch, pairs) = (Scratch::new(), pairs(3, 20));
    let text = format!("invalid\n{0}invalid\n{0}invalid\n", lines(pairs.iter().map(|pair| pair.0)));
    for format in ["line", "grid", "pretty", "csv", "jsonl"] {
        for options in ["", "--crlf --blank 0", "--blank ."] {
            let written = scratch.pipe(&format!("convert -f {format} {options}"), &text);
            assert_eq!(scratch.pipe("convert -f line", written.expect(1)).expect(1), text, "{format} {options}");
        }
    }
}

#[test]
fn csv_and_jsonl_have_their_fields() {
    assert_gives("solve -f csv", "<P>\n?\n", 1, "puzzle,solution,status\n<P>,<S>,ok\n,,invalid\n");
    let rows = "{\"puzzle\":\"<P>\",\"solutions\":1,\"status\":\"ok\"}\n{\"puzzle\":null,\"solutions\":null,\"status\":\"invalid\"}\n";
    assert_gives("count -f jsonl", "<P>\n?\n", 1, rows);
    assert_gives("convert -f csv", "<S>;<P>\n", 0, "puzzle,solution,status\n<P>,<S>,ok\n");
    let columns = r#"{"puzzle":{"0":"<P>","1":"<P>"},"solution":{"0":"<S>","1":"<S>"}}"#;
    assert_gives("convert -f csv", columns, 0, "puzzle,solution,status\n<P>,<S>,ok\n<P>,<S>,ok\n");
    assert_gives("convert -f csv", &format!("<P>,{}\n", "123456789".repeat(81)), 0, "puzzle,status\n<P>,ok\n");
}

#[test]
fn append_keeps_each_line() {
    for (input, status, output) in [
        ("2\n# note\n<P>\r\n\n<P>", 0, "2\n# note\n<P>,<S>\n\n<P>,<S>\n"),
        ("\u{FEFF}<P>\n\u{FEFF}<P>\n", 0, "<P>,<S>\n<P>,<S>\n"),
        (
            "id;puzzle;Solution\n1;<P>;<S>\n2;<P>\n3;<P>;\n",
            0,
            "id;puzzle;Solution;solution_2\n1;<P>;<S>;<S>\n2;<P>;;<S>\n3;<P>;;<S>\n",
        ),
        ("Puzzle,\n<P>,\n", 0, "Puzzle,solution\n<P>,<S>\n"),
        ("puzzle,note\n<P>,a,b\n", 1, "puzzle,note,solution\n<P>,a,b,invalid\n"),
        ("<P>;1;\n", 0, "<P>;1;<S>\n"),
        ("puzzle\n<P>\npuzzle\n?\n", 1, "puzzle,solution\n<P>,<S>\n?,invalid\n"),
        ("puzzle,rating\n", 0, "puzzle,rating,solution\n"),
        ("ab <P>  7.2\n", 0, "ab <P>  7.2 <S>\n"),
        ("\"a\nb\",<P>\n", 0, "\"a\nb\",<P>,<S>\n"),
        (
            "{\"quiz\": \"<P>\"}\n{\"a\n",
            1,
            "{\"quiz\": \"<P>\",\"solution\":\"<S>\"}\n{\"line\":\"{\\\"a\",\"solution\":\"invalid\"}\n",
        ),
        (
            "{\"quiz\":\"<P>\"}\n{\"quiz\":\"<P>\",\"solution\":null}\n",
            0,
            "{\"quiz\":\"<P>\",\"solution\":\"<S>\"}\n{\"quiz\":\"<P>\",\"solution\":null,\"solution_2\":\"<S>\"}\n",
        ),
        (&as_grid(P), 0, "<P>,<S>\n"),
    ] {
        assert_gives("solve --append", input, status, output);
    }
}

#[test]
fn kept_files_share_one_header() {
    let scratch = Scratch::new();
    scratch.write("a", filled("id,puzzle\n1,<P>\n"));
    scratch.write("b", filled("\"id\",\"puzzle\"\n2,<P>\n"));
    scratch.write("c", filled("puzzle,id\n<P>,3\n"));
    scratch.write("empty", "");
    assert_eq!(scratch.run("count --append empty a b").ok(), filled("id,puzzle,solutions\n1,<P>,1\n2,<P>,1\n"));
    scratch.run("count --append a c -o out").refused("c: its header");
}

#[test]
fn a_minlex_form_is_no_solution() {
    for format in ["csv", "jsonl"] {
        let written = Scratch::new().pipe(&format!("canon -f {format}"), S);
        assert_gives("verify", written.ok(), 0, "1 checked, 0 wrong\n");
        assert_gives("convert -f csv", written.ok(), 0, "puzzle,status\n<S>,ok\n");
    }
}

#[test]
fn augment_changes_every_solution_on_a_line() {
    let scratch = Scratch::new();
    let pair = scratch.pipe("augment -n 1 --seed 1", filled("<P>,<S>"));
    let (puzzle, solution) = pair.ok().trim_end().split_once(',').unwrap();
    // A completed board that is no solution of the puzzle stays as it is.
    let other: String = S.chars().rev().collect();
    for text in [
        "<P>\n<P>,<S>\n<P>\t<S>\n".to_owned(),
        "<P>;\n<P>;<S>\n".to_owned(),
        format!("solution,puzzle,solution_2,other\n<S>,<P>,\"<S>\",{other}\n"),
        format!(
            "{{\"puzzle\":\"<P>\"}}\n{{\"solution\":\"<S>\",\"puzzle\":\"<P>\",\"other\":\"{other}\",\"more\":\"<S>\"}}\n"
        ),
    ] {
        assert_gives("augment -n 1 --seed 1", &text, 0, &text.replace("<P>", puzzle).replace("<S>", solution));
    }
    let by_solution = scratch.pipe("augment -n 3 --seed 1 --column 2", filled("<P>,<S>"));
    assert_gives("verify", by_solution.ok(), 0, "3 checked, 0 wrong\n");
}

#[test]
fn solutions_that_come_too_late_for_the_header_are_not_dropped() {
    let scratch = Scratch::new();
    scratch.write("plain", filled("<P>\n"));
    for command in ["convert", "filter", "dedup", "augment -n 1 --seed 1"] {
        scratch.pipe(&format!("{command} plain - -f csv -o out"), filled("<P>,<S>\n")).refused("as the first input");
    }
    let both = filled("puzzle,solution,status\n<P>,<S>,ok\n<P>,,ok\n");
    assert_eq!(scratch.pipe("convert - plain -f csv", filled("<P>,<S>\n")).ok(), both);
    assert_eq!(scratch.pipe("convert plain -", filled("<P>,<S>\n")).ok(), filled("<P>\n<P>\n"));
}
