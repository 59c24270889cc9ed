//! `count`: how many solutions each puzzle has.

use super::{Layout, RecordJob, Work};
use crate::formats::text::{Status, Value};
use crate::pipeline::{Error, Output};
use crate::solver::Goal;

const FIELDS: &[&str] = &["puzzle", "solutions", "status"];

pub(crate) struct Count {
    pub(crate) layout: Layout,
    pub(crate) limit: u64,
}

impl RecordJob for Count {
    type Scratch = ();

    fn goal(&self) -> Option<Goal> {
        Some(Goal::Count { limit: self.limit })
    }

    fn header(&self, out: &mut Vec<u8>) {
        self.layout.header(FIELDS, out);
    }

    fn work(&self, (): &mut (), work: &Work<'_>, out: &mut Output<'_>) -> Result<(), Error> {
        let writer = &self.layout.writer;
        if self.layout.is_bare() && !writer.format().is_parted() && work.records.damaged.is_empty() {
            out.tally.totals.limited += work.counts.iter().filter(|&&count| count == self.limit).count() as u64;
            writer.numbers(work.counts, &mut out.bytes);
            return Ok(());
        }
        let mut results = self.layout.results(FIELDS, work);
        for (record, &count) in work.counts.iter().enumerate() {
            if !results.write_if_invalid(record, out) {
                let status = if count == self.limit { Status::Limit } else { Status::Ok };
                out.tally.totals.limited += u64::from(status == Status::Limit);
                results.write(record, &[Value::Number(count)], status, out);
            }
        }
        results.finish(out);
        Ok(())
    }
}
