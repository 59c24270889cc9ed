//! Ratings and techniques.

use super::samples::{self, GENERATED};
use crate::oracle::{self, Dice};
use sudoku_batch::{Backend, Board, Cancel, Cancelled, RateError, Solver, Technique};

#[test]
fn the_ratings_are_those_of_sudoku_explainer() {
    for line in samples::lines(include_str!("rated.txt")) {
        let (puzzle, rating) = line.split_once(' ').unwrap();
        assert_eq!(format!("{:.1}", puzzle.parse::<Board>().unwrap().rate_se().unwrap().value()), rating, "{puzzle}");
    }
}

#[test]
fn the_three_values_are_those_of_the_explanation() {
    let hard_opening =
        ".....7..25..4...7...8.659...3.......1...7..8...6......6..81...4.2.6.931....7...6.".parse().unwrap();
    let puzzles =
        [samples::generated(500), samples::hard()[..10].to_vec(), vec![GENERATED[0].1, hard_opening]].concat();
    let mut differing = 0;
    for (puzzle, serate) in puzzles.iter().zip(Solver::new().rate_serate(&puzzles)) {
        let (serate, explanation) = (serate.unwrap(), puzzle.explain().unwrap());
        let opening = explanation.steps().split_inclusive(|step| !step.place().is_empty()).next().unwrap_or_default();
        let values: Vec<u8> = opening.iter().map(|step| step.tenths()).collect();
        let expected = [values.iter().max(), values.first()].map(|value| value.copied().unwrap_or(0));
        assert_eq!((serate.er, [serate.ep.tenths(), serate.ed.tenths()]), (explanation.rating(), expected), "{puzzle}");
        differing += usize::from(serate.ed < serate.ep);
    }
    assert!(differing > 0);
}

#[test]
fn every_disguise_has_the_same_rating_and_technique() {
    let puzzles = [samples::generated(5000), samples::hard()[..20].to_vec(), samples::nested()[..1].to_vec()].concat();
    let ratings = Solver::new().rate_se(&puzzles);
    for seed in 0..3 {
        let disguises: Vec<Board> = puzzles.iter().map(|puzzle| puzzle.disguises(seed).next().unwrap()).collect();
        for ((puzzle, rating), disguised) in puzzles.iter().zip(&ratings).zip(Solver::new().rate_se(&disguises)) {
            assert_eq!(*rating, disguised, "{puzzle} with seed {seed}");
        }
    }
}

/// Puzzles, some with more givens, a wrong given, or fewer; and full boards, some with a mistake.
fn mixture() -> Vec<Board> {
    let mut dice = Dice(5);
    let mut vary = |&(puzzle, solution): &(Board, Board)| {
        let (mut cells, some) = (*puzzle.cells(), dice.order(81));
        match dice.below(8) {
            0 => cells[some[0]] = dice.below(10) as u8,
            1 => some[..dice.below(81)].iter().for_each(|&cell| cells[cell] = solution.cells()[cell]),
            2 => {
                cells = *solution.cells();
                some[..dice.below(4)].iter().for_each(|&cell| cells[cell] = (dice.below(2) * dice.below(10)) as u8);
            }
            3 => some[..3].iter().for_each(|&cell| cells[cell] = 0),
            _ => {}
        }
        oracle::board(cells)
    };
    GENERATED[..3000].iter().map(&mut vary).chain([Board::EMPTY]).collect()
}

#[test]
fn the_lanes_of_every_back_end_rate_any_board_as_it_is_rated_alone() {
    let boards = mixture();
    let alone: Vec<_> = boards.iter().map(Board::rate_se).collect();
    for (board, rating) in boards.iter().zip(&alone).step_by(5) {
        let expected =
            [Some(RateError::Unsolvable), None, Some(RateError::Multiple)][oracle::solutions(board, 2).len()];
        assert_eq!(rating.err(), expected, "{board}");
        assert!(rating.is_err() || board.is_complete() == (rating.unwrap().to_string() == "0.0 none"), "{board}");
    }
    // On one thread, the pieces are large enough to fill the lanes.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for backend in Backend::available() {
        assert!(pool.install(|| Solver::with_backend(backend).rate_se(&boards)) == alone, "{backend}");
    }
}

#[test]
fn a_rating_can_be_cancelled_while_it_runs() {
    let (cancel, puzzles) = (Cancel::new(), samples::nested().repeat(100_000));
    let mut ratings = vec![Err(RateError::Multiple); puzzles.len()];
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(std::time::Duration::from_millis(50));
            cancel.cancel();
        });
        assert_eq!(Solver::new().rate_se_into(&puzzles, &mut ratings, &cancel), Err(Cancelled));
    });
}

#[test]
fn the_techniques_keep_their_names_and_numbers() {
    let names = "last-cell hidden-single direct-pointing direct-claiming direct-hidden-pair naked-single \
        direct-hidden-triple pointing claiming naked-pair x-wing hidden-pair naked-triple swordfish hidden-triple xy-wing \
        xyz-wing unique-rectangle unique-loop naked-quad jellyfish hidden-quad bug aligned-pair cycle forcing-chain \
        aligned-triple nishio multiple-chains dynamic-chain nested-chain";
    for (number, name) in (1..).zip(names.split(' ')) {
        let technique: Technique = name.parse().unwrap();
        assert_eq!((technique.number(), technique.to_string().as_str()), (number, name));
    }
    assert!("xwing".parse::<Technique>().unwrap_err().to_string().contains("x-wing"));
}
