//! Recognising a puzzle that is {-1+1} away from one of a set: one clue is removed, and one is added.
//!
//! Two puzzles are that near exactly when they share a *reduction*, which is a puzzle less one clue. So the set keeps
//! the minlex form of each of its reductions. To find that form for each reduction of every other puzzle would take too
//! long. So each reduction first gets an *outline*, a cheap hash that all its disguises share, and only one whose
//! outline is in the set gets its form.

use super::fingerprints::Fingerprint;
use crate::board::{Board, Minlex};
use crate::random::mix;
use std::mem;

/// The hashes of a reduction's outline, and of its minlex form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Reduction {
    outline: u64,
    form: u64,
}

/// The reductions of some puzzles, in 18 to 20 bytes each.
pub(super) struct Reductions {
    sorted: Vec<Reduction>,
    /// A bit is set for each outline. Nearly all look-ups end here, without a search of the list.
    bits: Vec<u64>,
}

impl Reductions {
    pub(super) fn new(mut sorted: Vec<Reduction>) -> Self {
        sorted.sort_unstable();
        sorted.dedup();
        let mut set = Self { bits: vec![0; (sorted.len() / 4).next_power_of_two()], sorted };
        for index in 0..set.sorted.len() {
            let (word, bit) = set.place_of(set.sorted[index].outline);
            set.bits[word] |= bit;
        }
        set
    }

    fn place_of(&self, outline: u64) -> (usize, u64) {
        ((outline >> 6) as usize & (self.bits.len() - 1), 1 << (outline & 63))
    }

    fn has_outline(&self, outline: u64) -> bool {
        let (word, bit) = self.place_of(outline);
        self.bits[word] & bit != 0 && self.sorted.binary_search_by_key(&outline, |it| it.outline).is_ok()
    }
}

/// One thread's working memory for finding reductions.
pub(super) struct Reducer {
    /// `None` where only identical cells count, and no disguise. Then the boards may have any side.
    minlex: Option<Minlex>,
    /// For each reduction of the last puzzle: the cell that was emptied, and the outline.
    outlines: Vec<(usize, u64)>,
}

impl Reducer {
    pub(super) fn new(minlex: Option<Minlex>) -> Self {
        Self { minlex, outlines: Vec::new() }
    }

    /// Adds the reductions of `puzzle` to a list.
    pub(super) fn list(&mut self, puzzle: &[u8], reductions: &mut Vec<Reduction>) {
        self.find_outlines(puzzle);
        let Self { minlex, outlines } = self;
        reductions.extend(outlines.iter().map(|&(cell, outline)| reduction(puzzle, cell, outline, minlex)));
    }

    /// Whether `puzzle` has one of the `known` reductions.
    pub(super) fn is_near(&mut self, puzzle: &[u8], known: &Reductions) -> bool {
        self.find_outlines(puzzle);
        let Self { minlex, outlines } = self;
        outlines.iter().any(|&(cell, outline)| {
            known.has_outline(outline) && known.sorted.binary_search(&reduction(puzzle, cell, outline, minlex)).is_ok()
        })
    }

    fn find_outlines(&mut self, puzzle: &[u8]) {
        self.outlines.clear();
        if self.minlex.is_some() {
            outlines_in_any_disguise(Board::view(puzzle), &mut self.outlines);
        } else {
            // The outline is a sum over the clues themselves, and so tells all reductions apart.
            let hash = |cell: usize| mix((puzzle.len() << 20 | cell << 8 | usize::from(puzzle[cell])) as u64);
            let clues = (0..puzzle.len()).filter(|&cell| puzzle[cell] != 0);
            let whole = clues.clone().map(hash).fold(0, u64::wrapping_add);
            self.outlines.extend(clues.map(|cell| (cell, whole.wrapping_sub(hash(cell)))));
        }
    }
}

/// The reduction of `puzzle` that lacks the clue in `cell`.
///
/// A finished grid stands for each of its own reductions. It has 81, and their forms are slow to find.
fn reduction(puzzle: &[u8], cell: usize, outline: u64, minlex: &mut Option<Minlex>) -> Reduction {
    let Some(minlex) = minlex else { return Reduction { outline, form: 0 } };
    let puzzle = Board::view(puzzle);
    let with = |digit: u8| {
        let mut board = *puzzle;
        board.0[cell] = digit;
        board
    };
    let grid = puzzle.is_complete().then(|| (1..=9).map(with).find(Board::is_finished_grid)).flatten();
    Reduction { outline, form: Fingerprint::of(&minlex.of_any(&grid.unwrap_or_else(|| with(0)))).words()[0] }
}

/// For a line, a box and a digit: an arbitrary odd number for each count of clues that it may have.
const WEIGHTS: [[u64; 82]; 3] = {
    let (mut weights, mut index) = ([[0; 82]; 3], 0);
    while index < 3 * 82 {
        weights[index / 82][index % 82] = mix(index as u64 + 1) | 1;
        index += 1;
    }
    weights
};

/// A clue's hash is the product of the weights of its row, its column, its box and its digit. An outline is the sum of
/// those of all clues. No disguise changes how many clues each of them has, and rows and columns weigh the same.
fn outlines_in_any_disguise(puzzle: &Board, outlines: &mut Vec<(usize, u64)>) {
    // The 9 rows, 9 columns, 9 boxes and 9 digits are numbered from 0 to 35. Each clue is in four of these groups.
    let (mut clues, mut count, mut sizes) = ([[0u8; 4]; 81], 0, [0usize; 64]);
    for (cell, &digit) in (0u8..).zip(&puzzle.0) {
        clues[count] = [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3, 26 + digit];
        count += usize::from(digit != 0);
    }
    let clues = &clues[..count];
    clues.as_flattened().iter().for_each(|&group| sizes[usize::from(group)] += 1);
    let weight = |group: usize, size: usize| WEIGHTS[(group / 9).clamp(1, 3) - 1][size];
    let mut weights: [u64; 64] = std::array::from_fn(|group| weight(group, sizes[group]));
    let hash = |clue: &[u8; 4], weights: &[u64; 64]| {
        clue.iter().fold(1u64, |product, &group| product.wrapping_mul(weights[usize::from(group & 63)]))
    };
    let distinct = if count == 81 && puzzle.is_finished_grid() { 1 } else { count };
    for removed in &clues[..distinct] {
        let groups = removed.map(usize::from);
        let before = groups.map(|group| mem::replace(&mut weights[group], weight(group, sizes[group] - 1)));
        let all = clues.iter().map(|clue| hash(clue, &weights)).fold(0, u64::wrapping_add);
        outlines.push((9 * groups[0] + groups[1] - 9, mix(all.wrapping_sub(hash(removed, &weights)))));
        groups.into_iter().zip(before).for_each(|(group, weight)| weights[group] = weight);
    }
}
