//! A file of each form, made from seeded boards.

use crate::formats::bare::write_boards;
use crate::formats::{Format, Style};
use crate::random::Random;
use crate::{Backend, Board, BoardFamily};

pub(super) struct Sample {
    pub(super) name: &'static str,
    pub(super) head: String,
    pub(super) records: Vec<String>,
    pub(super) tail: &'static str,
    pub(super) has_solutions: bool,
    /// Writes a record from its number, puzzle and solution.
    pub(super) record: Record,
}

impl Sample {
    pub(super) fn text(&self) -> String {
        format!("{}{}{}", self.head, self.records.concat(), self.tail)
    }
}

/// Puzzles, each with one of its solutions.
pub(super) fn pairs(seed: u64, count: usize) -> Vec<(Board, Board)> {
    let mut random = Random::keyed(&[seed]);
    let mut pair = |index: usize| {
        let full = BoardFamily::uniform(seed).get(index as u128).unwrap().0;
        let mut puzzle = full.map(|cell| if random.below(5) < 2 { cell } else { 0 });
        // An empty row looks like a rule or a spacer in several forms, so later puzzles have one, in every place.
        if index > 0 {
            puzzle[9 * ((index - 1) % 9)..][..9].fill(0);
        }
        (Board(puzzle), Board(full))
    };
    (0..count).map(&mut pair).collect()
}

fn cells(board: &Board, blank: &str) -> Vec<String> {
    board.0.iter().map(|&cell| if cell == 0 { blank.to_owned() } else { cell.to_string() }).collect()
}

fn rows(board: &Board, blank: &str, between: &str) -> Vec<String> {
    cells(board, blank).chunks(9).map(|row| row.join(between)).collect()
}

fn grid(board: &Board, blank: &str, between: &str) -> String {
    rows(board, blank, between).join("\n") + "\n"
}

/// Rows in threes, between `edge`s, with `rule` between the bands.
fn framed(board: &Board, blank: &str, (between, bar, edge): (&str, &str, &str), rule: &str) -> String {
    let row = |row: &[String]| {
        let boxes: Vec<_> = row.chunks(3).map(|three| three.join(between)).collect();
        format!("{edge}{}{edge}\n", boxes.join(bar))
    };
    cells(board, blank).chunks(27).map(|band| band.chunks(9).map(row).collect()).collect::<Vec<String>>().join(rule)
}

fn numbered(rows: Vec<String>, label: impl Fn(usize) -> String) -> String {
    rows.iter().enumerate().map(|(index, row)| format!("{}{row}\n", label(index))).collect()
}

fn nested(board: &Board, blank: &str) -> String {
    format!("[[{}]]", rows(board, blank, ", ").join("], ["))
}

/// A board as we write it, and what we put between two.
fn written(board: &Board, format: Format) -> String {
    let (style, mut text) = (Style::new(format, None, false, Backend::PORTABLE), Vec::new());
    write_boards(&style, &board.0, &crate::Rules::CLASSIC, &mut text);
    String::from_utf8([&text, style.separator()].concat()).unwrap()
}

/// With a `+` before the givens of every seventh cell.
fn placed(board: &Board) -> String {
    let mark = |(index, cell): (usize, String)| if index % 7 == 0 && cell != "." { format!("+{cell}") } else { cell };
    cells(board, ".").into_iter().enumerate().map(mark).collect()
}

fn zeros(board: &Board) -> String {
    cells(board, "0").concat()
}

fn full_width(text: &str) -> String {
    text.chars()
        .map(|it| char::from_u32(u32::from(it) + 0xFEE0).filter(|_| it.is_ascii_digit()).unwrap_or(it))
        .collect()
}

type Record = fn(usize, &Board, &Board) -> String;

fn samples(pairs: &[(Board, Board)], forms: &[(&'static str, &str, Record, &'static str)]) -> Vec<Sample> {
    let sample = |&(name, head, record, tail): &(&'static str, &str, Record, &'static str)| {
        let records: Vec<_> = pairs.iter().enumerate().map(|(index, (p, s))| record(index, p, s)).collect();
        let has_solutions = record(0, &pairs[0].0, &Board::EMPTY) != records[0];
        Sample { name, head: head.to_owned(), records, tail, has_solutions, record }
    };
    forms.iter().map(sample).collect()
}

