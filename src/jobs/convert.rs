//! `convert`: the same records in another format.

use super::{Layout, RecordJob, Work};
use crate::formats::text::{Damage, Status, Style, Value};
use crate::pipeline::{Error, Flag, Output};

pub(crate) struct Convert {
    layout: Layout,
    fields: &'static [&'static str],
}

impl Convert {
    pub(crate) fn new(writer: Style, has_solutions: bool) -> Self {
        let fields: &[&str] = if has_solutions { &["puzzle", "solution", "status"] } else { &["puzzle", "status"] };
        Self { layout: Layout { writer, append: false }, fields }
    }
}

impl RecordJob for Convert {
    type Scratch = ();

    fn header(&self, out: &mut Vec<u8>) {
        self.layout.header(self.fields, out);
    }

    fn work(&self, (): &mut (), work: &Work<'_>, out: &mut Output<'_>) -> Result<(), Error> {
        let (writer, records) = (&self.layout.writer, work.records);
        if self.layout.is_bare() && !records.puzzles.is_empty() && records.damaged.is_empty() {
            out.separate(writer.separator());
            writer.boards(&records.puzzles, &mut out.bytes);
            return Ok(());
        }
        let mut results = self.layout.results(self.fields, work);
        for (record, puzzle) in records.puzzles.iter().enumerate() {
            if results.write_if_invalid(record, out) {
                continue;
            }
            match if self.layout.is_bare() { Ok(puzzle) } else { records.solution(record) } {
                Ok(board) => results.write(record, &[Value::Board(board)], Status::Ok, out),
                Err(Damage::Missing | Damage::Word(_)) => results.write(record, &[], Status::Ok, out),
                // Dropping a damaged solution must not pass in silence, nor cost the record its puzzle.
                Err(cause) => {
                    work.flag(record, Flag::Invalid, || format!("in the solution: {cause}"), out);
                    results.write(record, &[], Status::Invalid, out);
                }
            }
        }
        results.finish(out);
        Ok(())
    }
}
