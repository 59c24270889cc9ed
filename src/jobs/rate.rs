//! `rate`: how hard each puzzle is, on either scale.

use super::frame::{RecordJob, Results, Work};
use crate::formats::{Error, Field, Kind, Present, STATUSES, Series, Status, Values};
use crate::rate::{BatchRater, SeRater};
use crate::{Backend, RateError};

const CLUES: Field = Field::detail("clues", Kind::Number);

/// Each puzzle's level and score.
pub(crate) struct Score;

impl RecordJob for Score {
    type Scratch = BatchRater;

    fn scratch(&self, backend: Backend) -> BatchRater {
        BatchRater::new(backend)
    }

    fn fields(&self) -> Vec<Field> {
        vec![
            Field::PUZZLE,
            CLUES,
            Field::answer("level", Kind::Word),
            Field::answer("score", Kind::Decimal(2)),
            Field::STATUS,
        ]
    }

    fn work(&self, rater: &mut BatchRater, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let mut ratings = work.room_for_results();
        rater.rate(work.puzzles(), &mut ratings, out.cancel)?;
        let (levels, scores) = (column(&ratings, |it| it.level().name()), column(&ratings, |it| it.score()));
        answer(work, [Values::Words(&levels), Values::Decimals(&scores)], &work.statuses_of(&ratings), out)
    }
}

/// Each puzzle's rating on the Sudoku Explainer scale, and the technique that sets it.
pub(crate) struct Se;

impl RecordJob for Se {
    type Scratch = SeRater;

    fn scratch(&self, backend: Backend) -> SeRater {
        SeRater::new(backend)
    }

    fn fields(&self) -> Vec<Field> {
        let (se, technique) = (Field::answer("se", Kind::Decimal(1)), Field::answer("technique", Kind::Word));
        vec![Field::PUZZLE, CLUES, se, technique, Field::STATUS]
    }

    fn work(&self, rater: &mut SeRater, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let mut ratings = work.room_for_results();
        rater.rate(work.puzzles(), &mut ratings, out.cancel)?;
        let (values, techniques) = (column(&ratings, |it| it.value()), column(&ratings, |it| it.technique_name()));
        answer(work, [Values::Decimals(&values), Values::Words(&techniques)], &work.statuses_of(&ratings), out)
    }
}

fn column<R, T: Default>(ratings: &[Result<R, RateError>], value: impl Fn(&R) -> T) -> Vec<T> {
    ratings.iter().map(|rating| rating.as_ref().map(&value).unwrap_or_default()).collect()
}

fn answer(work: &Work<'_>, rating: [Values<'_>; 2], statuses: &[Status], out: &mut Results<'_>) -> Result<(), Error> {
    let clues: Vec<u64> = work.puzzles().iter().map(|puzzle| puzzle.clues() as u64).collect();
    let [first, second]: [Series<'_>; 2] = rating.map(|values| (values, Present::IfAnswered));
    out.answer(
        work,
        &[work.puzzle_column(), (Values::Numbers(&clues), Present::IfReadable), first, second, STATUSES],
        statuses,
    )
}
