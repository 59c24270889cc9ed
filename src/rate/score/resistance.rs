//! How well a puzzle stands up to trials: a cheap guess at which of many hard puzzles are the very hardest.
//!
//! It is the number of wrong candidates that are left after each of a few waves of trials, added up. Unlike the score,
//! it is no promise, and it can be given up as soon as it is seen to be low.

use super::marks::Marks;
use super::trials::{MAX_STEPS, Trials, Wave};
use crate::board::Board;

/// More waves tell puzzles that trials finish slowly from those that they never finish, and cost more.
const WAVES: u32 = 4;

/// Working memory, which can be used again.
#[derive(Default)]
pub(crate) struct ResistanceGauge {
    trials: Trials,
}

impl ResistanceGauge {
    /// The resistance of a puzzle whose only solution is `solution`, if it is above `floor`.
    pub(crate) fn above(&mut self, floor: u32, puzzle: &Board, solution: &Board) -> Option<u32> {
        let (mut marks, mut sum) = (Marks::new(puzzle, solution), 0);
        for waves_left in (1..=WAVES).rev() {
            if marks.finish_by_techniques() {
                break;
            }
            let wrong: u32 = marks.wrong().iter().map(|cells| cells.count()).sum();
            if sum + waves_left * wrong <= floor {
                return None;
            }
            let Wave { tried, failed, .. } = self.trials.wave(&mut marks, MAX_STEPS);
            if failed == 0 {
                return Some(sum + waves_left * tried);
            }
            sum += tried - failed;
        }
        (sum > floor).then_some(sum)
    }
}
