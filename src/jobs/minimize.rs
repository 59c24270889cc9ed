//! `minimize`: each puzzle without the clues that it can spare.

use super::frame::{RecordJob, Results, Work};
use crate::formats::{Error, Field, Kind, Present, STATUSES, Values};
use crate::generate::Searcher;
use crate::{Backend, Board, MinimizeOptions};

pub(crate) struct Minimize {
    pub(crate) options: MinimizeOptions,
    /// Whether the result is added to the input's own fields. If not, it is the `puzzle` of the file that is written.
    pub(crate) is_appended: bool,
}

impl RecordJob for Minimize {
    type Scratch = Searcher;

    fn scratch(&self, backend: Backend) -> Searcher {
        Searcher::new(backend)
    }

    fn fields(&self) -> Vec<Field> {
        if self.is_appended {
            vec![Field::PUZZLE, Field::answer("minimal", Kind::Board), Field::STATUS]
        } else {
            vec![Field::answer("puzzle", Kind::Board), Field::context("parent", Kind::Board), Field::STATUS]
        }
    }

    fn work(&self, searcher: &mut Searcher, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let mut results = work.room_for_results();
        searcher.minimize(work.puzzles(), &self.options, &mut results, out.cancel)?;
        let statuses = work.statuses_of(&results);
        let minimal: Vec<Board> = results.into_iter().map(|result| result.unwrap_or(Board::EMPTY)).collect();
        let (parent, minimal) = (work.puzzle_column(), (Values::boards(&minimal), Present::IfAnswered));
        let columns = if self.is_appended { [parent, minimal, STATUSES] } else { [minimal, parent, STATUSES] };
        out.answer(work, &columns, &statuses)
    }
}
