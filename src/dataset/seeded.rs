//! Random numbers that depend on a seed and a board's cells alone. They are a promise, so nothing here may change.

use super::fingerprints::Fingerprint;
use crate::board::{Board, Minlex};
use crate::random::Random;

/// Keeps the streams apart where one seed is used for several things.
#[derive(Clone, Copy)]
#[repr(u64)]
pub(super) enum Purpose {
    Augment = u64::from_be_bytes(*b"augment "),
    Sample = u64::from_be_bytes(*b"sample  "),
    Split = u64::from_be_bytes(*b"split   "),
    Group = u64::from_be_bytes(*b"group   "),
}

pub(super) fn random_for(purpose: Purpose, seed: u64, board: &Board) -> Random {
    let mut key = [purpose as u64, seed, 0, 0, 0, 0, 0, 0];
    for (word, cells) in key[2..].iter_mut().zip(board.0.chunks(16)) {
        *word = cells.iter().fold(0, |word, &cell| word << 4 | u64::from(cell));
    }
    Random::keyed(&key)
}

/// The same for a board that is not classic 9×9.
pub(super) fn random_for_cells(purpose: Purpose, seed: u64, cells: &[u8]) -> Random {
    Random::keyed_with_bytes(&[purpose as u64, seed], cells)
}

/// The hash by which puzzles are sampled, the smallest first. Every disguise of a puzzle has the same.
pub(super) fn lot_of(puzzle: &Board, seed: u64, minlex: &mut Minlex) -> u64 {
    random_for(Purpose::Sample, seed, &minlex.of_any(puzzle)).next_u64()
}

/// The hash by which a split picks the group of the records that have this fingerprint.
pub(super) fn lot_of_grid(fingerprint: Fingerprint, seed: u64) -> u64 {
    let [first, second] = fingerprint.words();
    Random::keyed(&[Purpose::Split as u64, seed, first, second]).next_u64()
}

/// The same for a group that is named by a value.
pub(super) fn lot_of_group(value: &[u8], seed: u64) -> u64 {
    Random::keyed_with_bytes(&[Purpose::Group as u64, seed], value).next_u64()
}
