//! `generate puzzles`: a range of a seed's puzzles.

use super::frame::{IndexJob, Results};
use crate::formats::{Error, ErrorKind, Field, Kind, Lineage, Present, Status, Values};
use crate::{Board, Generated, PuzzleError, PuzzleGenerator};
use std::ops::{Range, RangeInclusive};

pub(crate) struct GeneratePuzzles {
    pub(crate) generator: PuzzleGenerator,
    pub(crate) with_solution: bool,
}

impl From<PuzzleError> for Error {
    fn from(error: PuzzleError) -> Self {
        Self::new(if error == PuzzleError::Cancelled { ErrorKind::Cancelled } else { ErrorKind::Request }, error)
    }
}

impl GeneratePuzzles {
    fn write(&self, made: &[Generated], out: &mut Results<'_>) -> Result<(), Error> {
        let (puzzles, solutions): (Vec<Board>, Vec<Board>) = made.iter().map(|it| (it.puzzle, it.solution)).unzip();
        let mut values = vec![Values::Boards(&puzzles)];
        values.extend(self.with_solution.then_some(Values::Boards(&solutions)));
        let columns: Vec<_> = values.into_iter().map(|values| (values, Present::Always)).collect();
        out.write(&columns, &vec![Status::Ok; made.len()], Lineage::From(0))
    }
}

impl IndexJob for GeneratePuzzles {
    type Scratch = ();

    fn fields(&self) -> Vec<Field> {
        let mut fields = vec![Field::answer("puzzle", Kind::Board)];
        fields.extend(self.with_solution.then_some(Field::answer("solution", Kind::Board)));
        fields
    }

    fn chunk_records(&self) -> RangeInclusive<u64> {
        self.generator.least_share()..=self.generator.share()
    }

    fn work(&self, (): &mut (), indices: Range<u128>, out: &mut Results<'_>) -> Result<(), Error> {
        self.generator.make_each(indices, out.cancel, |made| self.write(made, out))
    }
}
