//! `generate puzzles`: a range of a seed's puzzles.

use super::IndexJob;
use crate::formats::text::{Style, Value};
use crate::pipeline::{Error, Output};
use crate::{Generated, PuzzleGenerator};
use std::ops::Range;

pub(crate) struct GeneratePuzzles {
    pub(crate) generator: PuzzleGenerator,
    pub(crate) with_solution: bool,
    pub(crate) writer: Style,
}

impl GeneratePuzzles {
    fn fields(&self) -> &'static [&'static str] {
        if self.with_solution { &["puzzle", "solution"] } else { &["puzzle"] }
    }
}

impl IndexJob for GeneratePuzzles {
    type Scratch = ();

    fn scratch(&self) {}

    fn chunk_records(&self) -> u64 {
        self.generator.share()
    }

    fn header(&self, out: &mut Vec<u8>) {
        self.writer.header(self.fields(), out);
    }

    fn work(&self, (): &mut (), indices: Range<u128>, out: &mut Output<'_>) -> Result<(), Error> {
        let (made, outcome) = self.generator.make(indices);
        let fields = self.fields();
        for Generated { puzzle, solution } in &made {
            if self.writer.format().is_parted() {
                out.separate(self.writer.separator());
                self.writer.boards(&[*puzzle, *solution][..fields.len()], &mut out.bytes);
            } else {
                self.writer.row(fields, &[Value::Board(puzzle), Value::Board(solution)], &mut out.bytes);
            }
        }
        outcome.map_err(Error::new)
    }
}
