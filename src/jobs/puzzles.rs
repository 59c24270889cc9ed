//! `generate puzzles`: a range of a seed's puzzles.

use super::frame::{IndexJob, Results};
use crate::formats::{Error, ErrorKind, Field, Kind, Lineage, Present, Status, Values};
use crate::{Board, Generated, PuzzleError, PuzzleGenerator};
use std::ops::{Range, RangeInclusive};
use std::time::{Duration, Instant};

/// Where a chunk takes longer than this, its puzzles are passed on as they are found.
pub(super) const PATIENCE: Duration = Duration::from_millis(250);

pub(crate) struct GeneratePuzzles {
    pub(crate) generator: PuzzleGenerator,
    /// How many puzzles the whole run has.
    pub(crate) count: u128,
    pub(crate) with_solution: bool,
    pub(crate) with_rating: bool,
}

impl From<PuzzleError> for Error {
    fn from(error: PuzzleError) -> Self {
        Self::new(if error == PuzzleError::Cancelled { ErrorKind::Cancelled } else { ErrorKind::Request }, error)
    }
}

impl GeneratePuzzles {
    fn write(&self, made: &[Generated], out: &mut Results<'_>) -> Result<(), Error> {
        let (puzzles, solutions): (Vec<Board>, Vec<Board>) = made.iter().map(|it| (it.puzzle, it.solution)).unzip();
        let (ratings, techniques): (Vec<_>, Vec<_>) =
            made.iter().filter_map(|it| it.se).map(|se| (se.value(), se.technique_name())).unzip();
        let mut values = vec![Values::boards(&puzzles)];
        values.extend(self.with_solution.then_some(Values::boards(&solutions)));
        if self.with_rating {
            values.extend([Values::Decimals(&ratings), Values::Words(&techniques)]);
        }
        let columns: Vec<_> = values.into_iter().map(|values| (values, Present::Always)).collect();
        out.write(&columns, &vec![Status::Ok; made.len()], Lineage::From(0))
    }
}

impl IndexJob for GeneratePuzzles {
    type Scratch = ();

    const IS_SEARCH: bool = true;

    fn fields(&self) -> Vec<Field> {
        let mut fields = vec![Field::answer("puzzle", Kind::Board)];
        fields.extend(self.with_solution.then_some(Field::answer("solution", Kind::Board)));
        if self.with_rating {
            fields.extend([Field::answer("se", Kind::Decimal(1)), Field::answer("technique", Kind::Word)]);
        }
        fields
    }

    fn chunk_records(&self) -> RangeInclusive<u64> {
        self.generator.least_share(self.count)..=self.generator.share()
    }

    fn work(&self, (): &mut (), indices: Range<u128>, out: &mut Results<'_>) -> Result<(), Error> {
        let (started, mut uncounted) = (Instant::now(), 0);
        self.generator.make_each(indices, out.cancel, |made| {
            self.write(made, out)?;
            uncounted += made.len() as u64;
            let is_due = started.elapsed() > PATIENCE && out.has_caught_up();
            if is_due { out.deliver(std::mem::take(&mut uncounted)) } else { Ok(()) }
        })
    }
}
