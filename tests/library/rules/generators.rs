//! Boards and puzzles from a seed.

use super::naive::{JIGSAW_9, Naive, variants};
use crate::pins::hash;
use std::collections::HashSet;
use sudoku_batch::{
    Backend, BoardFamily, GridFamily, GridGenerator, Grids, Level, PuzzleError, PuzzleGenerator, PuzzleOptions, Rules,
    Solver, Symmetry,
};

fn generator(side: usize, words: &str, options: &PuzzleOptions) -> Result<GridGenerator, PuzzleError> {
    GridGenerator::new(&Rules::parse(words, side).unwrap(), 1, options)
}

fn clues(puzzle: &[u8]) -> usize {
    puzzle.iter().filter(|&&cell| cell != 0).count()
}

#[test]
fn boards_obey_their_rules_and_depend_only_on_their_index() {
    for naive in variants() {
        let family = GridFamily::new(&naive.rules, 5).unwrap();
        let boards = family.generate(0..if naive.side < 16 { 24 } else { 6 }).unwrap();
        assert!(boards.chunks(naive.area()).all(|board| naive.is_solution(board, board)), "{}", naive.name);
        let later = family.with_backend(Backend::PORTABLE).generate(4..6).unwrap();
        assert_eq!(later, boards[4 * naive.area()..6 * naive.area()], "{}", naive.name);
    }
}

#[test]
fn small_boards_never_repeat_and_are_evenly_spread() {
    let family = GridFamily::new(&Rules::classic(4).unwrap(), 1).unwrap();
    assert_eq!(family.generate(0..288).unwrap().chunks(16).collect::<HashSet<_>>().len(), 288);
    assert_eq!(family.generate(1..289), Err(PuzzleError::PastLastBoard { total: 288 }));

    // Drawn on their own, some 64 of these would come twice.
    let boards = GridFamily::new(&Rules::classic(6).unwrap(), 1).unwrap().generate(0..60_000).unwrap();
    assert_eq!(boards.chunks(36).collect::<HashSet<_>>().len(), 60_000);
    for (cell, digit) in (0..36).flat_map(|cell| (1..=6).map(move |digit| (cell, digit))).step_by(7) {
        let count = boards.chunks(36).filter(|board| board[cell] == digit).count();
        assert!((9600..10_400).contains(&count), "{count} have {digit} in cell {cell}");
    }
}

#[test]
fn puzzles_below_side_16_are_unique_and_minimal() {
    for naive in variants().iter().filter(|naive| naive.side < 16) {
        let generator = GridGenerator::new(&naive.rules, 6, &PuzzleOptions::new()).unwrap();
        let count = if naive.side <= 8 { 80 } else { 1 };
        let made = generator.generate(0..count).unwrap();
        let last = generator.with_backend(Backend::PORTABLE).generate(count - 1..count).unwrap();
        assert!(made.puzzles.ends_with(&last.puzzles), "{}", naive.name);
        let is_unique = |puzzle: &[u8]| match naive.side {
            ..=6 => naive.solutions(puzzle, 2).len() == 1,
            _ => Solver::new().count_grids(Grids::new(&naive.rules, puzzle).unwrap(), 2) == [1],
        };
        for (puzzle, solution) in made.puzzles.chunks(naive.area()).zip(made.solutions.chunks(naive.area())).take(10) {
            assert!(naive.is_solution(puzzle, solution) && naive.is_minimal(puzzle, is_unique), "{}", naive.name);
        }
    }
}

#[test]
fn larger_puzzles_are_dug_as_far_as_singles_solve_them() {
    for naive in variants().iter().filter(|naive| naive.side >= 16) {
        let made = GridGenerator::new(&naive.rules, 6, &PuzzleOptions::new()).unwrap().generate(0..1).unwrap();
        assert!(naive.is_solution(&made.puzzles, &made.solutions) && naive.singles_solve(&made.puzzles));
        assert!(naive.side > 16 || naive.is_minimal(&made.puzzles, |puzzle| naive.singles_solve(puzzle)));
    }
}

