//! `evolve`: puzzles bred to be very hard, or to have very few clues.

use super::frame::{IndexJob, RecordJob, Results, Work};
use crate::formats::{Error, ErrorKind, Field, Kind, Lineage, Present, Status, Values};
use crate::generate::Best;
use crate::pipeline::lock;
use crate::solver::Goal;
use crate::{Backend, Board, EvolveError, Evolved, Evolver};
use std::ops::{Range, RangeInclusive};
use std::sync::Mutex;

/// The starting puzzles are all held in memory, at some hundreds of bytes each.
const MOST_STARTS: usize = 500_000;

/// Records are written so few at a time that no block fills, and leaves before they are counted.
const PIECE: usize = 256;

impl From<EvolveError> for Error {
    fn from(error: EvolveError) -> Self {
        Self::new(if error == EvolveError::Cancelled { ErrorKind::Cancelled } else { ErrorKind::Request }, error)
    }
}

/// Reads the puzzles to start from, and reports those that are of no use. These keep their places, since a family's
/// number is that of its record.
#[derive(Default)]
pub(crate) struct ReadStarts(Mutex<Vec<Board>>);

impl ReadStarts {
    pub(crate) fn into_puzzles(self) -> Vec<Board> {
        std::mem::take(&mut lock(&self.0))
    }
}

impl RecordJob for ReadStarts {
    type Scratch = ();

    fn scratch(&self, _: Backend) {}

    fn goal(&self) -> Option<Goal> {
        Some(Goal::Count { limit: 2 })
    }

    fn work(&self, (): &mut (), work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let status = |&count| [Status::Unsolvable, Status::Ok, Status::Multiple][count as usize];
        let statuses = work.statuses(work.searched.counts.iter().map(status));
        out.report_all(work, &statuses);
        let usable = |(&puzzle, status)| if status == Status::Ok { puzzle } else { Board::EMPTY };
        out.in_order(|| {
            let mut starts = lock(&self.0);
            if starts.len() + statuses.len() > MOST_STARTS {
                let cause = "there can be at most 500,000 puzzles to start from: pick some with `sudoku filter`";
                return Err(Error::new(ErrorKind::Request, cause));
            }
            starts.extend(work.puzzles().iter().zip(statuses).map(usable));
            Ok(())
        })?
    }
}

/// A record depends on those before it, so all are one chunk, and the other workers join in through the pool.
pub(crate) struct Evolve<'a> {
    pub(crate) evolver: Evolver,
    pub(crate) show_best: &'a (dyn Fn(Best) + Sync),
}

impl IndexJob for Evolve<'_> {
    type Scratch = ();

    const IS_SEARCH: bool = true;

    fn fields(&self) -> Vec<Field> {
        vec![
            Field::answer("puzzle", Kind::Board),
            Field::detail("clues", Kind::Number),
            Field::detail("se", Kind::Decimal(1)),
            Field::detail("family", Kind::Number),
        ]
    }

    fn chunk_records(&self) -> RangeInclusive<u64> {
        u64::MAX..=u64::MAX
    }

    fn work(&self, (): &mut (), indices: Range<u128>, out: &mut Results<'_>) -> Result<(), Error> {
        let mut shown = None;
        self.evolver.stream((indices.end - indices.start) as u64, out.cancel, |found, best| {
            if std::mem::replace(&mut shown, best) != best {
                best.into_iter().for_each(self.show_best);
            }
            found.chunks(PIECE).try_for_each(|piece| write(piece, out))
        })
    }
}

/// Whatever ends the run, what has been found by then is already written.
fn write(found: &[Evolved], out: &mut Results<'_>) -> Result<(), Error> {
    let (puzzles, clues): (Vec<_>, Vec<_>) = found.iter().map(|it| (it.puzzle, it.puzzle.clues() as u64)).unzip();
    let (ratings, families): (Vec<_>, Vec<_>) = found.iter().map(|it| (it.se.value(), it.family)).unzip();
    let values =
        [Values::boards(&puzzles), Values::Numbers(&clues), Values::Decimals(&ratings), Values::Numbers(&families)];
    out.write(&values.map(|values| (values, Present::Always)), &vec![Status::Ok; found.len()], Lineage::From(0))?;
    out.deliver(found.len() as u64)
}
