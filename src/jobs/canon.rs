//! `canon`: each board's minlex form.

use super::{Layout, RecordJob, Work};
use crate::board::Minlex;
use crate::formats::text::{Status, Value};
use crate::pipeline::{Error, Output};

const FIELDS: &[&str] = &["puzzle", "canonical", "status"];

pub(crate) struct Canon {
    pub(crate) layout: Layout,
}

impl RecordJob for Canon {
    type Scratch = Minlex;

    fn header(&self, out: &mut Vec<u8>) {
        self.layout.header(FIELDS, out);
    }

    fn work(&self, minlex: &mut Minlex, work: &Work<'_>, out: &mut Output<'_>) -> Result<(), Error> {
        let mut results = self.layout.results(FIELDS, work);
        for (record, board) in work.records.puzzles.iter().enumerate() {
            if results.write_if_invalid(record, out) {
                continue;
            }
            match minlex.of(board) {
                Some(form) => results.write(record, &[Value::Board(&form)], Status::Ok, out),
                None => results.write_unsolvable(record, out),
            }
        }
        results.finish(out);
        Ok(())
    }
}
