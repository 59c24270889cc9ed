//! `canon`: each board's minlex form.

use super::frame::{RecordJob, Results, Work};
use crate::board::Minlex;
use crate::formats::{Error, Field, Kind, Present, STATUSES, Status, Values};
use crate::{Backend, Board};

pub(crate) struct Canon;

impl RecordJob for Canon {
    type Scratch = Minlex;

    fn scratch(&self, backend: Backend) -> Minlex {
        Minlex::new(backend)
    }

    fn fields(&self) -> Vec<Field> {
        vec![Field::PUZZLE, Field::answer("canonical", Kind::Board), Field::STATUS]
    }

    fn work(&self, minlex: &mut Minlex, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let mut forms = vec![None; work.records.len()];
        minlex.forms(work.puzzles(), &mut forms, out.cancel)?;
        let statuses = work.statuses(forms.iter().map(|form| form.map_or(Status::Unsolvable, |_| Status::Ok)));
        let forms: Vec<Board> = forms.into_iter().map(|form| form.unwrap_or(Board::EMPTY)).collect();
        out.answer(work, &[work.puzzle_column(), (Values::boards(&forms), Present::IfAnswered), STATUSES], &statuses)
    }
}
