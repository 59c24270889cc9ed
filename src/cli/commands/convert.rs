//! `sudoku convert`.

use super::help::{Handles, fit_options};
use crate::cli::options::{InputArgs, Needs, OutputArgs, RunArgs, SplitArgs};
use crate::cli::verdict::Verdict;
use crate::formats::{Error, Keeping};
use crate::jobs::Copying;
use crate::jobs::convert::Convert;
use clap::Args;

#[derive(Args)]
#[command(mut_args(fit_options(Handles::AnyInput, &[])))]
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
    split: SplitArgs,
}

impl ConvertArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        let mut outputs = self.output.open(&self.run, self.split, &self.input.paths(), Keeping::Nothing)?;
        let solutions = outputs.layout.format().carries_solutions();
        let fields = self.output.format.is_none() && outputs.layout.format().has_fields();
        let needs = Needs::of(&outputs);
        let mut files = self.input.open(&self.run, Needs { solutions, fields: fields || needs.fields, ..needs })?;
        if fields {
            files.keep_columns(&mut outputs.layout)?;
        }
        let job = Convert(Copying { writes_solutions: solutions && files.settle_solution_field() });
        let launch = self.run.launch("record", self.input.is_typed());
        Ok(launch.finish("converted", launch.records(&job, files, outputs)?))
    }
}
