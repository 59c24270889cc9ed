//! How well a puzzle stands up to trials of depth 1 that use simple sets besides singles.
//!
//! That tells the very hardest puzzles from the hard ones at a thousandth of the cost of a rating. Trials by singles
//! alone can't, since many puzzles that defeat those need no more than a pattern or two.

use super::lanes::{Lanes, Layout};
use super::sets::Sets;
use crate::board::Board;
use crate::rate::cells::Cells;
use crate::rate::progress::Progress;
use crate::simd::{Backend, WithWord, Word};

/// More waves tell puzzles that trials finish slowly from those that they never finish, and cost more.
const WAVES: usize = 4;

/// How many wrong candidates are left once no trial fails. That depends on neither the order of the trials nor the
/// puzzle's disguise. `wrong` and `right` hold the open cells of each digit.
pub(in crate::rate) fn survivors(backend: Backend, wrong: &[Cells; 9], right: &[Cells; 9]) -> u32 {
    backend.with_word(Survivors(&Layout::new(wrong, right)))
}

struct Survivors<'a>(&'a Layout);

impl WithWord for Survivors<'_> {
    type Output = u32;

    fn with<W: Word>(self) -> u32 {
        let (mut lanes, sets) = (Lanes::<W>::new(self.0, self.0.wrong), Sets::new(self.0));
        loop {
            lanes.settle(self.0, 0);
            if lanes.living() == 0 || !sets.apply(&mut lanes) {
                return lanes.living() as u32;
            }
        }
    }
}

/// What the trials of a wave may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Means {
    /// These are several times as quick, and never give a lower resistance.
    Singles,
    Sets,
}

/// The *resistance* of a puzzle whose only solution is `solution`, if it is above `floor`: the wrong candidates that
/// are left after each of a few waves, added up. A *wave* tries all of them, and then strikes out those that failed.
/// Unlike the survivors, this also ranks the puzzles that trials finish, and so shows a climb the way up.
pub(crate) fn resistance(backend: Backend, puzzle: &Board, solution: &Board, means: Means, floor: u32) -> Option<u32> {
    let (mut progress, floor) = (Progress::new(puzzle, solution), floor as usize);
    progress.finish_by_techniques();
    if WAVES * progress.wrong().iter().map(|cells| cells.count() as usize).sum::<usize>() <= floor {
        return None;
    }
    let layout = &Layout::new(progress.wrong(), &progress.open_right());
    backend.fitted_to(layout.wrong).with_word(Resistance { layout, means, floor })
}

struct Resistance<'a> {
    layout: &'a Layout,
    means: Means,
    floor: usize,
}

impl WithWord for Resistance<'_> {
    type Output = Option<u32>;

    fn with<W: Word>(self) -> Option<u32> {
        let (mut lanes, mut sum) = (Lanes::<W>::new(self.layout, self.layout.wrong), 0);
        let sets = (self.means == Means::Sets).then(|| Sets::new(self.layout));
        for waves_left in (1..=WAVES).rev() {
            // With no more lanes living than this, the sum can't get above the floor.
            let too_few = self.floor.saturating_sub(sum) / waves_left;
            lanes.follow_singles(self.layout, too_few);
            while lanes.living() > too_few && sets.as_ref().is_some_and(|sets| sets.apply(&mut lanes)) {
                lanes.follow_singles(self.layout, too_few);
            }
            let left = lanes.living();
            if left <= too_few || !lanes.strike_out_failures() {
                sum += waves_left * left;
                break;
            }
            sum += left;
        }
        (sum > self.floor).then_some(sum as u32)
    }
}

/// How many wrong candidates survive one wave of trials of depth 2. It takes about a millisecond, and ranks the puzzles
/// that need that depth nearly as their ratings do. The others get 0.
pub(crate) fn deep_survivors(backend: Backend, puzzle: &Board, solution: &Board) -> u32 {
    let mut progress = Progress::new(puzzle, solution);
    progress.finish_by_techniques();
    backend.with_word(DeepSurvivors(&Layout::new(progress.wrong(), &progress.open_right())))
}

struct DeepSurvivors<'a>(&'a Layout);

impl WithWord for DeepSurvivors<'_> {
    type Output = u32;

    fn with<W: Word>(self) -> u32 {
        let (layout, open_cells) = (self.0, self.0.open_cells());
        let mut lanes = Lanes::<W>::new(layout, layout.candidates.len());
        lanes.settle(layout, open_cells);
        let mut trial = lanes.clone();
        let survives = |&candidate: &usize| {
            trial.assume(&lanes, candidate);
            trial.settle(layout, open_cells);
            trial.living() > open_cells
        };
        (0..layout.wrong).filter(|&candidate| !lanes.has_failed(candidate)).filter(survives).count() as u32
    }
}
