//! Augmenting, deduplicating, filtering and sampling.

use crate::oracle::{self, Dice};
use crate::pins::hash;
use std::collections::HashSet;
use sudoku_batch::{Board, Dedup, Filter, Level};

/// Boards with no solution, one and several, clashing givens among them.
fn mixed_boards() -> Vec<Board> {
    let mut dice = Dice(9);
    let mut boards: Vec<Board> = (0..40).map(|_| oracle::minimal(&mut dice)).collect();
    for index in 0..10 {
        boards.push(oracle::with_random_given(&mut dice, &boards[index]));
    }
    boards.extend((20..=81).map(|clues| oracle::thinned(&mut dice, clues)));
    for clues in [20, 30, 81] {
        let mut cells = *oracle::thinned(&mut dice, clues).cells();
        (cells[0], cells[5]) = (4, 4);
        boards.push(oracle::board(cells));
    }
    boards.push(Board::EMPTY);
    boards
}

#[test]
fn a_solution_is_disguised_with_its_puzzle() {
    let puzzle = oracle::minimal(&mut Dice(1));
    let pairs: Vec<_> = puzzle.disguises(4).with_solution(oracle::solutions(&puzzle, 1)[0]).take(500).collect();
    assert!(pairs.iter().all(|(puzzle, solution)| oracle::is_solution(puzzle, solution)));
    assert!(pairs.iter().map(|pair| pair.0).eq(puzzle.disguises(4).take(500)));
    let of_two_seeds: HashSet<_> = puzzle.disguises(4).take(500).chain(puzzle.disguises(5).take(500)).collect();
    assert_eq!(of_two_seeds.len(), 1000);
}

#[test]
fn a_lone_given_goes_everywhere_equally_often() {
    let mut seen = [[0; 10]; 81];
    for disguise in format!("5{}", ".".repeat(80)).parse::<Board>().unwrap().disguises(1).take(729 * 200) {
        let cell = disguise.cells().iter().position(|&digit| digit != 0).unwrap();
        seen[cell][usize::from(disguise.cells()[cell])] += 1;
    }
    let chi_squared: f64 = seen.iter().flat_map(|seen| &seen[1..]).map(|&n| f64::from(n - 200).powi(2) / 200.0).sum();
    // 728 degrees of freedom: a standard deviation is 38.
    assert!((600.0..860.0).contains(&chi_squared), "{chi_squared}");
}

#[test]
fn dedup_keeps_one_of_each_class_clashing_or_not() {
    let (mut classes, mut exact) = (Dedup::new(), Dedup::exact());
    for board in mixed_boards().into_iter().chain([oracle::board([1; 81])]) {
        assert!(!classes.contains(&board) && classes.insert(&board), "{board}");
        assert!(exact.insert(&board) && !exact.insert(&board));
        for disguise in board.disguises(1).take(3) {
            assert!(classes.contains(&disguise) && !classes.insert(&disguise), "{board} as {disguise}");
            assert_eq!(exact.contains(&disguise), disguise == board);
        }
    }
}

#[test]
fn each_condition_of_a_filter_matches_its_definition() {
    fn solutions(board: &Board) -> usize {
        oracle::solutions(board, 2).len()
    }
    fn rated(board: &Board, wanted: fn(Level, f64) -> bool) -> bool {
        board.rate().is_ok_and(|rating| wanted(rating.level(), rating.score()))
    }
    type Definition = fn(&Board) -> bool;
    let cases: [(Filter, Definition); 7] = [
        (Filter::new().unique(), |board| solutions(board) == 1),
        (Filter::new().solvable(), |board| solutions(board) >= 1),
        (Filter::new().unique().solvable(), |board| solutions(board) == 1),
        (Filter::new().clues(24..=30), |board| (24..=30).contains(&board.clues())),
        (Filter::new().levels([Level::Simple, Level::Expert]), |board| {
            rated(board, |level, _| level == Level::Simple || level == Level::Expert)
        }),
        (Filter::new().score(1.0..=2.6), |board| rated(board, |_, score| score <= 2.6)),
        (Filter::new().clues(0..=25).levels([Level::Easy, Level::Expert]).score(3.0..=99.0), |board| {
            board.clues() <= 25 && rated(board, |level, _| level == Level::Expert)
        }),
    ];
    let boards = mixed_boards();
    // Enough to be shared among threads.
    let many = boards.repeat(40);
    for (filter, definition) in cases {
        let expected: Vec<bool> = boards.iter().map(definition).collect();
        assert!(expected.contains(&true) && expected.contains(&false), "{filter:?}");
        assert!(boards.iter().map(|board| filter.accepts(board)).eq(expected.iter().copied()), "{filter:?}");
        assert!(filter.accepts_each(&many) == expected.repeat(40), "{filter:?}");
        let inverted = filter.invert();
        assert!(inverted.accepts_each(&boards).iter().zip(&expected).all(|(a, b)| a != b), "{inverted:?}");
        assert_ne!(inverted.accepts(&boards[0]), expected[0]);
    }
}

#[test]
fn a_sample_has_its_share_and_takes_whole_classes() {
    let mut dice = Dice(3);
    let grid = *oracle::grid(&mut dice).cells();
    let boards: Vec<_> = (0..10_000).map(|_| oracle::board(grid.map(|it| it * u8::from(dice.below(3) == 0)))).collect();
    let sample = |share, seed| Filter::new().sample(share, seed).accepts_each(&boards);
    let both = |a: &[bool], b: &[bool]| a.iter().zip(b).filter(|&(&a, &b)| a && b).count();
    let (tenth, half, all) = (sample(0.1, 1), sample(0.5, 1), sample(1.0, 1));
    assert!((900..1100).contains(&both(&tenth, &all)) && (4800..5200).contains(&both(&half, &all)));
    assert_eq!(both(&tenth, &half), both(&tenth, &all));
    assert!((2300..2700).contains(&both(&half, &sample(0.5, 2))), "seeds are unrelated");
    assert!(!all.contains(&false) && !sample(0.0, 1).contains(&true));

    let filter = Filter::new().sample(0.5, 1);
    for board in mixed_boards() {
        assert!(board.disguises(1).take(4).all(|it| filter.accepts(&it) == filter.accepts(&board)), "{board}");
    }
}

#[test]
fn seeded_results_never_change() {
    let boards = mixed_boards();
    let disguises: String = boards.iter().flat_map(|it| it.disguises(42).take(3)).map(|it| it.to_string()).collect();
    let sample = format!("{:?}", Filter::new().sample(0.3, 42).accepts_each(&boards));
    assert_eq!([hash(&disguises), hash(&sample)], [11158196824454017705, 10079742495287759278]);
}
