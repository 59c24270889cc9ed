//! Training sets and test sets, judged by the definitions, and what one set excludes from another.

use crate::oracle::{self, Dice};
use crate::pins::hash;
use std::collections::HashSet;
use sudoku_batch::Assignment::{Test, Train, Withheld};
use sudoku_batch::{
    Assignment, Augment, Board, Cancel, DatasetError, Dedup, Filter, Grids, Rules, Solver, Split, TestSize,
};

fn changed(board: &Board, cell: usize, digit: u8) -> Board {
    let mut cells = *board.cells();
    cells[cell] = digit;
    oracle::board(cells)
}

/// `board` with one clue removed and any one added, whatever that does to its solutions. Its givens don't clash.
fn near_copy(dice: &mut Dice, board: &Board) -> Board {
    loop {
        let (from, to) = (dice.below(81), dice.below(81));
        let copy = changed(&changed(board, from, 0), to, dice.below(9) as u8 + 1);
        if copy.clues() == board.clues() && !oracle::clashes(copy.cells()) {
            return copy;
        }
    }
}

/// Families of puzzles that are one or two clues apart or share a grid, half of them in disguise.
fn relatives() -> Vec<Board> {
    let (mut dice, mut boards) = (Dice(21), Vec::new());
    for family in 0..12 {
        let first = if family % 3 == 0 { oracle::thinned(&mut dice, 45) } else { oracle::minimal(&mut dice) };
        let second = near_copy(&mut dice, &first);
        boards.extend([first, first, second, near_copy(&mut dice, &first), near_copy(&mut dice, &second)]);
        boards.extend(oracle::solutions(&first, 1));
    }
    (0..).zip(boards).map(|(at, it)| if dice.below(2) == 0 { it } else { it.disguises(at).next().unwrap() }).collect()
}

#[test]
fn exactly_the_records_that_give_a_test_record_away_are_withheld() {
    let boards = relatives();
    let solutions: Vec<Vec<Board>> = boards.iter().map(|board| oracle::solutions(board, 2)).collect();
    let names: Vec<String> =
        (0..boards.len()).map(|at| if at % 5 == 0 { "".into() } else { (at % 23).to_string() }).collect();
    let (mut withheld_as_near, mut withheld_by_grid) = (0, 0);
    for (by_puzzle, exact) in [(false, false), (true, false), (false, true), (true, true)] {
        let form = |board: Board| if exact { board } else { board.canonical().unwrap() };
        let key =
            |at: usize| form(if let ([only], false) = (&solutions[at][..], by_puzzle) { *only } else { boards[at] });
        let keys: Vec<Board> = (0..boards.len()).map(key).collect();
        // Two finished grids differ in four cells or more.
        let less_one = |board: &Board| {
            let clues = (0..81).filter(|&cell| board.cells()[cell] != 0 && !board.is_complete());
            clues.map(|cell| form(changed(board, cell, 0))).collect()
        };
        let reductions: Vec<HashSet<Board>> = boards.iter().map(less_one).collect();
        for seed in 0..4 {
            let split = Split::new(TestSize::Share(0.25), seed);
            let split = if by_puzzle { split.by_puzzle() } else { split };
            let split = if exact { split.exact() } else { split };
            let is_named = seed % 2 == 1;
            let assignments = match is_named {
                true => split.assign_in_groups(&boards[..], &names, &Cancel::new()).unwrap(),
                false => split.assign(&boards[..], &Cancel::new()).unwrap(),
            };
            let test: Vec<usize> = (0..boards.len()).filter(|&at| assignments[at] == Test).collect();
            assert!(test.len().abs_diff(18) <= 3, "{}", test.len());
            let group = |at: usize| if is_named && !names[at].is_empty() { Ok(&names[at]) } else { Err(keys[at]) };
            for (at, &assignment) in assignments.iter().enumerate() {
                let shares_grid = test.iter().any(|&other| keys[other] == keys[at]);
                let is_near = test.iter().any(|&other| !reductions[other].is_disjoint(&reductions[at]));
                let expected = match test.iter().any(|&other| group(other) == group(at)) {
                    true => Test,
                    false if shares_grid || is_near => Withheld,
                    false => Train,
                };
                assert_eq!(assignment, expected, "{split:?}: {}", boards[at]);
                withheld_as_near += usize::from(expected == Withheld && !shares_grid);
                withheld_by_grid += usize::from(expected == Withheld && !is_near);
            }
        }
    }
    assert!(withheld_as_near > 20 && withheld_by_grid > 5, "{withheld_as_near}, {withheld_by_grid}");
}

#[test]
fn a_board_with_one_wrong_clue_is_a_near_copy_too() {
    let mut dice = Dice(22);
    for board in [oracle::minimal(&mut dice), oracle::grid(&mut dice)] {
        let cell = board.cells().iter().rposition(|&digit| digit != 0).unwrap();
        let mut wrong = (1..=9).map(|digit| changed(&board, cell, digit));
        let clashing = wrong.find(|it| oracle::clashes(it.cells())).unwrap().disguises(1).next().unwrap();
        let boards = [board, clashing, oracle::grid(&mut dice)];
        let assign = |seed| Split::new(TestSize::Records(1), seed).assign(&boards[..], &Cancel::new()).unwrap();
        let outcomes: HashSet<Vec<Assignment>> = (0..12).map(assign).collect();
        let possible = [[Test, Withheld, Train], [Withheld, Test, Train], [Train, Train, Test]];
        assert_eq!(outcomes, possible.map(Vec::from).into());
    }
}

