//! Generated puzzles, judged by the oracle.

use crate::oracle;
use crate::pins::hash;
use std::collections::HashSet;
use sudoku_batch::{
    Backend, Board, BoardFamily, Generated, Level, PuzzleError, PuzzleGenerator, PuzzleOptions, Symmetry, Technique,
};

/// Where a symmetry sends the cell in a row and column.
pub type Image = fn(usize, usize) -> usize;

pub const SYMMETRIES: [(Symmetry, Image); 5] = [
    (Symmetry::None, |row, column| 9 * row + column),
    (Symmetry::Rotate180, |row, column| 9 * (8 - row) + 8 - column),
    (Symmetry::Rotate90, |row, column| 9 * (8 - column) + row),
    (Symmetry::Mirror, |row, column| 9 * row + 8 - column),
    (Symmetry::Diagonal, |row, column| 9 * column + row),
];

fn generate(options: &PuzzleOptions, count: u128) -> Vec<Generated> {
    PuzzleGenerator::new(1, options).unwrap().generate(0..count).unwrap()
}

fn assert_unique_and_symmetric(made: &Generated, image: Image) {
    assert_eq!(oracle::solutions(&made.puzzle, 2), [made.solution]);
    assert!(is_symmetric(&made.puzzle, image), "{made:?}");
}

pub fn is_symmetric(puzzle: &Board, image: Image) -> bool {
    let cells = puzzle.cells();
    (0..81).all(|cell| (cells[cell] == 0) == (cells[image(cell / 9, cell % 9)] == 0))
}

pub fn without_orbit(puzzle: &Board, mut cell: usize, image: Image) -> Board {
    let mut cells = *puzzle.cells();
    for _ in 0..4 {
        cells[cell] = 0;
        cell = image(cell / 9, cell % 9);
    }
    oracle::board(cells)
}

#[test]
fn by_default_nothing_more_can_be_removed() {
    for (symmetry, image) in SYMMETRIES {
        for made in generate(&PuzzleOptions::new().symmetry(symmetry), 12) {
            assert_unique_and_symmetric(&made, image);
            for cell in (0..81).filter(|&cell| made.puzzle.cells()[cell] != 0) {
                assert_eq!(oracle::solutions(&without_orbit(&made.puzzle, cell, image), 2).len(), 2, "{made:?}");
            }
        }
    }
}

#[test]
fn clue_counts_are_met_exactly() {
    for (symmetry, image) in SYMMETRIES {
        for clues in [25..=25, 28..=28, 29..=40, 0..=28, 80..=80, 81..=200] {
            for made in generate(&PuzzleOptions::new().symmetry(symmetry).clues(clues.clone()), 12) {
                assert!(clues.contains(&made.puzzle.clues()), "{symmetry} {clues:?} {made:?}");
                assert_unique_and_symmetric(&made, image);
            }
        }
    }
}

#[test]
fn a_range_of_clues_is_used_whole() {
    let puzzles = generate(&PuzzleOptions::new().clues(30..=35), 200);
    assert!((30..=35).all(|clues| puzzles.iter().any(|made| made.puzzle.clues() == clues)));
}

#[test]
fn impossible_requests_are_refused() {
    let refusal = |options: PuzzleOptions| PuzzleGenerator::new(1, &options).unwrap_err();
    assert_eq!(refusal(PuzzleOptions::new().clues(0..=16)), PuzzleError::ImpossibleClues);
    assert_eq!(refusal(PuzzleOptions::new().clues(82..=90)), PuzzleError::ImpossibleClues);
    assert_eq!(
        refusal(PuzzleOptions::new().clues(26..=27).symmetry(Symmetry::Rotate90)),
        PuzzleError::ImpossibleSymmetry
    );
    let generator = PuzzleGenerator::new(1, &PuzzleOptions::new()).unwrap();
    assert_eq!(generator.generate(u128::MAX - 1..u128::MAX), Err(PuzzleError::OutOfRange));
}

