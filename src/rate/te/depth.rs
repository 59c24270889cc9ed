//! The depth of trial and error that a puzzle needs.
//!
//! Depth 0 is singles. Depth `n` strikes out a candidate if assuming it, and going on at depth `n - 1`, ends in a
//! contradiction, and repeats that until nothing changes. No trial is spoilt by what another strikes out, so neither
//! their order nor the puzzle's disguise makes any difference to the result.

use super::lanes::{Lanes, Layout};
use crate::board::Board;
use crate::cancel::{Cancel, Cancelled};
use crate::rate::progress::Progress;
use crate::simd::{Backend, WithWord, Word};

/// The least depth that solves a puzzle whose only solution is `solution`.
pub(in crate::rate) fn depth_of(
    backend: Backend,
    puzzle: &Board,
    solution: &Board,
    cancel: &Cancel,
) -> Result<u8, Cancelled> {
    let mut progress = Progress::new(puzzle, solution);
    if progress.finish_by_singles() {
        return Ok(0);
    }
    backend.with_word(Search { layout: &Layout::new(progress.wrong(), &progress.open_right()), cancel })
}

#[derive(Clone, Copy)]
struct Search<'a> {
    layout: &'a Layout,
    cancel: &'a Cancel,
}

impl WithWord for Search<'_> {
    type Output = Result<u8, Cancelled>;

    fn with<W: Word>(self) -> Self::Output {
        let Layout { candidates, wrong, smallest_unit, .. } = self.layout;
        let mut lanes = Lanes::<W>::new(self.layout, candidates.len());
        lanes.settle(self.layout, self.layout.open_cells());
        if lanes.living() <= self.layout.open_cells() {
            return Ok(1);
        }
        // A candidate with few rivals is worth most, since its failure soon leaves a single.
        let mut all: Vec<usize> = (0..candidates.len()).collect();
        all.sort_by_key(|&candidate| smallest_unit[candidate]);
        let wrong: Vec<usize> = all.iter().copied().filter(|candidate| candidate < wrong).collect();
        let mut inner = Vec::new();
        while lanes.living() > self.layout.open_cells() {
            inner.push(lanes.clone());
            self.exhaust(&mut lanes, &mut inner, [&wrong, &all])?;
        }
        Ok(1 + inner.len() as u8)
    }
}

impl Search<'_> {
    /// Tries candidates until the board is decided or no trial fails. Each of `inner` makes the trials one deeper. The
    /// first list has the candidates to try here, and the second those to try within a trial.
    ///
    /// A board is decided once it has no more candidates than open cells. Under a wrong assumption, that is a
    /// contradiction, since the puzzle has no second solution.
    fn exhaust<W: Word>(
        self,
        lanes: &mut Lanes<W>,
        inner: &mut [Lanes<W>],
        [tried, all]: [&[usize]; 2],
    ) -> Result<(), Cancelled> {
        lanes.settle(self.layout, self.layout.open_cells());
        let Some((trial, inner)) = inner.split_first_mut() else { return Ok(()) };
        // The candidates whose trials are known not to fail on the board as it is now.
        let (mut survives, mut since_failure) = ([false; 729], 0);
        for &candidate in tried.iter().cycle() {
            if since_failure == tried.len() || lanes.living() <= self.layout.open_cells() {
                break;
            }
            since_failure += 1;
            if survives[candidate] || lanes.has_failed(candidate) {
                continue;
            }
            self.cancel.check()?;
            trial.assume(lanes, candidate);
            self.exhaust(trial, inner, [all, all])?;
            if trial.living() <= self.layout.open_cells() {
                W::enter(
                    lanes,
                    #[inline(always)]
                    |lanes| lanes.strike_out(candidate),
                );
                lanes.settle(self.layout, self.layout.open_cells());
                (survives, since_failure) = ([false; 729], 0);
            } else {
                // What a trial places can lead no further than that trial did.
                W::enter(
                    &mut survives,
                    #[inline(always)]
                    |survives| {
                        for &other in tried {
                            survives[other] |= trial.is_placed(other);
                        }
                    },
                );
            }
        }
        Ok(())
    }
}
