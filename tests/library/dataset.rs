//! Augmenting, deduplicating, filtering and sampling.

use crate::oracle::{self, Dice};
use crate::pins::hash;
use std::collections::HashSet;
use sudoku_batch::{Augment, Backend, Board, Cancel, Dedup, Filter, Grade, Level, RateError, Solver, Technique};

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
    fn is_minimal(board: &Board) -> bool {
        let without = |cell| oracle::board(std::array::from_fn(|at| if at == cell { 0 } else { board.cells()[at] }));
        solutions(board) == 1 && (0..81).all(|cell| board.cells()[cell] == 0 || solutions(&without(cell)) > 1)
    }
    fn rated_se(board: &Board, wanted: fn(u8, Option<Technique>) -> bool) -> bool {
        board.rate_se().is_ok_and(|rating| wanted(rating.tenths(), rating.technique()))
    }
    type Definition = fn(&Board) -> bool;
    let cases: [(Filter, Definition); 12] = [
        (Filter::new().minimal(), is_minimal),
        (Filter::new().se(0.0..=1.5), |board| rated_se(board, |tenths, _| tenths <= 15)),
        (Filter::new().se(2.0..=f64::INFINITY).clues(0..=24), |board| {
            board.clues() <= 24 && rated_se(board, |tenths, _| tenths >= 20)
        }),
        (Filter::new().techniques([Technique::LastCell, Technique::ForcingChain]), |board| {
            rated_se(board, |_, technique| matches!(technique, Some(Technique::LastCell | Technique::ForcingChain)))
        }),
        (Filter::new().techniques([Technique::HiddenSingle]).se(1.3..=9.0).levels([Level::Easy]), |board| {
            rated(board, |level, _| level == Level::Easy) && rated_se(board, |tenths, _| tenths == 15)
        }),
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
    let many = boards.repeat(10);
    for (filter, definition) in cases {
        let expected: Vec<bool> = boards.iter().map(definition).collect();
        assert!(expected.contains(&true) && expected.contains(&false), "{filter:?}");
        assert!(boards.iter().map(|board| filter.accepts(board)).eq(expected.iter().copied()), "{filter:?}");
        assert!(filter.accepts_each(&many) == expected.repeat(10), "{filter:?}");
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

#[test]
fn clashing_boards_stay_in_their_samples() {
    let mut dice = Dice(5);
    let mut board = |index: usize| {
        let (digits, step) = (1 + dice.below(9), dice.below(9));
        oracle::board(std::array::from_fn(|cell| match index % 3 {
            0 => dice.below(digits + 1) as u8,
            1 => (1 + dice.below(digits)) as u8 * u8::from(dice.below(3) == 0),
            _ => ((cell / 9 * step + cell) % (digits + 1)) as u8,
        }))
    };
    let boards: Vec<Board> = (0..300).map(&mut board).collect();
    let kept = boards.iter().zip(Filter::new().sample(0.5, 42).accepts_each(&boards)).filter(|pair| pair.1);
    assert_eq!(hash(&kept.map(|pair| format!("{}\n", pair.0)).collect::<String>()), 6476115271452919570);
}

/// The solution that the oracle finds, if it is the only one.
fn only_solution(puzzle: &Board) -> Result<Board, RateError> {
    match oracle::solutions(puzzle, 2)[..] {
        [] => Err(RateError::Unsolvable),
        [solution] => Ok(solution),
        _ => Err(RateError::Multiple),
    }
}

#[test]
fn slices_are_deduplicated_as_single_boards_are() {
    let (boards, cancel) = (mixed_boards(), Cancel::new());
    let boards: Vec<Board> = boards.iter().flat_map(|it| it.disguises(1).take(2).chain([*it; 2])).collect();
    let (first, second) = boards.split_at(201);
    let kinds: [fn() -> Dedup; 4] =
        [Dedup::new, Dedup::exact, || Dedup::new().by_solution(), || Dedup::exact().by_solution()];
    for new_set in kinds {
        let (mut single, mut sliced, mut answers) = (new_set(), new_set(), vec![false; boards.len()]);
        sliced.insert_each(first, &mut answers[..first.len()], &cancel).unwrap();
        assert!(first.iter().zip(&answers).all(|(board, &is_new)| single.insert(board) == is_new), "{single:?}");
        sliced.contains_each(&boards, &mut answers, &cancel).unwrap();
        assert!(boards.iter().zip(&answers).all(|(board, &is_seen)| single.contains(board) == is_seen), "{single:?}");
        sliced.insert_each(second, &mut answers[..second.len()], &cancel).unwrap();
        assert!(second.iter().zip(&answers).all(|(board, &is_new)| single.insert(board) == is_new), "{single:?}");
    }
}

#[test]
fn by_solution_keeps_one_puzzle_of_each_grid_and_lists_those_without_one() {
    let mut boards = mixed_boards();
    let solutions: Vec<_> = boards.iter().map(only_solution).collect();
    let (mut seen, count) = (HashSet::new(), boards.len());
    let mut expected: Vec<bool> = solutions.iter().map(|it| it.is_ok_and(|it| seen.insert(it.canonical()))).collect();
    boards.extend(solutions.iter().flatten().flat_map(|solution| solution.disguises(1).take(1)));
    expected.resize(boards.len(), false);

    let mut is_new = vec![true; boards.len()];
    let not_compared = Dedup::new().by_solution().insert_each(&boards, &mut is_new, &Cancel::new()).unwrap();
    assert_eq!(is_new, expected);
    assert_eq!(not_compared, (0..count).filter_map(|at| Some((at, solutions[at].err()?))).collect::<Vec<_>>());
}

#[test]
fn slices_get_the_forms_and_disguises_of_single_boards() {
    let (boards, cancel) = (mixed_boards(), Cancel::new());
    for backend in Backend::available() {
        let mut forms = vec![None; boards.len()];
        Solver::with_backend(backend).canonical_into(&boards, &mut forms, &cancel).unwrap();
        assert!(boards.iter().map(Board::canonical).eq(forms), "{backend}");
    }
    let others: Vec<Board> = boards.iter().rev().copied().collect();
    for copies in [0, 1, 50] {
        let [mut alone, mut left, mut right] = [(); 3].map(|()| vec![Board::EMPTY; boards.len() * copies]);
        Augment::new(3, copies).disguise_into(&boards, &mut alone, &cancel).unwrap();
        Augment::new(3, copies).disguise_pairs_into(&boards, &others, &mut left, &mut right, &cancel).unwrap();
        let expected = boards.iter().zip(&others).flat_map(|(a, &b)| a.disguises(3).with_solution(b).take(copies));
        assert!(alone == left && expected.eq(left.into_iter().zip(right)), "{copies} copies");
    }
}

#[test]
fn grades_count_the_cells() {
    let (puzzles, mut dice) = (mixed_boards(), Dice(6));
    let mut answer = |(index, puzzle): (usize, &Board)| {
        let mut cells = *oracle::solutions(puzzle, 1).first().unwrap_or(puzzle).cells();
        (0..index % 3 * 4).for_each(|_| cells[dice.below(81)] = dice.below(10) as u8);
        (index % 7 != 0).then(|| oracle::board(cells))
    };
    let boards: Vec<Option<Board>> = puzzles.iter().enumerate().map(&mut answer).collect();
    let mut grades = vec![Grade::default(); boards.len()];
    Solver::new().grade_into(&boards, Some(&puzzles), &mut grades, &Cancel::new()).unwrap();
    for ((board, puzzle), grade) in boards.iter().zip(&puzzles).zip(&grades) {
        let (blanks, givens): (Vec<usize>, Vec<usize>) = (0..81).partition(|&cell| puzzle.cells()[cell] == 0);
        let equal = |cells: &[usize], a: &Board, b: &Board| {
            cells.iter().filter(|&&cell| a.cells()[cell] == b.cells()[cell]).count() as u16
        };
        let right = only_solution(puzzle).ok().map(|solution| board.map_or(0, |it| equal(&blanks, &it, &solution)));
        let changed = board.map(|board| givens.len() as u16 - equal(&givens, &board, puzzle));
        let ok = board.is_some_and(|board| oracle::is_solution(puzzle, &board));
        let expected = (ok, Some(blanks.len() as u16), right, changed);
        assert_eq!((grade.ok, grade.blanks, grade.right, grade.changed), expected, "{board:?} for {puzzle}");
    }

    Solver::new().grade_into(&boards, None, &mut grades, &Cancel::new()).unwrap();
    for (board, grade) in boards.iter().zip(grades) {
        let ok = board.is_some_and(|board| oracle::is_solution(&Board::EMPTY, &board));
        assert_eq!((grade.ok, grade.blanks, grade.right, grade.changed), (ok, None, None, None), "{board:?}");
    }
}

#[test]
fn every_operation_on_slices_can_be_cancelled() {
    let (boards, cancel) = ([Board::EMPTY; 10], Cancel::new());
    cancel.cancel();
    assert!(Filter::new().unique().accepts_into(&boards, &mut [false; 10], &cancel).is_err());
    assert!(Dedup::new().insert_each(&boards, &mut [false; 10], &cancel).is_err());
    assert!(Dedup::new().contains_each(&boards, &mut [false; 10], &cancel).is_err());
    assert!(Augment::new(1, 1).disguise_into(&boards, &mut [Board::EMPTY; 10], &cancel).is_err());
    assert!(Solver::new().rate_into(&boards, &mut [Err(RateError::Multiple); 10], &cancel).is_err());
    assert!(Solver::new().canonical_into(&boards, &mut [None; 10], &cancel).is_err());
    assert!(Solver::new().grade_into(&[None; 10], Some(&boards), &mut [Grade::default(); 10], &cancel).is_err());
}
