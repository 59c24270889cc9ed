//! The output of jobs that write the records themselves, each any number of times: as their own lines, or in a format.

use super::Work;
use crate::formats::text::{Damage, Keep, Kept, Records, Rewrite, Status, Style, Value};
use crate::pipeline::{Flag, Output};

/// How a job lays out its records.
#[derive(Clone, Copy)]
pub(crate) struct CopyLayout {
    pub(crate) writer: Style,
    /// Whether the input's header, other fields and blanks are kept.
    pub(crate) keeps_lines: bool,
    /// Whether solutions are written anew, not just carried along in a kept line. Then they must be readable.
    pub(crate) writes_solutions: bool,
}

impl CopyLayout {
    fn fields(&self) -> &'static [&'static str] {
        if self.writes_solutions { &["puzzle", "solution", "status"] } else { &["puzzle", "status"] }
    }

    /// For a job's header. Kept lines bring their own.
    pub(crate) fn header(&self, out: &mut Vec<u8>) {
        if !self.keeps_lines {
            self.writer.header(self.fields(), out);
        }
    }

    /// Whether a record can be written. One that can't is dropped, and must not count as seen.
    pub(crate) fn is_readable(&self, records: &Records, record: usize) -> bool {
        records.damage(record).is_none() && self.damaged_solution(records, record).is_none()
    }

    fn damaged_solution(&self, records: &Records, record: usize) -> Option<Damage> {
        let cause = self.writes_solutions.then(|| records.solution(record).err())??;
        (!matches!(cause, Damage::Missing | Damage::Word(_))).then_some(cause)
    }

    /// Starts on a chunk's records.
    pub(crate) fn copies<'a>(&'a self, work: &'a Work<'a>) -> Copies<'a> {
        let kept = self.keeps_lines.then(|| work.chunk().kept(work.records, &self.writer, Keep::Records));
        Copies { layout: self, work, kept }
    }

    /// Writes the readable records of a chunk that `keep` picks, reports the unreadable ones, and counts the rest.
    pub(crate) fn write_picked(&self, work: &Work<'_>, keep: &[bool], out: &mut Output<'_>) {
        let mut copies = self.copies(work);
        for (record, &keep) in keep.iter().enumerate() {
            if copies.flag_if_unreadable(record, out) {
                continue;
            }
            if keep {
                copies.copy(record, out);
            } else {
                out.tally.totals.dropped += 1;
            }
        }
        copies.finish(out);
    }
}

/// Writes one chunk's records. Go through them in order, then call [`Copies::finish`].
pub(crate) struct Copies<'a> {
    layout: &'a CopyLayout,
    work: &'a Work<'a>,
    kept: Option<Kept<'a>>,
}

impl Copies<'_> {
    /// Reports a record unless it [is readable](CopyLayout::is_readable), and says whether it did.
    pub(crate) fn flag_if_unreadable(&self, record: usize, out: &mut Output<'_>) -> bool {
        self.work.flag_if_invalid(record, out)
            || (self.layout.damaged_solution(self.work.records, record))
                .inspect(|cause| self.work.flag(record, Flag::Invalid, || format!("in the solution: {cause}"), out))
                .is_some()
    }

    /// Writes a record as it is.
    pub(crate) fn copy(&mut self, record: usize, out: &mut Output<'_>) {
        let records = self.work.records;
        let (puzzle, solution) = (&records.puzzles[record], records.solution(record).ok());
        match &mut self.kept {
            Some(kept) => kept.copy(record, puzzle, &mut out.bytes),
            None => self.rewrite(record, Rewrite { puzzle, solution, transform: None }, out),
        }
    }

    /// Writes a record with other boards in it.
    pub(crate) fn rewrite(&mut self, record: usize, new: Rewrite<'_>, out: &mut Output<'_>) {
        let writer = &self.layout.writer;
        if let Some(kept) = &mut self.kept {
            kept.rewrite(record, new, &mut out.bytes);
        } else if writer.format().has_fields() {
            let solution = new.solution.map_or(Value::Missing, Value::Board);
            writer.result(self.layout.fields(), Some(new.puzzle), &[solution], Status::Ok, &mut out.bytes);
        } else {
            out.separate(writer.separator());
            writer.board(new.puzzle, &mut out.bytes);
        }
    }

    pub(crate) fn finish(self, out: &mut Output<'_>) {
        if let Some(kept) = self.kept {
            kept.finish(&mut out.bytes);
        }
    }
}
