//! One result for each record, in any format or appended to the record's own line.

use super::Work;
use crate::formats::text::{Keep, Kept, Status, Style, Value};
use crate::pipeline::Output;

/// How a job lays out its results.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) writer: Style,
    /// Whether results go at the ends of the input's lines.
    pub(crate) append: bool,
}

impl Layout {
    /// For a job's header. `fields` run from `puzzle` to `status`. Kept lines bring their own.
    pub(crate) fn header(&self, fields: &[&str], out: &mut Vec<u8>) {
        if !self.append {
            self.writer.header(fields, out);
        }
    }

    /// Whether a result is its values alone, with no puzzle or status beside them.
    pub(crate) fn is_bare(&self) -> bool {
        !self.append && !self.writer.format().has_fields()
    }

    /// Starts on a chunk's results. `fields` run from `puzzle` to `status`.
    pub(crate) fn results<'a>(&'a self, fields: &'a [&'a str], work: &'a Work<'a>) -> Results<'a> {
        let keep = Keep::Appending(&fields[1..fields.len() - 1]);
        let kept = self.append.then(|| work.chunk().kept(work.records, &self.writer, keep));
        Results { writer: &self.writer, fields, work, kept, gap: None }
    }
}

/// Writes one chunk's results. Go through the records in order, then call [`Results::finish`].
pub(crate) struct Results<'a> {
    writer: &'a Style,
    fields: &'a [&'a str],
    work: &'a Work<'a>,
    kept: Option<Kept<'a>>,
    gap: Option<&'static [u8]>,
}

impl Results<'_> {
    /// Writes a record's result: the `values` between `puzzle` and `status`, none where the status is a word.
    #[inline]
    pub(crate) fn write(&mut self, record: usize, values: &[Value<'_>], status: Status, out: &mut Output<'_>) {
        let puzzle = &self.work.records.puzzles[record];
        match &mut self.kept {
            Some(kept) => kept.append(record, puzzle, values, status, &mut out.bytes),
            None => {
                out.separate(self.gap.take().unwrap_or(self.writer.separator()));
                let puzzle =
                    Some(puzzle).filter(|_| status != Status::Invalid || self.work.records.damage(record).is_none());
                self.writer.result(self.fields, puzzle, values, status, &mut out.bytes);
            }
        }
    }

    /// Puts `gap` before the next result, in place of the format's own.
    pub(crate) fn part_next_by(&mut self, gap: &'static [u8]) {
        self.gap = Some(gap);
    }

    /// If a record can't be read, reports it and writes `invalid`. Says whether it did.
    #[inline]
    pub(crate) fn write_if_invalid(&mut self, record: usize, out: &mut Output<'_>) -> bool {
        let is_invalid = self.work.flag_if_invalid(record, out);
        if is_invalid {
            self.write(record, &[], Status::Invalid, out);
            // A line of two bytes can get a row of fifty.
            out.spill_and_go_on();
        }
        is_invalid
    }

    /// Reports a record that has no solution, and writes `unsolvable`.
    pub(crate) fn write_unsolvable(&mut self, record: usize, out: &mut Output<'_>) {
        self.work.flag_unsolvable(record, out);
        self.write(record, &[], Status::Unsolvable, out);
    }

    pub(crate) fn finish(self, out: &mut Output<'_>) {
        if let Some(kept) = self.kept {
            kept.finish(&mut out.bytes);
        }
    }
}