/// Forms with a record on each line.
pub(super) fn lines(pairs: &[(Board, Board)]) -> Vec<Sample> {
    let cell_names = (1..=81).map(|cell| format!(",c{cell}")).collect::<String>() + "\n";
    samples(
        pairs,
        &[
            ("bare", "", |_, p, _| format!("{p}\n"), ""),
            ("count line", "12\n", |_, p, _| zeros(p) + "\n", ""),
            ("comments", "# From \"a list\nMy puzzles, 2024\n\n", |i, p, _| format!("{p}\n# after {i}\n\n"), ""),
            ("labels", "", |i, p, _| format!("Puzzle {i}\n{p}\n"), ""),
            ("dashes", "-----\n", |_, p, _| cells(p, "-").concat() + "\n", ""),
            ("indented", "", |_, p, _| format!("  {} \n", cells(p, "x").concat()), ""),
            ("full width", "数独\n", |_, p, _| full_width(&zeros(p)) + "\n", ""),
            ("pairs", "", |_, p, s| format!("{},{s}\n", zeros(p)), ""),
            ("header", "quizzes,solutions\n", |_, p, s| format!("{p},{s}\n"), "quizzes,solutions\n,\n"),
            ("solution first", "", |i, p, s| format!("{i};{s};{p};\n"), ""),
            ("id", "id,puzzle,solution,rating\n", |i, p, s| format!("{i},{p},{s},2.5\n"), ""),
            ("our csv", "puzzle,solution,status\n", |_, p, s| format!("{p},{s},ok\n"), ""),
            ("one name", "puzzle\n", |_, p, _| format!("{p}\n"), ""),
            ("other names", "name,cells\n", |i, p, _| format!("n{i},{p}\n"), ""),
            ("id, no header", "", |i, p, s| format!("{i},{p},{s}\n"), ""),
            ("hash ids", "id,puzzle,note\n", |i, p, _| format!("#a{i},{p},x\n"), ""),
            ("parent", "id,puzzle,parent\n", |i, p, _| format!("{i},{p},{}\n", "12.......".repeat(9)), ""),
            ("percent", "", |i, p, _| format!("% {i} hard\n{p}\n"), "end\n"),
            ("quoted formula", "id,puzzle\n", |i, p, _| format!("{i},\"=\"\"{}\"\"\"\n", zeros(p)), ""),
            ("placed digits", "", |_, p, _| format!(":0100:1:{}:::\n", placed(p)), ""),
            ("rows and a comma", "", |_, p, _| format!("[{}],\n", rows(p, "-1", ", ").join("],[")), ""),
            ("trailing", "Puzzle,Solution,\n", |_, p, s| format!("{p},{s},\n"), ""),
            ("tabs", "Export\nsource\tquestion\tanswer\n", |_, p, s| format!("a, b\t{p}\t{s}\n"), ""),
            ("spaces", "", |i, p, _| format!("{i:012x} {}  7.2\n", zeros(p)), ""),
            ("colon", "", |i, p, _| format!("{p}:{i}:easy\n"), ""),
            ("markdown", "| n | puzzle |\n|---|---|\n", |i, p, _| format!("| {i} | {p} |\n"), ""),
            ("quoted", "\"id\",\"puzzle\"\n", |i, p, _| format!("\"{i}, \"\"x\"\"\",\"{p}\"\n"), ""),
            ("all quoted", "", |i, p, s| format!("\"{p}\",\"\",\"{s}\",\"{i}\"\n"), ""),
            ("spreadsheet text", "", |_, p, _| format!("=\"{}\"\n", zeros(p)), ""),
            ("break before", "note,puzzle\n", |i, p, _| format!("\"note\n\n# {i}\",{p}\n"), ""),
            ("break between", "", |_, p, s| format!("{p},\"a\nb \"\"c\"\"\",{s},\"d\ne\"\n"), ""),
            ("81 fields", "", |_, p, _| cells(p, "0").join(",") + "\n", ""),
            ("81 fields, some empty", "", |_, p, _| cells(p, "").join(";") + "\n", ""),
            ("81 fields and an index", &cell_names, |i, p, _| format!("{i},{}\n", cells(p, "0").join(",")), ""),
            ("162 fields", "", |_, p, s| [cells(p, "0"), cells(s, "0")].concat().join(",") + "\n", ""),
            ("81 spaced", "", |_, p, _| cells(p, "0").join(" ") + "\n", ""),
            ("nine groups", "", |_, p, _| rows(p, ".", "").join(" ") + "\n", ""),
            ("list in a field", "id,puzzle\n", |i, p, _| format!("{i},\"{}\"\n", nested(p, "0")), ""),
            ("json strings", "", |i, p, s| format!("{{\"id\":{i},\"solution\":\"{s}\",\"puzzle\":\"{p}\"}}\n"), ""),
            ("our jsonl", "", |_, p, s| format!("{{\"puzzle\":\"{p}\",\"solution\":\"{s}\",\"status\":\"ok\"}}\n"), ""),
            ("json other names", "", |_, p, s| format!("{{\"grid\":\"{p}\",\"solution\":\"{s}\"}}\n"), ""),
            (
                "json mixed arrays",
                "",
                |_, p, s| format!("{{\"puzzle\": {}, \"solution\": {}}}\n", nested(p, "\"0\""), nested(s, "0")),
                "",
            ),
            ("json minus one", "", |_, p, _| nested(p, "-1") + "\n", ""),
            ("json flat", "", |_, p, _| format!("[{}]\n", cells(p, "0").join(",")), ""),
            ("json nested", "", |_, p, _| format!("{{\"a\": {{\"grid\": {}}}, \"n\": [1]}}\n", nested(p, "null")), ""),
            (
                "json rows",
                "{\"version\": 2}\n",
                |_, p, _| format!("{{\"b\": [\"{}\"]}}\n", rows(p, ".", "").join("\",\"")),
                "",
            ),
        ],
    )
}

