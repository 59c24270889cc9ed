//! The rules as words, and their checker.

use super::naive::{JIGSAW_9, variants};
use crate::oracle::Dice;
use sudoku_batch::{GridFamily, Grids, Rules};

#[test]
fn rules_read_back_and_are_equal_however_they_are_spelled() {
    for naive in variants() {
        assert_eq!(Rules::parse(&naive.rules.to_string(), naive.side).as_ref(), Ok(&naive.rules));
    }
    let same = |a: &str, b: &str, side| assert_eq!(Rules::parse(a, side).unwrap(), Rules::parse(b, side).unwrap());
    same("Sudoku X + AntiKing", "anti-king+diagonal", 9);
    same("box=2x3", "classic", 6);
    same("jigsaw=aabbaabbccddccdd", "classic", 4);
    same("jigsaw=0001021122132333", "jigsaw=DDDCDBCCBBCABAAA", 4);
    assert_eq!(Rules::implied_side(JIGSAW_9), Ok(Some(9)));
    assert_eq!(Rules::implied_side("diagonal+box=3x2"), Ok(Some(6)));
}

#[test]
fn rules_that_cannot_hold_are_refused_with_the_cause() {
    for (words, side, cause) in [
        ("classic", 7, "a side of 7"),
        ("killer", 9, "killer Sudoku is not supported"),
        ("diagonal+", 9, "is not a rule"),
        ("box=2x2", 6, "box=2x2 doesn't fit a 6x6 board"),
        ("box=3", 9, "lacks its value"),
        ("box=2x3+box=3x2", 6, "two different sets"),
        ("windoku", 6, "not 6"),
        ("jigsaw=1122", 4, "regions for 4 cells"),
        ("jigsaw=1122112233443343", 4, "that of r3c1 has 5 cells"),
    ] {
        let message = Rules::parse(words, side).unwrap_err().to_string();
        assert!(message.contains(cause), "{words}: {message}");
    }
}

#[test]
fn cells_that_are_no_boards_are_refused() {
    let (four, six) = (Rules::classic(4).unwrap(), Rules::classic(6).unwrap());
    let cause = |rules: &[Rules], cells: &[u8]| Grids::with_rules(rules, cells).unwrap_err().to_string();
    assert_eq!(cause(std::slice::from_ref(&four), &[0; 17]), "17 cells are no whole number of 4x4 boards");
    assert_eq!(
        cause(std::slice::from_ref(&four), &[[0; 16], [5; 16]].concat()),
        "cell 0 of board 1 is not from 0 to 4"
    );
    assert!(cause(&[four.clone(), four.clone()], &[0; 48]).contains("2 sets of rules for 3 boards"));
    assert!(cause(&[four, six], &[0; 32]).contains("another side"));
}

#[test]
fn the_checker_agrees_with_the_naive_one() {
    let mut dice = Dice(1);
    for naive in variants() {
        let (rules, grid) = (&naive.rules, GridFamily::new(&naive.rules, 1).unwrap().generate(0..1).unwrap());
        assert_eq!(rules.verify(&grid), Ok(()), "{}", naive.name);
        for case in 0..60 {
            // Few digits on a blank board often break just one rule.
            let mut board = if case % 3 == 0 { grid.clone() } else { vec![0; naive.area()] };
            for _ in 0..=case % 7 {
                board[dice.below(naive.area())] = dice.below(3) as u8;
            }
            assert_eq!(rules.clashes(&board), naive.clashes(&board), "{}: {board:?}", naive.name);
            assert_eq!(rules.verify(&board).is_ok(), naive.is_solution(&board, &board));
            assert_eq!(rules.verify_solution(&grid, &board).is_ok(), naive.is_solution(&board, &grid));
        }
    }
}

#[test]
fn a_flaw_names_the_rule_that_it_breaks() {
    for (words, cells, flaw) in [
        ("diagonal", [8, 72], "diagonal 2 has two 7s"),
        ("windoku", [14, 34], "window 2 has two 7s"),
        (JIGSAW_9, [0, 12], "region 1 has two 7s"),
        ("anti-king", [3, 11], "row 1, column 4 and row 2, column 3 are both 7, and a king's move apart"),
        ("anti-knight", [2, 21], "row 1, column 3 and row 3, column 4 are both 7, and a knight's move apart"),
    ] {
        let board: Vec<u8> = (0..81).map(|cell| if cells.contains(&cell) { 7 } else { 0 }).collect();
        assert_eq!(Rules::parse(words, 9).unwrap().clash(&board).unwrap().to_string(), flaw);
        assert_eq!(Rules::CLASSIC.clash(&board), None);
    }
    let flaw = Rules::classic(16).unwrap().verify(&[12; 256]).unwrap_err();
    assert_eq!(flaw.to_string(), "row 1 has 12 in 16 cells");
}
