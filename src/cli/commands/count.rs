//! `sudoku count`.

use crate::cli::options::{self, ResultArgs};
use crate::cli::verdict::Verdict;
use crate::formats::Error;
use crate::jobs::count::Count;
use clap::Args;

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku count puzzles.txt
  sudoku count --limit 2 puzzles.csv --append    0 is unsolvable, 1 unique, 2 several")]
pub(super) struct CountArgs {
    /// Stop counting a puzzle's solutions here; 0 is no limit
    #[arg(long, value_name = "N", default_value = "1000000", value_parser = options::limit)]
    #[arg(allow_negative_numbers = true)]
    limit: u64,
    #[command(flatten)]
    common: ResultArgs,
}

impl CountArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        let Self { limit, common } = self;
        let (files, outputs) = common.open()?;
        let launch = common.launch("puzzle");
        let totals = launch.records(&Count { limit }, files, outputs)?;
        launch.remark_on_limit(&totals, limit);
        Ok(launch.finish("counted the solutions of", totals))
    }
}
