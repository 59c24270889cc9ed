//! Which children are worth measuring, and what they measure.
//!
//! A child costs microseconds to make, and the rating of a very hard one up to a second. So where hard puzzles are
//! wanted, only the few that resist trials best get a rating.

use super::breed::Child;
use super::options::{Aim, Measure};
use crate::board::Board;
use crate::cancel::{Cancel, Cancelled};
use crate::random::Random;
use crate::rate::{ResistanceGauge, SeRater, SeRating};
use crate::simd::Backend;

/// From this rating on, in tenths, resistance is a guide to the rating, and ratings are dear enough to need one.
const HARD: u8 = 85;
/// The children of a generation that get a rating where hard puzzles are wanted, and where others are. More give a
/// wider choice of parents, and fewer generations a second.
const HARD_RATINGS: usize = 10;
const EASY_RATINGS: usize = 128;
/// A rating is broken off once it is above the range. It then counts as so many tenths too high.
const OVERSHOOT: u8 = 3;

/// A child that is to be measured.
#[derive(Clone, Copy)]
pub(super) struct Entrant {
    pub(super) puzzle: Board,
    /// 0 where it played no part.
    pub(super) resistance: u32,
}

/// An entrant's value by the aim's measure, and its rating if that is in the range.
pub(super) type Measured = (u8, Option<SeRating>);

/// One thread's working memory.
pub(super) struct Judge {
    gauge: ResistanceGauge,
    rater: SeRater,
}

impl Judge {
    pub(super) fn new(backend: Backend) -> Self {
        Self { gauge: ResistanceGauge::default(), rater: SeRater::new(backend) }
    }

    /// How many entrants to measure in one go: slow ones singly, so that each find is reported at once.
    pub(super) fn step(aim: &Aim) -> usize {
        if is_hard(aim) { 1 } else { EASY_RATINGS }
    }

    /// `is_overshooting` says that the last entrants were mostly too hard, so that still harder ones would be no use.
    pub(super) fn shortlist(
        &mut self,
        aim: &Aim,
        mut children: Vec<Child>,
        is_overshooting: bool,
        random: &mut Random,
    ) -> Vec<Entrant> {
        let most = match aim.measure {
            Measure::Se if is_hard(aim) && !is_overshooting => return self.most_resistant(&children),
            Measure::Se if is_hard(aim) => HARD_RATINGS,
            Measure::Se => EASY_RATINGS,
            Measure::Clues => usize::MAX,
        };
        random.shuffle(&mut children);
        children.iter().take(most).map(|child| Entrant { puzzle: child.puzzle, resistance: 0 }).collect()
    }

    fn most_resistant(&mut self, children: &[Child]) -> Vec<Entrant> {
        let mut best: Vec<Entrant> = Vec::new();
        for &Child { puzzle, solution } in children {
            let floor = best.get(HARD_RATINGS - 1).map_or(0, |last| last.resistance);
            if let Some(resistance) = self.gauge.above(floor, &puzzle, &solution) {
                best.insert(best.partition_point(|it| it.resistance >= resistance), Entrant { puzzle, resistance });
                best.truncate(HARD_RATINGS);
            }
        }
        // Trials finish all the children of an easy puzzle at once, and the climb must still go on from some.
        let others = children.iter().filter(|child| best.iter().all(|it| it.puzzle != child.puzzle));
        let others = others.take(HARD_RATINGS - best.len()).map(|it| Entrant { puzzle: it.puzzle, resistance: 0 });
        let others: Vec<Entrant> = others.collect();
        [best, others].concat()
    }

    pub(super) fn measure(
        &mut self,
        aim: &Aim,
        puzzles: &[Board],
        cancel: &Cancel,
    ) -> Result<Vec<Measured>, Cancelled> {
        let top = *aim.range.end();
        if aim.measure == Measure::Se {
            let measured = |se: Option<SeRating>| {
                let value = se.map_or(top.saturating_add(OVERSHOOT), SeRating::tenths);
                (value, se.filter(|_| aim.range.contains(&value)))
            };
            return Ok(self.rate(puzzles, top, cancel)?.into_iter().map(measured).collect());
        }
        let is_wanted = |puzzle: &Board| aim.range.contains(&(puzzle.clues() as u8));
        let wanted: Vec<Board> = puzzles.iter().copied().filter(is_wanted).collect();
        let mut ratings = self.rate(&wanted, u8::MAX, cancel)?.into_iter().flatten();
        Ok(puzzles.iter().map(|it| (it.clues() as u8, if is_wanted(it) { ratings.next() } else { None })).collect())
    }

    fn rate(&mut self, puzzles: &[Board], limit: u8, cancel: &Cancel) -> Result<Vec<Option<SeRating>>, Cancelled> {
        let mut ratings = vec![None; puzzles.len()];
        self.rater.rate_unique(puzzles, limit, &mut ratings, cancel)?;
        Ok(ratings)
    }
}

fn is_hard(aim: &Aim) -> bool {
    aim.measure == Measure::Se && *aim.range.start() >= HARD
}
