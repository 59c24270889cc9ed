//! `generate boards` and `generate puzzles` for other rules than classic 9×9.

use super::frame::{IndexJob, Results};
use super::puzzles::PATIENCE;
use crate::formats::{Error, Field, Kind, Lineage, Present, Status, Values};
use crate::{GridFamily, GridGenerator, Rules};
use std::ops::{Range, RangeInclusive};
use std::time::Instant;

pub(crate) struct GenerateGridBoards(pub(crate) GridFamily);

impl IndexJob for GenerateGridBoards {
    type Scratch = Vec<u8>;

    fn fields(&self) -> Vec<Field> {
        vec![Field::answer("board", Kind::Board)]
    }

    fn rules(&self) -> Rules {
        self.0.rules().clone()
    }

    fn chunk_records(&self) -> RangeInclusive<u64> {
        1..=self.0.share() as u64
    }

    fn work(&self, boards: &mut Vec<u8>, indices: Range<u128>, out: &mut Results<'_>) -> Result<(), Error> {
        let count = (indices.end - indices.start) as usize;
        boards.resize(count * self.0.rules().cells(), 0);
        self.0.maker()?.fill(indices.start, boards, out.cancel)?;
        out.write(&[(Values::Cells(boards), Present::Always)], &vec![Status::Ok; count], Lineage::From(0))
    }
}

pub(crate) struct GenerateGridPuzzles {
    pub(crate) generator: GridGenerator,
    /// How many puzzles the whole run has.
    pub(crate) count: u128,
    pub(crate) with_solution: bool,
}

impl IndexJob for GenerateGridPuzzles {
    type Scratch = ();

    const IS_SEARCH: bool = true;

    fn fields(&self) -> Vec<Field> {
        let names = &["puzzle", "solution"][..1 + usize::from(self.with_solution)];
        names.iter().map(|name| Field::answer(name, Kind::Board)).collect()
    }

    fn rules(&self) -> Rules {
        self.generator.rules().clone()
    }

    fn chunk_records(&self) -> RangeInclusive<u64> {
        self.generator.least_share(self.count) as u64..=self.generator.share() as u64
    }

    fn work(&self, (): &mut (), indices: Range<u128>, out: &mut Results<'_>) -> Result<(), Error> {
        let (started, mut uncounted) = (Instant::now(), 0);
        self.generator.make_each(indices, out.cancel, |made| {
            let count = made.puzzles.len() / self.generator.rules().cells();
            let columns = [&made.puzzles, &made.solutions].map(|cells| (Values::Cells(cells), Present::Always));
            out.write(&columns[..1 + usize::from(self.with_solution)], &vec![Status::Ok; count], Lineage::From(0))?;
            uncounted += count as u64;
            let is_due = started.elapsed() > PATIENCE && out.has_caught_up();
            if is_due { out.deliver(std::mem::take(&mut uncounted)) } else { Ok(()) }
        })
    }
}
