//! Forms of input, as people and programs write them.

use super::helpers::{assert_gives, assert_reads, filled, rows};
use crate::support::{PUZZLE as P, SOLUTION as S, Scratch, as_grid, lines, pairs};

#[test]
fn files_of_different_forms_are_read_together() {
    let scratch = Scratch::new();
    scratch.write("a", filled("id,quizzes\n1,<P>"));
    scratch.write("b", format!("Grid 1\n{}", as_grid(P)));
    scratch.write("c", filled("{\n \"all\": [\n  \"<P>\",\n  null,\n  \"<P>\"\n ]\n}"));
    scratch.write("d", filled("<opensudoku>\n<game data=\"12\"/>\n<game data=\"<P>\"/></opensudoku>"));
    scratch.write("e", format!("{}\n {}", &P[..50], &P[50..]));
    let outcome = scratch.run("solve a b c d e");
    assert_eq!(outcome.expect(1), lines([S, S, S, "invalid", S, "invalid", S, S]));
    assert!(outcome.stderr.contains("c:4: ") && outcome.stderr.contains("d:2: 2 cells, not 81"), "{}", outcome.stderr);
}

#[test]
fn column_overrides_the_guess() {
    for (column, input) in [("b", "a,b\n<P>,<S>\n"), ("2", "<P> <S>\n"), ("B", "{\"a\":\"<P>\",\"b\":\"<S>\"}\n")] {
        assert_gives("convert", input, 0, "<P>\n");
        assert_gives(&format!("convert --column {column}"), input, 0, "<S>\n");
        Scratch::new().pipe("convert --column 7", filled(input)).refused("--column 7");
    }
    Scratch::new().pipe("convert --column c", filled("a,b\n<P>,<S>\n")).refused("[\"a\", \"b\"]");
    Scratch::new().pipe("convert --column 1", as_grid(P)).refused("leave out --column");
}

#[test]
fn an_object_of_puzzles_is_a_document() {
    let object = "{\"a\":\"<P>\",\"b\":null,\"c\":\"<P>\"}";
    assert_reads(object, "P invalid P");
    assert_reads(&format!("{object}\n\n"), "P invalid P");
    assert_reads(
        r#"{"meta":{"n":3},"data":{"x":{"grid":[]},"y":{"grid":"<P>","loss":NaN},"z":{"grid":"<P>"}}}"#,
        "invalid P P",
    );
    for record in [r#"{"grid":"<P>"}"#, r#"{"grid":"<P>","canonical":"<P>"}"#, r#"{"a":"<P>","b":"<S>","c":"<S>"}"#] {
        assert_gives("convert", record, 0, "<P>\n");
    }
}

#[test]
fn a_quoted_field_may_hold_any_lines_wherever_chunks_and_parts_end() {
    let scratch = Scratch::new();
    for text in [format!("Solve:\n{S}\n{S}\n\"\"Go\"\""), "hmm\n".repeat(30_000)] {
        let table = "id,puzzle,text\n".to_owned()
            + &filled(&format!("1,<P>,\"{text}\"\n")).repeat((1 << 21) / (text.len() + 999));
        let puzzles = lines(std::iter::repeat_n(P, table.matches(P).count()));
        scratch.write("in", &table);
        assert_eq!(scratch.run("convert in -f line").ok(), puzzles);
        assert_eq!(scratch.pipe("filter", &table).ok(), table);
        let part = |part| scratch.run(&format!("convert in --part {part}/5")).ok().to_owned();
        assert_eq!((1..=5).map(part).collect::<String>(), puzzles);
    }
}

#[test]
fn a_puzzle_is_found_inside_other_text() {
    assert_reads("https://example.org/play?s=<P>&level=2\n", "P");
    assert_reads("first = \"<P>\"\nsecond = \"<P>\"\n", "P P");
    assert_reads(&format!("question,answer\n\"Solve this:\n{}\",<S>\n", lines(rows("_", " "))), "P");
}

#[test]
fn an_index_beside_separate_cells_is_no_cell() {
    let cells = as_grid(P).trim_end().replace([' ', '\n'], ",");
    let rows = |count| lines((0..count).map(|index| format!("{index},{cells}")));
    assert_gives("convert", &rows(12), 0, &lines([P; 12]));
    assert_gives("convert --column 2", &rows(2), 0, &lines([P; 2]));
    Scratch::new().pipe("convert", format!("0,1{}\n", ",0".repeat(80))).refused("82 fields");
}

