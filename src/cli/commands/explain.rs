//! `sudoku explain`.

use super::help::{Handles, fit_options};
use crate::cli::options::{Needs, ResultArgs};
use crate::cli::verdict::{Verdict, refusal};
use crate::formats::{Error, Format, Keeping};
use crate::jobs::explain::Explain;
use crate::rate::Extent;
use clap::Args;

#[derive(Args)]
#[command(mut_args(fit_options(Handles::Classic, &[Format::Grid, Format::Npy, Format::Pdf])))]
#[command(after_help = "\
Each step is a sentence, with its technique and its value on the Sudoku Explainer scale. r4c1 is the cell in row 4 and \
column 1. With -f pretty, the candidates are drawn before each step that is no single. In csv, jsonl and parquet, each \
puzzle is a row, with its steps as JSON.

Examples:
  sudoku explain puzzle.txt
  sudoku explain puzzle.txt --next -f pretty
  sudoku explain puzzles.csv --append -o steps.jsonl.zst")]
pub(super) struct ExplainArgs {
    /// Give a hint: one digit, after only the steps that it rests on
    #[arg(long)]
    next: bool,
    #[command(flatten)]
    common: ResultArgs,
}

impl ExplainArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        let ResultArgs { input, output, append, run, split } = &self.common;
        if let Some(format @ (Format::Grid | Format::Npy)) = output.chosen_format() {
            return Err(refusal(format!(
                "{format} can't hold steps: explain writes line, pretty, csv, jsonl or parquet"
            )));
        }
        let keeping = if *append { Keeping::Appending } else { Keeping::Nothing };
        let mut outputs = output.open(run, *split, &input.paths(), keeping)?;
        outputs.layout.has_lists = !append;
        let (files, launch) = (input.open(run, Needs::of(&outputs))?, self.common.launch("puzzle"));
        let totals = launch.records(&Explain(if self.next { Extent::Hint } else { Extent::Whole }), files, outputs)?;
        Ok(launch.finish("explained", totals))
    }
}
