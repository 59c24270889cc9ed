//! Input forms and wrappers, output formats and kept lines, through the binary. The reader's own tests go through
//! every form; these see that the commands are wired to it, and pin the bytes and messages that users get.

use crate::support::{PUZZLE as P, SOLUTION as S, Scratch, as_grid, lines, pairs, puzzles_and_solutions};
use std::io::{Cursor, Write};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// `text` with the puzzle for `<P>` and its solution for `<S>`.
fn filled(text: &str) -> String {
    text.replace("<P>", P).replace("<S>", S)
}

#[track_caller]
fn assert_gives(arguments: &str, input: &str, status: i32, output: &str) {
    assert_eq!(Scratch::new().pipe(arguments, filled(input)).expect(status), filled(output), "{input}");
}

#[test]
fn wrappers_are_taken_off_whatever_the_name() {
    let (scratch, (puzzles, solutions)) = (Scratch::new(), puzzles_and_solutions(1, 3000));
    let (first, second) = puzzles.as_bytes().split_at(1000);
    let utf16: Vec<u8> = format!("\u{FEFF}{puzzles}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [[gzip(first), gzip(second)].concat(), zstd::encode_all(puzzles.as_bytes(), 1).unwrap(), gzip(&utf16)]
    {
        scratch.write("in.txt", &bytes);
        assert_eq!(scratch.run("solve in.txt").ok(), solutions);
        assert_eq!(scratch.pipe("solve", bytes).ok(), solutions);
    }
    let archive = zip(&[("README.md", "Hello"), ("__MACOSX/._p.csv", "?"), ("data/p.csv", &puzzles)]);
    scratch.write("in.txt", &archive);
    assert_eq!(scratch.run("solve in.txt").ok(), solutions);
    scratch.pipe("solve", archive).refused("unzip -p");
}

#[test]
fn a_truncated_or_damaged_archive_leaves_the_old_output() {
    let (scratch, (puzzles, _)) = (Scratch::new(), puzzles_and_solutions(2, 3000));
    let mut flipped = zip(&[("p", &puzzles)]);
    flipped[5000] ^= 1;
    let archives =
        [gzip(puzzles.as_bytes()), zstd::encode_all(puzzles.as_bytes(), 1).unwrap(), zip(&[("p", &puzzles)])];
    let cut = archives.iter().flat_map(|bytes| [&bytes[..bytes.len() / 2], &bytes[..bytes.len() - 3]]);
    for bytes in cut.chain([&flipped[..]]) {
        scratch.write("in", bytes);
        scratch.write("out", "old");
        scratch.run("solve in -o out").refused("truncated or damaged");
        assert_eq!(scratch.read("out"), "old");
    }
}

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
fn an_object_of_puzzles_is_a_document_unless_lines_follow() {
    let object = "{\"a\":\"<P>\",\"b\":\"<P>\",\"c\":\"<P>\"}";
    assert_gives("convert", object, 0, "<P>\n<P>\n<P>\n");
    assert_gives("convert", &format!("{object}\n\n"), 0, "<P>\n<P>\n<P>\n");
    assert_gives("convert", &format!("{object}\n{object}\n"), 0, "<P>\n<P>\n");
    for record in [r#"{"grid":"<P>"}"#, r#"{"grid":"<P>","canonical":"<P>"}"#, r#"{"a":"<P>","b":"<S>","c":"<S>"}"#] {
        assert_gives("convert", record, 0, "<P>\n");
    }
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
        format!("{{\"puzzle\":\"<P>\"}}\n{{\"solution\":\"<S>\",\"puzzle\":\"<P>\",\"more\":[\"{other}\",\"<S>\"]}}\n"),
    ] {
        assert_gives("augment -n 1 --seed 1", &text, 0, &text.replace("<P>", puzzle).replace("<S>", solution));
    }
    let by_solution = scratch.pipe("augment -n 3 --seed 1 --column 2", filled("<P>,<S>"));
    assert_gives("verify", by_solution.ok(), 0, "3 checked, 0 wrong\n");
}

