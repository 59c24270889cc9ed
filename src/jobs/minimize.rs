//! `minimize`: each puzzle without the clues that it can spare.

use super::frame::{RecordJob, Results, Work};
use crate::formats::{Error, Field, Kind, Present, STATUSES, Values};
use crate::generate::Searcher;
use crate::{Backend, Board, MinimizeOptions};

pub(crate) struct Minimize(pub(crate) MinimizeOptions);

impl RecordJob for Minimize {
    type Scratch = Searcher;

    fn scratch(&self, backend: Backend) -> Searcher {
        Searcher::new(backend)
    }

    fn fields(&self) -> Vec<Field> {
        vec![Field::PUZZLE, Field::answer("minimal", Kind::Board), Field::STATUS]
    }

    fn work(&self, searcher: &mut Searcher, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let mut results = work.room_for_results();
        searcher.minimize(work.puzzles(), &self.0, &mut results, out.cancel)?;
        let statuses = work.statuses_of(&results);
        let minimal: Vec<Board> = results.into_iter().map(|result| result.unwrap_or(Board::EMPTY)).collect();
        out.answer(work, &[work.puzzle_column(), (Values::boards(&minimal), Present::IfAnswered), STATUSES], &statuses)
    }
}
