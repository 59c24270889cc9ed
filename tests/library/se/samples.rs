//! The puzzles of these tests.

use crate::oracle;
use std::sync::LazyLock;
use sudoku_batch::{Board, PuzzleGenerator, PuzzleOptions};

/// Minimal puzzles, each with its solution.
pub static GENERATED: LazyLock<Vec<(Board, Board)>> = LazyLock::new(|| {
    let made = PuzzleGenerator::new(12, &PuzzleOptions::new()).unwrap().generate(0..10_000).unwrap();
    made.iter().map(|made| (made.puzzle, made.solution)).collect()
});

pub fn generated(count: usize) -> Vec<Board> {
    GENERATED[..count].iter().map(|&(puzzle, _)| puzzle).collect()
}

pub fn solution(puzzle: &Board) -> Board {
    oracle::solutions(puzzle, 1)[0]
}

pub fn lines(file: &str) -> impl Iterator<Item = &str> {
    file.lines().filter(|line| !line.starts_with('#'))
}

/// Puzzles that rate about 9, as the harder ones of top1465 do.
pub fn hard() -> Vec<Board> {
    lines(include_str!("../../../data/hard.txt")).map(|line| line.parse().unwrap()).collect()
}

/// Puzzles that need chains within chains.
pub fn nested() -> Vec<Board> {
    lines(include_str!("nested.txt")).map(|line| line.parse().unwrap()).collect()
}

/// It needs inner dynamic chains of every form. `sudoku evolve` bred it from one of the Sudoku Players' Forum's puzzles
/// of depth 3.
pub const DEPTH_3: &str = "........1.....2.......3..45..6.23...27.81.6..3.87..1...32.67..81.7.8....6........";
