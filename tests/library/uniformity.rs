//! Statistics of the uniform family. Each test also shows that it catches a generator with the fault in question.

use crate::oracle::{self, Dice};
use sudoku_batch::{Board, BoardFamily};

const SAMPLE: usize = 30_000;
/// In standard errors. Chance alone passes this about once in two million tries.
const SUSPICIOUS: f64 = 5.0;

/// How many standard errors the mean of `values` lies from `expected`.
fn deviation(values: impl Iterator<Item = f64>, expected: f64) -> f64 {
    let (count, sum, squares) = values
        .map(|value| value - expected)
        .fold((0.0, 0.0, 0.0), |(count, sum, squares), x| (count + 1.0, sum + x, squares + x * x));
    let mean: f64 = sum / count;
    mean.abs() / ((squares / count - mean * mean) / count).sqrt()
}

/// Two measures of structure for each band (0 to 2) and stack (3 to 5): how far its boxes have the same triads
/// along it, and across it. Relabelling changes neither.
fn structure(board: &Board) -> [[f64; 2]; 6] {
    std::array::from_fn(|chute| {
        let digit = |line: usize, place: usize| {
            let line = 3 * (chute % 3) + line;
            1u16 << board.cells()[if chute < 3 { 9 * line + place } else { 9 * place + line }]
        };
        let along = |at: usize, line: usize| digit(line, 3 * at) | digit(line, 3 * at + 1) | digit(line, 3 * at + 2);
        let across = |at: usize, place: usize| (0..3).fold(0, |digits, line| digits | digit(line, 3 * at + place));
        [&along as &dyn Fn(usize, usize) -> u16, &across].map(|triad| {
            let triads: [[u16; 3]; 3] = std::array::from_fn(|at| [0, 1, 2].map(|which| triad(at, which)));
            let overlap = |pair: usize| triads[pair / 9][pair % 3] & triads[(pair / 9 + 1) % 3][pair / 3 % 3];
            (0..27).map(|pair| f64::from(overlap(pair).count_ones().pow(2))).sum()
        })
    })
}

/// Transposing and reordering bands are symmetries, so in a uniform sample all six chutes look alike.
fn largest_difference_between_chutes(boards: &[Board]) -> f64 {
    let structures: Vec<_> = boards.iter().map(structure).collect();
    let pairs = (0..6).flat_map(|one| (0..one).flat_map(move |other| [(one, other, 0), (one, other, 1)]));
    let difference = |(one, other, measure): (usize, usize, usize)| {
        deviation(structures.iter().map(|chutes| chutes[one][measure] - chutes[other][measure]), 0.0)
    };
    pairs.map(difference).fold(0.0, f64::max)
}

/// The usual generator: backtracking in reading order, trying digits in a random order.
fn filled_by_search(dice: &mut Dice) -> Board {
    fn fill(cells: &mut [u8; 81], cell: usize, used: [u16; 27], dice: &mut Dice) -> bool {
        let units = [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
        cell == 81
            || dice.order(9).into_iter().filter(|&d| units.iter().all(|&unit| used[unit] >> d & 1 == 0)).any(|digit| {
                let mut used = used;
                units.iter().for_each(|&unit| used[unit] |= 1 << digit);
                cells[cell] = digit as u8 + 1;
                fill(cells, cell + 1, used, dice)
            })
    }
    let mut cells = [0; 81];
    assert!(fill(&mut cells, 0, [0; 27], dice));
    oracle::board(cells)
}

/// Unrelated grids agree in nine cells on average, and the structure of one says nothing of the next.
fn largest_likeness_of_neighbours(boards: &[Board]) -> f64 {
    let equal_cells = |pair: &[Board]| (0..81).filter(|&at| pair[0].cells()[at] == pair[1].cells()[at]).count() as f64;
    let structures: Vec<_> = boards.iter().map(structure).collect();
    let correlation = |chute: usize| {
        let mean = structures.iter().map(|chutes| chutes[chute][1]).sum::<f64>() / boards.len() as f64;
        deviation(structures.windows(2).map(|pair| (pair[0][chute][1] - mean) * (pair[1][chute][1] - mean)), 0.0)
    };
    (0..6).map(correlation).fold(deviation(boards.windows(2).map(equal_cells), 9.0), f64::max)
}

fn sample(family: BoardFamily) -> Vec<Board> {
    family.iter().take(SAMPLE).collect()
}

#[test]
fn bands_and_stacks_are_alike() {
    for family in [BoardFamily::uniform(1), BoardFamily::uniform(2).with_first(4).unwrap()] {
        let difference = largest_difference_between_chutes(&sample(family));
        assert!(difference < SUSPICIOUS, "{difference}");
    }
    let mut dice = Dice(1);
    let searched: Vec<_> = (0..SAMPLE).map(|_| filled_by_search(&mut dice)).collect();
    let difference = largest_difference_between_chutes(&searched);
    assert!(difference > 2.0 * SUSPICIOUS, "{difference}");
}

#[test]
fn every_digit_is_as_likely_in_every_cell() {
    let largest_bias = |boards: &[Board]| {
        let bias = |at: usize| {
            deviation(boards.iter().map(|board| f64::from(usize::from(board.cells()[at / 9]) == at % 9 + 1)), 1.0 / 9.0)
        };
        (0..729).map(bias).fold(0.0, f64::max)
    };
    assert!(largest_bias(&sample(BoardFamily::uniform(3))) < SUSPICIOUS);
    assert!(largest_bias(&sample(BoardFamily::shift())) > SUSPICIOUS);
}

#[test]
fn neighbouring_boards_and_seeds_are_unrelated() {
    let board_of_each_seed =
        |index| (0..SAMPLE as u64).map(|seed| BoardFamily::uniform(seed).get(index).unwrap()).collect();
    // These share the low half of the pair that the permutation shuffles.
    let a_carry_apart =
        (0..SAMPLE as u128).map(|high| BoardFamily::uniform(4).get(high * 2_903_040).unwrap()).collect();
    for boards in [sample(BoardFamily::uniform(0)), a_carry_apart, board_of_each_seed(0), board_of_each_seed(1 << 60)] {
        let likeness = largest_likeness_of_neighbours(&boards);
        assert!(likeness < SUSPICIOUS, "{likeness}");
    }
    assert!(largest_likeness_of_neighbours(&sample(BoardFamily::shift())) > SUSPICIOUS);
}