#[test]
fn an_index_beside_separate_cells_is_no_cell() {
    let cells = as_grid(P).trim_end().replace([' ', '\n'], ",");
    let rows = |count| lines((0..count).map(|index| format!("{index},{cells}")));
    assert_gives("convert", &rows(12), 0, &lines([P; 12]));
    assert_gives("convert --column 2", &rows(2), 0, &lines([P; 2]));
    let in_doubt = Scratch::new().pipe("convert", rows(2));
    assert_eq!(in_doubt.expect(1), "invalid\ninvalid\n");
    assert!(in_doubt.stderr.contains("82 fields") && in_doubt.stderr.contains("--column"), "{}", in_doubt.stderr);
}

#[test]
fn grids_with_spaced_bands_need_nothing_between_them() {
    let boards: Vec<_> = pairs(4, 3000).into_iter().map(|pair| pair.0).collect();
    let spaced = |grid: String| [&grid[..54], &grid[54..108], &grid[108..]].join("\n");
    assert_gives("convert", &boards.iter().map(as_grid).map(spaced).collect::<String>(), 0, &lines(&boards));
}

#[test]
fn a_spreadsheets_empty_rows_never_make_false_boards() {
    const EMPTY: &str = ",,,,,,,,\n";
    let boards: Vec<_> = pairs(5, 40).into_iter().map(|pair| pair.0).collect();
    // `empties` says how many empty rows follow each row of each grid.
    let sheet = |count: usize, empties: fn(usize, usize) -> usize| {
        let mut text = String::new();
        for (grid, board) in boards[..count].iter().enumerate() {
            for (row, cells) in as_grid(board).lines().enumerate() {
                text += &format!("{}\n{}", cells.replace(' ', ",").replace('0', ""), EMPTY.repeat(empties(grid, row)));
            }
        }
        text
    };
    for count in [3, 9, 40] {
        assert_gives("convert", &sheet(count, |_, _| 0), 0, &lines(&boards[..count]));
        assert_gives("convert", &sheet(count, |_, row| 2 * (row / 8)), 0, &lines(&boards[..count]));
        let in_doubt: [fn(usize, usize) -> usize; 5] = [
            |_, _| 1,
            |_, row| row % 3 / 2,
            |_, row| row % 3 / 2 + row / 8,
            |_, row| 4 * (row / 8),
            |grid, row| (1 + usize::from(grid == 1)) * (row / 8),
        ];
        for empties in in_doubt {
            Scratch::new().pipe("convert", sheet(count, empties)).refused("which empty rows");
        }
    }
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
    assert_gives("convert", &format!("a = [[{}]] 5\n", rows.join("],\n[")), 1, "invalid\n");
}

#[test]
fn a_first_record_without_its_solution_makes_no_other_wrong() {
    for input in [
        "<P>,\n<P>,<S>\n".to_owned(),
        "<P>\n<P>;<S>\n".to_owned(),
        format!("<P>,{}{}\n<P>,<S>\n", &S[..70], "0".repeat(11)),
        "{\"puzzle\":\"<P>\"}\n{\"puzzle\":\"<P>\",\"solution\":\"<S>\"}\n".to_owned(),
        "[{\"puzzle\":\"<P>\"},{\"puzzle\":\"<P>\",\"solution\":\"<S>\"}]".to_owned(),
    ] {
        assert_gives("verify", &input, 1, "2 checked, 1 wrong\n");
    }
    let other: String = S.chars().rev().collect();
    assert_gives("verify", &format!("<P>\n<P>,{other}\n"), 1, "2 checked, 2 wrong\n");
    assert_gives("convert -f csv", "<P>,unsolvable,0\n<P>,<S>,1\n", 0, "puzzle,solution,status\n<P>,,ok\n<P>,<S>,ok\n");
}

#[test]
fn no_puzzle_is_dropped_from_a_line_that_has_one_too_many() {
    assert_gives("convert", "<P>\n<P> <P>\n", 1, "<P>\ninvalid\n");
    assert_gives("convert", "[\"<P>\"]\n[\"<P>\",\"<P>\"]\n", 1, "<P>\ninvalid\n");
}

