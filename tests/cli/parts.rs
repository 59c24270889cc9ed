//! `--part`: the parts, concatenated, are the whole.

use crate::oracle::Dice;
use crate::support::{PUZZLE, Scratch, as_grid, lines, pairs, puzzles_and_solutions};

/// A file of lines in one of the forms that can be split, with some comments, empty lines and damage.
fn random_file(dice: &mut Dice, form: usize) -> String {
    let count = [0, 1, 3, 40, 900][dice.below(5)];
    let mut text = ["", "# a title\n# of two lines\n", "", "id,puzzle,solution\n", "", ""][form].to_owned();
    if form == 2 {
        text += &format!("{count}\n");
    }
    for (index, (puzzle, solution)) in pairs(dice.0, count).into_iter().enumerate() {
        let puzzle = puzzle.to_string();
        let puzzle = if index > 0 && dice.below(15) == 0 { &puzzle[1..] } else { &puzzle };
        text += &match form {
            3 => format!("{index},{puzzle},{solution}\n"),
            4 => format!("{{\"id\":{index},\"puzzle\":\"{puzzle}\"}}\n"),
            5 => format!("{puzzle}\t{}\n", "note".repeat(1 + dice.below(30))),
            _ => format!("{puzzle}\n"),
        };
        text += ["\n", "# a remark\n"].get(dice.below(20)).filter(|_| form != 4).unwrap_or(&"");
    }
    match dice.below(4) {
        0 => text.replace('\n', "\r\n"),
        1 => text.trim_end().to_owned(),
        _ => text,
    }
}

#[test]
fn the_parts_are_the_whole() {
    let commands = [
        "solve",
        "solve -f grid",
        "solve --append",
        "solve --all",
        "count -f csv",
        "convert -f pretty",
        "convert -f csv",
    ];
    let (scratch, mut dice) = (Scratch::new(), Dice(0x9a47));
    for round in 0..2 * 6 * commands.len() {
        let (file, command) = (random_file(&mut dice, round % 6), commands[round % commands.len()]);
        scratch.write("p.txt", &file);
        let (whole, count) = (scratch.run(&format!("{command} p.txt")), [1, 2, 3, 7, 12][dice.below(5)]);
        let parts: Vec<_> = (1..=count).map(|k| scratch.run(&format!("{command} p.txt --part {k}/{count}"))).collect();
        let joined: Vec<u8> = parts.iter().flat_map(|part| part.stdout.clone()).collect();
        assert!(joined == whole.stdout, "round {round}: {command} in {count} parts of {file:.400}");
        assert!(whole.status < Some(2), "round {round}: {}", whole.stderr);
        assert_eq!(parts.iter().map(|part| part.status).max().unwrap(), whole.status, "round {round}");
    }
}

#[test]
fn a_part_names_a_record_by_its_byte_offset() {
    let scratch = Scratch::new();
    scratch.write("p.txt", puzzles_and_solutions(1, 100).0 + &lines([&PUZZLE[1..]]));
    let outcome = scratch.run("solve p.txt --part 2/2");
    assert!(outcome.expect(1).ends_with("\ninvalid\n"));
    assert!(outcome.stderr.starts_with("p.txt: byte 8200: "), "{}", outcome.stderr);
}

#[test]
fn what_cannot_be_split_is_refused_with_the_way_out() {
    let scratch = Scratch::new();
    scratch.write("p.txt", lines([PUZZLE]));
    scratch.write("grid.txt", as_grid(PUZZLE));
    scratch.run("convert p.txt -o p.gz").ok();
    scratch.pipe("solve --part 1/2", lines([PUZZLE])).refused("sudoku convert");
    for files in ["grid.txt", "p.gz", "p.txt p.txt"] {
        scratch.run(&format!("solve {files} --part 1/2")).refused("sudoku convert");
    }
    for part in ["0/4", "5/4", "1/0", "3", "a/b"] {
        scratch.run(&format!("solve p.txt --part {part}")).refused("as in 1/4");
    }
}
