//! Which cell to guess in: the first with the greatest key (at most three candidates, exactly two, open peers).

use super::step::Choice;
use super::{Grid, Lanes};
use crate::simd::Word;

const KEY_BITS: usize = 7;

/// Sum and carry.
#[inline(always)]
fn add3<W: Word>(a: W, b: W, c: W) -> [W; 2] {
    [a ^ b ^ c, a & b | c & (a ^ b)]
}

/// Adds two little-endian bit-sliced numbers.
#[inline(always)]
fn add<W: Word, const A: usize, const B: usize, const N: usize>(a: [W; A], b: [W; B]) -> [W; N] {
    let (mut sum, mut carry) = ([W::ZERO; N], W::ZERO);
    for k in 0..N {
        [sum[k], carry] = add3(if k < A { a[k] } else { W::ZERO }, if k < B { b[k] } else { W::ZERO }, carry);
    }
    sum
}

pub(super) struct Race<W> {
    key: [Grid<W>; KEY_BITS],
    live: Grid<W>,
}

impl<W: Word> Race<W> {
    pub(super) fn new() -> Self {
        Self { key: [[[W::ZERO; 9]; 9]; KEY_BITS], live: [[W::ZERO; 9]; 9] }
    }
}

impl<W: Word> Lanes<W> {
    #[inline(always)]
    fn rank_by_size(&mut self, guess: W) {
        let race = &mut self.trail.race;
        for i in 0..81 {
            let mut x = [W::ZERO; 9];
            for d in 0..9 {
                x[d] = self.candidates[d].as_flattened()[i];
            }
            let ([s0, c0], [s1, c1], [s2, c2]) =
                (add3(x[0], x[1], x[2]), add3(x[3], x[4], x[5]), add3(x[6], x[7], x[8]));
            let ([odd, c3], [c4, four]) = (add3(s0, s1, s2), add3(c0, c1, c2));
            let small = !(four | c3 & c4);
            race.live.as_flattened_mut()[i] = guess & !self.settled.as_flattened()[i];
            race.key[0].as_flattened_mut()[i] = small;
            race.key[1].as_flattened_mut()[i] = small & !odd;
        }
    }

    #[inline(always)]
    fn rank_by_peers(&mut self) {
        let race = &mut self.trail.race;
        let u = &race.live;
        let mut down = [[[W::ZERO; 3]; 9]; 3];
        for c in 0..9 {
            let t = [add3(u[0][c], u[1][c], u[2][c]), add3(u[3][c], u[4][c], u[5][c]), add3(u[6][c], u[7][c], u[8][c])];
            (down[0][c], down[1][c], down[2][c]) = (add(t[1], t[2]), add(t[0], t[2]), add(t[0], t[1]));
        }
        for band in 0..3 {
            let (mut boxes, mut across) = ([[W::ZERO; 4]; 3], [[[W::ZERO; 3]; 3]; 3]);
            for r in 0..3 {
                let u = &u[3 * band + r];
                let t = [add3(u[0], u[1], u[2]), add3(u[3], u[4], u[5]), add3(u[6], u[7], u[8])];
                across[r] = [add(t[1], t[2]), add(t[0], t[2]), add(t[0], t[1])];
                boxes = [add(boxes[0], t[0]), add(boxes[1], t[1]), add(boxes[2], t[2])];
            }
            for r in 0..3 {
                for b in 0..3 {
                    let near: [W; 4] = add(boxes[b], across[r][b]);
                    for j in 0..3 {
                        let sum: [W; 5] = add(near, down[band][3 * b + j]);
                        for k in 0..5 {
                            race.key[KEY_BITS - 1 - k][3 * band + r][3 * b + j] = sum[k];
                        }
                    }
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn choose(&mut self, guess: W) -> Choice<W> {
        self.rank_by_size(guess);
        self.rank_by_peers();
        let race = &mut self.trail.race;
        let live = race.live.as_flattened_mut();
        let mut found = W::ZERO;
        for i in 0..81 {
            found |= live[i] & race.key[0].as_flattened()[i];
        }
        for k in 1..KEY_BITS {
            let (this, next) = (race.key[k - 1].as_flattened(), race.key[k].as_flattened());
            let none = !std::mem::replace(&mut found, W::ZERO);
            for i in 0..81 {
                live[i] &= this[i] | none;
                found |= live[i] & next[i];
            }
        }
        let (mut top, mut want) = (Choice::NONE, guess);
        for r in 0..9 {
            for c in 0..9 {
                let m = want & race.live[r][c] & (race.key[KEY_BITS - 1][r][c] | !found);
                want &= !m;
                top.row[r] |= m;
                top.column[c] |= m;
                for d in 0..9 {
                    top.untried[d] |= m & self.candidates[d][r][c];
                }
            }
        }
        top
    }
}