#[test]
fn damage_shifts_no_answer() {
    let expected = "invalid\n<P>\n";
    for input in [
        "?,<S>,x\n<P>,<S>,x\n".replace("?", &P[1..]),
        "puzzle,solution\n,<S>\n<P>,<S>\n".to_owned(),
        "puzzle,solution\n#N/A,<S>\n<P>,<S>\n".to_owned(),
        "1,4.3E+78\n2,<P>\n".to_owned(),
        "\"<P>,a\n<P>,b\"\n".to_owned(),
        "{\"puzzle\": \"12\n{\"puzzle\": \"<P>\"}\n".to_owned(),
        format!("{}\n{}", &as_grid(P)[18..], as_grid(P)),
    ] {
        assert_gives("convert", &input, 1, expected);
    }
    assert_gives("convert", "<P>,\"a\n<P>,b\"\n", 0, "<P>\n<P>\n");
    let grid = as_grid(P);
    assert_gives("convert", &format!("{}\n{}", &grid[..36], &grid[36..]), 0, "<P>\n");
}

#[test]
fn a_header_or_comments_alone_are_no_error() {
    for input in ["", "\n\n", "# nothing\n", "quizzes,solutions\n", "0\n", "[]", "<opensudoku/>", "\u{FEFF}"] {
        assert_gives("solve", input, 0, "");
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    let scratch = Scratch::new();
    let stripped = P.replace('.', "0").trim_start_matches('0').to_owned() + "\n";
    let reversed = (0..81).rev().map(|cell| format!("c{cell}")).collect::<Vec<_>>().join(",");
    let cases: [(Vec<u8>, &str); 19] = [
        (
            (0..9000_u32).map(|index| (index.wrapping_mul(index).wrapping_mul(0x9E37_79B9) >> 24) as u8).collect(),
            "binary data",
        ),
        ("quizzes,solutions\n4.3E+78,8.64371E+80\n".into(), "scientific notation"),
        (stripped.repeat(3).into(), "leading zeros"),
        ("1.3..4.22..1.1.3\n".into(), "4×4"),
        ("1 0 3 0\n0 4 0 2\n2 0 0 1\n0 1 0 3\n".into(), "4×4"),
        ("1.A..4.G2..F.1.3".repeat(16).into(), "16×16"),
        ("1 0 12 0 0 4 0 16 2 0 0 15 0 1 0 3\n".repeat(16).into(), "16×16"),
        ("12.4...89".repeat(81).into(), "pencil marks"),
        (zip(&[("[Content_Types].xml", ""), ("xl/workbook.xml", "")]), "save it as CSV"),
        (zip(&[("a.csv", P), ("b.csv", P)]), "holds 2 files"),
        (b"PAR1\x15\x04".into(), "Parquet"),
        (b"\x93NUMPY\x01\x00".into(), "NumPy"),
        ("Dear reader,\nthere is no puzzle here.\n".into(), "no puzzle found"),
        (("# filler\n".repeat(120_000) + P).into(), "first MiB"),
        (format!("{P}\n{}\n{P}\n", "7".repeat((1 << 20) + 1)).into(), "over 1 MiB"),
        (("[".repeat(100_000) + &"]".repeat(100_000)).into(), "nested"),
        (filled("[\n\"<P>\",\n\"<P>\",\n\"<P>\",\n").into(), "not valid JSON"),
        (filled("<opensudoku><game data=\"<P>\"/>").into(), "not valid XML"),
        (format!("{reversed}\n{}\n", as_grid(P).trim_end().replace([' ', '\n'], ",")).into(), "out of order"),
    ];
    for (bytes, words) in cases {
        scratch.write("in", bytes);
        scratch.run("solve in -o out").refused(words);
        scratch.run("solve in -o out --no-mmap").refused(words);
    }
    scratch.run("solve .").refused("directory");
    assert_eq!(scratch.names(), ["in"]);
}
