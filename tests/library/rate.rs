//! Levels, scores and depths against a naive rater, written from the manual, that never looks at a solution.

use crate::oracle::{self, Dice};
use std::collections::BTreeSet;
use std::sync::LazyLock;
use sudoku_batch::{Backend, Board, Level, RateError, Solver};

/// Rows, columns and then boxes.
static UNITS: LazyLock<Vec<[usize; 9]>> = LazyLock::new(|| {
    let kinds: [fn(usize, usize) -> usize; 3] =
        [|n, i| 9 * n + i, |n, i| 9 * i + n, |n, i| n / 3 * 27 + n % 3 * 3 + i / 3 * 9 + i % 3];
    kinds.iter().flat_map(|cell| (0..9).map(move |n| std::array::from_fn(|i| cell(n, i)))).collect()
});

/// Found by changing a clue at a time for a higher score: they need long trials, and the last more than trials.
const HARD: [&str; 4] = [
    "....59......8725........3...9....124...4.....4.3...6....914....6.4....872....7...",
    "7...5.8...41..25.....6..3...9...6.2....4..9..4.3.....8..9.......1.....8.2....741.",
    "7...5.8...41..25.....6......9...6.2....4..9....3.....8..9.....5.1...32..2....741.",
    "7...5.8...41..256....6......9...6.2....4..9....3.....8..9.....5.1...3...2....741.",
];

/// Puzzles that defeat trials by singles, with their depths. The first rates below 8.5, and in the second no wrong
/// candidate survives trials with sets.
const DEFYING: [(&str, u8); 4] = [
    ("4.1....89.2........67....2...2.....3....7.9...8.5...7....865....5.3.........1...4", 2),
    ("...8.........3..4...34.67..1.......2.7.9..5....5..4.3.....6.....9.5....82.6..1.5.", 2),
    ("........25..4...7...8.659...3.......1...7..8...6......6..81...4.2...93.....7...6.", 2),
    (crate::se::DEPTH_3, 3),
];

fn sees(a: usize, b: usize) -> bool {
    a != b && (a / 9 == b / 9 || a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3))
}

fn digits(mask: u16) -> impl Iterator<Item = u8> {
    (1..=9).filter(move |digit| mask >> digit & 1 == 1)
}

#[derive(Clone, PartialEq)]
struct Pencil {
    cells: [u8; 81],
    /// Bit `d` for digit `d`.
    marks: [u16; 81],
}

impl Pencil {
    fn new(puzzle: &Board) -> Self {
        let mut pencil = Self { cells: *puzzle.cells(), marks: [0b11_1111_1110; 81] };
        pencil.strike_out();
        pencil
    }

    fn blanks(&self) -> usize {
        self.cells.iter().filter(|&&digit| digit == 0).count()
    }

    fn places(&self, unit: &[usize; 9], digit: u8) -> Vec<usize> {
        unit.iter().copied().filter(|&cell| self.marks[cell] >> digit & 1 == 1).collect()
    }

    /// Strikes out what the filled cells forbid. False if a cell or a digit in a unit has nothing left.
    fn strike_out(&mut self) -> bool {
        for unit in UNITS.iter() {
            let filled = unit.iter().fold(0, |mask, &cell| mask | 1 << self.cells[cell]);
            for &cell in unit {
                self.marks[cell] &= if self.cells[cell] == 0 { !filled } else { 1 << self.cells[cell] };
            }
        }
        let complete = |unit: &[usize; 9]| unit.iter().fold(1, |mask, &cell| mask | self.marks[cell]) == 0x3ff;
        !self.marks.contains(&0) && UNITS.iter().all(complete)
    }

    /// Places all singles at once. False if two of them contradict each other.
    fn place_singles(&mut self, hidden: bool) -> bool {
        let naked = (0..81).filter(|&cell| self.marks[cell].count_ones() == 1);
        let mut singles: Vec<_> = naked.map(|cell| (cell, self.marks[cell].trailing_zeros() as u8)).collect();
        for unit in UNITS.iter().filter(|_| hidden) {
            for digit in 1..=9 {
                let mut places = unit.iter().filter(|&&cell| self.marks[cell] >> digit & 1 == 1);
                if let (Some(&cell), None) = (places.next(), places.next()) {
                    singles.push((cell, digit));
                }
            }
        }
        singles.retain(|&(cell, _)| self.cells[cell] == 0);
        singles.iter().for_each(|&(cell, digit)| self.cells[cell] = digit);
        !singles.iter().any(|&(a, x)| singles.iter().any(|&(b, y)| if x == y { sees(a, b) } else { a == b }))
    }

