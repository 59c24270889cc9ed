//! Grades and candidates under every rule, against counting by hand.

use crate::oracle::Dice;
use sudoku_batch::{Answer, Cancel, Grade, Grids, Rules, Solver};

fn all_rules() -> Vec<Rules> {
    let named = [
        ("classic", 4),
        ("jigsaw=1112132233243444", 4),
        ("box=3x2", 6),
        ("diagonal", 6),
        ("classic", 9),
        ("windoku", 9),
        ("anti-knight", 9),
        ("anti-king", 9),
        ("classic", 16),
    ];
    named.into_iter().map(|(words, side)| Rules::parse(words, side).unwrap()).collect()
}

/// The pairs of cells that must differ, each once.
fn pairs(rules: &Rules) -> Vec<(usize, usize)> {
    let in_house = |house: Vec<usize>| -> Vec<_> {
        house.iter().flat_map(|&one| house.iter().map(move |&other| (one, other))).filter(|it| it.0 < it.1).collect()
    };
    let mut pairs: Vec<_> = rules.houses().into_iter().flat_map(in_house).chain(rules.pairs()).collect();
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

/// The cells with `changes` of them set to any of the `values`.
fn spoilt(cells: &[u8], changes: usize, values: usize, dice: &mut Dice) -> Vec<u8> {
    let mut cells = cells.to_vec();
    for _ in 0..changes {
        let cell = dice.below(cells.len());
        cells[cell] = dice.below(values) as u8;
    }
    cells
}

fn finished_grid(rules: &Rules) -> Vec<u8> {
    Solver::new().solve_grids(Grids::new(rules, &vec![0; rules.cells()]).unwrap())
}

#[test]
fn grades_count_the_cells_and_the_pairs_that_clash() {
    let mut dice = Dice(3);
    for rules in all_rules() {
        let (grid, pairs, side) = (finished_grid(&rules), pairs(&rules), rules.side());
        let puzzles: Vec<_> = (0..30).map(|index| spoilt(&grid, index * rules.cells() / 30, 1, &mut dice)).collect();
        let boards: Vec<_> = (0..30).map(|index| spoilt(&grid, index % 4 * side, side + 1, &mut dice)).collect();
        let answer = |index: usize| Answer {
            rules: &rules,
            board: (index % 7 != 6).then_some(&boards[index][..]),
            puzzle: (index % 5 != 4).then_some(&puzzles[index][..]),
        };
        let (answers, mut grades) = ((0..30).map(answer).collect::<Vec<_>>(), [Grade::default(); 30]);
        Solver::new().grade_answers_into(&answers, &mut grades, &Cancel::new()).unwrap();
        assert!(grades.iter().any(|grade| grade.ok) && grades.iter().any(|grade| grade.clashes > Some(0)), "{rules}");
        for (Answer { board, puzzle, .. }, grade) in answers.into_iter().zip(grades) {
            let count = |holds: &dyn Fn(usize) -> bool| (0..rules.cells()).filter(|&cell| holds(cell)).count() as u16;
            let clashes = board.map(|it| pairs.iter().filter(|&&(a, b)| it[a] != 0 && it[a] == it[b]).count() as u16);
            let changed = board.zip(puzzle).map(|(it, puzzle)| count(&|at| puzzle[at] != 0 && it[at] != puzzle[at]));
            let unique = puzzle.filter(|it| Solver::new().count_grids(Grids::new(&rules, it).unwrap(), 2) == [1]);
            let right = unique.map(|puzzle| count(&|at| puzzle[at] == 0 && board.is_some_and(|it| it[at] == grid[at])));
            let ok = board.is_some_and(|it| rules.verify(it).is_ok()) && changed.is_none_or(|changed| changed == 0);
            assert_eq!((grade.ok, grade.right, grade.changed, grade.clashes), (ok, right, changed, clashes), "{rules}");
            assert_eq!(grade.blanks, puzzle.map(|puzzle| count(&|at| puzzle[at] == 0)));
        }
    }
}

#[test]
fn candidates_are_the_digits_that_no_given_forbids() {
    let mut dice = Dice(4);
    for side in [4, 6, 9, 16] {
        let rules: Vec<Rules> = all_rules().into_iter().filter(|rules| rules.side() == side).collect();
        let puzzles: Vec<_> =
            rules.iter().map(|_| spoilt(&vec![0; side * side], 2 * side, side + 1, &mut dice)).collect();
        let mut allowed = vec![false; rules.len() * side.pow(3)];
        Grids::with_rules(&rules, &puzzles.concat()).unwrap().candidates_into(&mut allowed);
        for ((rules, puzzle), allowed) in rules.iter().zip(&puzzles).zip(allowed.chunks(side.pow(3))) {
            for (place, &is_allowed) in allowed.iter().enumerate() {
                let (cell, digit) = (place / side, (place % side + 1) as u8);
                let is_seen = (0..side * side).any(|other| puzzle[other] == digit && rules.must_differ(cell, other));
                assert_eq!(is_allowed, if puzzle[cell] == 0 { !is_seen } else { puzzle[cell] == digit }, "{rules}");
            }
        }
    }
}

#[test]
fn a_shift_of_the_tokens_shows_in_a_finished_grid_or_in_the_givens() {
    let mut dice = Dice(5);
    for rules in all_rules() {
        let grid = finished_grid(&rules);
        let puzzle = [&vec![0; 2][..], &grid[2..]].concat();
        let shift_of = |tokens: &[u8], puzzle: Option<&[u8]>| {
            Answer::token_shift([Answer { rules: &rules, board: Some(tokens), puzzle }])
        };
        for shift in [-1, 0, 1] {
            let mut tokens: Vec<u8> = grid.iter().map(|digit| digit.wrapping_add_signed(shift)).collect();
            assert_eq!(shift_of(&tokens, None), Some(shift));
            tokens[0] = tokens[1];
            assert_eq!(shift_of(&tokens, None), None);
            assert_eq!(shift_of(&tokens, Some(&puzzle)), (rules.side() > 4).then_some(shift));
        }
        assert_eq!(shift_of(&spoilt(&grid, 10_000, rules.side() + 2, &mut dice), Some(&puzzle)), None);
    }
}
