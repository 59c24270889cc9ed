//! No record is lost, shifted or invented. The reader's own tests try every form with every damage; these pin cases
//! that once went wrong.

use super::helpers::{assert_gives, assert_reads, framed};
use crate::support::{PUZZLE as P, SOLUTION as S, Scratch, as_grid, lines, pairs};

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
        let in_doubt: [fn(usize, usize) -> usize; 3] = [|_, _| 1, |_, row| row % 3 / 2, |_, row| row % 3 / 2 + row / 8];
        for empties in in_doubt {
            let outcome = Scratch::new().pipe("convert", sheet(count, empties));
            match outcome.status {
                Some(0) => assert_eq!(outcome.ok(), lines(&boards[..count])),
                _ => outcome.refused("which empty rows"),
            }
        }
    }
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
    let other = pairs(1, 1)[0].0;
    assert_reads(&format!("<P>\n<P>\n<P> {other}\n"), "P P invalid");
    assert_reads(&format!("[\"<P>\"]\n[\"<P>\"]\n[\"<P>\",\"{other}\"]\n"), "P P invalid");
}

#[test]
fn damage_shifts_no_answer() {
    let expected = "invalid\n<P>\n";
    for input in [
        "?,<S>,x\n<P>,<S>,x\n".replace("?", &P[1..]),
        "puzzle,solution\n,<S>\n<P>,<S>\n".to_owned(),
        "puzzle,solution\n#N/A,<S>\n<P>,<S>\n".to_owned(),
        "1,4.3E+78\n2,<P>\n".to_owned(),
        "{\"puzzle\": \"12\n{\"puzzle\": \"<P>\"}\n".to_owned(),
        format!("{}\n{}", &as_grid(P)[18..], as_grid(P)),
    ] {
        assert_gives("convert", &input, 1, expected);
    }
    assert_gives("convert", "<P>,\"a\n<P>,b\n", 0, "<P>\n<P>\n");
    let grid = as_grid(P);
    assert_gives("convert", &format!("{}\n{}", &grid[..36], &grid[36..]), 0, "<P>\n");
}

#[test]
fn under_a_header_every_row_is_a_record_from_the_named_column() {
    let cut = &P[30..];
    for (input, records) in [
        ("id,puzzle\n1,\n2,<P>\n", "invalid P"),
        ("id,puzzle\n1,N/A\n2,<P>\n3,N/A\n4,<P>\n", "invalid P invalid P"),
        ("name,cells\na,N/A\nb,<P>\n", "invalid P"),
        ("puzzle\n\"\"\n-\n<P>\n", "invalid invalid P"),
        ("quizzes,solutions\n0030206\n<P>,<S>\n", "invalid P"),
        ("id,puzzle\n1,N/A\n", "invalid"),
        ("id,puzzle,note\n#a,<P>,x\n#b,,x\n# a comment\nc,<P>,x\n", "P invalid P"),
        ("id,puzzle\n1,<P>\n#b,<P>\n#3,\n# so far, so good\n", "P P invalid"),
        (&format!("id,puzzle,solution,clues\n0,{},{cut},<S>,24\n1,<P>,<S>,24\n", &P[..30]), "invalid P"),
        (&format!("id,puzzle,solution,clues\n0,<P>,<S>,24\n{cut},<S>,24\n"), "P invalid"),
        ("puzzle,parent\n<P>,\n,<P>\n", "P invalid"),
        ("puzzle,parent\n,<P>\n<P>,\n", "invalid P"),
        ("puzzle,solution,x\n<P>,<S>,1\n<S>,,<P>\n", "P S"),
        (
            "{\"puzzle\":\"\",\"parent\":\"<P>\"}\n{\"puzzle\":\"<P>\",\"parent\":\"<P>\"}\n{\"parent\":\"<P>\"}\n",
            "invalid P invalid",
        ),
        ("puzzle,grid\n17,<P>\n", "P"),
        ("{\"puzzle\": 4.3e78, \"solution\": \"<S>\"}\n", "invalid"),
    ] {
        assert_reads(input, records);
    }
}

#[test]
fn a_damaged_first_line_is_no_title() {
    let groups = |text: &str| text.as_bytes().chunks(9).map(String::from_utf8_lossy).collect::<Vec<_>>().join(" ");
    for (input, records) in [
        (format!("{}l{}O{}\n<P>\n", &P[..27], &P[28..54], &P[55..]), "invalid P"),
        (format!("{}\n{}\n", groups(&P[..71]), groups(P)), "invalid P"),
        ("1,N/A\n2,<P>\n3,N/A\n".into(), "invalid P invalid"),
        (",<S>\n<P>,<S>\n<S>\n".into(), "invalid P invalid"),
        ("{\"id\": 1}\n{\"id\": 2, \"grid\": \"<P>\"}\n".into(), "invalid P"),
        ("My puzzles, 2024\n2024-01-15\n2\n<P>\nMy puzzles, 2025\n<P>\n".into(), "P P"),
        (",0,1\n0,<P>,<S>\n".into(), "P"),
    ] {
        assert_reads(&input, records);
    }
}

#[test]
fn a_grid_that_is_parted_as_grids_are_is_one_unreadable_record() {
    let grid = as_grid(P);
    for parts in [&[&grid[..36], &grid[36..]][..], &[&grid[..54], &grid[54..108], &grid[108..]]] {
        assert_reads(&format!("{grid}\n{}\n{grid}", parts.join("\n")), "P invalid P");
    }
}

#[test]
fn bands_of_different_grids_are_never_joined() {
    let grid = framed(".");
    let (whole, rule_twice) = (grid.concat(), [&grid[..4], &grid[3..]].concat().concat());
    for (grids, records) in [
        (vec![&grid[4..].concat(), &whole, &whole, &whole], "invalid P P P"),
        (vec![&whole, &grid[..4].concat(), &whole, &whole], "P invalid P P"),
        (vec![&whole, &grid[0], &whole, &whole], "P invalid P P"),
        (vec![&rule_twice, &whole, &whole, &whole], "P P P P"),
        (vec![&whole, &grid[..7].concat(), &grid[8..].concat(), &whole], "P invalid P"),
    ] {
        assert_reads(&grids.into_iter().cloned().collect::<Vec<_>>().join("\n"), records);
    }
    let parts = [grid[..7].concat(), grid[4..].concat()].join("\n");
    Scratch::new().pipe("convert", parts).refused("a grid of 6 rows");
}
