//! Where to guess: among the cells with the fewest candidates (two, three, or more), the first with the most open
//! peers. Counting peers nearly halves the search on hard puzzles.
//!
//! ```text
//!   . . . | n n n | . . .     The open peers of * are those near its row triad (n: its row and box),
//!   . . . | n n n | . . .     plus those down its column outside the band (d). The three cells of a triad
//!   n n n | n * n | n n n     differ only in d, so each triad picks its best cell by d alone, and only the
//!   ------+-------+------     27 triads compare whole sums.
//!   . . . | . d . | . . .
//! ```
//!
//! Numbers are bit-sliced: an array of words, least significant bit first.

use super::{Grid, Lanes, add3};
use crate::simd::Word;

const SUM_BITS: usize = 5;

/// Scratch for the choice, and its result.
pub(super) struct Race<W> {
    /// From the last sweep: the open cells with at most three candidates, and those with two.
    pub(super) small: Grid<W>,
    pub(super) pair: Grid<W>,
    /// The lanes that have any such cell.
    pub(super) any_small: W,
    pub(super) any_pair: W,
    /// The open peers of each row triad's best cell, a bit at a time.
    sums: [[W; 27]; SUM_BITS],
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
            any_pair: W::ZERO,
            sums: [triads; SUM_BITS],
            running: triads,
        }
    }

    /// After `choose`, the lanes that guess in `cell`. By then `pair` holds each triad's best cell.
    #[inline(always)]
    pub(super) fn chosen(&self, triad: usize, cell: usize) -> W {
        self.running[triad] & self.pair.as_flattened()[cell]
    }

    /// Keeps, in each lane, the first of the running triads with the greatest sum.
    #[inline(always)]
    fn run(&mut self, guess: W) {
        let mut found = W::ZERO;
        for t in 0..27 {
            found |= self.running[t] & self.sums[SUM_BITS - 1][t];
        }
        for bit in (1..SUM_BITS).rev() {
            let none = !std::mem::replace(&mut found, W::ZERO);
            for t in 0..27 {
                self.running[t] &= self.sums[bit][t] | none;
                found |= self.running[t] & self.sums[bit - 1][t];
            }
        }
        let mut wanted = guess;
        for t in 0..27 {
            self.running[t] &= wanted & (self.sums[0][t] | !found);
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
fn greater<W: Word>(a: [W; 3], b: [W; 3]) -> W {
    let mut greater = a[0] & !b[0];
    for k in 1..3 {
        greater = (a[k] ^ b[k]).pick(a[k], greater);
    }
    greater
}

/// How many of three cells are open.
#[inline(always)]
fn open_of<W: Word>(a: W, b: W, c: W) -> [W; 2] {
    add3(!a, !b, !c)
}

impl<W: Word> Lanes<W> {
    /// Picks a cell in each lane of `guess`; see [`Race::chosen`].
    #[inline(always)]
    pub(super) fn choose(&mut self, guess: W) {
        let (s, race) = (&self.settled, &mut self.race);
        if !guess.any() {
            race.running = [W::ZERO; 27];
            return;
        }
        let mut down = [[[W::ZERO; 3]; 9]; 3];
        for c in 0..9 {
            let top = open_of(s[0][c], s[1][c], s[2][c]);
            let middle = open_of(s[3][c], s[4][c], s[5][c]);
            let bottom = open_of(s[6][c], s[7][c], s[8][c]);
            (down[0][c], down[1][c], down[2][c]) = (add(middle, bottom), add(top, bottom), add(top, middle));
        }
        for band in 0..3 {
            let mut in_triad = [[[W::ZERO; 2]; 3]; 3];
            for r in 0..3 {
                for b in 0..3 {
                    let s = &s[3 * band + r];
                    in_triad[r][b] = open_of(s[3 * b], s[3 * b + 1], s[3 * b + 2]);
                }
            }
            for b in 0..3 {
                let two_rows: [W; 3] = add(in_triad[0][b], in_triad[1][b]);
                let in_box: [W; 4] = add(two_rows, in_triad[2][b]);
                let d: &[[W; 3]; 3] = &down[band].as_chunks().0[b];
                let (beats_10, beats_20, beats_21) = (greater(d[1], d[0]), greater(d[2], d[0]), greater(d[2], d[1]));
                for r in 0..3 {
                    let (row, triad) = (3 * band + r, 9 * band + 3 * r + b);
                    let mut fit = [W::ZERO; 3];
                    for j in 0..3 {
                        let c = 3 * b + j;
                        fit[j] =
                            race.pair[row][c] | race.small[row][c] & !race.any_pair | !(s[row][c] | race.any_small);
                    }
                    let first = fit[0] & !(fit[1] & beats_10 | fit[2] & beats_20);
                    let second = fit[1] & !(first | fit[2] & beats_21);
                    let third = fit[2] & !(first | second);
                    race.pair[row].as_chunks_mut().0[b] = [first, second, third];
                    race.running[triad] = fit[0] | fit[1] | fit[2];

                    let mut best = [W::ZERO; 3];
                    for k in 0..3 {
                        best[k] = first & d[0][k] | second & d[1][k] | third & d[2][k];
                    }
                    let across: [W; 3] = add(in_triad[r][(b + 1) % 3], in_triad[r][(b + 2) % 3]);
                    let near: [W; 4] = add(in_box, across);
                    let sum: [W; SUM_BITS] = add(near, best);
                    for k in 0..SUM_BITS {
                        race.sums[k][triad] = sum[k];
                    }
                }
            }
        }
        race.run(guess);
    }
}
