//! Which children are worth measuring, and what they measure.
//!
//! A child costs microseconds to make, and the rating of a very hard one a tenth of a second. So where hard puzzles are
//! wanted, only the few that resist trials best get a rating. Where the very hardest are wanted, those few must also
//! resist trials of depth 2.

use super::breed::Child;
use super::options::{Aim, Measure};
use crate::board::Board;
use crate::cancel::{Cancel, Cancelled};
use crate::random::Random;
use crate::rate::{Means, SeRater, SeRating, deep_survivors, resistance};
use crate::simd::Backend;

/// From this rating on, in tenths, resistance is a guide to the rating, and ratings are dear enough to need one.
const HARD: u8 = 85;
/// The children of a generation that get a rating where hard puzzles are wanted, and where others are. More give a
/// wider choice of parents, and fewer generations a second.
const HARD_RATINGS: usize = 10;
const EASY_RATINGS: usize = 128;
/// The children of a generation that go on from trials by singles to the slower ones with sets.
const FIRST_CHOICE: usize = 16;
/// A rating is broken off once it is above the range. It then counts as so many tenths too high.
const OVERSHOOT: u8 = 3;
/// From this resistance on, a puzzle is worth trials of depth 2, and so many of a generation get them.
const DEEP_RESISTANCE: u32 = 480;
const DEEP_TRIALS: usize = 32;
/// Puzzles up to this rating, in tenths, may have no survivor of trials of depth 2. Most harder ones have more than five
/// for every two tenths above it.
const NO_DEEP_SURVIVORS: u8 = 102;
/// What a clue or a tenth of a rating nearer to the range is worth, in resistance. With less, a climb breeds puzzles
/// that only look hard; with more, it loses its way on the long stretches where the rating stands still.
const STEP_MERIT: i32 = 60;
/// What a survivor of trials of depth 2 is worth, in resistance.
const DEEP_MERIT: i32 = 4;
/// What each clue beyond 21 costs on the way to the very hardest puzzles, most of which have 21 or 22.
const CLUE_COST: i32 = 15;

/// A child that is to be measured.
#[derive(Clone, Copy)]
pub(super) struct Entrant {
    pub(super) child: Child,
    /// 0 where it played no part.
    resistance: u32,
}

impl Entrant {
    fn measured(&self, aim: &Aim, value: u8, se: Option<SeRating>) -> Measured {
        let merit = self.resistance as i32 - STEP_MERIT * i32::from(aim.distance(value));
        Measured { value, se: se.filter(|_| aim.range.contains(&value)), merit }
    }

    /// `se` is `None` if the rating was broken off above the range.
    fn rated(&self, aim: &Aim, se: Option<SeRating>) -> Measured {
        self.measured(aim, se.map_or(aim.range.end().saturating_add(OVERSHOOT), SeRating::tenths), se)
    }
}

/// What an entrant was found to be.
pub(super) struct Measured {
    /// By the aim's measure. It is a guess where the rating was broken off.
    pub(super) value: u8,
    /// Its rating, if it is in the range.
    pub(super) se: Option<SeRating>,
    /// How good a parent it promises to be.
    pub(super) merit: i32,
}

/// One thread's working memory.
pub(super) struct Judge {
    backend: Backend,
    rater: SeRater,
}

