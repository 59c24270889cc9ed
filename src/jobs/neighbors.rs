//! `neighbors`: the puzzles that come from removing some clues and adding others.

use super::frame::{RecordJob, Results, Work};
use crate::formats::{Error, Field, Kind, Lineage, Present, Status, Values};
use crate::generate::Searcher;
use crate::{Backend, NeighborOptions};

pub(crate) struct Neighbors(pub(crate) NeighborOptions);

impl RecordJob for Neighbors {
    type Scratch = Searcher;

    fn scratch(&self, backend: Backend) -> Searcher {
        Searcher::new(backend)
    }

    fn fields(&self) -> Vec<Field> {
        vec![Field::answer("puzzle", Kind::Board), Field::context("parent", Kind::Board)]
    }

    fn chunk_bytes(&self) -> u64 {
        82 * self.0.share() as u64
    }

    fn work(&self, searcher: &mut Searcher, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        out.report_unreadable(work);
        let parents: Vec<_> = work.readable().map(|record| work.puzzles()[record]).collect();
        searcher.neighbors(&parents, &self.0, out.cancel, |parent, found| {
            let (parents, statuses) = (vec![parents[parent]; found.len()], vec![Status::Ok; found.len()]);
            let columns = [found, &parents].map(|boards| (Values::boards(boards), Present::Always));
            out.write(&columns, &statuses, Lineage::From(0))
        })
    }
}