/// Grids with something between them.
pub(super) fn parted_grids(pairs: &[(Board, Board)]) -> Vec<Sample> {
    const RULE: &str = "+-------+-------+-------+\n";
    samples(
        pairs,
        &[
            ("spaced", "", |_, p, _| grid(p, "0", " ") + "\n", ""),
            ("our grid", "", |_, p, _| written(p, Format::Grid), ""),
            ("our pretty", "", |_, p, _| written(p, Format::Pretty), ""),
            ("commented", "", |i, p, _| format!("# {i}\n{}", grid(p, ".", "")), ""),
            ("labelled frame", "", |i, p, _| format!("No. {i}\n{}", framed(p, "0", (" ", " | ", ""), RULE)), ""),
            ("columns numbered", "", |_, p, _| format!("1 2 3 4 5 6 7 8 9\n{}\n", grid(p, ".", " ")), ""),
            (
                "rows with comments",
                "",
                |_, p, _| format!("b = [\n [{}],\n]\n\n", rows(p, "-1", ", ").join("], # 1\n [")),
                "",
            ),
            ("compact", "2024-01-15\n", |_, p, _| grid(p, ".", "") + "\n", ""),
            ("labelled", "", |i, p, _| format!("Grid {i:02}\n{}", grid(p, "0", "")), ""),
            ("prose", "", |_, p, _| format!("Here is one more.\n\n{}Rated 7 of 10\n\n", grid(p, "_", " ")), ""),
            ("ruled off", "", |_, p, _| grid(p, "0", ",") + "=========\n", ""),
            ("dash blanks", "", |_, p, _| grid(p, "-", "") + "\n", ""),
            ("inner frame", "", |_, p, _| framed(p, ".", (" ", " | ", ""), "------|-------|------\n") + "\n", ""),
            ("dash frame", "", |_, p, _| framed(p, ".", ("", "|", ""), "---|---|---\n") + "\n", ""),
            ("outer frame", "", |_, p, _| format!("{RULE}{}{RULE}", framed(p, ".", (" ", " | ", "|"), RULE)), ""),
            ("box drawing", "", |_, p, _| framed(p, "·", (" ", " │ ", "║"), "──────┼───────┼──────\n") + "\n", ""),
            ("bands", "", |_, p, _| framed(p, "0", (" ", "  ", ""), "\n") + "\n\n", ""),
            ("double spaced", "", |_, p, _| rows(p, "0", " ").join("\n\n") + "\n\n\n\n", ""),
            (
                "lettered",
                "",
                |_, p, _| {
                    format!(
                        "  1 2 3 4 5 6 7 8 9\n{}\n",
                        numbered(rows(p, ".", " "), |row| format!("{} ", (b'A' + row as u8) as char))
                    )
                },
                "",
            ),
            (
                "numbered",
                "",
                |_, p, _| format!(",1,2,3,4,5,6,7,8,9\n{}", numbered(rows(p, "", ","), |row| format!("{},", row + 1))),
                "",
            ),
            ("empty cells", "", |_, p, _| grid(p, "", "\t") + "\n", ""),
            ("zeros and spacers", "", |_, p, _| grid(p, "0", ";") + ";;;;;;;;\n", ""),
            ("titled sheet", "", |i, p, _| format!("Puzzle {i},,,,,,,,\n{}", grid(p, "", ",")), ""),
            ("table", "", |_, p, _| format!("|{}|\n\n", rows(p, " ", "|").join("|\n|")), ""),
        ],
    )
}

