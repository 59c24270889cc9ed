//! `solve`: one solution for each puzzle, or all of them.

use super::{CHUNK_BYTES, Layout, RecordJob, Work};
use crate::formats::text::{Format, Status, Value};
use crate::pipeline::{Error, Output};
use crate::solver::Goal;

const FIELDS: &[&str] = &["puzzle", "solution", "status"];

/// A comment, so that the output still reads back.
const ONE_OF_SEVERAL: &str = "# This solution is one of several.";

pub(crate) struct Solve {
    pub(crate) layout: Layout,
}

impl RecordJob for Solve {
    type Scratch = ();

    fn goal(&self) -> Option<Goal> {
        Some(Goal::Solve)
    }

    fn reads_solved_puzzles(&self) -> bool {
        !self.layout.is_bare() || self.layout.writer.format() == Format::Pretty
    }

    fn header(&self, out: &mut Vec<u8>) {
        self.layout.header(FIELDS, out);
    }

    fn work(&self, (): &mut (), work: &Work<'_>, out: &mut Output<'_>) -> Result<(), Error> {
        let writer = &self.layout.writer;
        let is_pretty = writer.format() == Format::Pretty;
        let is_all_solved = !work.counts.is_empty() && work.records.damaged.is_empty() && !work.counts.contains(&0);
        if is_all_solved && !self.reads_solved_puzzles() {
            out.separate(writer.separator());
            writer.boards(work.found, &mut out.bytes);
            return Ok(());
        }
        let mut results = self.layout.results(FIELDS, work);
        for (record, (&count, solution)) in work.counts.iter().zip(work.found).enumerate() {
            if results.write_if_invalid(record, out) {
                continue;
            } else if count == 0 {
                results.write_unsolvable(record, out);
                continue;
            }
            results.write(record, &[Value::Board(solution)], Status::Ok, out);
            if is_pretty && work.records.puzzles[record].count_solutions(2) > 1 {
                writer.line(ONE_OF_SEVERAL, &mut out.bytes);
            }
        }
        results.finish(out);
        Ok(())
    }
}

/// `solve --all`, on the one-puzzle solver.
pub(crate) struct SolveAll {
    pub(crate) layout: Layout,
    pub(crate) limit: u64,
}

impl SolveAll {
    /// What parts one puzzle's solutions from the next's: one empty line more than parts two solutions.
    fn gap(&self) -> &'static [u8] {
        let writer = &self.layout.writer;
        match (self.layout.is_bare(), writer.separator()) {
            (false, _) => b"",
            (true, b"") => writer.line_end(),
            (true, b"\n") => b"\n\n",
            (true, _) => b"\r\n\r\n",
        }
    }
}

impl RecordJob for SolveAll {
    type Scratch = ();

    /// Small enough that a worker seldom has to stop until its output's turn has come.
    fn chunk_bytes(&self) -> u64 {
        (CHUNK_BYTES * 4 / self.limit).clamp(1 << 10, CHUNK_BYTES)
    }

    fn header(&self, out: &mut Vec<u8>) {
        self.layout.header(FIELDS, out);
    }

    fn work(&self, (): &mut (), work: &Work<'_>, out: &mut Output<'_>) -> Result<(), Error> {
        let mut results = self.layout.results(FIELDS, work);
        for (record, puzzle) in work.records.puzzles.iter().enumerate() {
            results.part_next_by(self.gap());
            if results.write_if_invalid(record, out) {
                continue;
            }
            // Every row has the status, so the first must know whether the last will reach the limit.
            let has_status = self.layout.writer.format().has_fields() && self.limit < u64::MAX;
            let is_cut = has_status && puzzle.count_solutions(self.limit) == self.limit;
            let mut count = 0;
            for (number, solution) in (1..=self.limit).zip(puzzle.solutions()) {
                results.write(record, &[Value::Board(&solution)], if is_cut { Status::Limit } else { Status::Ok }, out);
                out.spill()?;
                count = number;
            }
            out.tally.totals.limited += u64::from(count == self.limit);
            if count == 0 {
                results.write_unsolvable(record, out);
            }
        }
        results.finish(out);
        Ok(())
    }
}