    fn use_pairs_and_locked_candidates(&mut self) {
        for (unit, digit) in UNITS.iter().flat_map(|unit| (1..=9).map(move |digit| (unit, digit))) {
            let places = self.places(unit, digit);
            for other in UNITS.iter().filter(|other| places.iter().all(|cell| other.contains(cell))) {
                other.iter().filter(|cell| !unit.contains(cell)).for_each(|&cell| self.marks[cell] &= !(1 << digit));
            }
            for partner in (1..digit).filter(|_| places.len() == 2) {
                if self.places(unit, partner) == places {
                    places.iter().for_each(|&cell| self.marks[cell] &= 1 << digit | 1 << partner);
                }
            }
            let (cell, pair) = (unit[usize::from(digit) - 1], self.marks[unit[usize::from(digit) - 1]]);
            if let Some(&twin) = unit.iter().find(|&&twin| twin != cell && self.marks[twin] == pair)
                && pair.count_ones() == 2
            {
                unit.iter().filter(|&&other| other != cell && other != twin).for_each(|&at| self.marks[at] &= !pair);
            }
        }
    }

    /// Whether the techniques of `level` finish the puzzle.
    fn finish(&mut self, level: Level) -> bool {
        loop {
            let before = self.clone();
            assert!(self.place_singles(level >= Level::Easy) && self.strike_out());
            if *self == before && level >= Level::Intermediate {
                self.use_pairs_and_locked_candidates();
            }
            if *self == before {
                return self.blanks() == 0;
            }
        }
    }

    /// The step at which assuming `digit` in `cell` fails.
    fn trial(&self, cell: usize, digit: u8) -> Option<usize> {
        let mut pencil = self.clone();
        pencil.cells[cell] = digit;
        for step in 1..=47 {
            let blanks = pencil.blanks();
            if !if step % 2 == 1 { pencil.strike_out() } else { pencil.place_singles(true) } {
                return Some(step);
            }
            if step % 2 == 0 && pencil.blanks() == blanks {
                break;
            }
        }
        None
    }

    /// Goes on by trial and error of this depth. False if that ends in a contradiction.
    fn try_and_err(&mut self, depth: u8) -> bool {
        loop {
            let before = self.clone();
            if !(self.strike_out() && self.place_singles(true)) {
                return false;
            }
            if *self != before {
                continue;
            }
            let open = (0..81).filter(|&cell| depth > 0 && before.cells[cell] == 0);
            let mut candidates: Vec<_> =
                open.flat_map(|cell| digits(before.marks[cell]).map(move |d| (cell, d))).collect();
            candidates.sort_by_key(|&(cell, _)| before.marks[cell].count_ones());
            let fails = |&(cell, digit): &(usize, u8)| {
                let mut trial = before.clone();
                trial.cells[cell] = digit;
                !trial.try_and_err(depth - 1)
            };
            let Some((cell, digit)) = candidates.into_iter().find(fails) else { return true };
            self.marks[cell] &= !(1 << digit);
        }
    }
}

/// The level, and the score in hundredths unless the puzzle defeats the trials.
fn naive_rating(puzzle: &Board) -> (Level, Option<usize>) {
    let mut pencil = Pencil::new(puzzle);
    for (level, whole) in [(Level::Simple, 100), (Level::Easy, 200), (Level::Intermediate, 300)] {
        let blanks = pencil.blanks();
        if pencil.finish(level) {
            return (level, Some(whole + 100 * blanks / 81));
        }
    }
    let (mut score, mut steps) = (0, 0);
    while !pencil.finish(Level::Intermediate) {
        let blanks = (0..81).filter(|&cell| pencil.cells[cell] == 0);
        let candidates = blanks.flat_map(|cell| digits(pencil.marks[cell]).map(move |digit| (cell, digit)));
        let trials: Vec<_> = candidates.map(|(cell, digit)| (cell, digit, pencil.trial(cell, digit))).collect();
        let wrong = trials.len() - pencil.blanks();
        let Some(shortest) = trials.iter().filter_map(|trial| trial.2).min() else {
            return (Level::Expert, None);
        };
        steps = steps.max(shortest);
        let failed: Vec<_> = trials.iter().filter(|trial| trial.2.is_some_and(|step| step <= steps)).collect();
        failed.iter().for_each(|&&(cell, digit, _)| pencil.marks[cell] &= !(1 << digit));
        score = score.max(100 * (2 + steps) + 100 * (wrong - failed.len()) / wrong);
    }
    (Level::Expert, Some(score))
}

