//! `sudoku convert`.

use super::Verdict;
use super::launch::Launch;
use super::options::{InputArgs, Needs, OutputArgs, PartArgs, RunArgs};
use crate::jobs::convert::Convert;
use crate::pipeline::Error;
use clap::Args;
use std::sync::Arc;

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku convert download.zip -o puzzles.txt
  sudoku convert puzzles.txt --format grid
  sudoku convert a.txt b.sdk -o both.jsonl.gz")]
pub(super) struct ConvertArgs {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    part: PartArgs,
}

impl ConvertArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        let (sink, writer) = (self.output.open(&self.input.paths())?, self.output.writer(&self.run, false));
        let solutions = writer.format().has_fields();
        let mut files = self.input.open(&self.run, Needs { part: self.part.part, solutions, lines: false })?;
        let job = Convert::new(writer, solutions && files.settle_solution_field());
        let launch = Launch::new(&self.run, Some(sink), "record");
        let totals = launch.records(Arc::new(job), files)?;
        launch.finish("converted", totals)
    }
}