#[test]
fn a_puzzle_depends_on_its_index_alone() {
    for options in [PuzzleOptions::new(), PuzzleOptions::new().clues(23..=23).board_seed(1)] {
        let whole = generate(&options, 600);
        for (index, made) in whole.iter().enumerate() {
            assert_eq!(BoardFamily::uniform(1).get(index as u128), Some(made.solution));
        }
        for backend in Backend::available() {
            let generator = PuzzleGenerator::new(1, &options).unwrap().with_backend(backend);
            for range in [0..0, 0..1, 1..300, 590..600] {
                assert_eq!(generator.generate(range.start as u128..range.end as u128).unwrap(), whole[range]);
            }
        }
    }
}

#[test]
fn levels_are_met_exactly() {
    for level in [Level::Simple, Level::Easy, Level::Intermediate, Level::Expert] {
        for made in generate(&PuzzleOptions::new().level(level), 30) {
            assert_eq!(made.puzzle.rate().unwrap().level(), level, "{made:?}");
        }
    }
}

#[test]
fn a_quarter_turn_finds_24_clues_on_reserve_grids() {
    let puzzles = generate(&PuzzleOptions::new().symmetry(Symmetry::Rotate90).clues(24..=24).board_seed(1), 8);
    let grid_of = |index: usize| {
        let is_its = |k: &u128| BoardFamily::uniform(1).get(index as u128 + (k << 64)) == Some(puzzles[index].solution);
        (0..250).find(is_its).expect("one of its own grids")
    };
    assert!((0..8).map(grid_of).max() > Some(0));
    assert!(puzzles.iter().all(|made| made.puzzle.clues() == 24));
}

/// A failure here means that a published seed would give other puzzles. Mend the code, never the hashes.
#[test]
fn the_first_puzzles_are_pinned_on_every_back_end() {
    let new = PuzzleOptions::new;
    let cases = [
        (new(), 200),
        (new().clues(22..=30), 100),
        (new().symmetry(Symmetry::Rotate180).level(Level::Expert), 30),
        (new().symmetry(Symmetry::Rotate90).clues(24..=25), 6),
        (new().symmetry(Symmetry::Mirror).clues(30..=30), 30),
        (new().symmetry(Symmetry::Diagonal).level(Level::Intermediate), 30),
    ];
    let pinned = [
        0x796f_7978_1944_8757,
        0x88b6_7842_5de5_c954,
        0x8f6e_90e5_2a59_4b25,
        0x23d4_46e1_4afa_9872,
        0x0b2b_d60b_2212_9340,
        0x6d14_51ae_5157_3e4b,
    ];
    for backend in Backend::available() {
        let hashes = cases.each_ref().map(|(options, count)| {
            let options = options.clone().board_seed(1);
            let made = PuzzleGenerator::new(1, &options).unwrap().with_backend(backend).generate(0..*count).unwrap();
            hash(&made.iter().map(|made| format!("{},{}\n", made.puzzle, made.solution)).collect::<String>())
        });
        assert_eq!(hashes, pinned, "{backend}: {hashes:#x?}");
    }
}

#[test]
fn each_set_of_conditions_has_grids_of_its_own_and_they_are_pinned() {
    let (new, wings) = (PuzzleOptions::new, [Technique::XyWing, Technique::XyzWing]);
    let grids = |options: &PuzzleOptions| generate(options, 3).iter().map(|made| made.solution).collect::<Vec<_>>();
    let conditions = [
        new(),
        new().clues(30..=31),
        new().clues(30..=32),
        new().symmetry(Symmetry::Mirror),
        new().level(Level::Easy),
        new().level(Level::Expert),
        new().level(Level::Expert).symmetry(Symmetry::Mirror),
        new().se(1.5..=2.4),
        new().se(1.5..=f64::INFINITY),
        new().techniques(wings),
    ];
    let all: Vec<Board> = conditions.iter().flat_map(grids).collect();
    assert_eq!(all.iter().collect::<HashSet<_>>().len(), all.len());
    assert_eq!(hash(&all.iter().map(Board::to_string).collect::<String>()), 0xebc8_bc9c_85b0_4c93);
    assert_eq!(grids(&new().techniques(wings)), grids(&new().techniques([wings[1], wings[0], wings[1]])));
    for options in conditions {
        assert!(BoardFamily::uniform(9).iter().take(3).eq(grids(&options.board_seed(9))));
    }
}