#[test]
fn grids_with_spaced_bands_need_nothing_between_them() {
    let boards: Vec<_> = pairs(4, 3000).into_iter().map(|pair| pair.0).collect();
    let spaced = |grid: String| [&grid[..54], &grid[54..108], &grid[108..]].join("\n");
    assert_gives("convert", &boards.iter().map(as_grid).map(spaced).collect::<String>(), 0, &lines(&boards));
}

#[test]
fn code_around_a_list_of_rows_is_left_out() {
    let rows: Vec<_> = as_grid(P).lines().map(|row| row.replace(' ', ", ")).collect();
    for (start, between, end) in [
        ("board = [[", "],\n  [", "]]\n"),
        ("array([[", "],\n  [", "]], dtype=uint8)\n"),
        ("int grid[9][9] = {{", "},\n  {", "}};\n"),
    ] {
        assert_gives("convert", &format!("{start}{}{end}", rows.join(between)).repeat(2), 0, "<P>\n<P>\n");
    }
    Scratch::new().pipe("convert", format!("a = [[{}]] 5\n", rows.join("],\n["))).refused("row 9");
}

#[test]
fn a_header_or_comments_alone_are_no_error() {
    for input in ["", "\n\n", "# nothing\n", "quizzes,solutions\n", "0\n", "[]", "<opensudoku/>", "\u{FEFF}"] {
        assert_gives("solve", input, 0, "");
    }
}

#[test]
fn spellings_of_a_cell() {
    let lists: Vec<String> = rows("0", ", ").iter().map(|row| format!("[{row}]")).collect();
    assert_reads("id,puzzle\n1,\"=\"\"<P>\"\"\"\n", "P");
    assert_reads(&P.replace('.', "?"), "P");
    assert_reads(&lines(rows("0", ".0 ").iter().map(|row| format!("{row}.0"))), "P");
    assert_reads(&format!("{},-1\n", rows("0", ",").join(",")), "P");
    assert_reads(&format!("{}\n", rows("-1", ",").join(",")), "P");
    assert_reads(&format!(":0100:1:{}:::\n", P.replace('3', "+3")), "P");
    assert_reads(&format!("[[{}]]\n", rows("-1", ", ").join("],\n [")), "P");
    assert_reads(&format!("[[{}]]\n", rows("-1", " ").join("]\n [")), "P");
    assert_reads(&format!("board = [\n{}, # top\n{}, // 9\n]\n", lists[0], lists[1..].join(",\n")), "P");
    assert_reads(&format!("{},\n", lists.join(",")).repeat(2), "P P");
}

#[test]
fn what_is_skipped_around_the_records() {
    assert_reads("% 3 gentle\n<P>\n% 9 tough\n<P>\n", "P P");
    assert_reads("Puzzles\nEasy\n<P>\n", "P");
    assert_reads(&format!("--- 1 ---\n{}", as_grid(P)).repeat(2), "P P");
    assert_reads("<P>\n<P>\nend\n\n", "P P");
    for (text, records) in [(as_grid(S), "S"), (format!("{0}\n{0}", as_grid(S)), "S S"), (P.into(), "P")] {
        assert_reads(&format!("{}{}", text.trim_end(), "\0".repeat(500)), records);
    }
}

#[test]
fn a_saved_game_gives_its_givens() {
    let cell = |(given, digit)| if given == '.' { format!("{digit}|1,2,|1|") } else { format!("{given}|-|0|") };
    let cells: String = P.chars().zip(S.chars()).map(cell).collect();
    let game = |(version, cells): (u8, &str)| format!("<game data=\"version: {version}&#10;{cells}\"/>");
    let games = [(1, &cells[..]), (2, &cells), (3, &cells), (3, &cells[9..]), (4, &cells)].map(game).concat();
    assert_reads(&format!("<opensudoku>{games}</opensudoku>"), "P P P invalid invalid");
}

#[test]
fn from_line_makes_each_line_a_record() {
    let input = format!("puzzle\n\n# <P>\n<S>\n\"a\nb\"\n{}\n{{\"puzzle\":\"<P>\"}}\nend\n\n", rows("0", "").join(" "));
    let output = "invalid\ninvalid\ninvalid\n<S>\ninvalid\ninvalid\n<P>\ninvalid\ninvalid\ninvalid\n";
    assert_gives("convert --from line", &input, 1, output);
    assert_gives("solve --from line --append", "\n<P>\n", 1, ",invalid\n<P>,<S>\n");
    let scratch = Scratch::new();
    scratch.write("in", filled(&input));
    let part =
        |part| String::from_utf8(scratch.run(&format!("convert in --from line --part {part}/7")).stdout).unwrap();
    assert_eq!((1..=7).map(part).collect::<String>(), filled(output));
    scratch.run("convert in --from line --column 1").refused("--column");
}