#[test]
fn clues_and_symmetry_are_met() {
    for (side, range, count) in [(6, 10..=10, 100), (8, 30..=37, 40), (16, 120..=131, 5)] {
        let options = PuzzleOptions::new().clues(range.clone()).symmetry(Symmetry::Rotate180);
        let (naive, generator) = (Naive::new(side, "classic"), generator(side, "classic", &options).unwrap());
        let made = generator.generate(0..count).unwrap();
        assert_eq!(generator.generate(3..4).unwrap().puzzles, made.puzzles[3 * side * side..][..side * side]);
        for puzzle in made.puzzles.chunks(side * side) {
            assert!(range.contains(&clues(puzzle)));
            assert!(puzzle.iter().zip(puzzle.iter().rev()).all(|(&a, &b)| (a == 0) == (b == 0)));
            assert!(naive.singles_solve(puzzle) || naive.solutions(puzzle, 2).len() == 1);
        }
    }
}

#[test]
fn each_set_of_conditions_has_its_own_boards_unless_they_are_chosen() {
    let solutions =
        |options: PuzzleOptions| generator(6, "classic", &options).unwrap().generate(0..20).unwrap().solutions;
    let boards = |seed| GridFamily::new(&Rules::classic(6).unwrap(), seed).unwrap().generate(0..20).unwrap();
    assert_eq!(solutions(PuzzleOptions::new()), boards(1));
    assert_eq!(solutions(PuzzleOptions::new().clues(9..=9).board_seed(7)), boards(7));
    let all =
        [boards(1), solutions(PuzzleOptions::new().clues(20..=20)), solutions(PuzzleOptions::new().clues(21..=21))];
    assert_eq!(all.concat().chunks(36).collect::<HashSet<_>>().len(), 60);
    assert_eq!(
        generator(4, "classic", &PuzzleOptions::new()).unwrap().generate(0..600).unwrap().puzzles.len(),
        600 * 16
    );
}

#[test]
fn classic_9x9_gives_the_records_of_its_own_generators() {
    let board = GridFamily::new(&Rules::CLASSIC, 1).unwrap().generate(3..4).unwrap();
    assert_eq!(board, BoardFamily::uniform(1).get(3).unwrap().cells());
    let options = PuzzleOptions::new().level(Level::Easy);
    let puzzle = generator(9, "classic", &options).unwrap().generate(3..4).unwrap().puzzles;
    assert_eq!(puzzle, PuzzleGenerator::new(1, &options).unwrap().generate(3..4).unwrap()[0].puzzle.cells());
}

#[test]
fn impossible_requests_are_refused_or_end() {
    let error = |side, words, options: PuzzleOptions| generator(side, words, &options).unwrap_err();
    assert_eq!(error(4, "anti-king", PuzzleOptions::new()), PuzzleError::NoBoard);
    assert_eq!(error(9, "windoku+anti-knight+anti-king+diagonal", PuzzleOptions::new()), PuzzleError::NoBoard);
    assert_eq!(error(6, "classic", PuzzleOptions::new().level(Level::Easy)), PuzzleError::OnlyClassic);
    assert!(error(6, "classic", PuzzleOptions::new().clues(0..=7)).to_string().contains("8 to 36 clues"));
    assert!(error(6, "classic", PuzzleOptions::new().clues(37..=40)).to_string().contains("8 to 36 clues"));
    let odd = PuzzleOptions::new().clues(15..=15).symmetry(Symmetry::Mirror);
    assert!(error(6, "classic", odd).to_string().contains("a multiple of 2"));
    let hopeless = generator(8, "classic", &PuzzleOptions::new().clues(8..=8).symmetry(Symmetry::Rotate90)).unwrap();
    assert_eq!(hopeless.generate(5..6), Err(PuzzleError::CluesNotReached { index: 5, attempts: 10_000 }));
}

/// What a seed gives is a promise: these must never change.
#[test]
fn seeds_are_pinned() {
    let pin = |(side, words, count): (usize, &str, u128)| {
        let chosen = PuzzleOptions::new().clues(side * side * 6 / 10..=625).symmetry(Symmetry::Rotate90);
        let made = [PuzzleOptions::new(), chosen].map(|options| generator(side, words, &options)?.generate(0..count));
        hash(&made.map(Result::unwrap).map(|made| [made.puzzles, made.solutions].concat()).concat())
    };
    let cases = [
        (4, "classic", 300),
        (6, "classic", 100),
        (8, "anti-king", 10),
        (9, "diagonal+windoku", 3),
        (9, JIGSAW_9, 3),
        (12, "box=2x6", 1),
        (16, "anti-knight", 3),
        (25, "classic", 2),
    ];
    assert_eq!(
        cases.map(pin),
        [
            14896213166910000792,
            6028566647532483220,
            15515162003831017121,
            666521355346748251,
            12839621408662928713,
            2014502852576985747,
            9187717348537893416,
            9584300326592663852
        ]
    );
}
