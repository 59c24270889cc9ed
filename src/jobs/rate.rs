//! `rate`: how hard each puzzle is, on any of the scales.

use super::frame::{RecordJob, Results, Work};
use crate::formats::{Error, Field, Kind, Present, STATUSES, Series, Status, Values};
use crate::rate::{BatchRater, DepthRater, SeRater};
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

    fn takes_marks(&self) -> bool {
        true
    }

    fn work(&self, rater: &mut SeRater, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let mut ratings = work.room_for_results();
        if work.records.marks.is_empty() {
            rater.rate(work.puzzles(), &mut ratings, out.cancel)?;
        } else {
            ratings = serates(rater, work, out)?.into_iter().map(|serate| serate.map(|it| it.er)).collect();
        }
        let (values, techniques) = (column(&ratings, |it| it.value()), column(&ratings, |it| it.technique_name()));
        answer(work, [Values::Decimals(&values), Values::Words(&techniques)], &work.statuses_of(&ratings), out)
    }
}

/// That rating, the hardest step up to the first digit, and the first step.
pub(crate) struct Serate;

impl RecordJob for Serate {
    type Scratch = SeRater;

    fn scratch(&self, backend: Backend) -> SeRater {
        SeRater::new(backend)
    }

    fn fields(&self) -> Vec<Field> {
        let [er, ep, ed] = ["er", "ep", "ed"].map(|name| Field::answer(name, Kind::Decimal(1)));
        vec![Field::PUZZLE, CLUES, er, ep, ed, Field::STATUS]
    }

    fn takes_marks(&self) -> bool {
        true
    }

    fn work(&self, rater: &mut SeRater, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let serates = serates(rater, work, out)?;
        let values = [0, 1, 2].map(|place| column(&serates, |it| [it.er, it.ep, it.ed][place].value()));
        answer(work, values.each_ref().map(|values| Values::Decimals(values)), &work.statuses_of(&serates), out)
    }
}

fn serates(
    rater: &mut SeRater,
    work: &Work<'_>,
    out: &Results<'_>,
) -> Result<Vec<Result<crate::Serate, RateError>>, Error> {
    let mut serates = work.room_for_results();
    match &work.records.marks[..] {
        [] => rater.serate(work.puzzles(), &mut serates, out.cancel)?,
        marks => rater.serate_marks(marks, &mut serates, out.cancel)?,
    }
    Ok(serates)
}

/// Each puzzle's depth of trial and error.
pub(crate) struct Te;

impl RecordJob for Te {
    type Scratch = DepthRater;

    fn scratch(&self, backend: Backend) -> DepthRater {
        DepthRater::new(backend)
    }

    fn fields(&self) -> Vec<Field> {
        vec![Field::PUZZLE, CLUES, Field::answer("te", Kind::Number), Field::STATUS]
    }

    fn work(&self, rater: &mut DepthRater, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let mut depths = work.room_for_results();
        rater.rate(work.puzzles(), &mut depths, out.cancel)?;
        answer(work, [Values::Numbers(&column(&depths, |&depth| depth.into()))], &work.statuses_of(&depths), out)
    }
}

fn column<R, T: Default>(ratings: &[Result<R, RateError>], value: impl Fn(&R) -> T) -> Vec<T> {
    ratings.iter().map(|rating| rating.as_ref().map(&value).unwrap_or_default()).collect()
}

fn answer<const N: usize>(
    work: &Work<'_>,
    rating: [Values<'_>; N],
    statuses: &[Status],
    out: &mut Results<'_>,
) -> Result<(), Error> {
    let clues: Vec<u64> = work.puzzles().iter().map(|puzzle| puzzle.clues() as u64).collect();
    let mut columns: Vec<Series<'_>> = vec![work.puzzle_column(), (Values::Numbers(&clues), Present::IfReadable)];
    columns.extend(rating.map(|values| (values, Present::IfAnswered)));
    columns.push(STATUSES);
    out.answer(work, &columns, statuses)
}
