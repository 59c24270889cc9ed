//! The quick search where the order of solutions doesn't matter.
//!
//! It gives each of the latest few branches one sweep, and then guesses in those that are stuck. No sweep waits for the
//! one before it, and the CPU has few jumps to guess. From AVX2 on, a vector holds two branches.

use super::candidates::{Candidates, Cells};
use super::choose::{USUAL_BRANCHES, branch, choose};
use super::infer::{Inferred, is_solution, sweep_once};
use crate::board::Board;
use crate::simd::{Backend, Quad, Quads, WithWord, Word, enter};

/// The branches that get a sweep in turn. More keep the CPU busier, but search more in vain before a second solution.
const BLOCK: usize = 16;
/// Guesses without a solution before the search gives up.
const PATIENCE: usize = 1024;

/// How many solutions a puzzle has, up to 2, with one of them in `solution`. `None` if it traps the search.
#[inline]
pub(super) fn count_abreast(backend: Backend, puzzle: &Board, solution: &mut Board) -> Option<u64> {
    backend.with_word(Task { puzzle, solution })
}

struct Task<'a> {
    puzzle: &'a Board,
    solution: &'a mut Board,
}

impl WithWord for Task<'_> {
    type Output = Option<u64>;

    #[inline(always)]
    fn with<W: Word>(mut self) -> Option<u64> {
        enter!(&mut self, search_abreast::<W>())
    }
}

impl Task<'_> {
    #[inline(always)]
    fn search_abreast<W: Word>(&mut self) -> Option<u64> {
        let mut root = Candidates::of(self.puzzle);
        let open = match root.infer() {
            Inferred::DeadEnd => return Some(0),
            Inferred::Solved => {
                *self.solution = root.board();
                return Some(1);
            }
            Inferred::Stuck(open) => open,
        };
        let mut branches = Vec::with_capacity(USUAL_BRANCHES);
        branches.push(root);
        branch(&mut branches, 0, choose(&root.0, open));

        let (mut count, mut guesses, mut stuck) = (0, 0, [(0, Quad::ZERO); BLOCK + 1]);
        while !branches.is_empty() && count < 2 {
            let first = branches.len().saturating_sub(BLOCK);
            if (branches.len() - first) % W::Quads::COUNT != 0 {
                // A board without candidates fills the last vector, and fails at once.
                branches.push(Candidates([[Quad::ZERO; 3]; 3]));
            }
            let (mut kept, mut stuck_count) = (first, 0);
            for next in (first..branches.len()).step_by(W::Quads::COUNT) {
                let mut x = join::<W::Quads>(&branches[next], &branches[next + W::Quads::COUNT - 1]);
                let swept = sweep_once(&mut x);
                for i in 0..W::Quads::COUNT {
                    // Both are written whether they are wanted or not.
                    (branches[kept], stuck[stuck_count]) = (part(&x, i), (kept, swept.open.quad(i)));
                    if swept.full >> i & 1 == 1 && is_solution(&branches[kept].0) {
                        (*self.solution, count, guesses) = (branches[kept].board(), count + 1, 0);
                    }
                    kept += (swept.alive >> i & 1) as usize;
                    stuck_count += (swept.stuck >> i & 1) as usize;
                }
            }
            branches.truncate(kept);
            for some in stuck[..stuck_count].chunks(W::Quads::COUNT) {
                let ((first, first_open), (last, last_open)) = (some[0], some[some.len() - 1]);
                let keys = choose(&join(&branches[first], &branches[last]), W::Quads::join([first_open, last_open]));
                for (i, &(index, _)) in some.iter().enumerate() {
                    branch(&mut branches, index, keys.quad(i));
                }
            }
            guesses += stuck_count;
            if guesses >= PATIENCE {
                return None;
            }
        }
        Some(count.min(2))
    }
}

#[inline(always)]
fn join<V: Quads>(first: &Candidates, last: &Candidates) -> Cells<V> {
    let mut x = [[Quad::ZERO.into(); 3]; 3];
    for r in 0..3 {
        for c in 0..3 {
            x[r][c] = V::join([first.0[r][c], last.0[r][c]]);
        }
    }
    x
}

#[inline(always)]
fn part<V: Quads>(x: &Cells<V>, index: usize) -> Candidates {
    let mut cells = [[Quad::ZERO; 3]; 3];
    for r in 0..3 {
        for c in 0..3 {
            cells[r][c] = x[r][c].quad(index);
        }
    }
    Candidates(cells)
}