/// A failure here means that a published seed would give another split. Mend the code, never the hashes.
#[test]
fn a_split_is_pinned_and_does_not_depend_on_the_order() {
    let (mut boards, split) = (relatives(), Split::new(TestSize::Records(20), 1));
    let names: Vec<String> = (0..boards.len()).map(|at| format!("family {}", at / 3)).collect();
    let plain = split.assign(&boards[..], &Cancel::new()).unwrap();
    let named = split.assign_in_groups(&boards[..], &names, &Cancel::new()).unwrap();
    assert_eq!(hash(&format!("{plain:?}{named:?}")), 11032947715437267630);
    boards.reverse();
    assert!(split.assign(&boards[..], &Cancel::new()).unwrap().iter().eq(plain.iter().rev()));
}

#[test]
fn a_split_that_cannot_be_made_is_an_error() {
    let (cancel, split) = (Cancel::new(), Split::new(TestSize::Share(0.25), 1));
    let one_grid: Vec<Board> = oracle::minimal(&mut Dice(23)).disguises(1).take(8).collect();
    assert_eq!(split.assign(&one_grid[..], &cancel), Err(DatasetError::TooFewGroups { wanted: 2, nearest: 0 }));
    let names = ["a", "a", "b", "b", "c", "c", "d", "d"];
    assert_eq!(split.assign_in_groups(&one_grid[..], &names, &cancel), Err(DatasetError::NothingToTrainOn));
    assert_eq!(split.assign(&one_grid[..0], &cancel), Err(DatasetError::TooFewRecords { wanted: 1, records: 0 }));
    cancel.cancel();
    assert_eq!(split.assign(&one_grid[..], &cancel), Err(DatasetError::Cancelled));
}

#[test]
fn an_excluded_set_keeps_out_its_solutions_unless_puzzles_are_compared() {
    let puzzle = oracle::minimal(&mut Dice(24));
    let (solution, several) = (oracle::solutions(&puzzle, 1)[0], oracle::thinned(&mut Dice(25), 15));
    let disguised = |board: Board| board.disguises(1).next().unwrap();
    let boards = [solution, disguised(solution), disguised(puzzle), disguised(several), Board::EMPTY];
    for (mut seen, expected) in [
        (Dedup::new(), [true, true, true, true, false]),
        (Dedup::new().by_puzzle(), [false, false, true, true, false]),
        (Dedup::exact(), [false; 5]),
        (Dedup::exact().by_solution(), [true, false, false, true, true]),
    ] {
        seen.exclude(&[puzzle, several][..], &Cancel::new()).unwrap();
        let mut is_seen = [false; 5];
        seen.contains_each(&boards, &mut is_seen, &Cancel::new()).unwrap();
        assert_eq!((is_seen, boards.map(|board| seen.contains(&board))), (expected, expected), "{seen:?}");
    }
}

#[test]
fn other_sides_and_rules_are_compared_by_their_cells_and_only_when_asked() {
    let (cancel, rules) = (Cancel::new(), Rules::parse("diagonal", 6).unwrap());
    let board = Solver::new().solve_grids(Grids::new(&rules, &[0; 36]).unwrap());
    let mut boards = vec![0; 10 * 36];
    Augment::new(1, 10).disguise_grids_into(Grids::new(&rules, &board).unwrap(), &board, &mut boards, &cancel).unwrap();
    assert!(boards.chunks(36).all(|board| rules.verify(board).is_ok()));
    // Each board comes whole, without its first cell, and without its first two.
    let less = |board: &[u8], blanks: usize| [&vec![0; blanks], &board[blanks..]].concat();
    let cells: Vec<u8> =
        boards.chunks(36).flat_map(|board| (0..3).flat_map(move |blanks| less(board, blanks))).collect();
    let puzzles = Grids::new(&rules, &cells).unwrap();

    let split = Split::new(TestSize::Records(6), 1);
    assert_eq!(split.assign(puzzles, &cancel), Err(DatasetError::NeedsExact));
    let assignments = split.exact().assign(puzzles, &cancel).unwrap();
    assert_eq!([[Test; 3], [Train; 3]].map(|all| assignments.chunks(3).filter(|&it| it == all).count()), [2, 8]);

    let mut is_new = [false; 30];
    assert_eq!(Dedup::new().insert_grids(puzzles, &mut is_new, &cancel), Err(DatasetError::NeedsExact));
    Dedup::exact().by_solution().insert_grids(puzzles, &mut is_new, &cancel).unwrap();
    assert_eq!(is_new[..], [true, false, false].repeat(10));
    let (both, twice) = ([rules.clone(), Rules::classic(6).unwrap(), rules.clone()], board.repeat(3));
    Dedup::exact().insert_grids(Grids::with_rules(&both, &twice).unwrap(), &mut is_new[..3], &cancel).unwrap();
    assert_eq!(is_new[..3], [true, true, false]);

    let verdicts = Filter::new().unique().clues(0..=35).accepts_grids(puzzles, &cancel).unwrap();
    assert_eq!(verdicts, [false, true, true].repeat(10));
    assert_eq!(Filter::new().sample(0.5, 1).accepts_grids(puzzles, &cancel), Err(DatasetError::OnlyClassic));
}
