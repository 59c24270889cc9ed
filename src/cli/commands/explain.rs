//! `sudoku explain`.

use crate::cli::options::{InputArgs, Needs, OutputArgs, RunArgs, SplitArgs};
use crate::cli::verdict::{Verdict, refusal};
use crate::formats::{Error, Format, Keeping};
use crate::jobs::explain::Explain;
use crate::rate::Extent;
use clap::Args;

#[derive(Args)]
#[command(after_help = "\
Each step is a sentence, with its technique and its value on the Sudoku Explainer scale. r4c1 is the cell in row 4 and
column 1. An empty line stands between two puzzles. The other formats, jsonl and parquet, have a row for each.

Examples:
  sudoku explain puzzle.txt
  sudoku explain puzzle.txt --next
  sudoku explain puzzles.txt -o steps.jsonl.zst")]
pub(super) struct ExplainArgs {
    /// Stop after the first digit that is placed, as a hint
    #[arg(long)]
    next: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    split: SplitArgs,
}

impl ExplainArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        if let Some(format) =
            self.output.chosen_format().filter(|it| !matches!(it, Format::Line | Format::Jsonl | Format::Parquet))
        {
            return Err(refusal(format!("{format} can't hold steps: explain writes sentences, jsonl or parquet")));
        }
        let mut outputs = self.output.open(&self.run, self.split, &self.input.paths(), Keeping::Nothing)?;
        outputs.layout.has_lists = true;
        let files = self.input.open(&self.run, Needs::of(&outputs))?;
        let launch = self.run.launch("puzzle", self.input.is_typed());
        let totals = launch.records(&Explain(if self.next { Extent::Hint } else { Extent::Whole }), files, outputs)?;
        Ok(launch.finish("explained", totals))
    }
}
