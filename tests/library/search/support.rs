//! What the tests of all searches need.

use crate::oracle;
use sudoku_batch::{Backend, Board, PuzzleGenerator, PuzzleOptions};

pub fn generated(options: &PuzzleOptions, count: u128) -> Vec<Board> {
    PuzzleGenerator::new(3, options).unwrap().generate(0..count).unwrap().iter().map(|made| made.puzzle).collect()
}

pub fn with(board: &Board, cell: usize, digit: u8) -> Board {
    let mut cells = *board.cells();
    cells[cell] = digit;
    oracle::board(cells)
}

pub fn given_cells(board: &Board) -> Vec<usize> {
    (0..81).filter(|&cell| board.cells()[cell] != 0).collect()
}

pub fn is_unique(puzzle: &Board) -> bool {
    oracle::solutions(puzzle, 2).len() == 1
}

pub fn is_minimal(puzzle: &Board) -> bool {
    is_unique(puzzle) && given_cells(puzzle).into_iter().all(|cell| !is_unique(&with(puzzle, cell, 0)))
}

/// Runs `work` on every back end, each with another number of threads, and returns what all of them agree on.
pub fn everywhere<T: PartialEq + Send>(work: impl Fn(Backend) -> T + Sync) -> T {
    let backends = [Backend::default()].into_iter().chain(Backend::available());
    let mut results = backends.zip(1..).map(|(backend, threads)| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        (backend, pool.install(|| work(backend)))
    });
    let (_, first) = results.next().unwrap();
    results.for_each(|(backend, result)| assert!(result == first, "{backend} differs"));
    first
}
