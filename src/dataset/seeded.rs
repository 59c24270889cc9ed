//! Random numbers that depend on a seed and a board's cells alone. They are a promise, so nothing here may change.

use crate::board::{Board, Minlex};
use crate::random::Random;

/// Keeps the streams apart where one seed is used for several things.
#[derive(Clone, Copy)]
#[repr(u64)]
pub(super) enum Purpose {
    Augment = u64::from_be_bytes(*b"augment "),
    Sample = u64::from_be_bytes(*b"sample  "),
}

pub(super) fn random_for(purpose: Purpose, seed: u64, board: &Board) -> Random {
    let mut key = [purpose as u64, seed, 0, 0, 0, 0, 0, 0];
    for (word, cells) in key[2..].iter_mut().zip(board.0.chunks(16)) {
        *word = cells.iter().fold(0, |word, &cell| word << 4 | u64::from(cell));
    }
    Random::keyed(&key)
}

/// The hash by which puzzles are sampled, the smallest first. Every disguise of a puzzle has the same.
pub(super) fn lot_of(puzzle: &Board, seed: u64, minlex: &mut Minlex) -> u64 {
    random_for(Purpose::Sample, seed, &minlex.of_any(puzzle)).next_u64()
}
