//! `minimize`: each puzzle without the clues that it can spare.

use super::frame::{RecordJob, Results, Work};
use crate::formats::{Error, Field, Kind, Present, STATUSES, Values};
use crate::general::GeneralEngine;
use crate::{Backend, MinimizeOptions};

pub(crate) struct Minimize {
    pub(crate) options: MinimizeOptions,
    /// Whether the result is added to the input's own fields. If not, it is the `puzzle` of the file that is written.
    pub(crate) is_appended: bool,
}

impl RecordJob for Minimize {
    type Scratch = GeneralEngine;

    fn scratch(&self, backend: Backend) -> GeneralEngine {
        GeneralEngine::new(backend)
    }

    fn fields(&self) -> Vec<Field> {
        if self.is_appended {
            vec![Field::PUZZLE, Field::answer("minimal", Kind::Board), Field::STATUS]
        } else {
            vec![Field::answer("puzzle", Kind::Board), Field::context("parent", Kind::Board), Field::STATUS]
        }
    }

    fn takes_rules(&self) -> bool {
        true
    }

    fn work(&self, engine: &mut GeneralEngine, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let (mut minimal, mut results) = (vec![0; work.grids().cells().len()], work.room_for_results());
        engine.minimize(work.grids(), &self.options, &mut minimal, &mut results, out.cancel)?;
        let statuses = work.statuses_of(&results);
        let (parent, minimal) = (work.puzzle_column(), (Values::Cells(&minimal), Present::IfAnswered));
        let columns = if self.is_appended { [parent, minimal, STATUSES] } else { [minimal, parent, STATUSES] };
        out.answer(work, &columns, &statuses)
    }
}