/// Forms in which damage may spread, or spoil the whole.
pub(super) fn others(pairs: &[(Board, Board)]) -> Vec<Sample> {
    samples(
        pairs,
        &[
            ("unparted", "10000\n", |_, p, _| grid(p, "0", " "), ""),
            ("unparted frames", "", |_, p, _| framed(p, ".", ("", "|", ""), "---+---+---\n"), ""),
            ("spaced bands", "", |_, p, _| framed(p, "0", (" ", " ", ""), "\n"), ""),
            ("spaced bands and grids", "", |_, p, _| framed(p, "0", (" ", " ", ""), "\n") + "\n", ""),
            ("spaced rows and grids", "", |_, p, _| rows(p, "0", " ").join("\n\n") + "\n\n", ""),
            ("unparted sheet", "", |_, p, _| grid(p, "", ","), ""),
            ("grid in a field", "id,puzzle\n", |i, p, _| format!("{i},\"{}\"\n", rows(p, "0", "").join("\n")), ""),
            ("source code", "", |_, p, _| format!("grid = [\n  [{}],\n]\n", rows(p, "0", ", ").join("],\n  [")), ""),
            ("sections", "#A Someone\n", |_, p, _| format!("[Puzzle]\n{0}[State]\n{0}", grid(p, ".", "")), ""),
            ("json list", "[\n", |i, p, _| format!("{}\"{p}\"\n", if i > 0 { "," } else { "" }), "]\n"),
            (
                "json tree",
                "{\"count\": 3, \"data\": {\"puzzles\": [",
                |i, p, s| {
                    format!(
                        "{}{{\"value\": {}, \"solution\": {}}}",
                        if i > 0 { "," } else { "" },
                        nested(p, "0"),
                        nested(s, "0")
                    )
                },
                "]}}\n",
            ),
            (
                "xml",
                "<?xml version=\"1.0\"?>\n<opensudoku>\n<name>A &amp; B</name>\n",
                |_, p, _| format!("<!-- <game data=\"1\"/> -->\n<game data='{}' />\n", zeros(p)),
                "</opensudoku>\n",
            ),
        ],
    )
}

pub(super) fn all(pairs: &[(Board, Board)]) -> Vec<Sample> {
    [lines(pairs), parted_grids(pairs), others(pairs)].into_iter().flatten().collect()
}