impl Judge {
    pub(super) fn new(backend: Backend) -> Self {
        Self { backend, rater: SeRater::new(backend) }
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
            Measure::Se if is_hard(aim) && !is_overshooting => return self.most_resistant(aim, &children),
            Measure::Se if is_hard(aim) => HARD_RATINGS,
            Measure::Se => EASY_RATINGS,
            Measure::Clues => usize::MAX,
        };
        random.shuffle(&mut children);
        children.iter().take(most).map(|&child| Entrant { child, resistance: 0 }).collect()
    }

    /// Trials by singles make the first choice, and those with sets the second.
    fn most_resistant(&self, aim: &Aim, children: &[Child]) -> Vec<Entrant> {
        let first_choice = self.most_resistant_to(Means::Singles, children, FIRST_CHOICE, DEEP_TRIALS);
        let first_choice: Vec<Child> = first_choice.iter().map(|entrant| entrant.child).collect();
        let most = if fewest_survivors(aim) > 0 { DEEP_TRIALS } else { HARD_RATINGS };
        self.most_resistant_to(Means::Sets, &first_choice, HARD_RATINGS, most)
    }

    /// The `few` most resistant children, and up to `most` where they may need depth 2.
    fn most_resistant_to(&self, means: Means, children: &[Child], few: usize, most: usize) -> Vec<Entrant> {
        let (mut best, mut floor): (Vec<Entrant>, _) = (Vec::new(), 0);
        for &child in children {
            // Trials finish all the children of an easy puzzle at once, and the climb must still go on from some.
            let resistance = resistance(self.backend, &child.puzzle, &child.solution, means, floor).unwrap_or(0);
            best.insert(best.partition_point(|it| it.resistance >= resistance), Entrant { child, resistance });
            best.truncate(best.partition_point(|it| it.resistance >= DEEP_RESISTANCE).clamp(few, most));
            let at = |place: usize| best.get(place - 1).map_or(0, |it| it.resistance);
            floor = at(most).max(at(few).min(DEEP_RESISTANCE - 1));
        }
        best
    }

    pub(super) fn measure(
        &mut self,
        aim: &Aim,
        entrants: &[Entrant],
        cancel: &Cancel,
    ) -> Result<Vec<Measured>, Cancelled> {
        if aim.measure == Measure::Se && fewest_survivors(aim) > 0 {
            return entrants.iter().map(|entrant| self.measure_deeply(aim, entrant, cancel)).collect();
        }
        let puzzles: Vec<Board> = entrants.iter().map(|it| it.child.puzzle).collect();
        if aim.measure == Measure::Se {
            let ratings = self.rate(&puzzles, *aim.range.end(), cancel)?;
            return Ok(entrants.iter().zip(ratings).map(|(entrant, se)| entrant.rated(aim, se)).collect());
        }
        let is_wanted = |puzzle: &Board| aim.range.contains(&(puzzle.clues() as u8));
        let wanted: Vec<Board> = puzzles.iter().copied().filter(is_wanted).collect();
        let mut ratings = self.rate(&wanted, u8::MAX, cancel)?.into_iter();
        let by_clues = |(entrant, puzzle): (&Entrant, &Board)| {
            entrant.measured(aim, puzzle.clues() as u8, if is_wanted(puzzle) { ratings.next().flatten() } else { None })
        };
        Ok(entrants.iter().zip(&puzzles).map(by_clues).collect())
    }

    /// Where the very hardest are wanted, trials of depth 2 give the merit, and decide whether a rating is worth its time.
    fn measure_deeply(&mut self, aim: &Aim, entrant: &Entrant, cancel: &Cancel) -> Result<Measured, Cancelled> {
        let (Child { puzzle, solution }, top) = (entrant.child, *aim.range.end());
        let survivors =
            if entrant.resistance >= DEEP_RESISTANCE { deep_survivors(self.backend, &puzzle, &solution) } else { 0 };
        let unrated = entrant.measured(aim, 0, None);
        let merit = unrated.merit - CLUE_COST * puzzle.clues().saturating_sub(21) as i32;
        let measured = if survivors < fewest_survivors(aim) {
            unrated
        } else {
            entrant.rated(aim, self.rate(&[puzzle], top, cancel)?[0])
        };
        // A puzzle that is too hard already gains nothing by its survivors.
        let bonus = if measured.value > top { 0 } else { DEEP_MERIT * survivors as i32 };
        Ok(Measured { merit: merit + bonus, ..measured })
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

/// How many wrong candidates must survive trials of depth 2 for a puzzle to be worth a rating.
fn fewest_survivors(aim: &Aim) -> u32 {
    5 * u32::from(aim.range.start().saturating_sub(NO_DEEP_SURVIVORS)) / 2
}
