//! Ratings and explanations that start from pencil marks.

use super::checker::{check_from, marks_of};
use super::{marks, samples};
use crate::oracle::{self, Dice};
use sudoku_batch::{Board, Cancel, Marks, RateError, Solver, Technique};

fn check(position: &Marks, solution: &Board) -> Option<Technique> {
    let mut start = marks::Marks::of(&position.givens());
    let all = (0..81).flat_map(|cell| (1..=9).map(move |digit| (cell, digit)));
    all.filter(|&(cell, digit)| position.masks()[cell] >> (digit - 1) & 1 == 0).for_each(|mark| start.remove(mark));
    let explanation = Solver::new().explain_marks(&[*position], &Cancel::new()).unwrap().remove(0).unwrap();
    check_from(&start, &position.givens(), solution, &explanation);
    assert_eq!(Solver::new().rate_marks(&[*position], &Cancel::new()).unwrap()[0].unwrap().er, explanation.rating());
    explanation.rating().technique()
}

#[test]
fn marks_that_allow_everything_are_the_plain_puzzle() {
    let puzzles = [samples::generated(300), samples::hard()[..3].to_vec(), vec![Board::EMPTY]].concat();
    let (marks, cancel): (Vec<Marks>, _) = (puzzles.iter().map(|&it| it.into()).collect(), Cancel::new());
    assert!(Solver::new().rate_marks(&marks, &cancel).unwrap() == Solver::new().rate_serate(&puzzles));
    assert!(Solver::new().explain_marks(&marks, &cancel).unwrap() == Solver::new().explain(&puzzles));
    let without_candidates = Marks::from_masks([0; 81]).unwrap();
    assert_eq!(Solver::new().rate_marks(&[without_candidates], &cancel), Ok(vec![Err(RateError::Unsolvable)]));
}

#[test]
fn what_a_player_has_struck_out_is_not_needed_again() {
    let puzzle = samples::hard()[0];
    let mut masks = *Marks::from(puzzle).masks();
    let explanation = puzzle.explain().unwrap();
    for (cell, digit) in explanation.steps().iter().flat_map(|step| marks_of(step.remove())) {
        masks[cell] &= !(1 << (digit - 1));
    }
    let technique = check(&Marks::from_masks(masks).unwrap(), &samples::solution(&puzzle));
    assert!(technique <= Some(Technique::DirectHiddenTriple), "{technique:?}");
}

/// A plain puzzle has at most 64 open cells, and these have all 81.
#[test]
fn marks_without_givens_are_explained_and_rate_alike_upside_down() {
    let (mut dice, cancel, mut with_chains) = (Dice(3), Cancel::new(), 0);
    for _ in 0..60 {
        let solution = oracle::grid(&mut dice);
        let masks = solution.cells().map(|digit| {
            let others = dice.order(9).into_iter().filter(|&other| other + 1 != usize::from(digit));
            others.take(3).fold(1 << (digit - 1), |mask, other| mask | 1 << other)
        });
        let pair = [masks, std::array::from_fn(|cell| masks[80 - cell])].map(|it| Marks::from_masks(it).unwrap());
        let [Ok(one), Ok(other)] = Solver::new().rate_marks(&pair, &cancel).unwrap()[..] else { continue };
        assert!(one == other || one.er.tenths().min(other.er.tenths()) > 75, "{}", pair[0]);
        with_chains += usize::from(check(&pair[0], &solution) >= Some(Technique::Cycle));
    }
    assert!(with_chains >= 3, "{with_chains}");
}