#[test]
fn ratings_and_techniques_are_met_exactly_and_depend_on_the_index_alone() {
    let wings = [Technique::XyWing, Technique::XyzWing];
    for (options, tenths) in [
        (PuzzleOptions::new().se(0.0..=1.4), 12..=12),
        (PuzzleOptions::new().se(2.5..=4.9).symmetry(Symmetry::Rotate180), 25..=49),
        (PuzzleOptions::new().se(7.6..=f64::INFINITY), 76..=119),
        (PuzzleOptions::new().techniques(wings), 42..=44),
        (PuzzleOptions::new().techniques(wings).se(4.3..=9.0).clues(24..=26), 44..=44),
    ] {
        let made = generate(&options, 12);
        for Generated { puzzle, se, .. } in &made {
            assert!(puzzle.rate_se().ok() == *se && tenths.contains(&se.unwrap().tenths()), "{options:?}");
        }
        let generator = PuzzleGenerator::new(1, &options).unwrap().with_backend(Backend::PORTABLE);
        assert_eq!(generator.generate(7..8).unwrap(), made[7..8]);
    }
}

/// Attempts at the easiest puzzles are given up early, which must lose none that would have done.
#[test]
fn a_first_attempt_that_is_easy_enough_is_the_puzzle() {
    for symmetry in [Symmetry::None, Symmetry::Rotate180] {
        let options = PuzzleOptions::new().symmetry(symmetry).board_seed(1);
        let easiest = PuzzleGenerator::new(1, &options.clone().se(0.0..=1.4)).unwrap();
        let plain = (0..).zip(generate(&options.with_rating(), 2000));
        let easy: Vec<_> = plain.filter(|(_, made)| made.se.unwrap().tenths() < 15).take(30).collect();
        assert!(easy.len() >= 5);
        for (index, made) in easy {
            assert_eq!(easiest.generate(index..index + 1).unwrap(), [made]);
        }
    }
}

#[test]
fn a_rating_changes_no_puzzle() {
    let (plain, rated) = (generate(&PuzzleOptions::new(), 300), generate(&PuzzleOptions::new().with_rating(), 300));
    for (plain, rated) in plain.iter().zip(rated) {
        assert_eq!((rated.puzzle, plain.se, rated.se), (plain.puzzle, None, plain.puzzle.rate_se().ok()));
    }
}

#[test]
fn ratings_that_cannot_occur_are_refused() {
    for options in [
        PuzzleOptions::new().se(12.0..=f64::INFINITY),
        PuzzleOptions::new().se(1.0..=1.0),
        PuzzleOptions::new().se(3.11..=3.19),
        PuzzleOptions::new().techniques([]),
        PuzzleOptions::new().techniques([Technique::XWing]).se(4.0..=9.0),
        PuzzleOptions::new().level(Level::Easy).se(3.0..=9.0),
    ] {
        assert_eq!(PuzzleGenerator::new(1, &options).unwrap_err(), PuzzleError::ImpossibleRating, "{options:?}");
    }
}

/// The generator refuses the other pairs, so it must be right about which they are.
#[test]
fn every_level_and_rating_that_a_puzzle_has_together_can_be_asked_for() {
    let made = generate(&PuzzleOptions::new().with_rating(), 3000);
    let mut pairs: Vec<_> = made.iter().map(|it| (it.se.unwrap(), it.puzzle.rate().unwrap().level())).collect();
    pairs.sort_by_key(|&(se, level)| (se, level.name()));
    pairs.dedup();
    for (se, level) in pairs {
        let options = PuzzleOptions::new().level(level).se(se.value()..=se.value()).techniques(se.technique());
        assert!(PuzzleGenerator::new(1, &options).is_ok(), "{level} and {se}");
    }
}
