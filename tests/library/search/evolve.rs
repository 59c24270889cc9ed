//! Breeding.

use super::support::{everywhere, generated, is_minimal};
use crate::oracle;
use std::collections::{HashMap, HashSet};
use sudoku_batch::{Board, Cancel, EvolveError, EvolveOptions, Evolved, Evolver, PuzzleOptions};

fn evolve(options: &EvolveOptions, count: u64) -> Vec<Evolved> {
    let puzzles = Evolver::new(1, options).unwrap().evolve(count).unwrap();
    let classes: HashSet<Board> = puzzles.iter().map(|it| it.puzzle.canonical().unwrap()).collect();
    assert_eq!((puzzles.len(), classes.len()), (count as usize, count as usize));
    assert!(puzzles.iter().all(|it| it.puzzle.rate_se() == Ok(it.se)));
    assert!(is_minimal(&puzzles[0].puzzle) && is_minimal(&puzzles[puzzles.len() - 1].puzzle));
    puzzles
}

fn family_sizes(puzzles: &[Evolved]) -> HashMap<u64, usize> {
    let mut sizes = HashMap::new();
    puzzles.iter().for_each(|it| *sizes.entry(it.family).or_default() += 1);
    sizes
}

#[test]
fn it_reaches_clues_that_plain_generation_seldom_does() {
    for clues in [20, 28] {
        assert!(evolve(&EvolveOptions::clues(clues..=clues), 20).iter().all(|it| it.puzzle.clues() == clues));
    }
}

#[test]
fn it_reaches_ratings_and_keeps_within_their_range() {
    for (range, count) in [(9.3..=f64::INFINITY, 1), (8.5..=8.9, 10), (4.4..=4.6, 30), (0.0..=1.2, 10)] {
        let puzzles = evolve(&EvolveOptions::se(range.clone()), count);
        assert!(puzzles.iter().all(|it| range.contains(&it.se.value())), "{range:?}");
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_everywhere_and_a_shorter_run_their_start() {
    for options in [EvolveOptions::clues(21..=21), EvolveOptions::se(8.9..=12.0)].map(|it| it.per_family(4)) {
        let evolver = |seed| Evolver::new(seed, &options).unwrap();
        let puzzles = everywhere(|backend| evolver(1).with_backend(backend).evolve(10).unwrap());
        assert_eq!(family_sizes(&puzzles), [(0, 4), (1, 4), (2, 2)].into());
        assert_eq!(evolver(1).evolve(5).unwrap(), puzzles[..5]);
        assert_ne!(evolver(2).evolve(1).unwrap()[0], puzzles[0]);
    }
}

#[test]
fn by_default_no_family_from_random_puzzles_has_more_than_a_tenth() {
    let options = EvolveOptions::clues(22..=22);
    for (count, largest) in [(3, 1), (19, 1), (45, 4)] {
        assert_eq!(family_sizes(&evolve(&options, count)).into_values().max(), Some(largest));
    }
    assert_eq!(family_sizes(&evolve(&options.per_family(45), 45)).len(), 1);
}

#[test]
fn a_family_is_the_index_of_its_starting_puzzle_which_is_never_a_result() {
    let made = generated(&PuzzleOptions::new().clues(23..=23), 2);
    let starts = vec![Board::EMPTY, made[0], made[0].canonical().unwrap(), made[1]];
    let options = EvolveOptions::clues(17..=23).starting_from(starts).per_family(25);
    let puzzles = evolve(&options, 50);
    assert_eq!(family_sizes(&puzzles), [(1, 25), (3, 25)].into());
    assert!(puzzles.iter().all(|it| made.iter().all(|start| start.canonical() != it.puzzle.canonical())));
    let shared = |(a, b): (&u8, &u8)| usize::from(*a != 0 && a == b);
    assert!(puzzles[0].puzzle.cells().iter().zip(made[0].cells()).map(shared).sum::<usize>() >= 18);
    assert_eq!(everywhere(|backend| Evolver::new(1, &options).unwrap().with_backend(backend).evolve(50)), Ok(puzzles));
    assert_eq!(Evolver::new(1, &options).unwrap().evolve(51), Err(EvolveError::TooMany { most: 50 }));
}

#[test]
fn a_climb_gets_away_from_a_finished_board() {
    let options = EvolveOptions::se(9.0..=20.0).starting_from(vec![oracle::grid(&mut oracle::Dice(7))]);
    assert!(evolve(&options, 3).iter().all(|it| it.se.tenths() >= 90));
}

#[test]
fn the_very_hardest_are_bred_alike_on_every_back_end() {
    let options = EvolveOptions::se(10.3..=20.0).starting_from(vec![
        "........1.....2.34..5.3.6....3..1.4..2......78...5.3...7.3.....3....49..9...6..8.".parse().unwrap(),
    ]);
    let puzzles = everywhere(|backend| Evolver::new(1, &options).unwrap().with_backend(backend).evolve(1).unwrap());
    assert!(puzzles[0].se.tenths() >= 103 && puzzles[0].puzzle.rate_se() == Ok(puzzles[0].se));
}

#[test]
fn impossible_requests_are_refused() {
    for (options, error) in [
        (EvolveOptions::clues(0..=16), EvolveError::ImpossibleClues),
        (EvolveOptions::clues(41..=1000), EvolveError::ImpossibleClues),
        (EvolveOptions::se(13.0..=f64::INFINITY), EvolveError::ImpossibleRating),
        (EvolveOptions::se(9.51..=9.59), EvolveError::ImpossibleRating),
        (EvolveOptions::se(3.1..=3.1), EvolveError::ImpossibleRating),
        (EvolveOptions::se(f64::NAN..=10.0), EvolveError::ImpossibleRating),
        (EvolveOptions::clues(20..=20).starting_from(vec![Board::EMPTY]), EvolveError::NoStart),
    ] {
        assert_eq!(Evolver::new(1, &options).unwrap_err(), error, "{options:?}");
    }
}

#[test]
fn a_cancelled_run_leaves_the_start_of_the_list() {
    let (evolver, cancel) = (Evolver::new(1, &EvolveOptions::clues(22..=22).per_family(100)).unwrap(), Cancel::new());
    let mut puzzles = Vec::new();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            evolver.evolve(300).unwrap();
            cancel.cancel();
        });
        // An endless run keeps every thread of its pool, and the other run needs one too.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        let outcome = pool.install(|| evolver.evolve_into(100_000_000, &mut puzzles, &cancel));
        assert_eq!(outcome, Err(EvolveError::Cancelled));
    });
    assert_eq!(evolver.evolve(puzzles.len() as u64).unwrap(), puzzles);
}
