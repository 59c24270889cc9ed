//! Reading other sides, their symbols, the marks of variants, and pencil marks.

use super::helpers::{assert_gives, filled};
use crate::support::{PUZZLE as P, Scratch, as_grid, lines};

const SYMBOLS: &str = "123456789ABCDEFGHIJKLMNOP";
const REGIONS: &str = "111222333111122633412222633414455633444555669744578669755578969777778969888888999";

/// A puzzle's cells, with 0 for a blank. Its rows are shifts of each other, so that no givens clash.
fn puzzle(side: usize, seed: usize) -> Vec<usize> {
    let digit = |cell: usize| (cell / side + cell % side + seed) % side + 1;
    (0..side * side).map(|cell| if (cell * cell + seed) % 7 < 2 { 0 } else { digit(cell) }).collect()
}

fn spelt(cells: &[usize], symbols: &str) -> String {
    cells.iter().map(|&cell| if cell == 0 { "." } else { &symbols[cell - 1..cell] }).collect()
}

fn rows(cells: &[usize], blank: &str, between: &str) -> Vec<String> {
    let number = |&cell: &usize| if cell == 0 { blank.to_owned() } else { cell.to_string() };
    cells.chunks(cells.len().isqrt()).map(|row| row.iter().map(number).collect::<Vec<_>>().join(between)).collect()
}

#[test]
fn every_side_is_recognised_in_every_form() {
    let forms: [fn(&[usize]) -> String; 8] = [
        |cells| spelt(cells, SYMBOLS) + "\n",
        |cells| lines(rows(cells, "0", " ")) + "\n",
        |cells| format!("{0} {0}\n{1}", cells.len().isqrt(), lines(rows(cells, "-", "\t"))),
        |cells| format!("int grid[][] = {{\n{{{}}}\n}};\n", rows(cells, "-1", ", ").join("},\n{")),
        |cells| rows(cells, "", ",").join(",") + "\n",
        |cells| format!("{{\"grid\": [[{}]]}}\n", rows(cells, "0", ", ").join("], [")),
        |cells| format!("[\n[{}]\n]\n", rows(cells, "0", ",\n").join("],\n[")),
        |cells| format!("{{\"prompt\": \"Solve this:\\n{}\\nThanks\"}}\n", rows(cells, "_", " ").join("\\n")),
    ];
    let scratch = Scratch::new();
    for side in [4, 6, 8, 10, 12, 16, 25] {
        let puzzles = [0, 1, 2].map(|seed| puzzle(side, seed));
        for form in forms {
            let input = puzzles.each_ref().map(|cells| form(cells)).concat();
            let expected = lines(puzzles.iter().map(|cells| spelt(cells, SYMBOLS)));
            assert_eq!(scratch.pipe("convert", &input).ok(), expected, "{input}");
        }
    }
}

#[test]
fn symbols_are_kept_on_a_line_and_are_numbers_in_a_grid() {
    let cells = puzzle(16, 1);
    for symbols in [SYMBOLS, "0123456789ABCDEF", "ABCDEFGHIJKLMNOP"] {
        let line = spelt(&cells, symbols) + "\n";
        assert_gives("convert", &line, 0, &line);
        assert_gives("convert -f grid", &line, 0, &lines(rows(&cells, "0", " ")));
    }
    assert_gives("convert", &spelt(&cells, SYMBOLS).replace('.', "0"), 0, &lines([spelt(&cells, SYMBOLS)]));
}

#[test]
fn a_record_of_another_side_keeps_its_place() {
    let [small, large] = [4, 6].map(|side| spelt(&puzzle(side, 0), SYMBOLS));
    let input = lines([&large, &small, &large]);
    assert_gives("convert", &input, 1, &lines([&large, "invalid", &large]));
    assert_gives("convert --size 4", &input, 1, &lines(["invalid", &small, "invalid"]));
    let grids = [as_grid(P), lines(rows(&puzzle(16, 0), "0", " ")), as_grid(P), as_grid(P), as_grid(P), as_grid(P)];
    assert_gives("convert", &grids.join("\n"), 1, "<P>\ninvalid\n<P>\n<P>\n<P>\n<P>\n");
}

#[test]
fn the_marks_of_variants_are_read() {
    let grid = as_grid(P);
    for input in [
        "<P>||X\n",
        "<P> diagonal\n",
        "id,puzzle\n1,<P>||X\n",
        "{\"prompt\": \"Solve this diagonal Sudoku: <P>\"}\n",
        "Sudoku X\n<P>\n",
        &format!("Sudoku X\n{grid}"),
        &format!("rules: diagonal\n{grid}"),
        "variant,puzzle\nX-Sudoku,<P>\n",
        "{\"puzzle\": \"<P>\", \"diagonal\": true}\n",
        "{\n\"rules\": \"diagonal\", \"puzzles\": [\"<P>\"]}\n",
    ] {
        assert_gives("convert", input, 0, "<P>,diagonal\n");
        Scratch::new().pipe("convert --rules windoku", filled(input)).refused("contradicts");
    }
    assert_gives("convert", "<P>\n<P>,windoku\n<P>\n", 0, "<P>,classic\n<P>,windoku\n<P>,classic\n");
    assert_gives("convert", "puzzle,level,symmetry\n<P>,killer,diagonal\n", 0, "<P>\n");
    for (input, name) in [("Killer Sudoku\n<P>\n", "killer"), ("{\"puzzle\":\"<P>\",\"cages\":[[1]]}\n", "cage")] {
        Scratch::new().pipe("solve", filled(input)).refused(name);
    }
}

#[test]
fn regions_stand_beside_or_below_their_puzzles() {
    let expected = Scratch::new().pipe(&format!("convert --rules jigsaw={REGIONS}"), lines([P, P]));
    for symbols in [SYMBOLS, "012345678", "ABCDEFGHI"] {
        let regions = spelt(&REGIONS.bytes().map(|region| usize::from(region - b'0')).collect::<Vec<_>>(), symbols);
        let below = format!("{}\n{}\n", as_grid(P), lines((0..9).map(|row| &regions[9 * row..][..9])));
        for input in [format!("<P>|{regions}\n"), format!("{{\"regions\":\"{regions}\",\"grid\":\"<P>\"}}\n"), below] {
            assert_gives("convert", &input.repeat(2), 0, expected.ok());
        }
    }
    Scratch::new().pipe("solve", format!("{P},{}\n", REGIONS.replacen('1', "2", 1))).refused("unequal size");
    Scratch::new().pipe("solve", lines([P, REGIONS])).refused("regions");
}

#[test]
fn rules_that_the_first_records_lack_are_never_dropped() {
    let outcome = Scratch::new().pipe("convert", filled(&("<P>\n".repeat(3000) + "<P>,diagonal\n")));
    assert!(outcome.expect(1).ends_with("invalid\n") && outcome.stderr.contains(":3001: it names rules"));
}

#[test]
fn pencil_marks_are_a_line_or_a_grid_of_groups() {
    let groups: Vec<String> = P.chars().map(|cell| if cell == '.' { "1279".into() } else { cell.into() }).collect();
    let places =
        |group: &String| ('1'..='9').map(|digit| if group.contains(digit) { digit } else { '.' }).collect::<String>();
    let line = groups.iter().map(places).collect::<String>() + "\n";
    let grid = lines(groups.chunks(9).map(|row| format!("! {} !", row.join("  ")))).replacen("1279", "#1279*", 2);
    for input in [&line, &grid] {
        assert_gives("convert", input, 0, &line);
    }
}
