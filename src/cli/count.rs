//! `sudoku count`.

use super::Verdict;
use super::launch::Launch;
use super::options::{self, ResultArgs};
use crate::jobs::count::Count;
use crate::pipeline::Error;
use clap::Args;
use std::sync::Arc;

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
        let (files, sink) = common.open()?;
        let launch = Launch::new(&common.run, Some(sink), "puzzle");
        let totals = launch.records(Arc::new(Count { layout: common.layout(), limit }), files)?;
        launch.remark_on_limit(&totals, limit);
        launch.finish("counted the solutions of", totals)
    }
}