static PUZZLES: LazyLock<Vec<Board>> = LazyLock::new(|| {
    let mut dice = Dice(5);
    let mut puzzles: Vec<Board> = HARD.iter().map(|text| text.parse().unwrap()).collect();
    puzzles.extend((0..150).map(|_| oracle::minimal(&mut dice)));
    let filled = (40..=81).map(|clues| oracle::thinned(&mut dice, clues));
    puzzles.extend(filled.filter(|puzzle| oracle::solutions(puzzle, 2).len() == 1));
    puzzles
});

#[test]
fn ratings_match_the_naive_rater() {
    let mut whole_scores = BTreeSet::new();
    for puzzle in PUZZLES.iter() {
        let (rating, (level, hundredths)) = (puzzle.rate().unwrap(), naive_rating(puzzle));
        assert_eq!(rating.level(), level, "{puzzle}");
        assert!(hundredths.is_none_or(|hundredths| rating.score() == hundredths as f64 / 100.0), "{puzzle}");
        whole_scores.insert(hundredths.map(|hundredths| hundredths / 100));
    }
    assert!((1..=7).map(Some).chain([None]).all(|whole| whole_scores.contains(&whole)), "{whole_scores:?}");
}

#[test]
fn depths_match_the_naive_rater() {
    let mut depths = BTreeSet::new();
    for puzzle in &PUZZLES[..40] {
        let mut pencil = Pencil::new(puzzle);
        let depth = (0..).find(|&depth| pencil.try_and_err(depth) && pencil.blanks() == 0);
        assert_eq!(puzzle.rate_te().ok(), depth, "{puzzle}");
        depths.extend(depth);
    }
    assert_eq!(depths, [0, 1, 2].into());
}

#[test]
fn the_scores_from_50_on_go_by_depth_in_every_disguise_and_on_every_back_end() {
    let puzzles: Vec<Board> = DEFYING.iter().map(|(text, _)| text.parse().unwrap()).collect();
    for (puzzle, (_, depth)) in puzzles.iter().zip(DEFYING) {
        let (rating, disguises) = (puzzle.rate().unwrap(), puzzle.disguises(1).take(5).collect::<Vec<_>>());
        for solver in Backend::available().map(Solver::with_backend) {
            assert_eq!(
                (solver.rate(&disguises), solver.rate_te(&disguises)),
                (vec![Ok(rating); 5], vec![Ok(depth); 5])
            );
        }
        if puzzle == &puzzles[0] {
            assert_eq!(rating.score(), puzzle.rate_se().unwrap().value().max(4.0));
        } else {
            assert_eq!(rating.score() as u8 / 50, depth - 1, "{puzzle}");
        }
    }
}

#[test]
fn every_disguise_gets_the_same_rating_on_every_back_end() {
    let disguises: Vec<Board> = PUZZLES.iter().flat_map(|puzzle| puzzle.disguises(3).take(20)).collect();
    let expected: Vec<_> = PUZZLES.iter().flat_map(|puzzle| [puzzle.rate(); 20]).collect();
    for backend in Backend::available() {
        assert!(Solver::with_backend(backend).rate(&disguises) == expected, "{backend}");
    }
}

#[test]
fn the_scores_of_puzzles_that_trials_finish_never_change() {
    let finished = PUZZLES.iter().filter(|puzzle| puzzle.to_string() != HARD[3]);
    let text: String = finished.map(|puzzle| format!("{puzzle} {}\n", puzzle.rate().unwrap())).collect();
    assert_eq!(crate::pins::hash(&text), 12796244087287200407);
}

#[test]
fn only_a_puzzle_with_one_solution_is_rated() {
    let boards = [Board::EMPTY, oracle::board([1; 81]), oracle::thinned(&mut Dice(1), 16)];
    let expected = [Err(RateError::Multiple), Err(RateError::Unsolvable), Err(RateError::Multiple)];
    assert_eq!(boards.map(|board| board.rate()), expected);
    assert_eq!(Solver::new().rate(&boards), expected);
}

#[test]
fn levels_read_back_their_names() {
    assert!(Level::ALL.iter().all(|&level| level.to_string().parse() == Ok(level)));
    assert!("hard".parse::<Level>().unwrap_err().to_string().contains("simple, easy, intermediate, expert"));
}
