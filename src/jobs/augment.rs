//! `augment`: each record several times, in disguise.

use super::{CHUNK_BYTES, CopyLayout, RecordJob, Work};
use crate::formats::text::Rewrite;
use crate::pipeline::{Error, Output};

pub(crate) struct Augment {
    pub(crate) layout: CopyLayout,
    pub(crate) times: u64,
    pub(crate) seed: u64,
    pub(crate) keeps_original: bool,
}

impl RecordJob for Augment {
    type Scratch = ();

    /// Sized by the output: a worker that is too far ahead of the writer has to wait.
    fn chunk_bytes(&self) -> u64 {
        (CHUNK_BYTES / self.times).max(1)
    }

    fn header(&self, out: &mut Vec<u8>) {
        self.layout.header(out);
    }

    fn work(&self, (): &mut (), work: &Work<'_>, out: &mut Output<'_>) -> Result<(), Error> {
        let mut copies = self.layout.copies(work);
        for (record, puzzle) in work.records.puzzles.iter().enumerate() {
            if copies.flag_if_unreadable(record, out) {
                continue;
            }
            if self.keeps_original {
                copies.copy(record, out);
            }
            let (mut disguises, solution) = (puzzle.disguises(self.seed), work.records.solution(record).ok());
            for _ in 0..self.times {
                let transform = disguises.next_transform();
                let solution = solution.map(|solution| transform.apply(solution));
                let puzzle = &transform.apply(puzzle);
                copies.rewrite(
                    record,
                    Rewrite { puzzle, solution: solution.as_ref(), transform: Some(&transform) },
                    out,
                );
                out.spill()?;
            }
        }
        copies.finish(out);
        Ok(())
    }
}
