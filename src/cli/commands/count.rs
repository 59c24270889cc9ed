//! `sudoku count`.

use super::help::{Handles, fit_options};
use crate::cli::number;
use crate::cli::options::{Limit, ResultArgs};
use crate::cli::verdict::Verdict;
use crate::formats::{Error, Format};
use crate::jobs::count::Count;
use clap::Args;

#[derive(Args)]
#[command(mut_args(fit_options(Handles::AnyInput, &[Format::Grid, Format::Pretty, Format::Pdf])))]
#[command(after_help = "\
Examples:
  sudoku count puzzles.txt
  sudoku count --limit 2 puzzles.csv --append    0 is unsolvable, 1 unique, 2 several")]
pub(super) struct CountArgs {
    /// Stop counting a puzzle's solutions here; 0 is no limit [default: 1M, and reaching that is a fault]
    #[arg(long, value_name = "N", value_parser = number::whole::<u64>, allow_negative_numbers = true)]
    limit: Option<u64>,
    #[command(flatten)]
    common: ResultArgs,
}

impl CountArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        let (limit, common) = (Limit::new(self.limit, 1_000_000), self.common);
        let (files, outputs) = common.open()?;
        let launch = common.launch("puzzle");
        let totals = launch.records(&Count { limit: limit.solutions }, files, outputs)?;
        Ok(limit.report(&launch, &totals).max(launch.finish("counted the solutions of", totals)))
    }
}
