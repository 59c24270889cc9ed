//! Where to guess: the first cell with the highest score, among those with at most three candidates if there are any.
//!
//! A cell scores for each open peer, with the weights below, and 3 more if it has two candidates. On the hardest
//! puzzles that leaves a third less to search than taking the smallest cell with the most open peers.
//!
//! ```text
//!       .  |  .  +1   .  |  .
//!     -----+-------------+-----     Up to a constant, the score is the sum of a part that depends on the
//!       .  | +2  -1  +2  |  .       cell's row triad and a part that depends on its column triad. So each
//!      +1  | -1   *  -1  | +1       row triad picks its best cell without the row part, and only the 27
//!       .  | +2  -1  +2  |  .       of them compare whole scores.
//!     -----+-------------+-----
//!       .  |  .  +1   .  |  .
//! ```
//!
//! Numbers are bit-sliced: an array of words, least significant bit first.

use super::bits::{Grid, add3};
use crate::simd::Word;

/// Scores reach 31.
const SCORE_BITS: usize = 5;

/// Scratch for the choice, and its result.
pub(super) struct Race<W> {
    /// From the last sweep: the open cells with at most three candidates, and those with two.
    pub(super) small: Grid<W>,
    pub(super) pair: Grid<W>,
    /// The lanes that have a small cell.
    pub(super) any_small: W,
    /// By band and column.
    column_parts: [[[W; 4]; 9]; 3],
    /// The score of each row triad's best cell, a bit at a time.
    scores: [[W; 27]; SCORE_BITS],
    /// The row triads still in the race.
    running: [W; 27],
}

impl<W: Word> Race<W> {
    pub(super) fn new() -> Self {
        let (grid, triads) = ([[W::ZERO; 9]; 9], [W::ZERO; 27]);
        Self {
            small: grid,
            pair: grid,
            any_small: W::ZERO,
            column_parts: [[[W::ZERO; 4]; 9]; 3],
            scores: [triads; SCORE_BITS],
            running: triads,
        }
    }

    /// After `choose`, the lanes that guess in `cell`. By then `pair` holds each triad's best cell.
    #[inline(always)]
    pub(super) fn chosen(&self, triad: usize, cell: usize) -> W {
        self.running[triad] & self.pair.as_flattened()[cell]
    }

    /// Where a lane has a cell with two candidates, takes those with three out of the next choice.
    #[inline(always)]
    pub(super) fn prefer_pairs(&mut self) {
        let mut any_pair = W::ZERO;
        for &pair in self.pair.as_flattened() {
            any_pair |= pair;
        }
        for i in 0..81 {
            self.small.as_flattened_mut()[i] &= self.pair.as_flattened()[i] | !any_pair;
        }
    }

    /// Keeps, in each lane, the first of the running triads with the highest score.
    #[inline(always)]
    fn run(&mut self, guess: W) {
        let mut found = W::ZERO;
        for t in 0..27 {
            found |= self.running[t] & self.scores[SCORE_BITS - 1][t];
        }
        for bit in (1..SCORE_BITS).rev() {
            let none = !std::mem::replace(&mut found, W::ZERO);
            for t in 0..27 {
                self.running[t] &= self.scores[bit][t] | none;
                found |= self.running[t] & self.scores[bit - 1][t];
            }
        }
        let mut wanted = guess;
        for t in 0..27 {
            self.running[t] &= wanted & (self.scores[0][t] | !found);
            wanted ^= self.running[t];
        }
    }
}

#[inline(always)]
fn add<W: Word, const A: usize, const B: usize, const N: usize>(a: [W; A], b: [W; B]) -> [W; N] {
    let (mut sum, mut carry) = ([W::ZERO; N], W::ZERO);
    for k in 0..N {
        [sum[k], carry] = add3(if k < A { a[k] } else { W::ZERO }, if k < B { b[k] } else { W::ZERO }, carry);
    }
    sum
}

#[inline(always)]
fn greater<W: Word>(a: [W; 4], b: [W; 4]) -> W {
    let mut greater = a[0] & !b[0];
    for k in 1..4 {
        greater = (a[k] ^ b[k]).pick(a[k], greater);
    }
    greater
}

