//! Guessing and backtracking, in every lane at once.

use super::choose::Race;
use super::{Grid, Lanes, enter};
use crate::simd::Word;

const LEVEL_BITS: usize = 4;
const MAX_DEPTH: usize = (1 << LEVEL_BITS) - 1;

/// One level of the search, one-hot in row and column.
#[derive(Clone, Copy)]
pub(super) struct Choice<W> {
    pub(super) row: [W; 9],
    pub(super) column: [W; 9],
    pub(super) untried: [W; 9],
}

impl<W: Word> Choice<W> {
    pub(super) const NONE: Self = Self { row: [W::ZERO; 9], column: [W::ZERO; 9], untried: [W::ZERO; 9] };

    #[inline(always)]
    fn copy(&mut self, lanes: W, from: &Self) {
        for j in 0..9 {
            self.row[j] = lanes.pick(from.row[j], self.row[j]);
            self.column[j] = lanes.pick(from.column[j], self.column[j]);
            self.untried[j] = lanes.pick(from.untried[j], self.untried[j]);
        }
    }
}

pub(super) struct Trail<W> {
    pub(super) stamped: Grid<W>,
    level: Grid<[W; LEVEL_BITS]>,
    pub(super) race: Race<W>,
    stack: [Choice<W>; MAX_DEPTH],
    at: [W; MAX_DEPTH + 3],
    deepest: usize,
}

impl<W: Word> Trail<W> {
    pub(super) fn new() -> Self {
        Self {
            stamped: [[W::ZERO; 9]; 9],
            level: [[[W::ZERO; LEVEL_BITS]; 9]; 9],
            race: Race::new(),
            stack: [Choice::NONE; MAX_DEPTH],
            at: [W::ZERO; MAX_DEPTH + 3],
            deepest: 0,
        }
    }

    #[inline(always)]
    pub(super) fn reset(&mut self, lanes: W) {
        for k in 1..self.deepest + 1 {
            self.at[k] &= !lanes;
        }
        self.at[0] |= lanes;
    }
}

impl<W: Word> Lanes<W> {
    /// The lanes with no guess left to take back.
    #[inline(always)]
    pub(crate) fn at_root(&self) -> W {
        self.trail.at[0]
    }

    /// The lanes with no room for another guess.
    #[inline(always)]
    pub(crate) fn at_max_depth(&self) -> W {
        self.trail.at[MAX_DEPTH]
    }

    /// Lanes in `back` undo their top level and take its next digit; lanes in `guess` open a level.
    #[inline(always)]
    pub(crate) fn step(&mut self, back: W, guess: W) {
        if (back | guess).any() {
            enter!(self, branch(back, guess));
        }
    }

    #[inline(always)]
    fn branch(&mut self, back: W, guess: W) {
        let (mut top, mut depth) = (self.choose(guess), [W::ZERO; LEVEL_BITS]);
        let trail = &mut self.trail;
        for k in 1..trail.deepest + 1 {
            for b in 0..LEVEL_BITS {
                if (k >> b) & 1 == 1 {
                    depth[b] |= trail.at[k];
                }
            }
            top.copy(trail.at[k] & back, &trail.stack[k - 1]);
        }
        let (mut digit, mut seen, mut more) = ([W::ZERO; 9], W::ZERO, W::ZERO);
        for d in 0..9 {
            digit[d] = top.untried[d] & !seen;
            seen |= digit[d];
            top.untried[d] &= !digit[d];
            more |= top.untried[d];
        }
        for r in 0..9 {
            for c in 0..9 {
                let mut differs = W::ZERO;
                for b in 0..LEVEL_BITS {
                    let x = (trail.level[r][c][b] ^ depth[b]) & trail.stamped[r][c];
                    trail.level[r][c][b] = depth[b] ^ x;
                    differs |= x;
                }
                let (undo, here) = (back & !differs, top.row[r] & top.column[c]);
                for d in 0..9 {
                    self.candidates[d][r][c] = here.pick(digit[d], self.candidates[d][r][c] | undo);
                }
                trail.stamped[r][c] = self.settled[r][c] & !undo;
                self.settled[r][c] = trail.stamped[r][c] | here;
            }
        }
        // A level's last digit belongs to the level below.
        let (down, mut below) = (back & !more, W::ZERO);
        trail.deepest += 1;
        for k in 0..trail.deepest + 1 {
            let now = trail.at[k];
            trail.at[k] = now & !(guess | down) | below & guess | trail.at[k + 1] & down;
            below = now;
        }
        while trail.deepest > 0 && !trail.at[trail.deepest].any() {
            trail.deepest -= 1;
        }
        for k in 1..trail.deepest + 1 {
            trail.stack[k - 1].copy(trail.at[k] & more, &top);
        }
    }
}
