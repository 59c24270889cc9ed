//! NumPy's `.npy`. Arrays that NumPy itself writes and reads are in `tests/interop`.

use crate::support::{PUZZLE, SOLUTION, Scratch, lines, pairs, puzzles_and_solutions};
use std::fs;

/// A file with this header and these bytes after it.
fn array(element: &str, shape: &str, numbers: &[u8]) -> Vec<u8> {
    let text = format!("{:117}\n", format!("{{'descr': '{element}', 'fortran_order': False, 'shape': {shape}, }}"));
    [b"\x93NUMPY\x01\x00", &(text.len() as u16).to_le_bytes()[..], text.as_bytes(), numbers].concat()
}

fn cells(boards: &str) -> Vec<u8> {
    boards.bytes().filter(|&byte| byte != b'\n').map(|byte| byte.saturating_sub(b'0')).collect()
}

#[test]
fn solutions_are_the_bytes_of_an_array_on_every_number_of_threads() {
    let (scratch, (puzzles, solutions)) = (Scratch::new(), puzzles_and_solutions(1, 9000));
    scratch.write("in", array("|u1", "(9000, 9, 9)", &cells(&puzzles)));
    for threads in [1, 3] {
        scratch.run(&format!("solve in -j {threads} -o out.npy")).ok();
        assert!(fs::read(scratch.path("out.npy")).unwrap() == array("|u1", "(9000, 81)", &cells(&solutions)));
    }
}

#[test]
fn kept_rows_are_lines_of_their_boards() {
    let (scratch, pairs) = (Scratch::new(), pairs(2, 40));
    let text = lines(pairs.iter().map(|(puzzle, solution)| format!("{puzzle},{solution}")));
    scratch.write("in.txt", &text);
    scratch.run("convert in.txt -o pairs.npy").ok();
    assert_eq!(scratch.run("filter pairs.npy").ok(), text);
    assert_eq!(scratch.run("count pairs.npy --append").ok(), text.replace('\n', ",1\n"));
    assert_eq!(scratch.run("augment pairs.npy -n 2 --seed 1").ok(), scratch.run("augment in.txt -n 2 --seed 1").ok());
    assert_eq!(scratch.run("convert pairs.npy --column 2").ok(), lines(pairs.iter().map(|pair| pair.1)));
    scratch.run("convert pairs.npy --column 3").refused("give 1 or 2");
    scratch.run("filter pairs.npy -o out.parquet").ok();
    assert_eq!(scratch.run("filter out.parquet").ok(), format!("puzzle,solution\n{text}"));
}

#[test]
fn each_part_is_a_whole_array() {
    let scratch = Scratch::new();
    scratch.write("in", array("|u1", "(2, 81)", &cells(&PUZZLE.repeat(2))));
    for (part, rows) in [(1, 0), (2, 1), (3, 1)] {
        scratch.run(&format!("solve in --part {part}/3 -o out.npy")).ok();
        let expected = array("|u1", &format!("({rows}, 81)"), &cells(&SOLUTION.repeat(rows)));
        assert_eq!(fs::read(scratch.path("out.npy")).unwrap(), expected);
    }
}

#[test]
fn a_pipe_takes_an_array_only_where_its_rows_are_known_at_the_start() {
    let scratch = Scratch::new();
    let piped = scratch.run("generate boards -n 5 --seed 1 -f npy").stdout;
    assert_eq!(scratch.pipe("convert", piped).ok(), scratch.run("generate boards -n 5 --seed 1").ok());
    scratch.pipe("solve -f npy", PUZZLE).refused("needs to seek");
}

#[test]
fn what_an_array_cannot_hold_is_refused() {
    let scratch = Scratch::new();
    for command in ["rate", "verify --each", "count --append"] {
        scratch.pipe(&format!("{command} -o out.npy"), PUZZLE).refused("Parquet");
    }
    scratch.pipe("solve -o out.npy.gz", PUZZLE).refused("leave out the .gz");
    assert!(scratch.names().is_empty());
}

#[test]
fn a_damaged_file_is_refused_and_the_old_output_stays() {
    let (scratch, row) = (Scratch::new(), cells(PUZZLE));
    let whole = array("|u1", "(1, 81)", &row);
    let nested = format!("{}1{}", "(".repeat(5000), ")".repeat(5000));
    let cases = [
        (array("|u1", "(1000000000000, 81)", &row), "cut short, with 1 of its 1000000000000 rows"),
        (array("|u1", "(18446744073709551615, 81)", &row), "no array has such a shape"),
        (array("|u1", &nested, &row), "no array has such a shape"),
        (array("|u1", "(-1, 81)", &row), "damaged"),
        (array("|O", "(1,)", b"\x80\x04."), "never loaded"),
        (whole[..whole.len() - 1].to_vec(), "cut short"),
        (whole[..50].to_vec(), "cut short"),
        (whole.repeat(2), "can't be joined"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff".to_vec(), "over 64 KiB"),
        (b"\x93NUMPY\x04\x00".to_vec(), "version 4.0"),
    ];
    scratch.write("out.npy", "old");
    for (bytes, words) in cases {
        scratch.write("in", &bytes);
        scratch.run("solve in -o out.npy").refused(words);
        scratch.pipe("solve -o out.npy", &bytes).refused(words);
    }
    assert_eq!(scratch.read("out.npy"), "old");
    assert_eq!(scratch.names(), ["in", "out.npy"]);
}

#[test]
fn a_missing_board_stays_missing() {
    let scratch = Scratch::new();
    scratch.pipe("convert -o a.npy", lines([PUZZLE, &PUZZLE[1..]])).expect(1);
    let solved = scratch.run("solve a.npy");
    assert_eq!(solved.expect(1), lines([SOLUTION, "invalid"]));
    assert!(solved.stderr.contains("a.npy: row 2: the board is all zeros"), "{}", solved.stderr);
}

#[test]
fn digits_that_count_from_zero_are_refused() {
    let scratch = Scratch::new();
    let from_zero: Vec<u8> = cells(PUZZLE).iter().map(|cell| cell.wrapping_sub(1)).collect();
    scratch.pipe("solve", array("|i1", "(1, 81)", &from_zero)).refused("add 1 to each cell");
}

#[test]
fn of_two_boards_the_puzzle_is_the_one_with_blanks() {
    let (scratch, pair) = (Scratch::new(), array("|u1", "(1, 2, 81)", &cells(&[SOLUTION, PUZZLE].concat())));
    assert_eq!(scratch.pipe("filter", &pair).ok(), format!("{PUZZLE},{SOLUTION}\n"));
    assert_eq!(scratch.pipe("convert --column solution", &pair).ok(), lines([SOLUTION]));
}

#[test]
fn the_shape_gives_the_side_and_rules_have_no_room() {
    let (scratch, puzzle, solution) = (Scratch::new(), "1234341221434...", "1234341221434321");
    for (shape, count) in [("(3, 16)", 3), ("(3, 4, 4)", 3), ("(4, 4)", 1), ("(16, 16)", 16)] {
        scratch.write("in", array("|u1", shape, &cells(&puzzle.repeat(count))));
        scratch.run("solve in -o out.npy").ok();
        let expected = array("|u1", &format!("({count}, 16)"), &cells(&solution.repeat(count)));
        assert_eq!(fs::read(scratch.path("out.npy")).unwrap(), expected, "{shape}");
    }
    scratch.run("convert in --size 6").refused("ask for 6×6");
    scratch.run("convert in --rules diagonal -o out.npy").refused("no room for rules");
}