/// How many of a triad's cells are open, given which are settled.
#[inline(always)]
fn open_of<W: Word>(a: W, b: W, c: W) -> [W; 2] {
    add3(!a, !b, !c)
}

/// A column triad's part of a score, from the open cells in `own` and in the `others` of its column:
/// those others, and three for each of its own that is settled. Right only if it has an open cell.
#[inline(always)]
fn column_part<W: Word>(own: [W; 2], others: [[W; 2]; 2]) -> [W; 4] {
    let (outside, [one, two]): ([W; 3], _) = (add(others[0], others[1]), [!own[0], !own[1]]);
    add(outside, [one, one | two, two])
}

/// A row triad's part: the open cells in the `others` of its row, two for each in the other rows of its box,
/// and one for each of its own that is settled.
#[inline(always)]
fn row_part<W: Word>(own: [W; 2], others: [[W; 2]; 2], in_box: [[W; 2]; 2]) -> [W; SCORE_BITS] {
    let (outside, in_box): ([W; 3], [W; 3]) = (add(others[0], others[1]), add(in_box[0], in_box[1]));
    let [odd, twos @ ..]: [W; 4] = add(outside, [!own[0], !own[1]]);
    let [a, b, c, d] = add(twos, in_box);
    [odd, a, b, c, d]
}

// The choice itself, from the sums above.
impl<W: Word> Race<W> {
    /// Picks a cell in each lane of `guess`; see [`Race::chosen`].
    #[inline(always)]
    pub(super) fn choose(&mut self, settled: &Grid<W>, guess: W) {
        let s = settled;
        if !guess.any() {
            self.running = [W::ZERO; 27];
            return;
        }
        for c in 0..9 {
            let top = open_of(s[0][c], s[1][c], s[2][c]);
            let middle = open_of(s[3][c], s[4][c], s[5][c]);
            let bottom = open_of(s[6][c], s[7][c], s[8][c]);
            self.column_parts[0][c] = column_part(top, [middle, bottom]);
            self.column_parts[1][c] = column_part(middle, [top, bottom]);
            self.column_parts[2][c] = column_part(bottom, [top, middle]);
        }
        for band in 0..3 {
            let mut open = [[[W::ZERO; 2]; 3]; 3];
            for r in 0..3 {
                for b in 0..3 {
                    let s = &s[3 * band + r];
                    open[r][b] = open_of(s[3 * b], s[3 * b + 1], s[3 * b + 2]);
                }
            }
            for b in 0..3 {
                let parts: &[[W; 4]; 3] = &self.column_parts[band].as_chunks().0[b];
                for r in 0..3 {
                    let (row, triad) = (3 * band + r, 9 * band + 3 * r + b);
                    let (mut best, mut found, mut leads) = ([W::ZERO; 4], W::ZERO, [W::ZERO; 3]);
                    for j in 0..3 {
                        let c = 3 * b + j;
                        let (pair, fit) = (self.pair[row][c], self.small[row][c] | !(s[row][c] | self.any_small));
                        let part: [W; 4] = add(parts[j], [pair, pair]);
                        leads[j] = if j == 0 { fit } else { fit & (greater(part, best) | !found) };
                        for k in 0..4 {
                            best[k] = if j == 0 { part[k] } else { leads[j].pick(part[k], best[k]) };
                        }
                        found |= fit;
                    }
                    self.pair[row].as_chunks_mut().0[b] = [!(leads[1] | leads[2]), leads[1] & !leads[2], leads[2]];
                    self.running[triad] = found;

                    let in_row = [open[r][(b + 1) % 3], open[r][(b + 2) % 3]];
                    let in_box = [open[(r + 1) % 3][b], open[(r + 2) % 3][b]];
                    let score: [W; SCORE_BITS] = add(row_part(open[r][b], in_row, in_box), best);
                    for k in 0..SCORE_BITS {
                        self.scores[k][triad] = score[k];
                    }
                }
            }
        }
        self.run(guess);
    }
}
