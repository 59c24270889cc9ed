//! `sudoku neighbors`.

use super::help::{Handles, fit_options};
use crate::NeighborOptions;
use crate::cli::number;
use crate::cli::options::{InputArgs, Needs, OutputArgs, RunArgs, SplitArgs};
use crate::cli::verdict::{Verdict, refusal};
use crate::formats::{Error, Keeping};
use crate::jobs::neighbors::Neighbors;
use clap::Args;

#[derive(Args)]
#[command(mut_args(fit_options(Handles::Classic, &[])))]
#[command(after_help = "\
Writes every other puzzle with exactly one solution that comes from removing R clues and then adding A.

Examples:
  sudoku neighbors puzzles.txt -o near.txt
  sudoku neighbors puzzles.txt --remove 2 --add 1 --minimal -f csv")]
pub(super) struct NeighborsArgs {
    /// How many clues to remove, at most 3
    #[arg(long, value_name = "R", default_value = "1", value_parser = number::whole::<usize>)]
    #[arg(allow_negative_numbers = true)]
    remove: usize,
    /// How many to add then, at most 2
    #[arg(long, value_name = "A", default_value = "1", value_parser = number::whole::<usize>)]
    #[arg(allow_negative_numbers = true)]
    add: usize,
    /// Only neighbours from which no clue can go
    #[arg(long)]
    minimal: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    split: SplitArgs,
}

impl NeighborsArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        let options = NeighborOptions::new(self.remove, self.add);
        let options = options.ok_or_else(|| refusal("--remove can be at most 3, and --add at most 2"))?;
        self.split.refuse_parts_of(self.output.format)?;
        let outputs = self.output.open(&self.run, self.split, &self.input.paths(), Keeping::Nothing)?;
        let files = self.input.open(&self.run, Needs::of(&outputs))?;
        let launch = self.run.launch("puzzle", self.input.is_typed());
        let totals = launch.records(&Neighbors(options.minimal(self.minimal)), files, outputs)?;
        Ok(launch.finish("found the neighbours of", totals))
    }
}
